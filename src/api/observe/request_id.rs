//! A name for each request, to find it by in logs.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use actix_web::http::header::HeaderValue;

/// Random keys, so that ids differ between replicas and do not show how many came before.
static SCRAMBLER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
static ISSUED: AtomicU64 = AtomicU64::new(0);

/// The client's id if it is safe to put in a header and a log, else a new one.
pub(super) fn echoed_or_new(offered: Option<&HeaderValue>) -> HeaderValue {
    offered.filter(|id| is_tame(id.as_bytes())).cloned().unwrap_or_else(|| {
        let id = SCRAMBLER.hash_one(ISSUED.fetch_add(1, Ordering::Relaxed));
        format!("{id:016x}").try_into().expect("an id is ASCII")
    })
}

fn is_tame(id: &[u8]) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
    (1..=64).contains(&id.len()) && id.iter().all(is_plain)
}
