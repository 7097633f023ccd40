// Break things, run traffic, and see before and after.

import { get, post } from "../api.js";
import { el, problem } from "../dom.js";
import { Camera } from "../map/camera.js";
import { plainColouring } from "../map/colouring.js";
import { FabricMap } from "../map/fabric-map.js";
import { headline, notices, remark } from "../parts.js";
import { currentRoute, go, href } from "../router.js";
import { withFaults, withNames } from "../runs/faults.js";
import { Replay } from "../runs/replay.js";
import { runResult } from "../runs/result.js";
import { isComplete, verdictOf } from "../runs/verdict.js";
import { Slot } from "../slot.js";
import { awaiting } from "./awaiting.js";
import { RunForm } from "./whatif/form.js";
import { Runner } from "./whatif/runner.js";

/** @import { Fabric } from "../fabric.js" */
/** @import { Pick } from "../map/pointing.js" */
/** @import { Frames, Job, Run } from "../runs/records.js" */
/** @import { Choices } from "./whatif/form.js" */

const NAME = "whatif";
const TIMEOUT_HINT =
  "Most of that time is one stall, since lost packets wait for the ACK timeout." +
  " To see the fabric once it is rerouted, give the job a later start.";

/**
 * @param {Fabric} fabric
 * @returns {import("../shell.js").View}
 */
export function whatIfView(fabric) {
  return awaiting(async () => new WhatIf(fabric, await get("/api/choices")));
}

class WhatIf {
  #fabric;
  #form;
  #maps;
  #replay;
  #runner = new Runner();
  #head = new Slot();
  #body = new Slot();
  #staleNote = el("p", { class: "stale", hidden: true }, "The form has changed since this run. Run it again.");
  /** @type {string | null | undefined} The run that the URL names. */
  #runId;
  /** @type {string | undefined} The request whose result is shown. */
  #answered;

  /**
   * @param {Fabric} fabric
   * @param {Choices} choices
   */
  constructor(fabric, choices) {
    this.#fabric = fabric;
    const options = { camera: new Camera(), onPick: (/** @type {Pick} */ pick) => this.#pick(pick) };
    this.#maps = { before: new FabricMap(fabric, options), after: new FabricMap(fabric, options) };
    this.#replay = new Replay(fabric, this.#maps);
    this.#form = new RunForm(fabric, choices, this.#runner.element);
    this.#form.element.addEventListener("change", () => this.#keepInUrl());
    this.#form.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#follow(this.#start());
    });
    this.#head.element.ariaLive = "polite";
    const sheet = [this.#staleNote, this.#head.element, this.#replay.element, this.#body.element];
    const aside = el("aside", {}, this.#form.element);
    this.element = el("div", { class: "split" }, aside, el("div", { class: "sheet result" }, sheet));
  }

  /** @param {URLSearchParams} parameters */
  show(parameters) {
    this.#form.show(parameters);
    const id = parameters.get("run");
    if (this.#runner.isBusy) {
      this.#keepInUrl();
    } else if (id !== this.#runId) {
      this.#open(id);
    }
    this.#refresh();
  }

  #keepInUrl() {
    const target = href(NAME, { ...this.#form.parameters, run: this.#runId ?? undefined });
    if (currentRoute().view === NAME && target !== location.hash) {
      go(target, { replace: true });
    }
  }

  /** @param {Pick} pick */
  #pick(pick) {
    const witness = witnessOf(pick);
    Object.values(this.#maps).forEach((map) => map.highlight(pick.node || pick.link ? witness : undefined));
    this.#form.faults.offer(pick);
  }

  async #start() {
    this.#pick({});
    const run = /** @type {Run} */ (await post("/api/runs", this.#form.request));
    this.#runId = String(run.id);
    this.#keepInUrl();
    return run;
  }

  /** @param {string | null} id */
  #open(id) {
    this.#runId = id;
    if (id === null) {
      this.#clear();
      this.#head.show(remark("Choose faults and traffic, and run. The same traffic also runs without the faults."));
    } else {
      this.#follow(get(`/api/runs/${encodeURIComponent(id)}`));
    }
  }

  /** @param {Promise<Run>} begun */
  #follow(begun) {
    this.#clear();
    const ask = async (/** @type {AbortSignal} */ signal) => {
      const run = await this.#runner.follow(begun);
      return { run, frames: run.state === "done" && (await get(`/api/runs/${run.id}/frames`, {}, signal)) };
    };
    this.#head.load("Running…", ask, ({ run, frames }) => this.#present(run, frames));
  }

  /**
   * @param {Run} run
   * @param {Frames} frames
   */
  #present(run, frames) {
    if (run.state !== "done") {
      return run.state === "failed" ? problem(run.error) : remark("The run was cancelled.");
    }
    this.#answered = run.request;
    this.#refresh();
    this.#replay.show(frames, run.faults);
    const result = withNames(run, this.#fabric);
    this.#body.show(runResult(result), notices(run.after.notices));
    const file = el(
      "a",
      { download: "scenario.yaml", href: `/api/runs/${run.id}/scenario.yaml` },
      "Download the scenario",
    );
    return [
      headline(verdictOf(result)),
      run.after.workloads.some(waitedForTimeout) && el("p", {}, TIMEOUT_HINT),
      remark(file, " to run it again with ", el("code", {}, "ibtwin simulate"), "."),
    ];
  }

  #clear() {
    this.#answered = undefined;
    this.#replay.clear();
    this.#body.show();
    this.#refresh();
  }

  #refresh() {
    this.#staleNote.hidden = !this.#answered || this.#answered === JSON.stringify(this.#form.request);
    if (!this.#answered) {
      this.#maps.after.colour(
        withFaults(plainColouring(this.#fabric.links.length), this.#fabric, this.#form.faults.links),
      );
    }
  }
}

/** @param {Job} job */
function waitedForTimeout(job) {
  const isMostlyStalled = (job.longest_stall_ns ?? 0) > job.completion_ns / 2;
  return isComplete(job) && !job.streams?.length && Boolean(job.retransmitted_packets) && isMostlyStalled;
}

/** @param {Pick} pick */
function witnessOf({ node, link }) {
  return { nodes: node ? [node.index] : [], links: (link ? [link] : (node?.links ?? [])).map((each) => each.index) };
}
