//! The circles and rows of a position.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::circle::Circle;
use super::stretch::{Stretch, Stretches};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
#[serde(default)]
pub(crate) struct CircularNim {
    /// Each is a number of tokens, or a drawing such as `oo..ooo.` with `o` for a token and `.`
    /// for a gap, its last slot next to its first.
    pub(super) circles: Vec<Circle>,
    /// The tokens in each row.
    pub(super) rows: Vec<u64>,
    /// The most that one move takes, 1 to 32.
    #[schema(value_type = u32, minimum = 1, maximum = 32)]
    pub(super) max_take: u64,
    #[serde(skip)]
    stretches: Stretches,
}

impl Default for CircularNim {
    fn default() -> Self {
        Self::new(Vec::new(), Vec::new(), 3)
    }
}

impl CircularNim {
    pub(super) fn new(circles: Vec<Circle>, rows: Vec<u64>, max_take: u64) -> Self {
        Self { circles, rows, max_take, stretches: Stretches::default() }
    }

    /// The unbroken stretches of tokens, which are the sites.
    pub(super) fn stretches(&self) -> &[Stretch] {
        self.stretches.of(&self.circles, &self.rows)
    }
}
