//! The data of an explanation agree with the answer and with each other.

use serde_json::{Value, json};

use super::{Checker, is_sentence};
use crate::client::{explained, list, number};
use crate::reference::{Game, Play};

impl Checker {
    pub fn explanation(&mut self, game: &Game, play: Play) {
        let truth = self.reference.verdict(game, play);
        let reply = self.client.solve(&game.json(play), &explained());
        let why = &reply["explanation"];
        assert_eq!(reply["grundy"], truth.grundy, "{reply}");
        assert!(!list(&why["sentences"]).is_empty(), "{reply}");
        assert!(list(&why["sentences"]).iter().all(is_sentence), "{reply}");
        assert_eq!(why["parts_omitted"], 0, "{reply}");

        let mut values = Vec::new();
        for part in list(&why["parts"]) {
            let value = number(&part["value"]);
            assert_eq!(from_binary(&part["binary"]), value, "{reply}");
            if let Some(alone) = alone(deciding_part(game), part) {
                assert_eq!(value, self.reference.verdict(&alone, Play::Normal).grundy, "{reply}");
            }
            values.push(value);
        }
        if !values.is_empty() {
            assert_eq!(values.iter().fold(0, |sum, v| sum ^ v), truth.normal_grundy, "{reply}");
        }
        if !why["nim_sum"].is_null() {
            assert_eq!(why["nim_sum"]["value"], truth.normal_grundy, "{reply}");
            assert_eq!(from_binary(&why["nim_sum"]["binary"]), truth.normal_grundy, "{reply}");
            check_columns(list(&why["nim_sum"]["columns"]), &values);
        }

        match why["method"].as_str().unwrap() {
            "nim_sum" => assert_eq!(why["nim_sum"]["value"], truth.grundy, "{reply}"),
            "misere_rule" => assert!(!why["misere"].is_null(), "{reply}"),
            "search" | "safe_numbers" | "table" | "formula" | "quotient" => {}
            method => panic!("{method} is not a documented method"),
        }
        if !why["misere"].is_null() {
            assert_eq!(play, Play::Misere, "{reply}");
            assert_eq!(why["misere"]["correction"], truth.grundy ^ truth.normal_grundy, "{reply}");
        }

        if let &Game::TwentyOne { total, target, max_step } = deciding_part(game) {
            let safe = (total + 1..=target).filter(|&total| {
                let said = Game::TwentyOne { total, target, max_step };
                !self.reference.verdict(&said, play).mover_wins
            });
            assert_eq!(why["safe_numbers"], json!(safe.take(100).collect::<Vec<_>>()), "{reply}");
        } else {
            assert_eq!(why["safe_numbers"], Value::Null, "{reply}");
        }
    }
}

/// A sum with moves left in only one part is explained as that part.
fn deciding_part(game: &Game) -> &Game {
    let Game::Sum(parts) = game else { return game };
    match parts.iter().filter(|part| !part.options().is_empty()).collect::<Vec<_>>()[..] {
        [only] => deciding_part(only),
        _ => game,
    }
}

fn from_binary(digits: &Value) -> u64 {
    u64::from_str_radix(digits.as_str().unwrap(), 2).unwrap()
}

fn check_columns(columns: &[Value], values: &[u64]) {
    let places = values.iter().map(|value| 64 - value.leading_zeros()).max().unwrap_or(0);
    assert!(columns.len() >= places as usize, "{columns:?} for {values:?}");
    for (bit, column) in columns.iter().rev().enumerate() {
        let ones = values.iter().filter(|&value| value >> bit & 1 == 1).count();
        assert_eq!(*column, json!({"place": 1u64 << bit, "ones": ones, "odd": ones % 2 == 1}));
    }
}

/// The game that one part of an explanation stands for, where its size says so.
fn alone(game: &Game, part: &Value) -> Option<Game> {
    let heaps = vec![part["size"].as_u64()?];
    Some(match game {
        Game::Nim(_) | Game::Poker { .. } | Game::Northcott { .. } => Game::Nim(heaps),
        Game::Subtraction { takes, .. } => Game::Subtraction { heaps, takes: takes.clone() },
        Game::Octal { code, .. } => Game::Octal { heaps, code: code.clone() },
        Game::Kayles(_) => Game::Kayles(heaps),
        Game::DawsonsKayles(_) => Game::DawsonsKayles(heaps),
        Game::DawsonsChess(_) => Game::DawsonsChess(heaps),
        Game::Grundy(_) => Game::Grundy(heaps),
        &Game::Circular { max_take, .. } if part["label"].as_str()?.starts_with("row") => {
            Game::Circular { circles: Vec::new(), rows: heaps, max_take }
        }
        _ => return None,
    })
}
