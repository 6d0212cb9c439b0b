//! The automaton itself: building one from its steps, and making it minimal.

use super::key_index::KeyIndex;
use crate::budget::Budget;
use crate::error::{Error, ErrorCode, Result};
use crate::limits::Limit;

pub(crate) const PROOF_WORK: Limit = Limit {
    name: "proof_work",
    value: 1_600_000_000,
    description: "Units of work to find and prove the pattern of custom rules",
};

/// Users never meet this one: a proof that passes it has found no pattern within its work.
pub(crate) const PROOF_STATES: Limit = Limit {
    name: "proof_states",
    value: 600_000,
    description: "States in one automaton of a proof",
};

/// The work of setting up a layer, of finding a state's two successors, and of classing a state.
const LAYER_WORK: u64 = 600;
const EXPLORE_WORK: u64 = 45;
const REFINE_WORK: u64 = 12;

/// States that are explored between two bills.
const BATCH: usize = 512;

/// The name of one number of a tuple. An automaton reads its tracks in ascending order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Track {
    /// Tracks that are compared with each other should be read close together, since the states
    /// between them must remember the bits. So all that concern one count of a heap share a group.
    pub group: u8,
    pub member: u8,
}

pub(crate) type State = u32;

/// In every layer, the state from which no word is accepted.
pub(crate) const DEAD: State = 0;

/// A deterministic automaton.
#[derive(Debug, Clone)]
pub(crate) struct Automaton {
    pub(super) tracks: Vec<Track>,
    /// For each track and each state of its layer, the state in the next layer after a 0 and a 1.
    pub(super) layers: Vec<Vec<[State; 2]>>,
    /// For each state of the first layer.
    pub(super) accepting: Vec<bool>,
    pub(super) start: State,
}

/// A step costs more once its table no longer fits in the processor's caches.
fn slowed(work: u64, states: usize) -> u64 {
    work + work * (states as u64).min(200_000) / 100_000
}

/// Turns a refusal for size into `None`, if there is work left to go on with. A wrong guess can blow
/// the automata up where the right one would not.
pub(crate) fn unless_too_large<T>(result: Result<Option<T>>, budget: &Budget) -> Result<Option<T>> {
    match result {
        Err(error) if error.code() == ErrorCode::LimitExceeded && !budget.is_spent() => Ok(None),
        result => result,
    }
}

impl Automaton {
    pub fn too_large() -> Error {
        PROOF_STATES.exceeded("The automata of a proof grow too large.")
    }

    /// Bounds the states of several automata that are held at once.
    pub fn check_total(states: usize) -> Result<()> {
        if states as u64 > PROOF_STATES.value { Err(Self::too_large()) } else { Ok(()) }
    }

    /// The automaton whose states are the keys that can be reached from `start`. It is not minimal.
    ///
    /// `step` takes a layer and a key, and gives the keys after a 0 and a 1, or `None` for [`DEAD`].
    pub fn explore(
        tracks: Vec<Track>,
        start: Option<u64>,
        mut step: impl FnMut(usize, u64) -> Result<[Option<u64>; 2]>,
        accepts: impl Fn(u64) -> bool,
        budget: &Budget,
    ) -> Result<Self> {
        budget.spend(LAYER_WORK * tracks.len() as u64)?;
        let mut indices: Vec<_> = tracks.iter().map(|_| KeyIndex::default()).collect();
        let mut layers = vec![vec![[DEAD; 2]]; tracks.len()];
        let start = start.map_or(DEAD, |key| indices[0].number(key));
        let mut explored = 0;
        while layers[0].len() <= indices[0].keys().len() {
            for (layer, states) in layers.iter_mut().enumerate() {
                let next = (layer + 1) % tracks.len();
                while let Some(&key) = indices[layer].keys().get(states.len() - 1) {
                    let [zero, one] = step(layer, key)?;
                    let zero = zero.map_or(DEAD, |key| indices[next].number(key));
                    states.push([zero, one.map_or(DEAD, |key| indices[next].number(key))]);
                    explored += 1;
                    if explored % BATCH == 0 {
                        budget.spend(slowed(EXPLORE_WORK, explored) * BATCH as u64)?;
                        Self::check_total(explored)?;
                    }
                }
            }
        }
        budget.spend(EXPLORE_WORK * (explored % BATCH) as u64)?;
        let accepting = indices[0].keys().iter().map(|&key| accepts(key));
        let accepting = [false].into_iter().chain(accepting).collect();
        Ok(Self { tracks, layers, accepting, start })
    }

