// Drawing the timeline: a row for each rank, in which sending lies above receiving.
import { binaryGap, clamp, colour, roundGap } from "./surface.js";
import { showTime } from "./words.js";

/** @typedef {import("./run.js").Step} Step */
/** @typedef {{ start: number, end: number, top: number, bottom: number }} View times and ranks */

const MOST_ARROWS = 4000;
const ROOM_FOR_A_BOLD_STEP = 5;
const LANE_COLOURS = ["compute", "send", "receive"];

/** The part of a row that each lane takes, as its top and its height. */
const LANE_PLACES = [
  [0.1, 0.8],
  [0.14, 0.36],
  [0.5, 0.36],
];
const BACKGROUND_PLACE = [0.92, 0.08];

/**
 * A pixel for each percentage, the stronger the higher that is. It is much faster than as many boxes.
 * @param {number[][]} rows
 * @param {string} fill
 */
function shadedImage(rows, fill) {
  const mask = new ImageData(rows[0].length, rows.length);
  let alpha = 3;
  for (const row of rows)
    for (let i = 0; i < row.length; i++, alpha += 4)
      mask.data[alpha] = row[i] && 64 + 1.91 * row[i];
  const canvas = new OffscreenCanvas(mask.width, mask.height);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.putImageData(mask, 0, 0);
  pen.globalCompositeOperation = "source-in";
  pen.fillStyle = fill;
  pen.fillRect(0, 0, mask.width, mask.height);
  return canvas;
}

export class Gantt {
  /**
   * @param {import("./surface.js").Surface} surface
   * @param {import("./run.js").Run} run
   * @param {View} view
   */
  constructor(surface, run, view) {
    this.run = run;
    this.surface = surface;
    this.view = view;
    this.left = surface.em * (1.1 + 0.5 * Math.max(3, String(run.ranks - 1).length));
    this.top = surface.em * (run.phaseSpans.length > 1 ? 2.8 : 1.4);
    this.width = surface.width - this.left - surface.em * 0.6;
    this.row = Math.min((surface.height - this.top) / (view.bottom - view.top), surface.em * 7);
    this.height = this.row * (view.bottom - view.top);
    this.isSummary = view.end > run.keptUntil && run.activity !== null;
  }

  /** @param {number} time */
  x(time) {
    return this.left + ((time - this.view.start) / (this.view.end - this.view.start)) * this.width;
  }

  /** @param {number} rank */
  y(rank) {
    return this.top + (rank - this.view.top) * this.row;
  }

  /** @param {import("./surface.js").Point} point */
  at({ x, y }) {
    const { start, end, top } = this.view;
    return {
      time: start + ((x - this.left) / this.width) * (end - start),
      rank: top + (y - this.top) / this.row,
    };
  }

  /** @param {Step} step */
  #isInView = (step) => step.end >= this.view.start && step.start <= this.view.end;

  #drawAxes() {
    const { surface, view } = this;
    const rankGap = binaryGap((surface.em * 0.95) / this.row);
    for (let rank = Math.ceil(view.top / rankGap) * rankGap; rank < view.bottom; rank += rankGap) {
      const height = Math.min(rankGap, view.bottom - rank) * this.row;
      if (rank % (2 * rankGap) === 0)
        surface.box(colour("stripe"), this.left, this.y(rank), this.width, height);
      surface.text(`${rank}`, this.left - 6, this.y(rank + 0.5) + 1, { align: "right" });
    }
    surface.text("rank", this.left - 6, surface.em * 0.6, { align: "right" });

