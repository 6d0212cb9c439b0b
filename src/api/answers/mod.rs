//! From a request to its answer, by the cheapest way: the reply cache, an equal request in
//! flight, this HTTP worker, or one of the [`Lanes`].

mod cache;
mod lanes;

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use actix_web::web::Bytes;
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared, WeakShared};

pub(super) use self::cache::Key;
use self::cache::Shelf;
use self::lanes::Lanes;
use super::admission::Pool;
use super::config::ServiceLimits;
use super::failure::Result;
use super::observe::AnswerCounters;
use crate::budget::Cutoff;
use crate::error::Error;

/// What an HTTP worker spends on a request before it hands it to the pool: about a millisecond.
const QUICK_EFFORT: u64 = 1_000_000;

/// The same while the queue is full, when failed tries would otherwise fill the workers too.
const OVERLOAD_EFFORT: u64 = 100_000;

/// A reply's JSON, or a failure. The solver's refusals are kept too: they can be as costly.
pub(crate) type Answer = Result<Bytes>;
type Computation = BoxFuture<'static, Answer>;

/// Gives the same JSON or refusal each time it is called, unless it is interrupted.
pub(crate) trait Compute:
    Fn(Cutoff) -> Result<Vec<u8>, Error> + Send + Sync + 'static
{
}

impl<F: Fn(Cutoff) -> Result<Vec<u8>, Error> + Send + Sync + 'static> Compute for F {}

/// Whether a request was spared the work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lookup {
    Hit,
    Miss,
}

pub(crate) struct Answers {
    /// What the workers computed. Kept apart, so that a flood of cheap requests evicts nothing
    /// costly, and kept small, since churning a large cache costs more than these answers do.
    cheap: Shelf,
    costly: Shelf,
    /// Short requests that came again, by their bytes: reading one costs more than a lookup.
    verbatim: Shelf,
    /// Weak, so that a computation is dropped, and stops, with the last request that awaits it.
    in_flight: Mutex<HashMap<Key, WeakShared<Computation>>>,
    lanes: Arc<Lanes>,
    counters: AnswerCounters,
}

impl Answers {
    pub fn new(
        limits: &ServiceLimits,
        pool: Arc<Pool>,
        counters: AnswerCounters,
    ) -> io::Result<Self> {
        let [cheap, costly, verbatim] =
            [1, 14, 1].map(|sixteenths| Shelf::new(limits.reply_cache_bytes / 16 * sixteenths));
        let lanes = Lanes::new(limits, pool, counters.clone())?.into();
        Ok(Self { cheap, costly, verbatim, in_flight: Mutex::default(), lanes, counters })
    }

    /// The answer that `compute` gives, which must be the same whenever `key` is.
    pub async fn get(&self, key: impl Into<Key>, compute: impl Compute) -> (Answer, Lookup) {
        let key = key.into();
        if let Some(answer) = self.cheap.get(&key).or_else(|| self.costly.get(&key)) {
            self.counters.cache_hits.inc();
            return (answer, Lookup::Hit);
        }
        let joined = self.in_flight().get(&key).and_then(WeakShared::upgrade);
        if let Some(computation) = joined {
            self.counters.shared.inc();
            return (computation.await, Lookup::Hit);
        }
        if let Some(answer) = self.cheap.keep(&key, compute(self.quick_cutoff())) {
            self.counters.on_worker.inc();
            return (answer, Lookup::Miss);
        }
        let (computation, lookup) = self.join_or_start(key, compute);
        (computation.await, lookup)
    }

    /// The answer to a request that has been written in just this way before.
    pub fn recall(&self, written: &Key) -> Option<Answer> {
        let answer = self.verbatim.get(written)?;
        self.counters.cache_hits.inc();
        Some(answer)
    }

    pub fn remember(&self, written: &Key, json: &Bytes) {
        self.verbatim.put(written, &Ok(json.clone()));
    }

    /// How long an HTTP worker may try before it hands work to the pool.
    pub fn quick_cutoff(&self) -> Cutoff {
        Cutoff::Effort { effort: if self.lanes.is_full() { OVERLOAD_EFFORT } else { QUICK_EFFORT } }
    }

    /// The bytes and entries in the cache.
    pub fn cache_size(&self) -> (u64, u64) {
        let sizes = [&self.cheap, &self.costly, &self.verbatim].map(Shelf::size);
        (sizes.iter().map(|size| size.0).sum(), sizes.iter().map(|size| size.1).sum())
    }

    fn join_or_start(&self, key: Key, compute: impl Compute) -> (Shared<Computation>, Lookup) {
        let mut in_flight = self.in_flight();
        in_flight.retain(|_, computation| computation.upgrade().is_some());
        // Another worker may have started the same work during this one's quick try, or ended it.
        if let Some(computation) = in_flight.get(&key).and_then(WeakShared::upgrade) {
            self.counters.shared.inc();
            return (computation, Lookup::Hit);
        }
        if let Some(answer) = self.costly.get(&key) {
            self.counters.cache_hits.inc();
            return (std::future::ready(answer).boxed().shared(), Lookup::Hit);
        }
        let (cache, kept_as) = (self.costly.clone(), key.clone());
        let attempt = move |cutoff| cache.keep(&kept_as, compute(cutoff));
        let computation = self.lanes.clone().run(attempt).boxed().shared();
        in_flight.extend(computation.downgrade().map(|weak| (key, weak)));
        (computation, Lookup::Miss)
    }

    fn in_flight(&self) -> MutexGuard<'_, HashMap<Key, WeakShared<Computation>>> {
        self.in_flight.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests;
