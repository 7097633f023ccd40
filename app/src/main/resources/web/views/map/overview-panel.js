import { el, facts, problem } from "../../dom.js";
import { isCable } from "../../fabric.js";
import { number } from "../../format.js";
import { notices, remark, section } from "../../parts.js";
import { findingsAbout } from "./references.js";

const SHAPES = { tiers: "", torus: "Torus, mesh or hypercube", dragonfly: "Dragonfly", graph: "" };
const BANDS =
  "A band stands for many cables, and has the colour of their typical one. Any that stands out is drawn on top." +
  " Zoom in to unfold bands, hosts and directors.";
const KEYS = {
  "/": "Search",
  Arrows: "Move; so does dragging",
  "+ − 0": "Zoom in, out, and to fit; so does the wheel",
  "Shift+arrow": "Pick the next node",
  Escape: "Pick nothing",
};

/**
 * What is shown while nothing is picked.
 * @param {import("../../fabric.js").Fabric} fabric
 * @param {string | null} unknown a name from the URL that the fabric lacks
 */
export function overviewPanel(fabric, unknown) {
  const { nodes, links, layout } = fabric;
  const ofKind = (/** @type {string} */ kind) => nodes.filter((node) => node.kind === kind).length;
  const groups = (/** @type {string} */ kind) => layout.groups.filter((group) => group.kind === kind).length;
  const some = (/** @type {number} */ amount) => amount > 0 && number(amount);
  const inside = links.filter((link) => !isCable(link)).length;
  return [
    unknown && problem(`This fabric has no '${unknown}'. Try the search.`),
    el("h2", { tabindex: -1 }, "The fabric"),
    facts({
      Shape: SHAPES[layout.kind],
      Switches: number(ofKind("switch")),
      Directors: some(groups("director")),
      Hosts: number(new Set(nodes.map((node) => node.host).filter(Boolean)).size),
      Adapters: number(ofKind("adapter")),
      Routers: some(ofKind("router")),
      Links: [number(links.length), inside > 0 && `, counting ${number(inside)} inside switches`],
      "Separate parts": some(groups("part")),
    }),
    section("Findings", findingsAbout()),
    notices(fabric.notices),
    el(
      "details",
      {},
      el("summary", {}, "How to use the map"),
      el("p", {}, BANDS),
      facts(KEYS),
      remark("All but the first need the focus on the map."),
    ),
  ];
}