    /// One round of Moore's refinement. Given classes of the first layer's states that agree on all
    /// words of up to k digits, it gives the classes of every layer for words of one digit more.
    /// Classes are numbered as they are met, so [`DEAD`] is always in class 0.
    pub fn refine(&self, classes: &[State], budget: &Budget) -> Result<Vec<Vec<State>>> {
        let mut refined = vec![Vec::new(); self.layers.len()];
        let mut numbers = KeyIndex::default();
        for (layer, states) in self.layers.iter().enumerate().rev() {
            budget.spend(100 + slowed(REFINE_WORK, states.len()) * states.len() as u64)?;
            let next = refined.get(layer + 1).map_or(classes, Vec::as_slice);
            numbers.reset(states.len());
            let class = |(state, &[zero, one]): (usize, &[State; 2])| {
                let accepts = layer == 0 && self.accepting[state];
                let (zero, one) = (next[zero as usize], next[one as usize]);
                match u64::from(zero) << 32 | u64::from(one) << 1 | u64::from(accepts) {
                    0 => DEAD,
                    key => numbers.number(key),
                }
            };
            refined[layer] = states.iter().enumerate().map(class).collect();
        }
        Ok(refined)
    }

    /// The classes of the first layer's states that agree on the empty word.
    pub fn first_classes(&self) -> Vec<State> {
        self.accepting.iter().map(|&accepts| accepts.into()).collect()
    }

    /// The same set with the fewest states.
    pub fn minimal(self, budget: &Budget) -> Result<Self> {
        let mut before = self.first_classes();
        let classes = loop {
            let mut classes = self.refine(&before, budget)?;
            if classes[0] == before {
                break classes;
            }
            before = classes.swap_remove(0);
        };
        let merged = |(layer, states): (usize, &Vec<[State; 2]>)| {
            let next = &classes[(layer + 1) % classes.len()];
            let mut merged = Vec::new();
            for (&class, successors) in classes[layer].iter().zip(states) {
                if class as usize == merged.len() {
                    merged.push(successors.map(|state| next[state as usize]));
                }
            }
            merged
        };
        let layers: Vec<_> = self.layers.iter().enumerate().map(merged).collect();
        let mut accepting = vec![false; layers[0].len()];
        for (&class, &accepts) in classes[0].iter().zip(&self.accepting) {
            accepting[class as usize] = accepts;
        }
        Ok(Self { tracks: self.tracks, layers, accepting, start: classes[0][self.start as usize] })
    }

    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    pub fn start(&self) -> State {
        self.start
    }

    #[inline]
    pub fn successors(&self, layer: usize, state: State) -> [State; 2] {
        self.layers[layer][state as usize]
    }

    pub fn accepts(&self, state: State) -> bool {
        self.accepting[state as usize]
    }

    pub fn is_empty(&self) -> bool {
        !self.accepting.contains(&true)
    }

    /// Whether a minimal automaton accepts every word.
    pub fn is_everything(&self) -> bool {
        self.layers.iter().all(|states| *states == [[DEAD; 2], [1; 2]])
    }

    /// How many states lie between one whole digit and the next.
    pub fn digit_states(&self) -> usize {
        self.accepting.len()
    }

    /// The states of all the layers.
    pub fn size(&self) -> usize {
        self.layers.iter().map(Vec::len).sum()
    }

    pub fn bytes(&self) -> usize {
        100 + 32 * self.tracks.len() + size_of::<[State; 2]>() * self.size() + self.accepting.len()
    }

    /// The same tuples on other tracks, which must be in the same order.
    pub fn renamed(&self, rename: impl Fn(Track) -> Track) -> Self {
        let tracks: Vec<_> = self.tracks.iter().copied().map(rename).collect();
        assert!(tracks.is_sorted_by(|a, b| a < b), "renaming keeps the tracks in order");
        Self { tracks, ..self.clone() }
    }

    /// Whether it accepts the tuple that has these digits on each track.
    pub fn contains(&self, digits: &[u128]) -> bool {
        let length = digits.iter().fold(0, |all, digits| all | digits).checked_ilog2();
        let mut state = self.start;
        for place in (0..=length.unwrap_or(0)).rev() {
            for (states, digits) in self.layers.iter().zip(digits) {
                state = states[state as usize][(digits >> place & 1) as usize];
            }
        }
        self.accepts(state)
    }
}
