// Pods, directors and other groups behind the nodes, and the names of the tiers.

import { number } from "../format.js";
import { grown, shortened, tag } from "./draw-nodes.js";
import { LETTER_PX, POD_ROW_PX } from "./frame.js";
import { middleOf } from "./scene.js";

/** @import { Box, Frame } from "./frame.js" */
/** @import { Pen } from "./pen.js" */

/** @typedef {import("./scene.js").Scene["groups"][number]} Group */

/**
 * @param {Pen} pen
 * @param {Frame} frame
 */
export function drawGroups(pen, frame) {
  for (const group of groupsInView(frame)) {
    const box = boxOf(frame, group);
    const radius = group.kind === "group" ? box.width / 2 : 5;
    if (group.kind === "director" || group.kind === "part") {
      pen.box(grown(box, 1), radius + 1, { colour: group.kind === "part" ? "border" : "map-host" });
    }
    pen.box(box, radius, { colour: group.kind === "part" ? "page" : "map-group" });
  }
}

/**
 * @param {Pen} pen
 * @param {Frame} frame
 */
export function labelGroups(pen, frame) {
  const podsY = podRowY(frame);
  for (const group of groupsInView(frame)) {
    const box = boxOf(frame, group);
    const left = Math.max(box.x - box.width / 2, frame.gutter);
    const right = Math.min(box.x + box.width / 2, frame.width);
    const [x, top, width] = [(left + right) / 2, box.y - box.height / 2, right - left];
    if (group.kind === "director") {
      tag(pen, shortened(group.name, width), x, Math.max(8, top - 10));
    } else if (group.kind === "group") {
      tag(pen, nameOrNumber(group, width, 5), box.x, box.y);
    } else if (group.kind === "part") {
      tag(pen, nameOrNumber(group, width, 1), x, Math.max(8, top));
    } else {
      pen.box({ x, y: podsY, width: Math.max(1, width - 2), height: POD_ROW_PX - 2 }, 3, { colour: "map-group" });
      pen.text(nameOrNumber(group, width, 2), x, podsY, { colour: "muted" });
    }
  }
}

/**
 * @param {Pen} pen
 * @param {Frame} frame
 */
export function labelTiers(pen, frame) {
  const { gutter, height, scene } = frame;
  if (scene.isTiers) {
    pen.box({ x: gutter / 2, y: height / 2, width: gutter, height }, 0, { colour: "page" });
  }
  for (const { name, y, nodes } of scene.tiers.filter((tier) => tier.nodes.length > 0)) {
    pen.text(name, 10, frame.y(y) - 7, { colour: "text", align: "start", bold: true });
    pen.text(number(nodes.length), 10, frame.y(y) + 7, { colour: "muted", align: "start" });
  }
  if (scene.groups.some((group) => group.kind === "pod")) {
    pen.text("Pods", 10, podRowY(frame), { colour: "text", align: "start", bold: true });
  }
}

/**
 * Pods are named below the hosts and their names, where that hides no cable.
 * @param {Frame} frame
 */
function podRowY(frame) {
  const lowest = frame.height - POD_ROW_PX / 2 - 2;
  const hasNames = frame.scene.clusters.some(({ isHosts, nodes }) => isHosts && frame.hasRoomToName(nodes[0]));
  return Math.min(lowest, frame.y(frame.scene.extent.bottom) + (hasNames ? Infinity : 2 * POD_ROW_PX));
}

/**
 * Returns parts first, since they lie behind the rest.
 * @param {Frame} frame
 */
function groupsInView(frame) {
  const order = ["part", "pod", "group", "director"];
  const inView = frame.scene.groups.filter((group) => frame.shows(group.extent));
  return inView.sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
}

/**
 * @param {Frame} frame
 * @param {Group} group
 * @returns {Box}
 */
function boxOf(frame, { kind, extent }) {
  const { x, y } = middleOf(extent);
  const width = (extent.right - extent.left) * frame.scale;
  const marginPx = kind === "part" ? 20 : 5;
  if (!frame.scene.isTiers) {
    const height = (extent.bottom - extent.top) * frame.scale;
    const side = Math.max(width, height) + frame.scale / 5;
    const size = kind === "group" ? { width: side, height: side } : { width, height };
    return grown({ x: frame.x(x), y: frame.y(y), ...size }, kind === "part" ? frame.scale / 2 : 0);
  }
  const top = frame.y(extent.top) - frame.heightAt(extent.top) / 2 - marginPx;
  const bottom = frame.y(extent.bottom) + frame.heightAt(extent.bottom) / 2 + marginPx;
  return {
    x: frame.x(x),
    y: (top + bottom) / 2,
    width: width + Math.min(2 * marginPx, width / 20),
    height: bottom - top,
  };
}

/**
 * @param {Group} group
 * @param {number} roomPx
 * @param {number} ample how many times the whole name must fit
 */
function nameOrNumber({ name }, roomPx, ample) {
  const fits = (/** @type {string} */ text, times = 1) => times * text.length * LETTER_PX + 2 < roomPx;
  const numberAlone = name.replace(/^\D+/, "");
  return fits(name, ample) ? name : fits(numberAlone) ? numberAlone : "";
}
