//! gzip, in both directions.

use std::io::{Read, Write};

use actix_web::http::header::{self, AcceptEncoding, Encoding, Preference, Quality};
use actix_web::{HttpMessage, HttpRequest};
use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;

use crate::api::failure::{Failure, Result};

/// Whether the request says that its body is gzip. Any other encoding is refused.
pub(super) fn is_gzipped(request: &HttpRequest) -> Result<bool> {
    let mut gzipped = false;
    for value in request.headers().get_all(header::CONTENT_ENCODING) {
        match value.as_bytes().trim_ascii().to_ascii_lowercase().as_slice() {
            b"" | b"identity" => {}
            b"gzip" | b"x-gzip" if !gzipped => gzipped = true,
            _ => return Err(Failure::unsupported_encoding()),
        }
    }
    Ok(gzipped)
}

/// `None`, as soon as it is known, if the contents are larger than `limit`.
pub(super) fn inflate(gzip: &[u8], limit: usize) -> Result<Option<Vec<u8>>> {
    let mut contents = Vec::new();
    match MultiGzDecoder::new(gzip).take(limit as u64 + 1).read_to_end(&mut contents) {
        Ok(length) => Ok((length <= limit).then_some(contents)),
        Err(error) => Err(Failure::unreadable_body(format_args!(
            "The body is not the gzip that its Content-Encoding promises: {error}. \
             Compress it again, or leave the header out."
        ))),
    }
}

pub(crate) fn accepts_gzip(request: &HttpRequest) -> bool {
    let Some(AcceptEncoding(offers)) = request.get_header() else { return false };
    // Not `negotiate`, which takes `*` to mean that only the plain form is wanted.
    let find = |wanted| offers.iter().find(|offer| offer.item == wanted);
    let offer = find(Preference::Specific(Encoding::gzip())).or_else(|| find(Preference::Any));
    offer.is_some_and(|offer| offer.quality > Quality::ZERO)
}

/// One gzip stream, written in pieces.
pub(crate) struct Deflater(GzEncoder<Vec<u8>>);

const IN_MEMORY: &str = "writing to memory does not fail";

impl Deflater {
    pub fn new() -> Self {
        // Replies repeat themselves so much that the fastest level shrinks them well.
        Self(GzEncoder::new(Vec::new(), Compression::fast()))
    }

    /// The next part of the stream, from which a reader can inflate all of `piece`.
    pub fn push(&mut self, piece: &[u8]) -> Vec<u8> {
        self.0.write_all(piece).and_then(|()| self.0.flush()).expect(IN_MEMORY);
        std::mem::take(self.0.get_mut())
    }

    /// The rest of the stream.
    pub fn finish(mut self, last_piece: &[u8]) -> Vec<u8> {
        self.0.write_all(last_piece).and_then(|()| self.0.finish()).expect(IN_MEMORY)
    }
}
