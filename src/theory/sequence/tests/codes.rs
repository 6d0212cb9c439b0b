use super::*;
use crate::error::ErrorCode;

#[test]
fn codes_are_read_leniently_and_written_one_way() {
    let cases =
        [(".77", "0.77"), (" 0.770 ", "0.77"), ("4", "4.0"), ("4.", "4.0"), ("0.00", "0.0")];
    for (text, canonical) in cases {
        let code = OctalCode::parse(text).unwrap();
        assert_eq!(code.to_string(), canonical);
        assert_eq!(code, OctalCode::parse(canonical).unwrap());
    }
}

#[test]
fn digits_are_found_by_the_amount_taken() {
    let code = OctalCode::parse("4.013").unwrap();
    assert_eq!([0, 1, 2, 3, 4, 99].map(|take| code.digit(take)), [4, 0, 1, 3, 0, 0]);
    assert_eq!((code.max_take(), code.splits()), (3, true));
    assert!(!OctalCode::parse("0.123").unwrap().splits());
    assert_eq!(OctalCode::sevens(32), OctalCode::parse(&format!(".{}", "7".repeat(32))).unwrap());
}

#[test]
fn a_bad_code_is_refused_with_its_cause() {
    let cases = [
        ("", "no digits"),
        (".", "no digits"),
        ("77", "0 or 4"),
        ("1.7", "0 or 4"),
        ("0.78", "'8'"),
        ("0.7.7", "'.'"),
        ("-0.7", "'-'"),
        ("0.7é", "'é'"),
    ];
    for (text, cause) in cases {
        let error = OctalCode::parse(text).unwrap_err();
        assert_eq!(error.code(), ErrorCode::InvalidPosition);
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
    let too_long = OctalCode::parse(&format!("0.{}", "7".repeat(33))).unwrap_err();
    assert_eq!(too_long.limit(), Some("code_digits"));
}
