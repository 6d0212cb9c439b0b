//! Which misère rule applied, in words.

use super::classes::{Classified, TermClass};
use crate::engine::{Evaluation, Explanation, Method};
use crate::theory::quotient::{Algebra, Monoid, Presentation};
use crate::theory::{Nimber, Outcome, Play};

/// `normal` explains the position in normal play. Its parts and its nim-sum are kept.
pub(super) fn explain(
    rule: &Classified<'_>,
    class: TermClass,
    evaluation: Evaluation,
    mut normal: Explanation,
) -> Explanation {
    normal.sentences.clear();
    let nim_sum = evaluation.normal.unwrap_or_default();
    let explanation = match &rule.algebra {
        Algebra::Tame => tame(class, nim_sum, normal),
        Algebra::Values(monoid) | Algebra::Outcomes(monoid) => {
            quotient(rule, monoid, class, nim_sum, normal.by(Method::Quotient))
        }
    };
    match (evaluation.grundy, evaluation.outcome) {
        (None, Outcome::N) => explanation.say(
            "So the player to move wins, by leaving the opponent a lost position at every turn.",
        ),
        (value, _) => explanation.conclude(value),
    }
}

fn tame(class: TermClass, nim_sum: Nimber, explanation: Explanation) -> Explanation {
    let explanation = explanation.say(format!(
        "Every part is tame, which means that it behaves as Nim heaps do. If the last move won, \
         the parts' values would have the nim-sum {nim_sum}."
    ));
    explanation.tame_rule(class.is_some(), Play::Misere)
}

fn quotient(
    rule: &Classified<'_>,
    monoid: &Monoid,
    class: TermClass,
    nim_sum: Nimber,
    explanation: Explanation,
) -> Explanation {
    let lost = monoid.elements().filter(|&x| monoid.value(x) == 0).count();
    let mut explanation = explanation.say(format!(
        "When the last move loses, the values of these parts no longer add up. Instead their sums \
         fall into {} classes, the misère quotient: positions of one class can stand for each \
         other in any sum. In {lost} of the classes the player to move loses.",
        monoid.order()
    ));
    let of_game = if rule.closings.len() > 1 { " in one of the games" } else { "" };
    for closing in &rule.closings {
        explanation = match (closing.normal_past, closing.period) {
            (Some(past), _) => explanation.say(format!(
                "It is proved that a position with a heap or row of more than {past}{of_game} is \
                 won or lost just as if the last move won."
            )),
            (None, Some(period)) => explanation.say(format!(
                "From a heap of {} on{of_game}, the heaps' classes are proved to repeat every {}.",
                period.preperiod, period.length
            )),
            (None, None) => explanation,
        };
    }
    explanation.say(match class {
        None => format!(
            "This position has such a heap, or a part whose every move leaves one, so the nim-sum \
             of its parts decides, and that is {nim_sum}."
        ),
        Some(element) => format!(
            "Multiplying the classes of the parts gives the class {}, which is {}one of the lost.",
            Presentation::of(monoid).name(element),
            if monoid.value(element) == 0 { "" } else { "not " },
        ),
    })
}
