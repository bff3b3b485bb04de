// Where the nodes and the channels of a machine go on a canvas of a given size.
import { clamp } from "./surface.js";

/** @typedef {import("./surface.js").Point} Point */

/** Beyond this, looking for nodes in the way of every link would take too long. */
const MOST_NODES_TO_AVOID = 256;
const MOST_NODES_TO_PASS = 32;
const BOWS = [0, 0.2, -0.2, 0.4, -0.4, 0.6, -0.6, 0.8, -0.8, 1.1, -1.1];
const CURVE_PIECES = 20;
const MOST_STRETCH = 2.5;

/**
 * @param {Point} point
 * @param {Point} a
 * @param {Point} b
 */
export function distanceToSegment(point, a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = clamp(
    ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy || 1),
    0,
    1,
  );
  const [offX, offY] = [a.x + along * dx - point.x, a.y + along * dy - point.y];
  return Math.sqrt(offX * offX + offY * offY);
}

/**
 * @param {Point[]} points
 * @param {number} share from 0 to 1
 */
export function pointAlong(points, share) {
  const place = clamp(share, 0, 1) * (points.length - 1);
  const before = Math.min(Math.floor(place), points.length - 2);
  const [a, b] = [points[before], points[before + 1]];
  return { x: a.x + (b.x - a.x) * (place - before), y: a.y + (b.y - a.y) * (place - before) };
}

/**
 * The height of the largest boxes that can stand on the points without meeting.
 * @param {Point[]} sorted from left to right
 * @param {number} aspect their width over their height
 */
function closestSpacing(sorted, aspect) {
  let least = Infinity;
  sorted.forEach((a, i) => {
    for (let j = i + 1; j < sorted.length && sorted[j].x - a.x < least * aspect; j++)
      least = Math.min(least, Math.max((sorted[j].x - a.x) / aspect, Math.abs(sorted[j].y - a.y)));
  });
  return least;
}

/**
 * For each node that has a place of its own, and ranks: those ranks, by that place.
 * @param {import("./run.js").Machine} machine
 */
function findFrames({ ranks, vertices }) {
  /** @type {Map<number, number[]>} */
  const frames = new Map();
  if (vertices[0]?.[0] !== 0) return frames;
  ranks.forEach(([node], rank) => {
    const place = ranks.length + node;
    if (frames.has(place)) frames.get(place)?.push(rank);
    else frames.set(place, [rank]);
  });
  return frames;
}

/**
 * Spreads the places over an area, as boxes that take a share of the room between them.
 * @param {import("./run.js").Machine} machine
 * @param {Map<number, number[]>} frames which need no room of their own
 * @param {import("./cells.js").Area} area
 * @param {{ aspect: number, fill: number, largest: number }} boxes
 */
function spread(machine, frames, { x, y, width, height }, { aspect, fill, largest }) {
  const rows = [...machine.ranks, ...machine.vertices];
  const [xs, ys] = [rows.map((row) => row[1]), rows.map((row) => row[2])];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [spanX, spanY] = [Math.max(...xs) - left, Math.max(...ys) - top];
  const margin = rows.length > 16 || frames.size > 0 ? 10 : 6;
  /**
   * @param {number} side
   * @param {number[]} places
   */
  const centresFor = (side, places) => {
    const fitX = Math.max(width - side * aspect - 2 * margin, 1) / Math.max(spanX, 1e-3);
    const fitY = Math.max(height - side - 2 * margin, 1) / Math.max(spanY, 1e-3);
    const [scaleX, scaleY] = [
      Math.min(fitX, fitY * MOST_STRETCH),
      Math.min(fitY, fitX * MOST_STRETCH),
    ];
    return places.map((place) => ({
      x: x + width / 2 + (xs[place] - left - spanX / 2) * scaleX,
      y: y + height / 2 + (ys[place] - top - spanY / 2) * scaleY,
    }));
  };
  const places = [...xs.keys()];
  const fromTheLeft = places.filter((place) => !frames.has(place)).sort((a, b) => xs[a] - xs[b]);
  // Larger boxes need a wider border, which leaves less room between them; a few tries settle it.
  let side = 0;
  for (let tries = 0; tries < 5; tries++) {
    const fitting = clamp(closestSpacing(centresFor(side, fromTheLeft), aspect) * fill, 2, largest);
    side += (Math.min(fitting, width / aspect / 2, height / 2) - side) * 0.6;
  }
  return { centres: centresFor(side, places), side, aspect };
}

export class Geometry {
  /** @type {Map<number, Point[]>} */
  #paths = new Map();
  #frames;
  #sizes;

