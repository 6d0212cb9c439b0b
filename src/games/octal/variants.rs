//! The octal games that go by a name, and the one that takes any code.

use std::fmt::Debug;
use std::hash::Hash;

use super::SHAPE;
use crate::games::kit::{Field, GameInfo, Goals, HEAPS, Kind, SEARCH_HEAP};
use crate::theory::{CODE_DIGITS, Play};

pub(crate) trait Variant: Debug + Clone + Eq + Hash + Send + 'static {
    /// `None` if the position gives the code.
    const CODE: Option<&'static str>;
    const INFO: GameInfo;
}

const fn named(
    name: &'static str,
    title: &'static str,
    rules: &'static str,
    example: &'static str,
) -> GameInfo {
    GameInfo {
        name,
        aliases: &[],
        title,
        rules,
        default_play: Play::Normal,
        goals: Goals::LAST_MOVE,
        fields: &[Field::HEAPS],
        moves: &[SHAPE],
        sequence_fields: Some(&[]),
        limits: &[HEAPS, SEARCH_HEAP],
        example,
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum AnyCode {}

impl Variant for AnyCode {
    const CODE: Option<&'static str> = None;
    const INFO: GameInfo = GameInfo {
        aliases: &["octal_game"],
        fields: &[
            Field::HEAPS,
            Field::required("code", Kind::Text, "The game's octal code, such as `0.77` or `4.07`."),
        ],
        sequence_fields: Some(&["code"]),
        limits: &[HEAPS, CODE_DIGITS, SEARCH_HEAP],
        ..named(
            "octal",
            "Octal game",
            "The code's digit at place k says what taking k tokens from one heap may leave of it: \
             add 1 for nothing, 2 for one heap and 4 for two heaps. A 4 before the point lets a \
             heap be split without taking any.",
            r#"{"game":"octal","code":"0.777","heaps":[7,10]}"#,
        )
    };
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Kayles {}

impl Variant for Kayles {
    const CODE: Option<&'static str> = Some("0.77");
    const INFO: GameInfo = named(
        "kayles",
        "Kayles",
        "Knock down one pin, or two adjacent pins, anywhere in one row: the octal game 0.77.",
        r#"{"game":"kayles","heaps":[5,7]}"#,
    );
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum DawsonsKayles {}

impl Variant for DawsonsKayles {
    const CODE: Option<&'static str> = Some("0.07");
    const INFO: GameInfo = named(
        "dawsons_kayles",
        "Dawson's Kayles",
        "Knock down two adjacent pins anywhere in one row: the octal game 0.07.",
        r#"{"game":"dawsons_kayles","heaps":[6,10,12]}"#,
    );
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum DawsonsChess {}

impl Variant for DawsonsChess {
    const CODE: Option<&'static str> = Some("0.137");
    const INFO: GameInfo = named(
        "dawsons_chess",
        "Dawson's Chess",
        "Remove one token from a row, together with any neighbours it has: the octal game 0.137.",
        r#"{"game":"dawsons_chess","heaps":[7,11]}"#,
    );
}
