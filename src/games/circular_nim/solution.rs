//! Circular Nim solved from a table of row values, with a correction in misère play.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::CircularNim;
use super::misere_rule::{Census, LONGEST_EXCEPTIONAL_SOURCE, lone_row_correction};
use super::stretch::{Stretch, StretchKind};
use crate::budget::Budget;
use crate::engine::{
    Addend, Cut, Evaluation, Explanation, HeapSite, HeapSites, HeapValues, Method, MisereHeaps,
    MoveCounts, MoveId, Numbering, Session, Solution, Solvable, Summand, cuts_to, nth_cut,
    solve_misere,
};
use crate::error::Result;
use crate::limits::Limit;
use crate::theory::{HeapRules, MoveSet, Nimber, Period, Play, Sequence};

impl Solvable for CircularNim {
    fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        match Correction::of(play, self.max_take) {
            Some(correction) => Ok(Box::new(RowSum::new(self, correction, session)?)),
            None => solve_misere(self, session),
        }
    }

    fn summands<'a>(&'a self, summands: &mut Vec<Summand<'a>>) {
        summands.push(Summand::Heaps(self));
    }

    fn heap_values(&self, play: Play) -> Option<HeapValues> {
        let max_take = self.max_take;
        Some(match Correction::of(play, max_take) {
            Some(Correction::Normal) => HeapValues::Table(self.row_rules()),
            Some(Correction::Families) => {
                HeapValues::CorrectedTable(self.row_rules(), lone_row_correction)
            }
            Some(Correction::Parity) => {
                let period = Period { length: 2, preperiod: 0 };
                HeapValues::Formula(Box::new(|row| Nimber(!row & 1)), Some(period))
            }
            None => HeapValues::Misere(MisereHeaps::new(move |row| {
                Self::new(Vec::new(), vec![row], max_take)
            })),
        })
    }
}

impl HeapSites for CircularNim {
    fn heap_rules(&self) -> HeapRules {
        self.row_rules()
    }

    fn heap_sites(&self) -> Vec<HeapSite> {
        let site =
            |stretch: &Stretch| HeapSite { size: stretch.tokens, is_ring: stretch.is_ring() };
        self.stretches().iter().map(site).collect()
    }

    fn cuts_at(&self, site: usize) -> SmallVec<[Cut; 4]> {
        self.stretches()[site].cuts(self.max_take).collect()
    }
}

/// Rows have no known period when three may be taken, so a longer one is refused without a try.
pub(super) const ROW_TOKENS: Limit = Limit {
    name: "row_tokens",
    value: 2_000_000,
    description: "Tokens in a row that has to be valued, when `max_take` is 3",
};

/// Work to find and value one stretch, of which a drawing can have more than its weight pays for.
const STRETCH_WORK: u64 = 15;

/// Work to judge one move by the misère rule.
const MOVE_WORK: u64 = 25;

/// How a position's value follows from its normal value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Correction {
    Normal,
    /// Misère play, one token at a time: every game lasts as many moves as there are tokens.
    Parity,
    /// Misère play, up to three tokens at a time.
    Families,
}

impl Correction {
    pub fn of(play: Play, max_take: u64) -> Option<Self> {
        match (play, max_take) {
            (Play::Normal, _) => Some(Self::Normal),
            (Play::Misere, 1) => Some(Self::Parity),
            (Play::Misere, 3) => Some(Self::Families),
            (Play::Misere, _) => None,
        }
    }

    fn evaluation(self, normal: Nimber, census: Census) -> Evaluation {
        let correction = match self {
            Self::Normal => Nimber::ZERO,
            Self::Parity => Nimber(1),
            Self::Families => census.family().correction(),
        };
        Evaluation::from_value(normal ^ correction, Some(normal))
    }
}

struct RowSum<'a> {
    game: &'a CircularNim,
    correction: Correction,
    session: &'a Session,
    /// The longest row that has been asked for, and the values up to it.
    table: RefCell<(u64, Sequence)>,
    total: Nimber,
    census: Census,
    counts: MoveCounts<(StretchKind, u64, Nimber)>,
}

