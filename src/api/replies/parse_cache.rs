//! Short requests that have come more than once, by their bytes. To read one again would cost
//! about as much as the rest of its handling.

use hashbrown::DefaultHashBuilder;
use moka::policy::EvictionPolicy;
use moka::sync::Cache;

use super::cache::{CacheKey, ENTRY_OVERHEAD};
use crate::solver::Route;

const MAX_TEXT_BYTES: usize = 1024;

/// A request as it was sent.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct RawRequest(Vec<u8>);

impl RawRequest {
    /// `None` unless it is short.
    pub fn of(route: Route, query: &str, body: &[u8]) -> Option<Self> {
        // A query string holds no space, so this can be split in one way only.
        let joined = || Self([&[route as u8], query.as_bytes(), b" ", body].concat());
        (query.len() + body.len() <= MAX_TEXT_BYTES).then(joined)
    }
}

pub(crate) type ParseCache = Cache<RawRequest, CacheKey, DefaultHashBuilder>;

pub(super) fn with_capacity(bytes: u64) -> ParseCache {
    Cache::builder()
        .max_capacity(bytes)
        .weigher(|raw: &RawRequest, key: &CacheKey| {
            (raw.0.len() + key.bytes + ENTRY_OVERHEAD) as u32
        })
        .eviction_policy(EvictionPolicy::lru())
        .build_with_hasher(DefaultHashBuilder::default())
}
