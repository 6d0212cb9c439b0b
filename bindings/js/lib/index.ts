// The entry for a page. A bundler finds the worker and the module by the `new URL` forms here.

import type { Host } from "./pool.js";
import { startSolver } from "./solver.js";
import type { Solver, SolverOptions } from "./types.js";

export { Refusal } from "./refusal.js";
export type * from "./types.js";

const browser: Host = {
  async compile() {
    const response = await fetch(new URL("./nim-solver.wasm", import.meta.url));
    if (!response.ok) throw new Error(`${response.url} gave HTTP ${response.status}.`);
    // `compileStreaming` would fail on a host that does not know the file's media type.
    return WebAssembly.compile(await response.arrayBuffer());
  },

  spawn(receive) {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = ({ message }) => receive({ failure: message ?? "its worker did not load" });
    return worker;
  },
};

/** Loads the solver and starts its worker. */
export const createSolver = (options?: SolverOptions): Promise<Solver> =>
  startSolver(browser, options);
