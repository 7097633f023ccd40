// What diagnose finds: causes in the order in which to see to them.

import { el, facts } from "../dom.js";
import { adviceOf } from "../findings.js";
import { capitalised, count, duration } from "../format.js";
import { listed, remark, section, tableSection } from "../parts.js";
import { figure } from "../units.js";

/** @import { Command } from "../findings.js" */
/** @import { Finding } from "./findings.js" */

/** @typedef {{sound_ns: number, slowdown?: number | null, slowdown_if_disabled?: number | null, remark: string}} JobCost */
/** @typedef {Finding & {confidence: string, symptoms: string[], commands: Command[], job?: JobCost}} Cause */

/**
 * @typedef {object} Diagnosis
 * @property {Cause[]} findings
 * @property {(Cause & {until: string, note: string})[]} acknowledged
 * @property {number} findings_off_path
 * @property {string} basis
 * @property {string[]} hints
 */

const SPELT_OUT = 10;

/** @param {Diagnosis} diagnosis */
export function diagnosisOf({ findings: causes, acknowledged, findings_off_path: offPath, basis, hints }) {
  return [
    causes.length > 0 && section("Causes, worst first", causes.slice(0, SPELT_OUT).map(causeOf)),
    tableSection("Further causes", causes.slice(SPELT_OUT), [
      { title: "Cause", cell: (cause) => [`${capitalised(cause.severity)}: ${cause.summary}`, remark(cause.where)] },
      { title: "Evidence", cell: (cause) => [cause.evidence, toDo(cause.advice)] },
    ]),
    tableSection("Acknowledged", acknowledged, [
      { title: "Cause", cell: (known) => `${known.summary}, at ${known.where}` },
      { title: "Until", cell: (known) => known.until },
      { title: "Note", cell: (known) => known.note },
    ]),
    section(
      "What the diagnosis rests on",
      el("p", {}, `${capitalised(basis)}.`),
      offPath > 0 && el("p", {}, `Off these hosts' paths, and left out: ${count(offPath, "finding")}.`),
      hints.length > 0 && [
        el("p", {}, "To sharpen it, add"),
        el(
          "ul",
          { class: "notes" },
          hints.map((hint) => el("li", {}, hint)),
        ),
      ],
    ),
  ];
}

/**
 * @param {Finding} finding
 * @param {string} aside
 */
export function titleOf({ severity, summary }, aside) {
  const badge = el("span", { class: `severity ${severity}` }, capitalised(severity));
  return el("h3", {}, badge, capitalised(summary), " ", el("small", { class: "muted" }, aside));
}

/** @param {string} advice */
export function toDo(advice) {
  return el("p", {}, el("strong", {}, "To do: "), advice);
}

/** @param {Cause} cause */
function causeOf(cause) {
  return el(
    "div",
    { class: "cause" },
    titleOf(cause, `${cause.code}, ${cause.confidence} confidence`),
    facts({
      Where: el("strong", {}, cause.where),
      Evidence: cause.evidence,
      Explains: listed(cause.symptoms, 10),
      "The job": cause.job && costOf(cause.job),
      "To do": adviceOf(cause),
    }),
  );
}

/** @param {JobCost} cost */
function costOf({ sound_ns: soundNs, slowdown, slowdown_if_disabled: disabled, remark }) {
  const effect = (/** @type {number | null | undefined} */ ratio, /** @type {string} */ when) =>
    ratio !== undefined && `${ratio === null ? "fails" : `${figure(ratio, 3)} times as long`} ${when}`;
  const parts = [
    `${duration(soundNs)} on a sound cable`,
    effect(slowdown, "as it is"),
    effect(disabled, "with the port disabled"),
    remark,
  ];
  return parts.filter(Boolean).join("; ");
}
