// Shows a run: ties its pictures, the buttons and the keyboard to one player.
import { legendOf } from "./collective.js";
import { connectControls } from "./controls.js";
import { KeyRow } from "./keys.js";
import { MachineView } from "./machine.js";
import { Player } from "./player.js";
import { Tooltip } from "./pointer.js";
import { stepsUnderWay, unpackRun } from "./run.js";
import { byId, fromTemplate } from "./surface.js";
import { Timeline } from "./timeline.js";
import { TrafficMatrix } from "./traffic.js";
import { showCount, showTime } from "./words.js";

/** @typedef {import("./surface.js").Host} Host */

/** @param {import("./run.js").Run} run */
function whoHasTheResult({ holdings, ranks }) {
  const results = holdings?.results ?? [];
  if (results.length === 0) return "";
  if (results.length === 1) return ` · rank ${results[0][0]} has the result`;
  return results.length === ranks
    ? " · every rank has its result"
    : ` · ${results.length} of ${ranks} ranks have their results`;
}

/** @param {Player} player */
function captionFor({ run, moment: { time, stop } }) {
  if (stop) return stop.title();
  if (time >= run.end) return run.stuck.length > 0 ? "deadlock" : `the end${whoHasTheResult(run)}`;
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
  caption.textContent = captionFor(player);
  byId(root, "clock", HTMLElement).textContent = showTime(Math.round(moment.time));
  byId(root, "play", HTMLElement).setAttribute("aria-pressed", `${isPlaying}`);
  scrubber.valueAsNumber = (moment.time / Math.max(run.end, 1)) * Number(scrubber.max);
  scrubber.setAttribute("aria-valuetext", showTime(Math.round(moment.time)));
}

/**
 * @param {Host} host
 * @param {import("./run.js").Run} run
 */
function layOut({ root, signal }, run) {
  byId(root, "machine-panel", HTMLElement).hidden = !run.machine || run.ranks === 1;
  byId(root, "legend", HTMLElement).textContent = run.holdings ? legendOf(run.holdings) : "";
  for (const kind of ["link", "idle", "overhead"])
    byId(root, `${kind}-key`, HTMLElement).hidden = !run.steps.some((step) => step.kind === kind);
  const theatre = byId(root, "theatre", HTMLElement);
  const fitTheatre = () => theatre.style.setProperty("--top", `${theatre.offsetTop}px`);
  theatre.classList.toggle("single-node", run.ranks === 1);
  theatre.classList.toggle("with-data", run.sort !== null || run.holdings !== null);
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
  const tooltip = new Tooltip(byId(root, "tooltip", HTMLElement), lifetime.signal);
  const host = { root, tooltip, signal: lifetime.signal };

  const player = new Player(run, () => {
    showMoment(root, player);
    for (const picture of pictures) picture?.paint();
    tooltip.refresh();
  });
  const timeline = new Timeline(host, player);
  const machine = run.machine && new MachineView(host, player, run.machine);
  const pictures = [timeline, machine, run.sort && new KeyRow(host, player, run.sort)];
  if (cards && run.traffic.flat().some(([messages]) => messages > 0))
    addTrafficCard(host, run, cards);
  layOut(host, run);
  connectControls(host, player, timeline, machine);
  player.jump(run.stuck.length > 0 ? player.lastMoment : player.firstMoment);

  return () => {
    lifetime.abort();
    player.stop();
    root.replaceChildren();
  };
}
