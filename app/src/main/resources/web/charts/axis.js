// Turns an axis and its values into positions and ticks.

import { d3 } from "./d3.js";

/**
 * @typedef {object} Axis
 * @property {(value: number, digits?: number) => string} format asked for more digits where ticks would read alike
 * @property {"linear" | "log" | "time"} [scale] a linear one includes zero, and times are in milliseconds
 * @property {string} [title]
 * @property {number[]} [ticks] in place of round values
 * @property {[number, number][]} [gaps] stretches of a linear axis to cut short, in order
 */

/**
 * @typedef {object} Ruler
 * @property {(value: number) => number} at the pixel of a value
 * @property {{value: number, label: string}[]} ticks
 */

/** Of a label's font, on average. Measuring would need the chart to be in the document. */
export const CHARACTER_PX = 6.8;

const GAP_PX = 44;
const GAPS_SHARE = 0.3;
const TICK_SPACING_PX = { across: 90, up: 44 };
const DIGITS = d3.range(4, 13);

/**
 * @param {Axis} axis
 * @param {number[]} values all that must fit
 * @param {[number, number]} pixels where the least and the greatest go
 * @returns {Ruler}
 */
export function rulerOf(axis, values, pixels) {
  const isUpright = pixels[0] > pixels[1];
  const spacingPx = isUpright ? TICK_SPACING_PX.up : TICK_SPACING_PX.across;
  const wanted = Math.max(2, Math.abs(pixels[1] - pixels[0]) / spacingPx);
  const { at, ticks } =
    axis.scale === "time"
      ? timeRuler(values, pixels, wanted)
      : axis.scale === "log"
        ? logRuler(axis, values, pixels, wanted)
        : linearRuler(axis, values, pixels, wanted, isUpright);
  return { at, ticks: withoutOverlaps(ticks, at, isUpright) };
}

/**
 * @param {Axis} axis
 * @param {number[]} values
 * @param {[number, number]} pixels
 * @param {number} wanted how many ticks
 * @param {boolean} endsRound
 * @returns {Ruler}
 */
function linearRuler(axis, values, pixels, wanted, endsRound) {
  const [least, most] = [Math.min(0, d3.min(values) ?? 0), Math.max(0, d3.max(values) ?? 0)];
  const exact = /** @type {[number, number]} */ ([least, least === most ? 1 : most]);
  const [from, to] = endsRound ? d3.nice(...exact, wanted) : exact;
  const edges = [from, ...(axis.gaps ?? []).flat(), to];
  const at = d3.scaleLinear(edges, edgePixels(edges, pixels));
  const stretches = d3.pairs(edges).filter((_, index) => index % 2 === 0);
  const step = d3.tickStep(0, d3.sum(stretches.map(([start, end]) => end - start)), wanted);
  const round = stretches.flatMap(([start, end]) => d3.range(Math.ceil(start / step), end / step + 1e-9));
  return { at, ticks: labelled(axis, axis.ticks ?? round.map((multiple) => multiple * step)) };
}

/**
 * Gives each gap a fixed width, and shares the rest out evenly.
 * @param {number[]} edges where the axis and each of its gaps start and end
 * @param {[number, number]} pixels
 */
function edgePixels(edges, [first, last]) {
  const lengths = d3.pairs(edges, (start, end) => end - start);
  const gaps = Math.floor(lengths.length / 2);
  const gapPx = gaps && Math.min(GAP_PX, ((last - first) * GAPS_SHARE) / gaps);
  const perUnit = (last - first - gaps * gapPx) / d3.sum(lengths.filter((_, index) => index % 2 === 0));
  return [...d3.cumsum([first, ...lengths.map((length, index) => (index % 2 ? gapPx : length * perUnit))])];
}

/**
 * @param {Axis} axis
 * @param {number[]} values
 * @param {[number, number]} pixels
 * @param {number} wanted
 * @returns {Ruler}
 */
function logRuler(axis, values, pixels, wanted) {
  const [least = 1, most = 10] = d3.extent(values.filter((value) => value > 0));
  const at = d3.scaleLog(least < most ? [least, most] : [least / 2, most * 2], pixels).clamp(true);
  if (axis.ticks) {
    return { at, ticks: labelled(axis, axis.ticks) };
  }
  const decades = at
    .nice()
    .ticks(wanted)
    .filter((value) => value.toExponential(0).startsWith("1e"));
  return { at, ticks: labelled(axis, decades) };
}

/**
 * @param {number[]} values
 * @param {[number, number]} pixels
 * @param {number} wanted
 * @returns {Ruler}
 */
function timeRuler(values, pixels, wanted) {
  const [least = 0, most = 0] = d3.extent(values);
  const at = d3.scaleTime([least, most], pixels);
  const label = (/** @type {Date} */ time) =>
    d3.timeFormat(d3.timeDay(time) >= time ? "%-d %b" : d3.timeMinute(time) >= time ? "%H:%M" : "%H:%M:%S")(time);
  return { at, ticks: at.ticks(wanted).map((time) => ({ value: time.getTime(), label: label(time) })) };
}

/**
 * @param {Axis} axis
 * @param {number[]} values
 */
function labelled(axis, values) {
  const label = (/** @type {number} */ value, /** @type {number | undefined} */ digits) => axis.format(value, digits);
  const isExact = (/** @type {number} */ digits) => values.every((value) => label(value, digits) === label(value, 13));
  const digits = axis.ticks ? undefined : DIGITS.find(isExact);
  return values.map((value) => ({ value, label: label(value, digits) }));
}

/**
 * @param {Ruler["ticks"]} ticks
 * @param {Ruler["at"]} at
 * @param {boolean} isUpright
 */
function withoutOverlaps(ticks, at, isUpright) {
  const halfPx = (/** @type {string} */ label) => (isUpright ? 9 : (label.length * CHARACTER_PX) / 2 + 5);
  /** @type {Ruler["ticks"]} */
  const kept = [];
  for (const tick of ticks) {
    const last = kept.at(-1);
    if (!last || Math.abs(at(tick.value) - at(last.value)) >= halfPx(tick.label) + halfPx(last.label)) {
      kept.push(tick);
    }
  }
  return kept;
}