  /**
   * @param {import("./run.js").Machine} machine
   * @param {import("./cells.js").Area} area
   * @param {number} largest the most that a node's height may be
   * @param {boolean} haveData then nodes are as large as they can be, and need not be square
   */
  constructor(machine, area, largest, haveData) {
    const isCrowded = machine.ranks.length > 36;
    const fill = haveData ? (isCrowded ? 0.85 : 0.74) : isCrowded ? 0.7 : 0.6;
    this.#frames = findFrames(machine);
    const [best] = (haveData ? [1, 1.25, 1.5] : [1])
      .map((aspect) => spread(machine, this.#frames, area, { aspect, fill, largest }))
      .sort((a, b) => b.side ** 2 * b.aspect - a.side ** 2 * a.aspect);
    this.area = area;
    this.centres = best.centres;
    /** The height of a node. */
    this.side = best.side;
    this.width = best.side * best.aspect;
    this.ranks = machine.ranks.length;
    const small = Math.min(this.side * 0.7, 26);
    this.#sizes = this.centres.map((_, place) =>
      place < this.ranks
        ? { width: this.width, height: this.side }
        : { width: small, height: small },
    );
    for (const [place, ranks] of this.#frames) this.#enclose(place, ranks);
  }

  /**
   * @param {number} place
   * @param {number[]} ranks
   */
  #enclose(place, ranks) {
    const [xs, ys] = [ranks.map((r) => this.centres[r].x), ranks.map((r) => this.centres[r].y)];
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    const [spanX, spanY] = [Math.max(...xs) - left, Math.max(...ys) - top];
    const border = Math.min(this.side * 0.4, 12);
    this.centres[place] = { x: left + spanX / 2, y: top + spanY / 2 };
    this.#sizes[place] = { width: spanX + this.width + border, height: spanY + this.side + border };
  }

  /** @param {number} place */
  isFrame(place) {
    return this.#frames.has(place);
  }

  /** @param {number} place */
  box(place) {
    const [{ x, y }, { width, height }] = [this.centres[place], this.#sizes[place]];
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  /**
   * Whether a place, with a margin round it, covers a point.
   * @param {number} place
   * @param {Point} point
   * @param {number} margin
   */
  #covers(place, { x, y }, margin) {
    const [centre, { width, height }] = [this.centres[place], this.#sizes[place]];
    return (
      Math.abs(centre.x - x) < width / 2 + margin && Math.abs(centre.y - y) < height / 2 + margin
    );
  }

  /** @param {Point} point */
  #isInArea({ x, y }) {
    const { area } = this;
    return x > area.x && y > area.y && x < area.x + area.width && y < area.y + area.height;
  }

  /**
   * Negative if there is none. A rank comes before the node around it.
   * @param {Point} point
   */
  placeAt(point) {
    return this.centres.findIndex((_, place) => this.#covers(place, point, 1));
  }

  /**
   * A line between two nodes, from the edge of one to the edge of the other.
   * @param {number} from
   * @param {number} to
   * @param {number} bow how far its middle lies to the right
   * @param {number} pieces
   */
  #curve(from, to, bow, pieces) {
    const [a, b] = [this.centres[from], this.centres[to]];
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const length = Math.hypot(dx, dy);
    const lane = clamp(this.side * 0.08, 0.5, 5);
    const [start, end] = [this.#sizes[from], this.#sizes[to]].map(({ width, height }) =>
      Math.min(0.45, (width / 2 + 1) / Math.abs(dx), (height / 2 + 1) / Math.abs(dy)),
    );
    const points = [];
    for (let i = 0; i <= pieces; i++) {
      const along = start + ((1 - start - end) * i) / pieces;
      const aside = (lane + bow * Math.sin((Math.PI * i) / pieces) ** 0.7) / length;
      points.push({ x: a.x + dx * along - dy * aside, y: a.y + dy * along + dx * aside });
    }
    return points;
  }

  /**
   * From the edge of one node to the edge of another; channels keep to the right.
   * @param {number} from
   * @param {number} to
   */
  path(from, to) {
    const id = from * this.centres.length + to;
    const points = this.#paths.get(id) ?? this.#plot(from, to);
    this.#paths.set(id, points);
    return points;
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #plot(from, to) {
    const count = this.centres.length;
    if (count > MOST_NODES_TO_AVOID) return this.#curve(from, to, 0, 1);
    const [a, b] = [this.centres[from], this.centres[to]];
    const ends = [from, to].flatMap((end) => [end, ...(this.#frames.get(end) ?? [])]);
    const others = [...this.centres.keys()].filter(
      (place) => !ends.includes(place) && !this.isFrame(place),
    );
    /** @param {number} bow */
    const isClear = (bow) =>
      this.#curve(from, to, bow, CURVE_PIECES).every(
        (point) => !others.some((place) => this.#covers(place, point, 5)) && this.#isInArea(point),
      );
    // On a small machine a link takes the least bow that passes all nodes. On a large one it only
    // leaves a row of them, since the picture is clearer with links alike.
    const bows = count <= MOST_NODES_TO_PASS ? BOWS.map((share) => share * this.side) : [];
    const isInRow = others.some((place) => distanceToSegment(this.centres[place], a, b) < 0.5);
    const bow = bows.find(isClear) ?? (isInRow ? (from < to ? 0.8 : -0.8) * this.side : 0);
    return this.#curve(from, to, bow, bow === 0 ? 1 : CURVE_PIECES);
  }
}
