//! Taking adjacent tokens: what is legal, and what it leaves.

use serde::Serialize;

use super::CircularNim;
use super::circle::{Circle, GAP};
use super::stretch::Form;
use crate::error::{Error, Result};
use crate::games::kit::{
    Description, Field, Kind, MoveId, Shape, check_amount, item, leaving, nth_cut, replaced,
    spliced,
};
use crate::input::{Object, Value};

const START: Field = Field::required("start", Kind::Count, "The first slot taken, counted from 0.");

pub(super) const SHAPES: &[Shape] = &[
    Shape {
        name: "CircleMove",
        fields: &[
            Field::required("circle", Kind::Index, "Which circle, counted from 0."),
            START,
            Field::TAKE,
        ],
    },
    Shape {
        name: "RowMove",
        fields: &[
            Field::required("row", Kind::Index, "Which row, counted from 0."),
            START,
            Field::TAKE,
        ],
    },
];

#[derive(Debug, Clone, Copy, Serialize)]
#[serde(untagged)]
pub(crate) enum ArcMove {
    Circle { circle: usize, start: u64, take: u64 },
    Row { row: usize, start: u64, take: u64 },
}

impl ArcMove {
    pub(super) fn read(fields: &Object<'_>) -> Result<Self> {
        let circle = fields.optional("circle", Value::index)?;
        let row = fields.optional("row", Value::index)?;
        let start = fields.required("start", Value::count)?;
        let take = fields.required("take", Value::count)?;
        match (circle, row) {
            (Some(circle), None) => Ok(Self::Circle { circle, start, take }),
            (None, Some(row)) => Ok(Self::Row { row, start, take }),
            _ => Err(Error::illegal("A move has exactly one of `circle` and `row`.")),
        }
    }

    pub(super) fn nth(game: &CircularNim, id: MoveId) -> Self {
        let stretch = game.stretches()[id.site];
        let (take, offset) = nth_cut(stretch.cuts(game.max_take), id.index);
        if stretch.form == Form::Row {
            return Self::Row { row: stretch.owner, start: offset, take };
        }
        let start = (stretch.first_slot + offset) % game.circles[stretch.owner].slots();
        Self::Circle { circle: stretch.owner, start, take }
    }

    pub(super) fn check(self, game: &CircularNim) -> Result<()> {
        let (holder, slots, start, take) = match self {
            Self::Circle { circle, start, take } => (
                format!("circle {circle}"),
                item(&game.circles, circle, "circle")?.slots(),
                start,
                take,
            ),
            Self::Row { row, start, take } => {
                (format!("row {row}"), *item(&game.rows, row, "row")?, start, take)
            }
        };
        if take > game.max_take {
            let detail = format!("Cannot take {take}: a move takes at most {}.", game.max_take);
            return Err(Error::illegal(detail).at("take"));
        }
        check_amount("take", take, &holder, slots)?;
        let last = slots - 1;
        let obstacle = match self {
            _ if start > last => Some(format!("the slots of {holder} are numbered 0 to {last}")),
            Self::Row { .. } => {
                (start + take > slots).then(|| format!("{holder} ends at slot {last}"))
            }
            Self::Circle { circle, .. } => slots_taken(start, take, slots)
                .find(|&slot| !game.circles[circle].has_token(slot))
                .map(|slot| format!("slot {slot} of {holder} is a gap")),
        };
        obstacle.map_or(Ok(()), |obstacle| {
            let detail = format!("Cannot take {take} from slot {start}: {obstacle}.");
            Err(Error::illegal(detail).at("start"))
        })
    }

    pub(super) fn apply(self, game: &CircularNim) -> CircularNim {
        let (circles, rows) = match self {
            Self::Row { row, .. } => {
                (game.circles.clone(), spliced(&game.rows, row, &self.rows_left(game)))
            }
            Self::Circle { circle, start, take } => match &game.circles[circle] {
                Circle::Intact(_) => {
                    let rows = [&game.rows[..], &self.rows_left(game)].concat();
                    (spliced(&game.circles, circle, &[]), rows)
                }
                Circle::Drawn(drawing) => {
                    let mut after = String::clone(drawing);
                    for slot in slots_taken(start, take, drawing.len() as u64) {
                        let slot = slot as usize;
                        after.replace_range(slot..=slot, GAP.encode_utf8(&mut [0]));
                    }
                    (
                        replaced(&game.circles, circle, Circle::Drawn(after.into())),
                        game.rows.clone(),
                    )
                }
            },
        };
        CircularNim::new(circles, rows, game.max_take)
    }

    pub(super) fn describe(self, game: &CircularNim) -> Description {
        let (action, piece) = match self {
            Self::Row { row, start, take } => {
                (format!("take {take} from row {row} at slot {start}"), "row")
            }
            Self::Circle { circle, start, take } => match game.circles[circle] {
                Circle::Intact(tokens) => {
                    let piece = if take == tokens { "circle" } else { "row" };
                    (format!("take {take} from circle {circle}"), piece)
                }
                Circle::Drawn(_) => {
                    (format!("take {take} from circle {circle} at slot {start}"), "run")
                }
            },
        };
        Description::new(action, leaving(piece, &self.rows_left(game)))
    }

    /// The non-empty rows left of the stretch that the move is made in.
    fn rows_left(self, game: &CircularNim) -> Vec<u64> {
        let pieces = match self {
            Self::Row { row, start, take } => [start, game.rows[row] - start - take],
            Self::Circle { circle, start, take } => {
                // A circle's stretches are together, in order, and only its last can wrap round.
                let stretches = game.stretches();
                let up_to = |slot| {
                    stretches.partition_point(|stretch| {
                        stretch.form != Form::Row
                            && (stretch.owner, stretch.first_slot) <= (circle, slot)
                    })
                };
                let starts_before = stretches[..up_to(start)].last().filter(|s| s.owner == circle);
                let stretch = *starts_before.unwrap_or(&stretches[up_to(u64::MAX) - 1]);
                let slots = game.circles[circle].slots();
                stretch.pieces(take, (start + slots - stretch.first_slot) % slots)
            }
        };
        pieces.into_iter().filter(|&piece| piece > 0).collect()
    }
}

fn slots_taken(start: u64, take: u64, slots: u64) -> impl Iterator<Item = u64> {
    (start..start + take).map(move |slot| slot % slots)
}
