//! Writing replies as JSON.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter};
use serde_json::value::RawValue;

/// The largest integer that JavaScript reads exactly, and tells from the next.
const LARGEST_SAFE: u128 = (1 << 53) - 1;

struct BigAsString;

impl Formatter for BigAsString {
    fn write_u64<W: ?Sized + Write>(&mut self, writer: &mut W, value: u64) -> io::Result<()> {
        self.write_u128(writer, value.into())
    }

    fn write_i64<W: ?Sized + Write>(&mut self, writer: &mut W, value: i64) -> io::Result<()> {
        let quote = if u128::from(value.unsigned_abs()) > LARGEST_SAFE { "\"" } else { "" };
        write!(writer, "{quote}{value}{quote}")
    }

    fn write_u128<W: ?Sized + Write>(&mut self, writer: &mut W, value: u128) -> io::Result<()> {
        if value > LARGEST_SAFE {
            write!(writer, "\"{value}\"")
        } else {
            CompactFormatter.write_u64(writer, value as u64)
        }
    }
}

/// `writer` never fails: it is memory, or a count.
pub(super) fn write(writer: impl Write, value: &impl Serialize, big_as_string: bool) {
    let written = if big_as_string {
        value.serialize(&mut serde_json::Serializer::with_formatter(writer, BigAsString))
    } else {
        serde_json::to_writer(writer, value)
    };
    written.expect("replies have string keys and are written to memory");
}

/// What [`write`] gives, to be written again as it stands.
pub(super) fn raw(value: &impl Serialize, big_as_string: bool) -> Box<RawValue> {
    if !big_as_string {
        // This skips the second pass, which checks the JSON, but takes no formatter.
        return serde_json::value::to_raw_value(value).expect("replies have string keys");
    }
    let mut json = Vec::new();
    write(&mut json, value, big_as_string);
    serde_json::from_slice(&json).expect("it has just been written as JSON")
}

/// How many bytes [`write`] gives.
pub(super) fn size(value: &impl Serialize, big_as_string: bool) -> u64 {
    struct Counter(u64);

    impl Write for Counter {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 += bytes.len() as u64;
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut counter = Counter(0);
    write(&mut counter, value, big_as_string);
    counter.0
}
