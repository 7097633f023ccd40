// A form of requirements, the designs that meet them, and the files of the one that is chosen.

import { get, url } from "../api.js";
import { el } from "../dom.js";
import { checkField, selectField, setValues, textField, valuesOf } from "../forms.js";
import { capitalised } from "../format.js";
import { remark } from "../parts.js";
import { go, href } from "../router.js";
import { Slot } from "../slot.js";
import { awaiting } from "./awaiting.js";
import { candidatesOf, optionsOf } from "./design/candidates.js";
import { designOf } from "./design/result.js";

/** @import { Design } from "./design/result.js" */

/** @typedef {{name: string, label: string, help: string, values?: string[]}} DesignOption */
/** @typedef {{design_options: DesignOption[], design_files: string[], design?: Record<string, string>}} Choices */

/** Those that most designs need, in order. The others are folded away. */
const USUAL = ["hosts", "rails", "bandwidth", "max-latency", "switch", "speed", "shape", "oversubscription"];
const USUAL_FLAGS = ["fault-tolerant", "split"];

/** @type {Record<string, string>} Where the option's name makes a poor label. */
const LABELS = {
  rails: "Adapters in a host",
  bandwidth: "Least bandwidth of a host",
  "max-latency": "Most latency",
  split: "Split switch ports",
  lmc: "LMC",
  pcie: "PCIe slot",
};

/** @type {Record<string, string>} By the option's placeholder on the command line. */
const EXAMPLES = {
  RATE: "200Gb/s",
  TIME: "3us",
  RATIO: "2:1",
  POWER: "20kW",
  XxYxZ: "4x4x8",
  SLOT: "4.0x16",
  SPEED: "NDR",
};

export function designView() {
  return awaiting(async () => new Designer(await get("/api/choices")));
}

class Designer {
  #choices;
  #form;
  #result = new Slot();
  /** @type {string | undefined} */
  #shownQuery;

  /** @param {Choices} choices */
  constructor(choices) {
    this.#choices = choices;
    this.#form = formOf(choices);
    const sheet = el("div", { class: "sheet result" }, this.#result.element);
    this.element = el("div", { class: "split" }, el("aside", {}, this.#form), sheet);
  }

  /** @param {URLSearchParams} parameters */
  show(parameters) {
    if (String(parameters) === this.#shownQuery) {
      return;
    }
    this.#shownQuery = String(parameters);
    const { candidate, ...asked } = Object.fromEntries(parameters);
    const needs = Object.keys(asked).length ? asked : this.#choices.design;
    setValues(this.#form, needs ?? {});
    if (needs) {
      this.#design(needs, candidate);
    } else {
      this.#result.show(
        remark(
          "Say how many hosts there are. With a bandwidth or a latency, you get the cheapest design that meets it.",
        ),
      );
    }
  }

  /**
   * @param {Record<string, string>} needs
   * @param {string | undefined} candidate the options of the one to work out, if not the first choice
   */
  #design(needs, candidate) {
    const exact = { ...needs, ...optionsOf(candidate ?? "") };
    const downloads = this.#choices.design_files.map((name) =>
      el("a", { class: "button", download: name, href: url(`/api/design/${name}`, exact) }, name),
    );
    const link = (/** @type {string} */ options) => href("design", { ...needs, candidate: options });
    const ask = async (/** @type {AbortSignal} */ signal) => {
      const weighed = /** @type {Design} */ (await get("/api/design", needs, signal));
      return { weighed, chosen: /** @type {Design} */ (candidate ? await get("/api/design", exact, signal) : weighed) };
    };
    this.#result.load("Designing…", ask, ({ weighed, chosen }) =>
      designOf(chosen, downloads, candidatesOf(weighed, candidate, link)),
    );
  }
}

/** @param {Choices} choices */
function formOf({ design_options: options }) {
  const named = (/** @type {string[]} */ names) =>
    names.flatMap((name) => options.find((each) => each.name === name) ?? []);
  const others = options.filter(({ name }) => !USUAL.includes(name) && !USUAL_FLAGS.includes(name));
  const form = el(
    "form",
    { class: "form" },
    el("h2", {}, "Requirements"),
    el("div", { class: "fields" }, named(USUAL).map(fieldOf)),
    named(USUAL_FLAGS).map(fieldOf),
    el("details", {}, el("summary", {}, "Growth, shape and room"), el("div", { class: "fields" }, others.map(fieldOf))),
    el("div", { class: "actions" }, el("button", { class: "primary" }, "Work it out")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    go(href("design", valuesOf(form)));
  });
  return form;
}

/** @param {DesignOption} option */
function fieldOf({ name, label, help, values }) {
  const words = LABELS[name] ?? capitalised(name.replaceAll("-", " "));
  const field = !label
    ? checkField(words, name)
    : values?.length
      ? selectField(words, name, values, "any")
      : textField(words, name, EXAMPLES[label] && `e.g. ${EXAMPLES[label]}`);
  field.title = help;
  return field;
}
