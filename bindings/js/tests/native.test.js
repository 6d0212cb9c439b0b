// The package against the native build. In WebAssembly `usize` has 32 bits, so a count that is cast
// to it carelessly loses its high bits, and 2^32 + 5 gets the answer for 5.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { createSolver, Refusal } from "nim-solver";

import { ROOT, startNative } from "./support.js";

const BINARY = path.resolve(ROOT, process.env.NIM_SOLVER ?? "target/debug/nim-solver");
const LARGE = [2n ** 32n, 2n ** 32n + 5n, 2n ** 63n - 2n].map(String);

/** Returns a function that puts one request to both builds, and gives the reply that they share. */
async function both(limits) {
  const flag = ([name, value]) => `--${name.replaceAll("_", "-")}=${value}`;
  const native = await startNative(BINARY, Object.entries(limits).map(flag));
  const solver = await createSolver(limits);
  return async (route, body, query = {}) => {
    const text = typeof body === "object" ? JSON.stringify(body) : body;
    const asked = text === undefined ? solver[route](query) : solver[route](body, query);
    const caught = (error) => ({ error: error instanceof Refusal ? error.problem : error });
    const [own, expected] = await Promise.all([
      asked.catch(caught),
      native.ask(route, text, query),
    ]);
    // The service's catalogue also has the limits of HTTP.
    if (route === "games") for (const reply of [own, expected]) delete reply.limits;
    // An index past 32 bits is refused sooner here, with the same code and pointer.
    if (/^\d{10,} is too large/.test(own.error?.detail)) own.error.detail = expected.error?.detail;
    const request = `${route} ${text} ${JSON.stringify(query)}`;
    assert.deepEqual({ request, reply: own }, { request, reply: expected });
    return own;
  };
}

const same = await both({});
// Many of the large positions are refused only once all their work is spent.
const sameBriefly = await both({ request_work: 20_000_000, table_work: 10_000_000 });
const { games, recipes } = await same("games");

/** Each copy of `value` that has `large` in place of one of its numbers. */
function* withOneLarge(value, large) {
  if (typeof value === "number") yield large;
  if (typeof value !== "object" || value === null) return;
  for (const [key, item] of Object.entries(value)) {
    for (const changed of withOneLarge(item, large)) {
      yield Object.assign(structuredClone(value), { [key]: changed });
    }
  }
}

/** Solves a position, turns to its last moves, and plays its best. Says whether it was solved. */
async function explore(position) {
  const solved = await sameBriefly("solve", position, { limit: 2, explain: true });
  if (solved.error) return false;
  for (const offset of [0, ...LARGE]) {
    await sameBriefly("moves", position, { limit: 2, offset });
    await sameBriefly("solve", position, { limit: 2, offset, skill: 0, seed: offset });
  }
  if (solved.best_move) {
    const { move } = solved.best_move;
    for (const tried of [move, ...withOneLarge(move, LARGE[0])]) {
      await sameBriefly("play", { position, move: tried }, { limit: 1 });
    }
  }
  return true;
}

