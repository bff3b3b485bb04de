// The present moment of the playback, and the ways to move it.
import { runsAhead } from "./sort.js";
import { clamp } from "./surface.js";

/** @typedef {import("./stops.js").Stop} Stop */

/**
 * @typedef {object} Moment
 * @property {number} time
 * @property {Stop} [stop] the one that it rests on, or the round that it is on its way to
 * @property {number} [progress] how far that round's messages have come, from 0 to 1
 * @property {Stop} [shown] the nodes hold what they held there; without it, what they hold at `time`
 */

const PLAY_MILLISECONDS = 15000;
const STEP_MILLISECONDS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 700;

/**
 * @param {import("./run.js").Run} run
 * @param {number} time
 * @returns {Moment}
 */
function momentAt(run, time) {
  return { time: clamp(time, 0, run.end) };
}

/**
 * @param {Stop} stop
 * @returns {Moment}
 */
function momentOf(stop) {
  return { time: stop.time, stop, shown: stop };
}

export class Player {
  isPlaying = false;
  speed = 1;

  /** Where it is, or where a step under way will end. */
  #goal;
  #frame = 0;
  #onChange;

  /**
   * @param {import("./run.js").Run} run
   * @param {() => void} onChange
   */
  constructor(run, onChange) {
    const [first] = run.stops;
    const isInput = first?.time === 0 && (first.stage === 0 || first.round === 0);
    this.run = run;
    this.firstMoment = isInput ? momentOf(first) : momentAt(run, 0);
    this.lastMoment = momentAt(run, run.end);
    this.moment = this.#goal = this.firstMoment;
    this.#onChange = onChange;
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    this.isPlaying = false;
  }

  /** @param {Moment} moment */
  jump(moment) {
    this.stop();
    this.moment = this.#goal = moment;
    this.#onChange();
  }

  /** @param {number} time */
  seek(time) {
    this.jump(time <= 0 ? this.firstMoment : momentAt(this.run, time));
  }

  /** @param {(elapsed: number) => boolean} advance says whether to go on */
  #animate(advance) {
    let last = performance.now();
    const frame = () => {
      const elapsed = performance.now() - last;
      last += elapsed;
      if (!advance(elapsed)) return this.jump(this.#goal);
      this.#onChange();
      this.#frame = requestAnimationFrame(frame);
    };
    cancelAnimationFrame(this.#frame);
    frame();
  }

  toggle() {
    if (this.isPlaying) return this.jump(this.moment);
    if (this.moment.time >= this.run.end) this.moment = this.firstMoment;
    this.isPlaying = true;
    this.#animate((elapsed) => {
      const advance = (elapsed / PLAY_MILLISECONDS) * this.speed * this.run.end;
      this.moment = this.#goal = momentAt(this.run, this.moment.time + advance);
      return this.moment.time < this.run.end;
    });
  }

  /**
   * Forward it glides, so that the messages are seen to travel: those of a round all together, and
   * others as they did in time. No node shows what it holds only after the goal.
   * @param {Moment} goal
   */
  #goTo(goal) {
    const { time, shown } = this.#goal;
    if (goal.time <= time) return this.jump(goal);
    const { sort } = this.run;
    const { stop } = goal;
    const isRound = stop?.round !== undefined;
    const waits = isRound ? !sort : sort && stop && runsAhead(sort, stop);
    let progress = 0;
    this.#goal = goal;
    this.isPlaying = false;
    this.#animate((elapsed) => {
      progress += (elapsed * this.speed) / STEP_MILLISECONDS;
      this.moment = {
        time: time + (goal.time - time) * progress,
        shown: waits ? shown : undefined,
        ...(isRound && { stop, progress }),
      };
      return progress < 1;
    });
  }

  /**
   * @param {Stop[]} stops
   * @param {1 | -1} direction
   */
  #stepAmong(stops, direction) {
    const { time, stop } = this.#goal;
    const at = stop ? stops.indexOf(stop) : -1;
    const next =
      at >= 0
        ? stops[at + direction]
        : direction > 0
          ? stops.find((each) => each.time > time || (time === 0 && each.round === 1))
          : stops.findLast((each) => each.time <= time);
    this.#goTo(next ? momentOf(next) : direction > 0 ? this.lastMoment : this.firstMoment);
  }

  /** @param {1 | -1} direction */
  stepRound(direction) {
    this.#stepAmong(this.run.rounds, direction);
  }

  /**
   * By the stages of a sort, or else by rounds of messages.
   * @param {1 | -1} direction
   */
  step(direction) {
    this.#stepAmong(this.run.stops, direction);
  }
}
