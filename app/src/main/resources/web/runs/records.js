// The records of runs, as docs/api.md and docs/scenarios.md describe them.

/** @import { Assumption, Notice } from "../parts.js" */

/**
 * @typedef {object} Job
 * @property {string} workload
 * @property {string} engine
 * @property {number} ranks
 * @property {number} hosts
 * @property {number} completion_ns no completion if any message failed
 * @property {number} delivered_bytes
 * @property {number} host_link_bytes
 * @property {number} messages
 * @property {number} failed_messages
 * @property {number} retransmitted_packets
 * @property {number} reordered_packets
 * @property {number | null} mean_host_gbps
 * @property {number | null} min_host_gbps
 * @property {number} [bus_bandwidth_gbps]
 * @property {number} [algorithm_bandwidth_gbps]
 * @property {number} [step_time_ns] this and the next only of training
 * @property {number} [exposed_communication_ns]
 * @property {number} [requests_per_second] this and the next only of storage
 * @property {number} [response_time_p99_ns]
 * @property {{p50_ns: number, p99_ns: number, max_ns: number}} message_latency
 * @property {{virtual_lane: number, cycle: string[]}} [deadlock]
 * @property {Assumption[]} assumptions
 * @property {string} [name] this and the rest only in a scenario
 * @property {number} [longest_stall_ns]
 * @property {number} [slowdown]
 * @property {Stream[]} [streams]
 * @property {{root: string, to: string, virtual_lane: number, branches: string[], victims: unknown[]}[]} [congestion_trees]
 */

/**
 * @typedef {object} Stream
 * @property {string} name
 * @property {number} messages
 * @property {number} missed_deadlines
 * @property {number} [worst_latency_ns]
 * @property {number} [jitter_ns]
 * @property {number} [deadline_ns]
 * @property {number} [margin_ns]
 */

/**
 * @typedef {object} LinkLoad
 * @property {string} from
 * @property {string} to
 * @property {string} rate
 * @property {string} final_rate
 * @property {number} sent_bytes
 * @property {number} busy_ns
 * @property {number} blocked_ns
 */

/**
 * @typedef {object} Outcome
 * @property {boolean} passed
 * @property {string} [routing]
 * @property {number} end_ns
 * @property {number} lost_packets
 * @property {{time_ns: number, kind: string, text: string}[]} timeline
 * @property {string[]} unmet_faults
 * @property {Job[]} workloads
 * @property {{expected: string, observed: string, holds: boolean, stated: boolean}[]} expectations
 * @property {LinkLoad[]} busiest_links
 * @property {LinkLoad[]} most_blocked_links
 * @property {{port: string, worst_raw_ber: number, symbol_errors: number, damaged_packets: number, downs: number}[]} link_errors
 * @property {{from_ns: number[], to_ns: number[], gbps: number[]}} throughput
 * @property {{workload: string, of: "message" | "packet", percentile: number[], latency_ns: number[]}[]} latency_distributions
 * @property {Assumption[]} assumptions
 * @property {Notice[]} [notices]
 */

/** @typedef {{text: string, at_ns: number, for_ns?: number, nodes: number[], links: number[]}} Fault */

/** @typedef {{after: Outcome, before?: Outcome, faults: Fault[]}} Result */

/**
 * @typedef {{id: number, progress: number, request: string} & (
 *   {state: "running"} | {state: "cancelled"} | {state: "failed", error: string} | ({state: "done"} & Result)
 * )} Run
 */

/** @typedef {{from_ns: number, to_ns: number, utilisation_percent: number[], blocking_percent: number[]}} Frame */
/** @typedef {{after: Frame[], before?: Frame[]}} Frames */

export {};
