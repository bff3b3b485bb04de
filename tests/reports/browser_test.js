// Reports in a real browser. check-in-browser runs this; any console error or request fails it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "psim-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
});

/** @type {string[]} */
const complaints = [];
afterEach(() => assert.deepEqual(complaints.splice(0), []));

const address = pathToFileURL(join(folder, "report.html")).href;

/** @param {import("playwright-core").BrowserContextOptions} device */
async function openTab(device) {
  const tab = await browser.newPage({ reducedMotion: "reduce", offline: true, ...device });
  tab.on("pageerror", (error) => complaints.push(`${error.stack}`));
  tab.on("console", (message) => complaints.push(message.text()));
  tab.on("request", (request) => request.url() === address || complaints.push(request.url()));
  await tab.addInitScript(keepWhatIsWritten);
  return tab;
}

/** Gives each canvas a list of the texts that have been painted on it since it was cleared. */
function keepWhatIsWritten() {
  const pens = CanvasRenderingContext2D.prototype;
  const { clearRect, fillText } = pens;
  pens.clearRect = function (...area) {
    Object.assign(this.canvas, { written: [] });
    clearRect.apply(this, area);
  };
  pens.fillText = function (text, x, y) {
    const half = this.measureText(text).width / 2;
    Reflect.get(this.canvas, "written").push({ text, x, y, half });
    fillText.call(this, text, x, y);
  };
}

// Two tabs serve all tests, as a new one takes longer to open than a report.
const projector = await openTab({ viewport: { width: 1280, height: 720 } });
const phone = await openTab({
  viewport: { width: 390, height: 720 },
  hasTouch: true,
  isMobile: true,
});
let page = projector;
afterEach(() => void (page = projector));

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {string} line for sh, with the programs that were built on the PATH */
function shell(line, status = 0) {
  const env = { ...process.env, PATH: `${process.env.PSIM_BUILD}:${process.env.PATH}` };
  const finished = spawnSync("sh", ["-c", line], { cwd: folder, env, encoding: "utf8" });
  assert.equal(finished.status, status, finished.stderr);
  return finished.stdout;
}

async function nextFrame() {
  await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
}

/** @param {string} command */
async function openReport(command, status = 0) {
  shell(`${command} --report report.html`, status);
  await page.goto(address);
  await nextFrame();
}

/** @param {string[]} keys */
async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await nextFrame();
}

/**
 * @param {string} id
 * @param {number} x from 0 to 1
 * @param {number} y likewise
 */
async function tooltipAt(id, x, y) {
  const canvas = page.locator(id);
  const box = await canvas.boundingBox();
  assert(box);
  await canvas.hover({ position: { x: x * box.width, y: y * box.height } });
  return (await page.textContent("#tooltip")) ?? "";
}

/**
 * @param {string} id
 * @returns {Promise<{ text: string, x: number, y: number, half: number }[]>}
 */
function writtenOn(id) {
  return page.$eval(id, (canvas) => Reflect.get(canvas, "written"));
}

async function machineText() {
  return (await writtenOn("#machine")).map(({ text }) => text).join(" ");
}

/**
 * The caption and the keys at so many moments of the scrubber, and then at every stop.
 * @param {number} moments
 */
function keysThroughout(moments) {
  const [scrubber, caption, keys] = ["input#scrubber", "#caption", "#keys"].map(
    (id) => /** @type {HTMLInputElement} */ (document.querySelector(id)),
  );
  const seen = [];
  const look = () => [`${caption.textContent}`, `${keys.getAttribute("aria-label")}`];
  for (let i = moments; i >= 0; i--) {
    scrubber.valueAsNumber = (Number(scrubber.max) * i) / moments;
    scrubber.dispatchEvent(new Event("input"));
    seen.push(look());
  }
  for (const key of ["ArrowRight", "."]) {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Home", bubbles: true }));
    while (caption.textContent !== "the end") {
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      seen.push(look());
    }
  }
  return seen;
}

