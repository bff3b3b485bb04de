// What the insides of nodes share: a range of colours, and a grid of cells with text in them.
import { colour, ramp } from "./surface.js";

/** @typedef {{ x: number, y: number, width: number, height: number }} Area */

const DATA_COLOURS = ["#3b5bdb", "#1c9fd6", "#2fbf8f", "#b5cc35", "#f5a623", "#e8502f", "#c2409d"];
export const SMALLEST_TEXT = 9.5;

/** @param {number} share from 0 to 1 */
export function dataColour(share) {
  return ramp(DATA_COLOURS, share);
}

/**
 * The grid that gives so many cells the largest text, with room on either side of it.
 * @param {number} count
 * @param {number} letters in the longest text
 * @param {Area} area
 * @param {number} largest the most that the text's size may be
 */
export function gridFor(count, letters, area, largest) {
  let best = { columns: 1, width: 0, height: 0, size: -Infinity, fit: -Infinity };
  for (let rows = 1; rows <= Math.min(count, 64); rows++) {
    const columns = Math.ceil(count / rows);
    const [width, height] = [area.width / columns, area.height / rows];
    const size = Math.min(height * 0.72, width / (0.64 * letters + 0.6));
    const fit = size * (count === rows * columns ? 1.1 : 1); // a full grid is easier to read
    if (fit > best.fit) best = { columns, width, height, size: Math.min(size, largest), fit };
  }
  const { columns, width, height, size } = best;
  const gap = Math.min(width, height) > 14 ? 2 : Math.min(width, height) > 4 ? 1 : 0;
  /**
   * @param {number} index
   * @returns {Area}
   */
  const cell = (index) => ({
    x: area.x + (index % columns) * width + gap / 2,
    y: area.y + Math.floor(index / columns) * height + gap / 2,
    width: width - gap,
    height: height - gap,
  });
  return { size, cell };
}

/**
 * @param {import("./surface.js").Surface} surface
 * @param {string} fill
 * @param {Area} area
 */
export function fillCell(surface, fill, { x, y, width, height }, opacity = 1) {
  surface.pen.globalAlpha = opacity;
  surface.box(fill, x, y, width, height);
  surface.pen.globalAlpha = 1;
}

/**
 * @param {import("./surface.js").Surface} surface
 * @param {string} text
 * @param {Area} area
 * @param {number} size
 */
export function writeInCell(surface, text, { x, y, width, height }, size) {
  const style = { size, fill: colour("ink"), bold: true };
  surface.text(text, x + width / 2, y + height / 2 + size * 0.06, style);
}
