//! From bytes to text, whichever editor or shell saved them.

use std::borrow::Cow;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Reads UTF-8 or UTF-16, with or without a byte-order mark, and anything else as Latin-1.
///
/// No guess here can change an answer: every valid name is ASCII but for the accent in `misère`,
/// so a wrongly decoded character is refused later, with its place.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes).into(),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes).into(),
        // JSON starts with an ASCII character, so a zero byte beside it shows the byte order.
        [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes).into(),
        [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes).into(),
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.trim_start_matches(BYTE_ORDER_MARK).into(),
            Err(_) => {
                let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
                bytes.utf8_chunks().flat_map(utf8_or_latin1).collect()
            }
        },
    }
}

fn utf8_or_latin1(chunk: std::str::Utf8Chunk<'_>) -> impl Iterator<Item = char> {
    chunk.valid().chars().chain(chunk.invalid().iter().copied().map(char::from))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    char::decode_utf16(pairs.iter().copied().map(unit))
        .map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER))
        .chain(odd_byte.iter().copied().map(char::from))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "{\"play\":\"misère\"}";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let forms = [
            text.as_bytes().to_vec(),
            [b"\xef\xbb\xbf", text.as_bytes()].concat(),
            [b"\xff\xfe", &little[..]].concat(),
            [b"\xfe\xff", &big[..]].concat(),
            little,
            big,
            b"{\"play\":\"mis\xe8re\"}".to_vec(),
        ];
        for form in forms {
            assert_eq!(decode(&form), text, "{form:?}");
        }
    }
}
