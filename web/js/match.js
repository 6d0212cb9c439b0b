// A match: the positions so far and whose turn it is. Every judgement in it is the service's.

import * as api from "./api.js";
import { boardFor, isDrawn } from "./boards/index.js";
import { Task } from "./task.js";

/** @import { Analysis, Entry, Step } from "./types.js" */
/** @typedef {"perfect" | "fallible" | "friend"} Opponent */

/** How often the fallible solver plays any legal move in place of the best one. */
const SLIP_CHANCE = 0.3;
/** How long the solver points at its move before making it, so that the eye can follow. */
const POINTING_MS = 750;
/** A drawn board needs all its moves; the general view lists them a page at a time. */
const ALL_MOVES = 10_000;
const PAGE_OF_MOVES = 36;

export class Match {
  /** @type {Step[]} */
  steps = [];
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
      changed();
    });
    this.changed = changed;
  }

  get step() {
    const step = this.steps.at(-1);
    if (!step) throw new Error("No position is loaded.");
    return step;
  }

  get start() {
    return (this.steps[0] ?? this.step).analysis.position;
  }

  get seatToMove() {
    return (this.steps.length - 1) % 2;
  }

  get solverToMove() {
    return !this.step.analysis.game_over && this.isSolver(this.seatToMove);
  }

  get personToMove() {
    return !this.step.analysis.game_over && !this.isSolver(this.seatToMove);
  }

  /** The seat that wins with best play, or has won. */
  get winningSeat() {
    return this.step.analysis.outcome === "N" ? this.seatToMove : 1 - this.seatToMove;
  }

  /** The moves so far. `missed` is the win that a move threw away. */
  get history() {
    return this.steps.flatMap(({ played }, index) => {
      const before = this.steps[index - 1]?.analysis;
      if (!played || !before) return [];
      const seat = (index - 1) % 2;
      const missed = before.outcome === "N" && !played.wins ? before.best_move : null;
      return { entry: played, seat, player: this.name(seat), missed };
    });
  }

  get canUndo() {
    return this.history.some(({ seat }) => !this.isSolver(seat));
  }

  /** @param {number} seat */
  isSolver(seat) {
    return this.opponent !== "friend" && seat === this.solverSeat;
  }

  /** @param {number} seat */
  name(seat) {
    if (this.opponent === "friend") return `Player ${seat + 1}`;
    return this.isSolver(seat) ? "Solver" : "You";
  }

  /**
   * Starts a new match. If the position is refused, the old match stays.
   * @param {string} position JSON
   */
  load(position) {
    return this.task.run(async (signal) => {
      let analysis = await api.solve(position, signal);
      // Only a circle given as a picture keeps its slots from move to move.
      const picture = boardFor(analysis.position).drawn?.(analysis.position);
      if (picture) analysis = await api.solve(JSON.stringify(picture), signal);
      this.steps = [await this.#stepFor(null, analysis, signal)];
      this.solverSeat = 1;
    });
  }

  /** @param {string} move JSON */
  play(move) {
    if (this.task.busy || !this.personToMove) return;
    const { step } = this;
    void this.task.run(async (signal) => {
      // Tried again after a failure, the person's move may already stand.
      if (this.step === step) await this.#advance(move, signal);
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
    this.opponent = opponent;
    if (this.solverToMove) this.letSolverMove();
    else if (this.pointingAt) this.task.stop();
    else this.changed();
  }

  /** Takes back the last move that a person made, and the solver's answer to it. */
  undo() {
    if (!this.canUndo) return;
    do this.steps.pop();
    while (this.isSolver(this.seatToMove));
    this.task.stop();
  }

  restart() {
    this.steps.length = 1;
    this.solverSeat = 1;
    this.task.stop();
  }

  listMore() {
    const { step } = this;
    const { legal } = step;
    if (this.task.busy || !legal || legal.next_offset === null) return;
    const page = { limit: PAGE_OF_MOVES, offset: legal.next_offset };
    void this.task.run(async (signal) => {
      const more = await api.moves(step.analysis.position, page, signal);
      const moves = [...legal.moves, ...more.moves];
      this.steps.splice(-1, 1, { ...step, legal: { ...more, moves } });
    });
  }

  /**
   * @param {string} move
   * @param {AbortSignal} signal
   */
  async #advance(move, signal) {
    const { played, analysis } = await api.play(this.step.analysis.position, move, signal);
    const step = await this.#stepFor(played, analysis, signal, this.start);
    this.steps.push(step);
  }

  /** @param {AbortSignal} signal */
  async #answer(signal) {
    if (!this.solverToMove) return;
    const { analysis, legal } = this.step;
    const slips = this.opponent === "fallible" && Math.random() < SLIP_CHANCE;
    const any = legal?.moves[Math.floor(Math.random() * legal.moves.length)];
    const entry = (slips && any) || analysis.best_move;
    if (!entry) return;
    this.pointingAt = entry;
    this.changed();
    await new Promise((resolve) => setTimeout(resolve, POINTING_MS));
    await this.#advance(JSON.stringify(entry.move), signal);
  }

  /**
   * @param {Entry | null} played
   * @param {Analysis} analysis
   * @param {AbortSignal} signal
   * @returns {Promise<Step>}
   */
  async #stepFor(played, analysis, signal, start = analysis.position) {
    const page = { limit: isDrawn(start) ? ALL_MOVES : PAGE_OF_MOVES, offset: 0 };
    const legal = await api.moves(analysis.position, page, signal).catch((error) => {
      // Valuing every move can be past a limit that the position itself is within.
      if (error instanceof api.ApiError && !error.passing) return null;
      throw error;
    });
    return { played, analysis, legal };
  }
}
