//! Taking adjacent tokens: what is legal, and what it leaves.

use serde::{Deserialize, Deserializer, Serialize};
use smallvec::SmallVec;
use utoipa::ToSchema;

use super::CircularNim;
use super::circle::{Circle, Drawing, GAP};
use super::stretch::StretchKind;
use crate::engine::{MoveId, MoveText, Numbering, nth_cut};
use crate::error::{Error, Result};
use crate::games::heaps::{check_amount, item, leaving, replaced, spliced};
use crate::input::one_of_two_moves;

/// Take adjacent tokens from a circle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct CircleMove {
    /// Which circle, counted from 0.
    circle: usize,
    /// The first slot taken, counted from 0.
    start: u64,
    /// How many tokens to take.
    #[schema(minimum = 1)]
    take: u64,
}

/// Take adjacent tokens from a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct RowMove {
    /// Which row, counted from 0.
    row: usize,
    /// The first slot taken, counted from 0.
    start: u64,
    /// How many tokens to take.
    #[schema(minimum = 1)]
    take: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, ToSchema)]
#[serde(untagged)]
pub(crate) enum ArcMove {
    Circle(CircleMove),
    Row(RowMove),
}

impl<'de> Deserialize<'de> for ArcMove {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        one_of_two_moves(deserializer, &["circle", "row"], (Self::Circle, Self::Row))
    }
}

impl ArcMove {
    pub(super) fn nth(game: &CircularNim, id: MoveId) -> Self {
        let stretch = game.stretches()[id.site];
        let (take, offset) = nth_cut(stretch.cuts(game.max_take), id.index);
        if stretch.kind == StretchKind::Row {
            return Self::Row(RowMove { row: stretch.owner, start: offset, take });
        }
        let start = (stretch.first_slot + offset) % game.circles[stretch.owner].slots();
        Self::Circle(CircleMove { circle: stretch.owner, start, take })
    }

    pub(super) fn check(self, game: &CircularNim, numbering: Numbering) -> Result<()> {
        let (holder, slots, start, take) = match self {
            Self::Circle(CircleMove { circle, start, take }) => (
                format!("circle {}", numbering.of(circle)),
                item(&game.circles, circle, "circle", numbering)?.slots(),
                start,
                take,
            ),
            Self::Row(RowMove { row, start, take }) => (
                format!("row {}", numbering.of(row)),
                *item(&game.rows, row, "row", numbering)?,
                start,
                take,
            ),
        };
        if take > game.max_take {
            let detail = format!("Cannot take {take}: a move takes at most {}.", game.max_take);
            return Err(Error::illegal(detail).at("take"));
        }
        check_amount("take", take, &holder, slots)?;
        let (first, last) = (numbering.of(0), numbering.of(slots - 1));
        let obstacle = match self {
            _ if start >= slots => {
                Some(format!("the slots of {holder} are numbered {first} to {last}"))
            }
            Self::Row(_) => (start + take > slots).then(|| format!("{holder} ends at slot {last}")),
            Self::Circle(CircleMove { circle, .. }) => slots_taken(start, take, slots)
                .find(|&slot| !game.circles[circle].has_token(slot))
                .map(|slot| format!("slot {} of {holder} is a gap", numbering.of(slot))),
        };
        obstacle.map_or(Ok(()), |obstacle| {
            let detail =
                format!("Cannot take {take} from slot {}: {obstacle}.", numbering.of(start));
            Err(Error::illegal(detail).at("start"))
        })
    }

    pub(super) fn apply(self, game: &CircularNim) -> CircularNim {
        let (circles, rows) = match self {
            Self::Row(RowMove { row, .. }) => {
                (game.circles.clone(), spliced(&game.rows, row, &self.rows_left(game)))
            }
            Self::Circle(CircleMove { circle, start, take }) => match &game.circles[circle] {
                Circle::Intact(_) => {
                    let rows = [&game.rows[..], &self.rows_left(game)].concat();
                    (spliced(&game.circles, circle, &[]), rows)
                }
                Circle::Drawn(Drawing(drawing)) => {
                    let mut after = String::clone(drawing);
                    for slot in slots_taken(start, take, drawing.len() as u64) {
                        let slot = slot as usize;
                        after.replace_range(slot..=slot, GAP.encode_utf8(&mut [0]));
                    }
                    (
                        replaced(&game.circles, circle, Circle::Drawn(Drawing(after.into()))),
                        game.rows.clone(),
                    )
                }
            },
        };
        CircularNim::new(circles, rows, game.max_take)
    }

    pub(super) fn describe(self, game: &CircularNim, text: &mut MoveText) {
        let part = match self {
            Self::Row(RowMove { row, start, take }) => {
                write!(
                    text,
                    "take {take} from row {} at slot {}",
                    text.number(row),
                    text.number(start)
                );
                "row"
            }
            Self::Circle(CircleMove { circle, start, take }) => {
                write!(text, "take {take} from circle {}", text.number(circle));
                match game.circles[circle] {
                    Circle::Intact(tokens) if take == tokens => "circle",
                    Circle::Intact(_) => "row",
                    Circle::Drawn(_) => {
                        write!(text, " at slot {}", text.number(start));
                        "run"
                    }
                }
            }
        };
        write!(text.effect(), "{}", leaving(part, &self.rows_left(game)));
    }

    /// The non-empty rows left of the stretch that the move is made in.
    fn rows_left(self, game: &CircularNim) -> SmallVec<[u64; 2]> {
        let parts = match self {
            Self::Row(RowMove { row, start, take }) => [start, game.rows[row] - start - take],
            Self::Circle(CircleMove { circle, start, take }) => {
                // A circle's stretches are together, in order, and only its last can wrap round.
                let stretches = game.stretches();
                let up_to = |slot| {
                    stretches.partition_point(|stretch| {
                        stretch.kind != StretchKind::Row
                            && (stretch.owner, stretch.first_slot) <= (circle, slot)
                    })
                };
                let starts_before = stretches[..up_to(start)].last().filter(|s| s.owner == circle);
                let stretch = *starts_before.unwrap_or(&stretches[up_to(u64::MAX) - 1]);
                let slots = game.circles[circle].slots();
                stretch.parts(take, (start + slots - stretch.first_slot) % slots)
            }
        };
        parts.into_iter().filter(|&part| part > 0).collect()
    }
}

fn slots_taken(start: u64, take: u64, slots: u64) -> impl Iterator<Item = u64> {
    (start..start + take).map(move |slot| slot % slots)
}
