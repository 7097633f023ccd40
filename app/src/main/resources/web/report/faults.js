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
  const stall = (/** @type {number} */ ns) => (ns ? duration(ns) : "none");
  const breaks = (/** @type {Trial} */ trial) => el("span", { class: "bad" }, listed(trial.broken_expectations, 1));
  /** @type {(Column<Trial> | false)[]} */
  const columns = [
    { title: "Fault", cell: (trial) => trial.fault ?? el("em", {}, "none") },
    { title: "Worst at", cell: ({ worst_at_ns: ns }) => ns !== undefined && duration(ns), numeric: true },
    trials.some((trial) => trial.margin_ns !== null)
      ? { title: "Margin", cell: ({ margin_ns: ns }) => (ns === null ? "–" : duration(ns)), numeric: true }
      : {
          title: "Ends at",
          cell: (trial) => (trial.lost_messages ? "fails" : duration(trial.completion_ns)),
          numeric: true,
        },
    barColumn("Longest stall", trials, (trial) => trial.longest_stall_ns, stall),
    { title: "Missed", cell: (trial) => number(trial.missed_deadlines), numeric: true },
    { title: "Lost", cell: (trial) => number(trial.lost_messages), numeric: true },
    trials.some((trial) => !trial.passed) && { title: "Breaks", cell: breaks },
  ];
  const basis = `The worst that ${count(study.runs, "run")} showed, and no bounds: a fault at another moment may do more.`;
  return {
    verdict: verdictOf(study),
    body: [
      study.availability && availabilityOf(study.availability),
      section(
        "Faults, worst first",
        remark(basis),
        shortTable(
          trials,
          columns.filter((column) => column !== false),
          16,
        ),
      ),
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

/** @param {number} seconds */
function yearly(seconds) {
  if (seconds < 120) {
    return seconds === 0 ? "Never" : `${duration(seconds * 1e9)} a year`;
  }
  return seconds < 7200 ? `${figure(seconds / 60, 3)} min a year` : `${figure(seconds / 3600, 3)} h a year`;
}
