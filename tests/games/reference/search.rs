//! Memoised recursion over the whole game tree, for games that must end.

use std::collections::HashMap;

use super::{Game, Play, Verdict, mex};

#[derive(Clone, Copy)]
struct Worth {
    grundy: u64,
    remoteness: u64,
}

/// Holds each position's worth in normal and in misère play.
#[derive(Default)]
pub struct Search(HashMap<Game, [Worth; 2]>);

impl Search {
    pub fn verdict(&mut self, game: &Game, play: Play) -> Verdict {
        let worths = self.worths(game);
        let Worth { grundy, remoteness } = worths[play as usize];
        let normal_grundy = worths[Play::Normal as usize].grundy;
        Verdict { mover_wins: grundy != 0, grundy, normal_grundy, remoteness }
    }

    fn worths(&mut self, game: &Game) -> [Worth; 2] {
        let game = game.relabelled();
        if let Some(&known) = self.0.get(&game) {
            return known;
        }
        let options: Vec<_> = game.options().iter().map(|option| self.worths(option)).collect();
        let worths = Play::BOTH.map(|play| {
            let options = || options.iter().map(|worths| worths[play as usize]);
            let Some(longest) = options().map(|option| option.remoteness).max() else {
                return Worth { grundy: u64::from(play == Play::Misere), remoteness: 0 };
            };
            let fastest_win = options().filter(|o| o.grundy == 0).map(|o| o.remoteness).min();
            Worth {
                grundy: mex(options().map(|option| option.grundy)),
                remoteness: 1 + fastest_win.unwrap_or(longest),
            }
        });
        self.0.insert(game, worths);
        worths
    }
}
