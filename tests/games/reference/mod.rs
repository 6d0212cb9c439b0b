//! A brute-force solver that knows the rules and no theory. It shares no code with the library.

mod custom;
mod game;
mod graph;
mod rules;
mod search;

use std::collections::HashMap;

pub use custom::{Heap, Rules};
pub use game::{Circle, Game, Play, Side};
pub use graph::{Fate, backward_induction};

/// Everything that is true of a position under one convention.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Verdict {
    pub mover_wins: bool,
    pub grundy: u64,
    pub normal_grundy: u64,
    pub remoteness: u64,
}

#[derive(Default)]
pub struct Reference {
    finite: search::Search,
    loopy: HashMap<Play, HashMap<Game, Option<Fate>>>,
}

impl Reference {
    pub fn verdict(&mut self, game: &Game, play: Play) -> Verdict {
        let Some(heaps) = game.heaps_for_values() else {
            return self.finite.verdict(game, play);
        };
        let game = game.relabelled();
        let fates = self.loopy.entry(play).or_default();
        if !fates.contains_key(&game) {
            fates.extend(backward_induction(game.clone(), Game::relabelled_options, play));
        }
        // Only the values are borrowed from Nim, as the API defines them. Who wins is not.
        let Fate { mover_wins, remoteness } = fates[&game].expect("it is no draw");
        Verdict { mover_wins, remoteness, ..self.finite.verdict(&Game::Nim(heaps), play) }
    }
}

pub fn mex(values: impl IntoIterator<Item = u64>) -> u64 {
    let values: Vec<u64> = values.into_iter().collect();
    let mut seen = vec![false; values.len() + 1];
    for value in values {
        if let Some(slot) = seen.get_mut(value as usize) {
            *slot = true;
        }
    }
    seen.iter().take_while(|&&seen| seen).count() as u64
}
