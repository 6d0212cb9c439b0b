//! From bytes to text, whichever editor or shell saved them.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// Follows a byte-order mark. A byte that makes no character becomes the replacement character.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // JSON starts with an ASCII character, so a zero byte beside it shows UTF-16 with no mark.
    let unmarked = match bytes {
        [1..=0x7f, 0, ..] => UTF_16LE,
        [0, 1..=0x7f, ..] => UTF_16BE,
        _ => UTF_8,
    };
    unmarked.decode(bytes).0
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
        ];
        for form in forms {
            assert_eq!(decode(&form), text, "{form:?}");
        }
        assert!(crate::input::names::same(&decode(b"mis\xe8re"), "misere"), "Latin-1");
    }
}
