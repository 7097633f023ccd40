import { el, facts, table } from "../../dom.js";
import { nodeKey } from "../../fabric.js";
import { capitalised } from "../../format.js";
import { remark, section } from "../../parts.js";
import { href } from "../../router.js";
import { countersOf, forwardingTableOf, loadDetails } from "./node-details.js";
import { findingsAbout, pickedHeading, toFailure, toLink, toNode } from "./references.js";

/** @import { Column } from "../../dom.js" */
/** @import { Fabric, FabricNode } from "../../fabric.js" */
/** @import { PortDetails } from "./node-details.js" */

/**
 * @param {Fabric} fabric
 * @param {FabricNode} node
 */
export function nodePanel(fabric, node) {
  const siblings = fabric.nodes.filter((other) => node.host && other.host === node.host && other !== node);
  const path = el("a", { class: "button", href: href("path", { from: nodeKey(node) }) }, "Path from here");
  return [
    pickedHeading(node.name),
    facts({
      Kind: capitalised(node.kind.replace("_", " ")),
      Description: node.description !== node.name && node.description,
      GUID: el("code", {}, node.guid),
      LID: node.lid || "None",
      "Same host": siblings.length > 0 && siblings.map((other) => el("div", {}, toNode(other))),
    }),
    el("p", { class: "row" }, toFailure(fabric, { node }), node.kind === "adapter" && path),
    findingsAbout(({ nodes }) => nodes.includes(node.index)),
    loadDetails(node, (details) => [
      portsOf(fabric, node, details.ports),
      countersOf("Counters", details.ports),
      forwardingTableOf(details),
    ]),
  ];
}

/**
 * @param {Fabric} fabric
 * @param {FabricNode} node
 * @param {PortDetails[]} ports
 */
function portsOf(fabric, node, ports) {
  const cabled = ports.flatMap((port) => (port.link === undefined ? [] : [{ ...port, link: fabric.links[port.link] }]));
  const idle = ports.filter((port) => port.link === undefined && port.number > 0);
  /** @type {Column<(typeof cabled)[number]>[]} */
  const columns = [
    { title: "Port", cell: (port) => portName(port), numeric: true },
    {
      title: "Leads to",
      cell: ({ link, number }) =>
        link.a === node && link.aPort === number ? toNode(link.b, link.bPort) : toNode(link.a, link.aPort),
    },
    { title: "Cable", cell: ({ link }) => el("span", { class: "word" }, toLink(link, link.rate)) },
  ];
  const addresses = ports
    .filter((port) => (node.kind === "switch" ? port.pkeys : port.link !== undefined))
    .map((port) =>
      facts({
        [`Port ${port.number}`]: [el("code", {}, port.guid), `, LID ${port.lid}`],
        P_Keys: port.pkeys?.join(", "),
      }),
    );
  return section(
    "Ports",
    cabled.length > 0 && table(cabled, columns),
    idle.length > 0 && remark(`No link: ${idle.map(portName).join(", ")}`),
    addresses,
  );
}

/** @param {{number: number, label: string}} port */
function portName({ number, label }) {
  return label ? `${number} (${label})` : `${number}`;
}
