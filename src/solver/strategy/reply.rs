//! A strategy as it goes out.

use serde::Serialize;
use utoipa::ToSchema;

use super::python;
use super::sentences::Narrator;
use crate::games::{
    CustomHeap, FoundRule, FoundStrategy, Position, StrategySubject, StrategyWording,
};
use crate::language::{ALL_HEAPS, Heap};
use crate::prover::{FoundValues, Numeration, TransitionTable, ValueCode, Verdict};
use crate::theory::Play;

/// Who wins from every heap of a game, proved.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Strategy {
    /// The rule for one heap in a sentence. Where there can be several, it goes on to how they add up.
    pub summary: String,
    /// The convention that all of this is for.
    pub play: Play,
    /// What formulas and claims call a heap. In 21, `n` is the distance to the target, in
    /// Northcott's game the gap of a row, and in Circular Nim the tokens of an intact circle. With
    /// `shared` it is the tuple `heaps` and the shared names, and programs, automata and
    /// counterexamples take all their counts in that order, as one heap.
    pub state: String,
    /// How many counts the heaps have that the proof covers: 1 for plain counts. Heaps of another
    /// length may follow another rule.
    pub counts: u32,
    /// The single heaps from which the player to move loses. Null only where the game is not proved
    /// but a claim is shown to be false, and in misère Northcott, which has no such rule.
    #[schema(required)]
    pub lost: Option<ProvedRule>,
    /// The Grundy value of a single heap under `play`, or null if only outcomes were proved.
    #[schema(required)]
    pub value: Option<ProvedRule>,
    /// In misère play, beside `value`: a heap's value in normal play. Several heaps are played by
    /// these, as `summary` says, since misère values do not add up.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub normal_value: Option<ProvedRule>,
    /// The verdict on the request's `claim`, if it had one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub claim: Option<ClaimVerdict>,
}

/// One proved fact about every heap that meets `valid`, in three forms.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[non_exhaustive]
pub struct ProvedRule {
    /// An expression in the rule language, or null if no short one was found.
    #[schema(required)]
    pub formula: Option<String>,
    /// A program with no imports, which defines a function with the name of the field, such as
    /// `lost(heap)`. A heap is a number or a tuple.
    pub python: String,
    /// The automaton that was proved.
    pub automaton: DigitAutomaton,
}

/// A finite automaton that reads some numbers side by side, one digit at a time: the highest digit
/// of each track in turn, then the next of each, and so on. Leading zeros change nothing.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[non_exhaustive]
pub struct DigitAutomaton {
    /// How the numbers are written.
    pub digits: NumberSystem,
    /// The numbers in the order read: the heap's counts and then, for values, `value`. Values that
    /// count digits have `2**value` in its place.
    pub tracks: Vec<String>,
    /// How many states there are. They are numbered from 0.
    pub states: u32,
    /// The state before any digit.
    pub start: u32,
    /// For each state, the next one after a 0 and the next one after a 1.
    #[schema(value_type = Vec<Vec<u32>>)]
    pub transitions: Vec<[u32; 2]>,
    /// It ends in one of these exactly if the heap is lost, or has that value.
    pub accepting: Vec<u32>,
}

/// A way to write numbers in the digits 0 and 1. In `zeckendorf` the places are worth 1, 2, 3, 5, 8
/// and so on, and no two ones are neighbours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum NumberSystem {
    /// 12 is 1100.
    Binary,
    /// 12 is 10101.
    Zeckendorf,
}

/// Whether a condition holds of exactly the lost heaps or, if it names `grundy`, of every heap.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[non_exhaustive]
pub struct ClaimVerdict {
    /// True if it is proved, false if it is refuted, and null if it is undecided.
    #[schema(required)]
    pub holds: Option<bool>,
    /// The heap with the fewest tokens about which it is wrong, or null. Of several, it is the one
    /// with the least first count, and so on. Where a claim could only be tried heap by heap, a
    /// smaller one may have been out of reach, and `summary` then says so.
    #[schema(required, value_type = Option<CustomHeap>)]
    pub counterexample: Option<HeapCounts>,
    /// The verdict in words. For an undecided claim it says why, and how far it was tried.
    pub summary: String,
}

/// One heap of custom rules.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum HeapCounts {
    /// A plain count.
    One(u64),
    /// Counts that move together.
    Linked(Vec<u64>),
}

impl Strategy {
    pub(super) fn new(
        position: &Position,
        subject: &StrategySubject,
        wording: &StrategyWording,
        found: FoundStrategy,
    ) -> Self {
        let (play, scope) = (position.play(), found.scope);
        let narrator = Narrator { position, subject, wording, scope };
        let mut strategy = Self {
            summary: match &found.rule {
                Ok(rule) => narrator.summary(rule),
                Err(missing) => narrator.without_rule(missing),
            },
            play,
            state: match &subject.rules.sharing {
                Some(sharing) => format!("{ALL_HEAPS}, {}", sharing.names.join(", ")),
                None => subject.rules.state.trim().to_owned(),
            },
            counts: scope.counts as u32,
            lost: None,
            value: None,
            normal_value: None,
            claim: found
                .claim
                .map(|claim| ClaimVerdict::new(&claim.verdict, narrator.verdict(&claim))),
        };
        let Ok(rule) = found.rule else { return strategy };
        let FoundRule { numeration, names, lost, .. } = rule;
        let of_values = |function, play, values: FoundValues| {
            let track = if values.code == ValueCode::Plain { "value" } else { "2**value" };
            let tracks = [&*names, &[track.to_owned()]].concat();
            ProvedRule {
                python: python::value(function, &values, scope, play),
                formula: values.formula,
                automaton: DigitAutomaton::of(values.table, tracks, numeration),
            }
        };
        strategy.value = rule.values.map(|values| of_values("value", play, values));
        strategy.normal_value =
            rule.normal_values.map(|values| of_values("normal_value", Play::Normal, values));
        strategy.lost = Some(ProvedRule {
            formula: rule.lost_formula.map(|formula| formula.code),
            python: python::lost(&lost, numeration, scope, play),
            automaton: DigitAutomaton::of(lost, names, numeration),
        });
        strategy
    }
}

impl DigitAutomaton {
    fn of(table: TransitionTable, tracks: Vec<String>, numeration: Numeration) -> Self {
        let TransitionTable { transitions, accepting } = table;
        let digits = match numeration {
            Numeration::Binary => NumberSystem::Binary,
            Numeration::Zeckendorf => NumberSystem::Zeckendorf,
        };
        Self { digits, tracks, states: transitions.len() as u32, start: 0, transitions, accepting }
    }
}

impl ClaimVerdict {
    fn new(verdict: &Verdict, summary: String) -> Self {
        let (holds, heap) = match verdict {
            Verdict::Holds => (Some(true), None),
            Verdict::Fails { heap, .. } => (Some(false), Some(heap)),
            Verdict::FailsPastLimit => (Some(false), None),
            Verdict::Undecided(_) => (None, None),
        };
        let counterexample = heap.map(|heap| match heap {
            &Heap::Count(count) => HeapCounts::One(count as u64),
            Heap::Tuple(counts) => {
                HeapCounts::Linked(counts.iter().map(|&count| count as u64).collect())
            }
        });
        Self { holds, counterexample, summary }
    }
}