/** @param {string} keys */
function inOrder(keys) {
  return keys
    .split(" ")
    .sort((a, b) => Number(a) - Number(b))
    .join(" ");
}

/**
 * @param {string} command
 * @param {string} keys
 */
async function checkSort(command, keys) {
  await openReport(`${command} --values '${keys}'`);
  const seen = await page.evaluate(keysThroughout, 60);
  for (const [caption, label] of seen) {
    const [state, shown] = label.split(": ");
    assert.equal(inOrder(shown), inOrder(keys), `${command}, at ${caption}`);
    assert.equal(state.endsWith(", in order"), shown === inOrder(keys));
  }
  assert.equal(await keysShown(), inOrder(keys));
}

/** @param {string} command of a ranking */
function algorithmsOf(command) {
  const lines = shell(`${command} --format json`).trim().split("\n");
  return lines.map((line) => JSON.parse(line).algorithm);
}

async function keysShown() {
  return (await page.getAttribute("#keys", "aria-label"))?.split(": ")[1];
}

/**
 * Whether the bars, as they are painted, never get shorter from left to right.
 * @param {HTMLCanvasElement} canvas
 */
function barsRise(canvas) {
  const { width, height } = canvas;
  const copy = new OffscreenCanvas(width, height).getContext("2d");
  copy?.drawImage(canvas, 0, 0);
  const pixels = copy?.getImageData(0, 0, width, height).data ?? [];
  const bars = new Array(width).fill(0);
  for (let at = 0; at < pixels.length; at += 4) {
    const rgb = [pixels[at], pixels[at + 1], pixels[at + 2]];
    if (pixels[at + 3] === 255 && Math.max(...rgb) - Math.min(...rgb) > 100)
      bars[(at / 4) % width]++;
  }
  const heights = bars.filter((bar) => bar > 0);
  return heights.length > width / 2 && heights.every((bar, i) => bar + 1 >= (heights[i - 1] ?? 0));
}

test("stepping through shearsort puts its keys in order", async () => {
  const keys = "4 14 8 2 10 3 13 16 7 15 1 5 12 6 11 9";
  await openReport(`psim --topology mesh --shape 4x4 --algo shearsort --values '${keys}'`);
  assert.equal(await keysShown(), "4 14 8 2 16 13 3 10 7 15 1 5 9 11 6 12"); // along the snake
  await press("ArrowRight", "ArrowRight");
  assert.equal(await keysShown(), "2 4 8 14 3 10 13 16 1 5 7 15 6 9 11 12"); // rows sorted
  await press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight");
  assert.equal(await keysShown(), "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16");
  await press("ArrowLeft");
  assert.match(`${await page.textContent("#caption")}`, /columns/);
});

test("every sort shows the input's keys, each once, at every moment", async () => {
  const keys = "9 -3 7 7 0 12 5 -8 21 4 4 15 2 30 1 7 11 -3";
  const machine = "psim ring16 -p 4 --node-rate 1Mop/s --jitter 100%";
  const sorts = algorithmsOf(`${machine} --values '${keys}' --algo sort`);
  assert(sorts.length > 10);
  for (const sort of sorts) await checkSort(`${machine} --algo ${sort}`, keys);
});

test("so does every pass of a sequential sort, also in binary", async () => {
  for (const method of ["quick", "counting", "bitonic", "shearsort"])
    await checkSort(`psim cluster --algo sequential --local-sort ${method}`, "9 -3 7 7 0 12 5");
  await openReport("psim cluster --algo sequential --key-base 2 --values '110 1 11'");
  await press("End");
  assert.equal(await keysShown(), "0b001 0b011 0b110");
});

test("so does a pipeline of 128 ranks", async () => {
  const keys = Array.from({ length: 128 }, (_, i) => (i * 37 + 5) % 101).join(" ");
  await checkSort("psim -p 128 --algo bubble-pipeline", keys);
});

