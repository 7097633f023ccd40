import { get, post, remove } from "../../api.js";
import { el } from "../../dom.js";

/** @import { Run } from "../../runs/records.js" */

const FIRST_PAUSE_MS = 30;
const LONGEST_PAUSE_MS = 500;

/** The buttons that start and cancel a run, and its progress. */
export class Runner {
  #runButton = el("button", { class: "primary" }, "Run");
  #progress = el("progress", { max: 1, "aria-label": "Progress", hidden: true });
  #cancelButton = el("button", { type: "button", hidden: true, onclick: () => (this.#isCancelled = true) }, "Cancel");
  #isCancelled = false;
  element = el("div", { class: "actions" }, this.#runButton, this.#progress, this.#cancelButton);

  get isBusy() {
    return this.#runButton.disabled;
  }

  /**
   * @param {unknown} scenario
   * @returns {Promise<Run>}
   */
  start(scenario) {
    return this.#whileBusy(() => post("/api/runs", scenario));
  }

  /**
   * Waits for a run to end. If the user turns to another first, it is cancelled.
   * @param {string} id
   * @param {AbortSignal} signal
   * @returns {Promise<Run>}
   */
  follow(id, signal) {
    const route = `/api/runs/${encodeURIComponent(id)}`;
    return this.#whileBusy(async () => {
      for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(LONGEST_PAUSE_MS, 1.5 * pauseMs)) {
        const run = /** @type {Run} */ (await get(route));
        if (run.state !== "running") {
          return run;
        }
        this.#progress.value = run.progress;
        if (this.#isCancelled || signal.aborted) {
          this.#cancelButton.disabled = true;
          await remove(route);
        }
        await new Promise((resume) => setTimeout(resume, pauseMs));
      }
    });
  }

  /** @param {() => Promise<Run>} work */
  async #whileBusy(work) {
    this.#showBusy(true);
    try {
      return await work();
    } finally {
      this.#showBusy(false);
    }
  }

  /** @param {boolean} isBusy */
  #showBusy(isBusy) {
    const hadFocus = this.element.contains(document.activeElement);
    this.#isCancelled = this.#cancelButton.disabled = false;
    this.#runButton.disabled = isBusy;
    this.#progress.hidden = this.#cancelButton.hidden = !isBusy;
    this.#progress.removeAttribute("value");
    if (hadFocus) {
      (isBusy ? this.#cancelButton : this.#runButton).focus();
    }
  }
}
