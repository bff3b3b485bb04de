// Keys as bars, or as numbers when they are few: inside a node, and all in one row.
import { SMALLEST_TEXT, dataColour, fillCell, gridFor, writeInCell } from "./cells.js";
import { keysAt } from "./sort.js";
import { Surface, binaryGap, byId, colour } from "./surface.js";
import { showCount } from "./words.js";

/** @typedef {import("./sort.js").Snapshot} Snapshot */
/** @typedef {import("./sort.js").Sort["keyRange"]} KeyRange */
/** @typedef {import("./cells.js").Area} Area */

const MOST_NUMBERS_IN_A_NODE = 32;
const MOST_KEYS_READ_OUT = 256;

/**
 * @param {KeyRange} keyRange
 * @param {number | string} key
 */
function keyShare(keyRange, key) {
  const span = keyRange.greatest - keyRange.least;
  return span > 0 ? (Number(key) - keyRange.least) / span : 0.5;
}

/**
 * @param {Surface} surface
 * @param {KeyRange} keyRange
 * @param {Snapshot["keys"]} keys
 * @param {Area} area
 */
function drawBars(surface, keyRange, keys, { x, y, width, height }, isNumbered = false) {
  const each = width / keys.length;
  const gap = each > 4 ? each * 0.14 : 0;
  const size = Math.min(surface.em * 1.1, each / (0.64 * keyRange.digits + 0.5));
  const hasRoom = isNumbered && size >= SMALLEST_TEXT;
  const tallest = height - (hasRoom ? size * 1.2 : 0);
  /** @param {number} at */
  const sharp = (at) => Math.round(at * devicePixelRatio) / devicePixelRatio;
  keys.forEach((key, i) => {
    const tall = tallest * (0.08 + 0.92 * keyShare(keyRange, key));
    const [left, right] = [sharp(x + i * each + gap / 2), sharp(x + (i + 1) * each - gap / 2)];
    const top = y + height - tall;
    surface.box(dataColour(keyShare(keyRange, key)), left, top, right - left, tall);
    if (hasRoom)
      surface.text(`${key}`, (left + right) / 2, top - size * 0.55, { size, fill: colour("ink") });
  });
}

/**
 * @param {Surface} surface
 * @param {KeyRange} keyRange
 * @param {Snapshot} snapshot
 * @param {Area} area
 */
export function drawNodeKeys(surface, keyRange, { keys, count }, area) {
  const areFew = count > 0 && count === keys.length && count <= MOST_NUMBERS_IN_A_NODE;
  const grid = areFew && gridFor(count, keyRange.digits, area, surface.em * 1.8);
  if (!grid || grid.size < SMALLEST_TEXT) return drawBars(surface, keyRange, keys, area);
  keys.forEach((key, i) => {
    fillCell(surface, dataColour(keyShare(keyRange, key)), grid.cell(i), 0.5);
    writeInCell(surface, `${key}`, grid.cell(i), grid.size);
  });
}

/** @param {{ snapshot?: Snapshot, note?: string }} shown */
export function describeKeys({ snapshot, note }) {
  if (!snapshot) return [];
  const { keys, count } = snapshot;
  const listed = count > 0 && count <= 32 && keys.length === count ? `: ${keys.join(" ")}` : "";
  return [`${showCount(count, "key")}${listed}`, ...(note ? [note] : [])];
}

/** Every rank's keys in the order of the output; a rank is as wide as its share of them. */
export class KeyRow {
  /** @type {{ rank: number, snapshot: Snapshot, x: number, width: number }[]} */
  #slots = [];

  /**
   * @param {import("./surface.js").Host} host
   * @param {import("./player.js").Player} player
   * @param {import("./sort.js").Sort} sort
   */
  constructor(host, player, sort) {
    this.sort = sort;
    this.order = byId(host.root, "keys-order", HTMLElement);
    this.player = player;
    this.surface = new Surface(host, "keys", () => this.paint());
    host.tooltip.watch(this.surface.canvas, ({ x }) => {
      const slot = this.#slots.find((each) => x >= each.x && x < each.x + each.width);
      return slot
        ? [`rank ${slot.rank}`, ...describeKeys(keysAt(sort, slot.rank, player.moment))]
        : [];
    });
    byId(host.root, "keys-panel", HTMLElement).hidden = false;
  }

  #layOut() {
    const { places } = this.sort;
    const ranks = [...places.keys()].sort((a, b) => places[a] - places[b]);
    const held = ranks.flatMap((rank) => {
      const { snapshot } = keysAt(this.sort, rank, this.player.moment);
      return snapshot?.count ? [{ rank, snapshot }] : [];
    });
    const total = held.reduce((sum, { snapshot }) => sum + snapshot.count, 0);
    const gap = Math.min(12, Math.floor(this.surface.width / 6 / held.length));
    const room = this.surface.width - gap * (held.length - 1);
    let x = 0;
    return held.map(({ rank, snapshot }) => {
      const slot = { rank, snapshot, x, width: (room * snapshot.count) / total };
      x += slot.width + gap;
      return slot;
    });
  }

  #describe() {
    const keys = this.#slots.flatMap(({ snapshot }) => snapshot.keys);
    const total = this.#slots.reduce((sum, { snapshot }) => sum + snapshot.count, 0);
    const isOrdered =
      this.#slots.every(({ snapshot }) => snapshot.isSorted) &&
      keys.every((key, i) => i === 0 || BigInt(keys[i - 1]) <= BigInt(key));
    const sample =
      keys.length < total ? `a sample of ${keys.length.toLocaleString("en")} from ` : "";
    const state = `${sample}${showCount(total, "key")}, ${isOrdered ? "" : "not "}in order`;
    const listed = keys.length <= MOST_KEYS_READ_OUT ? `: ${keys.join(" ")}` : "";
    this.order.textContent = state;
    this.surface.canvas.setAttribute("aria-label", state + listed);
  }

  paint() {
    const { sort, surface } = this;
    const height = surface.height - surface.em * 1.2;
    this.#slots = this.#layOut();
    const labelGap = binaryGap(
      (this.#slots.length * surface.em * 0.6 * String(sort.places.length).length) / surface.width,
    );
    surface.clear();
    this.#slots.forEach(({ rank, snapshot, x, width }, i) => {
      surface.box(colour("stripe"), x, 0, width, height);
      drawBars(surface, sort.keyRange, snapshot.keys, { x, y: 0, width, height }, true);
      const style = { size: surface.em * 0.7, room: (width + 4) * labelGap };
      if (i % labelGap === 0)
        surface.text(`${rank}`, x + width / 2, height + surface.em * 0.7, style);
    });
    this.#describe();
  }
}
