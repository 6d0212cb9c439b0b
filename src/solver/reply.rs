//! The answers, which serialise to the API's JSON. Their comments are the spec's descriptions.

use serde::Serialize;
use utoipa::ToSchema;

use super::json::WrittenJson;
use crate::engine::{Explanation, Side};
use crate::games::{Move, Position};
use crate::schema::{Count, MoveCount};
use crate::theory::Outcome;

/// A solved position.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Analysis {
    /// The position, with every default filled in.
    pub position: Position,
    /// Who wins. A finished game is `P` in normal play and `N` in misère play.
    pub outcome: Outcome,
    /// The winner by name, in Poker Nim and Northcott's game, unless it is a draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub winner: Option<Side>,
    /// The Grundy value under the position's convention: 0 exactly when the outcome is `P`. It is
    /// null in a draw, and for a won position whose value is infinite or not known, as in Wythoff's
    /// game beyond `valued_heap`, or in misère play where a quotient gives only outcomes.
    #[schema(required, value_type = Option<Count>)]
    pub grundy: Option<u64>,
    /// The Grundy value in normal play: for Nim, the nim-sum.
    #[schema(required, value_type = Option<Count>)]
    pub normal_grundy: Option<u64>,
    /// Whether the player to move has no move.
    pub game_over: bool,
    /// The moves left, both players' counted, if the winner hurries and the loser delays. It is
    /// null in a draw, and past a size that depends on the game.
    #[schema(required, value_type = Option<MoveCount>)]
    pub remoteness: Option<u128>,
    /// The answer in a sentence.
    pub summary: String,
    /// The fastest win or the longest resistance. Where remoteness is null, a win that makes
    /// progress, a move that keeps a draw, or a smallest move. It is null only when the game is over.
    #[schema(required)]
    pub best_move: Option<Entry>,
    /// With `skill`, the move of an opponent of that skill, or null when the game is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Entry>)]
    pub chosen_move: Option<Option<Entry>>,
    /// A page of the winning moves, each once, in the game's order of moves.
    pub winning_moves: Vec<Entry>,
    /// How many winning moves there are in all.
    #[schema(value_type = MoveCount)]
    pub winning_move_count: u128,
    /// Where the next page starts, or null on the last.
    #[schema(required, value_type = Option<MoveCount>)]
    pub next_offset: Option<u128>,
    /// Why the answer holds, when `explain` is on.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub explanation: Option<Explanation>,
}

/// A move and what comes of it.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Entry {
    /// The move, as `/v1/play` takes it.
    pub r#move: Move,
    /// Whether the player who makes this move wins after it.
    pub wins: bool,
    /// `true` if the game is a draw after it. Otherwise it is left out.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schema(required = false)]
    pub draws: bool,
    /// The move in a sentence.
    pub text: String,
    /// In Poker Nim and Northcott's game, whether the move adds or retreats, and so can be undone.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub reversible: Option<bool>,
    /// In 21, the new total.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, value_type = Option<Count>)]
    pub say: Option<u64>,
    /// The position after the move, unless `positions` is off, or the position is so large that
    /// its copies would take the reply past `page_bytes`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub position: Option<Position>,
    /// A large position as JSON, in place of `position`.
    #[serde(rename = "position", skip_serializing_if = "Option::is_none")]
    #[schema(ignore, value_type = Object)]
    pub(super) written_position: Option<WrittenJson>,
}

/// A move, with the values of the position after it.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[non_exhaustive]
pub struct ValuedEntry {
    /// The move.
    #[serde(flatten)]
    pub entry: Entry,
    /// The Grundy value after the move.
    #[schema(required, value_type = Option<Count>)]
    pub grundy: Option<u64>,
    /// The normal-play value after the move.
    #[schema(required, value_type = Option<Count>)]
    pub normal_grundy: Option<u64>,
    /// The remoteness after the move.
    #[schema(required, value_type = Option<MoveCount>)]
    pub remoteness: Option<u128>,
    /// `true` if the move keeps the win, but may only go round a cycle. Otherwise it is left out.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schema(required = false)]
    pub stalls: bool,
}

/// A page of a position's legal moves.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[non_exhaustive]
pub struct MoveList {
    /// The position, with every default filled in.
    pub position: Position,
    /// The moves that win, then those that draw, then those that lose, each in the game's order.
    pub moves: Vec<ValuedEntry>,
    /// How many legal moves there are in all.
    #[schema(value_type = MoveCount)]
    pub move_count: u128,
    /// How many of them win.
    #[schema(value_type = MoveCount)]
    pub winning_move_count: u128,
    /// Where the next page starts, or null on the last.
    #[schema(required, value_type = Option<MoveCount>)]
    pub next_offset: Option<u128>,
    /// Why the position is won or lost, when `explain` is on.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub explanation: Option<Explanation>,
}

/// A move that has been made.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Played {
    /// The move.
    pub played: Entry,
    /// The position after it, solved.
    pub analysis: Analysis,
}

/// Best play by both sides.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Line {
    /// The position that the line starts from, with every default filled in.
    pub position: Position,
    /// The best move of each position in turn.
    pub line: Vec<Entry>,
    /// Whether the line reaches the end of the game.
    pub complete: bool,
    /// `true` if the game is a draw, and the line stops because its next move would bring back a
    /// position. Otherwise it is left out.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schema(required = false)]
    pub repeats: bool,
    /// Where the rest of the line starts, or null if it is complete or repeats.
    #[schema(required, value_type = Option<MoveCount>)]
    pub next_offset: Option<u128>,
    /// Why the first position is won or lost, when `explain` is on.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub explanation: Option<Explanation>,
}
