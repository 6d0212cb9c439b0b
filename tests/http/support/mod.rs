//! The real binary on a free port, and a small HTTP client to talk to it.

mod client;
mod server;

use std::io::{Read, Write};
use std::time::{Duration, Instant};

pub use client::{Connection, Response};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
pub use server::{Server, command};

/// How long a test waits for something that must happen. It only keeps a failure from hanging.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub const NIM: &str = r#"{"game":"nim","heaps":[5,4,3,4]}"#;

/// A Nim position of `count` heaps, whose body and reply grow with it.
pub fn many_heaps(count: u64) -> String {
    let heaps: Vec<_> = (0..count).map(|index| 1_000_000 + index * index).collect();
    serde_json::json!({"game": "nim", "heaps": heaps}).to_string()
}

pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < PATIENCE, "it never happened that {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn gunzip(bytes: &[u8]) -> Vec<u8> {
    let mut contents = Vec::new();
    GzDecoder::new(bytes).read_to_end(&mut contents).unwrap();
    contents
}

/// Flags under which [`endless`] is a legal request.
pub const UNLIMITED_WORK: [&str; 4] =
    ["--request-work", "1000000000000000000", "--table-work", "1000000000000000000"];

/// A position that takes longer than any test: a long table with no period and no sparse space.
/// Each `variant` is another game, so that they share nothing.
pub fn endless(variant: u32) -> String {
    format!(
        r#"{{"game":"octal","code":"0.000777777777777777777777777777{variant:o}","heaps":[1000000]}}"#
    )
}
