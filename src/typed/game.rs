//! What one request knows of each rule set that it has met.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;

use super::cycles::KnownGraph;
use super::moves::{PositionMoves, RecentMoves, is_large, volume};
use super::proofs::plays_long;
use super::request::RulesRequest;
use super::search::descends_densely;
use super::searches::KnownValues;
use super::sieves::KnownSieve;
use super::valuation::Valuation;
use crate::budget::{Budget, Held};
use crate::error::{ErrorCode, Result};
use crate::language::{Heap, RuleSet, RuleText};
use crate::store::StoreAccess;

/// A heap with so many moves leads to thousands that have about as many, too much for any search.
const HOPELESS_MOVES: u128 = 1 << 20;

/// The moves of up to so many heaps are counted together, as the reply will need them.
const FEW_HEAPS: usize = 16;

/// The rule sets of one request. Equal parts of a sum share one.
#[derive(Default)]
pub(crate) struct RuleSets {
    compiled: RefCell<HashMap<RuleText, Arc<CompiledGame>>>,
    moves: RecentMoves,
    /// Whether the request's positions are the rows of one table, which add to each other's searches.
    pub shares_searches: Cell<bool>,
}

struct CompiledGame {
    rules: RuleSet,
    _held: Held,
    earlier: Mutex<EarlierResults>,
}

/// What a request has learnt from its earlier positions under one rule set.
#[derive(Default)]
pub(super) struct EarlierResults {
    /// The last values and the last graph. They cover the positions that follow, so a line of play
    /// pays for one search.
    pub values: Option<KnownValues>,
    pub graph: Option<KnownGraph>,
    pub sieve: Option<KnownSieve>,
    pub has_search_failed: bool,
    /// Whether the search outward has answered, so that the heaps are known to grow.
    pub has_explored: bool,
    /// Whether a search for the outcome alone has answered.
    pub has_decided: bool,
    /// An allowance with which values were proved, or 0.
    pub sufficient_work: u64,
}

impl RuleSets {
    /// The game that `text` describes, or the first mistake in it. The first call compiles it.
    pub fn game<'a>(
        &'a self,
        text: &RuleText,
        store: &'a StoreAccess,
        budget: &'a Budget,
    ) -> Result<TypedGame<'a>> {
        let mut all = self.compiled.borrow_mut();
        let compiled = match all.get(text) {
            Some(known) => Arc::clone(known),
            None => {
                let rules = RuleSet::compile(text, budget)?;
                let held = budget.hold(rules.program().bytes()).map_err(|it| it.at("rules"))?;
                let new = CompiledGame { rules, _held: held, earlier: Mutex::default() };
                Arc::clone(all.entry(text.clone()).or_insert(Arc::new(new)))
            }
        };
        let request = RulesRequest { rules: compiled.rules.clone(), budget, store };
        Ok(TypedGame { request, compiled, sets: self })
    }

    /// Lets go of all that has been compiled and found.
    pub fn forget(&self) {
        self.compiled.take();
        self.moves.forget();
    }
}

/// A game of typed rules, as one request sees it. Each method takes distinct heaps that fit `state`.
#[derive(Clone)]
pub(crate) struct TypedGame<'a> {
    pub(super) request: RulesRequest<'a>,
    compiled: Arc<CompiledGame>,
    sets: &'a RuleSets,
}

impl<'a> TypedGame<'a> {
    pub fn rules(&self) -> &RuleSet {
        &self.request.rules
    }

    pub fn budget(&self) -> &'a Budget {
        self.request.budget
    }

    pub fn moves(&self, heaps: &[&Heap]) -> Result<PositionMoves<'a>> {
        PositionMoves::new(&self.request, heaps, &self.sets.moves)
    }

    pub(super) fn earlier(&self) -> MutexGuard<'_, EarlierResults> {
        self.compiled.earlier.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn shares_searches(&self) -> bool {
        self.sets.shares_searches.get()
    }

    /// Whether the largest heap has too many moves, or lasts too long, for any search.
    pub(super) fn search_must_fail(&self, heaps: &[&Heap]) -> Result<bool> {
        let largest = heaps.iter().copied().max_by_key(|heap| volume(heap));
        let Some(heap) = largest.filter(|heap| is_large(heap)) else { return Ok(false) };
        // A sequence may have a million heaps, and needs the moves of none.
        let asked = if heaps.len() <= FEW_HEAPS { heaps } else { &[heap] };
        let has_too_many_moves = match self.moves(asked) {
            Ok(moves) => {
                moves.are_counted() && (0..asked.len()).any(|at| moves.count(at) >= HOPELESS_MOVES)
            }
            // A search does not keep the moves, so it may do what a listing cannot.
            Err(error) if error.code() == ErrorCode::LimitExceeded && !self.budget().is_spent() => {
                false
            }
            Err(error) => return Err(error),
        };
        Ok(has_too_many_moves || plays_long(&self.request, heap)?)
    }

    /// About how many options a search of the whole game tree from `heaps` would list, or 0 if that
    /// is not known. Rules that step down through the counts have, at each count, about half as many
    /// moves as the largest heap.
    pub fn estimated_options(&self, heaps: &[&Heap], valuation: &Valuation) -> Result<f64> {
        let largest = match (valuation, heaps.iter().max()) {
            (Valuation::Searched(known), _) => known.largest_count(),
            _ if self.search_must_fail(heaps)? => return Ok(f64::INFINITY),
            (_, Some(&&Heap::Count(largest))) => {
                descends_densely(self.rules(), largest, self.budget())?.then_some(largest)
            }
            _ => None,
        };
        let Some(largest) = largest else { return Ok(0.0) };
        Ok(largest as f64 * self.moves(&[&Heap::Count(largest)])?.count(0) as f64 / 2.0)
    }
}
