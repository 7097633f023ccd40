import { el, fill, problem } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** A part of a view that waits for the server. A late answer to an earlier question never replaces a newer one. */
export class Slot {
  element = el("div");
  #pending = new AbortController();

  /**
   * Shows that it waits, and then the answer or why there is none.
   * @template T
   * @param {string} waiting such as "Tracing…"
   * @param {(signal: AbortSignal) => Promise<T>} ask
   * @param {(answer: T) => Child} present called only if nothing else has been asked since
   */
  async load(waiting, ask, present) {
    this.show(el("p", { class: "muted", role: "status" }, waiting));
    this.element.ariaBusy = "true";
    const { signal } = this.#pending;
    try {
      const answer = await ask(signal);
      if (!signal.aborted) {
        this.show(present(answer));
      }
    } catch (error) {
      if (!signal.aborted) {
        this.show(problem(error));
      }
    }
  }

  /** @param {Child[]} children */
  show(...children) {
    this.#pending.abort();
    this.#pending = new AbortController();
    this.element.ariaBusy = null;
    fill(this.element, children);
  }
}
