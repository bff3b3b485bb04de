// The playground's engine, taken out of its page and run under Node, against the native psim.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createContext, runInContext } from "node:vm";

const page = readFileSync(`${process.env.PSIM_BUILD}/playground.html`, "utf8");
const parts = JSON.parse(page.match(/id="parts">(.*?)<\/script>/s)?.[1] ?? "");
const module = await WebAssembly.compile(Buffer.from(parts.wasm, "base64"));

// As much of a Worker as the script needs.
const worker = createContext({ WebAssembly, TextDecoder, performance, console, crypto });
Object.assign(worker, { self: { location: { href: "blob:" } }, addEventListener() {} });
runInContext(parts.worker, worker);

/**
 * @param {string} line
 * @returns {Promise<{ status: number, out: string, err: string, file: string }>}
 */
const inPage = (line, wanted = "") => worker.runPsim(module, { words: [line], files: [], wanted });

/** @param {string} line */
function natively(line) {
  const env = { PATH: `${process.env.PSIM_BUILD}:${process.env.PATH}` };
  const { status, stdout, stderr } = spawnSync("sh", ["-c", `psim ${line}`], {
    env,
    cwd: new URL("../..", import.meta.url),
    encoding: "utf8",
    maxBuffer: 1e8,
  });
  return { status, out: stdout, err: stderr };
}

/** @param {string} line */
async function assertSame(line, status = 0) {
  const { out, err, ...rest } = await inPage(line);
  assert.deepEqual({ status: rest.status, out, err }, { ...natively(line), status }, line);
  return out;
}

/** Compilers differ on the line of a call that spans several. @param {string} text */
const withoutLines = (text) => text.replace(/\.[ch]:\d+/g, "");

test("the page is under 5 MB", () => assert(Buffer.byteLength(page) < 5e6));

test("every algorithm gives the native JSON", async () => {
  const machines = ["hypercube64 -p 16", "mesh8x8 --shape 4x4", "ring16", "tree63 -p 16"];
  const rows = (await assertSame("list algorithms --format json")).trim().split("\n");
  assert(rows.length > 60);
  for (const [i, row] of rows.entries()) {
    const stacks = ["auto", "private", "packed"][i % 3];
    const { algorithm } = JSON.parse(row);
    const machine = algorithm === "sequential" ? "cluster" : machines[i % 4];
    const line = `${machine} --algo ${algorithm} -n 48 --stacks ${stacks}`;
    assert.match(await assertSame(`${line} --format json`), /"time_ps":\d/);
  }
});

test("so do studies, random inputs and large sizes", async () => {
  for (const line of [
    "configs/hypercube64.yaml --algo quicksort",
    "hypercube64 -p 8 --algo sample -n 5000 --distribution gaussian --jitter 5% --placement random",
    "hypercube64 -p 8 --algo radix -n 5000 --distribution zipf --key-range 1e15",
    "hypercube64 -p 4 --algo quicksort -n 600000", // errands, without a thread
    "sweep datacenter -p 16 --algo allreduce --vary bytes=8B..8MB:x32 --no-data",
    "sweep hypercube64 --algo quicksort -n 2000 --vary nodes=1,2,8 --repeat 3",
    "threshold datacenter",
    "threshold datacenter -p 8 --algo broadcast-binomial,broadcast-chain",
    "torus8x8 --algo alltoall-pairwise --switching cut-through --what-if",
    "infiniband-cluster -p 64 --algo allreduce --bytes 8kB --what-if",
    "--topology graph --edges 'a-b, b-c 1GB/s' --algo permute --pattern random",
  ])
    await assertSame(`${line} --format json`);
});

test("a message above 4 GiB takes α + βn", async () => {
  const row = JSON.parse(
    await assertSame("datacenter --algo send --bytes 5GB --no-data --format json"),
  );
  assert.equal(row.time_ps, 20e6 + 5e9 * 100);
  assert.equal(
    JSON.parse((await inPage("datacenter --algo send --bytes 5GB --format json")).out).time_ps,
    row.time_ps,
  );
});

test("text and pages are the native ones too", async () => {
  await assertSame(
    "hypercube64 -p 4 --algo quicksort --values '4 2 7 8 5 1 3 6' --steps --explain",
  );
  await assertSame("ring16 -p 5 --algo allreduce-ring --values '0 1 2 3 4' --steps");
  await assertSame("hypercube64 --algo quicksort --alpha 20", 2);
  for (const line of [
    "mesh8x8 --algo shearsort -n 500",
    "ring16 --algo alltoall-bruck",
    "sweep --algo send --vary bytes=1,10,100",
  ]) {
    const { out } = natively(`${line} --output /dev/null --report /dev/stdout`);
    const { file } = await inPage(`${line} --report page.html`, "page.html");
    assert.equal(withoutLines(file), withoutLines(out), line);
  }
});

test("every task of every lab runs", async () => {
  assert(parts.labs.length >= 5);
  for (const { question, answer, line } of parts.labs.flatMap(
    (/** @type {{ tasks: [] }} */ lab) => lab.tasks,
  )) {
    assert(question.length > 20 && answer.length > 20);
    const { status, err } = await inPage(line);
    assert.equal(status, 0, `${line}: ${err}`);
  }
});

test("refusals state the page's limits, and that programs need the native psim", async () => {
  for (const line of [
    "--algo alltoall-pairwise -p 8192",
    "--algo quicksort -n 1e9",
    "--algo send --memory-limit 0",
  ]) {
    const { status, err } = await inPage(line);
    assert.equal(status, 4, line);
    assert.match(err, /playground's limits are fixed: --memory-limit 512MiB/);
  }
  for (const line of ["--program ring", "mpirun -np 4 ./ring", "psimcc ring.c"])
    assert.match((await inPage(line)).err, /for an MPI program, install psim/);
});
