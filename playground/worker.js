// Runs psim in a Worker. This text follows Emscripten's, which defines createEngine.

/**
 * @typedef {object} Engine
 * @property {(words: string[]) => number} callMain
 * @property {{ writeFile(name: string, bytes: Uint8Array): void, readdir(folder: string): string[],
 *   readFile(name: string, options: { encoding: "utf8" }): string }} FS
 */

/**
 * Each command gets a new instance, as it would get a new process.
 * @param {WebAssembly.Module} module
 * @param {import("./web/engine.js").Request} request
 * @returns {Promise<import("./web/engine.js").Finished>}
 */
async function runPsim(module, { words, files, wanted }) {
  const finished = { status: 1, out: "", err: "", file: "" };
  try {
    /** @type {Engine} */
    const { callMain, FS } = await Reflect.get(
      globalThis,
      "createEngine",
    )({
      /** @type {(imports: WebAssembly.Imports, done: (instance: object) => void) => void} */
      instantiateWasm: (imports, done) => done(new WebAssembly.Instance(module, imports)),
      print: (/** @type {string} */ line) => (finished.out += `${line}\n`),
      printErr: (/** @type {string} */ line) => (finished.err += `${line}\n`),
      stdin: () => null,
    });
    for (const [name, bytes] of files) FS.writeFile(name, bytes);
    finished.status = callMain(words);
    if (FS.readdir(".").includes(wanted)) finished.file = FS.readFile(wanted, { encoding: "utf8" });
  } catch (error) {
    finished.err += `psim: the browser stopped this run (${error}): make it smaller, or install psim\n`;
  }
  return finished;
}

addEventListener("message", async ({ data }) => postMessage(await runPsim(data.module, data)));
