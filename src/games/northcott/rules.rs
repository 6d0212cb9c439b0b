//! The position and its moves.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::engine::{Component, Context, MoveId, MoveText, Moves, Rules, Session, Side, TreeSize};
use crate::error::{Error, Result};
use crate::games::heaps::{item, replaced};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Northcott {
    /// In each, the two columns differ and are below `width`.
    pub(super) rows: Vec<NorthcottRow>,
    pub(super) width: u64,
    pub(super) to_move: Side,
}

/// The columns of one row's checkers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(super) struct NorthcottRow {
    /// The column of left's checker, counted from 0.
    pub blue: u64,
    /// The column of right's checker, on either side of blue.
    pub red: u64,
}

impl NorthcottRow {
    pub fn gap(self) -> u64 {
        self.red.abs_diff(self.blue) - 1
    }

    fn column(self, side: Side) -> u64 {
        side.pick(self.blue, self.red)
    }

    /// Whether a side's checker advances towards the higher columns.
    fn faces_right(self, side: Side) -> bool {
        self.column(side) < self.column(side.other())
    }
}

/// Slide the mover's checker along its row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct SlideMove {
    /// Which row, counted from 0.
    row: usize,
    /// The column that the checker is on.
    from: u64,
    /// The column to slide it to.
    to: u64,
}

impl Northcott {
    /// The empty squares behind a side's checker.
    pub(super) fn room(&self, row: NorthcottRow, side: Side) -> u64 {
        if row.faces_right(side) { row.column(side) } else { self.width - 1 - row.column(side) }
    }

    pub(super) fn row_after(&self, slide: SlideMove) -> NorthcottRow {
        let row = self.rows[slide.row];
        self.to_move
            .pick(NorthcottRow { blue: slide.to, ..row }, NorthcottRow { red: slide.to, ..row })
    }

    fn colour(&self) -> &'static str {
        self.to_move.pick("blue", "red")
    }
}

impl Moves<SlideMove> for Northcott {
    fn sites(&self) -> usize {
        self.rows.len()
    }

    fn count_at(&self, site: usize) -> u128 {
        (self.rows[site].gap() + self.room(self.rows[site], self.to_move)).into()
    }

    /// Advances come before retreats, and each from the shortest up.
    fn nth(&self, id: MoveId) -> SlideMove {
        let row = self.rows[id.site];
        let from = row.column(self.to_move);
        let advances = id.index < row.gap().into();
        let distance = id.index as u64 + 1 - if advances { 0 } else { row.gap() };
        let rightwards = advances == row.faces_right(self.to_move);
        SlideMove {
            row: id.site,
            from,
            to: if rightwards { from + distance } else { from - distance },
        }
    }
}

impl Rules for Northcott {
    type Move = SlideMove;

    fn moves(&self, _: &Context) -> Result<impl Moves<SlideMove>> {
        Ok(self)
    }

    fn check(
        &self,
        &SlideMove { row: index, from, to }: &SlideMove,
        session: &Session,
    ) -> Result<()> {
        let numbering = session.numbering;
        let row = *item(&self.rows, index, "row", numbering)?;
        let (own, other) = (row.column(self.to_move), row.column(self.to_move.other()));
        let (colour, other_colour) = (self.colour(), self.to_move.pick("red", "blue"));
        if from != own {
            let (index, own, from) = (numbering.of(index), numbering.of(own), numbering.of(from));
            let detail = format!(
                "It is {colour}'s turn, and the {colour} checker of row {index} is on column \
                 {own}, not {from}."
            );
            return Err(Error::illegal(detail).at("from"));
        }
        let cause = if to == from {
            "the checker is there already".to_owned()
        } else if to >= self.width {
            format!(
                "the columns are numbered {} to {}",
                numbering.of(0),
                numbering.of(self.width - 1)
            )
        } else if to.cmp(&other) != own.cmp(&other) {
            format!(
                "it cannot land on or jump the {other_colour} checker on column {}",
                numbering.of(other)
            )
        } else {
            return Ok(());
        };
        let to = numbering.of(to);
        Err(Error::illegal(format!("Cannot slide {colour} to column {to}: {cause}.")).at("to"))
    }

    fn apply(&self, slide: &SlideMove) -> Self {
        let rows = replaced(&self.rows, slide.row, self.row_after(*slide));
        Self { rows, width: self.width, to_move: self.to_move.other() }
    }

    fn describe(&self, slide: &SlideMove, text: &mut MoveText) {
        let SlideMove { row, from, to } = *slide;
        let gap = self.row_after(*slide).gap();
        let retreats = gap > self.rows[row].gap();
        let (colour, way) = (self.colour(), if retreats { "back" } else { "forward" });
        let (row, from, to) = (text.number(row), text.number(from), text.number(to));
        write!(text, "slide {colour} {way} in row {row} from column {from} to column {to}");
        write!(text.effect(), "leaving a gap of {gap}");
        text.reversible = Some(retreats);
    }

    fn irreversible_moves(&self, site: usize) -> Option<u128> {
        Some(self.rows[site].gap().into())
    }

    /// One form for all positions that look alike to the mover, who is blue and faces right in it.
    fn components(&self) -> Vec<Component> {
        let seen_by_mover = |&row: &NorthcottRow| {
            let blue = self.room(row, self.to_move);
            NorthcottRow { blue, red: blue + row.gap() + 1 }
        };
        let mut rows: Vec<_> = self.rows.iter().map(seen_by_mover).collect();
        rows.sort_unstable_by_key(|row| (row.blue, row.red));
        vec![Component::new(Self { rows, width: self.width, to_move: Side::Left })]
    }

    fn weight(&self) -> u64 {
        2 * self.rows.len() as u64 + 2
    }

    fn tree_size(&self) -> TreeSize {
        TreeSize::HUGE
    }

    fn to_move(&self) -> Option<Side> {
        Some(self.to_move)
    }
}
