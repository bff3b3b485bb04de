// The stops of the sliders: round numbers, evenly spread on a log scale.

/** @typedef {{ value: number, text: string }} Notch */

const NOTCHES_IN_A_DECADE = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];

/**
 * @param {number} least a power of ten, as its exponent
 * @param {number} most
 * @param {(value: number) => string} spell as psim reads it
 * @returns {Notch[]}
 */
function decades(least, most, spell) {
  const powers = Array.from({ length: most - least }, (_, i) => least + i);
  return [
    ...powers.flatMap((power) => NOTCHES_IN_A_DECADE.map((notch) => `${notch}e${power}`)),
    `1e${most}`,
  ]
    .map(Number)
    .filter(Number.isInteger)
    .map((value) => ({ value, text: spell(value) }));
}

/** @param {string[]} units each a thousand times the one before */
function inUnits(units) {
  return (/** @type {number} */ value) => {
    const unit = Math.min(Math.floor(Math.log10(value) / 3 + 1e-9), units.length - 1);
    return `${value / 1000 ** unit}${units[unit]}`;
  };
}

/** Times are in picoseconds, as psim's fields have them. */
export const SCALES = {
  alpha: decades(4, 10, inUnits(["ps", "ns", "us", "ms"])),
  beta: decades(0, 6, (value) => `${value / 1000}ns/B`),
  keys: decades(0, 7, inUnits(["", "k", "M"])),
  bytes: decades(0, 9, inUnits(["B", "kB", "MB", "GB"])),
};

/**
 * @param {Notch[]} notches
 * @param {number} value
 */
export function nearestNotch(notches, value) {
  const distances = notches.map((notch) => Math.abs(Math.log(notch.value / Math.max(value, 0.1))));
  return distances.indexOf(Math.min(...distances));
}
