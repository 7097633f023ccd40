// A run's throughput over time, and the distribution of its latencies.

import { d3 } from "../charts/d3.js";
import { lineChart } from "../charts/lines.js";
import { capitalised, duration } from "../format.js";
import { figure, gbps } from "../units.js";
import { isComplete } from "./verdict.js";

/** @import { Point, Series } from "../charts/lines.js" */
/** @import { Mark } from "../charts/marks.js" */
/** @import { Outcome, Result } from "./records.js" */

/** A pause is cut short if it is longer than all the traffic together, times this. */
const LONG_PAUSE = 1;
const MOST_GAPS = 8;
/** Latencies that span more than this factor get a logarithmic axis. */
const WIDE_SPREAD = 30;

/** @type {Record<string, Pick<Mark, "tone"> & {label?: string}>} By the kind of event. */
const MARKED = {
  fault: { tone: "error" },
  link: { tone: "error" },
  repair: { tone: "ok" },
  reroute: { label: "rerouted" },
  "switch-over": { label: "switched over" },
};

/** @param {Result} result */
export function throughputChart(result) {
  const series = runsOf(result).map(({ outcome, ...look }) => ({ ...look, pen: 0, points: steps(outcome) }));
  const marks = result.after.timeline
    .filter((event) => event.kind in MARKED)
    .map((event) => ({ x: event.time_ns, label: event.text, ...MARKED[event.kind] }));
  return lineChart({
    title: "Throughput of all ranks over time",
    x: { format: duration, gaps: longPauses(series.flatMap((each) => each.points)) },
    y: { format: gbps },
    series,
    marks,
  });
}

/**
 * Returns a chart for messages, and one for packets where the engine has them.
 * @param {Result} result
 */
export function latencyCharts(result) {
  const isNamed = result.after.workloads.length > 1;
  const all = runsOf(result).flatMap(({ name, outcome, isBackdrop }) =>
    outcome.latency_distributions.map(({ workload, of, percentile, latency_ns }) => ({
      of,
      isBackdrop,
      pen: outcome.workloads.findIndex((job) => job.name === workload),
      name: !isNamed ? name : result.before ? `${workload}, ${name.toLowerCase()}` : workload,
      points: percentile.map((share, index) => ({ x: share, y: latency_ns[index] })),
    })),
  );
  const measured = all.filter(({ points }) => points.length > 0);
  const scope = result.after.workloads.every(isComplete) ? "" : ", of those that arrived";
  return d3
    .groups(measured, ({ of }) => of)
    .map(([of, series]) => latencyChart(`${capitalised(of)} latency${scope}`, series));
}

/**
 * The axis is "one in N", so that each further nine of the tail gets as much room as the last.
 * @param {string} title
 * @param {Series[]} byPercentile
 */
function latencyChart(title, byPercentile) {
  const all = byPercentile.flatMap((series) => series.points);
  const oneIn = (/** @type {number} */ percentile) => 100 / (100 - percentile);
  const finest = oneIn(d3.max(all, ({ x }) => (x < 100 ? x : 0)) ?? 0);
  const decades = d3.range(1, Math.log10(finest) + 1e-6).map((power) => 10 ** power);
  const end = finest * 5;
  const place = (/** @type {Point} */ { x, y }) => ({ x: x < 100 ? oneIn(x) : end, y });
  const format = (/** @type {number} */ x) => (x === end ? "max" : x === 1 ? "min" : `${figure(100 - 100 / x, 7)}%`);
  const [least = 0, most = 0] = d3.extent(all, ({ y }) => y);
  return lineChart({
    title,
    x: { scale: "log", format, ticks: [1, 2, ...decades, end], title: "Percentile" },
    y: { scale: most > WIDE_SPREAD * least ? "log" : "linear", format: duration },
    series: byPercentile.map((series) => ({ ...series, points: series.points.map(place) })),
    alsoX: [1, end],
  });
}

/** @param {Result} result */
function runsOf({ before, after }) {
  const last = { name: "After", outcome: after, isBackdrop: false };
  return before ? [{ name: "Before", outcome: before, isBackdrop: true }, last] : [last];
}

/**
 * @param {Outcome} outcome
 * @returns {Point[]}
 */
function steps({ throughput }) {
  return throughput.gbps.map((y, index) => ({ x: throughput.from_ns[index], toX: throughput.to_ns[index], y }));
}

/**
 * Finds where no run delivers anything for so long that the traffic would be a sliver beside it, as in a timeout.
 * @param {Point[]} points
 * @returns {[number, number][]}
 */
function longPauses(points) {
  const endNs = d3.max(points, (point) => point.toX) ?? 0;
  const busy = d3.sort(
    points.filter((point) => point.y),
    (point) => point.x,
  );
  /** @type {[number, number][]} */
  const pauses = [];
  let reachedNs = 0;
  for (const { x, toX = x } of [...busy, { x: endNs, y: 0 }]) {
    if (x > reachedNs) {
      pauses.push([reachedNs, x]);
    }
    reachedNs = Math.max(reachedNs, toX);
  }
  const busyNs = endNs - d3.sum(pauses, ([from, to]) => to - from);
  const long = pauses.filter(([from, to]) => to - from > LONG_PAUSE * busyNs);
  const rimNs = busyNs / 50; // Enough to see the line fall to zero.
  return busyNs > 0 && long.length <= MOST_GAPS ? long.map(([from, to]) => [from + rimNs, to - rimNs]) : [];
}
