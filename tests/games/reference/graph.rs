//! Backward induction on the real game graph, for games in which positions can repeat.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use super::Play;

#[derive(Clone, Copy)]
pub struct Fate {
    pub mover_wins: bool,
    pub remoteness: u64,
}

/// The fate of every position that can be reached from `start`. A draw has none.
pub fn backward_induction<G: Clone + Eq + Hash>(
    start: G,
    options_of: impl Fn(&G) -> Vec<G>,
    play: Play,
) -> HashMap<G, Option<Fate>> {
    let mut games = vec![start.clone()];
    let mut numbers = HashMap::from([(start, 0)]);
    let mut parents: Vec<Vec<usize>> = vec![Vec::new()];
    let mut open_moves = Vec::new();
    while let Some(game) = games.get(open_moves.len()) {
        let options = options_of(game);
        for option in &options {
            let number = *numbers.entry(option.clone()).or_insert_with_key(|option| {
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
    games.into_iter().zip(fates).collect()
}
