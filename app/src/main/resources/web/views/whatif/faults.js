// The list of faults in the form. Each is kept as its text, KIND TARGET [VALUE] [at TIME] [for TIME].

import { el, field, fill } from "../../dom.js";
import { setValue } from "../../forms.js";
import { faultsOf, linksOf, nameOf, resolve, target } from "./targets.js";

/** @import { Fabric } from "../../fabric.js" */
/** @import { Pick } from "../../map/pointing.js" */

/** @typedef {{name: string, usage: string}} FaultKind */

/** @type {Record<string, string>} By the word in a kind's usage, or by the kind where the word says too little. */
const EXAMPLES = {
  PORT: "NODE:PORT",
  GENxLANES: "3.0x8",
  DB: "3dB",
  CELSIUS: "85",
  YEARS: "5",
  RADIUS: "10mm",
  PERIOD: "1ms",
  RATE: "1e-6",
  rate: "1xEDR",
};

export class FaultList {
  #rows = el("div", { class: "faults" });
  #picked = el("div", { class: "picked", "aria-live": "polite" });
  #switches;
  #fabric;
  #kinds;
  /** @type {WeakMap<Element, () => string>} */
  #readers = new WeakMap();
  #addButton = el("button", { type: "button", onclick: () => this.#add("switch-down") }, "Add a fault");

  /**
   * @param {Fabric} fabric
   * @param {FaultKind[]} kinds
   */
  constructor(fabric, kinds) {
    this.#fabric = fabric;
    this.#kinds = kinds;
    const switches = fabric.nodes.filter((node) => node.kind === "switch");
    const names = switches.map((node) => el("option", { value: target(fabric, node) }, node.name));
    this.#switches = el("datalist", { id: "switches" }, names);
    const hint = el("span", { class: "muted" }, " or pick on the map");
    this.element = el("div", {}, this.#rows, this.#switches, this.#picked, el("p", {}, this.#addButton, hint));
  }

  /** @returns {string[]} */
  get texts() {
    return [...this.#rows.children].flatMap((row) => this.#readers.get(row)?.() ?? []);
  }

  set texts(texts) {
    if (texts.join("\n") !== this.texts.join("\n")) {
      fill(
        this.#rows,
        texts.map((text) => this.#row(text)),
      );
    }
  }

  /** The indexes of those that the faults name. */
  get links() {
    return this.texts.flatMap((text) => linksOf(this.#fabric, this.#parse(text).target)).map((link) => link.index);
  }

  /**
   * Offers to fail or degrade it.
   * @param {Pick} pick
   */
  offer(pick) {
    const buttons = Object.entries(faultsOf(this.#fabric, pick)).map(([words, text]) =>
      el("button", { type: "button", class: "primary", onclick: () => this.#add(text) }, words),
    );
    fill(this.#picked, buttons.length > 0 && [el("p", {}, nameOf(pick)), el("div", { class: "row" }, buttons)]);
  }

  /** @param {string} text */
  #add(text) {
    this.#rows.appendChild(this.#row(text)).querySelector("select")?.focus();
    this.offer({});
    this.#changed();
  }

  #changed() {
    this.element.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** @param {string} text */
  #row(text) {
    const given = this.#parse(text);
    const input = (/** @type {string} */ value, placeholder = "") =>
      el("input", { value, placeholder, autocomplete: "off", spellcheck: "false" });
    const kind = el("select", {}, this.#kindOptions());
    const [where, value] = [input(given.target), input(given.value)];
    const [at, lasts] = [input(given.at, "0"), input(given.lasts, "ever")];
    const valueField = field("Value", value);
    const meaning = el("p", { class: "remark" });
    const adapt = () => {
      const [, targetWord = "", valueWord] = this.#usage(kind.value);
      where.placeholder = EXAMPLES[targetWord] ?? targetWord;
      where.setAttribute("list", targetWord === "SWITCH" ? this.#switches.id : "");
      value.placeholder = EXAMPLES[kind.value] ?? EXAMPLES[valueWord] ?? "";
      valueField.hidden = !valueWord;
      const name = nameOf(resolve(this.#fabric, where.value.trim()));
      meaning.textContent = where.value.includes(name) ? "" : name;
    };
    const remove = () => {
      row.remove();
      this.#addButton.focus();
      this.#changed();
    };
    const row = el(
      "fieldset",
      { "aria-label": "Fault", oninput: adapt, onchange: adapt },
      el("button", { type: "button", class: "remove", "aria-label": "Remove this fault", onclick: remove }, "×"),
      field("Fault", kind),
      field("Where", where),
      el("div", { class: "fields" }, valueField, field("At", at), field("For", lasts)),
      meaning,
    );
    const clause = (/** @type {string} */ word, /** @type {HTMLInputElement} */ time) =>
      time.value.trim() && `${word} ${time.value.trim()}`;
    this.#readers.set(row, () =>
      [kind.value, where.value.trim(), !valueField.hidden && value.value.trim(), clause("at", at), clause("for", lasts)]
        .filter(Boolean)
        .join(" "),
    );
    setValue(kind, given.kind);
    adapt();
    return row;
  }

  #kindOptions() {
    const groupOf = (/** @type {FaultKind} */ { name }) =>
      name.endsWith("-down") ? "Fail" : name.endsWith("-up") ? "Repair" : "Degrade";
    return ["Fail", "Degrade", "Repair"].map((label) => {
      const members = this.#kinds.filter((kind) => groupOf(kind) === label);
      return el(
        "optgroup",
        { label },
        members.map(({ name }) => el("option", { value: name }, name)),
      );
    });
  }

  /** @param {string} name */
  #usage(name) {
    return this.#kinds.find((kind) => kind.name === name)?.usage.split(" ") ?? [];
  }

  /** @param {string} text */
  #parse(text) {
    const [, kind = "", rest = "", at = "", lasts = ""] = /^(\S*)(.*?)(?: at (.+?))?(?: for (.+))?$/.exec(text) ?? [];
    const [, target = rest, value = ""] = (this.#usage(kind)[2] && /^(.+?) (\S+(?: over .+)?)$/.exec(rest)) || [];
    return { kind, target: target.trim(), value, at, lasts };
  }
}
