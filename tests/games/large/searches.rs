//! Misère play by search, at the sizes that are promised.

use super::consistent;
use crate::check::Checker;
use crate::client::Client;
use crate::reference::{Game, Play};
use crate::samples::circular;

#[test]
fn kayles_with_40_tokens_and_grundys_game_with_50_agree_with_the_reference() {
    let mut checker = Checker::new();
    checker.solve_and_moves(&Game::Kayles(vec![40]), Play::Misere);
    checker.solve_and_moves(&Game::Grundy(vec![50]), Play::Misere);
}

#[test]
fn the_same_game_under_two_names_has_one_value() {
    let client = Client::new();
    // With a `max_take` of 3 this sets the Circular Nim rule against a search.
    for (max_take, rows) in [(2, &[40][..]), (3, &[40]), (4, &[5, 10, 25]), (32, &[40])] {
        let code = format!("0.{}", "7".repeat(max_take as usize));
        let as_octal = client.judge(&Game::Octal { heaps: rows.to_vec(), code }.json(Play::Misere));
        let as_rows = client.judge(&circular(&[], rows, max_take).json(Play::Misere));
        for key in ["outcome", "grundy", "normal_grundy"] {
            assert_eq!(as_rows[key], as_octal[key], "{key} of {rows:?}, taking up to {max_take}");
        }
    }
}

#[test]
fn other_searches_are_consistent() {
    let client = Client::new();
    let games = [
        circular(&[15, 11], &[7], 4),
        Game::Octal { heaps: vec![18, 15], code: "4.37".into() },
        Game::DawsonsChess(vec![40]),
        Game::Subtraction { heaps: vec![40, 50, 61], takes: vec![1, 3, 4] },
        Game::Staircase(vec![4, 3, 5, 2, 3]),
    ];
    for game in games {
        consistent(&client, &game.json(Play::Misere));
    }
}
