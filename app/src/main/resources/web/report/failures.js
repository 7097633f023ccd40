// The report of whatif on a fabric: what each failure costs.

import { barColumn } from "../charts/bars.js";
import { facts } from "../dom.js";
import { fabricOf } from "../fabric.js";
import { count, duration, number } from "../format.js";
import { plainColouring } from "../map/colouring.js";
import { stillMap } from "../map/still-map.js";
import { assumptions, listed, remark, section, tableSection } from "../parts.js";
import { withFaults } from "../runs/faults.js";
import { jobFigures } from "../runs/figures.js";
import { isComplete, jobClause } from "../runs/verdict.js";
import { change, gbps, percent } from "../units.js";

/** @import { Column } from "../dom.js" */
/** @import { Verdict } from "../parts.js" */
/** @import { Job } from "../runs/records.js" */
/** @import { Content, Data } from "./main.js" */

/**
 * @typedef {object} Failure
 * @property {string} failure
 * @property {"switch" | "switch-link" | "host-link" | "several"} kind
 * @property {number} hosts_cut_off
 * @property {number} host_ports_cut_off
 * @property {string[]} cut_off_ports
 * @property {number} bandwidth_lost_ratio
 * @property {number} random_pairs_gbps
 * @property {number} changed_entries
 * @property {boolean} routed_afresh
 * @property {boolean} [job_completes]
 * @property {number} [job_slowdown_ratio]
 */

/** @typedef {{failure: string, ranks_left_out: number, ranks_moved: number, whole_job?: Job, before: Job, after: Job}} Simulation */
/** @typedef {{random_pairs_gbps: number, failures: Failure[], simulation?: Simulation}} Ranking */

/** @type {[string, (failure: Failure) => boolean, number][]} Each with how many are shown at first. */
const KINDS = [
  ["Switches that cut off ports", (each) => each.kind === "switch" && each.host_ports_cut_off > 0, 10],
  ["Switches that cut off none", (each) => each.kind === "switch" && each.host_ports_cut_off === 0, 10],
  ["Links between switches", (each) => each.kind === "switch-link", 10],
  ["Links of hosts", (each) => each.kind === "host-link", 3],
];

/**
 * @param {Data<Ranking>} data
 * @returns {Content}
 */
export function failuresReport({ result, answers }) {
  const { failures, simulation } = result;
  const fabric = fabricOf(answers["/api/fabric"]);
  const colouring = withFaults(plainColouring(fabric.links.length), fabric, answers.failed_links);
  return {
    verdict: failures.length === 1 ? verdictOfOne(result) : verdictOfAll(failures),
    body: [
      stillMap(fabric, { colouring }),
      failures.length === 1 ? costOf(result) : rankingOf(result),
      failures.some((each) => each.bandwidth_lost_ratio < -0.001) &&
        remark(
          "A loss is below zero where the traffic that is left gains more than was lost, as when a bottleneck goes.",
        ),
      simulation && simulationOf(simulation),
    ],
  };
}

/**
 * @param {Ranking} ranking
 * @returns {Verdict}
 */
function verdictOfOne({ failures: [only], simulation }) {
  const job = simulation ? `; ${jobClause("the job", simulation.after, simulation.before)}` : "";
  const tone = simulation && !isComplete(simulation.after) ? "error" : only.host_ports_cut_off ? "warning" : "ok";
  return { tone, sentence: `Losing ${only.failure} ${harmOf(only)}${job}.` };
}

/**
 * @param {Failure[]} failures worst first
 * @returns {Verdict}
 */
function verdictOfAll(failures) {
  const cutting = failures.filter((each) => each.hosts_cut_off > 0).length;
  const share = `Of ${count(failures.length, "single failure")}, ${cutting ? number(cutting) : "none"}`;
  const worst = `the worst, of ${failures[0].failure}, ${harmOf(failures[0])}`;
  return {
    tone: cutting ? "warning" : "ok",
    sentence: `${share} ${cutting > 1 ? "cut" : "cuts"} off a host; ${worst}.`,
  };
}

/** @param {Failure} failure */
function harmOf({ hosts_cut_off: hosts, host_ports_cut_off: ports, bandwidth_lost_ratio: lost }) {
  const cut = hosts ? count(hosts, "host") : ports ? `${count(ports, "port")} but no host` : "no host";
  return `cuts off ${cut}, and costs ${lost > 0 ? `${percent(lost)} of the` : "no"} bandwidth`;
}

/** @param {Ranking} ranking */
function costOf({ failures: [only], random_pairs_gbps: healthy }) {
  return section(
    "What it costs",
    facts({
      "Hosts cut off": number(only.hosts_cut_off),
      "Host ports cut off": only.cut_off_ports.length ? listed(only.cut_off_ports, 40) : "None",
      "A port in random pairs": `${gbps(healthy)} before, and ${gbps(only.random_pairs_gbps)} after`,
      "Table entries changed": entries(only),
    }),
  );
}

/** @param {Ranking} ranking */
function rankingOf({ failures, random_pairs_gbps: healthy }) {
  const lost = (/** @type {Failure} */ each) => each.bandwidth_lost_ratio;
  const jobTime = (/** @type {Failure} */ each) =>
    each.job_slowdown_ratio ? change(each.job_slowdown_ratio) : each.job_completes === false ? "fails" : "not tried";
  const hasJob = failures.some((each) => each.job_completes !== undefined);
  /** @type {Column<Failure>[]} */
  const columns = [
    { title: "Fails", cell: (each) => each.failure },
    { title: "Hosts cut off", cell: (each) => number(each.hosts_cut_off), numeric: true },
    { title: "Ports cut off", cell: (each) => number(each.host_ports_cut_off), numeric: true },
    barColumn("Bandwidth lost", failures, lost, percent),
    { title: "Entries changed", cell: entries, numeric: true },
    ...(hasJob ? [{ title: "Job's time", cell: jobTime, numeric: true }] : []),
  ];
  return [
    remark(
      `The map marks the worst. With no failure, random pairs of hosts get ${gbps(healthy)} a port.`,
      hasJob &&
        " The job's time is that of the flow engine, once the routes are repaired. It leaves out congestion that spreads.",
    ),
    KINDS.map(([title, isOfKind, first]) => tableSection(title, failures.filter(isOfKind), columns, first)),
  ];
}

/** @param {Simulation} simulation */
function simulationOf({ failure, ranks_left_out: leftOut, ranks_moved: moved, whole_job: whole, before, after }) {
  return section(
    `The job without ${failure}`,
    leftOut > 0 && remark(`It cuts off ranks, so both runs leave out ${count(leftOut, "rank")}.`),
    moved > 0 && remark(`Both runs move ${count(moved, "rank")} to idle ports. Where they were, the job fails.`),
    whole && isComplete(whole) && remark(`On the intact fabric, the whole job takes ${duration(whole.completion_ns)}.`),
    jobFigures(after, before),
    assumptions(before.assumptions),
  );
}

/** @param {Failure} failure */
function entries(failure) {
  return number(failure.changed_entries) + (failure.routed_afresh ? ", routed afresh" : "");
}
