// The stages of a sort. Ranks reach a stage at different times; to step to it is to see every
// rank as it was then, as a textbook would draw it.

/**
 * @typedef {object} Snapshot
 * @property {number} time
 * @property {string} label
 * @property {Stage} stage
 * @property {number} count of the keys that the rank held
 * @property {(number | string)[]} keys all of them or a sample; huge ones are written as text
 */

/**
 * @typedef {object} Stage
 * @property {string} name
 * @property {number} index
 * @property {number} time when the last rank reached it
 */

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
 * The stages in order, and the snapshots of each rank.
 * @param {import("./run.js").RunData} data
 */
export function unpackStages(data) {
  /** @type {Stage[]} */
  const stages = [];
  /** @type {Map<string, Stage>} */
  const stagesByName = new Map();

  /**
   * A stage that no other rank has shown goes right after this rank's last.
   * @param {import("./run.js").SnapshotRow[]} rows
   */
  function unpackHistory(rows) {
    /** @type {Map<string, number>} */
    const repeats = new Map();
    /** @type {Stage | undefined} */
    let previous;
    return rows.map(([time, labelIndex, count, keys]) => {
      const label = data.names[labelIndex];
      const name = label.replace(/ \([^()]*\)$/, "");
      repeats.set(name, (repeats.get(name) ?? 0) + 1);
      const id = `${repeats.get(name)} ${name}`;
      const stage = stagesByName.get(id) ?? { name, index: 0, time };
      if (!stagesByName.has(id))
        stages.splice(previous ? stages.lastIndexOf(previous) + 1 : 0, 0, stage);
      stagesByName.set(id, stage);
      stage.time = Math.max(stage.time, time);
      previous = stage;
      return { time, label, stage, count, keys };
    });
  }

  const rows = data.keys?.ranks ?? [];
  /** @type {Snapshot[][]} */
  const histories = [];
  for (const rank of [...rows.keys()].sort((a, b) => rows[b].length - rows[a].length))
    histories[rank] = unpackHistory(rows[rank]);
  stages.forEach((stage, index) => {
    stage.index = index;
    stage.time = Math.max(stage.time, stages[index - 1]?.time ?? 0);
  });
  return { stages, histories, keyRange: rangeOfKeys(histories.flat()) };
}

/**
 * @param {import("./run.js").Run} run
 * @param {number} rank
 * @param {import("./player.js").Moment} moment
 */
export function snapshotAt(run, rank, { time, lastStage }) {
  return run.histories[rank]?.findLast(
    (each) => each.time <= time && each.stage.index <= lastStage,
  );
}

/**
 * The transfers of the messages that ranks received on their way to a stage.
 * @param {import("./run.js").Run} run
 * @param {Stage} stage
 */
export function transfersInto(run, stage) {
  const spans = run.histories.map((history) => {
    const at = history.findIndex((each) => each.stage === stage);
    return at > 0 ? [history[at - 1].time, history[at].time] : [0, -1];
  });
  return run.transfers.filter(({ end, destination }) => {
    const [after, until] = spans[destination];
    return after < end && end <= until;
  });
}

/**
 * Its name, and what differs between the ranks if that is little, such as their pivots.
 * @param {import("./run.js").Run} run
 * @param {Stage} stage
 */
export function stageTitle(run, stage) {
  const labels = run.histories.map(
    (history) => history.find((each) => each.stage === stage)?.label,
  );
  const details = new Set(labels.map((label) => label?.slice(stage.name.length + 2, -1) ?? ""));
  details.delete("");
  return details.size > 0 && details.size <= 2
    ? `${stage.name} (${[...details].join(", ")})`
    : stage.name;
}
