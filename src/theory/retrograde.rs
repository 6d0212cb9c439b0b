//! Backward induction, for games in which a position can come round again.

use std::collections::VecDeque;
use std::hash::Hash;

use hashbrown::HashMap;

use super::Play;
use crate::budget::Budget;
use crate::error::Result;

/// Work to list and settle one position, and one of its options.
const POSITION_WORK: u64 = 300;
const OPTION_WORK: u64 = 200;

/// The remoteness of every position of a game graph that is not a draw.
#[derive(Debug)]
pub(crate) struct Retrograde<P> {
    remoteness: HashMap<P, u16>,
}

impl<P: Copy + Eq + Hash> Retrograde<P> {
    /// `positions` holds every position once, and every one that `options` can give.
    pub fn solve(
        positions: &[P],
        play: Play,
        options: impl Fn(&P) -> Vec<P>,
        budget: &Budget,
    ) -> Result<Self> {
        budget.spend(POSITION_WORK * positions.len() as u64)?;
        let numbers: HashMap<P, usize> = positions.iter().copied().zip(0..).collect();
        let mut parents = vec![Vec::<u32>::new(); positions.len()];
        let mut open_options = Vec::with_capacity(positions.len());
        for (number, position) in positions.iter().enumerate() {
            let options = options(position);
            budget.spend(OPTION_WORK * options.len() as u64)?;
            open_options.push(options.len());
            for option in &options {
                parents[numbers[option]].push(number as u32);
            }
        }

        // Positions settle in order of remoteness, so the first lost option is the fastest win,
        // and the last won option is the longest resistance.
        let finished = (0..positions.len()).filter(|&number| open_options[number] == 0);
        let mut settled: VecDeque<_> = finished.map(|number| (number, 0u16)).collect();
        let mut remoteness = HashMap::with_capacity(positions.len());
        while let Some((number, moves_left)) = settled.pop_front() {
            remoteness.insert(positions[number], moves_left);
            let lost = moves_left.is_multiple_of(2) == (play == Play::Normal);
            for &parent in &parents[number] {
                let open = &mut open_options[parent as usize];
                if *open > 0 {
                    *open = if lost { 0 } else { *open - 1 };
                    if *open == 0 {
                        settled.push_back((parent as usize, moves_left + 1));
                    }
                }
            }
        }
        Ok(Self { remoteness })
    }

    pub fn remoteness(&self, position: &P) -> Option<u128> {
        self.remoteness.get(position).copied().map(u128::from)
    }

    pub fn allocated_bytes(&self) -> usize {
        self.remoteness.allocation_size()
    }
}
