// The keys of a sort, as player_keys.c writes them. Ranks reach a stage at different times; to step
// to it is to see every rank as it was then, as a textbook would draw it.

/**
 * @typedef {object} KeyData
 * @property {number[]} places of each rank's keys in the output
 * @property {[count: number, isSorted: number, ...keys: (number | string)[]][]} snapshots
 * @property {[from: number, snapshot: number][][]} history by rank
 * @property {{ title: string, ranks: [rank: number, time: number, snapshot: number, note: number][] }[]} stages
 * @property {boolean} hasAllStages
 */

/**
 * @typedef {object} Snapshot
 * @property {number} count of the keys that the rank held
 * @property {boolean} isSorted
 * @property {(number | string)[]} keys all, or a sample with the first and the last; huge ones are text
 */

/** @typedef {ReturnType<typeof unpackSort>} Sort */

/** @param {Snapshot[]} snapshots */
function rangeOfKeys(snapshots) {
  const range = { least: Infinity, greatest: -Infinity, digits: 1 };
  for (const key of snapshots.flatMap(({ keys }) => keys)) {
    range.least = Math.min(range.least, Number(key));
    range.greatest = Math.max(range.greatest, Number(key));
    range.digits = Math.max(range.digits, String(key).length);
  }
  return range;
}

/**
 * @param {KeyData} data
 * @param {string[]} names
 */
export function unpackSort(data, names) {
  /** @type {Snapshot[]} */
  const snapshots = data.snapshots.map(([count, isSorted, ...keys]) => ({
    count,
    isSorted: isSorted === 1,
    keys,
  }));
  /** @type {{ stage: number, time: number, snapshot: Snapshot, note: string }[][]} */
  const visits = data.places.map(() => []);
  data.stages.forEach(({ ranks }, stage) => {
    for (const [rank, time, snapshot, note] of ranks)
      visits[rank].push({ stage, time, snapshot: snapshots[snapshot], note: names[note] });
  });
  return { ...data, snapshots, visits, keyRange: rangeOfKeys(snapshots) };
}

/**
 * What a rank shows, with its note if the moment is that of a stage.
 * @param {Sort} sort
 * @param {number} rank
 * @param {import("./player.js").Moment} moment
 * @returns {{ snapshot?: Snapshot, note?: string }}
 */
export function keysAt(sort, rank, { time, shown }) {
  const stage = shown?.stage;
  if (stage === undefined) {
    const latest = sort.history[rank].findLast(([from]) => from <= time);
    return { snapshot: latest && sort.snapshots[latest[1]] };
  }
  const visit = sort.visits[rank].findLast((each) => each.stage <= stage);
  return { snapshot: visit?.snapshot, note: visit?.stage === stage ? visit.note : undefined };
}

/**
 * Whether some rank has gone on to other keys by the time that the last one reaches a stage.
 * @param {Sort} sort
 * @param {import("./stops.js").Stop} stop
 */
export function runsAhead(sort, stop) {
  return sort.places.some(
    (_, rank) =>
      keysAt(sort, rank, { time: stop.time }).snapshot !==
      keysAt(sort, rank, { time: stop.time, shown: stop }).snapshot,
  );
}
