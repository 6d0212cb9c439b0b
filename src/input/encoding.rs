//! From bytes to text.

use std::borrow::Cow;

use crate::error::{Error, Result};

/// UTF-8, or the encoding that a byte-order mark names. Anything else is refused.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    decode_from_line(bytes, 1)
}

/// As [`decode`], for bytes that start on line `first_line` of their input.
pub(crate) fn decode_from_line(bytes: &[u8], first_line: usize) -> Result<Cow<'_, str>> {
    let (text, encoding, is_broken) = encoding_rs::UTF_8.decode(bytes);
    if !is_broken {
        return Ok(text);
    }
    // The decoder leaves a replacement character where it met the fault.
    let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
    let line = first_line + before.matches('\n').count();
    let column = 1 + before.chars().rev().take_while(|&character| character != '\n').count();
    Err(Error::undecodable(encoding.name(), line, column))
}

#[cfg(test)]
mod tests {
    use super::decode;

    const TEXT: &str = "{\n\"play\":\"misère\"}";

    #[test]
    fn a_byte_order_mark_is_followed() {
        let little: Vec<u8> = TEXT.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = TEXT.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let forms = [
            TEXT.as_bytes().to_vec(),
            [b"\xef\xbb\xbf", TEXT.as_bytes()].concat(),
            [b"\xff\xfe", &little[..]].concat(),
            [b"\xfe\xff", &big[..]].concat(),
        ];
        for form in forms {
            assert_eq!(decode(&form).unwrap(), TEXT, "{form:?}");
        }
    }

    #[test]
    fn bytes_that_make_no_character_are_refused_with_their_place() {
        let latin_1: Vec<u8> = TEXT.chars().map(|character| character as u8).collect();
        for (bytes, encoding, place) in
            [(&latin_1[..], "not UTF-8", (2, 12)), (b"\xff\xfe{\0}", "not UTF-16LE", (1, 2))]
        {
            let error = decode(bytes).unwrap_err();
            assert!(error.to_string().contains(encoding), "{error}");
            assert_eq!(error.line_and_column(), Some(place));
        }
    }
}
