// How fast the playground answers in Chromium, in real time. Each figure is a median.
import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const address = pathToFileURL(`${process.env.PSIM_BUILD}/playground.html`).href;
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu"],
});

/**
 * @param {number} runs
 * @param {(run: number) => Promise<number> | number} measure
 */
async function median(runs, measure) {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await measure(run));
  return times.sort((a, b) => a - b)[runs >> 1];
}

async function open(line = "") {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(`${address}#${encodeURIComponent(line)}`);
  const shown = await page.waitForFunction(
    () => document.querySelector(".total")?.textContent?.trim() && performance.now(),
  );
  await page.waitForSelector('#result[aria-busy="false"]');
  return { page, milliseconds: Number(await shown.jsonValue()) };
}

/**
 * From the slider's event to the frame that shows the new number.
 * @param {string} line
 */
async function slide(line) {
  const { page } = await open(line);
  const milliseconds = await median(15, async (run) => {
    await page.waitForSelector('#result[aria-busy="false"]');
    await page.waitForTimeout(300);
    return page
      .locator("#slide-alpha")
      .evaluate(async (/** @type {HTMLInputElement} */ slider, notch) => {
        const shown = () => document.querySelector(".total")?.textContent;
        const [before, began] = [shown(), performance.now()];
        slider.valueAsNumber = notch;
        slider.dispatchEvent(new Event("input"));
        while (shown() === before) await new Promise(requestAnimationFrame);
        return performance.now() - began;
      }, 10 + run);
  });
  await page.close();
  return milliseconds;
}

/**
 * @param {string} line
 * @param {string[]} flags
 */
function natively(line, ...flags) {
  return median(15, () => {
    const began = performance.now();
    spawnSync(`${process.env.PSIM_BUILD}/psim`, [...line.split(" "), ...flags]);
    return performance.now() - began;
  });
}

/** @type {(what: string, milliseconds: number, rest: string) => void} */
const row = (what, milliseconds, rest) =>
  console.log(`  ${what.padEnd(52)} ${milliseconds.toFixed(0).padStart(6)} ms  ${rest}`);

console.log("\nThe playground in Chromium, real time");
const opening = await median(5, async () => {
  const { page, milliseconds } = await open();
  await page.close();
  return milliseconds;
});
row("the first result", opening, "goal 2000");
row(
  "slider to number: 64 nodes, 1,000 keys",
  await slide("hypercube64 --algo quicksort -n 1000"),
  "goal 100",
);
const million = "hypercube64 --algo quicksort";
const inPage = await slide(million);
const [plain, withPage] = [
  await natively(million),
  await natively(million, "--report=/dev/null"),
].map((native) => (inPage / native).toFixed(1));
row(
  "slider to number: a million keys",
  inPage,
  `${plain} times psim, ${withPage} times psim --report; goal 3`,
);
row("slider to n*", await slide("threshold datacenter"), "");
row(
  "slider to a crossover on 64 nodes",
  await slide("threshold datacenter -p 64 --algo broadcast-binomial,broadcast-chain"),
  "",
);
await browser.close();
