// What every result is made of, in a view or in a report.

import { el, fill, table } from "./dom.js";
import { count, number } from "./format.js";

/** @import { Child, Column } from "./dom.js" */

/** @typedef {{tone: "ok" | "warning" | "error" | "info", sentence: string}} Verdict */
/** @typedef {{code: string, message: string}} Notice */
/** @typedef {{setting: string, value: string, source: string}} Assumption */

/** @param {Verdict} verdict */
export function headline({ tone, sentence }) {
  const joined = sentence.replace(/(?<=\d) (?=([nuµm]?s|[kMG]b\/s|[KMG]iB)\b)/g, "\u00a0");
  return el("p", { class: `verdict ${tone}` }, joined);
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function section(title, ...children) {
  return el("section", {}, el("h2", {}, title), children);
}

/** @param {Child[]} children */
export function remark(...children) {
  return el("p", { class: "remark" }, children);
}

/**
 * Keeps on one line what a browser would break after a hyphen.
 * @param {string} text
 * @param {RegExp} pattern with one group; by default the arrows between two ports
 */
export function unbroken(text, pattern = /(<?->)/) {
  return text.split(pattern).map((part, i) => (i % 2 ? el("span", { class: "word" }, part) : part));
}

/**
 * Returns the first rows, and a button for the rest.
 * @template R
 * @param {readonly R[]} rows
 * @param {Column<R>[]} columns
 * @param {number} [first]
 */
export function shortTable(rows, columns, first = 10) {
  const holder = el("div", { class: "table", tabindex: -1 }, table(rows.slice(0, first), columns));
  if (rows.length > first) {
    const showAll = () => fill(holder, table(rows, columns)).focus({ preventScroll: true });
    const button = el("button", { type: "button", onclick: showAll }, `Show all ${number(rows.length)}`);
    holder.append(remark(`and ${number(rows.length - first)} more `, button));
  }
  return holder;
}

/**
 * Returns a section with a table, or nothing where there are no rows.
 * @template R
 * @param {string} title
 * @param {readonly R[]} rows
 * @param {Column<R>[]} columns
 * @param {number} [first]
 */
export function tableSection(title, rows, columns, first) {
  return rows.length > 0 && section(title, shortTable(rows, columns, first));
}

/** @param {Notice[] | undefined} all */
export function notices(all = []) {
  const messages = [...new Set(all.map((notice) => notice.message))];
  const items = messages.map((message) => el("li", {}, message));
  return items.length > 0 && section("Notes", el("ul", { class: "notes" }, items));
}

/** @param {Assumption[]} all */
export function assumptions(all) {
  /** @type {Column<Assumption>[]} */
  const columns = [
    { title: "Setting", cell: (each) => el("code", {}, each.setting) },
    { title: "Value", cell: (each) => each.value },
    { title: "Why", cell: (each) => each.source },
  ];
  const summary = el("summary", {}, `The figures rest on ${count(all.length, "assumption")}`);
  return all.length > 0 && el("details", { class: "assumed" }, summary, shortTable(all, columns, all.length));
}

/**
 * Returns `a, b and c`, or `a, b, c and 4 more`.
 * @param {string[]} items
 * @param {number} [most]
 */
export function listed(items, most = 3) {
  const shown = items.length > most ? [...items.slice(0, most), `${number(items.length - most)} more`] : items;
  return new Intl.ListFormat("en-GB").format(shown);
}
