// The report of simulate.

import { el, fill } from "../dom.js";
import { fabricOf } from "../fabric.js";
import { stillMap } from "../map/still-map.js";
import { withNames } from "../runs/faults.js";
import { jobSentence } from "../runs/figures.js";
import { Replay } from "../runs/replay.js";
import { runResult } from "../runs/result.js";
import { verdictOf } from "../runs/verdict.js";

/** @import { Content, Data } from "./main.js" */

/**
 * @param {Data<unknown>} data
 * @returns {Content}
 */
export function simulationReport({ answers }) {
  const fabric = fabricOf(answers["/api/fabric"]);
  const run = withNames(answers["/api/runs/1"], fabric);
  const element = el("div");
  const replay = new Replay(fabric, {
    after: { element, colour: (colouring) => fill(element, stillMap(fabric, { colouring })) },
  });
  replay.show(answers["/api/runs/1/frames"], run.faults);
  const jobs = run.after.workloads.map((job) => el("p", {}, jobSentence(job)));
  return { verdict: verdictOf(run), body: [jobs, replay.element, runResult(run)] };
}
