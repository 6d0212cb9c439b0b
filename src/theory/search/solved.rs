//! What a search learns about one position.

use crate::theory::nimber::mex;
use crate::theory::{Nimber, Play};

/// The Grundy value and remoteness of a position under both conventions.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Solved {
    values: [u32; 2],
    remoteness: [u32; 2],
}

impl Solved {
    pub(super) const WORDS: usize = 4;

    pub fn value(self, play: Play) -> Nimber {
        Nimber(self.values[play as usize].into())
    }

    pub fn remoteness(self, play: Play) -> u128 {
        self.remoteness[play as usize].into()
    }

    pub(super) fn from_options(options: &[Self]) -> Self {
        let plays = [Play::Normal, Play::Misere];
        if options.is_empty() {
            let values = plays.map(|play| play.finished_value().0 as u32);
            return Self { values, remoteness: [0; 2] };
        }
        let values = plays.map(|play| mex(options.iter().map(|o| o.values[play as usize])));
        let remoteness = plays.map(|play| {
            let moves_left = |option: &Self| option.remoteness[play as usize];
            let lost = options.iter().filter(|option| option.values[play as usize] == 0);
            let fastest_win = lost.map(moves_left).min();
            1 + fastest_win.or_else(|| options.iter().map(moves_left).max()).unwrap_or(0)
        });
        Self { values, remoteness }
    }

    pub(super) fn to_words(self) -> [u32; Self::WORDS] {
        [self.values[0], self.values[1], self.remoteness[0], self.remoteness[1]]
    }

    pub(super) fn from_words([normal, misere, remoteness @ ..]: [u32; Self::WORDS]) -> Self {
        Self { values: [normal, misere], remoteness }
    }
}
