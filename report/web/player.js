// The present moment of the playback, and the ways to move it.
import { clamp } from "./surface.js";

/**
 * @typedef {object} Moment
 * @property {number} time
 * @property {number} lastStage no keys of a later stage are shown
 * @property {import("./stages.js").Stage} [stage] the one that it rests on
 */

const PLAY_MILLISECONDS = 15000;
const STEP_MILLISECONDS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 700;

/**
 * @param {import("./run.js").Run} run
 * @param {number} time
 * @returns {Moment}
 */
function momentAt(run, time) {
  return { time: clamp(time, 0, run.end), lastStage: Infinity };
}

/**
 * @param {import("./stages.js").Stage} stage
 * @returns {Moment}
 */
function momentOf(stage) {
  return { time: stage.time, lastStage: stage.index, stage };
}

/**
 * For each time at which transfers start, a later one at which they are all under way.
 * @param {import("./run.js").Run} run
 */
function findRounds(run) {
  /** @type {Map<number, number>} */
  const firstEnds = new Map();
  for (const { start, end } of run.transfers.length > 0 ? run.transfers : run.steps)
    firstEnds.set(start, Math.min(end, firstEnds.get(start) ?? end));
  return [...firstEnds].map(([start, end], i, all) => {
    // Past the middle, where the two messages of an exchange would meet.
    return start + 0.6 * (Math.min(end, all[i + 1]?.[0] ?? end) - start);
  });
}

export class Player {
  isPlaying = false;
  speed = 1;

  /** Where it is, or where a step under way will end. */
  #goal;
  #rounds;
  #frame = 0;
  #onChange;

  /**
   * @param {import("./run.js").Run} run
   * @param {() => void} onChange
   */
  constructor(run, onChange) {
    this.run = run;
    this.firstMoment = run.stages[0]?.time === 0 ? momentOf(run.stages[0]) : momentAt(run, 0);
    this.lastMoment = momentAt(run, run.end);
    this.moment = this.#goal = this.firstMoment;
    this.#rounds = findRounds(run);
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
   * Forward it glides, so that the messages are seen to travel.
   * @param {Moment} goal
   */
  #goTo(goal) {
    const { time } = this.#goal;
    if (goal.time <= time) return this.jump(goal);
    let progress = 0;
    this.#goal = goal;
    this.isPlaying = false;
    this.#animate((elapsed) => {
      progress += (elapsed * this.speed) / STEP_MILLISECONDS;
      this.moment = { time: time + (goal.time - time) * progress, lastStage: goal.lastStage };
      return progress < 1;
    });
  }

  /** @param {1 | -1} direction */
  stepRound(direction) {
    const now = this.#goal.time;
    const time =
      direction > 0
        ? this.#rounds.find((each) => each > now)
        : this.#rounds.findLast((each) => each < now);
    this.#goTo(
      time !== undefined
        ? momentAt(this.run, time)
        : direction > 0
          ? this.lastMoment
          : this.firstMoment,
    );
  }

  /**
   * By the stages of a sort, or else by rounds of messages.
   * @param {1 | -1} direction
   */
  step(direction) {
    const { stages } = this.run;
    if (stages.length === 0) return this.stepRound(direction);
    const { time, stage } = this.#goal;
    const reached = stages.findLastIndex((each) => each.time <= time);
    const isOnLast = reached === stages.length - 1 && stages[reached].time === time;
    const from = stage?.index ?? (direction > 0 || isOnLast ? reached : reached + 1);
    const next = stages[from + direction];
    this.#goTo(next ? momentOf(next) : direction > 0 ? this.lastMoment : this.firstMoment);
  }
}