test("shearsort's keys move in its first round", async () => {
  await openReport("psim mesh8x8 --shape 2x2 --algo shearsort --values '4 3 2 1'");
  await press(".");
  assert.match(`${await page.textContent("#caption")}`, /^round 1 of 3 · rows/);
  assert.equal(await keysShown(), "3 4 1 2");
});

test("a sample is said to be in order only if all keys are", async () => {
  await openReport("psim hypercube64 -p 8 --algo quicksort-farm --keys 20000");
  const states = await page.evaluate(keysThroughout, 1);
  const ordered = states.filter(
    ([caption, label]) => /^\d.* reply/.test(caption) && /, in/.test(label),
  );
  assert.equal(ordered.length, 1);
  assert.match(ordered[0][0], /^(\d+)\/\1 · reply/);
});

test("keys in a node stand apart", async () => {
  for (page of [projector, phone]) {
    await openReport("psim -p 4 --algo quicksort --keys 16");
    await press("ArrowRight", "ArrowRight");
    const texts = await writtenOn("#machine");
    assert.equal(texts.length, 4 + 16);
    for (const a of texts)
      for (const b of texts.filter(({ x, y }) => y === a.y && x > a.x))
        assert(b.x - b.half - (a.x + a.half) > 5, `${a.text} runs into ${b.text}`);
  }
});

// What four nodes show at the end, each after its rank: all of it worked out by hand.
const vectors = "--values '1 2 | 3 4 | 5 6 | 7 -8'";
const blocks = "--values '1 2 3 4 | 5 6 7 8 | 9 1 2 3 | 4 5 6 7'";
for (const [flags, ...results] of [
  ["broadcast --values '5 6 7' -p 4 --root 2 --pieces 3", "5 6 7", "5 6 7", "5 6 7", "5 6 7"],
  [`reduce,bsp ${vectors} --root 2 --pieces 2`, "", "", "16 4", ""],
  [`allreduce ${vectors}`, "16 4", "16 4", "16 4", "16 4"],
  [`scan ${vectors}`, "1 2", "4 6", "9 12", "16 4"],
  ["scatter --values '5 6 7 8' --root 2", "5", "6", "7", "8"],
  ["gather --values '5 6 7 8' --root 2", "", "", "5 6 7 8", ""],
  ["allgather --values '5 6 7 8'", "5 6 7 8", "5 6 7 8", "5 6 7 8", "5 6 7 8"],
  [`reduce-scatter ${blocks}`, "19", "14", "18", "22"],
  [`alltoall ${blocks}`, "1 5 9 4", "2 6 1 5", "3 7 2 6", "4 8 3 7"],
]) {
  const [family] = flags.split(" ");
  test(`the last frame of every ${family} is its verified result`, async () => {
    const expected = results.map((held, rank) => (held ? `${rank} ✓ result ${held}` : `${rank}`));
    for (const algorithm of algorithmsOf(`psim --algo ${flags}`)) {
      await openReport(`psim --algo ${flags.replace(family, algorithm)}`);
      assert.notEqual(await machineText(), expected.join(" "));
      await press("End");
      assert.equal(await machineText(), expected.join(" "), algorithm);
      assert.equal(await page.textContent(".total span"), "simulated and verified");
    }
  });
}

test("a reduction on a mesh takes a press for each round, and its packets say what they carry", async () => {
  await openReport("psim mesh8x8 --algo reduce-binomial");
  await press(...Array(6).fill("ArrowRight"));
  assert.equal(await page.textContent("#caption"), "round 6 of 6 · 1 message");
  assert.match(await machineText(), /^0 ✓ \D*0–63 .* sum of ranks 32–63$/);
  await press("ArrowRight");
  assert.equal(await page.textContent("#caption"), "the end · rank 0 has the result");
});

