// Shows a run: ties its pictures, the buttons and the keyboard to one player.
import { KeyRow } from "./keys.js";
import { MachineView } from "./machine.js";
import { Player } from "./player.js";
import { stepsUnderWay, unpackRun } from "./run.js";
import { stageTitle } from "./stages.js";
import { byId } from "./surface.js";
import { Timeline } from "./timeline.js";
import { TrafficMatrix } from "./traffic.js";
import { showCount, showTime } from "./words.js";

/** @typedef {import("./surface.js").Host} Host */

/** @param {string} id */
function fromTemplate(id) {
  return document.importNode(byId(document, id, HTMLTemplateElement).content, true);
}

/** @param {Player} player */
function captionFor({ run, moment: { time, stage } }) {
  if (stage) return `${stage.index + 1}/${run.stages.length} · ${stageTitle(run, stage)}`;
  if (time >= run.end) return run.stuck.length > 0 ? "deadlock" : "the end";
  if (time >= run.keptUntil) return "no single steps were kept from here on";
  const underWay = stepsUnderWay(run, time);
  const messages = underWay.filter((step) => step.kind === "transfer").length;
  const phase = (run.criticalSteps.find((step) => step.end > time) ?? underWay[0])?.phase;
  const doing = messages > 0 ? `${showCount(messages, "message")} under way` : "no messages";
  return phase ? `${phase} · ${doing}` : doing;
}

/**
 * @param {ParentNode} root
 * @param {Player} player
 */
function showMoment(root, player) {
  const { run, moment, isPlaying } = player;
  const scrubber = byId(root, "scrubber", HTMLInputElement);
  const caption = byId(root, "caption", HTMLElement);
  caption.setAttribute("aria-live", isPlaying ? "off" : "polite");
  caption.textContent = caption.title = captionFor(player);
  byId(root, "clock", HTMLElement).textContent = showTime(Math.round(moment.time));
  byId(root, "play", HTMLElement).setAttribute("aria-pressed", `${isPlaying}`);
  scrubber.valueAsNumber = (moment.time / Math.max(run.end, 1)) * Number(scrubber.max);
  scrubber.setAttribute("aria-valuetext", showTime(Math.round(moment.time)));
}

/**
 * @param {Host} host
 * @param {Player} player
 * @param {Timeline} timeline
 */
function connectControls({ root, signal }, player, timeline) {
  const scrubber = byId(root, "scrubber", HTMLInputElement);
  const speedMenu = byId(root, "speed", HTMLSelectElement);
  /** @param {number} direction */
  const scrub = (direction) =>
    player.seek(player.moment.time + (direction * timeline.duration) / 100);

  /** @type {Record<string, () => void>} */
  const buttonActions = {
    play: () => player.toggle(),
    back: () => player.step(-1),
    forward: () => player.step(1),
    "zoom-in": () => timeline.zoom(2),
    "zoom-out": () => timeline.zoom(1 / 2),
    "zoom-all": () => timeline.showAll(),
  };

  /** @type {Record<string, (() => void) | undefined>} */
  const keyActions = {
    " ": buttonActions.play,
    ArrowLeft: buttonActions.back,
    ArrowRight: buttonActions.forward,
    "Shift ArrowLeft": () => scrub(-1),
    "Shift ArrowRight": () => scrub(1),
    ",": () => player.stepRound(-1),
    ".": () => player.stepRound(1),
    Home: () => player.jump(player.firstMoment),
    End: () => player.jump(player.lastMoment),
    "+": buttonActions["zoom-in"],
    "=": buttonActions["zoom-in"],
    "-": buttonActions["zoom-out"],
    0: buttonActions["zoom-all"],
  };

  for (const [id, action] of Object.entries(buttonActions)) {
    const button = byId(root, id, HTMLElement);
    button.addEventListener("click", action);
    // A click leaves the focus alone, so that the space bar still means play.
    button.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const action = (event.shiftKey && keyActions[`Shift ${event.key}`]) || keyActions[event.key];
    const isForControl =
      event.key === " " && event.target !== document.body && event.target !== scrubber;
    if (!action || isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
  addEventListener("keydown", onKey, { signal });

  scrubber.addEventListener("input", () => {
    player.seek((scrubber.valueAsNumber / Number(scrubber.max)) * player.run.end);
  });
  speedMenu.addEventListener("change", () => (player.speed = Number(speedMenu.value)));
}

/**
 * @param {Host} host
 * @param {import("./run.js").Run} run
 */
function layOut({ root, signal }, run) {
  byId(root, "machine-panel", HTMLElement).hidden = !run.machine || run.ranks === 1;
  for (const kind of ["link", "idle"])
    byId(root, `${kind}-key`, HTMLElement).hidden = !run.steps.some((step) => step.kind === kind);
  const theatre = byId(root, "theatre", HTMLElement);
  const fitTheatre = () => theatre.style.setProperty("--top", `${theatre.offsetTop}px`);
  theatre.classList.toggle("single-node", run.ranks === 1);
  addEventListener("resize", fitTheatre, { signal });
  fitTheatre();
}

/**
 * @param {Host} host
 * @param {import("./run.js").Run} run
 * @param {Element} cards
 */
function addTrafficCard(host, run, cards) {
  const [card] = fromTemplate("traffic-template").children;
  const bands = run.bandSize > 1 ? `, in bands of ${showCount(run.bandSize, "rank")}` : "";
  byId(card, "traffic-title", HTMLElement).textContent = `Traffic${bands}`;
  cards.append(card);
  host.signal.addEventListener("abort", () => card.remove());
  new TrafficMatrix({ ...host, root: card }, run);
}

/**
 * Fills `root` with a player for the run, and adds its traffic to `cards`. Returns a function that
 * takes both away again.
 * @param {import("./run.js").RunData} data
 * @param {Element} root
 * @param {Element | null} cards
 */
export function mountRun(data, root, cards) {
  const run = unpackRun(data);
  const lifetime = new AbortController();
  root.replaceChildren(fromTemplate("player-template"));
  const host = { root, tooltip: byId(root, "tooltip", HTMLElement), signal: lifetime.signal };

  const player = new Player(run, () => {
    showMoment(root, player);
    for (const picture of pictures) picture?.paint();
  });
  const timeline = new Timeline(host, player);
  const pictures = [
    timeline,
    run.machine && new MachineView(host, player, run.machine),
    run.stages.length > 0 ? new KeyRow(host, player) : null,
  ];
  if (cards && run.traffic.flat().some(([messages]) => messages > 0))
    addTrafficCard(host, run, cards);
  layOut(host, run);
  connectControls(host, player, timeline);
  player.jump(run.stuck.length > 0 ? player.lastMoment : player.firstMoment);

  return () => {
    lifetime.abort();
    player.stop();
    root.replaceChildren();
  };
}
