// The report of simulate.

import { el, fill } from "../dom.js";
import { fabricOf } from "../fabric.js";
import { stillMap } from "../map/still-map.js";
import { Replay } from "../runs/replay.js";
import { runResult } from "../runs/result.js";
import { verdictOf } from "../runs/verdict.js";

/** @import { Result } from "../runs/records.js" */
/** @import { Content, Data } from "./main.js" */

/**
 * @param {Data<unknown>} data
 * @returns {Content}
 */
export function simulationReport({ answers }) {
  const run = /** @type {Result} */ (answers["/api/runs/1"]);
  const fabric = fabricOf(answers["/api/fabric"]);
  const element = el("div");
  const replay = new Replay(fabric, {
    after: { element, colour: (colouring) => fill(element, stillMap(fabric, { colouring, height: 380 })) },
  });
  replay.show(answers["/api/runs/1/frames"], run.faults);
  return { verdict: verdictOf(run), body: [replay.element, runResult(run)] };
}
