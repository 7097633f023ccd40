// Both ends of a link over time, each against its baseline.

import { d3 } from "../../charts/d3.js";
import { lineChart } from "../../charts/lines.js";
import { el } from "../../dom.js";
import { linkName } from "../../fabric.js";
import { listed, remark, section, shortTable } from "../../parts.js";
import { figure } from "../../units.js";

/** @import { Column } from "../../dom.js" */
/** @import { FabricLink } from "../../fabric.js" */

/**
 * @typedef {object} Counted
 * @property {string} counter
 * @property {"traffic" | "wait" | "error"} kind
 * @property {string} unit
 * @property {number} [baseline]
 * @property {string[]} from
 * @property {string[]} to
 * @property {(number | null)[]} value
 */

/** @typedef {Counted & {end: string, pen: number}} Track one counter of one end */

const KINDS = ["error", "wait", "traffic"];

/**
 * @param {FabricLink} link
 * @param {{ends: {name: string, series: Counted[]}[]}} past
 */
export function linkPast(link, { ends }) {
  const tracks = ends
    .flatMap(({ name, series }, index) => series.map((each) => ({ ...each, end: name, pen: index })))
    .filter((track) => track.value.some((value) => value !== null))
    .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  const title = `${linkName(link)}, ${link.rate}`;
  if (tracks.length === 0) {
    return section(title, el("p", {}, "Its counters have not been read twice, so nothing is known of its past."));
  }
  const counters = d3.groups(tracks, (track) => track.counter);
  const moving = counters.filter(([, both]) => both.some(hasMoved));
  const still = counters.filter((each) => !moving.includes(each)).map(([counter]) => counter);
  const span = d3.extent(tracks.flatMap((track) => [...track.from, ...track.to]).map(Date.parse)).map(Number);
  return section(
    title,
    el("p", {}, errorsSentence(tracks)),
    el(
      "div",
      { class: "charts" },
      moving.map(([, both]) => chartOf(both, span)),
    ),
    moving.length > 0 && latestOf(moving.flatMap(([, both]) => both.filter(hasMoved))),
    still.length > 0 && remark(`Zero throughout: ${listed(still, Infinity)}.`),
  );
}

/** @param {number} ms */
export function moment(ms) {
  return d3.timeFormat("%Y-%m-%d %H:%M:%S")(new Date(ms));
}

/**
 * @param {number} value
 * @param {number} [digits]
 */
function rate(value, digits = 4) {
  return value < 1e6
    ? figure(value, digits)
    : value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: digits });
}

/** @param {Track} track */
function hasMoved(track) {
  return track.value.some(Boolean);
}

/** @param {Track[]} tracks */
function errorsSentence(tracks) {
  const errors = tracks.filter((track) => track.kind === "error");
  const rising = errors.filter(hasMoved);
  if (rising.length === 0) {
    return errors.length ? "No error was counted on this link." : "Its error counters have not been read twice.";
  }
  const firstMs = d3.min(rising, (track) => Date.parse(track.from[track.value.findIndex(Boolean)])) ?? 0;
  const ends = d3
    .groups(rising, (track) => track.end)
    .map(([end, counted]) => `${end} has counted ${listed(counted.map((track) => track.counter))}`);
  return `${ends.join(", and ")}; they were first seen to rise after ${moment(firstMs)}.`;
}

/**
 * @param {Track[]} both
 * @param {number[]} span the first and last time of all charts
 */
function chartOf(both, span) {
  const [{ counter, unit }] = both;
  const series = both.map(({ end, pen, from, to, value }) => ({
    name: end,
    pen,
    points: value.map((y, index) => ({ x: Date.parse(from[index]), toX: Date.parse(to[index]), y })),
  }));
  return lineChart({
    title: `${counter} (${unit})${both.length === 1 ? ` at ${both[0].end}` : ""}`,
    x: { scale: "time", format: moment },
    y: { format: rate },
    series,
    levels: both.flatMap(({ baseline, pen }) =>
      baseline === undefined ? [] : { y: baseline, label: "baseline", pen },
    ),
    alsoX: span,
    heightPx: 120,
  });
}

/** @param {Track[]} tracks */
function latestOf(tracks) {
  const shown = (/** @type {number | null | undefined} */ value) => (typeof value === "number" ? rate(value) : "–");
  /** @type {Column<Track>[]} */
  const columns = [
    { title: "Counter", cell: (track) => `${track.counter} (${track.unit})` },
    { title: "At", cell: (track) => track.end },
    { title: "Baseline", cell: (track) => shown(track.baseline), numeric: true },
    { title: "Latest", cell: (track) => shown(track.value.at(-1)), numeric: true },
    { title: "Highest", cell: (track) => shown(d3.max(track.value, (value) => value)), numeric: true },
  ];
  return shortTable(tracks, columns, tracks.length);
}
