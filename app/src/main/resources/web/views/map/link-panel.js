import { el, facts } from "../../dom.js";
import { isCable, linkKey } from "../../fabric.js";
import { href } from "../../router.js";
import { gbps } from "../../units.js";
import { countersOf, loadDetails } from "./node-details.js";
import { findingsAbout, pickedHeading, toFailure, toNode } from "./references.js";

/**
 * @param {import("../../fabric.js").Fabric} fabric
 * @param {import("../../fabric.js").FabricLink} link
 */
export function linkPanel(fabric, link) {
  const ends = [
    { node: link.a, port: link.aPort },
    { node: link.b, port: link.bPort },
  ];
  const history = el("a", { class: "button", href: href("history", { link: linkKey(link) }) }, "Its history");
  return [
    pickedHeading(isCable(link) ? "Cable" : "Link inside a switch"),
    facts({
      From: toNode(link.a, link.aPort),
      To: toNode(link.b, link.bPort),
      Rate: `${link.rate}, ${gbps(link.gbps)}`,
    }),
    el("p", { class: "row" }, toFailure(fabric, { link }), fabric.has_history && history),
    findingsAbout((witness) => witness.links.includes(link.index)),
    ends.map(({ node, port }) =>
      loadDetails(node, ({ ports }) =>
        countersOf(
          `Counters at ${node.name}`,
          ports.filter((each) => each.number === port),
        ),
      ),
    ),
  ];
}
