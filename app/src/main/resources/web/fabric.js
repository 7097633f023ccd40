// The answer of /api/fabric, turned from columns into objects.

/** @typedef {"switch" | "adapter" | "aggregation_node" | "router"} NodeKind */

/**
 * @typedef {object} FabricAnswer
 * @property {string} title
 * @property {"fabric" | "scenario" | "history" | "design"} source
 * @property {string[]} measures
 * @property {boolean} has_history
 * @property {{name: string[], description: string[], guid: string[], lid: number[], host: string[], kind: NodeKind[]}} nodes
 * @property {{a_node: number[], a_port: number[], b_node: number[], b_port: number[], rate: string[], data_gbps: number[]}} links
 * @property {{node: number[], guid: string[], lid: number[], lid_count: number[]}} ports those that have an address
 * @property {Layout} layout
 * @property {{code: string, message: string}[]} notices
 */

/**
 * @typedef {object} Layout
 * @property {"tiers" | "torus" | "dragonfly" | "graph"} kind
 * @property {number[]} x
 * @property {number[]} y
 * @property {number[]} room the width that each node has to itself
 * @property {number[]} cluster nodes with one number are cabled alike, and their links may be bundled
 * @property {{name: string, y: number}[]} tiers
 * @property {number[]} curved links that would run through other switches if they were straight
 * @property {{kind: "pod" | "director" | "group" | "part", name: string, nodes: number[]}[]} groups
 */

/**
 * @typedef {object} FabricNode
 * @property {number} index
 * @property {string} name
 * @property {string} description
 * @property {string} guid
 * @property {number} lid
 * @property {string} host
 * @property {NodeKind} kind
 * @property {FabricLink[]} links by port
 */

/**
 * @typedef {object} FabricLink
 * @property {number} index
 * @property {FabricNode} a
 * @property {number} aPort
 * @property {FabricNode} b
 * @property {number} bPort
 * @property {string} rate
 * @property {number} gbps
 */

/** @typedef {Omit<FabricAnswer, "nodes" | "links"> & {nodes: FabricNode[], links: FabricLink[]}} Fabric */

/**
 * @param {FabricAnswer} answer
 * @returns {Fabric}
 */
export function fabricOf(answer) {
  const { name, description, guid, lid, host, kind } = answer.nodes;
  /** @type {FabricNode[]} */
  const nodes = name.map((_, index) => ({
    index,
    name: name[index],
    description: description[index],
    guid: guid[index],
    lid: lid[index],
    host: host[index],
    kind: kind[index],
    links: [],
  }));
  const columns = answer.links;
  const links = columns.rate.map((rate, index) => ({
    index,
    a: nodes[columns.a_node[index]],
    aPort: columns.a_port[index],
    b: nodes[columns.b_node[index]],
    bPort: columns.b_port[index],
    rate,
    gbps: columns.data_gbps[index],
  }));
  links.forEach((link) => new Set([link.a, link.b]).forEach((node) => node.links.push(link)));
  nodes.forEach((node) => node.links.sort((one, other) => portAt(one, node) - portAt(other, node)));
  return { ...answer, nodes, links };
}

/**
 * @param {FabricLink} link
 * @param {FabricNode} node one of its ends
 */
export function portAt(link, node) {
  return link.a === node ? link.aPort : link.bPort;
}

/**
 * @param {FabricLink} link
 * @param {FabricNode} node one of its ends
 */
export function farEnd(link, node) {
  return link.a === node ? link.b : link.a;
}

/** @param {FabricLink} link */
export function linkName(link) {
  return `${link.a.name}:${link.aPort} ↔ ${link.b.name}:${link.bPort}`;
}

/**
 * Tells whether it can be pulled, which the link inside a switch to its aggregation node cannot.
 * @param {FabricLink} link
 */
export function isCable(link) {
  return link.a.kind !== "aggregation_node" && link.b.kind !== "aggregation_node";
}

/**
 * Returns what stands for a node in a URL. Unlike its index, that holds for a later dump too.
 * @param {FabricNode} node
 */
export function nodeKey(node) {
  return node.name;
}

/** @param {FabricLink} link */
export function linkKey(link) {
  return `${nodeKey(link.a)}:${link.aPort}`;
}

/**
 * @param {Fabric} fabric
 * @param {string | null} key a name or a GUID
 */
export function nodeByKey(fabric, key) {
  return fabric.nodes.find((node) => node.name === key || node.guid === key);
}

/**
 * @param {Fabric} fabric
 * @param {string | null} key either end, as NODE:PORT
 */
export function linkByKey(fabric, key) {
  const [, name = null, port] = /^(.*):(\d+)$/s.exec(key ?? "") ?? [];
  const node = nodeByKey(fabric, name);
  return node?.links.find(
    (link) => (link.a === node && link.aPort === Number(port)) || (link.b === node && link.bPort === Number(port)),
  );
}
