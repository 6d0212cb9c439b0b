//! Octal games: a code says how many tokens a move may take, and in how many heaps it may leave
//! the rest.

mod rules;

pub(super) use rules::Octal;
use rules::OctalSetup;

use super::GameInfo;
use super::game::Game;
use crate::engine::SEARCH_HEAP;
use crate::error::Result;
use crate::limits::HEAPS;
use crate::theory::{CODE_DIGITS, OctalCode};

const PRESET: GameInfo =
    GameInfo { sequence_fields: Some(&[]), limits: &[HEAPS, SEARCH_HEAP], ..GameInfo::DEFAULT };

impl Game for Octal {
    type Setup = OctalSetup;

    const INFO: GameInfo = GameInfo {
        name: "octal",
        aliases: &["octal_game"],
        title: "Octal game",
        rules: "The code's digit at place k says what taking k tokens from one heap may leave of \
                it: add 1 for nothing, 2 for one heap and 4 for two heaps. A 4 before the point \
                lets a heap be split without taking any.",
        sequence_fields: Some(&["code"]),
        limits: &[HEAPS, CODE_DIGITS, SEARCH_HEAP],
        example: r#"{"game":"octal","code":"0.777","heaps":[7,10]}"#,
        ..GameInfo::DEFAULT
    };

    const PRESETS: &[GameInfo] = &[
        GameInfo {
            name: "kayles",
            title: "Kayles",
            rules: "Knock down one pin, or two adjacent pins, anywhere in one row: the octal game \
                    0.77.",
            fixed_fields: &[("code", r#""0.77""#)],
            example: r#"{"game":"kayles","heaps":[5,7]}"#,
            ..PRESET
        },
        GameInfo {
            name: "dawsons_kayles",
            title: "Dawson's Kayles",
            rules: "Knock down two adjacent pins anywhere in one row: the octal game 0.07.",
            fixed_fields: &[("code", r#""0.07""#)],
            example: r#"{"game":"dawsons_kayles","heaps":[6,10,12]}"#,
            ..PRESET
        },
        GameInfo {
            name: "dawsons_chess",
            title: "Dawson's Chess",
            rules: "Remove one token from a row, together with any neighbours it has: the octal \
                    game 0.137.",
            fixed_fields: &[("code", r#""0.137""#)],
            example: r#"{"game":"dawsons_chess","heaps":[7,11]}"#,
            ..PRESET
        },
    ];

    fn from_setup(OctalSetup { heaps, code }: OctalSetup) -> Result<Self> {
        let code = OctalCode::parse(&code).map_err(|error| error.at("code"))?;
        Ok(Self { heaps, code, is_preset: false })
    }

    fn into_preset(self) -> Self {
        Self { is_preset: true, ..self }
    }

    fn heap_count(&self) -> usize {
        self.heaps.len()
    }
}
