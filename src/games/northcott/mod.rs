//! Northcott's game: each row has a blue and a red checker that slide but cannot jump.

mod board;
mod graph;
mod solution;

use serde::Serialize;

use super::kit::{
    Description, Extent, Field, Game, GameInfo, Goals, HEAPS, Kind, MoveId, Reading, Session,
    Shape, Side, Solution, item, replaced,
};
use crate::error::{Error, Result};
use crate::input::{Object, Value};
use crate::theory::Play;

const SIDES: &[&str] = &["left", "right", "blue", "red"];

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Northcott {
    rows: Vec<Row>,
    width: u64,
    to_move: Side,
}

/// The columns of a row's checkers: `blue < red < width`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
struct Row {
    blue: u64,
    red: u64,
}

impl Row {
    fn gap(self) -> u64 {
        self.red - self.blue - 1
    }

    fn column(self, side: Side) -> u64 {
        side.pick(self.blue, self.red)
    }
}

#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct Slide {
    row: usize,
    from: u64,
    to: u64,
}

impl Northcott {
    /// The empty squares behind a side's checker.
    fn room(&self, row: Row, side: Side) -> u64 {
        side.pick(row.blue, self.width - 1 - row.red)
    }

    fn row_after(&self, slide: Slide) -> Row {
        let row = self.rows[slide.row];
        self.to_move.pick(Row { blue: slide.to, ..row }, Row { red: slide.to, ..row })
    }

    fn colour(&self) -> &'static str {
        self.to_move.pick("blue", "red")
    }
}

impl Game for Northcott {
    type Move = Slide;

    const INFO: GameInfo = GameInfo {
        name: "northcott",
        aliases: &["northcotts_game", "northcott_game", "northcotts"],
        title: "Northcott's game",
        rules: "Slide one of your checkers any distance either way along its row, without \
                jumping. The player called left has the blue ones, and the other the red.",
        default_play: Play::Normal,
        goals: Goals {
            normal: "who cannot move loses",
            misere: Err("Northcott's game has no misère form, because play could then go on for \
                         ever. Use normal play."),
        },
        fields: &[
            Field::optional(
                "rows",
                Kind::list(&Kind::Record(&board::ROW), HEAPS),
                "The columns of each row's checkers. Give this or `board`.",
            ),
            Field::optional("width", Kind::Count, "The squares in a row.").or("8"),
            Field::optional(
                "board",
                Kind::list(&Kind::Text, HEAPS),
                "Each row drawn, as in `B...R...`, in place of `rows` and `width`. Replies use `rows`.",
            ),
            Side::field(SIDES, "Whose turn it is: `left` is blue and `right` is red."),
        ],
        moves: &[Shape {
            name: "SlideMove",
            fields: &[
                Field::required("row", Kind::Index, "Which row, counted from 0."),
                Field::required("from", Kind::Count, "The column that the checker is on."),
                Field::required("to", Kind::Count, "The column to slide it to."),
            ],
        }],
        sequence_fields: None,
        limits: &[HEAPS, graph::REMOTENESS_SQUARES],
        example: r#"{"game":"northcott","rows":[{"blue":0,"red":4},{"blue":2,"red":7},{"blue":1,"red":3},{"blue":1,"red":7}]}"#,
    };

    fn read(fields: &Object<'_>, _: Reading<'_>) -> Result<Self> {
        let (rows, width) = board::read(fields)?;
        Ok(Self { rows, width, to_move: Side::read(fields, SIDES)? })
    }

    fn read_move(&self, fields: &Object<'_>) -> Result<Slide> {
        Ok(Slide {
            row: fields.required("row", Value::index)?,
            from: fields.required("from", Value::count)?,
            to: fields.required("to", Value::count)?,
        })
    }

    fn sites(&self) -> usize {
        self.rows.len()
    }

    fn moves_at(&self, site: usize) -> u128 {
        (self.rows[site].gap() + self.room(self.rows[site], self.to_move)).into()
    }

    /// Advances come before retreats, and each from the shortest up.
    fn nth_move(&self, id: MoveId) -> Slide {
        let row = self.rows[id.site];
        let from = row.column(self.to_move);
        let advances = id.index < row.gap().into();
        let distance = id.index as u64 + 1 - if advances { 0 } else { row.gap() };
        let rightwards = advances == (self.to_move == Side::Left);
        Slide { row: id.site, from, to: if rightwards { from + distance } else { from - distance } }
    }

    fn check(&self, &Slide { row: index, from, to }: &Slide) -> Result<()> {
        let row = *item(&self.rows, index, "row")?;
        let (own, other) = (row.column(self.to_move), row.column(self.to_move.other()));
        let (colour, other_colour) = (self.colour(), self.to_move.pick("red", "blue"));
        if from != own {
            let detail = format!(
                "It is {colour}'s turn, and the {colour} checker of row {index} is on column \
                 {own}, not {from}."
            );
            return Err(Error::illegal(detail).at("from"));
        }
        let cause = if to == from {
            "the checker is there already".to_owned()
        } else if to >= self.width {
            format!("the columns are numbered 0 to {}", self.width - 1)
        } else if self.to_move.pick(to >= other, to <= other) {
            format!("it cannot land on or jump the {other_colour} checker on column {other}")
        } else {
            return Ok(());
        };
        Err(Error::illegal(format!("Cannot slide {colour} to column {to}: {cause}.")).at("to"))
    }

    fn apply(&self, slide: &Slide) -> Self {
        let rows = replaced(&self.rows, slide.row, self.row_after(*slide));
        Self { rows, width: self.width, to_move: self.to_move.other() }
    }

    fn describe(&self, slide: &Slide) -> Description {
        let Slide { row, from, to } = *slide;
        let gap = self.row_after(*slide).gap();
        let retreats = gap > self.rows[row].gap();
        let (colour, way) = (self.colour(), if retreats { "back" } else { "forward" });
        let action = format!("slide {colour} {way} in row {row} from column {from} to column {to}");
        let words = Description::new(action, format!("leaving a gap of {gap}"));
        Description { reversible: Some(retreats), ..words }
    }

    fn weight(&self) -> u64 {
        2 * self.rows.len() as u64 + 2
    }

    fn extent(&self) -> Extent {
        Extent::ENDLESS
    }

    fn solve<'a>(&'a self, _: Play, session: &'a Session) -> Result<Box<dyn Solution + 'a>> {
        Ok(Box::new(solution::Gaps::new(self, session)?))
    }

    fn to_move(&self) -> Option<Side> {
        Some(self.to_move)
    }
}
