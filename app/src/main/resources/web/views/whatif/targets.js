// Between what is picked on the map and the words of a fault.

import { isCable, linkByKey, linkName, nodeByKey, portAt } from "../../fabric.js";
import { runs } from "../../format.js";

/** @import { Fabric, FabricLink, FabricNode } from "../../fabric.js" */
/** @import { Pick } from "../../map/pointing.js" */

const PORT_LIST = /:\[([\d,-]+)]$/;

/**
 * Returns the faults that suit it, by the words of their buttons. To degrade a link is to leave it one lane.
 * @param {Fabric} fabric
 * @param {Pick} pick
 * @returns {Record<string, string>}
 */
export function faultsOf(fabric, { node, link }) {
  if (link && isCable(link)) {
    const end = link.a.kind === "switch" ? link.a : link.b;
    const port = `${target(fabric, end)}:${portAt(link, end)}`;
    return { "Fail it": `link-down ${port}`, "Degrade it": `rate ${port} ${oneLane(link)}` };
  }
  const cables = node?.links.filter(isCable) ?? [];
  if (!node || cables.length === 0 || node.kind === "router") {
    return {};
  }
  const name = target(fabric, node);
  const slowest = cables.reduce((least, cable) => (cable.gbps < least.gbps ? cable : least));
  return {
    "Fail it": `${node.kind === "switch" ? "switch-down" : "host-down"} ${name}`,
    "Degrade it": `rate ${name}:[${runs(cables.map((cable) => portAt(cable, node))).join()}] ${oneLane(slowest)}`,
  };
}

/**
 * Returns its name, or its GUID where the name is shared, or could be read as a list, a number or a fault's keyword.
 * @param {Fabric} fabric
 * @param {FabricNode} node
 */
export function target(fabric, node) {
  const isPlain = /^(?!(at|for|over)\b)[a-z][\w./-]*( \w+_\d+)?$/i.test(node.name);
  return isPlain && !fabric.nodes.some((other) => other !== node && other.name === node.name) ? node.name : node.guid;
}

/**
 * Finds the one node or cable that the words name, or the node whose ports they list.
 * @param {Fabric} fabric
 * @param {string} words
 * @returns {Pick}
 */
export function resolve(fabric, words) {
  const link = linkByKey(fabric, words);
  return link ? { link } : { node: nodeByKey(fabric, words.replace(PORT_LIST, "")) };
}

/**
 * Returns the links that the words name, as far as that can be told without the server.
 * @param {Fabric} fabric
 * @param {string} words
 */
export function linksOf(fabric, words) {
  const { node, link } = resolve(fabric, words);
  if (!node) {
    return link ? [link] : [];
  }
  const spans = PORT_LIST.exec(words)?.[1]
    .split(",")
    .map((span) => span.split("-").map(Number));
  const isListed = (/** @type {number} */ port) =>
    spans?.some(([first, last = first]) => first <= port && port <= last) ?? true;
  return node.links.filter((each) => isListed(portAt(each, node)));
}

/** @param {Pick} pick */
export function nameOf({ node, link }) {
  return link ? `${linkName(link)}, ${link.rate}` : (node?.name ?? "");
}

/** @param {FabricLink} link */
function oneLane(link) {
  return link.rate.replace(/^\d+x/, "1x");
}
