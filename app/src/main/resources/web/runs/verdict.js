// A run's conclusion, in a sentence.

import { capitalised, count, duration, number } from "../format.js";
import { listed } from "../parts.js";
import { figure, percent } from "../units.js";

/** @import { Verdict } from "../parts.js" */
/** @import { Job, Result, Stream } from "./records.js" */

/** A change of time below this share reads as none. */
const NOTICEABLE = 0.0005;
/** A slowdown from this on is a warning. */
const HARMFUL = 1.05;

/**
 * @param {Result} result
 * @returns {Verdict}
 */
export function verdictOf({ after, before, faults }) {
  const struck = faults.filter((fault) => !after.unmet_faults.includes(fault.text)).map((fault) => fault.text);
  const clauses = after.workloads.map((job, index) => {
    const subject = after.workloads.length > 1 ? `“${job.name}”` : "the job";
    return job.streams?.length
      ? streamsClause(job.streams, after.workloads.length > 1 ? ` of ${subject}` : "")
      : jobClause(subject, job, struck.length ? before?.workloads[index] : undefined);
  });
  const broken = after.expectations.filter((check) => check.stated && !check.holds).map((check) => check.expected);
  const sentence = [
    struck.length ? `with ${listed(struck, 2)}, ` : "",
    clauses.join("; "),
    after.unmet_faults.length ? `; it ends too soon for ${listed(after.unmet_faults, 2)}` : "",
    broken.length ? `; ${listed(broken, 2)} ${broken.length > 1 ? "do" : "does"} not hold` : "",
  ];
  const isHarmed = after.workloads.some((job, index) => (slowdown(job, before?.workloads[index]) ?? 1) >= HARMFUL);
  const isDoubtful = after.unmet_faults.length > 0 || after.workloads.some(hasLosses);
  const tone = !after.passed ? "error" : isHarmed || isDoubtful ? "warning" : "ok";
  return { tone, sentence: `${capitalised(sentence.join(""))}.` };
}

/**
 * @param {string} subject
 * @param {Job} job
 * @param {Job} [healthy] the same job without the faults
 */
export function jobClause(subject, job, healthy) {
  if (!isComplete(job)) {
    const failures = `${number(job.failed_messages)} of its ${count(job.messages, "message")}`;
    return `${subject} does not complete: ${job.deadlock ? "it deadlocks, and " : ""}it loses ${failures}`;
  }
  const takes = `${subject} takes ${duration(job.completion_ns)}`;
  const ratio = slowdown(job, healthy);
  if (!healthy || !ratio) {
    return takes;
  }
  if (Math.abs(ratio - 1) < NOTICEABLE) {
    return `${takes}, the same as before`;
  }
  const relation =
    ratio >= 2 ? `${figure(ratio)} times` : `${percent(Math.abs(ratio - 1))} ${ratio > 1 ? "more" : "less"} than`;
  return `${takes}, ${relation} the ${duration(healthy.completion_ns)} that it took before`;
}

/** @param {Job} job */
export function isComplete(job) {
  return job.failed_messages === 0;
}

/**
 * @param {Stream[]} streams
 * @param {string} owner
 */
function streamsClause(streams, owner) {
  const messages = count(
    streams.reduce((sum, stream) => sum + stream.messages, 0),
    "message",
  );
  const missed = streams.reduce((sum, stream) => sum + stream.missed_deadlines, 0);
  if (missed > 0) {
    return `${number(missed)} of the ${messages}${owner} ${missed > 1 ? "are" : "is"} late or lost`;
  }
  const margins = streams.flatMap((stream) => stream.margin_ns ?? []);
  const margin = margins.length ? ` in time, with at least ${duration(Math.min(...margins))} to spare` : "";
  return `all ${messages}${owner} arrive${margin}`;
}

/**
 * @param {Job} job
 * @param {Job | undefined} healthy
 */
function slowdown(job, healthy) {
  const isComparable = healthy && isComplete(healthy) && isComplete(job) && healthy.completion_ns > 0;
  return isComparable && !job.streams?.length ? job.completion_ns / healthy.completion_ns : undefined;
}

/** @param {Job} job */
function hasLosses(job) {
  return !isComplete(job) || (job.streams ?? []).some((stream) => stream.missed_deadlines > 0);
}
