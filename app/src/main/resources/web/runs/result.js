// A finished run, as the What-if view and the report of simulate both show it.

import { el } from "../dom.js";
import { section } from "../parts.js";
import { runDetails } from "./details.js";
import { jobFigures } from "./figures.js";
import { latencyCharts, throughputChart } from "./plots.js";

/** @import { Result } from "./records.js" */

/** @param {Result} result */
export function runResult(result) {
  const { before, after } = result;
  const jobs = after.workloads.map((job, index) =>
    section(after.workloads.length > 1 ? `Workload ${job.name}` : "Figures", jobFigures(job, before?.workloads[index])),
  );
  return [throughputChart(result), el("div", { class: "charts" }, latencyCharts(result)), jobs, runDetails(after)];
}
