// The fabric as it is: search it, colour it, and look at a node or a cable.

import { get } from "../api.js";
import { el, field } from "../dom.js";
import { linkByKey, linkKey, nodeByKey, nodeKey } from "../fabric.js";
import { loadFindings } from "../findings.js";
import { healthColouring, MEASURE_TITLES, measureColouring } from "../map/colouring.js";
import { FabricMap } from "../map/fabric-map.js";
import { go, hrefWith } from "../router.js";
import { Slot } from "../slot.js";
import { linkPanel } from "./map/link-panel.js";
import { nodePanel } from "./map/node-panel.js";
import { overviewPanel } from "./map/overview-panel.js";
import { Search } from "./map/search.js";

/** @import { Fabric, FabricNode } from "../fabric.js" */
/** @import { Pick } from "../map/pointing.js" */

const USUAL_MEASURE = "health";
/** @type {Record<string, string | undefined>} */
const NEEDS = { utilisation: "a history", blocking: "a history", partition: "--partitions" };

export class MapView {
  #fabric;
  #map;
  #measures = el("select");
  #colouring = new Slot();
  #panel = new Slot();
  #measure = "";
  /** @type {Pick | undefined} */
  #picked;
  /** What was picked on the map is in view already, and the map must not jump. */
  #pickedOnMap = false;

  /** @param {Fabric} fabric */
  constructor(fabric) {
    this.#fabric = fabric;
    this.#map = new FabricMap(fabric, { onPick: (pick) => this.#pick(pick, true) });
    const search = new Search(fabric, {
      onMatches: (nodes) => this.#showMatches(nodes),
      onChoose: (node) => this.#pick({ node }, false),
    });
    const options = Object.entries(MEASURE_TITLES).map(([value, title]) => {
      const disabled = !fabric.measures.includes(value);
      return el("option", { value, disabled }, disabled && NEEDS[value] ? `${title} (needs ${NEEDS[value]})` : title);
    });
    this.#measures.append(...options);
    this.#measures.addEventListener("change", () => go(hrefWith({ colour: this.#measures.value })));
    const controls = el("div", { class: "map-controls" }, search.element, field("Colour by", this.#measures));
    const aside = el("aside", { class: "beside-map" }, controls, this.#colouring.element, this.#panel.element);
    this.element = el("section", { class: "split" }, aside, this.#map.element);
  }

  /** @param {URLSearchParams} parameters */
  show(parameters) {
    this.#colour(parameters.get("colour") ?? USUAL_MEASURE);
    const [nodeName, linkName] = [parameters.get("node"), parameters.get("link")];
    const [node, link] = [nodeByKey(this.#fabric, nodeName), linkByKey(this.#fabric, linkName)];
    if (!this.#picked || node !== this.#picked.node || link !== this.#picked.link || !(node || link)) {
      this.#picked = { node, link };
      this.#showPicked(nodeName ?? linkName);
    }
    this.#pickedOnMap = false;
  }

  /** @param {string | null} asked */
  #showPicked(asked) {
    const { node, link } = this.#picked ?? {};
    const hadFocus = this.#panel.element.contains(document.activeElement);
    if (node) {
      this.#panel.show(nodePanel(this.#fabric, node));
    } else if (link) {
      this.#panel.show(linkPanel(this.#fabric, link));
    } else {
      this.#panel.show(overviewPanel(this.#fabric, asked));
    }
    if (hadFocus) {
      this.#panel.element.querySelector("h2")?.focus();
    }
    const highlight = this.#highlight();
    this.#map.highlight(highlight);
    if (highlight && !this.#pickedOnMap) {
      this.#map.reveal(highlight.nodes);
    }
  }

  #highlight() {
    const { node, link } = this.#picked ?? {};
    if (node) {
      return { nodes: [node.index], links: node.links.map(({ index }) => index) };
    }
    return link && { nodes: [link.a.index, link.b.index], links: [link.index] };
  }

  /** @param {FabricNode[]} nodes */
  #showMatches(nodes) {
    this.#map.highlight(nodes.length > 0 ? { nodes: nodes.map(({ index }) => index), links: [] } : this.#highlight());
  }

  /**
   * @param {Pick} pick
   * @param {boolean} onMap
   */
  #pick({ node, link }, onMap) {
    if (node !== this.#picked?.node || link !== this.#picked?.link) {
      this.#pickedOnMap = onMap;
      go(hrefWith({ node: node && nodeKey(node), link: link && linkKey(link) }));
    } else if (node && !onMap) {
      this.#map.reveal([node.index]);
    }
  }

  /** @param {string} measure */
  #colour(measure) {
    if (measure === this.#measure) {
      return;
    }
    this.#measure = this.#measures.value = measure;
    this.#map.colour(); // Never leave one measure's colours under another's name.
    this.#colouring.load(
      "Working out the colours…",
      async (signal) => {
        const values = await get(`/api/links/${encodeURIComponent(measure)}`, {}, signal);
        return measure === "health"
          ? healthColouring(values, (await loadFindings()).findings)
          : measureColouring(measure, values);
      },
      (colouring) => void this.#map.colour(colouring),
    );
  }
}
