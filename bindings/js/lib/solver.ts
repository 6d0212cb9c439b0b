// The routes as functions, over a pool of workers.

import { refusal, toJson } from "./json.js";
import { type Host, Pool } from "./pool.js";
import { Refusal } from "./refusal.js";
import type { Solver, SolverOptions } from "./types.js";

interface Parameters {
  signal?: AbortSignal;
  format?: unknown;
  big?: unknown;
}

/** `value` as a bigint, if it is a whole number from `least` to 2^64-1. */
function whole(name: string, value: unknown, least: bigint): bigint {
  const isWhole = typeof value === "bigint" || Number.isInteger(value);
  const number = isWhole ? BigInt(value as bigint | number) : -1n;
  if (number >= least && number < 2n ** 64n) return number;
  throw new RangeError(`\`${name}\` must be a whole number from ${least} to 2^64-1.`);
}

/** Spreading a `Map`, a query string or a number would drop its parameters without a word. */
function plain(parameters: unknown): Parameters {
  const given = parameters ?? {};
  if (Object.prototype.toString.call(given) === "[object Object]") return given;
  throw new TypeError("Give the parameters as a plain object, such as { limit: 1 }.");
}

function bodyText(body: unknown): string {
  if (body instanceof Uint8Array) return new TextDecoder("utf-8", { fatal: true }).decode(body);
  // Node keeps the byte-order mark of a file that it reads as text.
  return typeof body === "string" ? body.replace(/^\uFEFF/, "") : toJson(body, "body");
}

export async function startSolver(host: Host, options: SolverOptions = {}): Promise<Solver> {
  const { workers = 1, ...limits } = options;
  const pool = new Pool(host, Number(whole("workers", workers, 1n)));
  const given = Object.entries(limits).filter(([, value]) => value !== undefined);
  await pool.start(given.map(([name, value]) => [name, whole(name, value, 0n)])).catch((error) => {
    throw error instanceof Refusal ? new TypeError(error.message) : error;
  });

  async function ask(route: string, body: unknown, parameters: unknown) {
    const { signal, ...query } = plain(parameters);
    if ((query.big ??= "string") !== "string") {
      const detail = "`big` cannot be changed here, since JavaScript would round large numbers.";
      throw refusal("query", "/big", detail);
    }
    const reply = await pool.call(`${route}\n${toJson(query, "query")}\n${bodyText(body)}`, signal);
    return /json/i.test(String(query.format ?? "json")) ? JSON.parse(reply) : reply;
  }

  /** Asks about one position at a time, so that other calls need not wait for the whole batch. */
  async function batch(positions: unknown, parameters?: Parameters) {
    if (typeof positions !== "object" || positions === null || !(Symbol.iterator in positions)) {
      throw new TypeError("`batch` takes a list of positions. For one, call `solve`.");
    }
    // A fault in the parameters would otherwise be blamed on each position.
    await ask("solve", { game: "nim", heaps: [0] }, parameters);
    const replies = [];
    for (const position of [...(positions as Iterable<unknown>)]) {
      try {
        replies.push(await ask("solve", position, parameters));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        replies.push({ error: error.problem });
      }
    }
    return replies;
  }

  const post = (route: string) => (body: unknown, parameters?: Parameters) =>
    ask(route, body, parameters);
  const get = (route: string) => async (rules?: object, parameters?: Parameters) =>
    ask(route, "", { ...plain(rules), ...plain(parameters) });

  return {
    solve: post("solve"),
    moves: post("moves"),
    play: post("play"),
    line: post("line"),
    review: post("review"),
    positions: post("positions"),
    strategy: post("strategy"),
    batch,
    sequence: get("sequence"),
    quotient: get("quotient"),
    games: get("games"),
    close: () => pool.close(),
  };
}
