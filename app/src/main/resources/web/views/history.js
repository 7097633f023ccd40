// A link's errors and traffic over time, and what changed between two snapshots.

import { get } from "../api.js";
import { el, field, problem } from "../dom.js";
import { linkByKey, linkKey } from "../fabric.js";
import { loadFindings } from "../findings.js";
import { count } from "../format.js";
import { setValues, textField, valuesOf } from "../forms.js";
import { healthColouring } from "../map/colouring.js";
import { FabricMap } from "../map/fabric-map.js";
import { remark } from "../parts.js";
import { go, href, hrefWith } from "../router.js";
import { Slot } from "../slot.js";
import { awaiting } from "./awaiting.js";
import { changesOf } from "./history/changes.js";
import { linkPast, moment } from "./history/link.js";

/** @import { Fabric, FabricLink } from "../fabric.js" */
/** @import { Colouring } from "../map/colouring.js" */
/** @import { Pick } from "../map/pointing.js" */
/** @import { Change } from "./history/changes.js" */

/** @typedef {{id: number, time: string, source: string}} Snapshot */

/**
 * @param {Fabric} fabric
 * @returns {import("../shell.js").View}
 */
export function historyView(fabric) {
  if (!fabric.has_history) {
    return { element: howToGetOne(), show() {} };
  }
  return awaiting(async () => {
    const [{ snapshots }, health, { findings }] = await Promise.all([
      get("/api/history"),
      get("/api/links/health"),
      loadFindings(),
    ]);
    return new History(fabric, snapshots, healthColouring(health, findings));
  });
}

class History {
  #fabric;
  #snapshots;
  #map;
  #form;
  #past = new Slot();
  #changes = new Slot();
  #stage;
  /** @type {{link?: string, period?: string}} What each slot has been asked for. */
  #asked = {};

  /**
   * @param {Fabric} fabric
   * @param {Snapshot[]} snapshots
   * @param {Colouring} health
   */
  constructor(fabric, snapshots, health) {
    this.#fabric = fabric;
    this.#snapshots = snapshots;
    this.#map = new FabricMap(fabric, { onPick: (pick) => this.#pick(pick) });
    this.#map.colour(health);
    this.#form = this.#makeForm();
    this.#stage = el("div", {}, this.#map.element);
    const aside = el("aside", {}, this.#form, this.#changes.element);
    this.element = el(
      "div",
      { class: "split" },
      aside,
      el("div", { class: "sheet result" }, this.#stage, this.#past.element),
    );
  }

  /** @param {URLSearchParams} parameters */
  show(parameters) {
    const link = parameters.get("link") ?? "";
    const from = parameters.get("from") ?? String(this.#snapshots[0].id);
    const to = parameters.get("to") ?? String(this.#snapshots.at(-1)?.id);
    setValues(this.#form, { link, from, to });
    if (link !== this.#asked.link) {
      this.#showLink(link);
    }
    if (`${from} ${to}` !== this.#asked.period) {
      this.#showChanges(from, to);
    }
    this.#asked = { link, period: `${from} ${to}` };
  }

  #makeForm() {
    const choice = (/** @type {string} */ name) =>
      el(
        "select",
        { name },
        this.#snapshots.map(({ id, time }) => el("option", { value: id }, moment(Date.parse(time)))),
      );
    const form = el(
      "form",
      { class: "form" },
      el("h2", {}, "A link's past"),
      textField("Link", "link", "NODE:PORT, or pick on the map"),
      el("h2", {}, "What changed"),
      field("From", choice("from")),
      field("To", choice("to")),
      remark(
        `${count(this.#snapshots.length, "snapshot")}. Times are in ${Intl.DateTimeFormat().resolvedOptions().timeZone}.`,
      ),
    );
    for (const type of ["change", "submit"]) {
      form.addEventListener(type, (event) => {
        event.preventDefault();
        go(href("history", valuesOf(form)));
      });
    }
    return form;
  }

  /** @param {Pick} pick */
  #pick({ node, link = node?.links.length === 1 ? node.links[0] : undefined }) {
    if (node && !link) {
      this.#map.highlight({ nodes: [node.index], links: node.links.map((each) => each.index) });
      this.#asked.link = undefined;
      this.#past.show(remark(`Pick one of the links of ${node.name}.`));
    } else {
      this.#showLink(link ? linkKey(link) : "");
      go(hrefWith({ link: link && linkKey(link) }));
    }
  }

  /** @param {string} key */
  #showLink(key) {
    const link = linkByKey(this.#fabric, key);
    this.#asked.link = key;
    this.#stage.className = key ? "" : "alone";
    this.#map.highlight(link && { nodes: [link.a.index, link.b.index], links: [link.index] });
    if (link) {
      const ask = (/** @type {AbortSignal} */ signal) => get(`/api/history/links/${link.index}`, {}, signal);
      this.#past.load("Reading…", ask, (past) => linkPast(link, past));
    } else {
      this.#past.show(
        key && problem(`No link ends at '${key}'. Write NODE:PORT, with the node's name on the map or its GUID.`),
      );
    }
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  #showChanges(from, to) {
    const light = (/** @type {Change} */ { nodes, links }) => {
      if (links.length === 1) {
        go(hrefWith({ link: linkKey(this.#fabric.links[links[0]]) }));
      }
      this.#map.highlight({ nodes, links });
    };
    const ask = (/** @type {AbortSignal} */ signal) => get("/api/history/changes", { from, to }, signal);
    this.#changes.load("Comparing…", ask, ({ changes }) => changesOf(changes, light));
  }
}

function howToGetOne() {
  const commands = ["ibtwin collect", "ibtwin import"].map((command) => el("code", {}, command));
  return el(
    "div",
    { class: "sheet" },
    el("h2", {}, "This fabric comes with no history"),
    el("p", {}, commands[0], " keeps one as time goes by, and ", commands[1], " makes one of the dumps that you have."),
    el(
      "p",
      {},
      "Serve that file to see each link's errors and traffic over time, and what changed between two snapshots.",
    ),
  );
}
