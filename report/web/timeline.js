// Using the timeline: zooming, panning, seeking and asking what something is.
import { Gantt } from "./gantt.js";
import { pointOn, watchGestures, wheelFactor } from "./pointer.js";
import { Surface, byId, clamp } from "./surface.js";
import { bandName, describeStep, describeStuck, showTime } from "./words.js";

/**
 * @param {number} first
 * @param {number} length
 * @param {number} limit
 */
function fitSpan(first, length, limit) {
  const start = clamp(first, 0, limit - length);
  return [start, start + length];
}

/**
 * @param {number[]} span
 * @param {number} centre stays where it is
 * @param {number} factor
 * @param {number[]} lengths the least and the most
 */
function zoomSpan([first, last], centre, factor, [least, most]) {
  const length = clamp((last - first) / factor, least, most);
  const fixed = clamp(centre, first, last);
  return fitSpan(fixed - ((fixed - first) * length) / (last - first), length, most);
}

export class Timeline {
  #whole;
  #view;
  #frame = 0;
  #path;
  #arrows;

  /**
   * @param {import("./surface.js").Host} host
   * @param {import("./player.js").Player} player
   */
  constructor(host, player) {
    const run = (this.run = player.run);
    // A deadlock is given room after the end, to show who is stuck.
    const end = Math.max(run.end, 1) * (run.stuck.length > 0 ? 1.5 : 1);
    this.#view = this.#whole = { start: 0, end, top: 0, bottom: run.ranks };
    this.#path = byId(host.root, "show-path", HTMLInputElement);
    this.#arrows = byId(host.root, "show-arrows", HTMLInputElement);
    this.note = byId(host.root, "timeline-note", HTMLElement);
    this.playhead = byId(host.root, "playhead", HTMLElement);
    this.player = player;
    this.surface = new Surface(host, "timeline", () => this.#draw());
    const { canvas } = this.surface;
    host.tooltip.watch(canvas, (point) => this.#describe(point));
    watchGestures(canvas, {
      move: (from, to, factor) => this.#move(from, to, factor),
      tap: (point) => player.seek(this.#gantt.at(point).time),
    });
    canvas.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    canvas.addEventListener("dblclick", () => this.showAll());
    for (const box of [this.#path, this.#arrows])
      box.addEventListener("change", () => this.#draw());
  }

  get #gantt() {
    return new Gantt(this.surface, this.run, this.#view);
  }

  #draw() {
    const wanted = { path: this.#path.checked, arrows: this.#arrows.checked };
    this.note.textContent = this.#gantt.draw(wanted);
    this.#placePlayhead();
  }

  /** @param {Partial<import("./gantt.js").View>} change */
  #look(change) {
    this.#view = { ...this.#view, ...change };
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.surface.repaint());
  }

  showAll() {
    this.#look(this.#whole);
  }

  /** @param {number} factor */
  zoom(factor, centre = this.player.moment.time) {
    const span = [this.#view.start, this.#view.end];
    const narrowest = Math.min(this.#whole.end, Math.max(10, this.run.end * 1e-11));
    const [start, end] = zoomSpan(span, centre, factor, [narrowest, this.#whole.end]);
    this.#look({ start, end });
  }

  /** The time in view, which is what scrubbing by keyboard takes a share of. */
  get duration() {
    return this.#view.end - this.#view.start;
  }

  #placePlayhead() {
    const { time } = this.player.moment;
    const { playhead } = this;
    playhead.style.left = `${this.#gantt.x(time)}px`;
    playhead.hidden = time < this.#view.start || time > this.#view.end;
  }

  /** The view follows the playback. */
  paint() {
    const { time } = this.player.moment;
    if (time < this.#view.start || time > this.#view.end) {
      const [start, end] = fitSpan(time - this.duration / 10, this.duration, this.#whole.end);
      this.#look({ start, end });
    }
    this.#placePlayhead();
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    const { top, bottom } = this.#view;
    const { time, rank } = this.#gantt.at(pointOn(this.surface.canvas, event));
    const factor = wheelFactor(event);
    if (event.shiftKey) {
      const ranks = zoomSpan([top, bottom], rank, factor, [
        Math.min(4, this.run.ranks),
        this.run.ranks,
      ]);
      this.#look({ top: ranks[0], bottom: ranks[1] });
    } else if (factor > 1 || this.duration < this.#whole.end) {
      this.zoom(factor, time);
    } else {
      return; // There is nothing further out, so the page scrolls.
    }
    event.preventDefault();
  }

  /**
   * @param {import("./surface.js").Point} from
   * @param {import("./surface.js").Point} to
   * @param {number} factor
   */
  #move(from, to, factor) {
    const held = this.#gantt.at(from);
    this.zoom(factor, held.time);
    const view = this.#view;
    const { time, rank } = this.#gantt.at(to);
    const [start, end] = fitSpan(view.start + held.time - time, this.duration, this.#whole.end);
    const [top, bottom] = fitSpan(
      view.top + held.rank - rank,
      view.bottom - view.top,
      this.run.ranks,
    );
    this.#look({ start, end, top, bottom });
  }

  /** @param {import("./surface.js").Point} point */
  #describe(point) {
    const gantt = this.#gantt;
    const { time, rank: place } = gantt.at(point);
    const rank = Math.floor(place);
    if (point.x < gantt.left || rank >= this.run.ranks) return [];
    if (point.y < gantt.top) {
      const span = this.run.phaseSpans.find(({ start, end }) => start <= time && time < end);
      return span?.phase
        ? [span.phase, `${showTime(span.end - span.start)} of the critical path`]
        : [];
    }
    if (gantt.isSummary && this.run.activity && time < this.run.end) {
      const band = Math.floor(rank / this.run.bandSize);
      const [computing, sending, receiving] = this.run.activity[band].map(
        (columns) => columns[Math.floor((time / this.run.end) * columns.length)],
      );
      return [
        bandName(this.run, band),
        `computing ${computing}%, sending ${sending}%, receiving ${receiving}%`,
      ];
    }

    const reach = (2 * this.duration) / gantt.width;
    /** @param {import("./run.js").Step} step */
    const miss = (step) => {
      const isOnPort = step.kind === "transfer" || step.resource !== "";
      const isSent = step.from === rank && step.kind !== "receive";
      const isInItsLane = isOnPort && place - rank < 0.5 === isSent;
      const isBelowRow = place - rank > 0.9;
      const penaltyOfWork = step.inBackground ? (isBelowRow ? -1 : 1.5) : 1;
      const lanePenalty = isInItsLane ? 0 : isOnPort ? 2 : penaltyOfWork;
      return Math.max(step.start - time, time - step.end, 0) / reach + 2 * lanePenalty;
    };
    const [nearest] = this.run.steps
      .filter((step) => step.from === rank || step.to === rank)
      .filter((step) => step.start - reach <= time && time <= step.end + reach)
      .sort((a, b) => miss(a) - miss(b));
    if (nearest) return describeStep(this.run, nearest);
    const isStuck = this.run.stuck.some((each) => each.rank === rank && each.since <= time);
    return isStuck ? [`rank ${rank}`, ...describeStuck(this.run, rank)] : [];
  }
}
