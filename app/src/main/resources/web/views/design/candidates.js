// The designs that were weighed.

import { barColumn } from "../../charts/bars.js";
import { el } from "../../dom.js";
import { duration, number } from "../../format.js";
import { remark, section, shortTable, unbroken } from "../../parts.js";
import { gbps, watts } from "../../units.js";
import { costHeading, money } from "./result.js";

/** @import { Column } from "../../dom.js" */
/** @import { Candidate, Design } from "./result.js" */

/**
 * @param {Design} weighed
 * @param {string | undefined} picked the options of the one that the user chose, if any
 * @param {(options: string) => string} link
 */
export function candidatesOf(weighed, picked, link) {
  const { candidates = [] } = weighed;
  const isShown = (/** @type {Candidate} */ each) => (picked ? each.options === picked : each.chosen);
  const name = (/** @type {Candidate} */ each) => [
    el(
      "a",
      { href: link(each.options), "aria-current": isShown(each) && "true" },
      each.options ? unbroken(each.options, /(--\S+(?: [^-\s]\S*)?)/) : "as asked",
    ),
    each.unbeaten && " ★",
    el("div", { class: "remark" }, each.description),
  ];
  /** @type {Column<Candidate>[]} */
  const columns = [
    { title: "Options", cell: name },
    barColumn(costHeading(weighed), candidates, (each) => each.cost, money, { otherwise: () => "unknown" }),
    barColumn("Bandwidth of a host", candidates, (each) => each.bisection_per_host_gbps, gbps),
    { title: "Latency", cell: (each) => duration(each.latency_ns), numeric: true },
    { title: "Power", cell: (each) => watts(each.power_watts), numeric: true },
    { title: "Switches", cell: (each) => number(each.switches), numeric: true },
  ];
  const about =
    "Cheapest first. ★ No other is as good in cost, power, latency and bandwidth together. " +
    "The bandwidth is what the shape guarantees; a partly filled torus or dragonfly+ may give far more.";
  const first = Math.max(8, candidates.findIndex(isShown) + 1);
  return candidates.length > 1 && section("Candidates", remark(about), shortTable(candidates, columns, first));
}

/**
 * Turns `--switch QM9700 --split` into parameters.
 * @param {string} words
 * @returns {Record<string, string>}
 */
export function optionsOf(words) {
  const options = [...words.matchAll(/--([\w-]+)(?:[ =](?!--)(\S+))?/g)];
  return Object.fromEntries(options.map(([, name, value = "true"]) => [name, value]));
}
