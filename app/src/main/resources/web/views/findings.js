// What is wrong with the fabric, worst first. Picking a finding lights up its witness.

import { get } from "../api.js";
import { el, fill } from "../dom.js";
import { adviceOf, findingTitle, kindsOf, loadFindings } from "../findings.js";
import { capitalised, count, number } from "../format.js";
import { healthColouring, isGap } from "../map/colouring.js";
import { FabricMap } from "../map/fabric-map.js";
import { listed, remark, unbroken } from "../parts.js";
import { go, href } from "../router.js";
import { Slot } from "../slot.js";
import { uncheckedRoutes } from "./map/provisos.js";
import { toLink, toNode } from "./map/references.js";

/** @import { Fabric } from "../fabric.js" */
/** @import { Witnessed } from "../findings.js" */
/** @import { Pick } from "../map/pointing.js" */

const NAME = "findings";
const FIRST_OF_A_KIND = 5;
const MOST_NODES_LINKED = 4;

export class FindingsView {
  #fabric;
  #map;
  #list = new Slot();
  #details = el("div", { class: "finding-details" });
  /** @type {Witnessed[]} */
  #findings = [];
  /** @type {Map<Witnessed, HTMLAnchorElement>} */
  #entries = new Map();
  /** @type {Map<Witnessed, () => void>} By finding that is not listed yet, what lists it. */
  #unfolders = new Map();
  #chosen = 0;

  /** @param {Fabric} fabric */
  constructor(fabric) {
    this.#fabric = fabric;
    this.#map = new FabricMap(fabric, { onPick: (pick) => this.#pick(pick) });
    const aside = el("aside", { class: "beside-map", onkeydown: (event) => this.#onKey(event) }, this.#list.element);
    this.element = el("section", { class: "split" }, aside, this.#map.element);
    this.#list.load(
      "Checking…",
      () => Promise.all([loadFindings(), get("/api/links/health")]),
      ([{ findings, check }, health]) => {
        this.#findings = findings;
        this.#map.colour(healthColouring(health, findings));
        queueMicrotask(() => this.#showChosen());
        return [
          el("h2", {}, tally(findings)),
          uncheckedRoutes(check),
          kindsOf(findings).map((group) => this.#group(group)),
        ];
      },
    );
  }

  /** @param {URLSearchParams} parameters */
  show(parameters) {
    this.#chosen = Number(parameters.get("finding"));
    this.#showChosen();
  }

  #showChosen() {
    const chosen = this.#findings.find((finding) => finding.number === this.#chosen);
    if (chosen) {
      this.#unfolders.get(chosen)?.();
    }
    this.#entries.forEach((entry, finding) => {
      entry.ariaCurrent = finding === chosen ? "true" : null;
      entry.href = href(NAME, { finding: finding === chosen ? undefined : finding.number });
    });
    this.#details.remove();
    this.#map.highlight(chosen && highlightOf(chosen));
    if (chosen) {
      this.#entries.get(chosen)?.after(fill(this.#details, this.#detailsOf(chosen)));
      this.#details.parentElement?.scrollIntoView({ block: "nearest" });
    }
    this.#map.reveal(chosen?.witness.nodes ?? []);
  }

  /** @param {Witnessed[]} alike */
  #group(alike) {
    const list = el("ul");
    const add = (/** @type {Witnessed[]} */ some) => some.forEach((finding) => list.append(this.#item(finding)));
    const rest = alike.length > FIRST_OF_A_KIND + 1 ? alike.slice(FIRST_OF_A_KIND) : [];
    add(alike.slice(0, alike.length - rest.length));
    const more = el("button", { class: "textual", hidden: rest.length === 0 }, `Show all ${number(alike.length)}`);
    const unfold = () => {
      rest.forEach((finding) => this.#unfolders.delete(finding));
      add(rest);
      more.remove();
    };
    rest.forEach((finding) => this.#unfolders.set(finding, unfold));
    more.addEventListener("click", () => {
      unfold();
      this.#entries.get(rest[0])?.focus();
    });
    return el("section", { class: "finding-group" }, el("h3", {}, findingTitle(alike[0])), list, more);
  }

  /** @param {Witnessed} finding */
  #item(finding) {
    const entry = el("a", { class: "entry", href: href(NAME, { finding: finding.number }) }, unbroken(finding.where));
    this.#entries.set(finding, entry);
    return el("li", {}, entry);
  }

  /** @param {Witnessed} finding */
  #detailsOf(finding) {
    const { evidence, code, severity, witness } = finding;
    const { nodes, links } = this.#fabric;
    const places = [
      ...(witness.links.length === 1 ? [toLink(links[witness.links[0]], "The cable")] : []),
      ...witness.nodes.slice(0, MOST_NODES_LINKED).map((node) => toNode(nodes[node])),
    ];
    return [
      el("p", {}, clauses(evidence)),
      adviceOf(finding, "To do: "),
      remark(
        `${capitalised(severity)} `,
        el("code", {}, code),
        places.map((place) => [" · ", place]),
      ),
    ];
  }

  /** @param {Pick} pick */
  #pick({ node, link }) {
    const worst = this.#findings.find(
      ({ witness }) => witness.nodes.includes(node?.index ?? -1) || witness.links.includes(link?.index ?? -1),
    );
    go(href(NAME, { finding: worst?.number }));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const entries = [...this.#list.element.querySelectorAll("a")].filter((link) => link.matches(".entry"));
    const at = entries.findIndex((entry) => entry === event.target);
    const next = step && at >= 0 && entries[at + step];
    if (next) {
      event.preventDefault();
      next.focus();
      if (!next.ariaCurrent) {
        go(next.href, { replace: true });
      }
    }
  }
}

/** @param {Witnessed[]} findings */
function tally(findings) {
  const bySeverity = [...Map.groupBy(findings, (finding) => finding.severity)];
  const counts = bySeverity.map(([severity, { length }]) =>
    count(length, severity, severity === "info" ? "info" : undefined),
  );
  return listed(counts) || "Nothing wrong was found";
}

/** @param {Witnessed} finding */
function highlightOf(finding) {
  const { code, severity, witness } = finding;
  const style = { colour: severity, directed: code.includes("loop"), isGap: isGap(finding) };
  return witness.nodes.length > 0 ? { ...witness, ...style } : undefined;
}

/**
 * A long list, such as the steps of a loop, gets a line for each item.
 * @param {string} sentence
 */
function clauses(sentence) {
  const parts = sentence.split(/(?<=;) /);
  return parts.length > 2 ? parts.map((part) => [part, el("br")]) : sentence;
}
