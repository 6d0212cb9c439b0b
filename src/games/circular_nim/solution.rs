//! Circular Nim as a game of cuts: its rows are the heaps of an octal game, and its intact circles
//! are rings.

use super::CircularNim;
use super::misere_rule::{self, Family};
use super::stretch::{Stretch, StretchKind};
use crate::engine::{
    CutGame, Cuts, Explanation, HeapClasses, HeapSite, HeapSites, Method, Numbering, PartRow,
};
use crate::error::Result;
use crate::limits::Limit;
use crate::theory::quotient::Closing;
use crate::theory::{HeapRules, OctalCode, PartValue, Period, Play, TameValue};

/// Rows have no known period when three may be taken, so a longer one is refused without a try.
pub(super) const ROW_TOKENS: Limit = Limit {
    name: "row_tokens",
    value: 2_000_000,
    description: "Tokens in a row that has to be valued, when `max_take` is 3",
};

impl CircularNim {
    /// A ring needs no table. No row of one or more has the value 0 once two may be taken (take the
    /// middle, then mirror), so a ring has the value 0 unless it can be taken whole, and then its
    /// options are all the shorter rows.
    pub(super) fn ring_value(&self, tokens: u64) -> u32 {
        match self.max_take {
            1 => (tokens % 2) as u32,
            max_take if tokens <= max_take => tokens as u32,
            _ => 0,
        }
    }
}

impl CutGame for CircularNim {
    fn heap_sites(&self) -> HeapSites {
        let site = |stretch: &Stretch| HeapSite {
            size: stretch.tokens,
            ring_value: stretch.is_ring().then(|| self.ring_value(stretch.tokens)),
        };
        self.stretches().iter().map(site).collect()
    }

    fn cuts(&self, site: usize) -> Cuts {
        self.stretches()[site].cuts(self.max_take).collect()
    }

    fn of_heaps(&self, rows: Vec<u64>) -> Self {
        Self::new(Vec::new(), rows, self.max_take)
    }

    /// A row is a heap of the octal game with one 7 for each amount that may be taken.
    fn table_rules(&self, play: Play) -> Option<HeapRules> {
        let code = OctalCode::sevens(self.max_take as usize);
        (play == Play::Normal).then_some(HeapRules::Octal { code, play })
    }

    fn check_reach(&self, row: u64) -> Result<()> {
        if self.max_take == 3 && row > ROW_TOKENS.value {
            return Err(ROW_TOKENS.exceeded(format!(
                "The answer depends on the value of a row of {row} tokens, which is too long."
            )));
        }
        Ok(())
    }

    fn misere_classes(&self) -> Option<HeapClasses> {
        // One token at a time, a game lasts as many moves as there are tokens, so all are swaps.
        let parity =
            Closing { period: Some(Period { length: 2, preperiod: 0 }), normal_past: None };
        match self.max_take {
            1 => Some(HeapClasses::tame(parity, |_, normal| TameValue::new(normal, true).into())),
            3 => Some(misere_rule::classes()),
            _ => None,
        }
    }

    fn explain(
        &self,
        values: &[PartValue],
        play: Play,
        numbering: Numbering,
    ) -> Option<Explanation> {
        let row = |(stretch, value): (&Stretch, &PartValue)| {
            let (owner, slot) = (numbering.of(stretch.owner), numbering.of(stretch.first_slot));
            let label = match stretch.kind {
                StretchKind::Row => format!("row {owner}"),
                StretchKind::Run => format!("circle {owner}, run from slot {slot}"),
                StretchKind::Ring | StretchKind::DrawnRing => format!("circle {owner}"),
            };
            PartRow { label, size: Some(stretch.tokens), value: value.normal() }
        };
        let mut explanation = Explanation::new(Method::NimSum).say(
            "Each intact circle and each unbroken row is a game of its own. When the last token \
             wins, its value is the smallest number that no move in it leads to.",
        );
        let max_take = self.max_take;
        if max_take > 1 && self.stretches().iter().any(|s| s.is_ring() && s.tokens > max_take) {
            // Mirroring takes the last token, so it is advice only where that wins.
            let reason = match play {
                Play::Normal => "the opponent takes its middle and then mirrors every move",
                Play::Misere => "no row has the value 0",
            };
            explanation = explanation.say(format!(
                "An intact circle of more than {max_take} has the value 0: any move leaves a row, \
                 and {reason}."
            ));
        }
        explanation = explanation.add_up("values", self.stretches().iter().zip(values).map(row));
        if play == Play::Misere && max_take == 3 {
            let family = Family::of_parts(values);
            let [rule, verdict] = family.sentences();
            explanation = explanation.misere_rule(family.name(), family.correction());
            explanation = explanation.say(rule).say(verdict);
        }
        Some(explanation)
    }
}
