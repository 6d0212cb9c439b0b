//! Answers and moves as sentences.

use crate::games::{AnyMove, Description, Position};
use crate::theory::Outcome;

pub(super) fn move_text(Description { action, effect, .. }: &Description) -> String {
    let comma = if effect.is_empty() { "" } else { ", " };
    let mut text = [action, comma, effect, "."].concat();
    text[..1].make_ascii_uppercase();
    text
}

/// `best` is `None` when the game is over.
pub(super) fn summary(position: &Position, outcome: Outcome, best: Option<&AnyMove>) -> String {
    let state = position.state();
    let goal = state.info().goals.of(position.play()).unwrap_or_default();
    let side = state.to_move().map_or("", |side| side.pick(", left,", ", right,"));
    match (best.map(|best| state.describe(best).action), outcome) {
        (Some(action), Outcome::N) => format!("The player to move{side} wins ({goal}): {action}."),
        (Some(_), Outcome::P) => {
            format!("The player to move{side} loses ({goal}): no move wins against best play.")
        }
        (None, Outcome::N) => {
            format!("The game is over: the player to move{side} has won ({goal}).")
        }
        (None, Outcome::P) => {
            format!("The game is over: the player to move{side} has lost ({goal}).")
        }
    }
}
