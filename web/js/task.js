import { Problem } from "./problem.js";

/**
 * Runs one piece of work at a time. Starting another aborts the last, so a late reply never lands
 * on a position it was not asked about.
 */
export class Task {
  /** @type {AbortController | null} */
  #running = null;
  /** @type {{ problem: Problem, retry: (() => void) | null } | null} */
  failure = null;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  get busy() {
    return this.#running !== null;
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  async run(work) {
    this.#running?.abort();
    const running = new AbortController();
    this.#running = running;
    this.failure = null;
    this.changed();
    try {
      await work(running.signal);
    } catch (error) {
      if (running.signal.aborted) return;
      if (!(error instanceof Problem)) throw error;
      const retry = error.passing ? () => void this.run(work) : null;
      this.failure = { problem: error, retry };
    } finally {
      if (this.#running === running) {
        this.#running = null;
        this.changed();
      }
    }
  }

  /** Aborts the work, if any, and forgets the last failure. */
  stop() {
    this.#running?.abort();
    this.#running = null;
    this.failure = null;
    this.changed();
  }
}
