//! From a request to its answer, by the cheapest way: the reply cache, an equal request in
//! flight, this HTTP worker, or the [`Scheduler`].

mod cache;
mod scheduler;

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared, WeakShared};

pub(super) use self::cache::CacheKey;
use self::cache::{Reply, ReplyCache};
use self::scheduler::Scheduler;
use super::admission::Pool;
use super::config::ServiceLimits;
use super::metrics::ReplyCounters;
use crate::budget::Cutoff;
use crate::error::Error;

/// What an HTTP worker spends on a request before it hands it to the pool: about a millisecond.
const QUICK_EFFORT: u64 = 1_000_000;

/// The same while the queue is full, when failed tries would otherwise fill the workers too.
const OVERLOAD_EFFORT: u64 = 100_000;

type Computation = BoxFuture<'static, Reply>;

/// Gives the same JSON or refusal each time it is called, unless it is interrupted.
pub(crate) trait Compute:
    Fn(Cutoff) -> Result<Vec<u8>, Error> + Send + Sync + 'static
{
}

impl<F: Fn(Cutoff) -> Result<Vec<u8>, Error> + Send + Sync + 'static> Compute for F {}

/// The value of `X-Cache`. Joining an equal request in flight is a hit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CacheStatus {
    Hit,
    Miss,
}

pub(crate) struct Replies {
    /// What the workers computed. Kept apart, so that a flood of cheap requests evicts nothing
    /// costly, and kept small, since churning a large cache costs more than these answers do.
    cheap: ReplyCache,
    costly: ReplyCache,
    /// Weak, so that a computation is dropped, and stops, with the last request that awaits it.
    in_flight: Mutex<HashMap<CacheKey, WeakShared<Computation>>>,
    scheduler: Arc<Scheduler>,
    counters: ReplyCounters,
}

impl Replies {
    pub fn new(
        limits: &ServiceLimits,
        pool: Arc<Pool>,
        counters: ReplyCounters,
    ) -> io::Result<Self> {
        let [cheap, costly] =
            [1, 7].map(|eighths| ReplyCache::new(limits.reply_cache_bytes / 8 * eighths));
        let scheduler = Scheduler::new(limits, pool, counters.clone())?.into();
        Ok(Self { cheap, costly, in_flight: Mutex::default(), scheduler, counters })
    }

    /// The answer that `compute` gives, which must be the same whenever `key` is.
    pub async fn get(&self, key: CacheKey, compute: impl Compute) -> (Reply, CacheStatus) {
        if let Some(answer) = self.cheap.get(&key).or_else(|| self.costly.get(&key)) {
            self.counters.cache_hits.inc();
            return (answer, CacheStatus::Hit);
        }
        let joined = self.in_flight().get(&key).and_then(WeakShared::upgrade);
        if let Some(computation) = joined {
            self.counters.shared.inc();
            return (computation.await, CacheStatus::Hit);
        }
        if let Some(answer) = self.cheap.store(&key, compute(self.quick_cutoff())) {
            self.counters.on_worker.inc();
            return (answer, CacheStatus::Miss);
        }
        let (computation, status) = self.join_or_start(key, compute);
        (computation.await, status)
    }

    /// How long an HTTP worker may try before it hands work to the pool.
    pub fn quick_cutoff(&self) -> Cutoff {
        Cutoff::Effort {
            effort: if self.scheduler.is_full() { OVERLOAD_EFFORT } else { QUICK_EFFORT },
        }
    }

    /// The bytes and entries in the cache.
    pub fn cache_size(&self) -> (u64, u64) {
        let (cheap, costly) = (self.cheap.size(), self.costly.size());
        (cheap.0 + costly.0, cheap.1 + costly.1)
    }

    fn join_or_start(
        &self,
        key: CacheKey,
        compute: impl Compute,
    ) -> (Shared<Computation>, CacheStatus) {
        let mut in_flight = self.in_flight();
        in_flight.retain(|_, computation| computation.upgrade().is_some());
        // Another worker may have started the same work during this one's quick try, or ended it.
        if let Some(computation) = in_flight.get(&key).and_then(WeakShared::upgrade) {
            self.counters.shared.inc();
            return (computation, CacheStatus::Hit);
        }
        if let Some(answer) = self.costly.get(&key) {
            self.counters.cache_hits.inc();
            return (std::future::ready(answer).boxed().shared(), CacheStatus::Hit);
        }
        let (cache, stored_key) = (self.costly.clone(), key.clone());
        let attempt = move |cutoff| cache.store(&stored_key, compute(cutoff));
        let computation = self.scheduler.clone().run(attempt).boxed().shared();
        in_flight.extend(computation.downgrade().map(|weak| (key, weak)));
        (computation, CacheStatus::Miss)
    }

    fn in_flight(&self) -> MutexGuard<'_, HashMap<CacheKey, WeakShared<Computation>>> {
        self.in_flight.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests;
