// A run, as player_data.c writes it. Times are picoseconds. The places of the machine are its
// ranks, and after them its other vertices.
import { unpackSort } from "./sort.js";
import { roundStops, stageStops } from "./stops.js";

/**
 * @typedef {object} Step
 * @property {(typeof STEP_KINDS)[number]} kind
 * @property {number} start
 * @property {number} end
 * @property {number} from the place where it happens, or where a transfer starts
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
 * @property {number} message its index
 * @property {string} resource what a pipelined message holds
 * @property {string} cargo what the message carries, if that is known
 * @property {boolean} isCritical
 * @property {boolean} inBackground a non-blocking collective does it, beside the rank's own work
 */

/** @typedef {{ round: number, hops: Step[], end: number }} Message */

/**
 * @typedef {[from: number, to: number, busy: number, bytes: number, transfers: number]} ChannelRow
 * @typedef {{ rank: number, since: number, peer: number, words: string }} Stuck
 */

/**
 * @typedef {object} Machine
 * @property {[node: number, x: number, y: number, ...busy: number[]][]} ranks
 * @property {[node: number, x: number, y: number, name: string][]} vertices a switch's node is -1
 * @property {[from: number, to: number][]} links
 * @property {ChannelRow[]} channels busiest first
 * @property {Record<string, number[]>} routes the places that "FROM TO" goes through and ends at
 */

/**
 * @typedef {object} RunData
 * @property {number} ranks
 * @property {number} end
 * @property {boolean} isPipelined then ports have steps of their own, beside the transfers
 * @property {number} keptUntil the steps that start from here on are known only as activity
 * @property {number} bandSize the ranks in a row of the activity and of the traffic
 * @property {string[]} names
 * @property {number[][]} steps
 * @property {[round: number, cargo: number][]} messages
 * @property {number[]} critical indexes of steps
 * @property {number[]} background likewise
 * @property {number[][][] | null} activity percent busy, by band, lane and column
 * @property {[messages: number, bytes: number][][]} traffic by sending and receiving band
 * @property {Machine | null} machine
 * @property {import("./sort.js").KeyData | null} keys
 * @property {import("./collective.js").HoldingData | null} holdings
 * @property {Stuck[]} stuck
 */

/** @typedef {ReturnType<typeof unpackRun>} Run */

const STEP_KINDS = /** @type {const} */ ([
  "transfer",
  "compute",
  "link",
  "idle",
  "overhead",
  "booking",
  "send",
  "receive",
]);
const [TRANSFER, FIRST_BOOKING] = [0, STEP_KINDS.indexOf("booking")];

/**
 * In order of their start.
 * @param {RunData} data
 * @returns {Step[]}
 */
function unpackSteps(data) {
  let start = 0;
  // Indexing is several times as fast as destructuring, in code that runs only once.
  const steps = data.steps.map((row) => ({
    kind: STEP_KINDS[row[0]],
    start: (start += row[1]),
    end: start + row[2],
    from: row[3],
    phase: data.names[row[4]],
    bytes: row[5],
    ops: row[6],
    to: row[7] ?? row[3],
    source: row[8] ?? row[3],
    destination: row[9] ?? row[3],
    latency: row[0] === TRANSFER ? row[10] : 0,
    resource: row[0] >= FIRST_BOOKING ? data.names[row[10]] : "",
    queued: row[11] ?? 0,
    tag: row[12] ?? -1,
    site: data.names[row[13]] ?? "",
    message: row[14] ?? -1,
    cargo: data.names[data.messages[row[14]]?.[1]] ?? "",
    isCritical: false,
    inBackground: false,
  }));
  for (const index of data.critical) steps[index].isCritical = true;
  for (const index of data.background) steps[index].inBackground = true;
  return steps;
}

/**
 * Those whose round is known, in order of their start.
 * @param {RunData} data
 * @param {Step[]} steps
 */
function gatherMessages(data, steps) {
  /** @type {Map<number, Message>} */
  const messages = new Map();
  for (const step of steps) {
    const round = data.messages[step.message]?.[0];
    const message = messages.get(step.message);
    if (message) {
      message.hops.push(step);
      message.end = step.end;
    } else if (round !== undefined) {
      messages.set(step.message, { round, hops: [step], end: step.end });
    }
  }
  return [...messages.values()];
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
  const messages = gatherMessages(data, steps);
  const sort = data.keys && unpackSort(data.keys, data.names);
  const rounds = roundStops(data, steps, messages);
  return {
    ...data,
    sort,
    rounds,
    stops: sort ? stageStops(sort, messages) : rounds,
    steps,
    criticalSteps,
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
