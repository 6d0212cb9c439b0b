// The parts of the API's replies that the playground reads, and the shapes its modules share.

/** @typedef {number | string} Count A string of digits when it is too large for a number. */
/** @typedef {"normal" | "misere"} Play */
/** @typedef {{ game: string, play: Play, [field: string]: unknown }} Position */
/** @typedef {Record<string, unknown>} Move */
/** @typedef {"N" | "P" | "D"} Outcome Won, lost or drawn for the player to move. */
/** @typedef {Count | Count[]} Heap A heap of an invented game. */

/**
 * @typedef {object} Entry
 * @property {Move} move
 * @property {boolean} wins
 * @property {boolean} [draws]
 * @property {string} text
 * @property {Count} [say]
 * @property {boolean} [reversible] Whether the opponent can simply take the move back.
 * @property {boolean} [stalls] Whether it keeps a win, but may only go round a cycle.
 */

/** @typedef {Entry & { position: Position, mistake: boolean, better: Entry | null }} Judged */
/** @typedef {{ moves: Judged[], analysis: Analysis }} Review */

/**
 * @typedef {object} NimSum
 * @property {Count} value
 * @property {string} binary
 * @property {{ place: Count, ones: number, odd: boolean }[]} columns
 */

/**
 * @typedef {object} Explanation
 * @property {string[]} sentences
 * @property {{ label: string, size: Count | null, value: Count, binary: string }[]} parts
 * @property {number} parts_omitted
 * @property {NimSum | null} nim_sum
 * @property {Count[] | null} safe_numbers
 */

/**
 * @typedef {object} Analysis
 * @property {Position} position
 * @property {Outcome} outcome
 * @property {Count | null} grundy
 * @property {boolean} game_over
 * @property {Count | null} remoteness
 * @property {string} summary
 * @property {Entry | null} best_move
 * @property {Count} winning_move_count
 * @property {Explanation} explanation
 */

/** @typedef {{ moves: Entry[], move_count: Count, next_offset: Count | null }} MoveList */
/** @typedef {{ values: (number | null)[], period: Count | null, preperiod: number | null }} Sequence */
/** @typedef {{ name: string, list: boolean, description: string }} Field */

/**
 * @typedef {object} Game
 * @property {string} game
 * @property {string} title
 * @property {string} rules
 * @property {Play[]} plays
 * @property {Field[]} fields
 * @property {string[] | null} sequence_fields
 * @property {Position} example
 */

/**
 * @typedef {object} Recipe
 * @property {string} name
 * @property {string} title
 * @property {string} description
 * @property {string} rules
 * @property {string} [valid]
 * @property {boolean} [coins]
 * @property {Record<string, Count>} [shared]
 * @property {unknown[]} heaps
 */

/** @typedef {{ outcome: Outcome, grundy: Count | null }} Valued */
/** @typedef {Valued & { position: Position }} Found */

/**
 * @typedef {object} Strategy
 * @property {string} summary
 * @property {Play} play
 * @property {string} state
 * @property {number} counts How many counts the heaps have that the proof covers.
 * @property {{ formula: string | null } | null} value
 * @property {{ holds: boolean | null, counterexample: Heap | null, summary: string }} [claim]
 */

/** @typedef {"you" | "solver" | "friend"} Role */
/** @typedef {"beginner" | "fallible" | "perfect" | "friend"} Opponent */

/**
 * @typedef {object} Turn A move that was made.
 * @property {Judged} entry
 * @property {Role} by
 * @property {boolean} mirrored Made from the far end of its row, which the rules do not tell apart.
 */

/**
 * @typedef {object} Saved All that it takes to put a match on the table, and what a link holds.
 * @property {import("./fields.js").Fields} start
 * @property {{ move: string, by: Role, mirrored: boolean }[]} turns Each move is JSON.
 * @property {Opponent} opponent
 * @property {number} solverSeat Seat 0 moves first.
 * @property {boolean} puzzle Whether the start is set as "find the only winning move".
 */

/**
 * @typedef {object} Step What the service says of the position on the table.
 * @property {Analysis} analysis
 * @property {MoveList | null} legal The first page. Null if valuing the moves is past a limit.
 */

/**
 * @template [P=Position]
 * @typedef {object} Scene What a board is drawn from, and how it answers.
 * @property {P} position
 * @property {P} start The match's first position.
 * @property {Step} step
 * @property {Entry[]} moves The legal moves.
 * @property {(Turn & { player: string, seat: number })[]} history
 * @property {{ picks: string[], typed: Record<string, string> }} draft The move that is being put
 *   together. It outlasts a redraw of the same position.
 * @property {boolean} hints
 * @property {boolean} active Whether a person may move now.
 * @property {(button: HTMLElement, entry: Entry) => void} offer Makes a button preview and play a move.
 * @property {(move: string, mirrored?: boolean) => void} play Plays a move given as JSON.
 * @property {(remark?: string) => void} say Puts a remark in the caption, or takes it away.
 */

/**
 * @template [P=Position]
 * @typedef {object} Board How one game looks on the table.
 * @property {string} last What the game's last move takes or says: "token" in "last token loses".
 * @property {string} instruction
 * @property {string} hintKey What the hint marks mean.
 * @property {(position: P) => boolean} fits Whether the position is small enough to draw.
 * @property {(position: P, moves: Entry[]) => boolean} [stillFits] The same for each later
 *   position, in a game whose moves can make it larger.
 * @property {(scene: Scene<P>) => HTMLElement} draw
 * @property {(move: Move, scene: Scene<P>) => string[]} touched The `data-spot`s that a move affects.
 * @property {(position: P) => string} [side] The name of the side to move.
 * @property {(position: P) => Position} [drawn] The same position in the API's picture notation.
 */

export {};
