// Quantities and steps in words.

const COUNTS = new Intl.NumberFormat("en");

/**
 * @param {number} value
 * @param {string[]} units each a thousand times the one before
 * @param {number} digits
 */
function withUnit(value, units, digits) {
  let unit = 0;
  while (unit < units.length - 1 && value >= 1000 ** (unit + 1)) unit++;
  return `${Number((value / 1000 ** unit).toPrecision(digits))} ${units[unit]}`;
}

/** @param {number} time */
export function showTime(time, digits = 4) {
  return time === 0 ? "0 s" : withUnit(time, ["ps", "ns", "µs", "ms", "s"], digits);
}

/** @param {number} bytes */
export function showSize(bytes) {
  const power = Math.floor(Math.log2(bytes) / 10);
  if (power >= 1 && power <= 4 && bytes % 1024 ** power === 0 && bytes % 1000 !== 0)
    return `${bytes / 1024 ** power} ${"KMGT"[power - 1]}iB`;
  return withUnit(bytes, ["B", "kB", "MB", "GB", "TB", "PB"], 4);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function showCount(count, noun) {
  return `${COUNTS.format(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {import("./run.js").Run} run
 * @param {number} time
 */
export function shareOfRun(run, time) {
  return `${Number(((100 * time) / Math.max(run.end, 1)).toPrecision(3))}%`;
}

/**
 * @param {import("./run.js").Run} run
 * @param {number} band
 */
export function bandName(run, band) {
  const first = band * run.bandSize;
  const last = Math.min(first + run.bandSize, run.ranks) - 1;
  return first === last ? `rank ${first}` : `ranks ${first}–${last}`;
}

/**
 * @param {import("./run.js").Run} run
 * @param {number} place
 */
export function placeName(run, place) {
  return place < run.ranks
    ? `rank ${place}`
    : (run.machine?.vertices[place - run.ranks][3] ?? "a node");
}

/**
 * @param {import("./run.js").Run} run
 * @param {import("./run.js").Step} step
 */
function describeTransfer(run, step) {
  const isPart = step.from !== step.source || step.to !== step.destination;
  const payload = step.end - step.start - step.latency;
  return [
    `${showSize(step.bytes)} from ${placeName(run, step.from)} to ${placeName(run, step.to)}`,
    step.cargo,
    isPart && `a hop of a message from rank ${step.source} to rank ${step.destination}`,
    `${showTime(step.latency)} latency + ${showTime(payload)} transfer`,
    step.queued > 0 && `queued for ${showTime(step.queued)} before that`,
    step.tag > 0 && `tag ${step.tag}`,
    step.site,
  ];
}

/** @param {import("./run.js").Step} step */
function describeWork(step) {
  if (step.resource)
    return [
      `${showSize(step.bytes)} from rank ${step.source} to rank ${step.destination}`,
      `holds ${step.resource} for ${showTime(step.end - step.start)}`,
    ];
  const verb = {
    compute: "computes",
    link: "copies over its link",
    idle: "sleeps or polls",
    overhead: "pays a message's overhead",
  };
  const doing = verb[/** @type {keyof verb} */ (step.kind)];
  return [
    `rank ${step.from} ${doing} for ${showTime(step.end - step.start)}`,
    step.inBackground && "in the background",
    step.ops > 0 && showCount(step.ops, "operation"),
    step.bytes > 0 && `${showSize(step.bytes)} moved`,
  ];
}

/**
 * @param {import("./run.js").Run} run
 * @param {import("./run.js").Step} step
 */
export function describeStep(run, step) {
  const [title, ...details] =
    step.kind === "transfer" ? describeTransfer(run, step) : describeWork(step);
  const when = `${showTime(step.start, 7)} to ${showTime(step.end, 7)}`;
  const phase = step.phase && `phase: ${step.phase}`;
  return [title, when, phase, ...details, step.isCritical && "on the critical path"].filter(
    (line) => typeof line === "string" && line !== "",
  );
}

/**
 * @param {import("./run.js").Run} run
 * @param {number} rank
 */
export function describeStuck(run, rank) {
  return run.stuck
    .filter((operation) => operation.rank === rank)
    .map((operation) => `stuck since ${showTime(operation.since)}: ${operation.words}`);
}