test("the released sample gets the same replies", async () => {
  const lines = readFileSync(path.join(ROOT, "tests/http/released.jsonl"), "utf8").trim();
  let compared = 0;
  for (const { request, reply } of lines.split("\n").map((line) => JSON.parse(line))) {
    const [method, target, body] = request;
    const { pathname, searchParams } = new URL(target, "http://127.0.0.1");
    const route = pathname.replace("/v1/", "");
    const query = Object.fromEntries([...searchParams].filter(([name]) => name !== "big"));
    // Links, forms and UTF-16 are ways to write a request that only HTTP has.
    if (["sequence", "quotient", "games"].includes(route)) await same(route, undefined, query);
    else if (method === "GET" && reply.position) await same(route, reply.position);
    else if (route === "batch" && /^\s*\[/.test(body)) await same(route, JSON.parse(body), query);
    else if (route === "batch" || !/^\s*\{/.test(body)) continue;
    else await same(route, Buffer.from(body, "latin1").toString(), query);
    compared++;
  }
  assert.ok(compared >= 90, `only ${compared} requests were compared`);
});

const solvedLarge = new Set();
for (const { game, example } of games) {
  test(`${game} past 2^32 and near 2^63`, async () => {
    for (const play of ["normal", "misere"]) {
      const small = { ...example, play };
      for (const large of LARGE) {
        const allLarge = JSON.stringify(small).replace(/(?<=[[,:])\d+/g, `"${large}"`);
        for (const position of [...withOneLarge(small, large), JSON.parse(allLarge)]) {
          if (await explore(position)) solvedLarge.add(game);
        }
      }
    }
  });
}

test("those positions were not all refused", () => {
  assert.ok(solvedLarge.size >= 15, [...solvedLarge].join());
});

test("each recipe past 2^32 and near 2^63", async () => {
  for (const { name: recipe, heaps: small } of recipes) {
    for (const large of LARGE) {
      const [heaps] = withOneLarge(small, large);
      await sameBriefly("solve", { game: "custom", recipe, heaps }, { limit: 2 });
    }
  }
});

test("optional counts past 2^32 and near 2^63", async () => {
  for (const large of LARGE) {
    for (const heaps of [[40], [large, 7], [LARGE[2]]]) {
      await explore({ game: "nim", heaps, max_take: large });
      await explore({ game: "nim", heaps, min_take: large });
      for (const play of ["normal", "misere"]) {
        const wide = { game: "nim", play, heaps, min_take: large, max_take: LARGE[2] };
        await explore({ game: "sum", play, parts: [wide, { game: "kayles", heaps: [9] }] });
      }
    }
    await sameBriefly("solve", { game: "nim", heaps: [1] }, { limit: large });
    for (const game of ["nim", "kayles", "twenty_one", "grundys_game", "circular_nim"]) {
      await sameBriefly("sequence", undefined, { game, from: large, count: 2 });
      await sameBriefly("sequence", undefined, { game, count: large });
      await sameBriefly("quotient", undefined, { game, heap: large });
      const heaps = [{ min: String(BigInt(large) - 3n), max: large }, 5];
      await sameBriefly("positions", { position: { game, heaps }, where: { outcome: "N" } });
    }
  }
});

test("typed rules with large numbers as indices, lengths, steps and heaps", async (all) => {
  const templates = [
    "n - k for k in range(1, n + 1) if is_prime(L + k)",
    "n - k for k in range(1, n + 1) if (1, 0, 0, 1)[k % 4 + L * (k > 20)]",
    "n - 1 for k in range(40) if n < 100 and (0, 1)[L * (k > 30) + 1]",
    "n - 1 if n < 99 else 0; L + k for k in range(60) if n == 70",
    "n - 1 if n < 99 else 0; L + k * k for k in range(60) if n == 70",
    "n - 1 if n < 99 else 0; [L + k * k, 1] for k in range(60) if n == 70",
    "n - 1 if n < 99 else 0; [k * k % 7, L] for k in range(60) if n == 70",
    "n - 1 if n < 99 else 0; k * (L // 64 * 64) for k in range(2) if n == 70",
    "n - 1 if n < 99 else 0; k * 2**32 for k in range(60) if n == 70",
    "n - 2; 0 * k for k in range(L) if n == 70",
    "n - 2; 0 for k in range(L * (n == 70))",
    "n - 1 - len((1,) * L)",
    "n - 1 - len(tuple(range(L)))",
    "n - 1 - len([*range(L)])",
    "n - 1 for t in product((1, 2), repeat=L)",
    "n - 1; n - 2 for t in combinations((1, 2), L)",
    "n - 1; n - 2 for t in permutations((1, 2), L)",
    "n - 1; t for t in partitions(n, L)",
    "n - (1, 2, 3)[L:][0]",
    "n - (1, 2, 3)[::L][-1]",
    "n - 1 - range(2**63 - 1)[L] % 7",
    "[n - 1] * L",
    "n - 1 - (1 >> L)",
    "n - 1; n - L",
  ];
  async function compare(template) {
    for (const large of LARGE) {
      const position = { game: "custom", play: "normal", rules: template.replaceAll("L", large) };
      await sameBriefly("solve", { ...position, heaps: [70] }, { limit: 2 });
      await sameBriefly("solve", { ...position, heaps: [large] }, { limit: 2 });
      await sameBriefly("strategy", { position: { ...position, heaps: [1] } });
    }
  }
  for (const template of templates) await all.test(template, () => compare(template));
});

test("shared numbers past 2^32 and near 2^63", async () => {
  const rules = "leave(n - k, last=k) for k in range(1, min(n, 40) + 1) if k != last";
  for (const last of LARGE) {
    const position = { game: "custom", play: "normal", rules, shared: { last } };
    assert.ok(await explore({ ...position, heaps: [5, 45] }));
    await explore({ ...position, heaps: [last, 5] });
  }
});

test("pictures and tables of heaps past 2^32 and near 2^63", async () => {
  for (const max of LARGE) {
    const range = { min: String(BigInt(max) - 30n), max };
    const position = { game: "nim", heaps: [range, range] };
    for (const format of ["svg", "csv"]) {
      assert.ok((await same("positions", { position }, { format })).includes(max.slice(0, 7)));
    }
  }
});

test("sieves, proofs and claims past 2^32 and near 2^63", async () => {
  const wythoff = "(a - k * i, b - k * j) for i, j in ((0, 1), (1, 0), (1, 1))";
  const rules = `${wythoff} for k in range(1, max(a, b) + 1)`;
  const [game, where] = [{ game: "custom", play: "normal" }, { outcome: "P" }];
  const box = (max) => ({
    ...game,
    state: "a, b",
    rules,
    heaps: [
      [
        { min: 0, max },
        { min: 0, max },
      ],
    ],
  });
  assert.ok((await same("positions", { position: box(300), where }, { limit: 2 })).count > 200);
  for (const large of LARGE) {
    await same("positions", { position: box(large), where }, { limit: 1, offset: LARGE[0] });
    await sameBriefly("solve", { ...game, rules: `n - 1; n + ${large} if n == 3`, heaps: [5] });
    const position = { ...game, rules: "n - 1; n - 2", heaps: [large] };
    for (const claim of [`n % 3 == 0 and n != ${large}`, `n % ${large} % 3 == 0`]) {
      await sameBriefly("strategy", { position, claim });
    }
  }
});

test("the vector loops give the native values and counts", async () => {
  for (const code of ["0.777", "0.6", "0.007", "0.163", "0.354", "0.3333033", "0.104"]) {
    const { values } = await same("sequence", undefined, { game: "octal", code, from: 30_000 });
    assert.ok(values.length > 0);
    const position = { game: "octal", code, play: "normal", heaps: [30_001, 9_999] };
    assert.ok((await same("solve", position, { offset: 3 })).outcome);
  }
  const takes = Array.from({ length: 300 }, (_, index) => (index + 1) ** 2).join();
  assert.ok((await same("sequence", undefined, { game: "subtraction", takes, from: 1e5 })).values);
});

test("the deepest nesting fits in a worker's stack", async () => {
  for (const depth of [10, 30, 48, 63, 99, 199, 1500]) {
    for (const [open, close] of [
      ["(", ")"],
      ["abs(", ")"],
      ["-(-", ")"],
      ["0 + (", ")"],
    ]) {
      const rules = `n - ${open.repeat(depth)}1${close.repeat(depth)}`;
      await sameBriefly("strategy", { position: { game: "custom", rules, heaps: [9] } });
    }
    const nested = '{"game":"sum","parts":['.repeat(depth) + '{"game":"21"}' + "]}".repeat(depth);
    await sameBriefly("solve", nested, { limit: 1 });
  }
  const edges = Array.from({ length: 50_000 }, (_, node) => [node, node + 1]);
  const brief = { limit: 1, positions: false };
  assert.ok((await same("solve", { game: "graph", edges, tokens: [0] }, brief)).outcome);
  assert.ok((await same("solve", { game: "hackenbush", edges, ground: [0] }, brief)).outcome);
});
