// What /api/nodes adds to the map's own knowledge of a node.

import { get } from "../../api.js";
import { el, facts, problem } from "../../dom.js";
import { number, runs } from "../../format.js";
import { remark, section, shortTable } from "../../parts.js";
import { Slot } from "../../slot.js";
import { routedBy } from "./provisos.js";

/** @import { Child, Column } from "../../dom.js" */

/**
 * @typedef {object} PortDetails
 * @property {number} number
 * @property {string} label
 * @property {string} guid
 * @property {number} lid
 * @property {number} [link]
 * @property {string[]} [pkeys]
 * @property {Record<string, number>} [counters]
 */

/** @typedef {{number: number, lids: number[]}} Exit */
/** @typedef {{ports: PortDetails[], table?: {routing: string, ports: Exit[]}, table_error?: string}} NodeDetails */

/** Runs of LIDs beyond these are folded. */
const FIRST_RUNS = 4;

/**
 * @param {import("../../fabric.js").FabricNode} node
 * @param {(details: NodeDetails) => Child} present
 */
export function loadDetails(node, present) {
  const slot = new Slot();
  slot.load("Reading…", (signal) => get(`/api/nodes/${node.index}`, {}, signal), present);
  return slot.element;
}

/**
 * @param {string} title
 * @param {PortDetails[]} ports
 */
export function countersOf(title, ports) {
  const read = ports.filter((port) => port.counters);
  const each = read.map((port) => {
    const risen = Object.entries(port.counters ?? {}).filter(([, value]) => value !== 0);
    const values = facts(Object.fromEntries(risen.map(([name, value]) => [name, number(value)])));
    const summary = el("summary", {}, `Port ${port.number}`, risen.length === 0 && ": all zero");
    return el("details", { class: "counters", open: read.length <= 2 }, summary, values);
  });
  return read.length > 0 && section(title, each, remark("Those that were read as zero are left out."));
}

/** @param {NodeDetails} details */
export function forwardingTableOf({ table, table_error: error }) {
  if (!table) {
    return error && section("Forwarding table", problem(error));
  }
  /** @type {Column<Exit>[]} */
  const columns = [
    { title: "Port", cell: (exit) => exit.number, numeric: true },
    { title: "LIDs", cell: (exit) => number(exit.lids.length), numeric: true },
    { title: "Which", cell: (exit) => lidList(exit.lids) },
  ];
  const source = routedBy(table.routing === "tables" ? undefined : table.routing);
  return section("Forwarding table", source, shortTable(table.ports, columns));
}

/** @param {number[]} lids in order */
function lidList(lids) {
  const all = runs(lids);
  const start = el("summary", {}, `${all.slice(0, FIRST_RUNS).join(", ")}, …`);
  return all.length <= FIRST_RUNS ? all.join(", ") : el("details", {}, start, all.join(", "));
}
