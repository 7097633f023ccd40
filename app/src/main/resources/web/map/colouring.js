// Turns a value for each link into the way it is drawn. What matters differs in width or shape too, not only in hue.

import { number } from "../format.js";
import { figure } from "../units.js";

/** @import { Witnessed } from "../findings.js" */

/**
 * @typedef {object} Ink
 * @property {string} label
 * @property {string} colour a name in theme.css
 * @property {number} width of a line, in pixels
 * @property {number[]} [dash]
 * @property {"diamond" | "triangle" | "octagon"} [mark] put on each such link, so that it is found among thousands
 */

/**
 * @typedef {object} Colouring
 * @property {string} title
 * @property {string} [about]
 * @property {Ink[]} inks the least notable first; a link that is more notable than its bundle is drawn on top of it
 * @property {(number | null)[]} [amounts] for each link, where the inks are steps of an amount
 * @property {string} [unit] of those
 * @property {number[]} links for each link, an index into `inks`
 * @property {Map<number, number>} [nodes] likewise for those nodes that are to have a mark
 * @property {{nodes: number[], ink: number}[]} [gaps] pairs of nodes between which a cable is missing
 */

/** @typedef {{values: (number | null)[], categories?: string[], unit?: string, about?: string}} Measure of /api/links */

/** @type {Record<string, string>} */
export const MEASURE_TITLES = {
  health: "Health",
  speed: "Speed",
  "route-load": "Route load",
  utilisation: "Utilisation",
  blocking: "Blocking",
  partition: "Partition",
};

/** @type {Record<string, Ink>} */
export const SEVERITY_INKS = {
  ok: { label: "No finding", colour: "map-link", width: 1 },
  info: { label: "Info", colour: "info", width: 1 },
  warning: { label: "Warning", colour: "warning", width: 2, mark: "triangle" },
  error: { label: "Error", colour: "error", width: 2.5, mark: "octagon" },
};

const MISSING = { label: "Missing cable", colour: "warning", width: 2, dash: [7, 5] };
const UNKNOWN = { label: "No value", colour: "map-unknown", width: 1 };
const STEPS = 5;
const HUES = 8;
const DASHES = [undefined, [6, 3], [2, 2], [8, 3, 2, 3]];
/** A rate that under this share of the links run at is marked. */
const RARE = 0.05;

/**
 * @param {string} name a measure of /api/links
 * @param {Measure} measure
 * @returns {Colouring}
 */
export function measureColouring(name, { values, categories, unit = "", about }) {
  const title = MEASURE_TITLES[name] ?? name;
  if (!categories) {
    const options = unit === "percent" ? { most: 100, unit: "%" } : { unit };
    return { ...scaleColouring(title, values, options), about };
  }
  if (name === "speed") {
    return { ...speedColouring(values, categories), about };
  }
  const inks = categories.map((label, i) => (name === "health" ? SEVERITY_INKS[label] : categoryInk(label, i)));
  return { title, about, inks: [UNKNOWN, ...inks], links: values.map((value) => (value ?? -1) + 1) };
}

/**
 * Adds to the links' health the findings that have no link to colour, such as a cable that is missing.
 * @param {Measure} health
 * @param {Witnessed[]} findings worst first
 * @returns {Colouring}
 */
export function healthColouring(health, findings) {
  const colouring = measureColouring("health", health);
  const inks = [...colouring.inks, MISSING];
  const marks = findings
    .filter((finding) => finding.witness.links.length === 0 && finding.severity !== "info" && !isGap(finding))
    .flatMap(({ severity, witness }) => witness.nodes.map((node) => [node, inks.indexOf(SEVERITY_INKS[severity])]));
  const nodes = new Map(marks.reverse().map(([node, ink]) => [node, ink]));
  const gaps = findings.filter(isGap).map(({ witness }) => ({ nodes: witness.nodes, ink: inks.indexOf(MISSING) }));
  return { ...colouring, inks, nodes, gaps };
}

/**
 * Tells whether a finding is of a cable that should be there.
 * @param {Witnessed} finding
 */
export function isGap({ code, witness }) {
  return code === "missing-link" && witness.links.length === 0 && witness.nodes.length === 2;
}

/**
 * Colours amounts in five equal steps, and zero in grey.
 * @param {string} title
 * @param {(number | null)[]} values by link
 * @param {{most?: number, unit?: string}} [options] give `most` where pictures are to be compared
 * @returns {Colouring}
 */
export function scaleColouring(title, values, { most, unit = "" } = {}) {
  const known = values.filter((value) => value !== null);
  const exact = (most ?? known.reduce((a, b) => Math.max(a, b), 0)) / STEPS || 1;
  const grain = 10 ** Math.floor(Math.log10(exact) - 1);
  const step = Math.ceil(exact / grain - 1e-9) * grain;
  const inks = Array.from({ length: STEPS }, (_, i) => ({
    label: `${number(i * step)}–${number((i + 1) * step)}`,
    colour: `scale-${i + 1}`,
    width: i < STEPS - 2 ? 1 : 1 + (i - 2) / 2,
  }));
  return {
    amounts: values,
    unit,
    title: unit ? `${title} (${unit})` : title,
    inks: [UNKNOWN, { label: "0", colour: "map-link", width: 1 }, ...inks],
    links: values.map((value) => (value === null ? 0 : 1 + Math.min(STEPS, Math.ceil(value / step)))),
  };
}

/**
 * Tells the inks that stand for a range of amounts.
 * @param {Ink} ink
 */
export function isStep(ink) {
  return ink.colour.startsWith("scale-");
}

/**
 * Says in a word or a figure why a link has its colour.
 * @param {Colouring} colouring
 * @param {number} link
 */
export function readingOf({ inks, links, amounts, unit }, link) {
  const ink = inks[links[link]];
  return isStep(ink) ? `${figure(amounts?.[link] ?? 0, 3)}${unit === "%" ? "" : " "}${unit}` : ink.label;
}

/**
 * Draws all links alike.
 * @param {number} links how many there are
 * @returns {Colouring}
 */
export function plainColouring(links) {
  return { title: "", inks: [{ ...SEVERITY_INKS.ok, label: "Cables" }], links: Array(links).fill(0) };
}

/**
 * The commonest rate is grey, and the rarer a rate is the more it stands out.
 * @param {(number | null)[]} values
 * @param {string[]} rates
 */
function speedColouring(values, rates) {
  const uses = rates.map((_, rate) => values.filter((value) => value === rate).length);
  const byUse = rates.map((_, rate) => rate).sort((a, b) => uses[b] - uses[a] || b - a);
  /** @type {Ink[]} */
  const inks = byUse.map((rate, place) => {
    const ink = place === 0 ? { ...SEVERITY_INKS.ok, label: rates[rate] } : categoryInk(rates[rate], place);
    return place > 0 && uses[rate] < RARE * values.length ? { ...ink, width: 2, mark: "diamond" } : ink;
  });
  const links = values.map((value) => byUse.indexOf(value ?? -1) + 1);
  return { title: MEASURE_TITLES.speed, inks: [UNKNOWN, ...inks], links };
}

/**
 * @param {string} label
 * @param {number} index
 * @returns {Ink}
 */
function categoryInk(label, index) {
  const dash = DASHES[Math.floor(index / HUES) % DASHES.length];
  return { label, colour: `series-${(index % HUES) + 1}`, width: 1.5, dash };
}
