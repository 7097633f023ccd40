// Where things are on the screen, for one position of the camera.
//
// Tiers zoom sideways only, so that every level stays in view. Other layouts zoom both ways.

import { middleOf } from "./scene.js";

/** @import { FabricLink, FabricNode } from "../fabric.js" */
/** @import { Cluster, Extent, Scene } from "./scene.js" */

/** @typedef {{zoom: number, x: number, y: number}} Viewpoint */
/** @typedef {{x: number, y: number, width: number, height: number}} Box `x` and `y` are its middle. */

/** A fair guess at the width of a letter, since an SVG file cannot measure its text. */
export const LETTER_PX = 6.4;
/** The room that a node needs for a label that runs upwards. */
export const LINE_PX = 13;
/** The height of a switch whose name runs across. */
export const FLAT_PX = 24;
/** The row of pods' names, below all else. */
export const POD_ROW_PX = 18;

const HOST_PX = 11;
const LEAST_HOST_ROOM_PX = 5;
/** Less of a zoom than this would only cut off the ends. */
const LEAST_WORTHWHILE_ZOOM = 1.6;
const TIER_MARGINS = { left: 84, right: 16, top: 60, bottom: 126 + POD_ROW_PX };
const PLANE_MARGINS = { left: 24, right: 24, top: 40, bottom: 24 };
/** Small fabrics are not blown up beyond this for a unit of the layout, which is about the room of a switch. */
const MOST_UNIT_PX = 240;
const MOST_HOST_ROOM_PX = 40;
const ARC_STEPS = 16;

export class Frame {
  #margins;
  #fitX;
  #scaleY;
  #originX;
  #originY;
  /** @type {Map<number, number>} */
  #heightByTier;

  /**
   * @param {Scene} scene
   * @param {Viewpoint} viewpoint
   * @param {number} width
   * @param {number} height
   */
  constructor(scene, viewpoint, width, height) {
    this.scene = scene;
    this.width = width;
    this.height = height;
    const margins = marginsOf(scene, height);
    this.#margins = margins;
    /** Where the map begins, to the right of the tiers' names. */
    this.gutter = scene.isTiers ? margins.left - 8 : 0;
    const [spanX, spanY] = this.#spans();
    const [insideX, insideY] = this.#inside();
    const fitY = Math.min(insideY / spanY, MOST_UNIT_PX * (scene.isTiers ? 1.5 : 1));
    this.#fitX = Math.min(insideX / spanX, scene.isTiers ? MOST_UNIT_PX : fitY);
    this.viewpoint = this.#within(viewpoint);
    /** Pixels for a unit of the layout. */
    this.scale = this.#fitX * this.viewpoint.zoom;
    this.#scaleY = scene.isTiers ? fitY : this.scale;
    this.#originX = margins.left + insideX / 2 - (scene.extent.left + this.viewpoint.x * spanX) * this.scale;
    this.#originY = margins.top + insideY / 2 - (scene.extent.top + this.viewpoint.y * spanY) * this.#scaleY;
    this.#heightByTier = new Map(scene.tiers.slice(1).map((tier) => [tier.y, this.#switchHeight(tier)]));
  }

  /** @param {number} x in the layout's units */
  x(x) {
    return this.#originX + x * this.scale;
  }

  /** @param {number} y */
  y(y) {
    return this.#originY + y * this.#scaleY;
  }

  /** @param {Extent} extent */
  shows({ left, right, top, bottom }) {
    return this.x(right) > this.gutter && this.x(left) < this.width && this.y(bottom) > 0 && this.y(top) < this.height;
  }

  /** @param {FabricNode} node */
  showsNode(node) {
    return this.shows(this.scene.extentOf([node]));
  }

  /**
   * Returns the height of the nodes of a tier.
   * @param {number} y
   */
  heightAt(y) {
    return this.#heightByTier.get(y) ?? HOST_PX;
  }

  /**
   * Tells whether there is too little room to draw the nodes of a cluster one by one.
   * @param {Cluster} cluster
   */
  folds({ foldingRoom, nodes, isHosts, inDirector }) {
    const leastPx = inDirector ? 9 : !isHosts ? 2.5 : this.scene.isTiers ? LEAST_HOST_ROOM_PX : 8;
    return foldingRoom * this.scale < leastPx && (nodes.length > 1 || isHosts);
  }

