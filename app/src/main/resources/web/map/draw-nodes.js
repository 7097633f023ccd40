// Switches, hosts, the groups behind them, and their names wherever those fit.

import { number } from "../format.js";
import { farEnd } from "../fabric.js";
import { LETTER_PX, LINE_PX } from "./frame.js";
import { middleOf } from "./scene.js";

/** @import { FabricNode } from "../fabric.js" */
/** @import { Box, Frame } from "./frame.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Cluster, Scene } from "./scene.js" */

const UPWARDS = -Math.PI / 2;
const LEAST_LETTERS = 4;

/**
 * @param {Pen} pen
 * @param {Frame} frame
 */
export function drawGroups(pen, frame) {
  for (const group of groupsInView(frame)) {
    const box = groupBox(frame, group);
    const radius = frame.scene.layout.kind === "dragonfly" && group.kind === "group" ? box.width / 2 : 5;
    if (group.kind === "director") {
      pen.box(grown(box, 1), radius + 1, { colour: "map-host" });
    }
    pen.box(box, radius, { colour: group.kind === "part" ? "page" : "map-group" });
  }
}

/**
 * @param {Pen} pen
 * @param {Frame} frame
 * @returns {FabricNode[]} those that were drawn one by one
 */
export function drawNodes(pen, frame) {
  const drawn = [];
  for (const cluster of frame.scene.clusters.filter(({ extent }) => frame.shows(extent))) {
    if (!frame.folds(cluster)) {
      drawn.push(...cluster.nodes.filter((node) => frame.shows(frame.scene.extentOf([node]))));
    } else if (frame.scene.isTiers) {
      drawFolded(pen, frame, cluster);
    }
  }
  drawn.forEach((node) => drawNode(pen, frame, node, node.kind === "switch" ? "map-switch" : "map-host"));
  return drawn;
}

/**
 * @param {Pen} pen
 * @param {Frame} frame
 * @param {FabricNode} node
 * @param {string} colour
 */
export function drawNode(pen, frame, node, colour) {
  const box = frame.boxOf(node);
  const label = frame.scene.labels[node.index];
  if (node.kind !== "switch") {
    pen.box(box, box.width / 2, { colour });
    labelHost(pen, frame, node, box);
    return;
  }
  pen.box(box, box.width < 6 ? 0 : 3, { colour });
  if (!frame.scene.isTiers) {
    if (frame.roomOf(node) >= 56) {
      tag(pen, shortened(label, frame.roomOf(node) - 8), box.x, box.y + box.height / 2 + 9);
    }
  } else if (box.height > 24 && box.width >= LINE_PX - 2) {
    pen.text(shortened(label, box.height - 4), box.x, box.y, { colour: "page", angle: UPWARDS });
  } else if (box.height === 24) {
    pen.text(shortened(label, box.width - 4), box.x, box.y, { colour: "page" });
  }
}

/**
 * Names the groups and, in a gutter at the left, the tiers.
 * @param {Pen} pen
 * @param {Frame} frame
 */
export function drawCaptions(pen, frame) {
  const { gutter, height, scene } = frame;
  groupsInView(frame).forEach((group) => labelGroup(pen, frame, group));
  if (scene.isTiers) {
    pen.box({ x: gutter / 2, y: height / 2, width: gutter, height }, 0, { colour: "page" });
  }
  for (const { name, y, nodes } of scene.tiers) {
    pen.text(name, 10, frame.y(y) - 7, { colour: "text", align: "start", bold: true });
    pen.text(number(nodes.length), 10, frame.y(y) + 7, { colour: "muted", align: "start" });
  }
}

/**
 * Writes on a patch of the page's colour, so that lines do not run through the letters.
 * @param {Pen} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 */
export function tag(pen, text, x, y) {
  if (text) {
    pen.box({ x, y, width: text.length * LETTER_PX + 6, height: 14 }, 3, { colour: "page", alpha: 0.85 });
    pen.text(text, x, y, { colour: "text" });
  }
}

/**
 * @param {Box} box
 * @param {number} byPx on each side
 */
export function grown(box, byPx) {
  return { ...box, width: box.width + 2 * byPx, height: box.height + 2 * byPx };
}

/**
 * Drops the start of a name that is too long, since like names differ at their ends.
 * @param {string} name
 * @param {number} roomPx
 */
