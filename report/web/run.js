// A run, as player_data.c writes it. Times are picoseconds, and nodes go by their rank's number.
import { unpackStages } from "./stages.js";

/**
 * @typedef {object} Step
 * @property {"transfer" | "compute" | "link" | "idle"} kind
 * @property {number} start
 * @property {number} end
 * @property {number} from where it happens, or where a transfer starts
 * @property {number} to where a transfer ends; otherwise the same as `from`
 * @property {number} source of the message
 * @property {number} destination of the message
 * @property {number} bytes
 * @property {number} ops
 * @property {number} latency
 * @property {number} queued how long it waited for ports and channels
 * @property {number} tag
 * @property {string} phase
 * @property {string} site
 * @property {boolean} isCritical
 */

/**
 * @typedef {[from: number, to: number, busy: number, bytes: number, transfers: number]} ChannelRow
 * @typedef {[time: number, label: number, count: number, keys: (number | string)[]]} SnapshotRow
 * @typedef {{ rank: number, since: number, peer: number, words: string }} Stuck
 */

/**
 * @typedef {object} Machine
 * @property {[node: number, x: number, y: number, ...busy: number[]][]} nodes
 * @property {[number, number][]} links
 * @property {ChannelRow[]} channels busiest first
 * @property {Record<string, number[]>} routes the ranks between "FROM TO", for cut-through
 */

/**
 * @typedef {object} RunData
 * @property {number} ranks
 * @property {number} end
 * @property {number} keptUntil the steps that start from here on are known only as activity
 * @property {number} bandSize the ranks in a row of the activity and of the traffic
 * @property {string[]} names
 * @property {number[][]} steps
 * @property {number[]} critical indexes of steps
 * @property {number[][][] | null} activity percent busy, by band, lane and column
 * @property {[messages: number, bytes: number][][]} traffic by sending and receiving band
 * @property {Machine | null} machine
 * @property {{ places: number[], ranks: SnapshotRow[][] } | null} keys both by rank
 * @property {Stuck[]} stuck
 */

/** @typedef {ReturnType<typeof unpackRun>} Run */

const STEP_KINDS = /** @type {const} */ (["transfer", "compute", "link", "idle"]);

/**
 * In order of their start.
 * @param {RunData} data
 * @returns {Step[]}
 */
function unpackSteps(data) {
  const critical = new Set(data.critical);
  let start = 0;
  return data.steps.map((row, index) => {
    const [kind, delay, duration, from, phase, bytes, ops, to = from, ...message] = row;
    const [source = from, destination = from, latency = 0, queued = 0, tag = -1, site] = message;
    start += delay;
    return {
      kind: STEP_KINDS[kind],
      start,
      end: start + duration,
      from,
      to,
      source,
      destination,
      bytes,
      ops,
      latency,
      queued,
      tag,
      phase: data.names[phase],
      site: data.names[site] ?? "",
      isCritical: critical.has(index),
    };
  });
}

/**
 * The stretches of the critical path that are in one phase.
 * @param {Step[]} criticalSteps
 */
function findPhaseSpans(criticalSteps) {
  /** @type {{ phase: string, start: number, end: number }[]} */
  const spans = [];
  for (const { phase, start, end } of criticalSteps) {
    const last = spans.at(-1);
    if (last?.phase === phase) last.end = end;
    else spans.push({ phase, start, end });
  }
  return spans;
}

/**
 * The data, with all that the pictures work out from it.
 * @param {RunData} data
 */
export function unpackRun(data) {
  const steps = unpackSteps(data);
  const criticalSteps = steps.filter((step) => step.isCritical);
  return {
    ...data,
    ...unpackStages(data),
    steps,
    criticalSteps,
    transfers: steps.filter((step) => step.kind === "transfer"),
    phaseSpans: findPhaseSpans(criticalSteps),
  };
}

/**
 * @param {Run} run
 * @param {number} time
 */
export function stepsUnderWay(run, time) {
  return run.steps.filter((step) => step.start <= time && time < step.end);
}
