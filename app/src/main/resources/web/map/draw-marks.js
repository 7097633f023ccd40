// What lies on top of the map: marks on notable links and nodes, and a highlight.

import { farEnd, isCable } from "../fabric.js";
import { isCalm } from "./draw-links.js";
import { drawNode, grown, isNamedInFull, shortened } from "./draw-nodes.js";
import { clamp, LETTER_PX } from "./frame.js";

/** @import { FabricNode } from "../fabric.js" */
/** @import { Colouring, Ink } from "./colouring.js" */
/** @import { Course } from "./draw-links.js" */
/** @import { Box, Frame } from "./frame.js" */
/** @import { Pen } from "./pen.js" */

/**
 * @typedef {object} Highlight What stays bright while the rest of the map fades.
 * @property {number[]} nodes
 * @property {number[]} links
 * @property {string} [colour] a name in theme.css; without one, links keep their ink
 * @property {boolean} [directed] the links are a walk from the first node, and have arrows
 * @property {boolean} [isGap] a cable is missing between the two nodes
 */

const MARK_PX = 7;
const CORNERS = { triangle: 3, diamond: 4, octagon: 8 };
const MOST_CALLOUTS = 16;
/** Beyond this many, highlighted links are drawn thin, which is clearer and much quicker. */
const MOST_BOLD_LINKS = 24;

/**
 * @param {Pen} pen
 * @param {Frame} frame
 * @param {Colouring} colouring
 * @param {Course[]} courses
 */
export function drawMarks(pen, frame, { inks, links, nodes = new Map() }, courses) {
  const marks = courses
    .filter(({ link }) => inks[links[link.index]].mark)
    .map(({ link, points }) => ({ ink: links[link.index], ...midwayInView(points, frame) }));
  for (const [index, ink] of nodes) {
    const box = frame.boxOf(frame.scene.fabric.nodes[index]);
    marks.push({ ink, x: box.x, y: box.y - box.height / 2 - MARK_PX / 2, angle: 0 });
  }
  // Of marks that would hide each other, the most notable is kept.
  /** @type {typeof marks} */
  const kept = [];
  for (const mark of marks.filter(({ x }) => x > frame.gutter && x < frame.width).sort((a, b) => b.ink - a.ink)) {
    if (kept.every(({ x, y }) => Math.abs(x - mark.x) > 2 * MARK_PX || Math.abs(y - mark.y) > 2 * MARK_PX)) {
      kept.push(mark);
      drawMark(pen, inks[mark.ink], mark.x, mark.y);
    }
  }
}

/**
 * Draws the line that a missing cable would take.
 * @param {Pen} pen
 * @param {Frame} frame
 * @param {number[]} nodes its ends
 * @param {import("./pen.js").Stroke} stroke
 */
export function drawGap(pen, frame, nodes, stroke) {
  const [a, b] = nodes.map((index) => frame.scene.fabric.nodes[index]);
  if ([a, b].some((end) => frame.showsNode(end))) {
    pen.line(frame.courseOf({ index: -1, a, b }), stroke);
  }
}

/**
 * @param {Pen} pen
 * @param {Ink} ink
 * @param {number} x
 * @param {number} y
 */
export function drawMark(pen, { mark, colour }, x, y) {
  if (mark) {
    const corners = CORNERS[mark];
    const turn = mark === "octagon" ? Math.PI / 8 : -Math.PI / 2;
    const radius = mark === "triangle" ? MARK_PX + 1.5 : MARK_PX;
    pen.polygon(regularPolygon(x, y, radius + 1.5 / Math.cos(Math.PI / corners), corners, turn), { colour: "page" });
    pen.polygon(regularPolygon(x, y, radius, corners, turn), { colour });
  }
}

/**
 * @param {Pen} pen
 * @param {Frame} frame
 * @param {Colouring} colouring
 * @param {Highlight} highlight
 * @returns {Course[]}
 */
