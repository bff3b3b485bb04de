// Several algorithms on one clock: a lane for each, and the machines of the fastest.
import { make } from "./elements.js";
import { MachineView } from "./machine.js";
import { Player } from "./player.js";
import { Tooltip } from "./pointer.js";
import { unpackRun } from "./run.js";
import { byId, fromTemplate } from "./surface.js";
import { isTyping } from "./theme.js";
import { showTime } from "./words.js";

const RACE_MILLISECONDS = 10000;

/** The clock does not wait for those that are this much slower than the second fastest. */
const FAR_BEHIND = 10;

export class Race {
  #lifetime = new AbortController();
  #root = fromTemplate("race-template").children[0];
  #tooltip = new Tooltip(byId(this.#root, "tooltip", HTMLElement), this.#lifetime.signal);
  #scrubber = byId(this.#root, "scrubber", HTMLInputElement);
  #button = byId(this.#root, "start", HTMLButtonElement);
  /** @type {Player[]} */
  #players = [];
  #frame = 0;
  #lanes;
  #time;
  #end;

  /**
   * It starts out finished, so that it shows the ranking while a slider moves.
   * @param {Element} parent
   * @param {{ algorithm: string, time_ps: number }[]} ranking the fastest first
   */
  constructor(parent, ranking) {
    const times = ranking.map((row) => row.time_ps);
    const patience = FAR_BEHIND * (times[1] ?? times[0]);
    this.#time = this.#end = Math.max(...times.filter((time) => time <= patience), 1);
    this.#lanes = ranking.map(({ algorithm, time_ps: time }) => {
      const [bar, result] = [make("i"), make("output", { ariaLive: "off" })];
      const place = ranking.findIndex((row) => row.time_ps === time) + 1;
      return {
        time,
        place,
        bar,
        result,
        lane: make("li", {}, make("span", {}, algorithm), bar, result),
      };
    });
    byId(this.#root, "lanes", HTMLElement).append(...this.#lanes.map(({ lane }) => lane));
    parent.replaceChildren(this.#root);

    this.#button.addEventListener("click", () => this.#toggle());
    this.#scrubber.addEventListener("input", () => {
      this.#stop();
      this.#goTo((this.#scrubber.valueAsNumber / Number(this.#scrubber.max)) * this.#end);
    });
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const isForControl =
        event.target instanceof Element &&
        event.target.matches("button, select, summary, [type=checkbox]");
      if (event.key !== " " || isTyping(event) || isForControl) return;
      event.preventDefault();
      this.#toggle();
    };
    addEventListener("keydown", onKey, { signal: this.#lifetime.signal });
    this.#goTo(this.#end);
  }

  /**
   * @param {string} name
   * @param {import("./run.js").RunData} data
   */
  addMachine(name, data) {
    const run = unpackRun(data);
    if (!run.machine || run.ranks === 1) return;
    const root = fromTemplate("racer-template").children[0];
    root.querySelector("h2")?.append(name);
    byId(this.#root, "racers", HTMLElement).append(root);
    const player = new Player(run, () => machine.paint());
    const host = { root, tooltip: this.#tooltip, signal: this.#lifetime.signal };
    const machine = new MachineView(host, player, run.machine);
    this.#players.push(player);
    player.seek(this.#time);
  }

  /** @param {number} time */
  #goTo(time) {
    this.#time = Math.min(time, this.#end);
    this.#scrubber.valueAsNumber = (this.#time / this.#end) * Number(this.#scrubber.max);
    this.#scrubber.ariaValueText = showTime(Math.round(this.#time));
    byId(this.#root, "clock", HTMLElement).textContent = this.#scrubber.ariaValueText;
    for (const { time: finish, place, bar, result, lane } of this.#lanes) {
      const hasFinished = lane.classList.toggle("has-finished", this.#time >= finish);
      bar.style.width = `${(100 * Math.min(this.#time, finish)) / this.#end}%`;
      lane.classList.toggle("is-off-the-scale", finish > this.#end);
      result.textContent =
        hasFinished || this.#time === this.#end ? `#${place} · ${showTime(finish)}` : "";
    }
    for (const player of this.#players) player.seek(this.#time);
    this.#tooltip.refresh();
  }

  #stop() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#button.textContent = "Race";
  }

  #toggle() {
    if (this.#frame !== 0) return this.#stop();
    const from = this.#time < this.#end ? this.#time : 0;
    const began = performance.now();
    const advance = () => {
      this.#frame = requestAnimationFrame(advance);
      this.#goTo(from + ((performance.now() - began) / RACE_MILLISECONDS) * this.#end);
      if (this.#time === this.#end) this.#stop();
    };
    this.#button.textContent = "Pause";
    advance();
  }

  remove() {
    this.#stop();
    this.#lifetime.abort();
    this.#root.remove();
  }
}
