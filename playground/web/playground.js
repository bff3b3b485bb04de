// The playground. All of its state is one command line, which the address holds.
import { Command, quoted } from "./command.js";
import { make, part } from "./elements.js";
import { Engine } from "./engine.js";
import { addLabs } from "./labs.js";
import { Panel, showMessages } from "./panel.js";
import { showCommand, showNumbers, showRace, showThreshold } from "./result.js";
import { byId } from "./surface.js";

/** @typedef {import("./engine.js").Psim} Psim */
/** @typedef {import("./command.js").Controls} Controls */

const FIRST_LINE = "hypercube64 --algo quicksort";
const LARGEST_FILE = 1 << 20;

/** @type {{ labs: import("./labs.js").Lab[], licences: object, worker: string, wasm: string }} */
const parts = JSON.parse(part("parts").textContent);

/** @param {string} base64 */
function compile(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return WebAssembly.compile(bytes);
}

const compiled = compile(parts.wasm);
const engine = new Engine(parts.worker, compiled);
const engineForFiles = new Engine(parts.worker, compiled);
const commandField = byId(document, "command", HTMLTextAreaElement);

/** @type {Panel | undefined} */
let panel;
let shownLine = "";

/**
 * Undefined for a command that simulates nothing, or that cannot be read.
 * @param {Psim} psim
 * @param {string} line
 * @param {[string, Uint8Array][]} files
 * @returns {Promise<Controls | undefined>}
 */
async function controlsOf(psim, line, files = []) {
  const { file } = await psim(line, ["--controls"], { files, wanted: "answer" });
  return file ? JSON.parse(file) : undefined;
}

// ---- The address ----

function lineInAddress() {
  const encoded = location.hash.slice(1);
  try {
    return decodeURIComponent(encoded) || FIRST_LINE;
  } catch {
    return encoded; // a link that was cut short; psim will say what is wrong with it
  }
}

/** @param {string} line */
function remember(line) {
  document.title = `psim ${line}`;
  if (line !== lineInAddress()) history.pushState(null, "", `#${encodeURIComponent(line)}`);
}

// ---- Running ----

/**
 * @param {Psim} psim
 * @param {string} line
 * @param {Controls | undefined} controls
 */
function showResult(psim, line, controls) {
  if (!controls?.chosen) return showCommand(psim, line);
  const command = new Command(controls);
  const isOutdated = () => engine.isOutdated;
  const varies = controls.flags.some(([name]) => name === "vary");
  if (controls.command === "threshold" && controls.values?.bytes !== null && !varies)
    return showThreshold(psim, command, controls.chosen);
  const isRace = controls.command === "run" && controls.chosen.length > 1;
  return isRace ? showRace(psim, command, isOutdated) : showCommand(psim, line);
}

/**
 * @param {Psim} psim
 * @param {string} line
 */
async function updatePanel(psim, line) {
  const controls = await controlsOf(psim, line);
  if (!panel) {
    const first = controls?.chosen ? controls : await controlsOf(psim, FIRST_LINE);
    panel = new Panel(/** @type {Required<Controls>} */ (first), (command, ...rest) =>
      run(command.line, ...rest),
    );
  }
  if (controls && !engine.isOutdated) panel.show(controls);
  return controls;
}

/**
 * @param {string} line
 * @param {string} control the name of the one that asked for it
 * @param {boolean} isPassing a slider is still being dragged
 */
function run(line, control = "command", isPassing = false) {
  commandField.value = `psim ${line}`;
  part("result").ariaBusy = "true";
  part("result").classList.add("is-behind");
  const afterSliding = isPassing ? panel?.controls : undefined; // a slider changes nothing else
  engine.submit(async (psim) => {
    const controls = afterSliding ?? (await updatePanel(psim, line));
    if (afterSliding && panel?.view === "run") {
      await showNumbers(psim, line);
      if (engine.isOutdated) return;
    }
    const { status, err } = await showResult(psim, line, controls);
    if (status === 0) shownLine = line;
    if (engine.isOutdated) return;
    if (status === 0 && !isPassing) remember(line);
    showMessages(err, control, panel?.command.settings ?? []);
    part("stale").hidden = status === 0;
    part("stale").textContent = shownLine
      ? "This is the last run that worked."
      : "This command could not be run.";
    part("result").classList.remove("is-behind");
    part("result").ariaBusy = "false";
  });
}

// ---- Files ----

/**
 * @param {string} flag that makes psim write it
 * @param {string} name
 * @param {string} type
 */
function save(flag, name, type) {
  engineForFiles.submit(async (psim) => {
    const flags = [`${flag}=${name}`, ...(flag === "--output" ? ["--format=csv"] : [])];
    const { file, err } = await psim(shownLine, flags, { wanted: name });
    if (!file) return showMessages(err || "psim: this command has nothing to save", "save", []);
    const href = URL.createObjectURL(new Blob([file], { type }));
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  });
}

/**
 * The file's settings become flags, so that the address holds them too.
 * @param {File} file
 */
async function loadMachine(file) {
  if (file.size > LARGEST_FILE)
    return showMessages(
      `psim: ${file.name} is too large for a machine file: choose one in YAML`,
      "machine",
      [],
    );
  /** @type {[string, Uint8Array][]} */
  const files = [[file.name, new Uint8Array(await file.arrayBuffer())]];
  const path = quoted(`./${file.name}`);
  engineForFiles.submit(async (psim) => {
    const { status, err } = await psim(`describe ${path}`, [], { files });
    const controls = status === 0 ? await controlsOf(psim, path, files) : undefined;
    if (!controls || !panel) return showMessages(err, "machine", []);
    let command = panel.command.keeping((setting) => !setting.isOfMachine).with({ operands: [] });
    for (const [name, text] of controls.fromFile)
      if (name !== "description") command = command.set(name, text);
    run(command.line, "machine");
  });
}

// ---- Starting ----

function runTyped() {
  run(
    commandField.value
      .replace(/\\\n/g, " ")
      .trim()
      .replace(/^(\$\s+)?(\S*\/)?psim(\s+|$)/, ""),
  );
}

part("command-form").addEventListener("submit", (event) => {
  event.preventDefault();
  runTyped();
});
commandField.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  runTyped();
});

const fileField = byId(document, "machine-file", HTMLInputElement);
part("load-machine").addEventListener("click", () => fileField.click());
fileField.addEventListener("change", async () => {
  for (const file of fileField.files ?? []) await loadMachine(file);
  fileField.value = "";
});
part("save-report").addEventListener("click", () => save("--report", "psim.html", "text/html"));
part("save-svg").addEventListener("click", () => save("--plot", "psim.svg", "image/svg+xml"));
part("save-csv").addEventListener("click", () => save("--output", "psim.csv", "text/csv"));
part("copy-link").addEventListener("click", async () => {
  const link = `${location.href.split("#")[0]}#${encodeURIComponent(shownLine)}`;
  const copied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  part("copy-link").after(
    make("p", { className: "message", role: "status" }, copied ? "The link is copied." : link),
  );
});

for (const [name, text] of Object.entries(parts.licences))
  part("licences").append(make("h3", {}, name), make("pre", {}, text));
addLabs(parts.labs, run);
new ResizeObserver(([{ target }]) =>
  part("result").style.setProperty("--headline-height", `${target.clientHeight}px`),
).observe(part("headline"));
addEventListener("popstate", () => run(lineInAddress()));
compiled.catch(
  (error) =>
    (part("title").textContent = `This browser cannot run psim (${error}): try a newer one.`),
);
run(lineInAddress());
