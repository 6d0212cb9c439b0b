//! What the store needs to know about a kind of table.

use std::hash::Hash;
use std::sync::Arc;

use crate::budget::Budget;
use crate::error::Result;

/// Something costly that requests share, grown in stages. The default has no stage yet.
///
/// A table never changes: each stage makes a new one. A request asks for a `size`, such as its
/// largest heap. For a cache never to change a reply, all that these methods say about a size must
/// be the same whether the table has grown just that far or further.
///
/// Each kind keeps its own list of stages, since they are cut differently: a Grundy sequence at
/// fixed lengths, a quotient at every heap, and the values of custom rules by the work done.
pub(crate) trait Table: Default + Send + Sync + 'static {
    /// Which table of this kind, such as a rule set.
    type Key: Clone + Eq + Hash + Send + Sync + 'static;

    /// What is kept between stages, so that interrupted work goes on where it stopped.
    type Builder: Send + 'static;

    /// Whether a request for `size` can be answered or refused with no more growth.
    fn is_grown_for(&self, size: u64) -> bool;

    /// The work of all the stages, among those so far, that a request for `size` needs.
    fn work_for(&self, size: u64) -> u64;

    /// The table after one more stage, or after finding that the stage would pass `max_work`.
    ///
    /// Count work with [`Budget::spend_unbilled`], or within [`Budget::with_own_bill`]: the store
    /// bills it. `builder` is `None` at first, and again after a panic.
    fn grow(
        &self,
        key: &Self::Key,
        builder: &mut Option<Self::Builder>,
        max_work: u64,
        budget: &Budget,
    ) -> Result<Self>;

    fn bytes(&self) -> usize;

    /// At least the bytes of the table, had it grown only as far as `size` needs.
    fn bytes_for(&self, _size: u64) -> usize {
        self.bytes()
    }

    fn builder_bytes(_builder: &Self::Builder) -> usize {
        0
    }
}

/// A table of bounded size that is built in one go.
pub(crate) trait WholeTable: Sized + Send + Sync + 'static {
    type Key: Clone + Eq + Hash + Send + Sync + 'static;

    /// Spends `budget` as it goes.
    fn build(key: &Self::Key, budget: &Budget) -> Result<Self>;

    fn bytes(&self) -> usize;
}

/// A [`WholeTable`] and the work it took, as a [`Table`] of one stage.
pub(super) struct OneStage<T>(pub Option<(Arc<T>, u64)>);

impl<T> Default for OneStage<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: WholeTable> Table for OneStage<T> {
    type Key = T::Key;
    type Builder = ();

    fn is_grown_for(&self, _: u64) -> bool {
        self.0.is_some()
    }

    fn work_for(&self, _: u64) -> u64 {
        self.0.as_ref().map_or(0, |&(_, work)| work)
    }

    fn grow(&self, key: &T::Key, _: &mut Option<()>, _: u64, budget: &Budget) -> Result<Self> {
        let (table, work) = budget.with_own_bill(u64::MAX, || T::build(key, budget));
        Ok(Self(Some((Arc::new(table?), work))))
    }

    fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |(table, _)| table.bytes())
    }
}
