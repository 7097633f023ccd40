// The report of simulate over a range of sizes.

import { d3 } from "../charts/d3.js";
import { lineChart } from "../charts/lines.js";
import { el } from "../dom.js";
import { count, duration } from "../format.js";
import { assumptions, tableSection } from "../parts.js";
import { isComplete } from "../runs/verdict.js";
import { bytes, figure, gbps } from "../units.js";

/** @import { Axis } from "../charts/axis.js" */
/** @import { Verdict } from "../parts.js" */
/** @import { Job } from "../runs/records.js" */
/** @import { Content } from "./main.js" */

/** @typedef {Job & {bytes: number}} Row */
/** @typedef {{collective: string, ranks: number, rows: Row[]}} Sizes */

const MOST_TICKS = 6;

/**
 * @param {Sizes} result
 * @returns {Content}
 */
export function sizesReport(result) {
  const rows = result.rows.filter((row) => row.bytes > 0 && isComplete(row));
  const ticks = rows.filter((_, index) => index % Math.ceil(rows.length / MOST_TICKS) === 0).map((row) => row.bytes);
  /** @type {Axis} */
  const x = { scale: "log", format: bytes, ticks, title: "Size" };
  /** @type {(title: string, y: Axis, of: (row: Row) => number | undefined) => HTMLElement} */
  const chart = (title, y, of) => {
    const points = rows.map((row) => ({ x: row.bytes, y: of(row) ?? null }));
    return lineChart({ title, x, y, series: [{ name: title, points, shape: "line-and-dots" }] });
  };
  // nccl-tests prints bytes where networks count bits.
  const inBytes = (/** @type {number | undefined} */ rate) => (rate === undefined ? "–" : `${figure(rate / 8)} GB/s`);
  return {
    verdict: verdictOf(result, rows),
    body: [
      el(
        "div",
        { class: "charts" },
        chart("Bus bandwidth", { format: gbps }, (row) => row.bus_bandwidth_gbps),
        chart("Time", { format: duration, scale: "log" }, (row) => row.completion_ns),
      ),
      tableSection(
        "By size, in the units of nccl-tests",
        result.rows,
        [
          { title: "Size", cell: (row) => bytes(row.bytes), numeric: true },
          { title: "Time", cell: (row) => (isComplete(row) ? duration(row.completion_ns) : "fails"), numeric: true },
          { title: "Algorithm bandwidth", cell: (row) => inBytes(row.algorithm_bandwidth_gbps), numeric: true },
          { title: "Bus bandwidth", cell: (row) => inBytes(row.bus_bandwidth_gbps), numeric: true },
        ],
        result.rows.length,
      ),
      assumptions(result.rows.at(-1)?.assumptions ?? []),
    ],
  };
}

/**
 * @param {Sizes} result
 * @param {Row[]} complete
 * @returns {Verdict}
 */
function verdictOf({ collective, ranks, rows }, complete) {
  const job = `On ${count(ranks, "rank")}, ${collective}`;
  const best = d3.greatest(complete, (row) => row.bus_bandwidth_gbps ?? 0);
  const failing = rows.find((row) => !isComplete(row));
  if (failing || !best) {
    return { tone: "error", sentence: `${job} does not complete with ${bytes((failing ?? rows[0]).bytes)}.` };
  }
  const [least] = complete;
  const peak = `reaches a bus bandwidth of ${gbps(best.bus_bandwidth_gbps ?? 0)} with ${bytes(best.bytes)}`;
  return {
    tone: "info",
    sentence: `${job} ${peak}, and takes ${duration(least.completion_ns)} for ${bytes(least.bytes)}.`,
  };
}
