//! From a request to its answer, by the cheapest way: the reply cache, an equal request in
//! flight, this HTTP worker, or the pool.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use actix_web::web::Bytes;
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared, WeakShared};
use moka::policy::EvictionPolicy;
use moka::sync::Cache;

use super::admission::Pool;
use super::config::ServiceLimits;
use super::failure::{Failure, Result};
use super::observe::AnswerCounters;
use crate::error::{Error, ErrorCode};
use crate::theory::Pace;

/// What an HTTP worker spends on a request before it hands it to the pool: about a millisecond.
const QUICK_EFFORT: u64 = 1_000_000;

/// The same while the queue is full, when failed tries would otherwise fill the workers too.
const OVERLOAD_EFFORT: u64 = 100_000;

/// What moka and the allocator add to each entry.
const ENTRY_OVERHEAD: usize = 400;

/// After an entry of this size the cache evicts at once, not when it next tidies up.
const LARGE_ENTRY: usize = 32 << 10;

/// A reply's JSON, or a failure. The solver's refusals are kept too: they can be as costly.
type Answer = Result<Bytes>;
type Computation = BoxFuture<'static, Answer>;

/// Whether a request was spared the work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lookup {
    Hit,
    Miss,
}

pub(crate) struct Answers {
    cache: Cache<Bytes, Answer>,
    /// Weak, so that a computation is dropped, and stops, with the last request that awaits it.
    in_flight: Mutex<HashMap<Bytes, WeakShared<Computation>>>,
    pool: Arc<Pool>,
    deadline: Duration,
    counters: AnswerCounters,
}

impl Answers {
    pub fn new(limits: &ServiceLimits, pool: Arc<Pool>, counters: AnswerCounters) -> Self {
        let cache = Cache::builder()
            .max_capacity(limits.reply_cache_bytes)
            .weigher(|key: &Bytes, answer| weight(key, answer).try_into().unwrap_or(u32::MAX))
            .eviction_policy(EvictionPolicy::lru())
            .build();
        Self { cache, in_flight: Mutex::default(), pool, deadline: limits.deadline(), counters }
    }

    /// The answer that `compute` gives, which must be the same whenever `key` is.
    pub async fn get(
        &self,
        key: Vec<u8>,
        compute: impl Fn(Pace) -> Result<Vec<u8>, Error> + Send + 'static,
    ) -> (Answer, Lookup) {
        if let Some(answer) = self.cache.get(&key[..]) {
            self.counters.cache_hits.inc();
            return (answer, Lookup::Hit);
        }
        let key = exact(key);
        let joined = self.in_flight().get(&key).and_then(WeakShared::upgrade);
        if let Some(computation) = joined {
            self.counters.shared.inc();
            return (computation.await, Lookup::Hit);
        }
        if let Some(answer) = keep(&self.cache, &key, compute(self.quick_pace())) {
            self.counters.on_worker.inc();
            return (answer, Lookup::Miss);
        }
        let (computation, lookup) = self.join_or_start(key, compute);
        (computation.await, lookup)
    }

    /// How long an HTTP worker may try before it hands work to the pool.
    pub fn quick_pace(&self) -> Pace {
        Pace::Quick {
            effort: if self.pool.gate().is_full() { OVERLOAD_EFFORT } else { QUICK_EFFORT },
        }
    }

    /// The bytes and entries in the cache.
    pub fn cache_size(&self) -> (u64, u64) {
        self.cache.run_pending_tasks();
        (self.cache.weighted_size(), self.cache.entry_count())
    }

    fn join_or_start(
        &self,
        key: Bytes,
        compute: impl Fn(Pace) -> Result<Vec<u8>, Error> + Send + 'static,
    ) -> (Shared<Computation>, Lookup) {
        let mut in_flight = self.in_flight();
        in_flight.retain(|_, computation| computation.upgrade().is_some());
        // Another worker may have started the same work during this one's quick try, or ended it.
        if let Some(computation) = in_flight.get(&key).and_then(WeakShared::upgrade) {
            self.counters.shared.inc();
            return (computation, Lookup::Hit);
        }
        if let Some(answer) = self.cache.get(&key) {
            self.counters.cache_hits.inc();
            return (std::future::ready(answer).boxed().shared(), Lookup::Hit);
        }
        let computation = self.on_pool(key.clone(), compute).shared();
        in_flight.extend(computation.downgrade().map(|weak| (key, weak)));
        (computation, Lookup::Miss)
    }

    fn on_pool(
        &self,
        key: Bytes,
        compute: impl Fn(Pace) -> Result<Vec<u8>, Error> + Send + 'static,
    ) -> Computation {
        let (pool, cache, deadline) = (self.pool.clone(), self.cache.clone(), self.deadline);
        let started = self.counters.on_pool.clone();
        let work = move |cancelled| {
            started.inc();
            // Each request that waits has its own deadline. This one is for the work as a whole.
            let pace = Pace::Watched { cancelled, deadline: Instant::now() + deadline };
            keep(&cache, &key, compute(pace)).unwrap_or_else(|| Err(Failure::deadline_exceeded()))
        };
        Box::pin(async move { pool.turn().await?.start(work).await? })
    }

    fn in_flight(&self) -> MutexGuard<'_, HashMap<Bytes, WeakShared<Computation>>> {
        self.in_flight.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Caches and returns a finished result. `None` if the work was interrupted.
fn keep(
    cache: &Cache<Bytes, Answer>,
    key: &Bytes,
    result: Result<Vec<u8>, Error>,
) -> Option<Answer> {
    let answer = match result {
        Err(error) if error.code() == ErrorCode::Interrupted => return None,
        result => result.map(exact).map_err(Failure::from),
    };
    cache.insert(key.clone(), answer.clone());
    if weight(key, &answer) >= LARGE_ENTRY {
        cache.run_pending_tasks();
    }
    Some(answer)
}

/// Without spare capacity, which the cache would hold but not weigh.
fn exact(bytes: Vec<u8>) -> Bytes {
    if bytes.len() < LARGE_ENTRY {
        // Shrinking in place would leave the heap full of small holes.
        Bytes::copy_from_slice(&bytes)
    } else {
        bytes.into_boxed_slice().into()
    }
}

fn weight(key: &Bytes, answer: &Answer) -> usize {
    let json = answer.as_deref().unwrap_or_else(|failure| failure.json());
    key.len() + json.len() + ENTRY_OVERHEAD
}

#[cfg(test)]
mod tests;
