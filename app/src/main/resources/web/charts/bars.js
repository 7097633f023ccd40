// Bars are cells of a table, so that long names wrap, pages break between rows, and each figure can be copied.

import { el, styled } from "../dom.js";

/** @import { Child, Column } from "../dom.js" */

/**
 * Returns a column that shows each row's value as a bar, with its figure.
 * @template R
 * @param {string} title
 * @param {readonly R[]} rows
 * @param {(row: R) => number | null | undefined} value none, or one below zero, has no bar
 * @param {(value: number) => string} format
 * @param {{otherwise?: (row: R) => Child}} [options] what to say of a row without a value
 * @returns {Column<R>}
 */
export function barColumn(title, rows, value, format, { otherwise = () => "–" } = {}) {
  const full = rows.reduce((most, row) => Math.max(most, value(row) ?? 0), 0);
  const longest = rows.reduce((most, row) => Math.max(most, format(value(row) ?? 0).length), 0);
  const cell = (/** @type {R} */ row) => {
    const amount = value(row) ?? null;
    const share = amount === null || amount <= 0 ? 0 : Math.min(1, amount / full);
    const bar = styled(el("span"), { width: `${100 * share}%` });
    const figure = el("span", { class: "number" }, amount === null ? otherwise(row) : format(amount));
    return el(
      "span",
      { class: "bar" },
      styled(figure, { "min-width": `${longest}ch` }),
      el("span", { class: "track" }, bar),
    );
  };
  return { title, cell };
}
