// What the map holds, in the layout's own units: the same at every zoom and in every colouring.

import { isCable } from "../fabric.js";

/** @import { Fabric, FabricLink, FabricNode, Layout } from "../fabric.js" */

/** @typedef {{left: number, right: number, top: number, bottom: number}} Extent */

/**
 * @typedef {object} Cluster Nodes that lie together and are cabled alike, such as the hosts of one leaf.
 * @property {FabricNode[]} nodes
 * @property {Extent} extent
 * @property {number} room the width that each has
 * @property {number} foldingRoom the room that decides when it folds, so that a tier or a director folds as one
 * @property {boolean} isHosts
 * @property {boolean} inDirector
 */

/**
 * @typedef {object} BundleEnd
 * @property {Cluster} cluster
 * @property {number} left in tiers, the bundle's share of the cluster's width
 * @property {number} right
 * @property {number} layers how many bundles may overlap there
 */

/**
 * @typedef {object} Bundle All the links between two clusters, or within one.
 * @property {FabricLink[]} links
 * @property {[BundleEnd, BundleEnd]} ends the upper one first
 * @property {string} family bundles of one family open into their links together
 */

const MOST_LAYERS = 8;

export class Scene {
  /** @type {Cluster[]} */
  clusters;
  /** @type {Bundle[]} */
  bundles;
  /** By node, what is written on it. */
  labels;
  /** By link, its place among those that join the same two nodes, from -0.5 to 0.5, and their number. */
  parallels;

  /** @param {Fabric} fabric */
  constructor(fabric) {
    const { layout } = fabric;
    this.fabric = fabric;
    this.layout = layout;
    this.isTiers = layout.kind === "tiers";
    this.nodes = fabric.nodes.filter((node) => node.kind !== "aggregation_node");
    this.extent = this.extentOf(this.nodes);
    this.groups = layout.groups.map((group) => {
      const nodes = group.nodes.map((index) => fabric.nodes[index]);
      return { ...group, nodes, extent: this.extentOf(nodes) };
    });
    const directors = this.groups.filter((group) => group.kind === "director");
    this.labels = fabric.nodes.map((node) => node.name);
    for (const { name, nodes } of directors) {
      nodes.forEach((node) => (this.labels[node.index] = node.name.replace(`${name}/`, "")));
    }
    this.tiers = layout.tiers.map((tier) => this.#measured(tier));
    const leastRoomByChip = new Map(
      directors.flatMap(({ nodes }) => {
        const least = Math.min(...nodes.map((node) => layout.room[node.index]));
        return nodes.map((node) => [node, least]);
      }),
    );
    this.clusters = groupBy(this.nodes, (node) => layout.cluster[node.index]).map((nodes) =>
      this.#clusterOf(nodes, leastRoomByChip.get(nodes[0])),
    );
    this.leastRoom = this.clusters.reduce((least, cluster) => Math.min(least, cluster.room), Infinity);
    const cables = fabric.links.filter(isCable);
    this.bundles = this.#bundle(cables);
    shareWidths(this.bundles, this);
    this.hasArchesOnTop = this.bundles.some(
      ({ family, ends }) => family === "sideways" && ends[0].cluster.extent.top === this.extent.top,
    );
    this.parallels = parallelsOf(cables);
    this.curved = new Set(layout.curved);
  }

  /**
   * @param {FabricNode[]} nodes
   * @returns {Extent}
   */
  extentOf(nodes) {
    const { x, y, room } = this.layout;
    const extent = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
    for (const { index } of nodes) {
      const half = room[index] / 2;
      extent.left = Math.min(extent.left, x[index] - half);
      extent.right = Math.max(extent.right, x[index] + half);
      extent.top = Math.min(extent.top, y[index] - (this.isTiers ? 0 : half));
      extent.bottom = Math.max(extent.bottom, y[index] + (this.isTiers ? 0 : half));
    }
    return extent;
  }

  /**
   * @param {FabricNode[]} nodes
   * @param {number} [leastRoomInDirector]
   * @returns {Cluster}
   */
  #clusterOf(nodes, leastRoomInDirector) {
    const extent = this.extentOf(nodes);
    const room = median(nodes.map((node) => this.layout.room[node.index]));
    const foldingRoom = leastRoomInDirector ?? this.tiers.find((tier) => tier.y === extent.top)?.room ?? room;
    const isHosts = nodes[0].kind !== "switch";
    return { nodes, extent, room, foldingRoom, isHosts, inDirector: leastRoomInDirector !== undefined };
  }

