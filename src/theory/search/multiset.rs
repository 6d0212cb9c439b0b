//! The position that a search is at, kept so that an option is looked up without being written out.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use super::components::ComponentId;

/// Random, so that no request can choose positions that collide.
static SEED: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(()));

/// The sum of the hashes of `components`. So an option's hash follows from its parent's.
pub(super) fn hash_of(components: &[ComponentId], seed: u64) -> u64 {
    let mix = |bits: u64| (bits ^ (bits >> 31)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let hash = |&id| mix(mix(mix(seed ^ (u64::from(id) + 1))));
    components.iter().map(hash).fold(0, u64::wrapping_add)
}

/// The hash of a [`Multiset`] of `components`.
pub(super) fn multiset_hash(components: &[ComponentId]) -> u64 {
    hash_of(components, *SEED)
}

#[derive(Debug, Default)]
pub(super) struct Multiset {
    /// For each component, how many there are of it, and the hash of one.
    components: Vec<(u32, u64)>,
    len: usize,
    hash: u64,
}

impl Multiset {
    /// Makes room for the components below `end`.
    pub fn grow(&mut self, end: usize) {
        let new = self.components.len() as ComponentId..end as ComponentId;
        self.components.extend(new.map(|id| (0, multiset_hash(&[id]))));
    }

    pub fn add(&mut self, components: &[ComponentId]) {
        self.hash = self.hash_with(components);
        self.len += components.len();
        components.iter().for_each(|&id| self.components[id as usize].0 += 1);
    }

    pub fn remove(&mut self, components: &[ComponentId]) {
        self.len -= components.len();
        for &id in components {
            let (count, hash) = &mut self.components[id as usize];
            *count -= 1;
            self.hash = self.hash.wrapping_sub(*hash);
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The hash that it would have with `more` added.
    pub fn hash_with(&self, more: &[ComponentId]) -> u64 {
        more.iter().fold(self.hash, |sum, &id| sum.wrapping_add(self.components[id as usize].1))
    }

    /// Whether it holds the ascending `components` and no others.
    pub fn equals(&self, components: &[ComponentId]) -> bool {
        let (mut previous, mut copies, mut holds_all) = (0, 0, true);
        for &id in components {
            copies = if id == previous { copies + 1 } else { 1 };
            previous = id;
            holds_all &= copies <= self.components[id as usize].0;
        }
        holds_all && components.len() == self.len
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_equals_only_the_same_components_as_many_times_each() {
        let lists: Vec<_> = (0..64)
            .map(|n| [vec![0; n % 4], vec![1; n / 4 % 4], vec![2; n / 16]].concat())
            .collect();
        let mut multiset = Multiset::default();
        multiset.grow(3);
        for held in &lists {
            multiset.add(held);
            assert_eq!(multiset.hash_with(&[]), multiset_hash(held));
            assert!(lists.iter().all(|other| multiset.equals(other) == (other == held)));
            multiset.remove(held);
        }
    }
}
