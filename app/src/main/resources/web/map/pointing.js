// Finds what the pointer, or an arrow key, means.

import { grown } from "./draw-nodes.js";
import { clamp } from "./frame.js";

/** @import { FabricLink, FabricNode } from "../fabric.js" */
/** @import { Frame } from "./frame.js" */
/** @import { Drawn } from "./picture.js" */

/** @typedef {{node?: FabricNode, link?: FabricLink}} Pick At most one of the two. */

const REACH_PX = 5;

/**
 * @param {Drawn} drawn
 * @param {number} x
 * @param {number} y
 * @returns {Pick}
 */
export function pickAt({ frame, nodes, courses }, x, y) {
  const node = nodes.find((each) => {
    const box = grown(frame.boxOf(each), 1);
    return 2 * Math.abs(x - box.x) <= box.width && 2 * Math.abs(y - box.y) <= box.height;
  });
  if (node) {
    return { node };
  }
  // Later lines lie on top, and win unless another is clearly nearer.
  let link;
  let nearest = REACH_PX;
  for (const course of courses) {
    const distance = distanceTo(course.points, x, y);
    if (distance <= Math.min(nearest + 1, REACH_PX)) {
      [link, nearest] = [course.link, Math.min(distance, nearest)];
    }
  }
  return { link };
}

/**
 * Tells whether a point is on a folded cluster.
 * @param {Frame} frame
 * @param {number} x
 * @param {number} y
 */
export function foldedAt(frame, x, y) {
  return frame.scene.clusters.find((cluster) => {
    const { left, right, top, bottom } = cluster.extent;
    const across = frame.x(left) <= x && x <= frame.x(right);
    return across && frame.y(top) - 8 <= y && y <= frame.y(bottom) + 8 && frame.folds(cluster);
  });
}

/**
 * Returns the node that comes next in a direction, or without a start the one nearest the middle of the view.
 * @param {Frame} frame
 * @param {FabricNode | undefined} start
 * @param {number} dx -1, 0 or 1
 * @param {number} dy
 */
export function nodeTowards(frame, start, dx, dy) {
  const from = start ? frame.boxOf(start) : { x: frame.width / 2, y: frame.height / 2 };
  let best = start;
  let least = Infinity;
  for (const node of frame.scene.nodes) {
    const { x, y } = frame.boxOf(node);
    const ahead = (x - from.x) * dx + (y - from.y) * dy;
    const aside = Math.abs((x - from.x) * dy + (y - from.y) * dx);
    const asideCost = frame.scene.isTiers ? (dx ? 1000 : 0.01) : 3;
    const cost = start ? ahead + aside * asideCost : Math.hypot(ahead, aside);
    if ((!start || ahead > 0.01) && cost < least) {
      [best, least] = [node, cost];
    }
  }
  return best;
}

/**
 * @param {number[]} points
 * @param {number} x
 * @param {number} y
 */
function distanceTo(points, x, y) {
  let least = Infinity;
  for (let i = 0; i + 2 < points.length; i += 2) {
    const [dx, dy] = [points[i + 2] - points[i], points[i + 3] - points[i + 1]];
    const along = clamp(((x - points[i]) * dx + (y - points[i + 1]) * dy) / (dx * dx + dy * dy || 1), 0, 1);
    least = Math.min(least, Math.hypot(points[i] + along * dx - x, points[i + 1] + along * dy - y));
  }
  return least;
}
