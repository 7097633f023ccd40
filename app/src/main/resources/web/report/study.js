// The report of sweep.

import { barColumn } from "../charts/bars.js";
import { d3 } from "../charts/d3.js";
import { lineChart } from "../charts/lines.js";
import { el } from "../dom.js";
import { count, duration, number } from "../format.js";
import { assumptions, listed, remark, section, shortTable, tableSection } from "../parts.js";
import { bytes, figure, gbps } from "../units.js";

/** @import { Column } from "../dom.js" */
/** @import { Assumption, Verdict } from "../parts.js" */
/** @import { Content, Data } from "./main.js" */

/** @typedef {{key: string, name: string, worse: "less" | "more"}} Metric */
/** @typedef {{runs: number, mean: number, ci95_low: number | null, ci95_high: number | null}} Estimate */
/** @typedef {{seed: number, status: string, problems: string[]}} Run */
/** @typedef {{values: string[], failure: string, estimates: Partial<Record<string, Estimate>>, runs: Run[]}} Point */
/** @typedef {{axes: string[], metrics: Metric[], shown: string[], points: Point[], assumptions: Assumption[]}} Study */

const MOST_SERIES = 8;
const ROWS_SHOWN = 40;

/**
 * @param {Data<Study>} data
 * @returns {Content}
 */
export function studyReport({ result }) {
  const metrics = result.shown.flatMap((key) => result.metrics.filter((metric) => metric.key === key));
  const charts = chartsOf(result, metrics);
  const seeds = result.points[0].runs.length;
  const troubled = result.points.flatMap((point) =>
    point.runs.filter((run) => run.problems.length).map((run) => ({ point, run })),
  );
  return {
    verdict: verdictOf(result.points.flatMap((point) => point.runs)),
    body: [
      seeds > 1 && remark(`Each figure is the mean over ${number(seeds)} seeds, with its 95% confidence interval.`),
      charts.length > 0 && el("div", { class: "charts" }, charts),
      pointsOf(result, metrics),
      tableSection("Runs that did not pass", troubled, [
        { title: "Run", cell: ({ point, run }) => [...wordsOf(point), `seed ${run.seed}`].join(", ") },
        { title: "Why", cell: ({ run }) => run.problems.join("; ") },
      ]),
      assumptions(result.assumptions),
    ],
  };
}

/**
 * @param {Run[]} runs
 * @returns {Verdict}
 */
function verdictOf(runs) {
  const [failed, errors, missing] = ["failed", "error", "missing"].map((status) => amountOf(runs, status));
  const flaws = [
    failed ? `${number(failed)} broke an expectation` : [],
    errors ? `${number(errors)} could not run` : [],
    missing ? `${count(missing, "has", "have")} no result yet` : [],
  ].flat();
  return flaws.length
    ? { tone: failed + errors ? "error" : "warning", sentence: `Of ${count(runs.length, "run")}, ${listed(flaws)}.` }
    : { tone: "ok", sentence: `${count(runs.length, "run")} passed, and none failed.` };
}

/**
 * @param {Run[]} runs
 * @param {string} status
 */
function amountOf(runs, status) {
  return runs.filter((run) => run.status === status).length;
}

/**
 * Plots along each axis whose values are quantities, at even steps, unless there would be too many lines to tell apart.
 * @param {Study} study
 * @param {Metric[]} metrics
 */
function chartsOf({ axes, points }, metrics) {
  return axes.flatMap((title, axis) => {
    const steps = [...new Set(points.map((point) => point.values[axis]))];
    const lines = d3.groups(points, (point) => lineName(point, axes, axis));
    if (steps.length < 2 || !steps.every((step) => /^\d/.test(step)) || lines.length > MOST_SERIES) {
      return [];
    }
    return metrics.map((metric) =>
      lineChart({
        title: metric.name,
        x: { title, ticks: d3.range(steps.length), format: (step) => steps[step] },
        y: { format: formatOf(metric) },
        series: lines.map(([name, line]) => ({
          name,
          shape: "line-and-dots",
          points: line.map((point) => plotted(steps.indexOf(point.values[axis]), point.estimates[metric.key])),
        })),
      }),
    );
  });
}

/**
 * @param {Point} point
 * @param {string[]} axes
 * @param {number} along the axis that the line follows
 */
function lineName(point, axes, along) {
  const values = point.values.map((value, axis) => `${axes[axis].split(".").at(-1)} ${value}`);
  return wordsOf({ ...point, values: values.filter((_, axis) => axis !== along) }).join(", ") || "no failure";
}

/** @param {Point} point */
function wordsOf({ values, failure }) {
  return failure === "none" ? values : [...values, failure];
}

/**
 * @param {number} x
 * @param {Estimate | undefined} estimate
 */
function plotted(x, estimate) {
  const [y, half] = [estimate?.mean ?? null, halfWidthOf(estimate)];
  return { x, y, range: y !== null && half > 0 ? [y - half, y + half] : undefined };
}

/** @param {Estimate | undefined} estimate */
function halfWidthOf(estimate) {
  return estimate ? (estimate.ci95_high ?? estimate.mean) - estimate.mean : 0;
}

/**
 * @param {Study} study
 * @param {Metric[]} metrics
 */
function pointsOf({ axes, points }, metrics) {
  /** @type {Column<Point>[]} */
  const columns = axes.map((title, axis) => ({ title, cell: (point) => point.values[axis] }));
  if (points.some((point) => point.failure !== "none")) {
    columns.push({ title: "Failure", cell: (point) => el("span", { class: "word" }, point.failure) });
  }
  columns.push(...metrics.flatMap((metric) => columnsOf(metric, points)), {
    title: "Passed",
    cell: ({ runs }) => `${number(amountOf(runs, "passed"))} of ${number(runs.length)}`,
    numeric: true,
  });
  return points.length > ROWS_SHOWN
    ? section("Results, worst first", shortTable(worstFirst(points, metrics.at(0)), columns, ROWS_SHOWN))
    : section("Results", shortTable(points, columns, ROWS_SHOWN));
}

/**
 * @param {Metric} metric
 * @param {Point[]} points
 * @returns {Column<Point>[]}
 */
function columnsOf(metric, points) {
  const format = formatOf(metric);
  const spread = (/** @type {Point} */ { estimates, runs }) => {
    const estimate = estimates[metric.key];
    const some = estimate && estimate.runs < runs.length ? ` (${estimate.runs} of ${runs.length})` : "";
    return (halfWidthOf(estimate) > 0 ? `±\u00a0${format(halfWidthOf(estimate), 2)}` : "") + some;
  };
  const bars = barColumn(metric.name, points, (point) => point.estimates[metric.key]?.mean, format);
  return points.some(spread) ? [bars, { title: "Interval", cell: spread, numeric: true }] : [bars];
}

/**
 * @param {Point[]} points
 * @param {Metric | undefined} metric
 */
function worstFirst(points, metric) {
  const sign = metric?.worse === "less" ? 1 : -1;
  return d3.sort(
    points,
    (point) => amountOf(point.runs, "missing"),
    (point) => amountOf(point.runs, "passed"),
    (point) => sign * (point.estimates[metric?.key ?? ""]?.mean ?? -sign * Infinity),
  );
}

/**
 * @param {Metric} metric
 * @returns {(value: number, digits?: number) => string}
 */
function formatOf({ key }) {
  return key.endsWith("_ns") ? duration : key.endsWith("_gbps") ? gbps : key.endsWith("_bytes") ? bytes : figure;
}
