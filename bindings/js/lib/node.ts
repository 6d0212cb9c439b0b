// The entry for Node.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";

import type { Host } from "./pool.js";
import { startSolver } from "./solver.js";
import type { Solver, SolverOptions } from "./types.js";

export { Refusal } from "./refusal.js";

const node: Host = {
  async compile() {
    return WebAssembly.compile(await readFile(new URL("./nim-solver.wasm", import.meta.url)));
  },

  spawn(receive) {
    // A worker would inherit the program's flags, and `--input-type` would keep it from starting.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    return worker
      .on("message", receive)
      .on("error", ({ message }) => receive({ failure: message }));
  },
};

/** Loads the solver and starts its worker. */
export const createSolver = (options?: SolverOptions): Promise<Solver> =>
  startSolver(node, options);
