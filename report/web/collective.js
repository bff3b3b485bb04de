// The data of a collective, as player_holdings.c writes them. A slot is a place in the result, such
// as a piece or a block, and each rank holds something for some of the slots.

/**
 * @typedef {object} HoldingData
 * @property {string} legend
 * @property {boolean} hasValues the user's numbers
 * @property {number} places all slots, if a node keeps a place for each; otherwise 0
 * @property {boolean} areSums
 * @property {boolean} hasOrigins the blocks come from different ranks
 * @property {number} colours
 * @property {[name: number, colour: number, destination?: number][]} slots
 * @property {[brief: string, words: number, ...ranges: number[]][]} contents sums have the first and last of each run of ranks in them
 * @property {[rank: number, slot: number, time: number, round: number, contents?: number][]} changes in order for each rank and slot
 * @property {[rank: number, time: number, round: number][]} results from when a rank has its own
 */

/**
 * @typedef {object} Holding
 * @property {Map<number, HoldingData["contents"][0]>} contents by slot
 * @property {Set<number>} fresh the slots that the round shown has changed
 * @property {boolean} hasResult
 */

/**
 * What each rank holds: after a round if the moment shows one, and otherwise at its time.
 * @param {import("./run.js").Run} run
 * @param {HoldingData} data
 * @param {import("./player.js").Moment} moment
 * @returns {Holding[]}
 */
export function holdingsAt(run, data, moment) {
  const lastRound = moment.shown?.round;
  /**
   * @param {number} time
   * @param {number} round
   */
  const hasCome = (time, round) =>
    lastRound === undefined ? time <= moment.time : round <= lastRound;
  const ranks = Array.from({ length: run.ranks }, () => ({
    contents: new Map(),
    fresh: new Set(),
    hasResult: false,
  }));
  for (const [rank, slot, time, round, contents] of data.changes) {
    if (!hasCome(time, round)) continue;
    if (round > 0 && round === lastRound) ranks[rank].fresh.add(slot);
    if (contents === undefined) ranks[rank].contents.delete(slot);
    else ranks[rank].contents.set(slot, data.contents[contents]);
  }
  for (const [rank, time, round] of data.results) ranks[rank].hasResult = hasCome(time, round);
  return ranks;
}

/** @param {Holding} holding */
export function slotsHeld({ contents }) {
  return [...contents].sort(([a], [b]) => a - b);
}

/** @param {HoldingData} data */
export function legendOf({ legend, areSums, hasValues, slots }) {
  if (areSums) return `${legend}, with a stripe for each${hasValues ? " rank added" : ""}`;
  return slots[0][2] === undefined ? legend : `${legend}; pale: further to go`;
}
