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
 * Spreads the nodes over an area, as boxes that take a share of the room between them.
 * @param {import("./run.js").Machine} machine
 * @param {import("./cells.js").Area} area
 * @param {{ aspect: number, fill: number, largest: number }} boxes
 */
function spread(machine, { x, y, width, height }, { aspect, fill, largest }) {
  const [xs, ys] = [1, 2].map((axis) => machine.nodes.map((node) => node[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [spanX, spanY] = [Math.max(...xs) - left, Math.max(...ys) - top];
  const margin = machine.nodes.length > 16 ? 10 : 6;
  /**
   * @param {number} side
   * @param {number[]} ranks
   */
  const centresFor = (side, ranks) => {
    const fitX = Math.max(width - side * aspect - 2 * margin, 1) / Math.max(spanX, 1e-3);
    const fitY = Math.max(height - side - 2 * margin, 1) / Math.max(spanY, 1e-3);
    const [scaleX, scaleY] = [
      Math.min(fitX, fitY * MOST_STRETCH),
      Math.min(fitY, fitX * MOST_STRETCH),
    ];
    return ranks.map((rank) => ({
      x: x + width / 2 + (xs[rank] - left - spanX / 2) * scaleX,
      y: y + height / 2 + (ys[rank] - top - spanY / 2) * scaleY,
    }));
  };
  const ranks = [...xs.keys()];
  const fromTheLeft = ranks.toSorted((a, b) => xs[a] - xs[b]);
  // Larger boxes need a wider border, which leaves less room between them; a few tries settle it.
  let side = 0;
  for (let tries = 0; tries < 5; tries++) {
    const fitting = clamp(closestSpacing(centresFor(side, fromTheLeft), aspect) * fill, 2, largest);
    side += (Math.min(fitting, width / aspect / 2, height / 2) - side) * 0.6;
  }
  return { centres: centresFor(side, ranks), side, aspect };
}

export class Geometry {
  /** @type {Map<number, Point[]>} */
  #paths = new Map();

  /**
   * @param {import("./run.js").Machine} machine
   * @param {import("./cells.js").Area} area
   * @param {number} largest the most that a node's height may be
   * @param {boolean} haveData then nodes are as large as they can be, and need not be square
   */
  constructor(machine, area, largest, haveData) {
    const isCrowded = machine.nodes.length > 36;
    const fill = haveData ? (isCrowded ? 0.85 : 0.74) : isCrowded ? 0.7 : 0.6;
    const [best] = (haveData ? [1, 1.25, 1.5] : [1])
      .map((aspect) => spread(machine, area, { aspect, fill, largest }))
      .sort((a, b) => b.side ** 2 * b.aspect - a.side ** 2 * a.aspect);
    this.area = area;
    this.centres = best.centres;
    /** The height of a node. */
    this.side = best.side;
    this.width = best.side * best.aspect;
  }

  /** @param {number} rank */
  box(rank) {
    const { x, y } = this.centres[rank];
    return { x: x - this.width / 2, y: y - this.side / 2, width: this.width, height: this.side };
  }

  /**
   * Whether a node, with a margin round it, covers a point.
   * @param {Point} centre
   * @param {Point} point
   * @param {number} margin
   */
  #covers(centre, { x, y }, margin) {
    return (
      Math.abs(centre.x - x) < this.width / 2 + margin &&
      Math.abs(centre.y - y) < this.side / 2 + margin
    );
  }

  /** @param {Point} point */
  #isInArea({ x, y }) {
    const { area } = this;
    return x > area.x && y > area.y && x < area.x + area.width && y < area.y + area.height;
  }

  /**
   * Negative if there is no node.
   * @param {Point} point
   */
  rankAt(point) {
    return this.centres.findIndex((centre) => this.#covers(centre, point, 1));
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
    const inside = Math.min(
      0.45,
      (this.width / 2 + 1) / Math.abs(dx),
      (this.side / 2 + 1) / Math.abs(dy),
    );
    const points = [];
    for (let i = 0; i <= pieces; i++) {
      const along = inside + ((1 - 2 * inside) * i) / pieces;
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
    const others = this.centres.filter((c) => c !== a && c !== b);
    /** @param {number} bow */
    const isClear = (bow) =>
      this.#curve(from, to, bow, CURVE_PIECES).every(
        (point) =>
          !others.some((centre) => this.#covers(centre, point, 5)) && this.#isInArea(point),
      );
    // On a small machine a link takes the least bow that passes all nodes. On a large one it only
    // leaves a row of them, since the picture is clearer with links alike.
    const bows = count <= MOST_NODES_TO_PASS ? BOWS.map((share) => share * this.side) : [];
    const isInRow = others.some((centre) => distanceToSegment(centre, a, b) < 0.5);
    const bow = bows.find(isClear) ?? (isInRow ? (from < to ? 0.8 : -0.8) * this.side : 0);
    return this.#curve(from, to, bow, bow === 0 ? 1 : CURVE_PIECES);
  }
}
