// A job's figures, before and after side by side.

import { el, table } from "../dom.js";
import { capitalised, count, duration, number } from "../format.js";
import { remark, shortTable } from "../parts.js";
import { binaryBytes, change, figure, gbps } from "../units.js";
import { isComplete } from "./verdict.js";

/** @import { Column } from "../dom.js" */
/** @import { Job, Stream } from "./records.js" */

/**
 * @typedef {object} Figure
 * @property {string} name
 * @property {(job: Job) => number | null | undefined} of
 * @property {(value: number) => string} format
 * @property {boolean} [needsEnd] whether it means anything only of a job that completes
 */

/** @type {Figure[]} */
const FIGURES = [
  { name: "Completion time", of: (job) => job.completion_ns, format: duration, needsEnd: true },
  { name: "Step time", of: (job) => job.step_time_ns, format: duration, needsEnd: true },
  { name: "Exposed communication", of: (job) => job.exposed_communication_ns, format: duration, needsEnd: true },
  { name: "Requests a second", of: (job) => job.requests_per_second, format: number, needsEnd: true },
  { name: "Response time, 99%", of: (job) => job.response_time_p99_ns, format: duration, needsEnd: true },
  { name: "Bus bandwidth", of: (job) => job.bus_bandwidth_gbps, format: gbps, needsEnd: true },
  { name: "Throughput of a rank, mean", of: (job) => job.mean_host_gbps, format: gbps, needsEnd: true },
  { name: "Throughput of a rank, least", of: (job) => job.min_host_gbps, format: gbps, needsEnd: true },
  { name: "Slowdown by the other jobs", of: (job) => job.slowdown, format: (ratio) => `×${figure(ratio, 3)}` },
  { name: "Message latency, median", of: (job) => job.message_latency.p50_ns || null, format: duration },
  { name: "Message latency, 99%", of: (job) => job.message_latency.p99_ns || null, format: duration },
  { name: "Longest stall", of: (job) => job.longest_stall_ns, format: (ns) => (ns ? duration(ns) : "none") },
  { name: "Delivered", of: (job) => job.delivered_bytes, format: binaryBytes },
  { name: "Of that, within hosts", of: (job) => job.host_link_bytes || null, format: binaryBytes },
  { name: "Failed messages", of: (job) => job.failed_messages, format: number },
  { name: "Packets sent again", of: (job) => job.retransmitted_packets, format: number },
  { name: "Packets out of order", of: (job) => job.reordered_packets, format: number },
];

/**
 * @param {Job} after
 * @param {Job} [before] the same job on the healthy fabric
 */
export function jobFigures(after, before) {
  const jobs = before ? [before, after] : [after];
  const isStreaming = Boolean(after.streams?.length);
  const rows = FIGURES.filter((row) => jobs.some(row.of) && !(isStreaming && row.needsEnd));
  /** @type {Column<Figure>[]} */
  const columns = before
    ? [column("Before", before), column("After", after), changeColumn(before, after)]
    : [column("Value", after)];
  return [
    remark(jobSentence(after)),
    el("div", { class: "table figures" }, table(rows, [{ title: "Figure", cell: (row) => row.name }, ...columns])),
    after.streams?.length ? streamFigures(after.streams, before?.streams) : undefined,
  ];
}

/** @param {Job} job */
export function jobSentence({ workload, ranks, hosts }) {
  return `${capitalised(workload)}; ${count(ranks, "rank")} on ${count(hosts, "host")}.`;
}

/**
 * @param {Figure} row
 * @param {Job} job
 */
function valueOf(row, job) {
  return row.needsEnd && !isComplete(job) ? null : (row.of(job) ?? null);
}

/**
 * @param {string} title
 * @param {Job} job
 * @returns {Column<Figure>}
 */
function column(title, job) {
  const cell = (/** @type {Figure} */ row) => {
    const value = valueOf(row, job);
    return value !== null ? row.format(value) : row.needsEnd ? "fails" : "–";
  };
  return { title, cell, numeric: true };
}

/**
 * @param {Job} before
 * @param {Job} after
 * @returns {Column<Figure>}
 */
function changeColumn(before, after) {
  const cell = (/** @type {Figure} */ row) => {
    const [old, now] = [valueOf(row, before), valueOf(row, after)];
    return old && now !== null && row.format(now) !== row.format(old) ? change(now / old) : "";
  };
  return { title: "Change", cell, numeric: true };
}

/**
 * @param {Stream[]} streams
 * @param {Stream[] | undefined} healthy
 */
function streamFigures(streams, healthy) {
  /** @type {(title: string, show: (stream: Stream) => string) => Column<Stream>} */
  const compared = (title, show) => ({
    title,
    numeric: true,
    cell: (stream, index) => [...new Set([healthy?.[index] ?? stream, stream].map(show))].join(" → "),
  });
  const time = (/** @type {number | undefined} */ ns) => (ns === undefined ? "–" : duration(ns));
  const columns = [
    { title: "Stream", cell: (/** @type {Stream} */ stream) => stream.name },
    compared("Worst latency", (stream) => time(stream.worst_latency_ns)),
    compared("Jitter", (stream) => time(stream.jitter_ns)),
    compared("Deadline", (stream) => time(stream.deadline_ns)),
    compared("Margin", (stream) => time(stream.margin_ns)),
    compared("Missed", (stream) => number(stream.missed_deadlines)),
    compared("Messages", (stream) => number(stream.messages)),
  ];
  return [
    shortTable(streams, columns, streams.length),
    remark("Times are the worst that were observed, and no bounds."),
  ];
}
