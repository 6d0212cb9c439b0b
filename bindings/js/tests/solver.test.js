// What the package adds to the routes: JavaScript's values, refusals, signals and workers.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { createSolver, Refusal } from "nim-solver";

const NIM = { game: "nim", play: "normal", heaps: [3, 4, 5] };
/** With `UNLIMITED`, this takes hours. */
const ENDLESS = { game: "custom", rules: "0 for k in range(10**13) if k * k % 4 == 3", heaps: [1] };
const UNLIMITED = { request_work: 2n ** 62n, table_work: 2n ** 62n };

const solver = await createSolver(UNLIMITED);
after(() => solver.close());
const grundy = async (position) => (await solver.solve(position)).grundy;

test("a count past 2^53-1 goes in as a bigint or a string, and comes back as a string", async () => {
  const heaps = [2n ** 62n + 1n, String(2n ** 61n)];
  const reply = await solver.solve({ ...NIM, heaps });
  assert.equal(reply.grundy, String(2n ** 62n + 2n ** 61n + 1n));
  const { analysis } = await solver.play({ position: reply.position, move: reply.best_move.move });
  assert.deepEqual([analysis.outcome, analysis.position.heaps], ["P", [heaps[1], heaps[1]]]);
});

test("sets, maps, typed arrays and JSON text stand for their plain forms", async () => {
  for (const position of [
    { ...NIM, heaps: new Set([3, 4, 5]), max_take: undefined },
    { ...NIM, heaps: Uint8Array.of(3, 4, 5) },
    { ...NIM, heaps: BigUint64Array.of(3n, 4n, 5n) },
    new Map(Object.entries(NIM)),
    Buffer.from(`\uFEFF${JSON.stringify(NIM)}`),
    `\uFEFF${JSON.stringify(NIM, null, 2).replaceAll("\n", "\r\n")}`,
  ]) {
    assert.deepEqual(await solver.solve(position), await solver.solve(NIM));
  }
});

test("a value that JSON would change is refused at its place", async () => {
  for (const value of [2 ** 60, NaN, Infinity, () => 1, Promise.resolve(1), undefined, 1.5]) {
    const refusal = { name: "Refusal", code: "invalid_position", pointer: "/heaps/1" };
    await assert.rejects(solver.solve({ ...NIM, heaps: [1, value] }), refusal);
  }
  await assert.rejects(solver.solve({ ...NIM, max_take: NaN }), { pointer: "/max_take" });
  for (const parameters of [{ offset: 2 ** 60 }, { big: "number" }, { limit: -1 }]) {
    await assert.rejects(solver.solve(NIM, parameters), { code: "invalid_query" });
  }
  const circular = { game: "sum", parts: [] };
  circular.parts.push(circular);
  await assert.rejects(solver.solve(circular), { pointer: "/parts/0", message: /holds itself/ });
});

test("parameters that are no plain object are refused, and not dropped", async () => {
  for (const parameters of [new URLSearchParams("limit=0"), "limit=0", 5, AbortSignal.abort()]) {
    await assert.rejects(solver.solve(NIM, parameters), /plain object/);
    await assert.rejects(solver.sequence(parameters), /plain object/);
  }
  for (const parameters of [null, { limit: undefined }, { format: "JSON" }]) {
    assert.equal((await solver.solve(NIM, parameters)).grundy, 2);
  }
});

test("a refusal carries the whole problem", async () => {
  const small = await createSolver({ table_work: 1_000_000 });
  const rules = "n - 1 if is_prime(n) else n - 2";
  const position = { game: "custom", rules, heaps: [10n ** 18n] };
  const { problem } = await small.solve(position).catch((why) => why);
  small.close();
  assert.equal(problem.status, 422);
  assert.match(problem.why_no_proof, /is_prime/);
});

test("a limit can be set, and its refusal names it", async () => {
  const small = await createSolver({ table_work: 1000 });
  const refusal = await small.solve({ game: "grundys_game", heaps: [5000] }).catch((why) => why);
  small.close();
  assert.ok(refusal instanceof Refusal);
  assert.deepEqual([refusal.code, refusal.limit], ["limit_exceeded", "table_work"]);
  await assert.rejects(createSolver({ tableWork: 1 }), { name: "TypeError", message: /tableWork/ });
  await assert.rejects(createSolver({ table_work: -1 }), RangeError);
  await assert.rejects(createSolver({ workers: 0 }), RangeError);
});

test("a batch has a refusal in place of each bad position", async () => {
  const [good, bad] = await solver.batch([NIM, { game: "chess" }], { limit: 0 });
  assert.deepEqual([good.grundy, good.winning_moves, bad.error.pointer], [2, [], "/game"]);
  await assert.rejects(solver.batch([NIM], { limit: -1 }), { code: "invalid_query" });
  await assert.rejects(solver.batch([NIM], { limt: 1 }), { pointer: "/limt" });
  await assert.rejects(solver.batch(NIM), TypeError);
});

test("other formats are strings", async () => {
  assert.match(await solver.solve(NIM, { format: "text" }), /^The player to move wins/);
  const table = await solver.sequence({ game: "kayles", count: 5 }, { format: "csv" });
  assert.match(table, /^4,1\b/m);
});

test("a signal stops a running call and a waiting one, and the others go on", async () => {
  const stop = new AbortController();
  const stopped = [ENDLESS, NIM].map((position) => solver.solve(position, { signal: stop.signal }));
  const next = grundy(NIM);
  assert.equal(await Promise.race([...stopped, next, setTimeout(200, "busy")]), "busy");
  stop.abort(new Error("enough"));
  await Promise.all(stopped.map((call) => assert.rejects(call, /enough/)));
  assert.equal(await next, 2);
  await assert.rejects(solver.games({ signal: stop.signal }), /enough/);
});

test("the reply to an aborted call goes to no other", async () => {
  const stop = new AbortController();
  const aborted = solver.solve({ ...NIM, heaps: [7] }, { signal: stop.signal });
  stop.abort();
  await assert.rejects(aborted, { name: "AbortError" });
  const sizes = Array.from({ length: 50 }, (_, size) => size);
  assert.deepEqual(await Promise.all(sizes.map((n) => grundy({ ...NIM, heaps: [n] }))), sizes);
});

test("a second worker answers while the first is busy, and `close` rejects the rest", async () => {
  const pair = await createSolver({ ...UNLIMITED, workers: 2 });
  const endless = pair.solve(ENDLESS);
  assert.equal((await pair.solve(NIM)).grundy, 2);
  pair.close();
  await assert.rejects(endless, /closed/);
  await assert.rejects(pair.solve(NIM), /closed/);
});

test("a trap rejects its call, the next call works, and Node exits by itself", () => {
  const program = `
    import { createSolver } from "nim-solver";
    const solver = await createSolver();
    const large = solver.moves({ game: "nim", heaps: Array(400_000).fill(7) });
    const small = solver.solve(${JSON.stringify(NIM)});
    console.log(await large.catch((error) => error.message), (await small).grundy);`;
  const flags = ["--wasm-max-mem-pages=128", "--input-type=module", "--eval", program];
  const output = execFileSync(process.execPath, flags, { encoding: "utf8" });
  assert.match(output, /^The solver failed: it ran out of memory.* 2\n$/);
});
