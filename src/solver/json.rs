//! Writing replies as JSON.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::{CompactFormatter, Formatter};

/// The largest integer that JavaScript reads exactly, and tells from the next.
const LARGEST_SAFE: u128 = (1 << 53) - 1;

/// JSON that [`write_json`] copies as it stands. serde_json's `RawValue` would do, but to make one
/// from the output of our own formatter means parsing it again.
#[derive(Debug, Clone)]
pub(super) struct WrittenJson(Box<[u8]>);

impl Serialize for WrittenJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

struct ReplyFormatter {
    big_as_string: bool,
}

impl ReplyFormatter {
    fn write_integer<W: ?Sized + Write>(
        &self,
        writer: &mut W,
        size: u128,
        write_digits: impl FnOnce(&mut W) -> io::Result<()>,
    ) -> io::Result<()> {
        if size <= LARGEST_SAFE || !self.big_as_string {
            return write_digits(writer);
        }
        writer.write_all(b"\"")?;
        write_digits(writer)?;
        writer.write_all(b"\"")
    }
}

impl Formatter for ReplyFormatter {
    fn write_u64<W: ?Sized + Write>(&mut self, writer: &mut W, value: u64) -> io::Result<()> {
        // Most numbers in a reply are this small, and writing a fixed length needs no call.
        match value {
            0..10 => writer.write_all(&[b'0' + value as u8]),
            10..100 => writer.write_all(&[b'0' + value as u8 / 10, b'0' + value as u8 % 10]),
            _ => {
                self.write_integer(writer, value.into(), |it| CompactFormatter.write_u64(it, value))
            }
        }
    }

    fn write_i64<W: ?Sized + Write>(&mut self, writer: &mut W, value: i64) -> io::Result<()> {
        let size = value.unsigned_abs().into();
        self.write_integer(writer, size, |writer| CompactFormatter.write_i64(writer, value))
    }

    fn write_u128<W: ?Sized + Write>(&mut self, writer: &mut W, value: u128) -> io::Result<()> {
        self.write_integer(writer, value, |writer| CompactFormatter.write_u128(writer, value))
    }

    /// A reply has no bytes but those of a [`WrittenJson`].
    fn write_byte_array<W: ?Sized + Write>(&mut self, out: &mut W, json: &[u8]) -> io::Result<()> {
        out.write_all(json)
    }
}

/// Fails only if `writer` does.
pub(crate) fn write_json(
    writer: impl Write,
    value: &impl Serialize,
    big_as_string: bool,
) -> io::Result<()> {
    let formatter = ReplyFormatter { big_as_string };
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(writer, formatter))?)
}

/// `writer` never fails: it is memory, or a count.
pub(super) fn write(writer: impl Write, value: &impl Serialize, big_as_string: bool) {
    write_json(writer, value, big_as_string)
        .expect("replies have string keys and are written to memory");
}

/// What [`write`] gives, to be written again as it stands.
pub(super) fn raw(value: &impl Serialize, big_as_string: bool) -> WrittenJson {
    let mut json = Vec::with_capacity(256);
    write(&mut json, value, big_as_string);
    WrittenJson(json.into())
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