  /** @param {FabricNode} node */
  roomOf(node) {
    return this.scene.layout.room[node.index] * this.scale;
  }

  /** @param {FabricNode} host */
  hasRoomToName(host) {
    return this.roomOf(host) >= LINE_PX - 1;
  }

  /**
   * @param {FabricNode} node
   * @returns {Box}
   */
  boxOf(node) {
    const { layout, isTiers } = this.scene;
    const [x, y] = [this.x(layout.x[node.index]), this.y(layout.y[node.index])];
    const room = this.roomOf(node);
    if (node.kind !== "switch") {
      const side = Math.min(room * 0.72, HOST_PX);
      return { x, y, width: side, height: isTiers && room < LEAST_HOST_ROOM_PX ? HOST_PX : side };
    }
    if (!isTiers) {
      const side = clamp(room * 0.26, 3, 26);
      return { x, y, width: side, height: side };
    }
    const height = this.heightAt(layout.y[node.index]);
    return { x, y, width: Math.min(room - clamp(room / 8, 0.8, 10), height > FLAT_PX ? FLAT_PX : 170), height };
  }

  /**
   * Returns the points of a link's line, x then y, from its end `a`.
   * @param {Pick<FabricLink, "index" | "a" | "b">} link
   */
  courseOf(link) {
    const [a, b] = [this.boxOf(link.a), this.boxOf(link.b)];
    const { place, of } = this.scene.parallels[link.index] ?? { place: 0, of: 1 };
    const shift = place * Math.min(a.width, b.width, 5 * of);
    if (this.scene.isTiers) {
      if (a.y === b.y) {
        const loop = link.a === link.b ? a.width / 4 : 0;
        return this.arch(a.x - loop + shift, b.x + loop - shift, a.y - a.height / 2);
      }
      const down = Math.sign(b.y - a.y) / 2;
      return [a.x + lean(a, b) + shift, a.y + down * a.height, b.x + lean(b, a) + shift, b.y - down * b.height];
    }
    const length = Math.hypot(b.x - a.x, b.y - a.y) || 1;
    const side = Math.sign(b.x - a.x || b.y - a.y);
    const [acrossX, acrossY] = [(side * (b.y - a.y)) / length, (side * (a.x - b.x)) / length];
    const ends = [a, b].flatMap(({ x, y }) => [x + shift * acrossX, y + shift * acrossY]);
    const bulge = 0.42 * this.scale;
    return this.scene.curved.has(link.index) ? arc(...ends, bulge * acrossX, bulge * acrossY) : ends;
  }

