// Draws a report from the data in its file. docs/api.md describes that.

import { el, fill } from "../dom.js";
import { headline, notices } from "../parts.js";
import { compareReport } from "./compare.js";
import { failuresReport } from "./failures.js";
import { faultsReport } from "./faults.js";
import { findingsReport } from "./findings.js";
import { simulationReport } from "./simulation.js";
import { sizesReport } from "./sizes.js";
import { studyReport } from "./study.js";

/** @import { Child } from "../dom.js" */
/** @import { Notice, Verdict } from "../parts.js" */

/**
 * @template R
 * @typedef {{kind: string, title: string, result: R & {notices?: Notice[]}, answers: Record<string, any>}} Data
 */

/** @typedef {{verdict: Verdict, body: Child}} Content */

/** @type {Record<string, {subject: string, draw: (data: Data<any>) => Content}>} */
const KINDS = {
  report: { subject: "Fabric", draw: findingsReport },
  check: { subject: "Check", draw: findingsReport },
  diagnose: { subject: "Diagnosis", draw: findingsReport },
  simulate: {
    subject: "Simulation",
    draw: (data) => (data.result.rows ? sizesReport(data.result) : simulationReport(data)),
  },
  compare: { subject: "Comparison", draw: compareReport },
  sweep: { subject: "Study", draw: studyReport },
  whatif: {
    subject: "What if",
    draw: (data) => (data.result.faults ? faultsReport(data.result) : failuresReport(data)),
  },
};

const data = /** @type {Data<unknown>} */ (JSON.parse(document.getElementById("report-data")?.textContent ?? ""));
const { subject, draw } = KINDS[data.kind];
const { verdict, body } = draw(data);
const header = el("header", {}, el("p", { class: "muted" }, `ibtwin · ${subject}`), el("h1", {}, data.title));
fill(document.body, el("main", { class: "result" }, header, headline(verdict), body, notices(data.result.notices)));

// Paper cannot be unfolded.
addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((details) => (details.open = true)));