test("a pipeline's pieces are seen on their way, and a tooltip keeps up with them", async () => {
  await openReport("psim -p 4 --algo broadcast-chain --bytes 1MB --pieces 8");
  assert.match(await tooltipAt("#machine", 0.9, 0.5), /^rank 1,.*holds nothing$/s);
  await press(...Array(15).fill("Shift+ArrowRight"));
  assert.match(await machineText(), /piece 2 of 8 piece 1 of 8$/);
  assert.match(`${await page.textContent("#tooltip")}`, /holds:\npiece 1 of 8$/);
});

test("space plays after a click on any control, and presses one that was tabbed to", async () => {
  await openReport("psim -p 4 --algo scan-linear");
  const isPlaying = async () => (await page.getAttribute("#play", "aria-pressed")) === "true";
  for (const id of ["theme", "forward", "back", "scrubber", "zoom-in", "show-path", "speed"]) {
    await page.click(`#${id}`);
    if (id === "speed") await press("Escape");
    await press("Space");
    assert(await isPlaying(), id);
    await press("Space");
  }
  assert(!(await page.isChecked("#show-path")));
  await press("Tab", "Space");
  assert(!(await isPlaying()) && (await page.isChecked("#show-path")));
});

test("no caption is cut off, and no page is wider than its screen", async () => {
  for (page of [projector, phone]) {
    await openReport("psim -p 4 --algo counting --keys 40");
    await press("ArrowRight");
    assert.match(`${await page.textContent("#caption")}`, /^2.3 · count .{100}/);
    for (const id of ["#caption", "html"])
      assert(await page.$eval(id, (each) => each.scrollWidth <= each.clientWidth), id);
  }
});

test("on a phone, the controls stay with the keys and are large enough to tap", async () => {
  page = phone;
  await openReport("psim mesh8x8 --shape 4x4 --algo shearsort --keys 16");
  for (const id of ["#forward", "#machine", "#keys"]) {
    const box = await page.locator(id).boundingBox();
    assert(box && box.y + box.height <= 720, id);
  }
  for (const control of await page.locator("button, select, #scrubber, label").all()) {
    const box = await control.boundingBox();
    assert(box && box.width >= 44 && box.height >= 44);
  }
  await page.evaluate(() => scrollTo(0, 500));
  const box = await page.locator("#forward").boundingBox();
  assert(box && box.y >= 0 && (await page.evaluate(() => scrollY)) === 500);
  await page.touchscreen.tap(box.x + 20, box.y + 20);
  await page.waitForSelector("#caption:text('local sort')");
});

/**
 * Spreads two fingers from the middle of a picture until they are four times as far apart.
 * @param {string} id
 */