  /** @param {Layout["tiers"][number]} tier */
  #measured(tier) {
    const nodes = this.nodes.filter((node) => this.layout.y[node.index] === tier.y);
    const room = median(nodes.map((node) => this.layout.room[node.index]));
    const lengths = nodes.map((node) => this.labels[node.index].length).sort((a, b) => a - b);
    // A few long names must not decide how all are written.
    return { ...tier, nodes, room, letters: lengths[Math.floor(0.9 * lengths.length)] };
  }

  /** @param {FabricLink[]} cables */
  #bundle(cables) {
    const ofNode = new Map(this.clusters.flatMap((cluster) => cluster.nodes.map((node) => [node, cluster])));
    const alone = new Map(this.nodes.map((node) => [node, this.#clusterOf([node])]));
    const { cluster } = this.layout;
    // Hosts hang on one switch, not on its whole cluster.
    const isOwnEnd = (/** @type {FabricNode} */ node, /** @type {FabricNode} */ far) =>
      node.kind === "switch" && far.kind !== "switch";
    const key = (/** @type {FabricNode} */ node, /** @type {FabricNode} */ far) =>
      isOwnEnd(node, far) ? `node ${node.index}` : `cluster ${cluster[node.index]}`;
    const end = (/** @type {FabricNode} */ node, /** @type {FabricNode} */ far) =>
      /** @type {Cluster} */ ((isOwnEnd(node, far) ? alone : ofNode).get(node));

    return groupBy(cables, ({ a, b }) => [key(a, b), key(b, a)].sort().join()).map((links) => {
      const { a, b } = links[0];
      const [upper, lower] = [end(a, b), end(b, a)].sort((one, other) => one.extent.top - other.extent.top);
      /** @type {Bundle["ends"]} */
      const ends = [
        { cluster: upper, left: 0, right: 0, layers: 1 },
        { cluster: lower, left: 0, right: 0, layers: 1 },
      ];
      return { links, ends, family: this.#familyOf(upper, lower) };
    });
  }

  /**
   * @param {Cluster} upper
   * @param {Cluster} lower
   */
  #familyOf(upper, lower) {
    if (upper.isHosts || lower.isHosts) {
      return "hosts";
    }
    if (this.isTiers) {
      return upper.extent.top === lower.extent.top ? "sideways" : `${upper.extent.top} to ${lower.extent.top}`;
    }
    return upper === lower ? "within" : "between";
  }
}

/** @param {Extent} extent */
export function middleOf({ left, right, top, bottom }) {
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

/** @param {number[]} values */
export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => unknown} keyOf
 * @returns {T[][]} in the order of their first items
 */
export function groupBy(items, keyOf) {
  return [...Map.groupBy(items, keyOf).values()];
}

/**
 * Gives each bundle its stretch of a cluster's upper or lower edge.
 * @param {Bundle[]} bundles
 * @param {Scene} scene
 */
function shareWidths(bundles, scene) {
  const sloping = bundles.filter(({ ends }) => ends[0].cluster.extent.top !== ends[1].cluster.extent.top);
  for (const side of [0, 1]) {
    for (const sharing of groupBy(sloping, ({ ends }) => ends[side].cluster)) {
      if (sharing.length > MOST_LAYERS) {
        slice(sharing, side);
      } else {
        sharing.forEach(({ ends, links }) => span(ends[side], links, sharing.length, scene));
      }
    }
  }
}

/**
 * A wide band is read as saying which nodes are cabled, so it covers just those.
 * @param {BundleEnd} end
 * @param {FabricLink[]} links
 * @param {number} layers
 * @param {Scene} scene
 */
function span(end, links, layers, scene) {
  const cabled = new Set(links.flatMap(({ a, b }) => [a, b]));
  const { left, right } = scene.extentOf(end.cluster.nodes.filter((node) => cabled.has(node)));
  const margin = end.cluster.room / 10;
  Object.assign(end, { left: left + margin, right: right - margin, layers });
}

/**
 * Many bundles divide the edge, by their links and in the order of their far ends.
 * @param {Bundle[]} sharing
 * @param {number} side
 */
function slice(sharing, side) {
  const farX = (/** @type {Bundle} */ { ends }) => middleOf(ends[1 - side].cluster.extent).x;
  const { extent, room } = sharing[0].ends[side].cluster;
  const margin = room / 10;
  const perLink = (extent.right - extent.left - 2 * margin) / sharing.reduce((sum, b) => sum + b.links.length, 0);
  let x = extent.left + margin;
  for (const { ends, links } of sharing.sort((one, other) => farX(one) - farX(other))) {
    ends[side].left = x;
    x += perLink * links.length;
    ends[side].right = x;
  }
}

/** @param {FabricLink[]} cables */
function parallelsOf(cables) {
  /** @type {{place: number, of: number}[]} */
  const parallels = [];
  for (const links of groupBy(cables, ({ a, b }) => `${a.index} ${b.index}`)) {
    links.forEach((link, i) => (parallels[link.index] = { place: (i + 0.5) / links.length - 0.5, of: links.length }));
  }
  return parallels;
}
