// The moments at which stepping stops: after each round of messages, and at each stage of a sort.
import { showCount } from "./words.js";

/** @typedef {import("./run.js").Message} Message */

/**
 * @typedef {object} Stop
 * @property {() => string} title
 * @property {number} time
 * @property {() => Message[]} messages those that led to it
 * @property {number} [round] its number, if it is the end of a round
 * @property {number} [stage] its index, if it is a stage
 */

/** @param {Stop[]} stops */
function inOrderOfTime(stops) {
  stops.forEach((stop, i) => (stop.time = Math.max(stop.time, stops[i - 1]?.time ?? 0)));
  return stops;
}

/**
 * A run without messages stops wherever some work ends.
 * @param {import("./run.js").Step[]} steps
 * @returns {Stop[]}
 */
function workStops(steps) {
  const byEnd = new Map(steps.map((step) => [step.end, step.phase || step.kind]));
  return [...byEnd]
    .sort(([a], [b]) => a - b)
    .map(([time, phase]) => ({ title: () => `after ${phase}`, time, messages: () => [] }));
}

/**
 * @param {import("./run.js").RunData} data
 * @param {import("./run.js").Step[]} steps
 * @param {Message[]} messages
 * @returns {Stop[]}
 */
export function roundStops(data, steps, messages) {
  /** @type {Message[][]} */
  const rounds = [];
  for (const message of messages) (rounds[message.round] ??= []).push(message);
  const total = data.activity ? "" : ` of ${rounds.length - 1}`;
  const stops = rounds.flatMap((sent, round) => {
    const end = sent.reduce((latest, each) => Math.max(latest, each.end), 0);
    // A sort's keys change only once the ranks have worked on what they got.
    const time = data.keys ? Math.max(end, rounds[round + 1]?.[0].hops[0].start ?? 0) : end;
    const title = () =>
      [`round ${round}${total}`, sent[0].hops[0].phase, showCount(sent.length, "message")]
        .filter(Boolean)
        .join(" · ");
    return { title, time, round, messages: () => sent };
  });
  const input = data.holdings
    ? [{ title: () => "input", time: 0, round: 0, messages: () => [] }]
    : [];
  return inOrderOfTime([...input, ...(stops.length > 0 ? stops : workStops(steps))]);
}

/**
 * @param {import("./sort.js").Sort} sort
 * @param {number} stage
 * @param {Message[]} messages
 */
function messagesInto(sort, stage, messages) {
  const spans = sort.visits.map((visits) => {
    const at = visits.findIndex((each) => each.stage === stage);
    return at > 0 ? [visits[at - 1].time, visits[at].time] : [0, -1];
  });
  return messages.filter(({ end, hops }) => {
    const [after, until] = spans[hops[0].destination];
    return after < end && end <= until;
  });
}

/**
 * Where only the first stages were kept, the later changes of the keys follow them.
 * @param {import("./sort.js").Sort} sort
 * @param {Message[]} messages
 * @returns {Stop[]}
 */
export function stageStops(sort, messages) {
  const total = sort.hasAllStages ? `/${sort.stages.length}` : "";
  const stops = inOrderOfTime(
    sort.stages.map(({ title, ranks }, stage) => ({
      title: () => `${stage + 1}${total} · ${title}`,
      time: Math.max(...ranks.map(([, time]) => time)),
      stage,
      messages: () => messagesInto(sort, stage, messages),
    })),
  );
  const changes = new Set(sort.hasAllStages ? [] : sort.history.flat().map(([from]) => from));
  const later = [...changes].filter((time) => time > (stops.at(-1)?.time ?? 0));
  const title = () => "past the stages that were kept";
  return [
    ...stops,
    ...later.sort((a, b) => a - b).map((time) => ({ title, time, messages: () => [] })),
  ];
}
