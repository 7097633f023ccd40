// Links are drawn one by one where they can be told apart, and elsewhere as bundles in the ink of their typical link.
// A link that is more notable than its bundle is drawn on top of it, so that no bundle hides the bad one.

import { isStep } from "./colouring.js";
import { drawBundles } from "./draw-bundles.js";
import { groupBy, median } from "./scene.js";

/** @import { FabricLink } from "../fabric.js" */
/** @import { Colouring, Ink } from "./colouring.js" */
/** @import { Frame } from "./frame.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Bundle, Scene } from "./scene.js" */

/** @typedef {{link: FabricLink, points: number[]}} Course */

/** More lines than this between two tiers are a blur. */
const MOST_LINES = 700;
const MOST_ARCHES = 120;
/** How much line a frame spends on notable links, the most notable first. Each ink with a mark has as much again. */
const NOTABLE_PX = 120_000;
/** More links than this in one ink are drawn thin, which is clearer and much quicker. */
const MOST_WIDE_LINES = 100;
const LEAST_SWITCH_ROOM_PX = 9;

export class LinkLayer {
  #colouring;
  /** @type {Map<Bundle, number>} */
  #typicalInk = new Map();
  /** @type {{link: FabricLink, bundle: Bundle, among: number}[]} */
  #notable = [];

  /**
   * @param {Scene} scene
   * @param {Colouring} colouring
   */
  constructor(scene, colouring) {
    this.#colouring = colouring;
    const inkOf = colouring.links;
    const typicalOf = (/** @type {FabricLink[]} */ links) => median(links.map((link) => inkOf[link.index]));
    const isOfScale = colouring.inks.map((ink) => isStep(ink) || isCalm(ink));
    const showsAmount = (/** @type {FabricLink} */ link) => isOfScale[inkOf[link.index]];
    for (const family of groupBy(scene.bundles, (bundle) => bundle.family)) {
      // Links that are busier than their quiet bundle, but usual for their tier, would look like a hot spot.
      const measured = colouring.amounts ? family.flatMap((bundle) => bundle.links).filter(showsAmount) : [];
      const usual = measured.length > 0 ? typicalOf(measured) : 0;
      family.forEach((bundle) => this.#add(bundle, typicalOf(bundle.links), usual));
    }
    this.#notable.sort((one, other) => inkOf[other.link.index] - inkOf[one.link.index] || one.among - other.among);
  }

  /**
   * @param {Bundle} bundle
   * @param {number} typical its ink
   * @param {number} usual no link up to this ink is notable
   */
  #add(bundle, typical, usual) {
    const { inks, links: inkOf } = this.#colouring;
    this.#typicalInk.set(bundle, typical);
    const notable = bundle.links.filter(({ index }) => inkOf[index] > Math.max(typical, usual));
    // One link carries the mark for a bundle that is notable as a whole.
    const bearer = inks[typical].mark ? bundle.links.filter(({ index }) => inkOf[index] === typical).slice(0, 1) : [];
    [...notable, ...bearer].forEach((link) => this.#notable.push({ link, bundle, among: notable.length }));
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
    for (const alike of groupBy([...closed], typical).sort((one, other) => typical(one[0]) - typical(other[0]))) {
      const ink = inks[typical(alike[0])];
      drawBundles(pen, frame, alike, { colour: ink.colour, alpha: isCalm(ink) ? 0.32 : 0.6 });
    }

    const courses = open.flatMap((bundle) => bundle.links).map((link) => ({ link, points: frame.courseOf(link) }));
    courses.push(...this.#notableIn(closed, frame));
    courses.sort((one, other) => inkOf[one.link.index] - inkOf[other.link.index]);
    for (const [index, alike] of Map.groupBy(courses, ({ link }) => inkOf[link.index])) {
      const ink = inks[index];
      const alpha = (isCalm(ink) || isStep(ink)) && alike.length > MOST_LINES / 3 ? 0.55 : 1;
      const stroke = { ...ink, alpha, width: alike.length > MOST_WIDE_LINES ? 1 : ink.width };
      alike.forEach(({ points }) => pen.line(points, stroke));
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
    /** @type {Record<string, number>} */
    const spentPx = {};
    for (const { link, bundle } of this.#notable) {
      const { mark, label } = inks[inkOf[link.index]];
      const purse = mark ? label : "";
      if ((spentPx[purse] ??= 0) < NOTABLE_PX && bundles.has(bundle)) {
        const points = frame.courseOf(link);
        const [x1, y1, x2, y2] = [...points.slice(0, 2), ...points.slice(-2)];
        spentPx[purse] += Math.min(Math.hypot(x2 - x1, y2 - y1), frame.width);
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
  const open = new Set(isShort || lines <= (family[0].family === "sideways" ? MOST_ARCHES : MOST_LINES) ? roomy : []);
  return family.filter((bundle) => open.has(bundle) || (bundle.links.length === 1 && bundle.family !== "hosts"));
}
