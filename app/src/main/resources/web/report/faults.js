// The report of whatif on a scenario: how it fares under each single fault.

import { barColumn } from "../charts/bars.js";
import { el, facts } from "../dom.js";
import { count, duration, number } from "../format.js";
import { assumptions, listed, remark, section, shortTable } from "../parts.js";
import { figure, percent } from "../units.js";

/** @import { Column } from "../dom.js" */
/** @import { Assumption, Verdict } from "../parts.js" */
/** @import { Content } from "./main.js" */

/**
 * @typedef {object} Trial
 * @property {string} [fault]
 * @property {number} [worst_at_ns]
 * @property {boolean} passed
 * @property {number | null} margin_ns
 * @property {number} missed_deadlines
 * @property {number} lost_messages
 * @property {number} longest_stall_ns
 * @property {number} completion_ns
 * @property {string[]} broken_expectations
 */

/**
 * @typedef {object} Availability
 * @property {number} share
 * @property {number} least_share
 * @property {number} most_share
 * @property {number} confidence
 * @property {number} single_fault_seconds_per_year
 * @property {number} multiple_fault_seconds_per_year
 * @property {number} stall_seconds_per_year
 */

/** @typedef {{runs: number, no_fault: Trial, faults: Trial[], availability?: Availability, assumptions: Assumption[]}} Study */

/**
 * @param {Study} study
 * @returns {Content}
 */
export function faultsReport(study) {
  const trials = [study.no_fault, ...study.faults];
  const hasDeadlines = trials.some((trial) => trial.margin_ns !== null);
  const endOf = (/** @type {Trial} */ trial) => (trial.lost_messages > 0 ? null : trial.completion_ns);
  /** @type {Column<Trial>[]} */
  const columns = [
    { title: "Fault", cell: (trial) => trial.fault ?? el("em", {}, "none") },
    { title: "Worst at", cell: ({ worst_at_ns: ns }) => ns !== undefined && duration(ns), numeric: true },
    hasDeadlines
      ? barColumn("Margin", trials, (trial) => trial.margin_ns, duration)
      : barColumn("Ends at", trials, endOf, duration, { otherwise: () => "fails" }),
    { title: "Longest stall", cell: ({ longest_stall_ns: ns }) => (ns ? duration(ns) : "none"), numeric: true },
    { title: "Missed", cell: (trial) => number(trial.missed_deadlines), numeric: true },
    { title: "Lost", cell: (trial) => number(trial.lost_messages), numeric: true },
    { title: "Breaks", cell: (trial) => el("span", { class: "bad" }, listed(trial.broken_expectations, 1)) },
  ];
  const basis = `The worst that ${count(study.runs, "run")} showed, and no bounds: a fault at another moment may do more.`;
  return {
    verdict: verdictOf(study),
    body: [
      study.availability && availabilityOf(study.availability),
      section("Faults, worst first", remark(basis), shortTable(trials, columns, 16)),
      assumptions(study.assumptions),
    ],
  };
}

/**
 * @param {Study} study
 * @returns {Verdict}
 */
function verdictOf({ no_fault: healthy, faults }) {
  const broken = faults.filter((trial) => !trial.passed);
  const tried = count(faults.length, "single fault");
  if (!healthy.passed) {
    return {
      tone: "error",
      sentence: `Even with no fault, the scenario breaks ${listed(healthy.broken_expectations)}.`,
    };
  }
  if (broken.length > 0) {
    const share = `${number(broken.length)} of ${tried} ${broken.length > 1 ? "break" : "breaks"} an expectation`;
    return { tone: "error", sentence: `${share}; the worst is ${broken[0].fault}.` };
  }
  const [worst] = faults;
  const margin = worst?.margin_ns ? `; the worst, ${worst.fault}, leaves a margin of ${duration(worst.margin_ns)}` : "";
  return { tone: "ok", sentence: `The expectations held under each of the ${tried} that were tried${margin}.` };
}

/** @param {Availability} found */
function availabilityOf(found) {
  const decimals = Math.min(12, Math.max(1, Math.ceil(-Math.log10(1 - found.least_share))));
  const nines = (/** @type {number} */ share) => `${(100 * share).toFixed(decimals)}%`;
  const yearly = (/** @type {number} */ seconds) =>
    `${seconds < 120 ? duration(seconds * 1e9) : seconds < 7200 ? `${figure(seconds / 60, 3)} min` : `${figure(seconds / 3600, 3)} h`} a year`;
  return section(
    "Availability",
    facts({
      "All traffic flows": `${nines(found.share)} of the time`,
      [`With ${percent(found.confidence)} confidence`]: `${nines(found.least_share)} to ${nines(found.most_share)}`,
      "Down from single faults": yearly(found.single_fault_seconds_per_year),
      "Down from several at once": yearly(found.multiple_fault_seconds_per_year),
      "Down while failing over": yearly(found.stall_seconds_per_year),
    }),
    remark("Hosts, software and errors in the failure rates are not counted."),
  );
}