    const digits = 3 + Math.ceil(Math.log10(view.end / (view.end - view.start)));
    const gap = roundGap(((view.end - view.start) * surface.em * (3 + digits / 2)) / this.width);
    for (let tick = Math.ceil(view.start / gap); tick * gap <= view.end; tick++) {
      const x = Math.round(this.x(tick * gap));
      surface.box(colour("line"), x, 2, 1, this.top + this.height - 2);
      const style = { align: /** @type {const} */ ("left"), room: surface.width - x - 4 };
      surface.text(showTime(tick * gap, digits), x + 4, surface.em * 0.6, style);
    }
  }

  /**
   * @param {Step} step
   * @param {number} rank
   * @param {number} lane
   * @param {string} fill
   */
  #drawBar(step, rank, lane, fill) {
    if (rank + 1 < this.view.top || rank > this.view.bottom) return;
    const [from, to] = [step.start, step.end].map((t) => clamp(this.x(t), 0, this.surface.width));
    const [top, height] = step.inBackground ? BACKGROUND_PLACE : LANE_PLACES[lane];
    const width = to - from > 4 ? to - from - 1 : Math.max(to - from, 0.5);
    this.surface.box(colour(fill), from, this.y(rank + top), width, height * this.row);
    if (lane === 0 && height * this.row > this.surface.em && width > this.surface.em * 2) {
      const left = Math.max(from, this.left);
      const style = {
        align: /** @type {const} */ ("left"),
        fill: colour("panel"),
        bold: true,
        room: to - left - 6,
      };
      this.surface.text(
        step.kind === "compute" ? step.phase : step.kind,
        left + 4,
        this.y(rank + 0.3),
        style,
      );
    }
  }

  /** @param {Step} step */
  #ends(step) {
    const { ranks } = this.run; // A node without a rank has no row.
    return [
      { x: this.x(step.start), y: this.y((step.from < ranks ? step.from : step.source) + 0.5) },
      { x: this.x(step.end), y: this.y((step.to < ranks ? step.to : step.source) + 0.5) },
    ];
  }

  /** @param {boolean} withArrows */
  #drawSteps(withArrows) {
    const { run, surface } = this;
    const shown = run.steps.filter(this.#isInView);
    const moved = shown.filter((step) => step.kind === "transfer");
    for (const step of shown)
      if (step.kind !== "transfer" && !step.resource) this.#drawBar(step, step.from, 0, step.kind);
    for (const step of shown)
      if (step.kind === "send" || step.kind === "receive")
        this.#drawBar(step, step.from, LANE_COLOURS.indexOf(step.kind), step.kind);
    for (const step of run.isPipelined ? [] : moved) {
      this.#drawBar(step, step.from, 1, "send");
      this.#drawBar(step, step.to, 2, "receive");
    }
    if (!withArrows) return "";
    if (moved.length > MOST_ARROWS) return "zoom in to see the arrows";
    surface.pen.globalAlpha = clamp(7 / Math.sqrt(moved.length), 0.14, 0.8);
    for (const step of moved) {
      if (this.row > 12) surface.arrow(this.#ends(step), colour("ink"), 1.1);
      else surface.line(this.#ends(step), colour("ink"), 0.8);
    }
    surface.pen.globalAlpha = 1;
    return "";
  }

  /** @param {number[][][]} activity */
  #drawActivity(activity) {
    const { run, surface } = this;
    const [left, width] = [this.x(0), this.x(run.end) - this.x(0)];
    surface.pen.imageSmoothingEnabled = false;
    LANE_PLACES.forEach(([top, height], lane) => {
      const rows = activity.map((lanes) => lanes[lane]);
      const image = shadedImage(rows, colour(LANE_COLOURS[lane]));
      for (let band = 0; band < rows.length; band++) {
        const ranks = Math.min(run.bandSize, run.ranks - band * run.bandSize);
        const y = this.y(band * run.bandSize + top * ranks);
        const depth = height * ranks * this.row;
        surface.pen.drawImage(image, 0, band, image.width, 1, left, y, width, depth);
      }
    });
    return `a summary: single steps were kept only up to ${showTime(run.keptUntil)}`;
  }

  #drawPhases() {
    const { run, surface } = this;
    const [top, height] = [surface.em * 1.35, surface.em * 1.25];
    surface.text("phase", this.left - 4, top + height / 2, {
      align: "right",
      size: surface.em * 0.7,
    });
    for (const { phase, start, end } of run.phaseSpans) {
      const [from, to] = [start, end].map((t) =>
        clamp(this.x(t), this.left, this.left + this.width),
      );
      if (to - from < 2) continue;
      surface.box(colour("line"), from, top, to - from - 1, height);
      const style = { fill: colour("ink"), room: to - from - 3 };
      surface.text(phase, (from + to) / 2, top + height / 2, style);
    }
  }

  /**
   * A line through steps, which goes only once between the same two ranks within a pixel.
   * @param {Step[]} steps
   */
  #thinOut(steps) {
    const drawn = new Set();
    let pixel = NaN;
    return steps.flatMap((step) => {
      const x = Math.floor(this.x(step.start));
      if (x !== pixel) drawn.clear();
      pixel = x;
      const pair = step.from * this.run.ranks + step.to;
      if (drawn.has(pair)) return [];
      drawn.add(pair);
      return this.#ends(step);
    });
  }

  #drawCriticalPath() {
    const shown = this.run.criticalSteps.filter(this.#isInView);
    if (shown.length * ROOM_FOR_A_BOLD_STEP > this.width)
      return this.surface.line(this.#thinOut(shown), colour("critical"), 0.7);
    const legs = shown.map((step) => this.#ends(step));
    const width = clamp(this.row / 3, 2.2, 3.5);
    for (const leg of legs) this.surface.line(leg, colour("panel"), width * 1.7);
    // The thin line only joins the steps, where a sender goes on because its message is out.
    this.surface.line(legs.flat(), colour("critical"), width / 3);
    for (const leg of legs) this.surface.line(leg, colour("critical"), width);
  }

  #drawStuck() {
    const { run, surface } = this;
    const right = this.left + this.width;
    let previous = -1;
    for (const { rank, since, words } of run.stuck) {
      if (rank === previous) continue;
      previous = rank;
      const x = Math.max(this.x(since), this.left);
      surface.pen.globalAlpha = 0.2;
      surface.box(colour("critical"), x, this.y(rank + 0.1), right - x, this.row * 0.8);
      surface.pen.globalAlpha = 1;
      surface.box(colour("critical"), x, this.y(rank + 0.1), 3, Math.max(this.row * 0.8, 1));
      const style = {
        align: /** @type {const} */ ("left"),
        fill: colour("ink"),
        room: right - x - 8,
      };
      if (this.row < surface.em * 0.9) continue;
      if (!surface.text(`stuck: ${words}`, x + 8, this.y(rank + 0.5), style))
        surface.text("stuck", x + 8, this.y(rank + 0.5), style);
    }
  }

  /**
   * Returns a note on what it left out, which may be empty.
   * @param {{ path: boolean, arrows: boolean }} wanted
   */
  draw(wanted) {
    const { run, surface } = this;
    surface.clear();
    this.#drawAxes();
    if (run.phaseSpans.length > 1) this.#drawPhases();
    surface.pen.save();
    surface.pen.beginPath();
    surface.pen.rect(this.left, this.top, this.width, this.height);
    surface.pen.clip();
    const note =
      this.isSummary && run.activity
        ? this.#drawActivity(run.activity)
        : this.#drawSteps(wanted.arrows);
    if (wanted.path) this.#drawCriticalPath();
    this.#drawStuck();
    surface.pen.restore();
    return note;
  }
}
