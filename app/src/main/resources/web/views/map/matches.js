/** @import { Fabric, FabricNode } from "../../fabric.js" */

const LEAST_GUID_DIGITS = 4;
const byName = new Intl.Collator("en", { numeric: true });

/**
 * Finds nodes by a part of a name, description or GUID, or by a LID. The closest matches come first.
 * @param {Fabric} fabric
 * @param {string} typed
 * @returns {{node: FabricNode, why: string}[]} `why` shows what matched, where the name does not
 */
export function matches(fabric, typed) {
  const text = typed.trim().toLowerCase();
  const lid = Number(/^(?:lid[ :]*)?(\d+|0x[0-9a-f]{1,4})$/.exec(text)?.[1]);
  // Tools write GUIDs with colons or without, and some drop the zeros in front.
  const digits = /^(?:0x|[sh]-)?([0-9a-f:]+)$/.exec(text)?.[1].replaceAll(":", "") ?? "";
  const { node: owners, guid: guids, lid: lids, lid_count: lidCounts } = fabric.ports;
  const hasDigits = (/** @type {string} */ guid) => digits.length >= LEAST_GUID_DIGITS && guid.includes(digits);
  const ofNodes = (
    /** @type {(node: FabricNode) => unknown} */ test,
    why = (/** @type {FabricNode} */ node) => node.kind.replace("_", " "),
  ) => fabric.nodes.filter(test).map((node) => ({ node, why: why(node) }));
  const ofPorts = (/** @type {(port: number) => boolean} */ test, /** @type {(port: number) => string} */ why) =>
    owners.flatMap((owner, port) => (test(port) ? [{ node: fabric.nodes[owner], why: why(port) }] : []));

  const closestFirst = [
    ofNodes((node) => node.name.toLowerCase() === text || node.host.toLowerCase() === text),
    ofPorts(
      (port) => lid > 0 && lids[port] <= lid && lid < lids[port] + lidCounts[port],
      () => `LID ${lid}`,
    ),
    ofNodes((node) => node.name.toLowerCase().startsWith(text)),
    ofNodes((node) => node.name.toLowerCase().includes(text)),
    ofNodes(
      (node) => hasDigits(node.guid),
      (node) => node.guid,
    ),
    ofPorts(
      (port) => hasDigits(guids[port]),
      (port) => `port ${guids[port]}`,
    ),
    ofNodes(
      (node) => node.description.toLowerCase().includes(text),
      (node) => node.description,
    ),
  ].flatMap((found) => found.sort((a, b) => byName.compare(a.node.name, b.node.name)));
  return text ? [...Map.groupBy(closestFirst, ({ node }) => node).values()].map(([closest]) => closest) : [];
}
