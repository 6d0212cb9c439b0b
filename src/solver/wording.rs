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
    let mover = state.to_move().map_or("The player to move", |side| {
        side.pick("Left, who is to move,", "Right, who is to move,")
    });
    match (best.map(|best| state.describe(best).action), outcome) {
        (Some(action), Outcome::N) => format!("{mover} wins ({goal}): {action}."),
        (Some(_), Outcome::P) => format!("{mover} loses ({goal}): no move wins against best play."),
        (None, Outcome::N) => format!("{mover} has won ({goal}): the game is over."),
        (None, Outcome::P) => format!("{mover} has lost ({goal}): the game is over."),
    }
}
