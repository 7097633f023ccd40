// A chart of lines, steps or dots. It is SVG coloured by the style sheet, so it follows the theme and prints sharply.

import { el, fill, styled, svg } from "../dom.js";
import { CHARACTER_PX, rulerOf } from "./axis.js";
import { d3 } from "./d3.js";
import { COLOURS, ROW_PX, colourOf, drawGap, drawLevel, drawMark, placeMarks } from "./marks.js";
import { Readout } from "./readout.js";

/** @import { Axis, Ruler } from "./axis.js" */
/** @import { Level, Mark } from "./marks.js" */

/**
 * With `toX`, it holds until then. Null is unknown. A range is drawn as a whisker.
 * @typedef {{x: number, y: number | null, toX?: number, range?: number[]}} Point
 */

/**
 * @typedef {object} Series
 * @property {string} name
 * @property {Point[]} points in order of x
 * @property {"line" | "line-and-dots" | "dots"} [shape]
 * @property {number} [pen] which colour and dash it has; by default that of its place
 * @property {boolean} [isBackdrop] drawn wide and pale, for another with its pen to be compared with
 */

/**
 * @typedef {object} LineChart
 * @property {string} title
 * @property {Axis} x
 * @property {Axis} y
 * @property {Series[]} series
 * @property {Mark[]} [marks]
 * @property {Level[]} [levels]
 * @property {number[]} [alsoX] values that the axis must include, so that several charts line up
 * @property {number} [heightPx]
 */

/** @typedef {{x: Ruler, y: Ruler, left: number, right: number, top: number, bottom: number}} Plot */

/** So that series differ in grey too, as the first two colours do by themselves. */
const DASHES = ["none", "none", "7 3", "2 3", "9 3 2 3"];
const FIRST_WIDTH_PX = 640;
const LEAST_LEFT_PX = 64;

/**
 * Returns the figure, which draws itself again for each new width.
 * @param {LineChart} chart
 */
export function lineChart(chart) {
  const canvas = svg("svg", { role: "img", "aria-label": chart.title, tabindex: 0 });
  const readout = new Readout(chart, canvas);
  const caption = el("figcaption", {}, el("strong", {}, chart.title), chart.series.length > 1 && legend(chart.series));
  const figure = el("figure", { class: "chart" }, caption, canvas, readout.element);
  readout.follow(draw(chart, canvas, FIRST_WIDTH_PX));
  // A frame later, since a change of height within the observer's own turn is an error in the console.
  new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width > 0) {
      requestAnimationFrame(() => readout.follow(draw(chart, canvas, contentRect.width)));
    }
  }).observe(figure);
  return figure;
}

/**
 * @param {LineChart} chart
 * @param {SVGSVGElement} canvas
 * @param {number} widthPx
 * @returns {Plot}
 */
function draw(chart, canvas, widthPx) {
  const { series, marks = [], levels = [], alsoX = [], heightPx = 170 } = chart;
  const points = series.flatMap((each) => each.points);
  const xs = [...points.flatMap(({ x, toX = x }) => [x, toX]), ...marks.map((mark) => mark.x), ...alsoX];
  const ys = [...points.flatMap(({ range = [] }) => range), ...[...points, ...levels].flatMap(({ y }) => y ?? [])];
  const longest = d3.max(rulerOf(chart.y, ys, [heightPx, 0]).ticks, (tick) => tick.label.length) ?? 0;
  const [left, right] = [Math.max(LEAST_LEFT_PX, longest * CHARACTER_PX + 10), widthPx - 24];
  const x = rulerOf(chart.x, xs, [left, right]);
  const placed = placeMarks(marks, x, widthPx);
  const top = ((d3.max(placed, (mark) => mark.row) ?? -1) + 1) * ROW_PX + (levels.length ? 18 : 10);
  const bottom = top + heightPx;
  const plot = { x, y: rulerOf(chart.y, ys, [bottom, top]), left, right, top, bottom };

  canvas.setAttribute("viewBox", `0 0 ${widthPx} ${bottom + (chart.x.title ? 38 : 22)}`);
  fill(
    canvas,
    drawAxes(chart, plot),
    chart.x.gaps?.map((gap) => drawGap(gap, `${chart.x.format(gap[1] - gap[0])} cut out`, plot)),
    series.map((each, index) => drawSeries(each, index, plot)),
    levels.map((level, index) => drawLevel(level, levels.slice(0, index), plot)),
    placed.map((mark) => drawMark(mark, plot)),
  );
  return plot;
}

