// The tables under a run's charts.

import { barColumn } from "../charts/bars.js";
import { el } from "../dom.js";
import { duration, number } from "../format.js";
import { assumptions, tableSection } from "../parts.js";
import { bytes } from "../units.js";

/** @import { LinkLoad, Outcome } from "./records.js" */

/** @param {Outcome} outcome */
export function runDetails(outcome) {
  return [
    expectations(outcome),
    timeline(outcome),
    deadlock(outcome),
    linkLoads("Busiest links", "Sending", outcome.busiest_links, (link) => link.busy_ns),
    linkLoads("Most blocked links", "Without credit", outcome.most_blocked_links, (link) => link.blocked_ns),
    congestion(outcome),
    linkErrors(outcome),
    assumptions(outcome.assumptions),
  ];
}

/** @param {Outcome} outcome */
function expectations(outcome) {
  const shown = outcome.expectations.filter((check) => check.stated || !check.holds);
  return tableSection(
    "Expectations",
    shown,
    [
      { title: "Expected", cell: (check) => el("code", {}, check.expected) },
      { title: "Observed", cell: (check) => check.observed },
      { title: "Verdict", cell: (check) => (check.holds ? "holds" : el("strong", { class: "bad" }, "fails")) },
    ],
    shown.length,
  );
}

/** @param {Outcome} outcome */
function timeline(outcome) {
  return tableSection("What happened", outcome.timeline, [
    { title: "Time", cell: (event) => duration(event.time_ns), numeric: true },
    { title: "Event", cell: (event) => el("span", { class: "word" }, event.kind) },
    { title: "Detail", cell: (event) => event.text },
  ]);
}

/** @param {Outcome} outcome */
function deadlock(outcome) {
  const cycle = outcome.workloads.find((job) => job.deadlock)?.deadlock?.cycle ?? [];
  return tableSection("Deadlock", cycle, [
    { title: "Port", cell: (port) => port },
    { title: "Waits for", cell: (_, index) => cycle[(index + 1) % cycle.length] },
  ]);
}

/**
 * @param {string} title
 * @param {string} heading
 * @param {LinkLoad[]} links
 * @param {(link: LinkLoad) => number} timeNs
 */
function linkLoads(title, heading, links, timeNs) {
  return tableSection(title, links, [
    { title: "Link", cell: (link) => `${link.from} → ${link.to}` },
    { title: "Rate", cell: (link) => el("span", { class: "word" }, rates(link)) },
    { title: "Sent", cell: (link) => bytes(link.sent_bytes), numeric: true },
    barColumn(heading, links, timeNs, duration),
  ]);
}

/** @param {Outcome} outcome */
function congestion(outcome) {
  const trees = outcome.workloads.flatMap((job) => job.congestion_trees ?? []);
  const distinct = [...new Map(trees.map((tree) => [`${tree.virtual_lane} ${tree.root}`, tree])).values()];
  return tableSection(
    "Roots of congestion",
    distinct,
    [
      { title: "Link", cell: (tree) => `${tree.root} → ${tree.to}` },
      { title: "VL", cell: (tree) => tree.virtual_lane, numeric: true },
      { title: "Links held up", cell: (tree) => number(tree.branches.length), numeric: true },
      { title: "Victims", cell: (tree) => number(tree.victims.length), numeric: true },
    ],
    5,
  );
}

/** @param {Outcome} outcome */
function linkErrors(outcome) {
  const worstFirst = outcome.link_errors.toSorted(
    (a, b) => b.downs - a.downs || b.damaged_packets - a.damaged_packets || b.worst_raw_ber - a.worst_raw_ber,
  );
  return tableSection("Link errors", worstFirst, [
    { title: "Received at", cell: (port) => port.port },
    {
      title: "Worst raw BER",
      cell: (port) => port.worst_raw_ber && port.worst_raw_ber.toExponential(1),
      numeric: true,
    },
    { title: "Symbol errors", cell: (port) => number(port.symbol_errors), numeric: true },
    { title: "Damaged packets", cell: (port) => number(port.damaged_packets), numeric: true },
    { title: "Downs", cell: (port) => number(port.downs), numeric: true },
  ]);
}

/** @param {import("./records.js").LinkLoad} link */
function rates(link) {
  return link.final_rate === link.rate ? link.rate : `${link.rate}, then ${link.final_rate}`;
}
