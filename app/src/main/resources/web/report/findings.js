// The reports of report, check and diagnose: a fabric, and what is wrong with it.

import { barColumn } from "../charts/bars.js";
import { d3 } from "../charts/d3.js";
import { el, facts } from "../dom.js";
import { fabricOf } from "../fabric.js";
import { capitalised, count, number } from "../format.js";
import { measureColouring } from "../map/colouring.js";
import { stillMap } from "../map/still-map.js";
import { listed, section, shortTable, tableSection } from "../parts.js";
import { figure, gbps } from "../units.js";

/** @import { Column } from "../dom.js" */
/** @import { Verdict } from "../parts.js" */
/** @import { Content, Data } from "./main.js" */

/**
 * @typedef {object} Finding
 * @property {string} code
 * @property {"error" | "warning" | "info"} severity
 * @property {string} summary
 * @property {string} where
 * @property {string} evidence
 * @property {string} advice
 */

/**
 * @typedef {object} Check
 * @property {Finding[]} findings
 * @property {boolean} routes_checked
 * @property {number} host_pairs this and the next three only where routes were checked
 * @property {number} unreachable_host_pairs
 * @property {boolean} credit_loop_between_hosts
 * @property {number} forwarding_index
 * @property {number} [planned_cables]
 * @property {number} cables_in_place
 */

/**
 * @typedef {object} Inventory
 * @property {number} switches
 * @property {number} hosts
 * @property {number} host_ports
 * @property {number} links
 * @property {number} switch_links
 * @property {number[]} switches_per_level
 * @property {{level: number, overall_ratio: number}[]} oversubscription
 * @property {{rate: string, data_gbps: number, links: number}[]} rates
 * @property {unknown[]} parts
 */

const SEVERITIES = ["error", "warning", "info"];

/**
 * @param {Data<Inventory>} data its result is an inventory only in the report of `report`
 * @returns {Content}
 */
export function findingsReport({ kind, result, answers }) {
  const { check, diagnose } = /** @type {{check?: Check, diagnose?: {findings: Finding[]}}} */ (
    answers["/api/findings"]
  );
  const all = [...(diagnose?.findings ?? []), ...(check?.findings ?? [])];
  const findings = d3.sort(all, (finding) => SEVERITIES.indexOf(finding.severity));
  const fabric = answers["/api/fabric"] && fabricOf(answers["/api/fabric"]);
  const map = (/** @type {string} */ measure) =>
    fabric?.nodes.length > 0 &&
    stillMap(fabric, { colouring: measureColouring(measure, answers[`/api/links/${measure}`]), height: 420 });
  const groups = d3.groups(findings, (finding) => `${finding.severity} ${finding.summary}`);
  return {
    verdict: verdictOf(findings, check),
    body: [
      map("health"),
      findings.length > 0 &&
        section(
          "Findings",
          el(
            "div",
            { class: "findings" },
            groups.map(([, alike]) => groupOf(alike)),
          ),
        ),
      check && coverageOf(check),
      kind === "report" && [inventoryOf(result), ratesOf(result), result.rates.length > 1 && map("speed")],
    ],
  };
}

/**
 * @param {Finding[]} findings worst first
 * @param {Check | undefined} check
 * @returns {Verdict}
 */
function verdictOf(findings, check) {
  const serious = findings.filter((finding) => finding.severity !== "info");
  const [worst] = serious;
  if (!worst) {
    const limit = check && !check.routes_checked ? ", but the routes were not checked" : "";
    return { tone: "ok", sentence: `Nothing wrong was found${limit}.` };
  }
  const counts = d3
    .groups(serious, (finding) => finding.severity)
    .map(([severity, alike]) => count(alike.length, severity));
  const which = serious.length > 1 ? "; the worst is that" : ":";
  return { tone: worst.severity, sentence: `${listed(counts)}${which} ${worst.summary}, at ${worst.where}.` };
}

/** @param {Finding[]} alike */
function groupOf(alike) {
  const [{ severity, summary, code, advice }] = alike;
  const hasOneAdvice = alike.every((finding) => finding.advice === advice);
  /** @type {Column<Finding>[]} */
  const columns = [
    { title: "Where", cell: (finding) => finding.where },
    { title: "Evidence", cell: (finding) => [finding.evidence, !hasOneAdvice && el("div", {}, toDo(finding.advice))] },
  ];
  const about = el(
    "small",
    { class: "muted" },
    ` ${code}${alike.length > 1 ? `, ${count(alike.length, "time")}` : ""}`,
  );
  return [
    el("h3", {}, el("span", { class: `severity ${severity}` }, capitalised(severity)), capitalised(summary), about),
    shortTable(alike, columns, severity === "info" ? 5 : 20),
    hasOneAdvice && el("p", {}, toDo(advice)),
  ];
}

/** @param {string} advice */
function toDo(advice) {
  return [el("strong", {}, "To do: "), advice];
}

/** @param {Check} check */
function coverageOf(check) {
  const routes = check.routes_checked
    ? {
        Routes: `${number(check.host_pairs - check.unreachable_host_pairs)} of ${count(check.host_pairs, "host pair")} reachable`,
        "Credit loops": check.credit_loop_between_hosts ? "Between hosts" : "None between hosts",
        "Forwarding index": `${count(check.forwarding_index, "host pair")} on the busiest link`,
      }
    : { Routes: "Not checked; give today's forwarding tables with --tables" };
  const { planned_cables: planned, cables_in_place: inPlace } = check;
  return section(
    "What was checked",
    facts({ ...routes, Plan: planned && `${number(inPlace)} of ${count(planned, "cable")} in place` }),
  );
}

/** @param {Inventory} info */
function inventoryOf(info) {
  const levels =
    info.switches_per_level.length > 1
      ? `: ${info.switches_per_level.map(number).join(", ")} by level, leaves first`
      : "";
  const ratios = info.oversubscription.map(
    ({ level, overall_ratio: ratio }) => `${figure(ratio, 3)}:1 at level ${level}`,
  );
  return section(
    "What is in it",
    facts({
      Hosts: `${number(info.hosts)}, with ${count(info.host_ports, "cabled port")}`,
      Switches: number(info.switches) + levels,
      Links: `${number(info.links)}, of which ${number(info.switch_links)} join two switches`,
      Oversubscription: listed(ratios, Infinity),
      "Separate parts": info.parts.length > 1 && number(info.parts.length),
    }),
  );
}

/** @param {Inventory} info */
function ratesOf({ rates }) {
  return tableSection("Links by speed", rates, [
    { title: "Rate", cell: (each) => each.rate },
    { title: "Data rate", cell: (each) => gbps(each.data_gbps), numeric: true },
    barColumn("Links", rates, (each) => each.links, number),
  ]);
}