export function shortened(name, roomPx) {
  const letters = Math.floor(roomPx / LETTER_PX);
  if (name.length <= letters) {
    return name;
  }
  return letters < LEAST_LETTERS ? "" : `…${[...name].slice(1 - letters).join("")}`;
}

/**
 * @param {Pen} pen
 * @param {Frame} frame
 * @param {Cluster} cluster
 */
function drawFolded(pen, frame, { nodes, extent, isHosts }) {
  const { y, height } = frame.boxOf(nodes[0]);
  const x = frame.x(middleOf(extent).x);
  const width = Math.max(1, (extent.right - extent.left) * frame.scale - (isHosts ? 0 : 2));
  pen.box({ x, y, width, height }, width < 6 ? 0 : 2, { colour: isHosts ? "map-host" : "map-switch" });
  const [text, colour] = isHosts ? [`${nodes.length}`, "muted"] : [`${nodes.length} switches`, "page"];
  if (width >= text.length * LETTER_PX + 2) {
    pen.text(text, x, isHosts ? y + 15 : y, { colour });
  }
}

/**
 * A host's name points away from its switch.
 * @param {Pen} pen
 * @param {Frame} frame
 * @param {FabricNode} node
 * @param {Box} box
 */
function labelHost(pen, frame, node, box) {
  const room = frame.roomOf(node);
  if (frame.scene.isTiers && room >= LINE_PX - 1) {
    const name = shortened(node.name, Math.min(frame.height - box.y - 12, 130));
    pen.text(name, box.x, box.y + 10, { colour: "muted", align: "end", angle: UPWARDS });
  } else if (!frame.scene.isTiers && node.links.length > 0) {
    const hub = frame.boxOf(farEnd(node.links[0], node));
    const reachPx = Math.hypot(box.x - hub.x, box.y - hub.y);
    if (room >= LINE_PX && reachPx >= 70) {
      const outwards = Math.atan2(box.y - hub.y, box.x - hub.x);
      const [x, y] = [box.x + 10 * Math.cos(outwards), box.y + 10 * Math.sin(outwards)];
      const [angle, align] = box.x < hub.x ? [outwards + Math.PI, /** @type {const} */ ("end")] : [outwards];
      pen.text(shortened(node.name, reachPx), x, y, { colour: "muted", angle, align: align ?? "start" });
    }
  }
}

/**
 * @param {Pen} pen
 * @param {Frame} frame
 * @param {Scene["groups"][number]} group
 */
function labelGroup(pen, frame, group) {
  const box = groupBox(frame, group);
  const left = Math.max(box.x - box.width / 2, frame.gutter);
  const right = Math.min(box.x + box.width / 2, frame.width);
  const [top, bottom] = [box.y - box.height / 2, box.y + box.height / 2];
  const x = (left + right) / 2;
  if (group.kind === "director") {
    tag(pen, shortened(group.name, right - left), x, top - 10);
  } else if (group.kind === "part") {
    pen.line([left + 4, top, right - 4, top], { colour: "muted", width: 1 });
    tag(pen, shortened(group.name, right - left), x, top);
  } else if (group.name.length * LETTER_PX < right - left) {
    tag(
      pen,
      group.name,
      x,
      frame.scene.isTiers ? (frame.y(group.extent.top) + frame.y(group.extent.bottom)) / 2 : bottom,
    );
  }
}

/** @param {Frame} frame */
function groupsInView(frame) {
  return frame.scene.groups.filter((group) => frame.shows(group.extent));
}

/**
 * @param {Frame} frame
 * @param {Scene["groups"][number]} group
 * @returns {Box}
 */
function groupBox(frame, { kind, extent, nodes }) {
  const { x, y } = middleOf(extent);
  const tallest = frame.scene.isTiers
    ? Math.max(...[nodes[0], nodes.at(-1) ?? nodes[0]].map((n) => frame.boxOf(n).height))
    : 0;
  const width = (extent.right - extent.left) * frame.scale;
  const height = frame.y(extent.bottom) - frame.y(extent.top) + tallest;
  const marginPx = kind === "part" ? 22 : 5;
  return { x: frame.x(x), y: frame.y(y), width: width + Math.min(4, width / 20), height: height + 2 * marginPx };
}
