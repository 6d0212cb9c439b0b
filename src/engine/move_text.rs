//! A move in words.

use std::fmt::{self, Write};

/// The number that sentences give to the first heap, row, slot or column.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Numbering(pub u64);

impl Numbering {
    /// What a sentence calls the item at `index`.
    pub fn of(self, index: impl TryInto<u64>) -> u64 {
        index.try_into().unwrap_or(u64::MAX).saturating_add(self.0)
    }
}

/// A game describes a move into this with `write!`: first the action, such as `take 2 from heap
/// 0`, and then any [`MoveText::effect`], such as `leaving 3`.
#[derive(Debug)]
pub(crate) struct MoveText {
    text: String,
    action_end: Option<usize>,
    pub numbering: Numbering,
    /// Whether the opponent can undo the move, in a game that has such moves.
    pub reversible: Option<bool>,
}

impl MoveText {
    pub fn new(numbering: Numbering) -> Self {
        let text = String::with_capacity(64);
        Self { text, action_end: None, numbering, reversible: None }
    }

    /// What `write!` calls. Unlike the one in [`fmt::Write`], it has no result to check.
    pub fn write_fmt(&mut self, words: fmt::Arguments<'_>) {
        self.text.write_fmt(words).expect("writing to a string does not fail");
    }

    /// Writes `words` and then `number`. The commonest moves use it, since `write!` is far slower.
    #[inline]
    pub fn push(&mut self, words: &str, number: u64) -> &mut Self {
        self.text.push_str(words);
        self.text.push_str(itoa::Buffer::new().format(number));
        self
    }

    /// Short for [`Numbering::of`].
    pub fn number(&self, index: impl TryInto<u64>) -> u64 {
        self.numbering.of(index)
    }

    /// Ends the action. What is written next says what the move leaves.
    pub fn effect(&mut self) -> &mut Self {
        self.action_end = Some(self.text.len());
        self.text.push_str(", ");
        self
    }

    pub fn action(&self) -> &str {
        &self.text[..self.action_end.unwrap_or(self.text.len())]
    }

    pub fn into_sentence(mut self) -> String {
        if let Some(first) = self.text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        self.text + "."
    }
}