export function drawHighlight(pen, frame, colouring, { nodes, links, colour, directed, isGap }) {
  const { width, height, scene } = frame;
  pen.box({ x: width / 2, y: height / 2, width, height }, 0, { colour: "page", alpha: 0.62 });
  const courses = links
    .map((index) => scene.fabric.links[index])
    .filter(isCable)
    .map((link) => ({ link, points: frame.courseOf(link) }));
  const named = [...new Set(nodes)].map((index) => scene.fabric.nodes[index]);
  const lineWidth = links.length <= MOST_BOLD_LINKS && named.length > 1 ? 3 : 1;
  let walker = directed ? named[0] : undefined;
  for (const { link, points } of courses) {
    const ink = colouring.inks[colouring.links[link.index]];
    const paint = { colour: colour ?? (isCalm(ink) ? "accent" : ink.colour) };
    pen.line(points, { ...paint, width: lineWidth });
    if (walker === link.a || walker === link.b) {
      drawArrow(pen, frame, points, walker === link.a, paint);
      walker = farEnd(link, walker);
    }
  }
  if (isGap) {
    drawGap(pen, frame, nodes, { colour: colour ?? "accent", width: 3, dash: [7, 5] });
  }
  const ends = new Set(courses.flatMap(({ link }) => [link.a, link.b]));
  ends.forEach((node) => drawNode(pen, frame, node));
  for (const node of named) {
    pen.box(grown(frame.boxOf(node), 2), node.kind === "switch" ? 4 : 8, { colour: colour ?? "accent" });
    drawNode(pen, frame, node, colour ?? "accent");
  }
  if (!colour) {
    drawMarks(pen, frame, { ...colouring, nodes: undefined }, courses);
  }
  if (named.length <= MOST_CALLOUTS) {
    drawCallouts(pen, frame, named);
  }
  return courses;
}

/**
 * @param {Pen} pen
 * @param {Frame} frame
 * @param {number[]} points
 * @param {boolean} forwards
 * @param {import("./pen.js").Paint} paint
 */
function drawArrow(pen, frame, points, forwards, paint) {
  const { x, y, angle } = midwayInView(points, frame);
  const heading = forwards ? angle : angle + Math.PI;
  const [dx, dy] = [Math.cos(heading), Math.sin(heading)];
  const outline = [
    [9, 0],
    [-7, 6],
    [-3, 0],
    [-7, -6],
  ];
  pen.polygon(
    outline.flatMap(([ahead, aside]) => [x + ahead * dx - aside * dy, y + ahead * dy + aside * dx]),
    paint,
  );
}

/**
 * Names nodes whose own labels are missing or cut, each where it covers no other.
 * @param {Pen} pen
 * @param {Frame} frame
 * @param {FabricNode[]} nodes
 */
function drawCallouts(pen, frame, nodes) {
  const taken = nodes.map((node) => frame.boxOf(node));
  for (const node of nodes.filter((each) => frame.showsNode(each) && !isNamedInFull(frame, each))) {
    const box = frame.boxOf(node);
    const text = shortened(node.name, 260);
    const [width, height] = [text.length * LETTER_PX + 14, 18];
    const beside = [1, -1].map((side) => ({ x: box.x + side * ((box.width + width) / 2 + 6), y: box.y }));
    const x = clamp(box.x, frame.gutter + width / 2 + 1, frame.width - width / 2 - 1);
    const underOrOver = [1, -1].map((side) => ({ x, y: box.y + side * ((box.height + height) / 2 + 4) }));
    const places = [...beside, ...underOrOver].map((middle) => ({ ...middle, width, height }));
    const fits = (/** @type {Box} */ { x }) => x - width / 2 >= frame.gutter && x + width / 2 <= frame.width;
    const place = places.find((each) => fits(each) && !taken.some((other) => overlap(each, other)));
    if (place) {
      taken.push(place);
      pen.box(place, 4, { colour: "text" });
      pen.text(text, place.x, place.y, { colour: "page" });
    }
  }
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  return 2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;
}

/**
 * Returns the middle of as much of a line as is in view, and its direction there.
 * @param {number[]} points
 * @param {Frame} frame
 */
function midwayInView(points, frame) {
  const start = 2 * Math.floor((points.length / 2 - 1) / 2);
  const [x1, y1, x2, y2] = points.slice(start, start + 4);
  const x = (clamp(x1, frame.gutter, frame.width) + clamp(x2, frame.gutter, frame.width)) / 2;
  const along = x1 === x2 ? 0.5 : clamp((x - x1) / (x2 - x1), 0, 1);
  return { x: x1 + along * (x2 - x1), y: y1 + along * (y2 - y1), angle: Math.atan2(y2 - y1, x2 - x1) };
}

/** @param {number[]} numbers x, y, radius, corners, and the angle of the first */
function regularPolygon(...[x, y, radius, corners, turn]) {
  return Array.from({ length: corners }, (_, i) => turn + (2 * Math.PI * i) / corners).flatMap((angle) => [
    x + radius * Math.cos(angle),
    y + radius * Math.sin(angle),
  ]);
}
