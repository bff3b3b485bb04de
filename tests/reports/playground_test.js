// The playground in Chromium, as a lecturer and a student use it. Any console error or request fails.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const address = pathToFileURL(`${process.env.PSIM_BUILD}/playground.html`).href;
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
});
after(() => browser.close());

/** @type {string[]} */
const complaints = [];
/** @type {import("playwright-core").Page} */
let page;
afterEach(async () => {
  await page.close();
  assert.deepEqual(complaints.splice(0), []);
});

const PROJECTOR = { viewport: { width: 1280, height: 720 } };
const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

const settled = () => page.waitForSelector('#result[aria-busy="false"]');

/** @param {import("playwright-core").BrowserContextOptions} device */
async function open(line = "", device = PROJECTOR) {
  page = await browser.newPage({ offline: true, ...device });
  page.on("pageerror", (error) => complaints.push(`${error.stack}`));
  page.on("console", (message) => complaints.push(message.text()));
  page.on(
    "request",
    (request) => /^(file|blob):/.test(request.url()) || complaints.push(request.url()),
  );
  await page.goto(line ? `${address}#${encodeURIComponent(line)}` : address);
  await settled();
}

/** @param {string} selector */
async function read(selector) {
  await settled();
  return (await page.locator(selector).allTextContents()).join("\n");
}

/**
 * @param {string} selector
 * @param {string} text
 */
async function type(selector, text) {
  await page.fill(selector, text);
  await page.press(selector, "Enter");
  await settled();
}

/**
 * @param {string} name
 * @param {string} option
 */
async function pick(name, option) {
  await page.selectOption(`#pick-${name}`, option);
  await settled();
}

const lineInAddress = () => page.evaluate(() => decodeURIComponent(location.hash.slice(1)));

/** @param {string} line */
const natively = (line) =>
  execFileSync("sh", ["-c", `"$PSIM_BUILD/psim" ${line}`], { encoding: "utf8", stdio: "pipe" });

/** The page's time is that of the command which it shows, run in a terminal. */
async function assertTimeIsNative() {
  await settled();
  const line = (await page.inputValue("#command")).replace(/^psim /, "");
  assert.equal(await read("#time"), natively(line).match(/^time +(.*)/m)?.[1]);
}

test("it opens on quicksort, ready to play", async () => {
  await open();
  assert.equal(await page.inputValue("#command"), "psim hypercube64 --algo quicksort");
  await assertTimeIsNative();
  await page.keyboard.press(" ");
  await page.waitForFunction(() => document.getElementById("clock")?.textContent !== "0 s");
  assert.match(await read("footer"), /GNU GPL.*GLib \(LGPL/s);
});

test("the time, its parts and the formula follow a slider, and Back undoes it", async () => {
  await open("datacenter --algo send --bytes 200kB");
  assert.equal(await read("#time"), "40 µs");
  await page.press("#slide-alpha", "ArrowRight");
  assert.equal(await read("#time"), "45 µs"); // 25 µs + 200 kB × 0.1 ns/B
  assert.match(await read("#facts"), /n\* = 250 kB.*α \+ βn = 45 µs/s);
  assert.match(await read("#split"), /latency 55.6%/);
  assert.equal(await lineInAddress(), "datacenter --algo send --bytes 200kB --alpha 25us");
  await type("#type-beta", "1ns/B");
  assert.equal(await read("#time"), "225 µs");
  await page.goBack();
  await page.waitForFunction(() => document.getElementById("time")?.textContent === "45 µs");
  assert.equal(await page.inputValue("#type-beta"), "0.1ns/B");
});

test("a drag updates the time as it goes, and is one step in the history", async () => {
  await open("datacenter --algo send --bytes 0");
  const steps = await page.evaluate(() => history.length);
  const { x, y, width, height } =
    (await page.locator("#slide-alpha").boundingBox()) ?? assert.fail();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x, y + height / 2, { steps: 10 });
  assert.equal(await read("#time"), "10 ns");
  await page.mouse.move(x + width, y + height / 2, { steps: 10 });
  await page.mouse.up();
  assert.equal(await read("#time"), "10 ms");
  assert.equal(await page.evaluate(() => history.length), steps + 1);
});

