//! The values of small heaps, from the evaluator. They are what a pattern is guessed from.

use hashbrown::HashMap;

use super::automaton::Automaton;
use super::tracks::HeapShape;
use crate::budget::Budget;
use crate::error::Result;
use crate::language::{CONTINUE, Flow, Machine, Meter, Program, Sink, tuple_header};

/// The most heaps that may have values, or be waiting for them.
pub(super) const MAX_SMALL_HEAPS: usize = 450_000;

/// The work of valuing a heap apart from its rules, and of looking one up.
const HEAP_WORK: u64 = 80;
const LOOKUP_WORK: u64 = 16;

/// A heap's Grundy value under each convention. Where moves leave several heaps, the misère value
/// is right only if the game is tame.
#[derive(Debug, Clone, Copy)]
pub(super) struct ValuePair {
    pub normal: u32,
    pub misere: u32,
}

impl ValuePair {
    pub fn is_swap(self) -> bool {
        self.normal + self.misere == 1
    }
}

pub(super) struct SmallHeaps<'a> {
    program: &'a Program,
    options: OptionValues,
}

/// Takes the moves of one heap after another.
struct OptionValues {
    shape: HeapShape,
    /// A heap's key is its counts side by side, each in this many bits.
    count_bits: u32,
    values: HashMap<u64, ValuePair>,
    /// The keys of the heaps that need values, the most urgent last.
    waiting: Vec<u64>,
    /// For each value, the last pass in which an option had it in normal and in misère play.
    seen: Vec<[u32; 2]>,
    pass: u32,
    moves: u64,
    lookups: u64,
    has_met_wild: bool,
}

impl<'a> SmallHeaps<'a> {
    /// The rules must be known to end, and to keep the shape of a heap.
    pub fn new(program: &'a Program, shape: HeapShape) -> Self {
        let options = OptionValues {
            shape,
            count_bits: (u64::BITS / shape.counts() as u32).min(32),
            values: HashMap::new(),
            waiting: Vec::new(),
            seen: vec![[0; 2]; 4],
            pass: 0,
            moves: 0,
            lookups: 0,
            has_met_wild: false,
        };
        Self { program, options }
    }

    /// Whether some heap so far has been neither a swap nor alike under both conventions.
    pub fn has_met_wild(&self) -> bool {
        self.options.has_met_wild
    }

    /// Gives `visit` the values of each heap. `counts` has the heaps' counts end to end.
    pub fn solve(
        &mut self,
        counts: &[i64],
        budget: &Budget,
        mut visit: impl FnMut(&[i64], ValuePair),
    ) -> Result<()> {
        Meter::run(budget, |meter| {
            let (mut machine, options) = (Machine::new(self.program, meter), &mut self.options);
            let mut words = Vec::new();
            options.waiting.clear();
            for heap in counts.chunks(options.shape.counts()) {
                let key = options.key(heap)?;
                options.waiting.push(key);
                while let Some(&next) = options.waiting.last() {
                    meter.spend(HEAP_WORK + options.lookup_work())?;
                    if options.values.contains_key(&next) {
                        options.waiting.pop();
                    } else {
                        options.write_words(next, &mut words);
                        options.pass(next, |sink| machine.run(&words, sink))?;
                    }
                }
                visit(heap, options.values[&key]);
            }
            Ok(())
        })
    }
}

impl OptionValues {
    #[inline]
    fn key(&self, counts: &[i64]) -> Result<u64> {
        if counts.iter().any(|count| count >> self.count_bits != 0) {
            return Err(Automaton::too_large());
        }
        Ok(counts.iter().fold(0, |key, &count| key << self.count_bits | count as u64))
    }

    /// The evaluator's flat form of a heap.
    fn write_words(&self, key: u64, words: &mut Vec<i64>) {
        let counts = self.shape.counts();
        let count = |index| key >> (index as u32 * self.count_bits) & ((1 << self.count_bits) - 1);
        words.clear();
        words.extend((self.shape != HeapShape::Count).then(|| tuple_header(counts)));
        words.extend((0..counts).rev().map(|index| count(index) as i64));
    }

    fn lookup_work(&mut self) -> u64 {
        std::mem::take(&mut self.lookups) * (LOOKUP_WORK + self.values.len() as u64 / 20_000)
    }

    /// Values a heap, unless one of its options must wait for a value first.
    fn pass(&mut self, key: u64, run: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let waiting = self.waiting.len();
        (self.pass, self.moves) = (self.pass + 1, 0);
        run(self)?;
        if self.waiting.len() == waiting {
            let [normal, misere] = [0, 1].map(|play| {
                self.seen.iter().take_while(|passes| passes[play] == self.pass).count() as u32
            });
            let misere = if self.moves == 0 { 1 } else { misere };
            let values = ValuePair { normal, misere };
            self.has_met_wild |= normal != misere && !values.is_swap();
            self.values.insert(key, values);
            self.waiting.pop();
            // There must be room for any nim-sum of values.
            let room = (normal.max(misere) as usize + 1).next_power_of_two();
            self.seen.resize(self.seen.len().max(room), [0; 2]);
        }
        if self.values.len() > MAX_SMALL_HEAPS { Err(Automaton::too_large()) } else { Ok(()) }
    }

    #[inline]
    fn add_move(&mut self, mut words: &[i64]) -> Result<()> {
        let header = usize::from(self.shape != HeapShape::Count);
        let width = header + self.shape.counts();
        let (mut normal, mut misere, mut all_swaps, is_single) = (0, 0, true, words.len() == width);
        self.moves += 1;
        while let Some(heap) = words.split_off(..width) {
            let key = self.key(&heap[header..])?;
            self.lookups += 1;
            match self.values.get(&key) {
                Some(values) => {
                    (normal, misere) = (normal ^ values.normal, values.misere);
                    all_swaps &= values.is_swap();
                }
                None if self.waiting.len() > MAX_SMALL_HEAPS => return Err(Automaton::too_large()),
                None => self.waiting.push(key),
            }
        }
        let misere = if is_single { misere } else { normal ^ u32::from(all_swaps) };
        self.seen[normal as usize][0] = self.pass;
        self.seen[misere as usize][1] = self.pass;
        Ok(())
    }
}

impl Sink for OptionValues {
    fn leave(&mut self, words: &[i64]) -> Flow {
        self.add_move(words)?;
        CONTINUE
    }
}
