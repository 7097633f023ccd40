// The report of compare.

import { barColumn } from "../charts/bars.js";
import { d3 } from "../charts/d3.js";
import { capitalised, count, duration, number } from "../format.js";
import { assumptions, listed, remark, section, shortTable, tableSection } from "../parts.js";
import { bytes, change, figure, gbps, percent, watts } from "../units.js";

/** @import { Column } from "../dom.js" */
/** @import { Assumption, Verdict } from "../parts.js" */
/** @import { Content, Data } from "./main.js" */

/**
 * @typedef {object} Score
 * @property {string} candidate
 * @property {string} name
 * @property {string} workload
 * @property {number} ranks
 * @property {number | null} completion_ns
 * @property {number | null} mean_host_gbps
 * @property {number | null} cpu_percent
 * @property {number} [half_rate_bytes]
 * @property {number} longest_stall_ns
 * @property {number} lost_messages
 * @property {number} [late_messages] this and the next only of streams
 * @property {number | null} [worst_latency_ns]
 * @property {Assumption[]} assumptions
 */

/**
 * @typedef {object} Comparison
 * @property {{name: string, description: string, coarse: boolean, cost: number | null, cost_unit?: string, power_watts: number | null}[]} candidates
 * @property {Score[]} rows
 * @property {{candidate: string, name: string, expected: string, observed: string}[]} failed_expectations
 */

/** Times within this ratio are a tie. */
const TIE = 1.001;

/**
 * @param {Data<Comparison>} data
 * @returns {Content}
 */
export function compareReport({ result }) {
  const workloads = d3.groups(result.rows, (row) => row.name).map(([, scores]) => scores);
  return {
    verdict: verdictOf(result, workloads),
    body: [
      tableSection("Failed expectations", result.failed_expectations, [
        { title: "Candidate", cell: (miss) => miss.candidate },
        { title: "Workload", cell: (miss) => miss.name },
        { title: "Expected", cell: (miss) => miss.expected },
        { title: "Observed", cell: (miss) => miss.observed },
      ]),
      workloads.map(scoresOf),
      remark(
        "CPU is the share of a core that a rank spends sending and receiving, without its waiting. ",
        "Half rate is the message size below which latency takes most of the time.",
      ),
      candidatesOf(result),
      assumptions(assumed(result.rows)),
    ],
  };
}

/**
 * Returns what a candidate is ranked by, which one that loses messages does not have.
 * @param {Score} score
 */
function timeOf(score) {
  return score.lost_messages > 0
    ? null
    : score.worst_latency_ns === undefined
      ? score.completion_ns
      : score.worst_latency_ns;
}

/** @param {Score[]} scores */
function winnersOf(scores) {
  const best = d3.min(scores, timeOf) ?? 0;
  return scores.filter((score) => (timeOf(score) ?? Infinity) <= best * TIE).map((score) => score.candidate);
}

/**
 * @param {Comparison} result
 * @param {Score[][]} workloads
 * @returns {Verdict}
 */
function verdictOf(result, workloads) {
  const clauses = d3
    .groups(workloads, (scores) => winnersOf(scores).join("\n"))
    .map(([, won]) => winClause(winnersOf(won[0]), result.candidates.length, listed(won.map(([first]) => first.name))));
  const among = (/** @type {{candidate: string}[]} */ rows) => [...new Set(rows.map((row) => row.candidate))];
  const [losing, late] = [
    among(result.rows.filter((row) => row.lost_messages)),
    among(result.rows.filter((row) => row.late_messages)),
  ];
  const failing = among(result.failed_expectations);
  const flaws = [
    losing.length && `messages are lost on ${listed(losing)}`,
    late.length && `deadlines are missed on ${listed(late)}`,
    failing.length && `an expectation fails on ${listed(failing)}`,
  ].filter(Boolean);
  const tone = failing.length ? "error" : flaws.length ? "warning" : "info";
  return { tone, sentence: `${capitalised([...clauses, ...flaws].join("; "))}.` };
}

