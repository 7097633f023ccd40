// Switches and hosts, with their names wherever those fit.

import { farEnd } from "../fabric.js";
import { FLAT_PX, LETTER_PX, LINE_PX, POD_ROW_PX } from "./frame.js";
import { middleOf } from "./scene.js";

/** @import { FabricNode } from "../fabric.js" */
/** @import { Box, Frame } from "./frame.js" */
/** @import { Lettering, Pen } from "./pen.js" */
/** @import { Cluster } from "./scene.js" */

/** @typedef {{x: number, y: number, roomPx: number, lettering?: Lettering}} LabelPlace Without lettering, it is a tag. */

const UPWARDS = -Math.PI / 2;
const LEAST_LETTERS = 4;
const LEAST_TAG_PX = 42;
const MOST_HOST_LABEL_PX = 130;

/**
 * @param {Pen} pen
 * @param {Frame} frame
 * @returns {FabricNode[]} those that were drawn one by one
 */
export function drawNodes(pen, frame) {
  const drawn = [];
  for (const cluster of frame.scene.clusters.filter(({ extent }) => frame.shows(extent))) {
    if (!frame.folds(cluster)) {
      drawn.push(...cluster.nodes.filter((node) => frame.showsNode(node)));
    } else if (frame.scene.isTiers) {
      drawFolded(pen, frame, cluster);
    }
  }
  drawn.forEach((node) => drawNode(pen, frame, node));
  return drawn;
}

/**
 * @param {Pen} pen
 * @param {Frame} frame
 * @param {FabricNode} node
 * @param {string} [colour]
 */
export function drawNode(pen, frame, node, colour = node.kind === "switch" ? "map-switch" : "map-host") {
  const box = frame.boxOf(node);
  pen.box(box, node.kind !== "switch" ? box.width / 2 : box.width < 12 ? 0 : 3, { colour });
  const place = labelPlace(frame, node);
  const label = place && shortened(frame.scene.labels[node.index], place.roomPx);
  if (label && place.lettering) {
    pen.text(label, place.x, place.y, place.lettering);
  } else if (label) {
    tag(pen, label, place.x, place.y);
  }
}

/**
 * @param {Frame} frame
 * @param {FabricNode} node
 */
export function isNamedInFull(frame, node) {
  return shortened(frame.scene.labels[node.index], labelPlace(frame, node)?.roomPx ?? 0) === node.name;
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
 * Cuts the middle out of a name that is too long, and keeps more of its end, where like names differ.
 * @param {string} name
 * @param {number} roomPx
 */
export function shortened(name, roomPx) {
  const room = Math.floor(roomPx / LETTER_PX);
  const letters = [...name];
  if (letters.length <= room) {
    return name;
  }
  const head = Math.max(0, Math.floor((room - 10) / 2));
  return room < LEAST_LETTERS ? "" : [...letters.slice(0, head), "…", ...letters.slice(head + 1 - room)].join("");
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
  pen.box({ x, y, width, height }, width < 12 ? 0 : 2, { colour: isHosts ? "map-host" : "map-switch" });
  const [text, colour] = isHosts ? [`${nodes.length}`, "muted"] : [`${nodes.length} switches`, "page"];
  if (width >= text.length * LETTER_PX + 2) {
    pen.text(text, x, isHosts ? y + 15 : y, { colour });
  }
}

/**
 * @param {Frame} frame
 * @param {FabricNode} node
 * @returns {LabelPlace | undefined}
 */
function labelPlace(frame, node) {
  const { x, y, width, height } = frame.boxOf(node);
  const room = frame.roomOf(node);
  if (node.kind !== "switch") {
    return frame.hasRoomToName(node) ? hostLabelPlace(frame, node) : undefined;
  }
  if (!frame.scene.isTiers) {
    return room >= LEAST_TAG_PX ? { x, y: y + height / 2 + 9, roomPx: Math.min(1.3 * room, 200) } : undefined;
  }
  if (height > FLAT_PX && width >= LINE_PX - 2) {
    return { x, y, roomPx: height - 4, lettering: { colour: "page", angle: UPWARDS } };
  }
  return height === FLAT_PX ? { x, y, roomPx: width - 2, lettering: { colour: "page" } } : undefined;
}

/**
 * A host's name points away from its switch.
 * @param {Frame} frame
 * @param {FabricNode} node
 * @returns {LabelPlace | undefined}
 */
function hostLabelPlace(frame, node) {
  const { x, y } = frame.boxOf(node);
  const hub = node.links.map((link) => farEnd(link, node)).find((far) => far.kind === "switch");
  if (frame.scene.isTiers || !hub) {
    const roomPx = Math.min(frame.height - y - 14 - POD_ROW_PX, MOST_HOST_LABEL_PX);
    return { x, y: y + 10, roomPx, lettering: { colour: "muted", align: "end", angle: UPWARDS } };
  }
  const [dx, dy] = [x - frame.boxOf(hub).x, y - frame.boxOf(hub).y];
  const reachPx = Math.hypot(dx, dy);
  /** @type {Lettering} */
  const lettering = { colour: "muted", align: dx < 0 ? "end" : "start", angle: Math.atan(dy / dx) };
  const place = { x: x + (10 * dx) / reachPx, y: y + (10 * dy) / reachPx, roomPx: MOST_HOST_LABEL_PX, lettering };
  return reachPx >= MOST_HOST_LABEL_PX ? place : undefined;
}
