//! The unbroken stretches of tokens that a position falls apart into.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::circle::{Circle, Drawing, GAP, TOKEN};
use crate::engine::Cut;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum StretchKind {
    /// One of `rows`.
    Row,
    /// Tokens between the gaps of a drawing, which play as a row.
    Run,
    /// A circle given as a number. Its slots are all alike, so only moves from slot 0 are listed.
    Ring,
    /// A drawing with no gap.
    DrawnRing,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Stretch {
    pub kind: StretchKind,
    /// Its index in `rows` or in `circles`.
    pub owner: usize,
    pub first_slot: u64,
    pub tokens: u64,
}

impl Stretch {
    pub fn is_ring(self) -> bool {
        matches!(self.kind, StretchKind::Ring | StretchKind::DrawnRing)
    }

    /// Its moves, by the number taken and then by how far along it they start.
    pub fn cuts(self, max_take: u64) -> impl Iterator<Item = Cut> {
        (1..=max_take.min(self.tokens)).map(move |take| {
            let starts = match self.kind {
                StretchKind::Row | StretchKind::Run => self.tokens - take + 1,
                StretchKind::DrawnRing if take < self.tokens => self.tokens,
                StretchKind::Ring | StretchKind::DrawnRing => 1,
            };
            Cut { take, firsts: 0..starts }
        })
    }

    /// The two rows, perhaps empty, that taking `take` at `offset` leaves.
    pub fn parts(self, take: u64, offset: u64) -> [u64; 2] {
        let first = if self.is_ring() { 0 } else { offset };
        [first, self.tokens - take - first]
    }
}

/// The circles' stretches, each drawing's in order of first slot, and then the rows.
pub(super) fn list(circles: &[Circle], rows: &[u64]) -> impl Iterator<Item = Stretch> {
    let in_circles = circles.iter().enumerate().flat_map(|(owner, circle)| {
        let whole = |kind| Some(Stretch { kind, owner, first_slot: 0, tokens: circle.slots() });
        let (whole, broken) = match circle {
            Circle::Intact(_) => (whole(StretchKind::Ring), None),
            Circle::Drawn(Drawing(drawing)) if !drawing.contains(GAP) => {
                (whole(StretchKind::DrawnRing), None)
            }
            Circle::Drawn(Drawing(drawing)) => (None, Some(runs(owner, drawing))),
        };
        whole.into_iter().chain(broken.into_iter().flatten())
    });
    let row = |(owner, &tokens)| Stretch { kind: StretchKind::Row, owner, first_slot: 0, tokens };
    in_circles.chain(rows.iter().enumerate().map(row))
}

/// The runs of a drawing that has a gap.
fn runs(owner: usize, drawing: &str) -> impl Iterator<Item = Stretch> {
    // Tokens at both ends are one run, which starts near the end and wraps round.
    let wrapped = if drawing.ends_with(GAP) { 0 } else { drawing.find(GAP).unwrap_or(0) };
    let mut next_slot = wrapped;
    // Most runs are short, and `str::find` takes long to start.
    let find = |from: usize, slot| {
        drawing.as_bytes()[from..].iter().position(|&byte| char::from(byte) == slot)
    };
    std::iter::from_fn(move || {
        let first_slot = next_slot + find(next_slot, TOKEN)?;
        let length = find(first_slot, GAP);
        next_slot = length.map_or(drawing.len(), |length| first_slot + length);
        let tokens = length.unwrap_or(drawing.len() - first_slot + wrapped) as u64;
        Some(Stretch { kind: StretchKind::Run, owner, first_slot: first_slot as u64, tokens })
    })
}

/// The stretches of a position, listed when first needed: most positions in a reply are only
/// written out. They follow from the other fields, so they play no part in comparisons.
#[derive(Debug, Default)]
pub(super) struct Stretches(OnceLock<Vec<Stretch>>);

impl Stretches {
    pub fn of(&self, circles: &[Circle], rows: &[u64]) -> &[Stretch] {
        self.0.get_or_init(|| {
            let mut all = Vec::with_capacity(circles.len() + rows.len());
            all.extend(list(circles, rows));
            all
        })
    }
}

/// They can outweigh the position, and a copy is usually only written out.
impl Clone for Stretches {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Stretches {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Stretches {}

impl Hash for Stretches {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
