//! The components whose sums are to be solved, and their options.

use std::ops::Index;

use super::heap_game::HeapGame;

/// One component of a [`System`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum ComponentKey {
    /// A heap of the heap game with this index.
    Heap { game: u32, size: u32 },
    /// The listed component with this index.
    Listed(u32),
}

/// Some heap games, and some components of any kind whose options are listed.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct System {
    /// Each game, and the largest of its heaps that is wanted.
    pub games: Vec<(HeapGame, u64)>,
    /// Where the options of each listed component end in `option_ends`.
    listed_ends: Vec<u32>,
    /// Where each option ends in `parts`.
    option_ends: Vec<u32>,
    parts: Vec<ComponentKey>,
}

impl System {
    /// All the heaps of one game.
    pub fn of(game: HeapGame) -> Self {
        Self {
            games: vec![(game.clone(), game.listed_heaps().unwrap_or(u64::MAX))],
            ..Self::default()
        }
    }

    /// Adds a component whose options hold only heaps and the components listed before it.
    pub fn list(&mut self, options: &[Vec<ComponentKey>]) -> ComponentKey {
        for option in options {
            self.parts.extend(option);
            self.option_ends.push(self.parts.len() as u32);
        }
        self.listed_ends.push(self.option_ends.len() as u32);
        ComponentKey::Listed(self.listed_ends.len() as u32 - 1)
    }

    pub fn listed(&self) -> u32 {
        self.listed_ends.len() as u32
    }

    /// The largest heap of `game` that a listed component can leave.
    pub fn largest_listed_heap(&self, game: usize) -> u64 {
        let size = |part: &ComponentKey| match *part {
            ComponentKey::Heap { game: own, size } if own as usize == game => size,
            _ => 0,
        };
        self.parts.iter().map(size).max().unwrap_or(0).into()
    }

    pub fn bytes(&self) -> usize {
        self.games.iter().map(|(game, _)| game.bytes()).sum::<usize>()
            + 4 * (self.listed_ends.len() + self.option_ends.len())
            + size_of_val(&*self.parts)
    }

    /// Visits the `sum` of what `table` has for the parts of each option, and counts the sums.
    /// The default of `T` stands for no part.
    pub(super) fn for_each_option<T: Copy + Default>(
        &self,
        part: ComponentKey,
        table: &PerComponent<T>,
        sum: impl Fn(T, T) -> T,
        mut visit: impl FnMut(T),
    ) -> u64 {
        let mut sums = 0;
        match part {
            ComponentKey::Heap { game, size } => {
                let heaps = &table.heaps[game as usize];
                let game = &self.games[game as usize].0;
                for parts in game.listed_options(size as usize) {
                    sums += 1 + parts.len() as u64;
                    visit(parts.iter().map(|&size| heaps[size as usize]).fold(T::default(), &sum));
                }
                game.for_each_cut(size as usize, |first, second| {
                    sums += 1;
                    visit(sum(heaps[first], heaps[second]));
                });
            }
            ComponentKey::Listed(index) => {
                for option in range(&self.listed_ends, index as usize) {
                    let parts = &self.parts[range(&self.option_ends, option)];
                    sums += 1 + parts.len() as u64;
                    visit(parts.iter().map(|&part| table[part]).fold(T::default(), &sum));
                }
            }
        }
        sums
    }
}

fn range(ends: &[u32], index: usize) -> std::ops::Range<usize> {
    index.checked_sub(1).map_or(0, |before| ends[before] as usize)..ends[index] as usize
}

/// Something about each part so far. An empty heap has the default.
#[derive(Debug, Clone, Default)]
pub(super) struct PerComponent<T> {
    pub heaps: Vec<Vec<T>>,
    pub listed: Vec<T>,
}

impl<T: Clone + Default> PerComponent<T> {
    pub fn new(system: &System) -> Self {
        Self { heaps: vec![vec![T::default()]; system.games.len()], listed: Vec::new() }
    }

    /// `part` is the next heap of its game, or the next listed component.
    pub fn push(&mut self, part: ComponentKey, value: T) {
        match part {
            ComponentKey::Heap { game, .. } => self.heaps[game as usize].push(value),
            ComponentKey::Listed(_) => self.listed.push(value),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.heaps.iter().flatten().chain(&self.listed)
    }

    pub fn len(&self) -> usize {
        self.heaps.iter().map(Vec::len).sum::<usize>() + self.listed.len()
    }
}

impl<T> Index<ComponentKey> for PerComponent<T> {
    type Output = T;

    fn index(&self, part: ComponentKey) -> &T {
        match part {
            ComponentKey::Heap { game, size } => &self.heaps[game as usize][size as usize],
            ComponentKey::Listed(index) => &self.listed[index as usize],
        }
    }
}
