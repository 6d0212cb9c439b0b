// The package's types. The build generates api.ts from the OpenAPI spec, and these select from it.

import type { components, paths } from "./api.js";

/** Every shape in the spec, by name, such as `Schemas["NimPosition"]`. */
export type Schemas = components["schemas"];
export type Analysis = Schemas["Analysis"];
export type Problem = Schemas["Problem"];
export type Position = Given<Schemas["Position"]>;
export type Move = Given<Schemas["Move"]>;

/** A shape as a request may give it: with a bigint for any number, and with read-only lists. */
export type Given<T> = T extends number
  ? T | bigint
  : T extends readonly (infer Item)[]
    ? readonly Given<Item>[]
    : T extends object
      ? { [Key in keyof T]: Given<T[Key]> }
      : T;

export interface Abortable {
  /** Stops the call, which is then rejected with the signal's reason. */
  signal?: AbortSignal;
}

interface Operation {
  parameters: { query?: object };
  requestBody?: { content: { "application/json": unknown } };
  responses: { 200: { content: { "application/json": unknown } } };
}

type AllQuery<Op extends Operation> = NonNullable<Op["parameters"]["query"]>;
type Query<Op extends Operation> = Given<Omit<AllQuery<Op>, "big" | "format">> & Abortable;
type Reply<Op extends Operation> = Op["responses"][200]["content"]["application/json"];
/** The body, or its JSON as text or in UTF-8. */
type Body<Op extends Operation> =
  Given<NonNullable<Op["requestBody"]>["content"]["application/json"]> | string | Uint8Array;

type AsJson = { format?: "json" };
type AsText<Op extends Operation> =
  AllQuery<Op> extends { format?: infer Format }
    ? { format: Exclude<Format, "json" | undefined> }
    : never;

/** A route that takes a body, and then its query parameters. */
interface Post<Op extends Operation> {
  (body: Body<Op>, parameters: Query<Op> & AsText<Op>): Promise<string>;
  (body: Body<Op>, parameters?: Query<Op> & AsJson): Promise<Reply<Op>>;
}

/** The type of the field `Name`, in whichever games have one. */
type Field<Name, Game = Position> = Game extends unknown ? Game[Name & keyof Game] : never;
/** The spec has a list or an object in a query as text. Here it may also be as in a position. */
type Rules<Op extends Operation> = {
  [Name in keyof Query<Op>]: Query<Op>[Name] | (Name extends "game" ? never : Field<Name>);
};

/** A route that takes only query parameters, which may be split between the two arguments. */
interface Get<Op extends Operation> {
  (rules: Rules<Op> & AsText<Op>, parameters?: Partial<Query<Op>>): Promise<string>;
  (rules: Rules<Op>, parameters: Partial<Query<Op>> & AsText<Op>): Promise<string>;
  (rules: Rules<Op> & AsJson, parameters?: Partial<Query<Op>> & AsJson): Promise<Reply<Op>>;
}

/** Each route of the HTTP API as a function. A call that has no exact answer gives a `Refusal`. */
export interface Solver {
  /** The outcome, the values, the best move and a page of winning moves. */
  solve: Post<paths["/v1/solve"]["post"]>;
  /** A page of the legal moves, each valued, the winning ones first. */
  moves: Post<paths["/v1/moves"]["post"]>;
  /** Checks a move, makes it, and solves the position after it. */
  play: Post<paths["/v1/play"]["post"]>;
  /** The best moves of both sides, to the end of the game or of the page. */
  line: Post<paths["/v1/line"]["post"]>;
  /** Judges each move of a game, and solves the position after the last. */
  review: Post<paths["/v1/review"]["post"]>;
  /** Finds the positions that fit a template, in which a count may be a range. */
  positions: Post<paths["/v1/positions"]["post"]>;
  /** Who wins from every heap of a game, proved, and the verdict on a claim. */
  strategy: Post<paths["/v1/strategy"]["post"]>;
  /** Solves each of some positions, with `{ error }` in place of a refusal. */
  batch(
    positions: Iterable<Position>,
    parameters?: Query<paths["/v1/batch"]["post"]>,
  ): Promise<Schemas["BatchItem"][]>;
  /** The values of single heaps, and their period. */
  sequence: Get<paths["/v1/sequence"]["get"]>;
  /** The misère quotient of a heap game. */
  quotient: Get<paths["/v1/quotient"]["get"]>;
  /** The games, with their fields, limits and examples. */
  games(parameters?: Abortable): Promise<Schemas["Catalogue"]>;
  /** Ends the workers and frees their memory. Calls that have not finished are rejected. */
  close(): void;
}

/** A limit that is not given is the service's default. */
export interface SolverOptions {
  /** How many calls may run at once, by default 1. Each worker has tables of its own. */
  workers?: number;
  /** Units of work for one request. */
  request_work?: number | bigint;
  /** Units of work for one table of Grundy values. */
  table_work?: number | bigint;
  /** Positions that one game-tree search may hold. */
  search_states?: number | bigint;
  /** Bytes for the heaps that custom rules reach. */
  position_bytes?: number | bigint;
  /** Bytes for the moves of one heap under custom rules. */
  listed_bytes?: number | bigint;
  /** Values in all the tables that the parts of one sum need. */
  held_values?: number | bigint;
  /** Bytes that all the parts of a position hold at once. */
  request_bytes?: number | bigint;
  /** Bytes of tables that a worker keeps between calls. */
  table_cache_bytes?: number | bigint;
}
