// Links are drawn one by one where they can be told apart, and elsewhere as bundles in the ink of their typical link.
// A link that is more notable than its bundle is drawn on top of it, so that no bundle hides the bad one.

import { groupBy, median, middleOf } from "./scene.js";

/** @import { FabricLink } from "../fabric.js" */
/** @import { Colouring, Ink } from "./colouring.js" */
/** @import { Frame } from "./frame.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Bundle, Scene } from "./scene.js" */

/** @typedef {{link: FabricLink, points: number[]}} Course */

/** More lines than this between two tiers are a blur. */
const MOST_LINES = 700;
/** How much line a frame spends on notable links, by length times width, the most notable first. */
const NOTABLE_PX = 160_000;
const LEAST_SWITCH_ROOM_PX = 9;

export class LinkLayer {
  #colouring;
  /** @type {Map<Bundle, number>} */
  #typicalInk = new Map();
  /** @type {{link: FabricLink, bundle: Bundle}[]} */
  #notable = [];

  /**
   * @param {Scene} scene
   * @param {Colouring} colouring
   */
  constructor(scene, colouring) {
    this.#colouring = colouring;
    const { links: inkOf, inks } = colouring;
    for (const bundle of scene.bundles) {
      const typical = median(bundle.links.map((link) => inkOf[link.index]));
      this.#typicalInk.set(bundle, typical);
      const notable = bundle.links.filter(({ index }) => inkOf[index] > typical || inks[inkOf[index]].mark);
      notable.forEach((link) => this.#notable.push({ link, bundle }));
    }
    this.#notable.sort((one, other) => inkOf[other.link.index] - inkOf[one.link.index]);
  }

  /**
   * @param {Pen} pen
   * @param {Frame} frame
   * @returns {Course[]} the links that were drawn one by one, the most notable last
   */
  draw(pen, frame) {
    const inView = frame.scene.bundles.filter(({ ends }) => ends.some((end) => frame.shows(end.cluster.extent)));
    const open = groupBy(inView, (bundle) => bundle.family).flatMap((family) => opened(family, frame));
    const closed = new Set(inView);
    open.forEach((bundle) => closed.delete(bundle));
    const { inks, links: inkOf } = this.#colouring;
    const typical = (/** @type {Bundle} */ bundle) => this.#typicalInk.get(bundle) ?? 0;
    for (const bundle of [...closed].sort((one, other) => typical(one) - typical(other))) {
      drawBundle(pen, frame, bundle, inks[typical(bundle)]);
    }

    const courses = open.flatMap((bundle) => bundle.links).map((link) => ({ link, points: frame.courseOf(link) }));
    const faint = courses.length > MOST_LINES / 3;
    courses.push(...this.#notableIn(closed, frame));
    courses.sort((one, other) => inkOf[one.link.index] - inkOf[other.link.index]);
    for (const { link, points } of courses) {
      const ink = inks[inkOf[link.index]];
      pen.line(points, faint && isCalm(ink) ? { ...ink, alpha: 0.55 } : ink);
    }
    return courses;
  }

  /**
   * @param {Set<Bundle>} bundles
   * @param {Frame} frame
   */
  #notableIn(bundles, frame) {
    const { inks, links: inkOf } = this.#colouring;
    const courses = [];
    let leftPx = NOTABLE_PX;
    for (const { link, bundle } of this.#notable) {
      if (leftPx > 0 && bundles.has(bundle)) {
        const points = frame.courseOf(link);
        const [x1, y1, x2, y2] = [...points.slice(0, 2), ...points.slice(-2)];
        leftPx -= Math.min(Math.hypot(x2 - x1, y2 - y1), frame.width) * inks[inkOf[link.index]].width ** 2;
        courses.push({ link, points });
      }
    }
    return courses;
  }
}

/**
 * Tells the grey inks, which say that there is nothing to see.
 * @param {Ink} ink
 */
export function isCalm(ink) {
  return ink.colour.startsWith("map-");
}

/**
 * @param {Bundle[]} family
 * @param {Frame} frame
 */
function opened(family, frame) {
  const roomy = family.filter(({ ends }) =>
    ends.every(({ cluster }) =>
      cluster.isHosts
        ? !frame.folds(cluster)
        : cluster.room * frame.scale >= LEAST_SWITCH_ROOM_PX && frame.shows(cluster.extent),
    ),
  );
  const lines = roomy.reduce((sum, bundle) => sum + bundle.links.length, 0);
  const isShort = family[0].family === "hosts" || family[0].family === "within";
  const open = new Set(isShort || lines <= MOST_LINES ? roomy : []);
  return family.filter((bundle) => open.has(bundle) || (bundle.links.length === 1 && bundle.family !== "hosts"));
}

/**
 * @param {Pen} pen
 * @param {Frame} frame
 * @param {Bundle} bundle
 * @param {Ink} ink
 */
function drawBundle(pen, frame, bundle, ink) {
  const [upper, lower] = bundle.ends.map((end) => end.cluster);
  const paint = { colour: ink.colour, alpha: isCalm(ink) ? 0.32 : 0.6 };
  const [from, to] = [middleOf(upper.extent), middleOf(lower.extent)];
  const [x1, y1, x2, y2] = [frame.x(from.x), frame.y(from.y), frame.x(to.x), frame.y(to.y)];
  const width = Math.min(Math.max(1, Math.sqrt(bundle.links.length) / 2), 8);
  const { isTiers } = frame.scene;
  if (isTiers && y1 !== y2) {
    pen.polygon(ribbon(frame, bundle), paint);
  } else if (isTiers) {
    const ends = upper === lower ? [frame.x(upper.extent.left), frame.x(upper.extent.right)] : [x1, x2];
    pen.line(frame.arch(ends[0], ends[1], y1 - frame.boxOf(upper.nodes[0]).height / 2), { ...paint, width });
  } else if (bundle.family === "between") {
    const points = upper.nodes.length === 1 ? frame.courseOf(bundle.links[0]) : [x1, y1, x2, y2];
    pen.line(points, { ...paint, alpha: paint.alpha + 0.2, width });
  } else {
    const { extent } = lower.isHosts ? lower : upper;
    const { x, y } = middleOf(extent);
    const side = 0.8 * (extent.right - extent.left) * frame.scale;
    pen.box({ x: frame.x(x), y: frame.y(y), width: side, height: side }, side / 2, paint);
  }
}

/**
 * @param {Frame} frame
 * @param {Bundle} bundle
 */
function ribbon(frame, { ends }) {
  const [top, bottom] = ends.map(({ cluster, left, right }, side) => {
    const box = frame.boxOf(cluster.nodes[0]);
    const y = box.y + (side === 0 ? box.height : -box.height) / 2;
    const within = (/** @type {number} */ x) =>
      cluster.nodes.length > 1 ? frame.x(x) : box.x + ((frame.x(x) - box.x) * box.width) / (cluster.room * frame.scale);
    return { left: within(left), right: within(right), y };
  });
  return [top.left, top.y, top.right, top.y, bottom.right, bottom.y, bottom.left, bottom.y];
}
