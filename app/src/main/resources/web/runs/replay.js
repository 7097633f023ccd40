// The load on the map at each moment of a run, before and after side by side.

import { d3 } from "../charts/d3.js";
import { el, fill } from "../dom.js";
import { duration } from "../format.js";
import { MEASURE_TITLES, scaleColouring } from "../map/colouring.js";
import { struckAt, withFaults } from "./faults.js";

/** @import { Fabric } from "../fabric.js" */
/** @import { Colouring } from "../map/colouring.js" */
/** @import { Fault, Frame, Frames } from "./records.js" */

/** @typedef {{element: HTMLElement, colour: (colouring: Colouring) => void}} Surface a map, live or still */

const STEP_MS = 250;
/** With more switches than this, a map needs the whole width. */
const MOST_SWITCHES_ABREAST = 64;

export class Replay {
  #fabric;
  #sides;
  #slider = el("input", { type: "range", min: 0, "aria-label": "Time", oninput: () => this.#draw() });
  #measure = el("select", { "aria-label": "Colour by", onchange: () => this.#draw() });
  #playButton = el("button", { type: "button", onclick: () => this.#play(!this.#player) }, "Play");
  #controls = el("div", { class: "controls" }, this.#playButton, this.#slider, this.#measure);
  #player = 0;
  /** @type {Frames} */
  #frames = { after: [] };
  /** @type {Fault[]} */
  #faults = [];
  /** @type {number[]} The middle of each frame of either run. Their frames are cut differently, and overlap most there. */
  #momentsNs = [];

  /**
   * @param {Fabric} fabric
   * @param {{before?: Surface, after: Surface}} surfaces
   */
  constructor(fabric, surfaces) {
    this.#fabric = fabric;
    this.#sides = /** @type {const} */ (["before", "after"]).flatMap((name) => {
      const [surface, heading] = [surfaces[name], el("h3")];
      return surface ? { name, surface, heading, element: el("div", {}, heading, surface.element) } : [];
    });
    fill(
      this.#measure,
      ["utilisation", "blocking"].map((value) => el("option", { value }, MEASURE_TITLES[value])),
    );
    const isLarge = fabric.nodes.filter((node) => node.kind === "switch").length > MOST_SWITCHES_ABREAST;
    const sides = el(
      "div",
      { class: isLarge ? "sides stacked" : "sides" },
      this.#sides.map((side) => side.element),
    );
    this.element = el("div", { class: "replay" }, this.#controls, sides);
    this.clear();
  }

  /** Leaves only the map of `after`, for its owner to colour. */
  clear() {
    this.#play(false);
    this.#controls.hidden = true;
    this.element.classList.add("alone");
    for (const side of this.#sides) {
      side.element.hidden = side.name === "before";
      side.heading.hidden = true;
    }
  }

  /**
   * Starts at the busiest moment after the first fault, and where it can while both runs go on.
   * @param {Frames} frames
   * @param {Fault[]} faults
   */
  show(frames, faults) {
    this.#frames = frames;
    this.#faults = d3.sort(faults, (fault) => fault.at_ns);
    this.#momentsNs = d3.sort(new Set([...(frames.before ?? []), ...frames.after].map(middleNs)));
    this.#controls.hidden = false;
    this.element.classList.remove("alone");
    for (const side of this.#sides) {
      side.element.hidden = !frames[side.name];
      side.heading.hidden = false;
    }
    const struck = frames.after.filter((frame) => frame.from_ns >= (this.#faults[0]?.at_ns ?? 0));
    const paired = struck.filter((frame) => middleNs(frame) < (frames.before?.at(-1)?.to_ns ?? 0));
    const candidates = [paired, struck].find((some) => some.length > 0) ?? frames.after;
    const busiest = d3.greatest(candidates, (frame) => d3.sum(frame.utilisation_percent));
    this.#slider.max = String(this.#momentsNs.length - 1);
    this.#slider.valueAsNumber = busiest ? this.#momentsNs.indexOf(middleNs(busiest)) : 0;
    this.#draw();
  }

  /** @param {boolean} plays */
  #play(plays) {
    clearInterval(this.#player);
    this.#player = plays ? setInterval(() => this.#advance(), STEP_MS) : 0;
    this.#playButton.textContent = plays ? "Pause" : "Play";
  }

  #advance() {
    const next = (this.#slider.valueAsNumber + 1) % this.#momentsNs.length;
    this.#slider.valueAsNumber = next;
    this.#draw();
    if (next === this.#momentsNs.length - 1) {
      this.#play(false);
    }
  }

  #draw() {
    const nowNs = this.#momentsNs[this.#slider.valueAsNumber] ?? 0;
    const measure = /** @type {"utilisation" | "blocking"} */ (this.#measure.value);
    this.#slider.ariaValueText = duration(nowNs);
    for (const { name, surface, heading } of this.#sides.filter((side) => !side.element.hidden)) {
      const frames = this.#frames[name] ?? [];
      const frame = frames.find((each) => nowNs < each.to_ns);
      const title = !this.#frames.before ? "Load" : name === "before" ? "Before" : "After";
      fill(heading, title, el("span", {}, ` ${frame ? period(frame) : "has ended; this is its mean"}`));
      const values =
        frame?.[`${measure}_percent`] ?? this.#fabric.links.map(({ index }) => meanOf(frames, measure, index));
      const load = scaleColouring(MEASURE_TITLES[measure], values, { most: 100, unit: "%" });
      surface.colour(name === "after" ? withFaults(load, this.#fabric, struckAt(this.#faults, nowNs)) : load);
    }
  }
}

/**
 * @param {Frame[]} frames
 * @param {"utilisation" | "blocking"} measure
 * @param {number} link
 */
function meanOf(frames, measure, link) {
  const weighted = d3.sum(frames, (frame) => frame[`${measure}_percent`][link] * (frame.to_ns - frame.from_ns));
  return weighted && weighted / d3.sum(frames, (frame) => frame.to_ns - frame.from_ns);
}

/** @param {Frame} frame */
function middleNs(frame) {
  return (frame.from_ns + frame.to_ns) / 2;
}

/** @param {Frame} frame */
function period({ from_ns: fromNs, to_ns: toNs }) {
  const digits = d3.range(4, 13).find((each) => duration(fromNs, each - 1) !== duration(toNs, each - 1));
  return `from ${duration(fromNs, digits)} to ${duration(toNs, digits)}`;
}
