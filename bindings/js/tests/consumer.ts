// A user's program. packed.test.js checks its types against the installed package.

import { type Analysis, createSolver, type Position, Refusal } from "nim-solver";

const solver = await createSolver({ request_work: 10n ** 10n });
const position: Position = { game: "nim", heaps: [3, 10n ** 18n, "5"] };
const reply: Analysis = await solver.solve(position, { limit: 1, signal: AbortSignal.timeout(9) });
if (reply.best_move) await solver.play({ position: reply.position, move: reply.best_move.move });

export const text: string = await solver.solve(position, { format: "text" });
export const { period } = await solver.sequence({ game: "subtraction", takes: [1, 3], count: 9 });
export const { order } = await solver.quotient({ game: "kayles" });
export const { summary } = await solver.strategy({ position, claim: "n == 0" });
export const [first] = await solver.batch([position, { game: "twenty_one", total: 3 }]);
await solver.positions({ position: { game: "nim", heaps: [{ min: 1, max: 9 }] } }, { limit: 1 });
export const pointer = (error: unknown) => error instanceof Refusal && error.pointer?.length;

// @ts-expect-error No game has this name.
await solver.solve({ game: "chess" });
// @ts-expect-error No parameter has this name.
await solver.solve(position, { limt: 1 });
// @ts-expect-error A large value is a string.
export const value: number | null | undefined = reply.grundy;