/**
 * @param {string[]} winners
 * @param {number} candidates how many there are
 * @param {string} workloads
 */
function winClause(winners, candidates, workloads) {
  if (winners.length === 0 || (winners.length === candidates && candidates > 1)) {
    return `${winners.length ? "all candidates are as fast" : "no candidate gets through"} in ${workloads}`;
  }
  return `the fastest in ${workloads} ${winners.length > 1 ? "are" : "is"} ${listed(winners)}`;
}

/** @param {Score[]} scores of one workload */
function scoresOf(scores) {
  const [first] = scores;
  const best = d3.min(scores, timeOf);
  /** @type {(title: string, of: (score: Score) => number | null | undefined, format: (value: number) => string) => Column<Score>[]} */
  const ifAny = (title, of, format) => {
    const cell = (/** @type {Score} */ score) => (typeof of(score) === "number" ? format(Number(of(score))) : "–");
    return scores.some(of) ? [{ title, cell, numeric: true }] : [];
  };
  /** @type {Column<Score>[]} */
  const columns = [
    { title: "Candidate", cell: (score) => score.candidate },
    barColumn(first.worst_latency_ns === undefined ? "Time" : "Worst latency", scores, timeOf, duration, {
      otherwise: () => "fails",
    }),
    ...ifAny(
      "Against the best",
      (score) => best && timeOf(score) && Number(timeOf(score)) / best,
      (ratio) => (ratio <= TIE ? "best" : change(ratio)),
    ),
    ...ifAny("Rate of a rank", (score) => score.mean_host_gbps, gbps),
    ...ifAny(
      "CPU",
      (score) => score.cpu_percent,
      (value) => percent(value / 100),
    ),
    ...ifAny("Half rate", (score) => score.half_rate_bytes, bytes),
    ...ifAny("Stall", (score) => score.longest_stall_ns, duration),
    ...ifAny("Late", (score) => score.late_messages, number),
    ...ifAny("Lost", (score) => score.lost_messages, number),
  ];
  const about = `${capitalised(first.workload)}, on ${count(first.ranks, "rank")}.`;
  return section(first.name, remark(about), shortTable(scores, columns, scores.length));
}

/** @param {Comparison} result */
function candidatesOf({ candidates }) {
  /** @type {Column<Comparison["candidates"][number]>[]} */
  const columns = [
    { title: "Candidate", cell: (each) => each.name },
    { title: "What it is", cell: (each) => `${each.description}${each.coarse ? " (a coarse profile)" : ""}` },
    {
      title: "Cost",
      cell: (each) =>
        each.cost === null
          ? "unknown"
          : `${figure(each.cost)} ${each.cost_unit === "relative" ? "units" : each.cost_unit}`,
      numeric: true,
    },
    {
      title: "Power",
      cell: (each) => (each.power_watts === null ? "unknown" : watts(each.power_watts)),
      numeric: true,
    },
  ];
  return section(
    "Candidates",
    shortTable(candidates, columns, candidates.length),
    remark("Cost and power are estimates for the whole fabric. Without a price list, an NDR adapter costs 1 unit."),
  );
}

/**
 * Returns each assumption once, with the candidates that it was made for unless those are all.
 * @param {Score[]} rows
 * @returns {Assumption[]}
 */
function assumed(rows) {
  const everyone = new Set(rows.map((row) => row.candidate)).size;
  const made = rows.flatMap(({ candidate, assumptions }) => assumptions.map((each) => ({ ...each, candidate })));
  const alike = d3.groups(
    made,
    (each) => each.setting,
    (each) => `${each.value}\n${each.source}`,
  );
  return alike.flatMap(([, values]) =>
    values.map(([, group]) => {
      const names = [...new Set(group.map((each) => each.candidate))];
      return { ...group[0], value: group[0].value + (names.length < everyone ? ` on ${listed(names)}` : "") };
    }),
  );
}
