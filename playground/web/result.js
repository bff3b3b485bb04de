// Running a command and showing what psim made of it. Every number, plot and sentence is taken
// from the page that --report writes.
import { make, part } from "./elements.js";
import { mountRun } from "./mount.js";
import { Race } from "./race.js";

/** @typedef {import("./engine.js").Psim} Psim */
/** @typedef {import("./engine.js").Finished} Finished */
/** @typedef {import("./command.js").Command} Command */

const MOST_MACHINES_IN_A_RACE = 4;

/** A threshold's own plot moves with n*. On these sizes, it is n* that moves. */
const FIXED_SIZES = "bytes=1B..1GiB";

let removeMovingParts = () => {};

/**
 * @param {Psim} psim
 * @param {string} line
 * @param {string[]} flags
 */
async function runWithReport(psim, line, ...flags) {
  const finished = await psim(line, ["--report=report.html", ...flags], { wanted: "report.html" });
  return { ...finished, report: new DOMParser().parseFromString(finished.file, "text/html") };
}

/**
 * The lines of a report that have these labels, as a terminal shows them.
 * @param {Document} report
 * @param {string[]} labels
 */
function factsOf(report, ...labels) {
  const facts = [];
  for (const term of report.querySelectorAll("dt")) {
    if (!labels.includes(term.textContent)) continue;
    let text = term.nextElementSibling;
    facts.push([term.textContent, text?.textContent ?? ""]);
    while (
      term.textContent === "crossover" &&
      (text = text?.nextElementSibling ?? null)?.matches("dd")
    )
      facts.push(["", text.textContent]);
  }
  return facts;
}

/** @param {Document} report */
function playerDataOf(report) {
  return JSON.parse(report.getElementById("run")?.textContent ?? "null");
}

/**
 * @param {Document} report
 * @param {{ title?: string, time?: string, figure?: string, verdict?: string }} total
 * @param {string[][]} facts
 */
function showHeadline(report, { title, time = "", figure = "", verdict = "" }, facts) {
  part("result").classList.remove("is-behind");
  part("title").textContent = title ?? report.querySelector("h1")?.textContent ?? "psim";
  part("subtitle").textContent = report.querySelector(".heading p")?.textContent ?? "";
  part("split").replaceChildren(...report.querySelectorAll(".split"));
  part("time").textContent = time;
  part("figure").textContent = figure;
  part("verdict").textContent = verdict;
  part("facts").replaceChildren(
    ...facts.flatMap(([label, text]) => [make("dt", {}, label), make("dd", {}, text)]),
  );
}

/**
 * @param {Document} report
 * @param {string} printed
 */
function showCards(report, printed) {
  removeMovingParts();
  removeMovingParts = () => {};
  part("cards").replaceChildren(...report.querySelectorAll(".cards > *"));
  const terminal = make(
    "section",
    { className: "card wide" },
    make("h2", {}, "In a terminal"),
    make("pre", { tabIndex: 0 }, printed),
  );
  if (printed) part("cards").append(terminal);
}

/** Drawing a run takes longer than simulating it, and its numbers need not wait for that. */
function nextPaint() {
  return new Promise((resolve) =>
    document.hidden ? resolve(0) : requestAnimationFrame(() => setTimeout(resolve)),
  );
}

/** @param {Document} report of any command */
function showHeadlineOf(report) {
  const verdict = report.querySelector(".total span")?.textContent;
  if (!verdict) return showHeadline(report, {}, []);
  const time = factsOf(report, "time")[0]?.[1];
  showHeadline(report, { time, verdict }, factsOf(report, "network", "formula"));
}

/**
 * Only the headline of one run.
 * @param {Psim} psim
 * @param {string} line
 */
export async function showNumbers(psim, line) {
  const { status, file } = await psim(line, ["--headline"], { wanted: "answer" });
  if (status === 0) showHeadlineOf(new DOMParser().parseFromString(file, "text/html"));
}

/**
 * One run, a sweep, or any other command.
 * @param {Psim} psim
 * @param {string} line
 */
export async function showCommand(psim, line) {
  const finished = await runWithReport(psim, line);
  const { report, status, out } = finished;
  if (status !== 0) return finished;
  const data = playerDataOf(report);
  showHeadlineOf(report);
  await nextPaint();
  showCards(report, out);
  if (data) removeMovingParts = mountRun(data, part("player"), part("cards"));
  return finished;
}

/**
 * @param {Psim} psim
 * @param {Command} command
 * @param {() => boolean} isOutdated
 */
export async function showRace(psim, command, isOutdated) {
  const finished = await runWithReport(psim, command.line, "--format=json", "--output=-");
  const { report, status, out } = finished;
  if (status !== 0) return finished;
  const ranking = out
    .trim()
    .split("\n")
    .map((row) => JSON.parse(row));
  const runOf = (/** @type {string} */ name) => runWithReport(psim, command.set("algo", name).line);
  const winner = (await runOf(ranking[0].algorithm)).report;
  const total = { time: factsOf(winner, "time")[0]?.[1], verdict: `${ranking[0].algorithm} wins` };
  showHeadline(report, total, factsOf(winner, "network"));
  showCards(report, "");
  const race = new Race(part("player"), ranking);
  removeMovingParts = () => race.remove();
  for (const [i, { algorithm }] of ranking.slice(0, MOST_MACHINES_IN_A_RACE).entries()) {
    const data =
      i > 0 && isOutdated()
        ? null
        : playerDataOf(i === 0 ? winner : (await runOf(algorithm)).report);
    if (data) race.addMachine(algorithm, data);
  }
  return finished;
}

/**
 * @param {Psim} psim
 * @param {Command} command
 * @param {string[]} algorithms
 */
export async function showThreshold(psim, command, algorithms) {
  const sweep = command.with({ command: "sweep" }).without("bytes").set("algo", algorithms.join());
  const step = algorithms.length > 1 ? "x4" : "x2";
  const swept = await runWithReport(psim, sweep.line, `--vary=${FIXED_SIZES}:${step}`, "--no-data");
  if (swept.status !== 0) return showCommand(psim, command.line);
  const found = algorithms.length > 1 ? swept : await runWithReport(psim, command.line);
  if (found.status !== 0) return found;
  const figure = factsOf(swept.report, "n* = α/β")[0]?.[1].split(":")[0];
  const facts = factsOf(found.report, "n*", "at n*", "no balance", "fastest", "crossover");
  showHeadline(found.report, { title: "Threshold", figure, verdict: "n* = α/β" }, facts);
  showCards(swept.report, "");
  return found;
}
