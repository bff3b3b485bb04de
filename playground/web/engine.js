// psim in a Worker, for one task at a time. A newer task takes the place of an older one.

/**
 * `wanted` names a file that the command may write, which comes back as `file`.
 * @typedef {{ words: string[], files: [string, Uint8Array][], wanted: string }} Request
 * @typedef {{ status: number, out: string, err: string, file: string }} Finished
 */

/**
 * Runs a command line. It never returns to a task that has been replaced.
 * @callback Psim
 * @param {string} line
 * @param {string[]} [flags] added to a command that simulates
 * @param {Partial<Request>} [options]
 * @returns {Promise<Finished>}
 */

/**
 * A command that has just begun may finish, so that results keep coming while a slider moves.
 */
const GRACE_MILLISECONDS = 250;

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {((psim: Psim) => Promise<void>) | undefined} */
  #waiting;
  #isBusy = false;
  #began = 0;
  #timer = 0;
  #isSimulating = false;
  #script;
  #module;

  /**
   * @param {string} script the Worker's
   * @param {Promise<WebAssembly.Module>} module
   */
  constructor(script, module) {
    this.#script = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    this.#module = module;
  }

  /** Whether the task that is running is about to be replaced. */
  get isOutdated() {
    return this.#waiting !== undefined;
  }

  /** @param {(psim: Psim) => Promise<void>} task */
  submit(task) {
    this.#waiting = task;
    if (!this.#isBusy) return this.#startNext();
    clearTimeout(this.#timer);
    const patience = this.#began + GRACE_MILLISECONDS - performance.now();
    this.#timer = window.setTimeout(() => this.#interrupt(), patience);
  }

  /** A task that is drawing its result is left to finish that. */
  #interrupt() {
    if (!this.#isSimulating) {
      this.#timer = window.setTimeout(() => this.#interrupt(), GRACE_MILLISECONDS);
      return;
    }
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#startNext();
  }

  #startNext() {
    clearTimeout(this.#timer);
    const task = this.#waiting;
    this.#waiting = undefined;
    this.#isBusy = task !== undefined;
    this.#began = performance.now();
    task?.((line, flags = [], options = {}) =>
      this.#run({ words: [line, ...flags], files: [], wanted: "", ...options }),
    ).finally(() => this.#startNext());
  }

  /**
   * @param {Request} request
   * @returns {Promise<Finished>}
   */
  #run(request) {
    const worker = (this.#worker ??= new Worker(this.#script));
    this.#isSimulating = true;
    return new Promise((resolve) => {
      worker.onmessage = ({ data }) => {
        if (worker !== this.#worker) return;
        this.#isSimulating = false;
        resolve(data);
      };
      this.#module.then((module) => worker.postMessage({ module, ...request }));
    });
  }
}
