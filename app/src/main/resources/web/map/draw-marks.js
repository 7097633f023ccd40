// What lies on top of the map: marks on notable links and nodes, and a highlight.

import { isCalm } from "./draw-links.js";
import { drawNode, grown, shortened } from "./draw-nodes.js";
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
 * @property {boolean} [directed] each link has an arrow, away from the node at the same place in `nodes`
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
  const cell = (/** @type {number} */ px) => Math.round(px / (2.5 * MARK_PX));
  const byCell = new Map(marks.sort((a, b) => a.ink - b.ink).map((mark) => [`${cell(mark.x)} ${cell(mark.y)}`, mark]));
  byCell.forEach(({ ink, x, y }) => drawMark(pen, inks[ink], x, y));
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
export function drawHighlight(pen, frame, colouring, { nodes, links, colour, directed }) {
  const { width, height, scene } = frame;
  pen.box({ x: width / 2, y: height / 2, width, height }, 0, { colour: "page", alpha: 0.62 });
  const courses = links
    .map((index) => scene.fabric.links[index])
    .map((link) => ({ link, points: frame.courseOf(link) }));
  courses.forEach(({ link, points }, i) => {
    const ink = colouring.inks[colouring.links[link.index]];
    const paint = { colour: colour ?? (isCalm(ink) ? "accent" : ink.colour) };
    pen.line(points, { ...paint, width: links.length <= MOST_BOLD_LINKS && (colour || links.length === 1) ? 3 : 1 });
    if (directed) {
      const { x, y, angle } = midwayInView(points, frame);
      pen.polygon(regularPolygon(x, y, 8, 3, link.a.index === nodes[i] ? angle : angle + Math.PI), paint);
    }
  });
  const ends = new Set(courses.flatMap(({ link }) => [link.a, link.b]));
  const named = [...new Set(nodes)].map((index) => scene.fabric.nodes[index]);
  ends.forEach((node) => drawNode(pen, frame, node, node.kind === "switch" ? "map-switch" : "map-host"));
  for (const node of named) {
    pen.box(grown(frame.boxOf(node), 2), 4, { colour: colour ?? "accent" });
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
 * Names nodes whose own labels are missing or cut, each where it covers no other.
 * @param {Pen} pen
 * @param {Frame} frame
 * @param {FabricNode[]} nodes
 */
function drawCallouts(pen, frame, nodes) {
  const taken = nodes.map((node) => frame.boxOf(node));
  for (const node of nodes.filter((each) => frame.shows(frame.scene.extentOf([each])))) {
    const box = frame.boxOf(node);
    if (box.height === 24 && frame.scene.isTiers && shortened(node.name, box.width - 4) === node.name) {
      continue;
    }
    const text = shortened(node.name, 260);
    const [width, height] = [text.length * LETTER_PX + 14, 18];
    const places = [0, -22, 22].flatMap((dy) =>
      [1, -1].map((side) => ({ x: box.x + side * ((box.width + width) / 2 + 6), y: box.y + dy, width, height })),
    );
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
