// A path joins two ports, and a host may have many. The first is taken, and the others are offered.

import { el, field } from "../../dom.js";
import { nodeKey, portAt } from "../../fabric.js";

/** @import { Fabric, FabricNode } from "../../fabric.js" */

/** @typedef {{port: string, choices: string[]}} End `choices` are the cabled ports of its host. */

const byName = new Intl.Collator("en", { numeric: true });

/**
 * @param {Fabric} fabric
 * @param {string} name a host, an adapter or a port; anything else is left to the server
 * @returns {End}
 */
export function endOf(fabric, name) {
  const adapters = fabric.nodes.filter((node) => node.kind === "adapter");
  const named = adapters.filter((node) => node.host === name || nodeKey(node) === name || node.guid === name);
  const owner = named[0] ?? adapters.find((node) => portsOf([node]).includes(name));
  const ports = portsOf(named);
  return {
    port: ports.length > 1 ? ports[0] : name,
    choices: portsOf(adapters.filter((node) => node.host === owner?.host)),
  };
}

/**
 * Returns a list of the host's ports, if it has several.
 * @param {string} label
 * @param {End} end
 * @param {(port: string) => void} onChoose
 */
export function portChooser(label, { port, choices }, onChoose) {
  const isIt = (/** @type {string} */ choice) => choice === port || choice.replace(/:\d+$/, "") === port;
  const options = choices.map((value) => el("option", { value, selected: isIt(value) }, value));
  const select = el("select", { onchange: (event) => onChoose(event.target.value) }, options);
  return choices.length > 1 && choices.some(isIt) && field(label, select);
}

/** @param {FabricNode[]} adapters */
function portsOf(adapters) {
  const ports = adapters.flatMap((node) => node.links.map((link) => `${nodeKey(node)}:${portAt(link, node)}`));
  return ports.sort(byName.compare);
}
