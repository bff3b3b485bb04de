// What a node holds in a collective: a cell for each piece or block. A sum has a stripe for each
// rank whose input is in it.
import { SMALLEST_TEXT, dataColour, fillCell, gridFor, writeInCell } from "./cells.js";
import { slotsHeld } from "./collective.js";
import { clamp, colour } from "./surface.js";

/** @typedef {import("./collective.js").Holding} Holding */
/** @typedef {import("./cells.js").Area} Area */

const MOST_SLOTS_TOLD = 12;
const THINNEST_STRIPE = 5;
const THINNEST_ROW = 2;

/** @param {number} count */
function paletteOf(count) {
  return Array.from({ length: count }, (_, i) => dataColour(count > 1 ? i / (count - 1) : 0.1));
}

export class HoldingsPainter {
  /**
   * @param {import("./surface.js").Surface} surface
   * @param {import("./run.js").Run} run
   * @param {import("./collective.js").HoldingData} data
   */
  constructor(surface, run, data) {
    this.surface = surface;
    this.run = run;
    this.data = data;
    this.letters = data.contents.reduce((most, [brief]) => Math.max(most, brief.length), 1);
    this.rankColours = paletteOf(run.ranks);
    this.slotColours = paletteOf(data.colours);
  }

  /**
   * Of stripes that would be too thin to see, several are drawn as one.
   * @param {number[]} ranges the first and the last rank of each
   * @param {Area} area
   */
  #drawStripes(ranges, { x, y, width, height }) {
    const each = width / this.run.ranks;
    const together = Math.ceil(THINNEST_STRIPE / each);
    /** @param {number} rank */
    const edge = (rank) => Math.round((x + rank * each) * devicePixelRatio) / devicePixelRatio;
    for (let i = 0; i < ranges.length; i += 2) {
      for (let rank = ranges[i]; rank <= ranges[i + 1]; rank += together) {
        const end = edge(Math.min(rank + together, ranges[i + 1] + 1));
        this.surface.box(
          this.rankColours[rank],
          edge(rank),
          y,
          Math.max(end - edge(rank), 1),
          height,
        );
      }
    }
  }

  /**
   * Marks what has just arrived.
   * @param {Area} cell
   */
  #outline(cell) {
    this.surface.frame(cell, 1, "transparent", colour("ink"), clamp(cell.height / 14, 1.2, 2));
  }

  /**
   * The colour that stands for a rank's input, if inputs are told apart by rank.
   * @param {number} rank
   */
  colourOf(rank) {
    return this.data.areSums || this.data.hasOrigins ? this.rankColours[rank] : undefined;
  }

  /**
   * Without room for text, the sums are the rows of a matrix whose columns are the ranks. Of
   * too many rows, evenly spaced ones are drawn.
   * @param {Holding} holding
   * @param {Area} area
   */
  #drawMatrix(holding, area) {
    const stride = Math.ceil((THINNEST_ROW * this.data.places) / area.height);
    const rows = Math.ceil(this.data.places / stride);
    const height = area.height / rows;
    const gap = height > 4 ? 1 : 0;
    fillCell(this.surface, colour("empty"), area);
    for (let slot = 0; slot < this.data.places; slot += stride) {
      const [, , ...ranges] = holding.contents.get(slot) ?? ["", 0];
      const row = { ...area, y: area.y + (slot / stride) * height, height: height - gap };
      this.#drawStripes(ranges, row);
      if (gap > 0 && ranges.length > 0 && holding.fresh.has(slot)) this.#outline(row);
    }
  }

  /**
   * @param {Holding} holding
   * @param {Area} area
   */
  #drawSums(holding, area) {
    const { surface, data } = this;
    const grid = gridFor(data.places, this.letters, area, surface.em * 1.7);
    // Many small lists of ranks say less than their stripes do.
    const smallest = data.hasValues || data.places === 1 ? SMALLEST_TEXT : surface.em;
    if (grid.size < smallest) return this.#drawMatrix(holding, area);
    for (let slot = 0; slot < data.places; slot++) {
      const cell = grid.cell(slot);
      fillCell(surface, colour("empty"), cell);
      const [brief, , ...ranges] = holding.contents.get(slot) ?? ["", 0];
      const above = Math.max(cell.height * 0.6, Math.min(grid.size * 1.15, cell.height - 3));
      this.#drawStripes(ranges, { ...cell, y: cell.y + above, height: cell.height - above });
      if (brief) writeInCell(surface, brief, { ...cell, height: above }, grid.size);
      if (brief && holding.fresh.has(slot)) this.#outline(cell);
    }
  }

  /**
   * A block that is only passing through is pale.
   * @param {number} rank
   * @param {Holding} holding
   * @param {Area} area
   */
  #drawBlocks(rank, holding, area) {
    const { surface, data } = this;
    const places =
      data.places || Math.max(data.slots.length / this.run.ranks, holding.contents.size);
    const grid = gridFor(places, this.letters, area, surface.em * 1.7);
    const hasText = grid.size >= SMALLEST_TEXT;
    const cells = hasText ? grid : gridFor(places, 1, area, 1);
    if (places > 32) fillCell(surface, colour("empty"), area);
    else for (let i = 0; i < places; i++) fillCell(surface, colour("empty"), cells.cell(i));
    slotsHeld(holding).forEach(([slot, [brief]], i) => {
      const [, shade, destination = rank] = data.slots[slot];
      const cell = cells.cell(data.places > 0 ? slot : i);
      const opacity = destination !== rank ? 0.3 : hasText ? 0.75 : 1;
      fillCell(surface, this.slotColours[shade], cell, opacity);
      if (hasText) writeInCell(surface, brief, cell, grid.size);
      if (hasText && holding.fresh.has(slot)) this.#outline(cell);
    });
  }

  /**
   * @param {number} rank
   * @param {Holding} holding
   * @param {Area} area
   */
  draw(rank, holding, area) {
    if (this.data.areSums) this.#drawSums(holding, area);
    else this.#drawBlocks(rank, holding, area);
  }

  /** @param {Holding} holding */
  describe(holding) {
    const { names } = this.run;
    const held = slotsHeld(holding);
    const lines = held.slice(0, MOST_SLOTS_TOLD).map(([slot, [brief, words]]) => {
      const details = [names[words], this.data.hasValues && brief].filter(Boolean).join(" = ");
      return `${names[this.data.slots[slot][0]]}${details && ": "}${details}`;
    });
    if (held.length > lines.length) lines.push(`and ${held.length - lines.length} more`);
    if (held.length === 0) return ["holds nothing"];
    return [holding.hasResult ? "has its result:" : "holds:", ...lines];
  }
}
