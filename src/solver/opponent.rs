//! An opponent who finds the best move only some of the time.

use super::analyst::Analyst;
use super::json;
use super::options::Skill;
use super::random::Random;
use crate::engine::{MoveId, Moves, Rules};
use crate::games::Position;

/// The move of an opponent with `skill`: `best`, or one drawn from those that bring the end nearer.
///
/// The draw depends on the seed and the position alone, so a game that came back to a position would
/// go round for ever. Hence a move that can be undone is never drawn. If there is no other, the
/// first is taken: it is the shortest, and leaves the other side one way forward.
pub(super) fn choose(
    analyst: &Analyst<'_>,
    position: &Position,
    best: MoveId,
    skill: Skill,
    seed: &str,
) -> MoveId {
    let mut written = Vec::new();
    json::write(&mut written, position, false);
    let mut random = Random::new([seed.as_bytes(), &written]);
    if skill.finds_best_move(&mut random) {
        return best;
    }
    let moves = &analyst.moves;
    let forward =
        |site| position.state().irreversible_moves(site).unwrap_or_else(|| moves.count_at(site));
    let count: u128 = (0..moves.sites()).map(forward).sum();
    if count == 0 {
        return moves.first_id().unwrap_or(best);
    }
    let mut id = MoveId { site: 0, index: random.below(count) };
    while id.index >= forward(id.site) {
        id = MoveId { site: id.site + 1, index: id.index - forward(id.site) };
    }
    id
}