/**
 * @param {LineChart} chart
 * @param {Plot} plot
 */
function drawAxes(chart, { x, y, left, right, bottom }) {
  return svg(
    "g",
    { class: "axes" },
    y.ticks.map(({ value, label }) => [
      svg("line", { x1: left, x2: right, y1: y.at(value), y2: y.at(value) }),
      svg("text", { x: left - 7, y: y.at(value) + 4, "text-anchor": "end" }, label),
    ]),
    x.ticks.map(({ value, label }) => [
      svg("line", { x1: x.at(value), x2: x.at(value), y1: bottom, y2: bottom + 4 }),
      svg("text", { x: x.at(value), y: bottom + 17, "text-anchor": "middle" }, label),
    ]),
    chart.x.title && svg("text", { x: (left + right) / 2, y: bottom + 34, "text-anchor": "middle" }, chart.x.title),
  );
}

/**
 * @param {Series} series
 * @param {number} index
 * @param {Plot} plot
 */
function drawSeries(series, index, { x, y }) {
  const { points, shape = "line" } = series;
  const line = d3
    .line(
      (/** @type {Point} */ point) => x.at(point.x),
      (point) => y.at(point.y ?? 0),
    )
    .defined((point) => point.y !== null);
  const dots = shape === "line" ? [] : points;
  const group = svg(
    "g",
    { class: "series" },
    shape !== "dots" && svg("path", { d: line(points.flatMap(corners)) ?? "" }),
    points.map(({ x: at, range }) => range && whisker(x.at(at), range.map(y.at))),
    dots.map((point) => point.y !== null && svg("circle", { cx: x.at(point.x), cy: y.at(point.y), r: 3 })),
  );
  return styled(group, styleOf(series, index));
}

/**
 * @param {number} px
 * @param {number[]} ends
 */
function whisker(px, [low, high]) {
  return svg("path", { class: "whisker", d: `M${px - 4} ${low}h8m-4 0V${high}m-4 0h8` });
}

/**
 * Makes a step of a point that holds for a while, and breaks the line where the next one does not follow on.
 * @param {Point} point
 * @param {number} index
 * @param {Point[]} points
 * @returns {Point[]}
 */
function corners(point, index, points) {
  if (point.toX === undefined) {
    return [point];
  }
  const step = [point, { x: point.toX, y: point.y }];
  return points[index + 1]?.x > point.toX ? [...step, { x: point.toX, y: null }] : step;
}

/** @param {Series[]} series */
function legend(series) {
  const keys = series.map((each, index) => {
    const sample = each.shape === "dots" ? svg("circle", { cx: 11, cy: 5, r: 3 }) : svg("path", { d: "M0 5h22" });
    return el(
      "li",
      {},
      styled(svg("svg", { class: "series", viewBox: "0 0 22 10" }, sample), styleOf(each, index)),
      each.name,
    );
  });
  return el("ul", { class: "keys" }, keys);
}

/**
 * @param {Series} series
 * @param {number} index
 */
function styleOf(series, index) {
  const { pen = index, isBackdrop } = series;
  return {
    color: colourOf(pen),
    opacity: isBackdrop ? "0.3" : "1",
    "stroke-width": isBackdrop ? "5" : "2",
    "stroke-dasharray": isBackdrop ? "none" : DASHES[(pen + Math.floor(pen / COLOURS)) % DASHES.length],
  };
}