fn row_values(game: &CircularNim, longest: u64, session: &Session) -> Result<Sequence> {
    if game.max_take == 3 && longest > ROW_TOKENS.value {
        return Err(ROW_TOKENS.exceeded(format!(
            "The answer depends on the value of a row of {longest} tokens, which is too long."
        )));
    }
    session.sequence(&game.row_rules(), longest)
}

/// `table` covers every row. A ring needs none: no row of one or more has the value 0 once two
/// may be taken (take the middle, then mirror), so a ring has the value 0 unless it can be taken
/// whole, and then its options are all the shorter rows.
fn value_of(stretch: Stretch, max_take: u64, table: &Sequence) -> Nimber {
    match stretch.tokens {
        tokens if !stretch.is_ring() => table.value(tokens),
        tokens if max_take == 1 => Nimber(tokens % 2),
        tokens if tokens <= max_take => Nimber(tokens),
        _ => Nimber::ZERO,
    }
}

impl<'a> RowSum<'a> {
    pub fn new(
        game: &'a CircularNim,
        correction: Correction,
        session: &'a Session,
    ) -> Result<Self> {
        let stretches = game.stretches().iter();
        session.budget.spend(STRETCH_WORK * stretches.len() as u64)?;
        let rows = stretches.clone().filter(|stretch| !stretch.is_ring());
        let longest = rows.map(|row| row.tokens).max().unwrap_or(0);
        let table = row_values(game, longest, session)?;
        let total = stretches.clone().map(|&s| value_of(s, game.max_take, &table)).sum();
        let census = stretches.fold(Census::default(), |sum, s| sum.with(s.is_ring(), s.tokens));
        let (table, counts) = (RefCell::new((longest, table)), MoveCounts::new());
        Ok(Self { game, correction, session, table, total, census, counts })
    }

    fn value_of(&self, stretch: Stretch) -> Nimber {
        value_of(stretch, self.game.max_take, &self.table.borrow().1)
    }

    /// Grows the table only when a ring's options turn out to matter.
    fn row_value(&self, tokens: u64) -> Result<Nimber> {
        let mut table = self.table.borrow_mut();
        if tokens > table.0 {
            *table = (tokens, row_values(self.game, tokens, self.session)?);
        }
        Ok(table.1.value(tokens))
    }

    fn after(&self, stretch: Stretch, take: u64, offset: u64) -> Result<Evaluation> {
        let mut normal = self.total ^ self.value_of(stretch);
        let mut census = self.census.without(stretch.is_ring(), stretch.tokens);
        for piece in stretch.pieces(take, offset) {
            normal = normal ^ self.row_value(piece)?;
            census = census.with(false, piece);
        }
        Ok(self.correction.evaluation(normal, census))
    }

    /// The normal value that a move must leave of `stretch`, if it leaves an ordinary position.
    fn wanted_of(&self, stretch: Stretch, target: Nimber) -> Nimber {
        self.total
            ^ self.value_of(stretch)
            ^ target
            ^ Nimber((self.correction == Correction::Parity).into())
    }

    fn judge_each_move(&self, stretch: Stretch, target: Nimber) -> Result<MoveSet> {
        let mut moves = MoveSet::default();
        let cuts = stretch.cuts(self.game.max_take);
        let all = cuts.flat_map(|cut| cut.firsts.map(move |offset| (cut.take, offset)));
        for ((take, offset), index) in all.zip(0..) {
            self.session.budget.spend(MOVE_WORK)?;
            if self.after(stretch, take, offset)?.grundy == Some(target) {
                moves.add_span(index..index + 1);
            }
        }
        Ok(moves)
    }

