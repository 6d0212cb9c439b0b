//! Circular Nim: take a few adjacent tokens from a circle, or from a row that is left of one.

mod circle;
mod misere_rule;
mod moves;
mod solution;
mod stretch;

use circle::Circle;
use moves::ArcMove;
use serde::Serialize;
use stretch::{Stretch, Stretches};

use super::State;
use super::kit::{
    Description, Extent, Field, Game, GameInfo, Goals, HEAPS, HeapValues, Kind, MoveId, Reading,
    SEARCH_HEAP, Session, Solution, solve_by_search,
};
use crate::error::Result;
use crate::input::{Object, Value};
use crate::limits::Limit;
use crate::theory::{HeapRules, Nimber, OctalCode, Period, Play};

const MAX_TAKE: Limit =
    Limit { name: "max_take", value: 32, description: "Adjacent tokens that one move may take" };

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct CircularNim {
    circles: Vec<Circle>,
    rows: Vec<u64>,
    max_take: u64,
    #[serde(skip)]
    stretches: Stretches,
}

impl CircularNim {
    fn new(circles: Vec<Circle>, rows: Vec<u64>, max_take: u64) -> Self {
        Self { circles, rows, max_take, stretches: Stretches::default() }
    }

    /// The unbroken stretches of tokens, which are the sites.
    fn stretches(&self) -> &[Stretch] {
        self.stretches.of(&self.circles, &self.rows)
    }

    /// A row is a heap of the octal game with one 7 for each amount that may be taken.
    fn row_rules(&self) -> HeapRules {
        HeapRules::Octal { code: OctalCode::sevens(self.max_take as usize), play: Play::Normal }
    }
}

impl Game for CircularNim {
    type Move = ArcMove;

    const INFO: GameInfo = GameInfo {
        name: "circular_nim",
        aliases: &[],
        title: "Circular Nim",
        rules: "Take 1 to `max_take` adjacent tokens from one circle or row. Tokens with a gap \
                between them are not adjacent.",
        default_play: Play::Misere,
        goals: Goals::LAST_TOKEN,
        fields: &[
            Field::optional(
                "circles",
                Kind::list(&Kind::Either(&Kind::Count, &Kind::Text), HEAPS),
                "Each is a number of tokens, or a drawing such as `oo..ooo.` with `o` for a token \
                 and `.` for a gap, its last slot next to its first.",
            )
            .or("[]"),
            Field::optional("rows", Kind::list(&Kind::Count, HEAPS), "The tokens in each row.")
                .or("[]"),
            Field::optional("max_take", Kind::Index, "The most that one move takes, 1 to 32.")
                .or("3"),
        ],
        moves: moves::SHAPES,
        sequence_fields: Some(&["max_take"]),
        limits: &[HEAPS, MAX_TAKE, solution::ROW_TOKENS, SEARCH_HEAP],
        example: r#"{"game":"circular_nim","circles":["oooooooo.ooo."]}"#,
    };

    fn read(fields: &Object<'_>, _: Reading<'_>) -> Result<Self> {
        let read_max_take = |value: Value<'_>| match value.positive_count()? {
            most if most <= MAX_TAKE.value => Ok(most),
            most => Err(MAX_TAKE.exceeded(format!("A `max_take` of {most} is too large."))),
        };
        let circles = fields.optional("circles", |circles| circles.list(&HEAPS, Circle::read))?;
        let rows = fields.optional("rows", |rows| rows.list(&HEAPS, Value::count))?;
        let max_take = fields.optional("max_take", read_max_take)?.unwrap_or(3);
        let game = Self::new(circles.unwrap_or_default(), rows.unwrap_or_default(), max_take);
        let most = HEAPS.value as usize;
        if stretch::list(&game.circles, &game.rows).nth(most).is_some() {
            return Err(HEAPS.exceeded(
                "The position has too many circles and rows, counting each unbroken run of a \
                 drawing as a row.",
            ));
        }
        Ok(game)
    }

    fn read_move(&self, fields: &Object<'_>) -> Result<ArcMove> {
        ArcMove::read(fields)
    }

    fn sites(&self) -> usize {
        self.stretches().len()
    }

    fn moves_at(&self, site: usize) -> u128 {
        self.stretches()[site].cuts(self.max_take).map(|cut| cut.len()).sum()
    }

    fn nth_move(&self, id: MoveId) -> ArcMove {
        ArcMove::nth(self, id)
    }

    fn check(&self, chosen: &ArcMove) -> Result<()> {
        chosen.check(self)
    }

    fn apply(&self, chosen: &ArcMove) -> Self {
        chosen.apply(self)
    }

    fn describe(&self, chosen: &ArcMove) -> Description {
        chosen.describe(self)
    }

    fn weight(&self) -> u64 {
        self.circles.iter().map(Circle::weight).sum::<u64>() + self.rows.len() as u64 + 1
    }

    fn extent(&self) -> Extent {
        Extent::of_splittable(self.stretches().iter().map(|stretch| stretch.tokens))
    }

    fn solve<'a>(&'a self, play: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        match solution::Rule::of(play, self.max_take) {
            Some(rule) => Ok(Box::new(solution::RowSum::new(self, rule, session)?)),
            None => solve_by_search(self.clone().into(), play, session),
        }
    }

    fn components(&self) -> Vec<State> {
        let alone = |stretch: Stretch| match stretch.is_ring() {
            true => Self::new(vec![Circle::Intact(stretch.tokens)], Vec::new(), self.max_take),
            false => Self::new(Vec::new(), vec![stretch.tokens], self.max_take),
        };
        let live = stretch::list(&self.circles, &self.rows).filter(|stretch| stretch.tokens > 0);
        live.map(|stretch| alone(stretch).into()).collect()
    }

    fn heap_values(&self, play: Play) -> Option<HeapValues> {
        let max_take = self.max_take;
        Some(match solution::Rule::of(play, max_take) {
            Some(solution::Rule::Normal) => HeapValues::Table(self.row_rules()),
            Some(solution::Rule::Families) => {
                HeapValues::CorrectedTable(self.row_rules(), misere_rule::lone_row_correction)
            }
            Some(solution::Rule::Parity) => {
                let period = Period { length: 2, preperiod: 0 };
                HeapValues::Formula(Box::new(|row| Nimber(!row & 1)), Some(period))
            }
            None => HeapValues::Search(Box::new(move |row| {
                Self::new(Vec::new(), vec![row], max_take).into()
            })),
        })
    }
}
