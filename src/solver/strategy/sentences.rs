//! A strategy in words. Each statement names its convention and the heaps that it covers.

use crate::games::{AnyGame, Position, StrategySubject};
use crate::language::RuleSource;
use crate::prose::listed;
use crate::prover::{FoundRule, FoundValues, Numeration, ProofScope, Verdict};
use crate::theory::{Outcome, Play};

pub(super) struct Narrator<'a> {
    pub position: &'a Position,
    pub subject: &'a StrategySubject,
    pub scope: ProofScope,
}

impl Narrator<'_> {
    fn convention(&self) -> &'static str {
        match self.position.play() {
            Play::Normal => "normal play",
            Play::Misere => "misère play (the last move loses)",
        }
    }

    /// Whether a position of the game is always just one heap of the written rules.
    fn is_one_heap(&self) -> bool {
        matches!(self.position.state(), AnyGame::TwentyOne(_) | AnyGame::Wythoff(_))
    }

    fn heap(&self) -> String {
        self.scope.narrowing(if self.is_one_heap() { "position" } else { "heap" })
    }

    pub fn summary(&self, rule: &FoundRule) -> String {
        let (convention, predicate, game) =
            (self.convention(), predicate(rule, &self.subject.rules), self.position.state());
        if self.is_one_heap() {
            let is_race = matches!(game, AnyGame::TwentyOne(_));
            let meaning = if is_race { ", where n is the distance to the target" } else { "" };
            return format!("In {convention}, the player to move {predicate}{meaning}.");
        }
        let alone = format!(
            "In {convention} with {}, the player to move {predicate}.",
            self.scope.in_play()
        );
        let is_custom = matches!(game, AnyGame::Custom(_));
        match is_custom && !self.subject.has_several_heaps && !rule.splits {
            true => alone,
            false => format!("{alone} {}", self.sum_rule(rule)),
        }
    }

    /// How several heaps add up. In misère play that is the rule of a tame game.
    fn sum_rule(&self, rule: &FoundRule) -> String {
        let heaps = self.scope.narrowing("heaps");
        let formula = |values: &FoundValues, field: &str| match &values.formula {
            Some(formula) => format!("`{formula}`"),
            None => format!("which `{field}` computes"),
        };
        let (Some(values), normal) = (&rule.values, &rule.normal_values) else {
            return "No rule was proved for several heaps.".to_owned();
        };
        let Some(normal) = normal else {
            return format!(
                "With several {heaps}, give each its value, {}. The player to move loses exactly \
                 when the xor of those values is 0.",
                formula(values, "value")
            );
        };
        let by_cases = |all_are_swaps: &str| {
            format!(
                "If {all_are_swaps}, the player to move loses exactly when the xor of those values \
                 is 1, and otherwise exactly when it is 0."
            )
        };
        let verdict = match &rule.swap_formula {
            Some(swaps) if swaps.code == "True" => {
                "The player to move loses exactly when the xor of those values is 1.".to_owned()
            }
            Some(swaps) => by_cases(&format!("every heap is one in which {}", swaps.in_words())),
            None => by_cases("every heap's `value` differs from its `normal_value`"),
        };
        format!(
            "With several {heaps}, give each the value that it has in normal play, {}. {verdict} \
             The misère values of single heaps, in `value`, do not add up by xor.",
            formula(normal, "normal_value")
        )
    }

    /// `statement` is the claim as it was read.
    pub fn verdict(&self, statement: &str, verdict: &Verdict) -> String {
        let (convention, heap) = (self.convention(), self.heap());
        let refuted = |flaw: &str| {
            // Some games are misère unless a request says otherwise, which is easy to overlook.
            let position = self.position;
            let advice = match [position.play(), position.info().default_play] {
                [Play::Misere, Play::Misere] => " If the last move wins, set `play` to `normal`.",
                _ => "",
            };
            format!("The claim is false in {convention}. It says that {statement}, {flaw}.{advice}")
        };
        match verdict {
            Verdict::Holds => {
                format!("The claim is proved for every {heap} in {convention}: {statement}.")
            }
            Verdict::Fails { heap, truth } => {
                let heap = self.subject.rules.shown(heap);
                refuted(&match truth.outcome {
                    Outcome::P => format!("but that player also loses at {heap}"),
                    Outcome::N => format!("but that player wins at {heap}"),
                    Outcome::D => format!("but {heap} is a draw"),
                })
            }
            Verdict::FailsPastLimit => refuted("which fails only for counts above 2^63-1"),
            Verdict::Undecided(why) => {
                format!("The claim is undecided in {convention}. It says that {statement}. {why}")
            }
        }
    }
}

/// What the rule says of the player to move in one heap.
fn predicate(rule: &FoundRule, rules: &RuleSource) -> String {
    if let Some(formula) = &rule.lost_formula {
        return formula.as_predicate();
    }
    let digits = match rule.numeration {
        Numeration::Binary => "binary",
        Numeration::Zeckendorf => "Zeckendorf (Fibonacci)",
    };
    let noun = if rules.sharing.is_some() { "positions" } else { "heaps" };
    let start = if rule.first_lost.is_empty() { "" } else { ", starting with " };
    format!(
        "loses at the {noun} that follow a pattern in their {digits} digits{start}{}",
        listed(rule.first_lost.iter().map(|heap| rules.shown(heap)), "and")
    )
}
