// One design: what it comes to, its files and its parts.

import { barColumn } from "../../charts/bars.js";
import { el, facts } from "../../dom.js";
import { capitalised, count, duration, number } from "../../format.js";
import { headline, notices, section, tableSection } from "../../parts.js";
import { gbps, watts } from "../../units.js";

/** @import { Child } from "../../dom.js" */
/** @import { Notice } from "../../parts.js" */

/**
 * @typedef {object} Figures
 * @property {string} description
 * @property {number} switches
 * @property {number} bisection_per_host_gbps
 * @property {number} latency_ns
 * @property {number} power_watts
 * @property {number | null} cost
 */

/** @typedef {Figures & {options: string, unbeaten: boolean, chosen: boolean}} Candidate */

/**
 * @typedef {object} Details
 * @property {string[]} arguments
 * @property {number} hosts
 * @property {number} rails
 * @property {string} switch_model
 * @property {string} host_rate
 * @property {number[]} switches_per_level
 * @property {number} host_links
 * @property {number} switch_links
 * @property {number} hosts_when_grown
 * @property {number} switches_when_grown
 * @property {string} space
 * @property {number} bisection_gbps
 * @property {number} bisection_at_most_gbps
 * @property {boolean} fault_tolerant
 * @property {string} cost_unit
 * @property {{item: string, quantity: number, power_watts: number, cost: number | null}[]} parts
 * @property {{severity: string, summary: string, where: string, evidence: string, advice: string}[]} findings
 * @property {Candidate[]} [candidates]
 * @property {Notice[]} notices
 */

/** @typedef {Figures & Details} Design */

const LEVELS = [
  ["leaf", "leaves"],
  ["spine", "spines"],
  ["core", "cores"],
];

/**
 * @param {Design} design
 * @param {Child} downloads
 * @param {Child} candidates
 */
export function designOf(design, downloads, candidates) {
  const hasWarnings = design.findings.some((finding) => finding.severity !== "info");
  return [
    headline({ tone: hasWarnings ? "warning" : "ok", sentence: sentenceOf(design) }),
    summary(design),
    section("Files", el("div", { class: "row" }, downloads)),
    candidates,
    tableSection("Worth knowing", design.findings, [
      { title: "Severity", cell: ({ severity }) => el("span", { class: "word" }, severity) },
      {
        title: "Finding",
        cell: (each) => [el("strong", {}, capitalised(each.summary)), ` (${each.where}): ${each.evidence}.`],
      },
      { title: "To do", cell: (each) => each.advice },
    ]),
    parts(design),
    notices(design.notices),
  ];
}

/** @param {Design} design */
export function costHeading({ cost_unit: unit }) {
  return unit === "relative" ? "Relative cost" : unit ? `Cost (${unit})` : "Cost";
}

/** @param {number} amount */
export function money(amount) {
  return amount.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
}

/** @param {Design} design */
function sentenceOf(design) {
  const switches = count(design.switches, `${design.switch_model} switch`, `${design.switch_model} switches`);
  return (
    `For ${count(design.hosts, "host")}: ${switches}, with ${gbps(design.bisection_per_host_gbps)} a host across ` +
    `the bisection and at most ${duration(design.latency_ns)} of latency.`
  );
}

/** @param {Design} design */
function summary(design) {
  const { switches_per_level: perLevel, bisection_gbps: least, bisection_at_most_gbps: most } = design;
  const levels = perLevel.map((switches, level) => count(switches, LEVELS[level][0], LEVELS[level][1]));
  const grows = design.hosts_when_grown > design.hosts;
  return facts({
    [grows ? "Shape, grown" : "Shape"]: capitalised(design.description),
    Hosts: `${number(design.hosts)}, each with ${count(design.rails, "adapter")} of ${design.host_rate}`,
    Switches: levels.length > 1 && levels.join(", "),
    Links: `${number(design.host_links)} to hosts, ${number(design.switch_links)} between switches`,
    Bisection: `${least === most ? gbps(least) : `From ${gbps(least)} to ${gbps(most)}`} each way, with ideal routes`,
    "Any one fault": design.fault_tolerant ? "Loses no host" : "Can lose hosts",
    "Grows to":
      grows &&
      `${count(design.hosts_when_grown, "host")} on ${count(design.switches_when_grown, "switch", "switches")}`,
    [grows ? "Space, grown" : "Space"]: design.space,
    "Power, estimated": watts(design.power_watts),
    [costHeading(design)]: design.cost === null ? "Unknown, since some parts have no price" : money(design.cost),
    Command: el("code", {}, ["ibtwin design", ...design.arguments].join(" ")),
  });
}

/** @param {Design} design */
function parts(design) {
  return tableSection(
    "Parts",
    design.parts,
    [
      { title: "Item", cell: (part) => part.item },
      { title: "Quantity", cell: (part) => number(part.quantity), numeric: true },
      { title: "Power", cell: (part) => part.power_watts > 0 && watts(part.power_watts), numeric: true },
      barColumn(costHeading(design), design.parts, (part) => part.cost, money, { otherwise: () => "no price" }),
    ],
    design.parts.length,
  );
}
