import type { Problem } from "./types.js";

/** A request that has no exact answer. Its message names the cause and the remedy. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  /** The kind of problem, as a stable name such as `invalid_position`. */
  readonly code: string;
  /** The JSON pointer of the value at fault, such as `/heaps/1`. */
  readonly pointer: string | undefined;
  /** The name of the limit that was passed. */
  readonly limit: string | undefined;
  /** The whole of what the HTTP API would send, with such fields as `line` and `why_no_proof`. */
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.pointer ? `${problem.pointer}: ${problem.detail}` : problem.detail);
    this.code = problem.code;
    this.pointer = problem.pointer;
    this.limit = problem.limit;
    this.problem = problem;
  }
}
