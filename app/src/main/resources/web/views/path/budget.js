// A message's latency, as one bar of its parts.

import { el, styled } from "../../dom.js";
import { duration } from "../../format.js";
import { bytes } from "../../units.js";

/** @typedef {Record<string, number>} Parts Nanoseconds, under keys such as `fec_ns`. */
/** @typedef {Parts & {medium: string, length_m: number}} HopBudget */
/** @typedef {Parts & {sender: Parts, hops: HopBudget[], receiver: Parts, advice: string[]}} Budget */

/** From the host outwards, and with unlike hues side by side. */
const PARTS = [
  { key: "host_ns", title: "Host", colour: "map-link" },
  { key: "pcie_ns", title: "PCIe", colour: "series-8" },
  { key: "adapter_ns", title: "Adapter", colour: "series-5" },
  { key: "serialisation_ns", title: "Serialisation", colour: "series-6" },
  { key: "coding_ns", title: "Coding", colour: "series-7" },
  { key: "fec_ns", title: "FEC", colour: "series-3" },
  { key: "modules_ns", title: "Modules", colour: "series-4" },
  { key: "cable_ns", title: "Cable", colour: "series-2" },
  { key: "switch_ns", title: "Switch", colour: "series-1" },
  { key: "credits_ns", title: "Credits", colour: "scale-4" },
];

/** @param {Budget} budget */
export function budgetBar(budget) {
  const parts = PARTS.filter(({ key }) => budget[key] > 0).map((part) => ({ ...part, ns: budget[part.key] }));
  const painted = (/** @type {HTMLElement} */ element, /** @type {string} */ colour) =>
    styled(element, { "--part": `var(--${colour})` });
  const segments = parts.map(({ title, colour, ns }) => {
    const segment = el("span", { title: `${title}: ${duration(ns)}` }, el("span", {}, title));
    return styled(painted(segment, colour), { "flex-grow": String((100 * ns) / budget.total_ns) });
  });
  const entries = parts.map(({ title, colour, ns }) => {
    const share = el("span", { class: "muted" }, ` (${((100 * ns) / budget.total_ns).toFixed(1)}%)`);
    return painted(el("li", {}, `${title} ${duration(ns)}`, share), colour);
  });
  return el(
    "figure",
    { class: "budget" },
    el(
      "figcaption",
      {},
      el("strong", {}, duration(budget.total_ns)),
      ` for an RDMA WRITE of ${bytes(budget.bytes)} on the idle fabric`,
    ),
    el("div", { class: "segments", "aria-hidden": "true" }, segments),
    el("ul", {}, entries),
  );
}

/** @param {Parts} parts */
export function sumOf(parts) {
  return PARTS.reduce((sum, { key }) => sum + (parts[key] ?? 0), 0);
}
