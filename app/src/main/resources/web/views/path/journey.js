// The record of trace, in words.

import { el, field, fill, problem, table } from "../../dom.js";
import { linkByKey } from "../../fabric.js";
import { count, duration } from "../../format.js";
import { assumptions, listed, remark, section } from "../../parts.js";
import { routedBy } from "../map/provisos.js";
import { toLink, toNode } from "../map/references.js";
import { sumOf } from "./budget.js";

/** @import { Child, Column } from "../../dom.js" */
/** @import { Fabric } from "../../fabric.js" */
/** @import { Budget } from "./budget.js" */

/** @typedef {{from: string, from_port: number, to: string, to_port: number, rate: string, virtual_lane: number}} Hop */
/** @typedef {{lid: number, outcome: string, last_node: string, hops: Hop[]}} Trace */

/**
 * @typedef {object} Journey
 * @property {string} [routing]
 * @property {string} source
 * @property {string} destination
 * @property {Trace[]} paths one for each LID of the destination
 * @property {import("../../findings.js").Witness[]} witnesses
 * @property {Trace} return_path
 * @property {{allowed: boolean, through: string[], stopped_at?: string}} [partitions]
 * @property {Budget} [budget] of the first path
 * @property {import("../../parts.js").Assumption[]} [assumptions]
 */

/** @type {Record<string, (last: string) => string>} */
const FAILURES = {
  no_entry: (last) => `${last} has no entry for this LID, and drops it.`,
  dead_port: (last) => `${last} sends it to a port that has no link.`,
  no_such_port: (last) => `${last} sends it to a port that it does not have.`,
  misdelivered: (last) => `It arrives at ${last}, on a port with another LID.`,
  loop: (last) => `It is caught in a loop, and comes back to ${last}.`,
};

/**
 * @param {Fabric} fabric
 * @param {Journey} journey
 * @param {(path: number) => void} onPath hears when another of the paths is chosen
 */
export function journeyOf(fabric, journey, onPath) {
  const { paths, budget, partitions, routing, return_path: back } = journey;
  const shown = el("div", {}, traceOf(fabric, paths[0], budget));
  const options = paths.map(({ lid, outcome }) => el("option", {}, lid, outcome !== "delivered" && " (fails)"));
  const lids = el("select", {}, options);
  lids.addEventListener("change", () => {
    fill(shown, traceOf(fabric, paths[lids.selectedIndex], lids.selectedIndex === 0 ? budget : undefined));
    onPath(lids.selectedIndex);
  });
  const advice = budget?.advice.map((line) => el("li", {}, line)) ?? [];
  return [
    el("h2", {}, `${journey.source} to ${journey.destination}`),
    paths.length > 1 && field("Destination LID; the bar is for the first", lids),
    shown,
    back.outcome !== "delivered" &&
      problem(`The way back fails, so no reliable connection can work. ${FAILURES[back.outcome](back.last_node)}`),
    partitions &&
      (partitions.allowed
        ? remark(`Allowed through ${listed(partitions.through)}.`)
        : problem(`No partition lets these two talk. The packet can be stopped from ${partitions.stopped_at} on.`)),
    routedBy(routing),
    advice.length > 0 && section("Advice for this size", el("ul", { class: "notes" }, advice)),
    assumptions(journey.assumptions ?? []),
  ];
}

/**
 * @param {Fabric} fabric
 * @param {Trace} trace
 * @param {Budget} [budget]
 */
function traceOf(fabric, { hops, outcome, last_node: last }, budget) {
  const rows = hops.map((hop, i) => ({ number: `${i + 1}`, what: hopOf(fabric, hop), parts: budget?.hops[i] }));
  /** @type {{number?: string, what: Child, parts?: import("./budget.js").Parts}[]} */
  const all = budget
    ? [{ what: "Sender", parts: budget.sender }, ...rows, { what: "Receiver", parts: budget.receiver }]
    : rows;
  /** @type {Column<(typeof all)[number]>[]} */
  const columns = [
    { title: "Hop", cell: (row) => row.number, numeric: true },
    { title: "Link", cell: (row) => row.what },
    { title: budget ? "Time" : "", cell: ({ parts }) => parts && duration(sumOf(parts)), numeric: true },
  ];
  return [
    outcome === "delivered"
      ? el("p", {}, `Reaches it over ${count(hops.length, "link")}.`)
      : problem(FAILURES[outcome](last)),
    all.length > 0 && table(all, columns),
  ];
}

/**
 * @param {Fabric} fabric
 * @param {Hop} hop
 */
function hopOf(fabric, hop) {
  const link = linkByKey(fabric, `${hop.from}:${hop.from_port}`);
  if (!link) {
    return `${hop.from}:${hop.from_port} → ${hop.to}:${hop.to_port}`;
  }
  const [from, to] = link.a.name === hop.from ? [link.a, link.b] : [link.b, link.a];
  const about = el("small", {}, toLink(link, hop.rate), `, VL ${hop.virtual_lane}`);
  return [toNode(from, hop.from_port), " → ", toNode(to, hop.to_port), about];
}
