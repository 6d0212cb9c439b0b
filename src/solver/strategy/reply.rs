//! A strategy as it goes out, and its sentences.

use serde::Serialize;
use utoipa::ToSchema;

use super::python;
use crate::games::{AnyGame, CustomHeap, FoundRule, FoundStrategy, Position, StrategySubject};
use crate::language::Heap;
use crate::prose::listed;
use crate::prover::{Numeration, TransitionTable, Verdict};
use crate::theory::Play;

/// Who wins from every heap of a game, proved.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Strategy {
    /// The rule in a sentence. For a position of several heaps, it goes on to how they add up.
    pub summary: String,
    /// The convention that all of this is for.
    pub play: Play,
    /// What formulas and claims call a heap. In 21, `n` is the distance to the target.
    pub state: String,
    /// The single heaps from which the player to move loses. Null only where the game is not proved
    /// but a claim is shown to be false.
    #[schema(required)]
    pub lost: Option<ProvedRule>,
    /// The Grundy value of a single heap under `play`, or null if only outcomes were proved.
    #[schema(required)]
    pub value: Option<ProvedRule>,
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
    /// A program with no imports, which defines `lost(heap)` or `value(heap)`. A heap is a number
    /// or a tuple.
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
    /// The numbers in the order read: the heap's counts and then, for values, `value`.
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

/// Whether a condition holds of exactly the lost heaps.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[non_exhaustive]
pub struct ClaimVerdict {
    /// True if it is proved, false if it is refuted, and null if it is undecided.
    #[schema(required)]
    pub holds: Option<bool>,
    /// The heap with the fewest tokens about which it is wrong, or null. Of several, it is the one
    /// with the least first count, and so on.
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
        found: FoundStrategy,
    ) -> Self {
        let mut strategy = Self {
            summary: match &found.rule {
                Ok(rule) => summary(position, subject, rule),
                Err(reason) => format!("No rule was proved. {reason}"),
            },
            play: position.play(),
            state: subject.rules.source().state.trim().to_owned(),
            lost: None,
            value: None,
            claim: found.verdict.map(|verdict| ClaimVerdict::of(verdict, found.rule.is_ok())),
        };
        if let Ok(FoundRule {
            numeration, names, lost, lost_formula, values, value_formula, ..
        }) = found.rule
        {
            strategy.value = values.map(|table| ProvedRule {
                formula: value_formula,
                python: python::value(&table, names.len()),
                automaton: DigitAutomaton::of(
                    table,
                    [&*names, &["value".into()]].concat(),
                    numeration,
                ),
            });
            strategy.lost = Some(ProvedRule {
                formula: lost_formula.map(|formula| formula.code),
                python: python::lost(&lost, names.len(), numeration),
                automaton: DigitAutomaton::of(lost, names, numeration),
            });
        }
        strategy
    }
}

fn summary(position: &Position, subject: &StrategySubject, rule: &FoundRule) -> String {
    let predicate = match (&rule.lost_formula, &*rule.first_lost) {
        (Some(formula), _) => formula.as_predicate(),
        (None, first) => {
            let digits = match rule.numeration {
                Numeration::Binary => "binary",
                Numeration::Zeckendorf => "Zeckendorf (Fibonacci)",
            };
            let start = if first.is_empty() { "" } else { ", starting with " };
            format!(
                "loses at the heaps that follow a pattern in their {digits} digits{start}{}",
                listed(first, "and")
            )
        }
    };
    if !subject.has_several_heaps {
        let is_race = matches!(position.state(), AnyGame::TwentyOne(_));
        let meaning = if is_race { ", where n is the distance to the target" } else { "" };
        return format!("The player to move {predicate}{meaning}.");
    }
    let several = match (&rule.values, position.play()) {
        (None, _) => "No rule was proved for several heaps.",
        (_, Play::Normal) => "Several heaps are lost exactly when the xor of their values is 0.",
        (_, Play::Misere) => {
            "Several heaps are lost exactly when the xor of their normal-play values is 0, except \
             that it must be 1 if each heap has another value in misère play."
        }
    };
    format!("With one heap, the player to move {predicate}. {several}")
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
    /// Only a game that `is_proved` is known to have no draw.
    fn of(verdict: Verdict, is_proved: bool) -> Self {
        let without_heap =
            |holds, summary: &str| Self { holds, counterexample: None, summary: summary.into() };
        let (heap, is_lost) = match verdict {
            Verdict::Fails { heap, is_lost } => (heap, is_lost),
            Verdict::Holds => {
                return without_heap(Some(true), "The claim is proved for every heap.");
            }
            Verdict::FailsPastLimit => {
                return without_heap(
                    Some(false),
                    "The claim is false, though only for counts above 2^63-1.",
                );
            }
            Verdict::Undecided(why) => {
                return without_heap(None, &format!("The claim is undecided. {why}"));
            }
        };
        let other = if is_proved { "wins" } else { "does not lose" };
        let (truth, said) = if is_lost { ("loses", other) } else { (other, "loses") };
        let summary = format!(
            "The claim is false: it says that the player to move {said} at {heap}, but that player {truth}."
        );
        let counts = match heap {
            Heap::Count(count) => HeapCounts::One(count as u64),
            Heap::Tuple(counts) => {
                HeapCounts::Linked(counts.iter().map(|&count| count as u64).collect())
            }
        };
        Self { holds: Some(false), counterexample: Some(counts), summary }
    }
}
