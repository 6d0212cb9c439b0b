//! A line is the best move of each position in turn.

use serde_json::Value;

use super::{Checker, after};
use crate::client::{everything, list, page};
use crate::reference::{Game, Play};

impl Checker {
    pub(super) fn line(&mut self, start: &Game, play: Play) {
        let position = start.json(play);
        let reply = self.client.line(&position, &everything());
        let line = list(&reply["line"]);
        assert_eq!(reply["position"], position);
        assert_eq!(reply["complete"], true, "{position}");
        assert_eq!(reply["next_offset"], Value::Null, "{position}");

        let mut game = start.clone();
        for (played, entry) in line.iter().enumerate() {
            let solved = self.client.judge(&game.json(play));
            self.analysis(&solved, &game, play);
            assert_eq!(entry["move"], solved["best_move"]["move"], "{position}: move {played}");
            if !solved["remoteness"].is_null() {
                assert_eq!(solved["remoteness"], line.len() - played, "{position}");
            }
            let next = after(&game, &entry["move"]);
            self.entry(entry, &game, &next, play);
            game = next;
        }
        assert!(game.options().is_empty(), "the line from {position} stops at {game:?}");

        let half = line.len() / 2;
        if half > 0 {
            let head = self.client.line(&position, &page(0, half));
            assert_eq!(list(&head["line"]), &line[..half], "{position}");
            assert_eq!(head["complete"], false, "{position}");
            assert_eq!(head["next_offset"], half, "{position}");
            let tail = self.client.line(&position, &page(half as u128, line.len() - half));
            assert_eq!(list(&tail["line"]), &line[half..], "{position}");
            assert_eq!(tail["complete"], true, "{position}");
            assert_eq!(tail["next_offset"], Value::Null, "{position}");
        }
    }
}