test("machines, topologies, algorithms and their own settings", async () => {
  await open("hypercube64 --algo quicksort -n 1000");
  await page.click("text=More settings");
  await type('#more [data-for="samples"] input', "4");
  await pick("topology", "ring");
  assert.equal(
    await lineInAddress(),
    "hypercube64 --algo quicksort -n 1000 --samples 4 --topology ring",
  );
  await assertTimeIsNative();
  await pick("algo", "broadcast-chain");
  assert.equal(await page.locator('#more [data-for="samples"]').count(), 0);
  await type('#more [data-for="pieces"] input', "3");
  await pick("machine", "mesh8x8");
  assert.equal(await lineInAddress(), "mesh8x8 --algo broadcast-chain --pieces 3");
  await assertTimeIsNative();
  await pick("algo", "scan-linear");
  await type("#own-values", "0 1 2 3");
  assert.equal(await page.inputValue("#type-ranks"), "4");
  await assertTimeIsNative();
});

test("p counts a cluster's ranks, and a graph starts with some edges", async () => {
  await open("h100-servers --nodes 2 --algo allreduce-rings --bytes 64kB");
  assert.equal(await page.inputValue("#type-ranks"), "16");
  await type("#type-ranks", "24");
  assert.equal(await lineInAddress(), "h100-servers --algo allreduce-rings --bytes 64kB -p 24");
  await assertTimeIsNative();
  await page.click("text=More settings");
  await type('#more [data-for="node-cards"] input', "2");
  await assertTimeIsNative();
  for (const topology of ["graph", "omega", "fat-tree"]) {
    await pick("topology", topology);
    await type("#type-ranks", "16");
    assert.equal(await read(".refusal"), "");
    await assertTimeIsNative();
  }
});

test("a bad value gets psim's message beside its control, and the last run stays", async () => {
  await open("datacenter --algo send --bytes 200kB");
  await type("#type-alpha", "20");
  assert.match(await read('[data-for="alpha"] .refusal'), /--alpha: '20'.*unit/);
  assert.equal(await read("#time"), "40 µs");
  assert.equal(await lineInAddress(), "datacenter --algo send --bytes 200kB");
  await type("#type-alpha", "30 µs");
  assert.equal(await read("#time"), "50 µs");
  assert.equal(await read(".refusal"), "");
  await type("#command", "mpirun -np 4 ./ring");
  assert.match(await read("#command-form .refusal"), /for an MPI program, install psim/);
  await type("#command", "$ psim list machines");
  assert.match(await read("#cards pre"), /^hypercube64/);
});

test("text from the address or a file stays text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  await open(`--algo '${markup}'`);
  assert.match(await read(".refusal"), /no algorithm '<img'/);
  await type("#command", `psim --algo send --description '${markup}' --format json`);
  await page.setInputFiles("#machine-file", {
    name: `${markup}.yaml`,
    mimeType: "text/yaml",
    buffer: Buffer.from(`alpha: ${markup}`),
  });
  await page.waitForSelector('[data-for="machine"] .refusal');
  assert.match(await read(".refusal"), /<img src=x.*\.yaml:1: alpha/);
  assert.equal(await page.locator("img").count(), 0);
});

test("a machine file becomes part of the link", async () => {
  await open("hypercube64 --algo send --bytes 1000");
  const buffer = Buffer.from(
    "\uFEFFtopology: mesh\r\nshape: [2, 3]\r\ntime_unit: us\r\nlatency: 7\r\nbandwidth: 1GB/s\r\n",
  );
  await page.setInputFiles("#machine-file", {
    name: "our lab.yaml",
    mimeType: "text/yaml",
    buffer,
  });
  await page.waitForFunction(() => document.getElementById("time")?.textContent === "8 µs");
  await settled();
  await page.reload();
  assert.equal(await read("#time"), "8 µs");
  await pick("topology", "ring");
  await type("#type-alpha", "9us");
  assert.equal(await read("#time"), "10 µs");
});

