// The reports of report, check and diagnose: a fabric, and what is wrong with it.

import { barColumn } from "../charts/bars.js";
import { d3 } from "../charts/d3.js";
import { el, facts } from "../dom.js";
import { fabricOf } from "../fabric.js";
import { kindsOf, witnessed } from "../findings.js";
import { count, number } from "../format.js";
import { healthColouring, measureColouring } from "../map/colouring.js";
import { stillMap } from "../map/still-map.js";
import { listed, section, shortTable, tableSection, unbroken } from "../parts.js";
import { figure, gbps } from "../units.js";
import { diagnosisOf, titleOf, toDo } from "./causes.js";

/** @import { Column } from "../dom.js" */
/** @import { Colouring } from "../map/colouring.js" */
/** @import { Diagnosis } from "./causes.js" */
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

/**
 * @param {Data<Inventory>} data its result is an inventory only in the report of `report`
 * @returns {Content}
 */
export function findingsReport({ kind, result, answers }) {
  const { check, diagnose } = /** @type {{check?: Check, diagnose?: Diagnosis}} */ (answers["/api/findings"]);
  const findings = witnessed(answers["/api/findings"]);
  const fabric = fabricOf(answers["/api/fabric"]);
  const map = (/** @type {Colouring} */ colouring) => fabric.links.length > 0 && stillMap(fabric, { colouring });
  const groups = kindsOf(witnessed({ check: answers["/api/findings"].check }));
  return {
    verdict: verdictOf(findings, check),
    body: [
      map(healthColouring(answers["/api/links/health"], findings)),
      diagnose && diagnosisOf(diagnose),
      groups.length > 0 && section("Findings", groups.map(groupOf)),
      check && coverageOf(check),
      kind === "report" && [
        inventoryOf(result),
        result.rates.length > 1 && [ratesOf(result), map(measureColouring("speed", answers["/api/links/speed"]))],
      ],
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
  const [first] = serious;
  if (!first) {
    const limit = check && !check.routes_checked ? ", but the routes were not checked" : "";
    return { tone: "ok", sentence: `Nothing wrong was found${limit}.` };
  }
  const counts = d3
    .groups(serious, (finding) => finding.severity)
    .map(([severity, alike]) => count(alike.length, severity));
  const alike = serious.filter((finding) => finding.summary === first.summary).length;
  const places = alike > 1 ? `in ${count(alike, "place")}` : `at ${first.where}`;
  return {
    tone: first.severity,
    sentence: `${listed(counts)}${alike < serious.length ? ", above all" : ""}: ${first.summary}, ${places}.`,
  };
}

/** @param {Finding[]} alike */
function groupOf(alike) {
  const [first] = alike;
  const hasOneAdvice = alike.every((finding) => finding.advice === first.advice);
  /** @type {Column<Finding>[]} */
  const columns = [
    { title: "Where", cell: (finding) => unbroken(finding.where) },
    { title: "Evidence", cell: (finding) => [finding.evidence, !hasOneAdvice && toDo(finding.advice)] },
  ];
  return el(
    "div",
    { class: "findings" },
    titleOf(first, alike.length > 1 ? `${first.code}, ${count(alike.length, "time")}` : first.code),
    hasOneAdvice && toDo(first.advice),
    shortTable(alike, columns, first.severity === "info" ? 5 : 12),
  );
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
      Speed: info.rates.length === 1 && `${info.rates[0].rate} throughout`,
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
