// The shapes that stand for many links: a ribbon between tiers, a thick line elsewhere, and a disc within a group.

import { clamp } from "./frame.js";
import { groupBy, middleOf } from "./scene.js";

/** @import { Frame } from "./frame.js" */
/** @import { Paint, Pen } from "./pen.js" */
/** @import { Bundle, BundleEnd } from "./scene.js" */

/** @typedef {{left: number, right: number, y: number}} Edge */

const MOST_WIDTH_PX = 8;

/**
 * @param {Pen} pen
 * @param {Frame} frame
 * @param {Bundle[]} bundles
 * @param {Required<Paint>} paint
 */
export function drawBundles(pen, frame, bundles, paint) {
  const isRibbon = (/** @type {Bundle} */ { ends }) =>
    frame.scene.isTiers && ends[0].cluster.extent.top !== ends[1].cluster.extent.top;
  drawRibbons(pen, frame, bundles.filter(isRibbon), paint);
  for (const bundle of bundles.filter((each) => !isRibbon(each))) {
    if (frame.scene.isTiers || bundle.family === "between") {
      const width = clamp(Math.sqrt(bundle.links.length) / 2, 1, MOST_WIDTH_PX);
      pen.line(lineOf(frame, bundle), { colour: paint.colour, alpha: paint.alpha + 0.2, width });
    } else {
      const { extent } = (bundle.ends.find((end) => end.cluster.isHosts) ?? bundle.ends[0]).cluster;
      const { x, y } = middleOf(extent);
      const side = 0.8 * (extent.right - extent.left) * frame.scale;
      pen.box({ x: frame.x(x), y: frame.y(y), width: side, height: side }, side / 2, paint);
    }
  }
}

/**
 * A ribbon to what is out of view ends at the side. Those of one cluster then join, and do not streak across the map.
 * @param {Pen} pen
 * @param {Frame} frame
 * @param {Bundle[]} bundles
 * @param {Required<Paint>} paint
 */
function drawRibbons(pen, frame, bundles, paint) {
  const ribbons = bundles.map(({ ends }) => ({ ends, edges: ends.map((end, side) => edgeOf(frame, end, side)) }));
  const joined = groupBy(ribbons, (ribbon) => {
    const far = ribbon.ends.findIndex((end) => !frame.shows(end.cluster.extent));
    const { extent } = ribbon.ends[far === 0 ? 1 : 0].cluster;
    return far < 0 ? ribbon : [extent.left, extent.top, ribbon.edges[far].left, ribbon.edges[far].y].join();
  });
  for (const together of joined) {
    const [top, bottom] = [0, 1].map((side) => spanOf(together.map(({ edges }) => edges[side])));
    const layers = Math.max(...together[0].ends.map((end) => end.layers));
    const corners = [top.left, top.y, top.right, top.y, bottom.right, bottom.y, bottom.left, bottom.y];
    pen.polygon(corners, { colour: paint.colour, alpha: paint.alpha / Math.sqrt(layers) });
  }
}

/**
 * @param {Frame} frame
 * @param {BundleEnd} end
 * @param {number} side 0 for the upper end
 * @returns {Edge}
 */
function edgeOf(frame, { cluster, left, right }, side) {
  const box = frame.boxOf(cluster.nodes[0]);
  // A lone switch may be narrower than its room.
  const narrowing = cluster.nodes.length > 1 ? 1 : box.width / (cluster.room * frame.scale);
  const [from, to] = [left, right].map((x) => box.x + (frame.x(x) - box.x) * narrowing);
  const inView = (/** @type {number} */ x) => clamp(x, frame.gutter, frame.width);
  return { left: inView(from), right: inView(to), y: box.y + (side === 0 ? box.height : -box.height) / 2 };
}

/** @param {Edge[]} edges */
function spanOf(edges) {
  return edges.reduce((a, b) => ({ left: Math.min(a.left, b.left), right: Math.max(a.right, b.right), y: a.y }));
}

/**
 * @param {Frame} frame
 * @param {Bundle} bundle
 */
function lineOf(frame, { ends, links }) {
  const [one, other] = ends.map((end) => end.cluster);
  if (one.nodes.length === 1 && other.nodes.length === 1) {
    return frame.courseOf(links[0]);
  }
  const [from, to] = [middleOf(one.extent), middleOf(other.extent)];
  if (!frame.scene.isTiers) {
    return [frame.x(from.x), frame.y(from.y), frame.x(to.x), frame.y(to.y)];
  }
  const [x1, x2] = one === other ? [one.extent.left, one.extent.right] : [from.x, to.x];
  return frame.arch(frame.x(x1), frame.x(x2), frame.y(from.y) - frame.boxOf(one.nodes[0]).height / 2);
}
