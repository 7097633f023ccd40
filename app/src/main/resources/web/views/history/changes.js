import { d3 } from "../../charts/d3.js";
import { el } from "../../dom.js";
import { capitalised, number } from "../../format.js";
import { shortTable } from "../../parts.js";

/** @typedef {{kind: string, where: string, text: string, nodes: number[], links: number[]}} Change */

/**
 * Lists them by kind. One that is still on the map can be picked.
 * @param {Change[]} changes
 * @param {(change: Change) => void} onPick
 */
export function changesOf(changes, onPick) {
  const cell = (/** @type {Change} */ change) => [
    change.nodes.length + change.links.length > 0
      ? el("button", { type: "button", class: "textual", onclick: () => onPick(change) }, change.where)
      : change.where,
    el("div", { class: "muted" }, change.text),
  ];
  const groups = d3
    .groups(changes, (change) => change.kind)
    .map(([kind, alike]) =>
      shortTable(alike, [{ title: `${capitalised(kind.replaceAll("-", " "))} (${number(alike.length)})`, cell }], 5),
    );
  return el("div", { class: "changes" }, changes.length ? groups : el("p", {}, "Nothing changed between these two."));
}
