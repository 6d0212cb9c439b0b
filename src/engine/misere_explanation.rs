//! What misère play changes in a nim-sum, in words.

use super::{Explanation, Method, PartRow};
use crate::theory::quotient::{Closing, Monoid, Presentation};
use crate::theory::{Algebra, Nimber, PartValue, Play};

/// Says why the value is not the nim-sum, where every part is a swap.
fn exchange(nim_sum: Nimber) -> String {
    let value = nim_sum ^ Nimber(1);
    format!("So 0 and 1 change places: the nim-sum is {nim_sum}, but the value is {value}.")
}

impl Explanation {
    /// Shows the nim-sum of Nim heaps, and what misère play changes in Nim.
    pub(crate) fn add_up_nim(self, heaps: impl Iterator<Item = PartRow>, play: Play) -> Self {
        let (mut nim_sum, mut are_small) = (Nimber::ZERO, true);
        let heaps = heaps.inspect(|heap| {
            (nim_sum, are_small) = (nim_sum ^ heap.value, are_small && heap.value.0 <= 1);
        });
        let explanation = self.add_up("heap sizes", heaps);
        match play {
            Play::Normal => explanation,
            Play::Misere if are_small => {
                let rule = "No heap has more than one token, and the last token loses, so the rule \
                            turns round: the player who faces an odd number of heaps loses.";
                explanation.misere_rule("small_heaps", Nimber(1)).say(rule).say(exchange(nim_sum))
            }
            Play::Misere => explanation.misere_rule("ordinary", Nimber::ZERO).say(
                "The last token loses, but that changes nothing while a heap has more than one \
                 token. When you remove the last such heap, leave an odd number of single tokens.",
            ),
        }
    }

    /// Says how `algebra` gets from the nim-sum to `total`, unless the game has said so itself.
    pub(super) fn misere_algebra(
        self,
        algebra: &Algebra,
        total: PartValue,
        closings: &[Closing],
    ) -> Self {
        if matches!(algebra, Algebra::Normal) || self.has_misere_rule() {
            return self;
        }
        let explanation = self.say_first("The values are first found as if the last move won.");
        match (algebra.monoid(), total.class()) {
            (Some(monoid), _) => explanation.by(Method::Quotient).quotient(monoid, total, closings),
            (None, Some(_)) => {
                let rule = "The last move loses, and every part is down to where it plays like \
                            single tokens, so the rule turns round.";
                explanation
                    .misere_rule("small_heaps", Nimber(1))
                    .say(rule)
                    .say(exchange(total.normal()))
            }
            (None, None) => explanation.misere_rule("ordinary", Nimber::ZERO).say(
                "The last move loses, but every part is tame, which means that it behaves as Nim \
                 heaps do. So nothing changes while some part plays like a heap of more than one \
                 token. Only when none does, 0 and 1 change places.",
            ),
        }
    }

    fn quotient(self, monoid: &Monoid, total: PartValue, closings: &[Closing]) -> Self {
        let lost = monoid.elements().filter(|&x| monoid.value(x) == 0).count();
        let mut explanation = self.say(format!(
            "When the last move loses, the values of these parts no longer add up. Instead their \
             sums fall into {} classes, the misère quotient: positions of one class can stand for \
             each other in any sum. In {lost} of the classes the player to move loses.",
            monoid.order()
        ));
        let of_game = if closings.len() > 1 { " in one of the games" } else { "" };
        for closing in closings {
            explanation = match (closing.normal_past, closing.period) {
                (Some(past), _) => explanation.say(format!(
                    "It is proved that a position with a heap or row of more than {past}{of_game} \
                     is won or lost just as if the last move won."
                )),
                (None, Some(period)) => explanation.say(format!(
                    "From a heap of {} on{of_game}, the heaps' classes are proved to repeat every {}.",
                    period.preperiod, period.length
                )),
                (None, None) => explanation,
            };
        }
        explanation.say(match total.class() {
            None => "This position has such a heap, or a part whose every move leaves one, so the \
                     nim-sum decides."
                .to_owned(),
            Some(element) => format!(
                "Multiplying the classes of the parts gives the class {}, which is {}one of the lost.",
                Presentation::of(monoid).name(element),
                if monoid.value(element) == 0 { "" } else { "not " },
            ),
        })
    }
}
