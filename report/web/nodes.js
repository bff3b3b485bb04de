// The nodes of the machine at one moment, each with its rank and what it holds.
import { SMALLEST_TEXT } from "./cells.js";
import { holdingsAt, slotsHeld } from "./collective.js";
import { HoldingsPainter } from "./holdings.js";
import { describeKeys, drawNodeKeys } from "./keys.js";
import { keysAt } from "./sort.js";
import { clamp, colour } from "./surface.js";

/** @typedef {import("./cells.js").Area} Area */

const MOST_RANKS_READ_OUT = 32;

export class Nodes {
  /** @type {import("./collective.js").Holding[]} */
  #holdings = [];

  /**
   * @param {import("./surface.js").Surface} surface
   * @param {import("./player.js").Player} player
   */
  constructor(surface, player) {
    const run = (this.run = player.run);
    this.surface = surface;
    this.player = player;
    this.painter = run.holdings && new HoldingsPainter(surface, run, run.holdings);
    this.haveData = run.sort !== null || run.holdings !== null;
  }

  /**
   * Its rank goes in a strip at its top, if it has room; returns what is left below that.
   * @param {number} rank
   * @param {Area} box
   */
  #drawTitle(rank, { x, y, width, height }) {
    const { surface } = this;
    const inset = Math.min(height * 0.05, 4);
    const size = clamp(height * 0.17, SMALLEST_TEXT, surface.em * 1.1);
    const strip = height >= 2.6 * size ? size * 1.2 : 0;
    if (strip > 0) {
      const hasResult = this.#holdings[rank]?.hasResult;
      if (hasResult) surface.box(colour("result"), x, y, width, strip);
      const style = {
        size,
        bold: true,
        fill: colour(hasResult ? "panel" : "ink"),
        room: width - 2 * inset - 2,
      };
      const titles = hasResult ? [`${rank} ✓ result`, `${rank} ✓`, `${rank}`] : [`${rank}`];
      titles.some((title) =>
        surface.text(title, x + inset + 1, y + strip / 2 + 1, { ...style, align: "left" }),
      );
      const own = this.painter?.colourOf(rank);
      if (own && !hasResult && width > 3 * strip)
        surface.box(
          own,
          x + width - inset - strip * 0.6,
          y + strip * 0.25,
          strip * 0.6,
          strip * 0.6,
        );
    }
    const top = strip > 0 ? strip + 1 : inset;
    return { x: x + inset, y: y + top, width: width - 2 * inset, height: height - top - inset };
  }

  /**
   * @param {number} rank
   * @param {Area} box
   * @param {string | undefined} state the name of its colour
   */
  #drawNode(rank, box, state) {
    const { run, surface } = this;
    const side = Math.min(box.width, box.height);
    const border = state ?? (this.#holdings[rank]?.hasResult ? "result" : undefined);
    const thickness = clamp(side / 25, 0.4, 1.2) * (border ? 2.5 : 1);
    const fill = colour(state && !this.haveData ? state : "panel");
    const radius = this.haveData ? Math.min(side * 0.1, 4) : side * 0.3;
    surface.frame(box, radius, fill, colour(border ?? "faint"), thickness);
    if (!this.haveData) {
      const style = { size: side * 0.5, fill: colour(state ? "panel" : "ink"), bold: true };
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2 + 0.5];
      if (side >= 15) surface.text(`${rank}`, x, y, { ...style, room: box.width });
      return;
    }
    const inside = this.#drawTitle(rank, box);
    const { snapshot } = run.sort ? keysAt(run.sort, rank, this.player.moment) : {};
    if (run.sort && snapshot) drawNodeKeys(surface, run.sort.keyRange, snapshot, inside);
    this.painter?.draw(rank, this.#holdings[rank], inside);
  }

  /**
   * @param {import("./geometry.js").Geometry} geometry
   * @param {Map<number, string>} states the name of a colour for each rank that is busy
   */
  draw(geometry, states) {
    const { run } = this;
    this.#holdings = run.holdings ? holdingsAt(run, run.holdings, this.player.moment) : [];
    for (let rank = 0; rank < run.ranks; rank++)
      this.#drawNode(rank, geometry.box(rank), states.get(rank));
  }

  /** @param {number} rank */
  describe(rank) {
    const { sort } = this.run;
    if (sort) return describeKeys(keysAt(sort, rank, this.player.moment));
    return this.painter?.describe(this.#holdings[rank]) ?? [];
  }

  /** @param {number} rank */
  holdsData(rank) {
    const { sort } = this.run;
    if (sort) return Boolean(keysAt(sort, rank, this.player.moment).snapshot?.count);
    return this.#holdings[rank]?.contents.size > 0;
  }

  /** For a screen reader: what the ranks of a small collective hold. */
  readOut() {
    const lines = this.#holdings.map((holding, rank) => {
      const held = slotsHeld(holding).map(([, [brief]]) => brief);
      return `rank ${rank} ${holding.hasResult ? "has its result" : "holds"} ${held.join(" ") || "nothing"}`;
    });
    return lines.length <= MOST_RANKS_READ_OUT ? lines : [];
  }
}
