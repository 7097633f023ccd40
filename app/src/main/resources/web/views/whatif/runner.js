import { get, remove } from "../../api.js";
import { el } from "../../dom.js";

/** @import { Run } from "../../runs/records.js" */

const FIRST_PAUSE_MS = 30;
const LONGEST_PAUSE_MS = 500;

/** The buttons that start and cancel a run, and its progress. */
export class Runner {
  #runButton = el("button", { class: "primary" }, "Run");
  #progress = el("progress", { max: 1, "aria-label": "Progress", hidden: true });
  #cancelButton = el("button", { type: "button", hidden: true, onclick: () => this.#cancel() }, "Cancel");
  #isCancelled = false;
  element = el("div", { class: "actions" }, this.#runButton, this.#progress, this.#cancelButton);

  get isBusy() {
    return this.#runButton.disabled;
  }

  /**
   * Waits for a run to end.
   * @param {Promise<Run>} begun
   */
  async follow(begun) {
    this.#showBusy(true);
    try {
      let run = await begun;
      for (let pauseMs = FIRST_PAUSE_MS; run.state === "running"; pauseMs = Math.min(LONGEST_PAUSE_MS, 1.5 * pauseMs)) {
        await new Promise((resume) => setTimeout(resume, pauseMs));
        run = await (this.#isCancelled ? remove : get)(`/api/runs/${run.id}`);
        this.#progress.value = run.progress;
      }
      return run;
    } finally {
      this.#showBusy(false);
    }
  }

  #cancel() {
    this.#isCancelled = true;
    this.#cancelButton.textContent = "Cancelling…";
  }

  /** @param {boolean} isBusy */
  #showBusy(isBusy) {
    const hadFocus = this.element.contains(document.activeElement);
    this.#isCancelled = false;
    this.#cancelButton.textContent = "Cancel";
    this.#runButton.disabled = isBusy;
    this.#progress.hidden = this.#cancelButton.hidden = !isBusy;
    this.#progress.removeAttribute("value");
    if (hadFocus) {
      (isBusy ? this.#cancelButton : this.#runButton).focus();
    }
  }
}
