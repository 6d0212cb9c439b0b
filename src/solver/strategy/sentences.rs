//! A strategy in words. Each statement names its convention and the heaps that it covers.

use crate::games::{AnyGame, MissingRule, Position, StrategySubject, StrategyWording};
use crate::language::RuleSource;
use crate::prose::listed;
use crate::prover::{FoundRule, FoundValues, JudgedClaim, Numeration, ProofScope, Verdict};
use crate::theory::{Evaluation, Outcome, Play};

pub(super) struct Narrator<'a> {
    pub position: &'a Position,
    pub subject: &'a StrategySubject,
    pub wording: &'a StrategyWording,
    pub scope: ProofScope,
}

impl Narrator<'_> {
    fn convention(&self) -> &'static str {
        match self.position.play() {
            Play::Normal => "normal play",
            Play::Misere => "misère play (the last move loses)",
        }
    }

    /// What one heap of the written rules is called, with what narrows it.
    fn heap(&self) -> String {
        let usual = if self.wording.is_one_heap { "position" } else { "heap" };
        self.scope.narrowing(self.wording.noun.unwrap_or(usual))
    }

    pub fn summary(&self, rule: &FoundRule) -> String {
        let StrategyWording { noun, is_one_heap, meaning, lost_when, ref several, note } =
            *self.wording;
        let in_play = match noun {
            _ if is_one_heap => String::new(),
            Some(noun) => format!(" with one {noun}"),
            None => format!(" with {}", self.scope.in_play()),
        };
        let predicate = match lost_when {
            Some(condition) => format!("loses exactly when {condition}"),
            None => predicate(rule, &self.subject.rules),
        };
        let meaning = meaning.map(|meaning| format!(", where {meaning}")).unwrap_or_default();
        let alone =
            format!("In {}{in_play}, the player to move {predicate}{meaning}.", self.convention());
        let has_several = match self.position.state() {
            AnyGame::Custom(_) => self.subject.has_several_heaps || rule.splits,
            _ => !is_one_heap,
        };
        let several = has_several.then(|| several.clone().unwrap_or_else(|| self.sum_rule(rule)));
        Vec::from_iter([Some(&*alone), several.as_deref(), note].into_iter().flatten()).join(" ")
    }

    pub fn without_rule(&self, missing: &MissingRule) -> String {
        let play = self.position.play().in_words();
        match missing {
            MissingRule::Unproved(why) => {
                format!("No rule was proved for {play}. {}", why.sentence())
            }
            MissingRule::Absent => self.wording.note.unwrap_or_default().to_owned(),
        }
    }

    /// How several heaps add up. In misère play that is the rule of a tame game.
    fn sum_rule(&self, rule: &FoundRule) -> String {
        let heaps = self.scope.narrowing(&format!("{}s", self.wording.noun.unwrap_or("heap")));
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
            Some(swaps) if swaps.as_constant() == Some(true) => {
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

    pub fn verdict(&self, claim: &JudgedClaim) -> String {
        let (convention, heap, text) = (self.convention(), self.heap(), &claim.text);
        let statement = match claim.is_about_values {
            true => format!("`{text}` always holds, where `grundy` is the Grundy value"),
            false => format!("the player to move loses exactly when `{text}`"),
        };
        let refuted = |flaw: &str| {
            // Some games are misère unless a request says otherwise, which is easy to overlook.
            let position = self.position;
            let advice = match [position.play(), position.info().default_play] {
                [Play::Misere, Play::Misere] => " If the last move wins, set `play` to `normal`.",
                _ => "",
            };
            format!("The claim is false in {convention}. It says that {statement}, {flaw}.{advice}")
        };
        match &claim.verdict {
            Verdict::Holds => {
                format!("The claim is proved for every {heap} in {convention}: {statement}.")
            }
            Verdict::Fails { heap, truth, extent } => {
                let flaw = flaw(&self.subject.rules.shown(heap), truth, claim.is_about_values);
                refuted(&match extent {
                    Some(extent) => format!(
                        "{flaw}. There may be a smaller counterexample. {}",
                        extent.trim_end_matches('.')
                    ),
                    None => flaw,
                })
            }
            Verdict::FailsPastLimit => refuted("which fails only for counts above 2^63-1"),
            Verdict::Undecided(why) => {
                format!("The claim is undecided in {convention}. It says that {statement}. {why}")
            }
        }
    }
}

/// What is true of a counterexample, to follow what the claim says.
fn flaw(heap: &str, truth: &Evaluation, is_about_values: bool) -> String {
    match (is_about_values, truth.grundy, truth.outcome) {
        (true, Some(value), _) => format!("but it fails at {heap}, which has the value {value}"),
        (true, None, _) => format!("but it fails at {heap}"),
        (.., Outcome::P) => format!("but that player also loses at {heap}"),
        (.., Outcome::N) => format!("but that player wins at {heap}"),
        (.., Outcome::D) => format!("but {heap} is a draw"),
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
