// The playground in Firefox, driven through its own Marionette port.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

/** @param {() => unknown} condition */
async function until(condition) {
  for (let tries = 0; !(await condition()); tries++) {
    assert(tries < 600, `never true: ${condition}`);
    await sleep(100);
  }
}

// Any free port, and no look-ups of Firefox's own.
const profile = mkdtempSync(join(tmpdir(), "psim-"));
writeFileSync(
  join(profile, "user.js"),
  'user_pref("marionette.port", 0);\nuser_pref("network.dns.disabled", true);\n',
);
const firefox = spawn("firefox-esr", ["--headless", "--marionette", "--profile", profile], {
  stdio: "ignore",
});
after(async () => {
  firefox.kill();
  await once(firefox, "exit");
  rmSync(profile, { recursive: true, maxRetries: 5 });
});

const portFile = join(profile, "MarionetteActivePort");
await until(() => existsSync(portFile) && readFileSync(portFile).length > 0);
const socket = connect(Number(readFileSync(portFile, "utf8")), "127.0.0.1").unref();
let unread = Buffer.alloc(0);
socket.on("data", (bytes) => (unread = Buffer.concat([unread, bytes])));

/** A message is its length, a colon and JSON. */
async function receive() {
  const start = () => unread.indexOf(":") + 1;
  const end = () => start() + parseInt(unread.toString());
  await until(() => start() > 0 && unread.length >= end());
  const message = JSON.parse(unread.subarray(start(), end()).toString());
  unread = unread.subarray(end());
  return message;
}

/**
 * @param {string} name
 * @param {object} parameters
 */
async function command(name, parameters) {
  const json = JSON.stringify([0, 1, `WebDriver:${name}`, parameters]);
  socket.write(`${Buffer.byteLength(json)}:${json}`);
  const [, , error, result] = await receive();
  assert.equal(error, null);
  return result.value;
}

/** @param {string} expression */
const evaluate = (expression) =>
  command("ExecuteScript", { script: `return ${expression}`, args: [] });

/** @param {string} time */
const shows = (time) =>
  until(async () => (await evaluate('document.getElementById("time").textContent')) === time);

test("Firefox opens the file, follows a slider and draws the run", async () => {
  await receive();
  await command("NewSession", {});
  const address = pathToFileURL(`${process.env.PSIM_BUILD}/playground.html`).href;
  await command("Navigate", {
    url: `${address}#${encodeURIComponent("--algo send --bytes 200kB")}`,
  });
  await shows("40 µs");
  const [id] = Object.values(
    await command("FindElement", { using: "css selector", value: "#slide-alpha" }),
  );
  await command("ElementSendKeys", { id, text: "\uE014" }); // the right arrow
  await shows("45 µs"); // 25 µs + 200 kB × 0.1 ns/B
  await until(() => evaluate('document.getElementById("machine")?.width > 300'));
  if (process.env.SCREENSHOT)
    writeFileSync(process.env.SCREENSHOT, await command("TakeScreenshot", {}), "base64");
});
