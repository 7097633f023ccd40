// Links that lead to a node, a cable or a finding.

import { el } from "../../dom.js";
import { linkKey, nodeKey } from "../../fabric.js";
import { findingTitle, kindsOf, loadFindings } from "../../findings.js";
import { number } from "../../format.js";
import { unbroken } from "../../parts.js";
import { currentRoute, href } from "../../router.js";
import { Slot } from "../../slot.js";
import { faultsOf } from "../whatif/targets.js";
import { uncheckedRoutes } from "./provisos.js";

/** @import { Child } from "../../dom.js" */
/** @import { FabricLink, FabricNode } from "../../fabric.js" */
/** @import { Witness } from "../../findings.js" */
/** @import { Parameters } from "../../router.js" */

/**
 * @param {FabricNode} node
 * @param {number} [port]
 */
export function toNode(node, port) {
  return [toMap({ node: nodeKey(node) }, node.name), port !== undefined && `:${port}`];
}

/**
 * @param {FabricLink} link
 * @param {Child} text
 */
export function toLink(link, text) {
  return toMap({ link: linkKey(link) }, text);
}

/**
 * Returns a button that opens What if with this failure.
 * @param {import("../../fabric.js").Fabric} fabric
 * @param {import("../../map/pointing.js").Pick} pick
 */
export function toFailure(fabric, pick) {
  const [faults] = Object.values(faultsOf(fabric, pick));
  return faults && el("a", { class: "button", href: href("whatif", { faults }) }, "What if it fails?");
}

/**
 * Returns the heading of what is picked, with the way back.
 * @param {string} title
 */
export function pickedHeading(title) {
  const close = toMap({}, "×");
  close.title = close.ariaLabel = "Back to the whole fabric";
  return el("div", { class: "picked-heading" }, el("h2", { tabindex: -1 }, title), close);
}

/**
 * Lists the kinds of finding that concern something, once they are known.
 * @param {(witness: Witness) => boolean} [concerns] by default, the whole fabric
 */
export function findingsAbout(concerns) {
  const slot = new Slot();
  slot.load("Checking…", loadFindings, ({ findings, check }) => {
    const items = kindsOf(findings.filter(({ witness }) => concerns?.(witness) ?? true)).map(([first, ...rest]) => {
      const where = el("small", {}, unbroken(first.where), rest.length > 0 && `, and ${number(rest.length)} more`);
      return el("li", {}, el("a", { href: href("findings", { finding: first.number }) }, findingTitle(first), where));
    });
    const verdict = [items.length === 0 && el("p", {}, "Nothing wrong was found."), uncheckedRoutes(check)];
    return [el("ul", { class: "finding-links" }, items), !concerns && verdict];
  });
  return slot.element;
}

/**
 * The map keeps its colours, whichever they are when the link is followed.
 * @param {Parameters} parameters
 * @param {Child} text
 */
function toMap(parameters, text) {
  const target = () => href("map", { colour: currentRoute().parameters.get("colour") ?? undefined, ...parameters });
  const link = el("a", { href: target() }, text);
  link.addEventListener("click", () => (link.href = target()));
  return link;
}
