// A match: its start, the moves so far and who plays. Every judgement in it is the service's.

import * as api from "./api.js";
import { pictured } from "./boards/index.js";
import { fieldsOf } from "./fields.js";
import { worded, wordedLine } from "./move-text.js";
import { replay, stepFor } from "./step.js";
import { Task } from "./task.js";

/** @import { Entry, Opponent, Position, Role, Saved, Step, Turn } from "./types.js" */

/** How often each solver plays the best move, and not just any. */
const SKILL = { beginner: 0.3, fallible: 0.75, perfect: 1 };
/** How long the solver points at its move before making it, so that the eye can follow. */
const POINTING_MS = 750;

export class Match {
  /** @type {{ start: Position, turns: Turn[], step: Step, puzzle: boolean } | null} */
  #table = null;
  /** @type {number | null} How many moves there will be when the request that is out succeeds. */
  #expected = null;
  /** Whether another match is on its way to the table. */
  #opening = false;
  /** @type {Opponent | null} An opponent chosen since then, who replaces that match's own. */
  #chosen = null;
  /** @type {Opponent} */
  opponent = "perfect";
  /** Seat 0 moves first. */
  solverSeat = 1;
  /** @type {Entry | null} The move that the solver is about to make. */
  pointingAt = null;

  /** @param {() => void} changed */
  constructor(changed) {
    this.task = new Task(() => {
      this.pointingAt = null;
      this.#expected = null;
      this.#opening = false;
      changed();
    });
    this.changed = changed;
  }

  get isOpen() {
    return this.#table !== null;
  }

  get #open() {
    if (!this.#table) throw new Error("No match is open.");
    return this.#table;
  }

  get start() {
    return this.#open.start;
  }

  get turns() {
    return this.#open.turns;
  }

  get step() {
    return this.#open.step;
  }

  get puzzle() {
    return this.#open.puzzle;
  }

  /** @returns {Saved} */
  get saved() {
    return {
      start: fieldsOf(pictured(this.start)),
      turns: this.turns.map((turn) => ({ ...turn, move: JSON.stringify(turn.entry.move) })),
      opponent: this.opponent,
      solverSeat: this.solverSeat,
      puzzle: this.puzzle,
    };
  }

  /** Whether a person has moved. */
  get begun() {
    return this.turns.some(({ by }) => by !== "solver");
  }

  get seatToMove() {
    return this.turns.length % 2;
  }

  get solverToMove() {
    return !this.step.analysis.game_over && this.role(this.seatToMove) === "solver";
  }

  get personToMove() {
    return !this.step.analysis.game_over && !this.solverToMove;
  }

  /** How many moves an undo would leave, or -1 if no person has moved. */
  get #undone() {
    let count = (this.#expected ?? this.turns.length) - 1;
    if (count >= 0 && this.role(count % 2) === "solver") count--;
    return count;
  }

  get canUndo() {
    return this.#undone >= 0;
  }

  /**
   * Who plays a seat from now on.
   * @param {number} seat
   * @returns {Role}
   */
  role(seat) {
    if (this.opponent === "friend") return "friend";
    return seat === this.solverSeat ? "solver" : "you";
  }

  /**
   * Puts a match on the table. If it is refused, the old match stays.
   * @param {(signal: AbortSignal) => Saved | Promise<Saved>} find
   * @param {Set<string>} lists The fields that hold lists.
   * @param {() => void} opened Called before anything is redrawn.
   */
  open(find, lists, opened) {
    let done = false;
    this.#chosen = null;
    return this.task.run(async (signal) => {
      // Tried again after a failure on the solver's turn, the match is already open.
      if (!done) {
        this.#opening = true;
        const saved = await find(signal);
        this.#table = await replay(saved, lists, signal);
        this.#opening = false;
        this.opponent = this.#chosen ?? saved.opponent;
        this.solverSeat = saved.solverSeat;
        done = true;
        opened();
      }
      await this.#answer(signal);
    });
  }

  /** @param {string} move JSON */
  play(move, mirrored = false) {
    if (this.task.busy || !this.personToMove) return;
    const { step } = this;
    void this.task.run(async (signal) => {
      // Tried again after a failure, the person's move may already stand.
      if (this.step === step) {
        this.#expected = this.turns.length + 1;
        this.changed();
        await this.#advance(move, mirrored, signal);
        this.#expected = null;
      }
      await this.#answer(signal);
    });
  }

  /** Hands the side to move to the solver. */
  letSolverMove() {
    this.solverSeat = this.seatToMove;
    void this.task.run((signal) => this.#answer(signal));
  }

  /** @param {Opponent} opponent */
  setOpponent(opponent) {
    const answering = this.solverToMove;
    this.opponent = this.#chosen = opponent;
    if (this.#opening) this.changed();
    else if (this.solverToMove) this.letSolverMove();
    else if (answering) this.task.stop();
    else this.changed();
  }

  /** Takes back a person's last move, even one still on its way, and the solver's answer to it. */
  undo() {
    const count = this.#undone;
    if (count < 0) return;
    if (count === this.turns.length) return this.task.stop();
    const { start } = this;
    const turns = this.turns.slice(0, count);
    void this.task.run(async (signal) => {
      this.#expected = count;
      const position = turns.at(-1)?.entry.position ?? start;
      const analysis = await api.solve(JSON.stringify(position), signal);
      const step = await stepFor(analysis, start, signal);
      this.#table = { ...this.#open, turns, step };
    });
  }

  /**
   * @param {string} move
   * @param {boolean} mirrored
   * @param {AbortSignal} signal
   */
  async #advance(move, mirrored, signal) {
    const { start, turns } = this;
    const by = this.role(this.seatToMove);
    const { position } = this.step.analysis;
    const { moves, analysis } = await api.review(position, [move], signal);
    const step = await stepFor(analysis, start, signal);
    const made = wordedLine(moves, position).map((entry) => ({ entry, by, mirrored }));
    this.#table = { ...this.#open, turns: [...turns, ...made], step };
  }

  /** @param {AbortSignal} signal */
  async #answer(signal) {
    if (!this.solverToMove || this.opponent === "friend") return;
    const chooser = { skill: SKILL[this.opponent], seed: api.freshSeed() };
    const { chosen_move: entry } = await api.choose(this.step.analysis.position, chooser, signal);
    if (!entry) return;
    this.pointingAt = worded(entry, this.step.analysis.position);
    this.changed();
    await new Promise((resolve) => setTimeout(resolve, POINTING_MS));
    await this.#advance(JSON.stringify(entry.move), false, signal);
  }
}