  /**
   * Returns a line between two points of one tier.
   * @param {number} x1
   * @param {number} x2
   * @param {number} y
   */
  arch(x1, x2, y) {
    const most = Math.min(y - 12, 0.8 * this.#scaleY);
    const rise = Math.max(10, most * Math.sqrt(Math.abs(x2 - x1) / (this.#spans()[0] * this.scale)));
    return arc(x1, y, x2, y, 0, -rise);
  }

  /**
   * Returns the viewpoint after a drag.
   * @param {number} dx in pixels
   * @param {number} dy
   */
  panned(dx, dy) {
    const { zoom, x, y } = this.viewpoint;
    const [spanX, spanY] = this.#spans();
    return this.#within({ zoom, x: x - dx / this.scale / spanX, y: y - dy / this.#scaleY / spanY });
  }

  /**
   * Returns the viewpoint after a zoom that leaves a point of the screen where it is.
   * @param {number} factor
   * @param {number} [atX]
   * @param {number} [atY]
   */
  zoomed(factor, atX = this.width / 2, atY = this.height / 2) {
    const { zoom, x, y } = this.viewpoint;
    const next = this.#within({ zoom: zoom * factor, x, y }).zoom;
    const [spanX, spanY] = this.#spans();
    const pointX = ((atX - this.#originX) / this.scale - this.scene.extent.left) / spanX;
    const pointY = ((atY - this.#originY) / this.#scaleY - this.scene.extent.top) / spanY;
    const kept = zoom / next;
    return this.#within({ zoom: next, x: pointX + (x - pointX) * kept, y: pointY + (y - pointY) * kept });
  }

  /**
   * Returns the viewpoint that shows some nodes, no closer than it takes to read their names.
   * @param {FabricNode[]} nodes
   */
  around(nodes) {
    const { extent, layout, isTiers } = this.scene;
    const wanted = this.scene.extentOf(nodes);
    const [spanX, spanY] = this.#spans();
    const [insideX, insideY] = this.#inside();
    const fitting = Math.min(
      insideX / (wanted.right - wanted.left),
      isTiers ? Infinity : insideY / (wanted.bottom - wanted.top),
    );
    const neededPx = (/** @type {FabricNode} */ node) => (node.kind === "switch" && !isTiers ? 90 : LINE_PX + 4);
    const readable = nodes.reduce((most, node) => Math.max(most, neededPx(node) / layout.room[node.index]), 0);
    const { x, y } = middleOf(wanted);
    const closest = Math.min(0.75 * fitting, readable) / this.#fitX;
    const zoom = closest < LEAST_WORTHWHILE_ZOOM ? 1 : closest;
    return this.#within({ zoom, x: (x - extent.left) / spanX, y: (y - extent.top) / spanY });
  }

  /** @param {Viewpoint} viewpoint */
  #within({ zoom: wanted, x, y }) {
    const leastRoom = Math.min(this.scene.leastRoom, 0.25);
    const zoom = clamp(wanted, 1, Math.max(1, MOST_HOST_ROOM_PX / leastRoom / this.#fitX));
    const [spanX, spanY] = this.#spans();
    const [insideX, insideY] = this.#inside();
    const halfX = Math.min(0.5, insideX / (2 * spanX * this.#fitX * zoom));
    const halfY = this.scene.isTiers ? 0.5 : Math.min(0.5, insideY / (2 * spanY * this.#fitX * zoom));
    return { zoom, x: clamp(x, halfX, 1 - halfX), y: clamp(y, halfY, 1 - halfY) };
  }

  #spans() {
    const { left, right, top, bottom } = this.scene.extent;
    return [right - left, Math.max(bottom - top, 0.01)];
  }

  #inside() {
    const { left, right, top, bottom } = this.#margins;
    return [Math.max(1, this.width - left - right), Math.max(1, this.height - top - bottom)];
  }

  /**
   * A switch lies flat if its name fits across, stands upright if that makes it fit, and is otherwise a mere tick.
   * @param {Scene["tiers"][number]} tier
   */
  #switchHeight({ room, letters }) {
    const namePx = letters * LETTER_PX + 2;
    const uprightPx = Math.min(namePx, 0.4 * this.#scaleY, 2 * Math.min(TIER_MARGINS.top, this.#margins.top) - 20);
    const roomPx = room * this.scale;
    if (roomPx * 0.88 >= uprightPx) {
      return FLAT_PX;
    }
    return roomPx >= LINE_PX + 1 ? Math.max(FLAT_PX + 1, uprightPx + 8) : 16;
  }
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/**
 * @param {Scene} scene
 * @param {number} height
 */
function marginsOf({ isTiers, hasArchesOnTop }, height) {
  if (!isTiers) {
    return PLANE_MARGINS;
  }
  const top = Math.min(TIER_MARGINS.top, height / 8) + (hasArchesOnTop ? height / 5 : 0);
  return { ...TIER_MARGINS, top, bottom: Math.min(TIER_MARGINS.bottom, height / 5) };
}

/**
 * Spreads the links of a switch along its edge, each towards where it leads.
 * @param {Box} from
 * @param {Box} to
 */
function lean(from, to) {
  const dx = to.x - from.x;
  return from.width > 12 ? (0.4 * from.width * dx) / (Math.abs(dx) + Math.abs(to.y - from.y)) : 0;
}

/**
 * Returns the points of a curve whose middle lies off the straight line by (dx, dy).
 * @param {number[]} numbers x1, y1, x2, y2, dx, dy
 */
function arc(...[x1, y1, x2, y2, dx, dy]) {
  const points = [];
  for (let step = 0; step <= ARC_STEPS; step++) {
    const angle = (Math.PI * step) / ARC_STEPS;
    const [along, off] = [(1 - Math.cos(angle)) / 2, Math.sin(angle) ** 1.5];
    points.push(x1 + (x2 - x1) * along + dx * off, y1 + (y2 - y1) * along + dy * off);
  }
  return points;
}
