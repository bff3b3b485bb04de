// Reports in a real browser. check-in-browser runs this; any console error or request fails it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "psim-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
});

/** @type {string[]} */
const complaints = [];
afterEach(() => assert.deepEqual(complaints.splice(0), []));

// One tab serves all tests, as a new one takes longer to open than a report.
const address = pathToFileURL(join(folder, "report.html")).href;
const page = await browser.newPage({ reducedMotion: "reduce", offline: true });
page.on("pageerror", (error) => complaints.push(`${error.stack}`));
page.on("console", (message) => complaints.push(message.text()));
page.on("request", (request) => request.url() === address || complaints.push(request.url()));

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

test("every sort's last stage shows its keys in order", async () => {
  const keys = "9 -3 7 7 0 12 5 -8 21 4 4 15 2";
  const machine = `psim -p 4 --values '${keys}'`;
  const lines = shell(`${machine} --algo sort --format json`).trim().split("\n");
  assert(lines.length > 10);
  for (const { algorithm } of lines.map((line) => JSON.parse(line))) {
    await openReport(`${machine} --algo ${algorithm}`);
    const count = Number((await page.textContent("#caption"))?.match(/^1\/(\d+) · input/)?.[1]);
    await page.$eval(
      "button#forward",
      (button, clicks) => {
        while (clicks-- > 0) button.dispatchEvent(new Event("click"));
      },
      count - 1,
    );
    await nextFrame();
    assert.equal(
      `${algorithm}: ${await keysShown()}`,
      `${algorithm}: -8 -3 0 2 4 4 5 7 7 9 12 15 21`,
    );
  }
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
  for (const round of ["1 message", "2 messages", "4 messages"]) {
    await page.click("#forward");
    assert.equal(await page.textContent("#caption"), `${round} under way`);
  }
  await press("Home", "Shift+ArrowRight");
  assert.equal(await page.textContent("#clock"), "3.6 µs");

  assert.match(await tooltipAt("#timeline", 0.9, 0.07), /^1 MB from rank 0 to rank 1\n240 µs/);
  await press("+", "+");
  assert.match(await tooltipAt("#timeline", 0.9, 0.07), /^1 MB from rank 0 to rank 4\n0 s/);
  await page.mouse.down();
  await page.mouse.move(640, 300);
  await page.mouse.up();
  assert.match(await tooltipAt("#timeline", 0.9, 0.07), /^1 MB from rank 0 to rank 2\n120 µs/);
  assert.match(await tooltipAt("#machine", 0.5, 0.07), /^rank 0, on node 0\n.* sends 100%/);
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
  assert.match(await tooltipAt("#timeline", 0.9, 0.1), /receive from rank 1, tag 7, at <b>.c:6/);
  assert.equal(await page.locator("b").count(), 0);
});

test("a page of a million messages says what it leaves out, and plays", async () => {
  await openReport("psim --algo alltoall-pairwise -p 1024 --bytes 8");
  assert.match(`${await page.textContent(".cards")}`, /1,047,552 steps, the first 50,000/);
  assert.match(await tooltipAt("#timeline", 0.5, 0.5), /sending 100%, receiving 100%/);
  await press("ArrowRight");
  assert.equal(await page.textContent("#caption"), "1,024 messages under way");
});

for (const command of [
  "psim --algo shift -p 1",
  "psim --algo bitonic --alpha 0 --beta 0 --keys 5",
  "psim --algo broadcast-binomial -p 100000",
  "psim torus8x8 --algo allgather-bruck --switching cut-through --placement random",
  "psim tree63 --algo merge-tree --distribution equal",
  "psim gpu --algo matmul --keys 50 --offload",
]) {
  test(`the keyboard works on: ${command}`, async () => {
    await openReport(command);
    await press("ArrowRight", ".", "+", "Space", "Space", ",", "ArrowLeft", "t", "0", "End");
    assert.equal(await page.textContent("#caption"), "the end");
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
  assert.equal(await page.textContent("#caption"), "2 messages under way");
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
  assert.equal(await page.locator(".card > svg").count(), 1);
  assert.equal(await page.locator("tbody tr").count(), 2);
  const ground = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await ground();
  await page.click("#theme");
  assert.notEqual(await ground(), light);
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
