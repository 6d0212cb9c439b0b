//! From a request to its answer, by the cheapest way: the reply cache, an equal request in
//! flight, this HTTP worker, or the [`Scheduler`].

mod cache;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared, WeakShared};

pub(super) use self::cache::CacheKey;
use self::cache::{Reply, ReplyCache};
use super::admission::Scheduler;
use super::config::ServiceLimits;
use super::metrics::ReplyCounters;
use crate::budget::Cutoff;
use crate::error::Error;
use crate::solver::Request;

type Computation = BoxFuture<'static, Reply>;

/// Gives the same body or refusal each time it is called, unless it is interrupted.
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

/// The computations under way, by the hash of their request. Weak, so that one is dropped, and
/// stops, with the last request that awaits it.
#[derive(Default)]
struct InFlight(HashMap<u64, (Weak<Request>, WeakShared<Computation>)>);

impl InFlight {
    fn join(&self, key: &CacheKey) -> Option<Shared<Computation>> {
        let (request, computation) = self.0.get(&key.hash)?;
        computation.upgrade().filter(|_| request.upgrade().is_some_and(|it| it == key.request))
    }

    fn add(&mut self, key: &CacheKey, computation: &Shared<Computation>) {
        self.0.retain(|_, (_, computation)| computation.upgrade().is_some());
        let entry = |weak| (key.hash, (Arc::downgrade(&key.request), weak));
        self.0.extend(computation.downgrade().map(entry));
    }
}

pub(crate) struct Replies {
    /// What the workers computed. Kept apart, so that a flood of cheap requests evicts nothing
    /// costly. Kept small enough for the processor's own cache, since the memory of an evicted
    /// answer is what the next request is given.
    cheap: ReplyCache,
    costly: ReplyCache,
    in_flight: Mutex<InFlight>,
    scheduler: Arc<Scheduler>,
    counters: ReplyCounters,
}

impl Replies {
    pub fn new(limits: &ServiceLimits, scheduler: Arc<Scheduler>, counters: ReplyCounters) -> Self {
        let part = limits.reply_cache_bytes / 64;
        let (cheap, costly) = (ReplyCache::new(part), ReplyCache::new(63 * part));
        Self { cheap, costly, in_flight: Mutex::default(), scheduler, counters }
    }

    /// The answer that `compute` gives, which must be the same whenever `key` is.
    pub async fn get(&self, key: CacheKey, compute: impl Compute) -> (Reply, CacheStatus) {
        if let Some(answer) = self.cheap.get(&key).or_else(|| self.costly.get(&key)) {
            self.counters.cache_hits.inc();
            return (answer, CacheStatus::Hit);
        }
        let joined = self.in_flight().join(&key);
        if let Some(computation) = joined {
            self.counters.shared.inc();
            // Any number of requests may join, so none may keep its position while it waits.
            drop((key, compute));
            return (computation.await, CacheStatus::Hit);
        }
        if let Some(answer) = self.cheap.store(&key, compute(self.scheduler.worker_cutoff())) {
            self.counters.on_worker.inc();
            return (answer, CacheStatus::Miss);
        }
        let (computation, status) = self.join_or_start(key, compute);
        (computation.await, status)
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
        // Another worker may have started the same work during this one's quick try, or ended it.
        if let Some(computation) = in_flight.join(&key) {
            self.counters.shared.inc();
            return (computation, CacheStatus::Hit);
        }
        if let Some(answer) = self.costly.get(&key) {
            self.counters.cache_hits.inc();
            return (std::future::ready(answer).boxed().shared(), CacheStatus::Hit);
        }
        let (cache, stored_key) = (self.costly.clone(), key.clone());
        let counters = self.counters.clone();
        let mut job = self.scheduler.submit(move |cutoff| {
            let on_pool = !cutoff.is_brief();
            counters.on_pool.inc_by(on_pool.into());
            let reply = cache.store(&stored_key, compute(cutoff))?;
            counters.on_express.inc_by((!on_pool).into());
            Some(reply)
        });
        let computation = async move { job.result().await }.boxed().shared();
        in_flight.add(&key, &computation);
        (computation, CacheStatus::Miss)
    }

    fn in_flight(&self) -> MutexGuard<'_, InFlight> {
        self.in_flight.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests;
