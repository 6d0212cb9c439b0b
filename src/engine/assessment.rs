//! What a game finds out about a position of its own, before anything is searched.

use super::{MaybeParts, Need, Parts, TreeBound};
use crate::error::Result;
use crate::theory::Play;

/// Parts that are made only if they turn out to be needed.
type Fallback<'a> = Box<dyn FnOnce() -> MaybeParts<'a> + 'a>;

pub(crate) enum Assessment<'a> {
    /// The parts have values that settle the position. A game in a misère sum never says this, since
    /// only a search of the whole sum gives its remoteness.
    Valued(Box<dyn Parts + 'a>, TreeFacts),
    /// In misère play: a sentence that shows how play can come back to a position.
    Cyclic(String),
    /// The position is left to the engine's own methods.
    Unvalued {
        /// At least how large the trees of its components are, so that a hopeless search is not begun.
        bounds: Vec<TreeBound>,
        /// For when the tree is too large: the values of a tame game or, if the game is alone, who
        /// wins it. It gives `None` if the game has neither.
        fallback: Option<Fallback<'a>>,
    },
}

/// What finding the values has shown of the game tree.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct TreeFacts {
    /// Whether a trial search for the remoteness would be wasted.
    pub is_large: bool,
    /// Whether play can come back to a position. `draws.rs` has what follows from that.
    pub has_cycles: bool,
}

impl TreeFacts {
    pub fn with(self, other: Self) -> Self {
        Self {
            is_large: self.is_large || other.is_large,
            has_cycles: self.has_cycles || other.has_cycles,
        }
    }
}

impl<'a> Assessment<'a> {
    pub const UNKNOWN: Self = Self::Unvalued { bounds: Vec::new(), fallback: None };

    pub fn valued(parts: impl Parts + 'a) -> Self {
        Self::Valued(Box::new(parts), TreeFacts::default())
    }

    /// For a game that has a formula or a table, from which `rule` makes the parts that meet a need.
    /// Only misère play asks for the `bounds`.
    pub fn by_rule(
        need: Need,
        rule: impl Fn(Need) -> MaybeParts<'a> + 'a,
        bounds: impl FnOnce() -> Vec<TreeBound>,
    ) -> Result<Self> {
        if (need.play == Play::Normal || need.is_alone)
            && let Some(parts) = rule(need)?
        {
            return Ok(Self::Valued(parts, TreeFacts::default()));
        }
        let fallback = Box::new(move || rule(Need::in_sum(need.play)));
        Ok(Self::Unvalued { bounds: bounds(), fallback: Some(fallback) })
    }

    /// Takes the parts that the game can give without a search, and leaves only the bounds.
    pub(super) fn take_parts(&mut self) -> MaybeParts<'a> {
        if let Self::Unvalued { fallback, .. } = self {
            return fallback.take().map_or(Ok(None), |fallback| fallback());
        }
        match std::mem::replace(self, Self::UNKNOWN) {
            Self::Valued(parts, _) => Ok(Some(parts)),
            _ => Ok(None),
        }
    }

    pub(super) fn bounds(&self) -> &[TreeBound] {
        if let Self::Unvalued { bounds, .. } = self { bounds } else { &[] }
    }
}
