//! Backward induction on the real game graph, for games in which positions can repeat.

use std::collections::{HashMap, VecDeque};

use super::{Game, Play};

#[derive(Clone, Copy)]
pub struct Fate {
    pub mover_wins: bool,
    pub remoteness: u64,
}

/// The fate of every position that can be reached from `start`. Panics if one is a draw.
pub fn backward_induction(start: &Game, play: Play) -> HashMap<Game, Fate> {
    let mut games = vec![start.clone()];
    let mut numbers = HashMap::from([(start.clone(), 0)]);
    let mut parents: Vec<Vec<usize>> = vec![Vec::new()];
    let mut open_moves = Vec::new();
    while let Some(game) = games.get(open_moves.len()) {
        let options = game.options();
        for option in &options {
            let number = *numbers.entry(option.relabelled()).or_insert_with_key(|option| {
                games.push(option.clone());
                parents.push(Vec::new());
                games.len() - 1
            });
            parents[number].push(open_moves.len());
        }
        open_moves.push(options.len());
    }

    // The queue runs in order of remoteness: a win is settled by its nearest lost option, and a
    // loss by its farthest option.
    let finished = Fate { mover_wins: play == Play::Misere, remoteness: 0 };
    let mut fates: Vec<_> = open_moves.iter().map(|&n| (n == 0).then_some(finished)).collect();
    let mut queue: VecDeque<_> = (0..games.len()).filter(|&n| fates[n].is_some()).collect();
    while let Some(settled) = queue.pop_front() {
        let fate = fates[settled].unwrap();
        for &parent in &parents[settled] {
            open_moves[parent] -= 1;
            if fates[parent].is_none() && (!fate.mover_wins || open_moves[parent] == 0) {
                let remoteness = fate.remoteness + 1;
                fates[parent] = Some(Fate { mover_wins: !fate.mover_wins, remoteness });
                queue.push_back(parent);
            }
        }
    }
    let fates = fates.into_iter().map(|fate| fate.expect("best play never goes on for ever"));
    games.into_iter().zip(fates).collect()
}
