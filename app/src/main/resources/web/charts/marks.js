// What is drawn on a chart besides its data: moments, levels and the gaps in its axis.

import { styled, svg } from "../dom.js";
import { CHARACTER_PX } from "./axis.js";

/** @import { Ruler } from "./axis.js" */
/** @import { Plot } from "./lines.js" */

/** @typedef {{x: number, label: string, tone?: "error" | "ok" | "muted"}} Mark a moment, such as a fault */
/** @typedef {{y: number, label: string, pen?: number}} Level a value to hold the data against, such as a baseline */
/** @typedef {Mark & {row: number, leftPx: number, words: string}} PlacedMark */

export const COLOURS = 8;
export const ROW_PX = 16;

const MOST_ROWS = 4;
const MOST_CHARACTERS = 44;

/** @param {number} pen */
export function colourOf(pen) {
  return `var(--series-${(pen % COLOURS) + 1})`;
}

/**
 * Stacks the labels so that none covers another. Those that find no room have a row of -1.
 * @param {Mark[]} marks
 * @param {Ruler} x
 * @param {number} widthPx
 * @returns {PlacedMark[]}
 */
export function placeMarks(marks, x, widthPx) {
  const freeFromPx = Array(MOST_ROWS).fill(0);
  return marks
    .toSorted((one, other) => one.x - other.x)
    .map((mark) => {
      const words = mark.label.length > MOST_CHARACTERS ? `${mark.label.slice(0, MOST_CHARACTERS - 1)}…` : mark.label;
      const lengthPx = words.length * CHARACTER_PX;
      const startPx = x.at(mark.x) + 4;
      const leftPx = startPx + lengthPx <= widthPx ? startPx : Math.max(0, startPx - 8 - lengthPx);
      const row = freeFromPx.findIndex((freePx) => freePx <= leftPx);
      if (row >= 0) {
        freeFromPx[row] = leftPx + lengthPx + 8;
      }
      return { ...mark, row, leftPx, words };
    });
}

/**
 * @param {PlacedMark} mark
 * @param {Plot} plot
 */
export function drawMark({ x, label, tone = "muted", row, leftPx, words }, plot) {
  const atPx = plot.x.at(x);
  const topPx = row < 0 ? plot.top : row * ROW_PX + 2;
  const anchor = leftPx > atPx ? { x: leftPx } : { x: atPx - 4, "text-anchor": "end" };
  return svg(
    "g",
    { class: `mark ${tone}` },
    svg("title", {}, label),
    svg("line", { x1: atPx, x2: atPx, y1: topPx, y2: plot.bottom }),
    row >= 0 && svg("text", { ...anchor, y: topPx + 10 }, words),
  );
}

/**
 * @param {Level} level
 * @param {Level[]} earlier those drawn before, whose labels this one must not cover
 * @param {Plot} plot
 */
export function drawLevel({ y, label, pen }, earlier, plot) {
  const atPx = plot.y.at(y);
  const isCrowded = earlier.some((other) => Math.abs(plot.y.at(other.y) - atPx) < ROW_PX);
  const level = svg(
    "g",
    { class: "mark" },
    svg("line", { x1: plot.left, x2: plot.right, y1: atPx, y2: atPx }),
    !isCrowded && svg("text", { x: plot.left + 4, y: atPx - 5 }, label),
  );
  return styled(level, pen === undefined ? {} : { color: colourOf(pen) });
}

/**
 * @param {[number, number]} gap
 * @param {string} label
 * @param {Plot} plot
 */
export function drawGap([from, to], label, plot) {
  const [left, right] = [plot.x.at(from), plot.x.at(to)];
  const turned = `translate(${(left + right) / 2 + 4} ${(plot.top + plot.bottom) / 2}) rotate(-90)`;
  return svg(
    "g",
    { class: "gap" },
    svg("rect", { x: left, y: plot.top, width: right - left, height: plot.bottom - plot.top }),
    svg("text", { transform: turned, "text-anchor": "middle" }, label),
  );
}
