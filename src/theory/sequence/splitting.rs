//! Values of games in which a move may split a heap.

use super::{Cell, OctalCode};

#[derive(Debug)]
pub(super) struct Splitting {
    code: OctalCode,
    unequal: bool,
    width: usize,
    /// The values of the splits of recent totals.
    recent: Vec<Vec<bool>>,
}

impl Splitting {
    pub fn octal(code: &OctalCode) -> Self {
        let recent = vec![Vec::new(); code.max_take() + 1];
        Self { code: code.clone(), unequal: false, width: 1, recent }
    }

    pub fn grundy() -> Self {
        Self { unequal: true, ..Self::octal(&OctalCode::parse("4").expect("a valid code")) }
    }

    /// Appends a value and returns the work done, or `None` if the value is too large to store.
    pub fn advance(&mut self, values: &mut Vec<Cell>) -> Option<u64> {
        let heap = values.len();
        let ring = self.recent.len();
        let mut seen = vec![false; self.width];
        for first in 1..=heap.saturating_sub(self.unequal.into()) / 2 {
            seen[usize::from(values[first] ^ values[heap - first])] = true;
        }
        self.recent[heap % ring] = seen;
        let mut options = vec![false; self.width + 1];
        options[0] = self.code.digit(heap) & 1 == 1;
        for take in self.code.takes_leaving(1).filter(|&take| take < heap) {
            options[usize::from(values[heap - take])] = true;
        }
        for take in self.code.takes_leaving(2).filter(|&take| take < heap) {
            options.iter_mut().zip(&self.recent[(heap - take) % ring]).for_each(|(o, s)| *o |= s);
        }
        let value = options.iter().position(|seen| !seen)?;
        values.push(Cell::try_from(value).ok()?);
        self.width = self.width.max((value + 1).next_power_of_two());
        Some((100 + heap / 4 + self.width * ring / 16) as u64)
    }

    pub fn bytes(&self) -> usize {
        self.width * self.recent.len()
    }
}
