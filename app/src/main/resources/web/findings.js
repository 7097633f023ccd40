// What check and diagnose have found, as the map's views show it.

import { get } from "./api.js";
import { el } from "./dom.js";
import { capitalised } from "./format.js";
import { SEVERITY_INKS } from "./map/colouring.js";
import { badge } from "./map/legend.js";

/** @import { Check, Finding } from "./report/findings.js" */

/** @typedef {{purpose: string, command: string, undo: string}} Command */
/** @typedef {{nodes: number[], links: number[]}} Witness */
/** @typedef {Finding & {number: number, witness: Witness}} Witnessed `number` counts from 1, and stands for it in a URL. */
/** @typedef {{findings: Finding[], witnesses: Witness[]}} Record */

const WORST_FIRST = ["error", "warning", "info"];

/** @type {Promise<{findings: Witnessed[], check?: Check}> | undefined} */
let asked;

/** Asks once, unless that fails. */
export function loadFindings() {
  asked ??= get("/api/findings").then(
    (answer) => ({ findings: witnessed(answer), check: answer.check }),
    (error) => {
      asked = undefined;
      throw error;
    },
  );
  return asked;
}

/**
 * Returns the findings of an answer of /api/findings, worst first, and among equals the causes that diagnose ranked.
 * What both commands find stands once, as the more severe of the two.
 * @param {{check?: Record, diagnose?: Record}} answer
 * @returns {Witnessed[]}
 */
export function witnessed({ check, diagnose }) {
  const all = [diagnose, check]
    .flatMap(
      (record) => record?.findings.map((finding, i) => ({ record, finding, witness: record.witnesses[i] })) ?? [],
    )
    .sort((a, b) => WORST_FIRST.indexOf(a.finding.severity) - WORST_FIRST.indexOf(b.finding.severity));
  const alike = Map.groupBy(all, ({ finding, witness }) =>
    JSON.stringify([finding.code, witness.nodes.toSorted(), witness.links.toSorted()]),
  );
  const repeats = new Set(
    [...alike.values()].flatMap((same) => same.filter(({ record }) => record !== same[0].record)),
  );
  return all
    .filter((each) => !repeats.has(each))
    .map(({ finding, witness }, i) => ({ ...finding, witness, number: i + 1 }));
}

/** @param {Finding} finding */
export function findingTitle({ severity, summary }) {
  const spoken = el("span", { class: "spoken" }, `${capitalised(severity)}: `);
  return [badge(SEVERITY_INKS[severity]), el("span", {}, spoken, capitalised(summary))];
}

/**
 * Returns what to do, with each command ready to be copied.
 * @param {{advice: string, commands?: Command[]}} finding
 * @param {string} [lead]
 */
export function adviceOf({ advice, commands = [] }, lead) {
  // The advice ends with the same commands, in prose.
  const steps = commands.length ? advice.split(commands[0].purpose)[0] : advice;
  return [
    el("p", {}, lead && el("strong", {}, lead), steps),
    commands.map(({ purpose, command, undo }) => [
      el("p", {}, `${purpose}:`),
      el("pre", { class: "command" }, command, undo && `\n# undo: ${undo}`),
    ]),
  ];
}

/**
 * Groups like findings, as the command line does.
 * @param {Witnessed[]} findings
 */
export function kindsOf(findings) {
  return [...Map.groupBy(findings, (finding) => `${finding.severity} ${finding.summary}`).values()];
}
