// Where the nodes and the channels of a machine go on a canvas of a given size.
import { clamp } from "./surface.js";

/** @typedef {import("./surface.js").Point} Point */

/** Beyond this, looking for nodes in the way of every link would take too long. */
const MOST_NODES_TO_AVOID = 256;
const CURVE_PIECES = 14;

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
 * The side of the largest squares that can stand on the points without meeting.
 * @param {Point[]} points
 */
function closestSpacing(points) {
  const sorted = points.toSorted((a, b) => a.x - b.x);
  let least = Infinity;
  sorted.forEach((a, i) => {
    for (let j = i + 1; j < sorted.length && sorted[j].x - a.x < least; j++)
      least = Math.min(least, Math.max(sorted[j].x - a.x, Math.abs(sorted[j].y - a.y)));
  });
  return least;
}

export class Geometry {
  /** @type {Map<number, Point[]>} */
  #paths = new Map();

  /**
   * @param {import("./run.js").Machine} machine
   * @param {number} width
   * @param {number} height
   * @param {number} largest the most that a node's side may be
   */
  constructor(machine, width, height, largest, hasKeys = false) {
    const [xs, ys] = [1, 2].map((axis) => machine.nodes.map((node) => node[axis]));
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    const [spanX, spanY] = [Math.max(...xs) - left, Math.max(...ys) - top];
    const isCrowded = xs.length > 36;
    const stretch = isCrowded ? 1.8 : 1.3;
    /** @param {number} margin */
    const place = (margin) => {
      const fitX = (width - 2 * margin) / Math.max(spanX, 1e-3);
      const fitY = (height - 2 * margin) / Math.max(spanY, 1e-3);
      const [scaleX, scaleY] = [Math.min(fitX, fitY * stretch), Math.min(fitY, fitX * stretch)];
      return xs.map((x, rank) => ({
        x: width / 2 + (x - left - spanX / 2) * scaleX,
        y: height / 2 + (ys[rank] - top - spanY / 2) * scaleY,
      }));
    };
    const fill = isCrowded && hasKeys ? 0.85 : isCrowded ? 0.7 : 0.55;
    /** @param {Point[]} centres */
    const sideFor = (centres) => clamp(closestSpacing(centres) * fill, 2, largest);
    this.centres = place(sideFor(place(24)) * 0.7 + 10);
    this.side = sideFor(this.centres);
  }

  /**
   * How far the middle of a link bows out, to pass the nodes between its ends.
   * @param {number} from
   * @param {number} to
   */
  #bow(from, to) {
    const [a, b] = [this.centres[from], this.centres[to]];
    /**
     * @param {Point} centre
     * @param {number} rank
     */
    const isInTheWay = (centre, rank) =>
      rank !== from && rank !== to && distanceToSegment(centre, a, b) < 0.5;
    if (this.centres.length > MOST_NODES_TO_AVOID || !this.centres.some(isInTheWay)) return 0;
    return (from < to ? 1 : -1) * this.side * 0.8;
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
    const [a, b] = [this.centres[from], this.centres[to]];
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const length = Math.hypot(dx, dy);
    const bow = this.#bow(from, to);
    const lane = clamp(this.side * 0.08, 0.5, 5);
    const inside = Math.min(0.45, (this.side / 2 + 1) / Math.max(Math.abs(dx), Math.abs(dy)));
    const pieces = bow === 0 ? 1 : CURVE_PIECES;
    return Array.from({ length: pieces + 1 }, (_, i) => {
      const along = inside + ((1 - 2 * inside) * i) / pieces;
      const aside = (lane + bow * Math.sqrt(Math.sin((Math.PI * i) / pieces))) / length;
      return { x: a.x + dx * along - dy * aside, y: a.y + dy * along + dx * aside };
    });
  }
}