    /// Where a move starts in a ring makes no difference to what it leaves.
    fn ring_moves_to(&self, ring: Stretch, wanted: Nimber) -> Result<MoveSet> {
        let mut moves = MoveSet::default();
        let mut index = 0;
        for cut in ring.cuts(self.game.max_take) {
            self.session.budget.spend(MOVE_WORK)?;
            let row = ring.tokens - cut.take;
            let is_hit = match wanted {
                Nimber::ZERO if self.game.max_take > 1 => row == 0,
                _ => self.row_value(row)? == wanted,
            };
            if is_hit {
                moves.add_span(index..index + cut.len());
            }
            index += cut.len();
        }
        Ok(moves)
    }
}

impl Solution for RowSum<'_> {
    fn evaluation(&self) -> Evaluation {
        self.correction.evaluation(self.total, self.census)
    }

    fn evaluation_after(&self, id: MoveId) -> Result<Evaluation> {
        let stretch = self.game.stretches()[id.site];
        let (take, offset) = nth_cut(stretch.cuts(self.game.max_take), id.index);
        self.after(stretch, take, offset)
    }

    fn moves_to(&self, site: usize, target: Nimber) -> Result<MoveSet> {
        let stretch = self.game.stretches()[site];
        let wanted = self.wanted_of(stretch, target);
        let may_leave_exception = self.correction == Correction::Families
            && stretch.tokens <= LONGEST_EXCEPTIONAL_SOURCE
            && !self.census.without(stretch.is_ring(), stretch.tokens).stays_ordinary();
        if may_leave_exception {
            self.judge_each_move(stretch, target)
        } else if wanted == self.value_of(stretch) {
            Ok(MoveSet::default())
        } else if stretch.is_ring() {
            self.ring_moves_to(stretch, wanted)
        } else {
            let cuts = stretch.cuts(self.game.max_take);
            cuts_to(&self.table.borrow().1, stretch.tokens, cuts, wanted, &self.session.budget)
        }
    }

    fn count_moves_to(&self, site: usize, target: Nimber, budget: &Budget) -> Result<u128> {
        let stretch = self.game.stretches()[site];
        let key = (stretch.kind, stretch.tokens, target);
        self.counts.get(key, || self.moves_to(site, target)?.len(budget))
    }

    fn lowers(&self, site: usize, target: Nimber) -> bool {
        let stretch = self.game.stretches()[site];
        self.wanted_of(stretch, target) < self.value_of(stretch)
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let max_take = self.game.max_take;
        let part = |&stretch: &Stretch| Addend {
            label: match stretch {
                Stretch { kind: StretchKind::Row, owner, .. } => {
                    format!("row {}", numbering.of(owner))
                }
                Stretch { kind: StretchKind::Run, owner, first_slot, .. } => {
                    format!(
                        "circle {}, run from slot {}",
                        numbering.of(owner),
                        numbering.of(first_slot)
                    )
                }
                Stretch { owner, .. } => format!("circle {}", numbering.of(owner)),
            },
            size: Some(stretch.tokens),
            value: self.value_of(stretch),
        };
        let mut explanation = Explanation::new(Method::NimSum).say(
            "Each intact circle and each unbroken row is a game of its own. When the last token \
             wins, its value is the smallest number that no move in it leads to.",
        );
        if max_take > 1 && self.game.stretches().iter().any(|s| s.is_ring() && s.tokens > max_take)
        {
            explanation = explanation.say(format!(
                "An intact circle of more than {max_take} has the value 0: any move leaves a row, \
                 and the opponent takes its middle and then mirrors every move."
            ));
        }
        explanation = explanation.add_up("values", self.game.stretches().iter().map(part));
        let family = self.census.family();
        explanation = match self.correction {
            Correction::Normal => explanation,
            Correction::Parity => explanation.misere_rule("small_heaps", Nimber(1)).say(
                "Tokens go one at a time and the last one loses, so the rule turns round: the \
                 player who faces an odd number of tokens loses.",
            ),
            Correction::Families => {
                let [rule, verdict] = family.sentences();
                explanation.misere_rule(family.name(), family.correction()).say(rule).say(verdict)
            }
        };
        Ok(explanation.conclude(self.evaluation().grundy))
    }
}