test("a newer run cancels an older one, and the page answers meanwhile", async () => {
  await open("datacenter --algo send --bytes 0");
  await page.fill(
    "#command",
    "psim sweep -p 1024 --algo alltoall-pairwise --vary bytes=1..2000:+1",
  ); // for minutes
  await page.press("#command", "Enter");
  await page.click("#theme");
  assert.equal(await page.getAttribute("#result", "aria-busy"), "true");
  await type("#command", "psim datacenter --algo send --bytes 10kB");
  assert.equal(await read("#time"), "21 µs");
});

test("n* and the crossover move with α, on sizes that stay", async () => {
  await open();
  await page.click("#view-threshold");
  assert.equal(await read("#figure"), "200 kB");
  const mark = page.locator(".plot svg:visible text", { hasText: "n* =" });
  const before = (await mark.boundingBox())?.x ?? NaN;
  await type("#type-alpha", "2ms");
  assert.equal(await read("#figure"), "20 MB");
  assert(((await mark.boundingBox())?.x ?? NaN) > before + 50);

  const line = "threshold datacenter -p 8 --algo broadcast-binomial,broadcast-chain --alpha 5us";
  await type("#command", line);
  assert((await read("#facts")).includes(natively(line).match(/^crossover +(.*)/m)?.[1] ?? "none"));
});

test("a race has one clock, and a family its ranking", async () => {
  await open("datacenter --algo broadcast-linear --bytes 0");
  await page.click("#view-race");
  assert.equal(
    await read("#lanes li"),
    "broadcast-binomial#1 · 60 µs\nbroadcast-linear#2 · 140 µs",
  );
  assert.equal(await page.locator("#racers canvas").count(), 2);
  await page.fill("#race #scrubber", "5000");
  assert.equal(await read("#lanes output"), "#1 · 60 µs\n");
  await page.click("#start");
  await page.waitForFunction(() => document.getElementById("clock")?.textContent !== "70 µs");
  await page.click("#rivals summary");
  await page.click("#whole-family");
  const ranked = natively("datacenter --algo broadcast --bytes 0").match(/(?<=^\d+ +)[\w-]+/gm);
  assert.deepEqual((await read("#lanes span")).split("\n"), ranked);
});

test("a lab is one click away, with its question", async () => {
  await open();
  await page.click("text=Lab 1");
  assert.match(await read("#lab-question"), /^How long does 1 MB take/);
  assert.match(await read("#cards"), /20\.1 ms/);
  await page.click('[aria-label="Task 2"]');
  assert.match(await read("#lab-question"), /^At what size n\* do/);
  assert.equal(await read("#figure"), "200 kB");
});

test("it saves what the command line would write", async () => {
  const line = "ring16 --algo broadcast-linear";
  await open(line);
  const quiet = "--output /dev/null";
  for (const [id, flags] of [
    ["report", `${quiet} --report /dev/stdout`],
    ["svg", `${quiet} --plot /dev/stdout`],
    ["csv", "--format csv"],
  ]) {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.click(`#save-${id}`),
    ]);
    assert.equal(readFileSync(await download.path(), "utf8"), natively(`${line} ${flags}`), id);
  }
});

test("on a phone, the time and the sliders are in view together, and large enough", async () => {
  await open("hypercube64 --algo quicksort -n 1000", PHONE);
  await page.locator("#keys").scrollIntoViewIfNeeded();
  const { x, y, width, height } =
    (await page.locator("#slide-alpha").boundingBox()) ?? assert.fail();
  await page.touchscreen.tap(x + width - 2, y + height / 2);
  await settled();
  assert.equal(await page.inputValue("#type-alpha"), "10ms");
  await assertTimeIsNative();
  for (const selector of ["#time", "#slide-keys", "#play"]) {
    const isOnTop = await page.locator(selector).evaluate((element) => {
      const box = element.getBoundingClientRect();
      return element.contains(
        document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2),
      );
    });
    assert(isOnTop, selector);
  }
  for (const view of ["race", "threshold"]) {
    await page.tap(`#view-${view}`);
    await settled();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    const heights = await page
      .locator(":is(button, select, #dials input):visible")
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().height));
    assert(Math.min(...heights) >= 44, `${heights}`);
  }
});
