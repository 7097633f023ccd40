// Pods, directors and other groups behind the nodes, and the names of the tiers.

import { number } from "../format.js";
import { grown, shortened, tag } from "./draw-nodes.js";
import { LETTER_PX } from "./frame.js";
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
  for (const group of groupsInView(frame)) {
    const box = boxOf(frame, group);
    const left = Math.max(box.x - box.width / 2, frame.gutter);
    const right = Math.min(box.x + box.width / 2, frame.width);
    const top = box.y - box.height / 2;
    if (group.kind === "director") {
      tag(pen, shortened(group.name, right - left), (left + right) / 2, Math.max(8, top - 10));
      continue;
    }
    const numberAlone = group.name.replace(/^\D+/, "");
    const name = [group.name, numberAlone].find((text) => text.length * LETTER_PX + 4 < right - left) ?? "";
    if (group.kind === "group") {
      tag(pen, box.width > 5 * name.length * LETTER_PX ? name : name && numberAlone, box.x, box.y);
    } else {
      // A pod's middle is left to the marks of its links.
      tag(pen, name, (left + right) / 2, group.kind === "part" ? Math.max(8, top) : top + 0.66 * box.height);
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
