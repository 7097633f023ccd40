// What the user asks of a run, as a form, as a URL's parameters, and as the body of a request.

import { el } from "../../dom.js";
import { selectField, setValues, textField, valuesOf } from "../../forms.js";
import { remark } from "../../parts.js";
import { FaultList } from "./faults.js";

/** @import { Fabric } from "../../fabric.js" */
/** @import { FaultKind } from "./faults.js" */

/**
 * @typedef {object} Choices
 * @property {string[]} workloads
 * @property {string[]} routing_engines
 * @property {FaultKind[]} faults
 * @property {{workloads: string[], faults: string[]}} [scenario]
 */

const JOB_KEYS = ["workload", "size", "hosts", "placement", "start", "failover"];
const SETTING_KEYS = ["adaptive", "engine", "ack-timeout", "congestion-control"];
/** In the URL, where a missing list would mean the scenario's own. */
const NO_FAULTS = "none";

export class RunForm {
  #choices;
  #job;

  /**
   * @param {Fabric} fabric
   * @param {Choices} choices
   * @param {HTMLElement} buttons
   */
  constructor(fabric, choices, buttons) {
    this.#choices = choices;
    this.faults = new FaultList(fabric, choices.faults);
    const own = choices.scenario && "as in the scenario";
    this.#job = el(
      "fieldset",
      { class: "plain" },
      pair(textField("Size", "size", "e.g. 16MiB"), textField("Hosts", "hosts", "all")),
      pair(
        selectField("Placement", "placement", ["packed", "scattered", "random", "fragmented"], "ordered"),
        textField("Start", "start", "0"),
      ),
      remark("With a later start, such as 1s, the manager has rerouted before the job begins."),
      textField("Failover", "failover", "none"),
    );
    this.element = el(
      "form",
      { class: "form" },
      el("h2", {}, "Faults"),
      this.faults.element,
      el("h2", {}, "Traffic"),
      selectField("Workload", "workload", choices.workloads, own),
      this.#job,
      el("h2", {}, "Fabric"),
      pair(
        selectField("Routing", "routing", choices.routing_engines, own ?? "as served"),
        switchField("Adaptive routing", "adaptive", own),
      ),
      pair(
        switchField("Congestion control", "congestion-control", own),
        textField("ACK timeout", "ack-timeout", "e.g. 14 or 67ms"),
      ),
      selectField("Engine", "engine", own ? ["packet", "flow"] : ["flow"], own ?? "packet"),
      remark("The flow engine is far faster on large jobs, and shows no congestion."),
      buttons,
    );
  }

  /** @param {URLSearchParams} parameters */
  show(parameters) {
    setValues(this.element, Object.fromEntries(parameters));
    const given = parameters.get("faults");
    this.faults.texts = given === NO_FAULTS ? [] : (given?.split("\n") ?? this.#choices.scenario?.faults ?? []);
    this.#job.hidden = this.#job.disabled = !valuesOf(this.element).workload;
  }

  get parameters() {
    const faults = this.faults.texts.join("\n") || (this.#choices.scenario && NO_FAULTS);
    return { ...valuesOf(this.element), faults };
  }

  /** The scenario to post, which holds only what differs from a served one. */
  get request() {
    const values = valuesOf(this.element);
    const only = (/** @type {string[]} */ keys) =>
      Object.fromEntries(Object.entries(values).filter(([key]) => keys.includes(key)));
    return {
      // A scenario's expectations are about its own workloads.
      ...(values.workload && { workloads: [only(JOB_KEYS)], expect: [] }),
      ...(values.routing && { routing: { engine: values.routing } }),
      settings: only(SETTING_KEYS),
      faults: this.faults.texts,
    };
  }
}

/** @param {HTMLElement[]} fields */
function pair(...fields) {
  return el("div", { class: "fields" }, fields);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {string | undefined} own the words for what a scenario says, if one is served
 */
function switchField(label, name, own) {
  return selectField(label, name, own ? ["on", "off"] : ["on"], own ?? "off");
}
