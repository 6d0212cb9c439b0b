//! The reply cache.

use std::hash::BuildHasher;
use std::sync::{Arc, LazyLock};

use actix_web::web::Bytes;
use hashbrown::DefaultHashBuilder;
use moka::policy::EvictionPolicy;
use moka::sync::Cache;

use crate::api::failure::Failure;
use crate::error::{Error, ErrorCode};
use crate::solver::Request;

/// What moka and the allocator add to each entry.
const ENTRY_OVERHEAD: usize = 400;

/// After an entry of this size the cache evicts at once, not when it next tidies up.
const LARGE_ENTRY: usize = 32 << 10;

/// A reply's body, or a failure. The solver's refusals are cached too, since they can be as costly.
pub(crate) type Reply = Result<Bytes, Failure>;

/// A request as it was understood. It is hashed once, for all its lookups.
#[derive(Debug, Clone)]
pub(crate) struct CacheKey {
    pub(super) hash: u64,
    pub request: Arc<Request>,
    /// An upper estimate of the request's size in memory.
    bytes: usize,
}

impl CacheKey {
    pub fn new(request: Request, text_length: usize) -> Self {
        static HASHER: LazyLock<DefaultHashBuilder> = LazyLock::new(Default::default);
        // `0,` can become a circle of 56 bytes, but a position has at most 500,000 of those.
        let bytes = (28 * text_length).min(28_000_000 + text_length);
        Self { hash: HASHER.hash_one(&request), request: request.into(), bytes }
    }
}

/// Replies up to a weight in bytes. The least recently used go first. Clones share them.
///
/// moka is given only the hash as its key, because it holds an evicted key until it next rehashes,
/// and ours can be megabytes. The whole key lies beside the answer, and a lookup compares it.
#[derive(Clone)]
pub(super) struct ReplyCache(Cache<u64, (CacheKey, Reply), DefaultHashBuilder>);

impl ReplyCache {
    pub fn new(bytes: u64) -> Self {
        let builder = Cache::builder()
            .max_capacity(bytes)
            .weigher(|_, (key, answer): &(CacheKey, Reply)| {
                weight(key, answer).try_into().unwrap_or(u32::MAX)
            })
            .eviction_policy(EvictionPolicy::lru());
        Self(builder.build_with_hasher(DefaultHashBuilder::default()))
    }

    pub fn get(&self, key: &CacheKey) -> Option<Reply> {
        self.0
            .get(&key.hash)
            .filter(|(stored, _)| stored.request == key.request)
            .map(|(_, answer)| answer)
    }

    /// Stores and returns a finished result. `None` if the work was interrupted.
    pub fn store(&self, key: &CacheKey, result: Result<Vec<u8>, Error>) -> Option<Reply> {
        let answer = match result {
            Err(error) if error.code() == ErrorCode::Interrupted => return None,
            // A copy has no spare capacity, which the cache would hold but not weigh.
            result => result.map(|body| Bytes::copy_from_slice(&body)).map_err(Failure::from),
        };
        self.0.insert(key.hash, (key.clone(), answer.clone()));
        if weight(key, &answer) >= LARGE_ENTRY {
            self.0.run_pending_tasks();
        }
        Some(answer)
    }

    /// Its bytes and its entries.
    pub fn size(&self) -> (u64, u64) {
        self.0.run_pending_tasks();
        (self.0.weighted_size(), self.0.entry_count())
    }
}

fn weight(key: &CacheKey, answer: &Reply) -> usize {
    let body = answer.as_deref().unwrap_or_else(|failure| failure.json());
    key.bytes + body.len() + ENTRY_OVERHEAD
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::replies::tests::key;

    #[test]
    fn an_equal_hash_is_not_a_hit() {
        let cache = ReplyCache::new(10_000);
        cache.store(&key(1), Ok(vec![]));
        assert!(cache.get(&key(1)).is_some());
        assert!(cache.get(&CacheKey { hash: key(1).hash, ..key(2) }).is_none());
    }

    #[test]
    fn evicted_keys_are_freed() {
        let cache = ReplyCache::new(4 * LARGE_ENTRY as u64);
        let keys: Vec<_> = (0..40).map(|n| CacheKey { bytes: LARGE_ENTRY, ..key(n) }).collect();
        for key in &keys {
            cache.store(key, Ok(vec![]));
        }
        // moka frees an entry only once no thread can be reading it, which tidying up finds out.
        let all_but_the_kept_are_freed = (0..5000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(1));
            let (_, entries) = cache.size();
            keys.iter().filter(|key| Arc::strong_count(&key.request) > 1).count() as u64 == entries
        });
        assert!(all_but_the_kept_are_freed);
    }
}
