//! Costly tables that requests share, such as Grundy sequences and proofs.
//!
//! The [`Store`] belongs to the solver, and a [`StoreAccess`] to one request. A request is billed
//! for each table once, at the cost of building it, whether or not the store already has it.

mod access;
mod bill;
mod cache;
mod table;

pub(crate) use access::StoreAccess;
pub(crate) use cache::Store;
pub(crate) use table::{Table, WholeTable};
