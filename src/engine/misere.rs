//! Misère play of any game that has no rule of its own.

use super::searched::search_misere;
use super::{Rules, Session, Solution};
use crate::error::Result;

pub(crate) fn solve_misere<'a>(
    position: &'a impl Rules,
    session: &'a Session,
) -> Result<Box<dyn Solution + 'a>> {
    search_misere(position, session)
}
