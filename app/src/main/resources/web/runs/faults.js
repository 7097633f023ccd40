// A run's faults, on the map and in words.

import { isCable } from "../fabric.js";
import { SEVERITY_INKS } from "../map/colouring.js";

/** @import { Fabric } from "../fabric.js" */
/** @import { Colouring } from "../map/colouring.js" */
/** @import { Fault, Result } from "./records.js" */

/**
 * Marks faulty links over any other colouring. A switch whose cables are all faulty has one mark for them all.
 * @param {Colouring} colouring
 * @param {Fabric} fabric
 * @param {Iterable<number>} faulty
 * @returns {Colouring}
 */
export function withFaults(colouring, fabric, faulty) {
  const struck = new Set(faulty);
  const [unmarked, marked] = [colouring.inks.length, colouring.inks.length + 1];
  const switches = fabric.nodes.filter((node) => {
    const cables = node.kind === "switch" ? node.links.filter(isCable) : [];
    return cables.length > 1 && cables.every((cable) => struck.has(cable.index));
  });
  const links = colouring.links.map((ink, link) => (struck.has(link) ? marked : ink));
  switches.forEach((node) => node.links.forEach((link) => (links[link.index] = unmarked)));
  const inks = [
    ...colouring.inks,
    { label: "Of a faulty switch", colour: "error", width: 1, dash: [2, 4] },
    { ...SEVERITY_INKS.error, label: "Fault", dash: [5, 4] },
  ];
  return { ...colouring, inks, links, nodes: new Map(switches.map((node) => [node.index, marked])) };
}

/**
 * Returns the links that are struck at a moment, less those that have been repaired.
 * @param {Fault[]} faults in order of time
 * @param {number} nowNs
 */
export function struckAt(faults, nowNs) {
  /** @type {Set<number>} */
  const links = new Set();
  for (const fault of faults.filter(
    ({ at_ns: atNs, for_ns: forNs = Infinity }) => atNs <= nowNs && nowNs < atNs + forNs,
  )) {
    const isRepair = /^\S+-up\b/.test(fault.text);
    fault.links.forEach((link) => (isRepair ? links.delete(link) : links.add(link)));
  }
  return links;
}

/**
 * Puts names in place of the GUIDs by which faults were given.
 * @param {Result} result
 * @param {Fabric} fabric
 * @returns {Result}
 */
export function withNames({ before, after, faults }, fabric) {
  const named = (/** @type {string} */ text) =>
    text.replace(/\b0x[\da-f]{16}\b/g, (guid) => fabric.nodes.find((node) => node.guid === guid)?.name ?? guid);
  const timeline = after.timeline.map((event) => ({ ...event, text: named(event.text) }));
  return {
    before,
    after: { ...after, timeline, unmet_faults: after.unmet_faults.map(named) },
    faults: faults.map((fault) => ({ ...fault, text: named(fault.text) })),
  };
}
