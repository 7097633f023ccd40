// Which way a packet goes between two hosts, and where its time goes.

import { get } from "../api.js";
import { el, fill } from "../dom.js";
import { nodeKey } from "../fabric.js";
import { setValues, textField, valuesOf } from "../forms.js";
import { measureColouring } from "../map/colouring.js";
import { FabricMap } from "../map/fabric-map.js";
import { remark } from "../parts.js";
import { go, href, hrefWith } from "../router.js";
import { Slot } from "../slot.js";
import { budgetBar } from "./path/budget.js";
import { endOf, portChooser } from "./path/ends.js";
import { journeyOf } from "./path/journey.js";

/** @import { Fabric } from "../fabric.js" */
/** @import { Pick } from "../map/pointing.js" */
/** @import { Journey } from "./path/journey.js" */

const NAME = "path";

export class PathView {
  #fabric;
  #map;
  #form;
  #ports = el("div", { class: "path-ports" });
  #result = new Slot();
  #budget = new Slot();
  /** @type {string | undefined} */
  #asked;

  /** @param {Fabric} fabric */
  constructor(fabric) {
    this.#fabric = fabric;
    this.#map = new FabricMap(fabric, { onPick: (pick) => this.#pick(pick) });
    this.#form = this.#newForm();
    const colours = new Slot();
    colours.load(
      "",
      () => get("/api/links/speed"),
      (speeds) => void this.#map.colour(measureColouring("speed", speeds)),
    );
    const aside = el("aside", { class: "beside-map" }, this.#form, this.#ports, colours.element, this.#result.element);
    const picture = el("div", { class: "over-map" }, this.#budget.element, this.#map.element);
    this.element = el("section", { class: "split" }, aside, picture);
  }

  /** @param {URLSearchParams} parameters */
  show(parameters) {
    if (parameters.toString() === this.#asked) {
      return;
    }
    this.#asked = parameters.toString();
    setValues(this.#form, Object.fromEntries(parameters));
    const { from, to, size } = valuesOf(this.#form);
    this.#budget.show();
    const start = this.#fabric.nodes.filter((node) => from && (nodeKey(node) === from || node.host === from));
    this.#map.highlight(start.length > 0 ? { nodes: start.map((node) => node.index), links: [] } : undefined);
    const focused = [...this.#ports.querySelectorAll("select")].findIndex((list) => list === document.activeElement);
    fill(this.#ports);
    if (from && to) {
      const [source, destination] = [endOf(this.#fabric, from), endOf(this.#fabric, to)];
      fill(
        this.#ports,
        portChooser("Sending port", source, (port) => go(hrefWith({ from: port }))),
        portChooser("Receiving port", destination, (port) => go(hrefWith({ to: port }))),
      );
      this.#ports.querySelectorAll("select")[focused]?.focus();
      this.#result.load(
        "Tracing…",
        (signal) => get("/api/path", { from: source.port, to: destination.port, size }, signal),
        (journey) => this.#present(journey),
      );
    } else {
      this.#result.show(remark(`Name ${from ? "the other host" : "two hosts"}, or click on the map.`));
    }
  }

  /** @param {Journey} journey */
  #present(journey) {
    const light = (/** @type {number} */ path) => {
      const failed = journey.paths[path].outcome !== "delivered";
      this.#map.highlight({ ...journey.witnesses[path], directed: true, colour: failed ? "error" : undefined });
      this.#map.reveal(journey.witnesses[path].nodes);
    };
    light(0);
    this.#budget.show(journey.budget && budgetBar(journey.budget));
    return journeyOf(this.#fabric, journey, light);
  }

  #newForm() {
    const hosts = [...new Set(this.#fabric.nodes.map((node) => node.host).filter(Boolean))];
    const options = hosts
      .sort(new Intl.Collator("en", { numeric: true }).compare)
      .map((value) => el("option", { value }));
    const ends = [textField("From", "from", "Host, GUID or LID"), textField("To", "to", "Host, GUID or LID")];
    ends.forEach((end) => end.querySelector("input")?.setAttribute("list", "path-hosts"));
    const swap = () => {
      const { from, to, size } = valuesOf(form);
      go(href(NAME, { from: to, to: from, size }));
    };
    const submit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      go(href(NAME, valuesOf(form)));
    };
    const buttons = [
      el("button", { class: "primary" }, "Trace"),
      el("button", { type: "button", onclick: swap }, "Swap"),
    ];
    /** @type {HTMLFormElement} */
    const form = el(
      "form",
      { class: "path-form", onsubmit: submit },
      ends,
      textField("Message size", "size", "8 B"),
      el("div", { class: "row" }, buttons),
      el("datalist", { id: "path-hosts" }, options),
    );
    return form;
  }

  /**
   * Clicks name the start and the end by turns.
   * @param {Pick} pick
   */
  #pick({ node }) {
    if (node?.kind === "adapter") {
      const { from, to, size } = valuesOf(this.#form);
      go(href(NAME, from && !to ? { from, to: nodeKey(node), size } : { from: nodeKey(node), size }));
    }
  }
}
