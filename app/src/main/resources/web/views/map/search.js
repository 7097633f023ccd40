import { el, field, fill } from "../../dom.js";
import { count } from "../../format.js";
import { matches } from "./matches.js";

/** @import { Fabric, FabricNode } from "../../fabric.js" */

const MOST_LISTED = 10;

/** A box that lists the nodes that match while the user types. */
export class Search {
  #fabric;
  #listeners;
  #input = el("input", {
    type: "search",
    placeholder: "Name, GUID, LID",
    role: "combobox",
    autocomplete: "off",
    spellcheck: "false",
    "aria-controls": "matches",
    "aria-expanded": "false",
    "aria-keyshortcuts": "/",
    oninput: () => this.#search(),
    onblur: () => this.#close(),
    onkeydown: (event) => this.#onKey(event),
  });
  #list = el("ul", { id: "matches", role: "listbox", "aria-label": "Matches" });
  #tally = el("p", { class: "remark", role: "status" });
  // A press on the list must not take the focus, which would close it before the click.
  #popup = el("div", { hidden: true, onmousedown: (event) => event.preventDefault() }, this.#list, this.#tally);
  /** @type {FabricNode[]} */
  #listed = [];
  #active = 0;

  /**
   * @param {Fabric} fabric
   * @param {{onMatches: (nodes: FabricNode[]) => void, onChoose: (node: FabricNode) => void}} listeners
   */
  constructor(fabric, listeners) {
    this.#fabric = fabric;
    this.#listeners = listeners;
    this.element = el("div", { class: "search" }, field("Search", this.#input), this.#popup);
    addEventListener("keydown", (event) => {
      if (event.key === "/" && this.element.isConnected && !(event.target instanceof HTMLInputElement)) {
        event.preventDefault();
        this.#input.select();
        this.#input.focus();
      }
    });
  }

  #search() {
    const found = matches(this.#fabric, this.#input.value);
    const first = found.slice(0, MOST_LISTED);
    this.#listed = first.map(({ node }) => node);
    const options = first.map(({ node, why }, i) =>
      el(
        "li",
        { id: `match-${i}`, role: "option", onclick: () => this.#choose(node) },
        node.name,
        el("small", {}, why),
      ),
    );
    fill(this.#list, options);
    fill(this.#tally, found.length > 0 ? count(found.length, "match", "matches") : "Nothing matches.");
    this.#open(this.#input.value.trim() !== "");
    this.#activate(0);
    this.#listeners.onMatches(found.map(({ node }) => node));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (this.#popup.hidden && (step || event.key === "Enter")) {
      this.#search();
    } else if (step) {
      this.#activate((this.#active + step + this.#listed.length) % this.#listed.length);
    } else if (event.key === "Enter" && this.#listed.length > 0) {
      this.#choose(this.#listed[this.#active]);
    } else if (event.key === "Escape" && !this.#popup.hidden) {
      this.#close();
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {number} index */
  #activate(index) {
    this.#active = index;
    [...this.#list.children].forEach((option, i) => (option.ariaSelected = String(i === index)));
    this.#input.setAttribute("aria-activedescendant", this.#list.children[index]?.id ?? "");
  }

  /** @param {FabricNode} node */
  #choose(node) {
    this.#close();
    this.#listeners.onChoose(node);
  }

  #close() {
    this.#open(false);
    this.#listeners.onMatches([]);
  }

  /** @param {boolean} isOpen */
  #open(isOpen) {
    this.#popup.hidden = !isOpen;
    this.#input.ariaExpanded = String(isOpen);
  }
}
