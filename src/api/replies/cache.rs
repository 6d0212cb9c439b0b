//! The reply cache.

use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::sync::{Arc, LazyLock};

use actix_web::web::Bytes;
use hashbrown::DefaultHashBuilder;
use moka::policy::EvictionPolicy;
use moka::sync::Cache;

use crate::api::failure::Failure;
use crate::error::{Error, ErrorCode};

/// What moka and the allocator add to each entry.
const ENTRY_OVERHEAD: usize = 400;

/// After an entry of this size the cache evicts at once, not when it next tidies up.
const LARGE_ENTRY: usize = 32 << 10;

/// A reply's JSON, or a failure. The solver's refusals are cached too, since they can be as costly.
pub(crate) type Reply = Result<Bytes, Failure>;

/// A request in canonical form, or as it was sent. It is hashed once, for all its lookups.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct CacheKey {
    hash: u64,
    bytes: Arc<[u8]>,
}

impl From<Vec<u8>> for CacheKey {
    fn from(bytes: Vec<u8>) -> Self {
        static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        Self { hash: HASHER.hash_one(&bytes), bytes: bytes.into() }
    }
}

impl Hash for CacheKey {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.hash);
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
        self.0.get(&key.hash).filter(|(stored, _)| stored == key).map(|(_, answer)| answer)
    }

    /// Stores and returns a finished result. `None` if the work was interrupted.
    pub fn store(&self, key: &CacheKey, result: Result<Vec<u8>, Error>) -> Option<Reply> {
        let answer = match result {
            Err(error) if error.code() == ErrorCode::Interrupted => return None,
            result => result.map(shrink).map_err(Failure::from),
        };
        self.put(key, &answer);
        Some(answer)
    }

    pub fn put(&self, key: &CacheKey, answer: &Reply) {
        self.0.insert(key.hash, (key.clone(), answer.clone()));
        if weight(key, answer) >= LARGE_ENTRY {
            self.0.run_pending_tasks();
        }
    }

    /// Its bytes and its entries.
    pub fn size(&self) -> (u64, u64) {
        self.0.run_pending_tasks();
        (self.0.weighted_size(), self.0.entry_count())
    }
}

/// Without spare capacity, which the cache would hold but not weigh.
fn shrink(bytes: Vec<u8>) -> Bytes {
    if bytes.len() < LARGE_ENTRY {
        // Shrinking in place would leave the heap full of small holes.
        Bytes::copy_from_slice(&bytes)
    } else {
        bytes.into_boxed_slice().into()
    }
}

fn weight(key: &CacheKey, answer: &Reply) -> usize {
    let json = answer.as_deref().unwrap_or_else(|failure| failure.json());
    key.bytes.len() + json.len() + ENTRY_OVERHEAD
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_equal_hash_is_not_a_hit() {
        let (cache, key) = (ReplyCache::new(10_000), CacheKey::from(vec![1]));
        cache.store(&key, Ok(vec![]));
        assert!(cache.get(&key).is_some());
        assert!(cache.get(&CacheKey { hash: key.hash, bytes: [2].into() }).is_none());
    }

    #[test]
    fn evicted_keys_are_freed() {
        let cache = ReplyCache::new(4 * LARGE_ENTRY as u64);
        let keys: Vec<_> = (0..40).map(|byte| CacheKey::from(vec![byte; LARGE_ENTRY])).collect();
        for key in &keys {
            cache.store(key, Ok(vec![]));
        }
        // moka frees an entry only once no thread can be reading it, which tidying up finds out.
        let all_but_the_kept_are_freed = (0..5000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(1));
            let (_, entries) = cache.size();
            keys.iter().filter(|key| Arc::strong_count(&key.bytes) > 1).count() as u64 == entries
        });
        assert!(all_but_the_kept_are_freed);
    }
}