async function pinch(id) {
  await page.locator(id).scrollIntoViewIfNeeded();
  const box = await page.locator(id).boundingBox();
  assert(box);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const screen = await page.context().newCDPSession(page);
  for (const apart of [30, 60, 90, 120]) {
    const touchPoints = [x - apart, x + apart].map((across) => ({ x: across, y }));
    await screen.send("Input.dispatchTouchEvent", {
      type: apart === 30 ? "touchStart" : "touchMove",
      touchPoints,
    });
    await nextFrame();
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await nextFrame();
}

test("on a phone, a tap gives details and a pinch zooms", async () => {
  page = phone;
  await openReport("psim mesh8x8 --algo allgather-grid");
  await page.tap("#machine", { position: { x: 30, y: 30 } });
  await page.waitForSelector("#tooltip:text('rank 0, on node 0')");
  await page.tap("#forward");
  await page.waitForSelector("#tooltip:text('block 7')");
  await page.tap("h1");
  assert(await page.isHidden("#tooltip"));

  const reachesPastScreen = async () => (await writtenOn("#machine")).some(({ x }) => x > 600);
  assert(!(await reachesPastScreen()));
  await pinch("#machine");
  assert(await reachesPastScreen());

  const hasOrigin = async () => (await writtenOn("#timeline")).some(({ text }) => text === "0 s");
  assert(await hasOrigin());
  await pinch("#timeline");
  assert(!(await hasOrigin()));
});

test("playing quicksort on 64 nodes ends with rising bars", async () => {
  await openReport("psim hypercube64 --algo quicksort --keys 100000");
  assert(!(await page.$eval("canvas#keys", barsRise)));
  await page.selectOption("#speed", "4");
  await press("Space");
  await page.waitForSelector("#caption:text('the end')");
  assert(await page.$eval("canvas#keys", barsRise));
});

test("a broadcast can be stepped, scrubbed, zoomed and asked about", async () => {
  await openReport("psim --algo broadcast-binomial -p 8 --bytes 1MB");
  for (const round of ["1 of 3 · 1 message", "2 of 3 · 2 messages", "3 of 3 · 4 messages"]) {
    await page.click("#forward");
    assert.equal(await page.textContent("#caption"), `round ${round}`);
  }
  await press("Home", "Shift+ArrowRight");
  assert.equal(await page.textContent("#clock"), "3.6 µs");

  assert.match(await tooltipAt("#timeline", 0.9, 0.07), /^1 MB from rank 0 to rank 1\n240 µs/);
  await press("+", "+");
  assert.match(await tooltipAt("#timeline", 0.9, 0.07), /^1 MB from rank 0 to rank 4\n0 s/);
  await page.mouse.down();
  await page.mouse.move(830, 300);
  await page.mouse.up();
  assert.match(await tooltipAt("#timeline", 0.9, 0.07), /^1 MB from rank 0 to rank 2\n120 µs/);
  assert.match(await tooltipAt("#machine", 0.5, 0.07), /^rank 0, on node 0\n.* sends 100%/);
});

test("a cluster's page tells ranks from nodes and switches", async () => {
  await openReport("psim infiniband-cluster --ranks-per-node 4 -p 16 --algo allreduce-two-level");
  assert.match(await tooltipAt("#machine", 0.93, 0.92), /^rank 15, on node 3/);
  assert.match(await tooltipAt("#machine", 0.5, 0.07), /^switch 0/);
  await press("End");
  assert.equal((await machineText()).match(/✓/g)?.length, 16);
});

test("a program that deadlocks has its stuck operations marked, and its name stays text", async () => {
  const source = `#include <mpi.h>
    int main(int argc, char **argv) {
      int rank, value;
      MPI_Init(&argc, &argv);
      MPI_Comm_rank(MPI_COMM_WORLD, &rank);
      MPI_Recv(&value, 1, MPI_INT, 1 - rank, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      return MPI_Finalize();
    }`;
  writeFileSync(join(folder, "<b>.c"), source);
  shell("psimcc '<b>.c' -o '<b>'");
  await openReport("psim -p 2 --program './<b>'", 3);
  assert.equal(await page.textContent("h1"), "<b>");
  assert.equal(await page.textContent("#caption"), "deadlock");
  assert.match(await page.innerText(".alert"), /0 → 1 → 0\n.*rank 0 waits .* \(<b>.c:6\)/);
  assert.match(await tooltipAt("#timeline", 0.9, 0.1), /receive from rank 1, tag 7, at <b>.c:6/);
  assert.equal(await page.locator("b").count(), 0);
});

test("a non-blocking collective works in the background, below its rank's row", async () => {
  shell(
    `psimcc '${fileURLToPath(new URL("../mpi/programs/beside.c", import.meta.url))}' -o beside`,
  );
  await openReport("psim cluster -p 2 --collectives allreduce-doubling --program ./beside");
  assert.match(await tooltipAt("#timeline", 0.9, 0.15), /rank 0 computes for 40 µs.*background/s);
});

test("a page of a million messages says what it leaves out, and plays", async () => {
  await openReport("psim --algo alltoall-pairwise -p 1024 --bytes 8");
  assert.match(`${await page.textContent(".cards")}`, /1,047,552 steps, the first 50,000/);
  assert.match(await tooltipAt("#timeline", 0.5, 0.5), /sending 100%, receiving 100%/);
  await press("ArrowRight");
  assert.equal(await page.textContent("#caption"), "round 1 · 1,024 messages");
});

for (const command of [
  "psim --algo shift -p 1",
  "psim --algo bitonic --alpha 0 --beta 0 --keys 5",
  "psim --algo broadcast-binomial -p 100000",
  "psim torus8x8 --algo allgather-bruck --switching cut-through --placement random",
  "psim tree63 --algo merge-tree --distribution equal",
  "psim --algo reduce-esbt -p 1024 --pieces 3",
  "psim gpu --algo matmul --keys 50 --offload",
]) {
  test(`the keyboard works on: ${command}`, async () => {
    await openReport(command);
    await press("ArrowRight", ".", "+", "Space", "Space", ",", "ArrowLeft", "t", "0", "End");
    assert.match(`${await page.textContent("#caption")}`, /^the end/);
  });
}

test("a page shows another run without reloading, and the first lets go of it", async () => {
  await openReport("psim --algo broadcast-binomial -p 8 --bytes 1MB");
  const broadcast = await page.textContent("#run");
  await openReport("psim -p 2 --algo bitonic --values '3 1 4 2'");
  const sort = await page.textContent("#run");
  const oldClock = await page.$("#clock");

  await press("Space");
  await page.evaluate(`showRun(${broadcast})`);
  const stopped = await oldClock?.textContent();
  await press("ArrowRight", "ArrowRight");
  assert.equal(await page.textContent("#caption"), "round 2 of 3 · 2 messages");
  assert(await page.isHidden("#keys-panel"));
  await press("End");
  assert.equal(await page.textContent("#clock"), "360 µs");
  assert.equal(await oldClock?.textContent(), stopped);

  await page.evaluate(`showRun(${sort})`);
  await nextFrame();
  assert.equal(await keysShown(), "3 1 4 2");
  assert.equal(await page.locator("#traffic").count(), 1);
});

test("a sweep's page has its plot and table, in light and dark", async () => {
  await openReport("psim sweep --algo reduce --vary bytes=1kB,1MB");
  assert.equal(await page.locator(".plot > svg:visible").count(), 1);
  assert.equal(await page.locator("tbody tr").count(), 2);
  const ground = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await ground();
  await page.click("#theme");
  assert.notEqual(await ground(), light);
});

test("a plot's text can be read on a phone, and a skipped cell is dark in the dark", async () => {
  page = phone;
  await openReport("psim sweep hypercube64 --algo reduce --vary bytes=1kB,1MB --vary nodes=4,6");
  const plot = page.locator(".plot > svg:visible");
  const sizes = await plot
    .locator("text")
    .evaluateAll((/** @type {SVGTextElement[]} */ texts) =>
      texts.map(
        (text) =>
          Number(text.getAttribute("font-size")) *
          Math.hypot(text.getScreenCTM()?.a ?? 0, text.getScreenCTM()?.b ?? 0),
      ),
    );
  assert(sizes.length > 8 && Math.min(...sizes) >= 12, `${sizes}`);
  await page.tap("#theme");
  const skipped = plot.locator("rect", { hasText: "1 kB, 6: skipped" });
  const fill = await skipped.evaluate((cell) => getComputedStyle(cell).fill);
  assert(
    fill.match(/\d+/g)?.every((part) => Number(part) < 80),
    fill,
  );
});

test("a trace is JSON whose slices do not overlap once rounded to nanoseconds", () => {
  shell("psim hypercube64 --algo quicksort --keys 9999 --trace trace.json");
  const { traceEvents } = JSON.parse(readFileSync(join(folder, "trace.json"), "utf8"));
  const ends = new Map();
  for (const { ph, tid, ts, dur } of traceEvents) {
    if (ph !== "X") continue;
    assert(Math.round(ts * 1000) >= (ends.get(tid) ?? 0));
    ends.set(tid, Math.round(ts * 1000) + Math.round(dur * 1000));
  }
  assert.equal(ends.size, 3 * 64);
});
