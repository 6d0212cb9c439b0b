//! Compares the library's replies with the reference, field by field.

mod explanation;
mod line;
mod paging;
mod play;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::client::{Client, everything, list, read, to_json};
use crate::reference::{Circle, Game, Play, Reference, Verdict};

pub struct Checker {
    pub client: Client,
    pub reference: Reference,
}

impl Checker {
    pub fn new() -> Self {
        Self { client: Client::new(), reference: Reference::default() }
    }

    /// Every route and option, in every convention that the game has.
    pub fn all_routes(&mut self, game: &Game) {
        self.answers(game);
        for &play in game.plays() {
            self.paging(game, play);
            self.legality(game, play);
            self.line(game, play);
        }
    }

    /// The solve reply, its explanation and the list of legal moves, in every convention.
    pub fn answers(&mut self, game: &Game) {
        for &play in game.plays() {
            self.solve_and_moves(game, play);
            self.explanation(game, play);
        }
    }

    pub fn solve_and_moves(&mut self, game: &Game, play: Play) {
        let position = game.json(play);
        assert_eq!(to_json(read(&position).unwrap()), position, "a reply's position reads back");
        let solved = self.client.solve(&position, &everything());
        self.analysis(&solved, game, play);
        assert_eq!(solved["next_offset"], Value::Null, "{position}");

        let listed = self.client.moves(&position, &everything());
        let entries = list(&listed["moves"]);
        let mut unlisted: BTreeMap<_, _> =
            game.moves().into_iter().map(|(step, after)| (step.to_string(), after)).collect();
        assert_eq!(listed["position"], position);
        assert_eq!(listed["move_count"], unlisted.len(), "{position}");
        assert_eq!(listed["next_offset"], Value::Null, "{position}");
        for entry in entries {
            let Some(after) = unlisted.remove(&entry["move"].to_string()) else {
                panic!("{position} lists an illegal or repeated move: {entry}");
            };
            let truth = self.entry(entry, game, &after, play);
            assert_eq!(entry["grundy"], truth.grundy, "{position}: {entry}");
            assert_eq!(entry["normal_grundy"], truth.normal_grundy, "{position}: {entry}");
            check_remoteness(entry, &after, truth);
        }
        assert!(unlisted.is_empty(), "{position} does not list {:?}", unlisted.keys());

        // The winning moves are the head of that list, so each has been checked.
        let winning = list(&solved["winning_moves"]);
        assert_eq!(solved["winning_move_count"], winning.len(), "{position}");
        for (index, entry) in entries.iter().enumerate() {
            assert_eq!(entry["wins"], index < winning.len(), "{position}: move {index}");
        }
        for (winning, entry) in winning.iter().zip(entries) {
            for key in ["move", "wins", "text", "position", "reversible", "say"] {
                assert_eq!(winning[key], entry[key], "{position}: {key}");
            }
        }
    }

    /// Everything in a solve reply but its page of winning moves.
    fn analysis(&mut self, reply: &Value, game: &Game, play: Play) {
        let position = game.json(play);
        let truth = self.reference.verdict(game, play);
        let moves = game.moves();
        let wins = |(_, after): &&(Value, Game)| !self.reference.verdict(after, play).mover_wins;
        let winner = game.mover().map(|side| if truth.mover_wins { side } else { side.other() });
        let expected = json!({
            "position": position,
            "outcome": if truth.mover_wins { "N" } else { "P" },
            "grundy": truth.grundy,
            "normal_grundy": truth.normal_grundy,
            "game_over": moves.is_empty(),
            "winner": winner.map(|side| side.name()),
            "winning_move_count": moves.iter().filter(wins).count(),
        });
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(&reply[key], value, "{key} of {position}");
        }
        assert_eq!(truth.grundy != 0, truth.mover_wins, "{position}");
        assert!(is_sentence(&reply["summary"]), "{reply}");
        check_remoteness(reply, game, truth);

        let best = &reply["best_move"];
        assert_eq!(best.is_null(), moves.is_empty(), "{position}");
        if !best.is_null() {
            let next = self.entry(best, game, &after(game, &best["move"]), play);
            assert_eq!(next.mover_wins, !truth.mover_wins, "best move of {position}");
            if !reply["remoteness"].is_null() {
                assert_eq!(next.remoteness + 1, truth.remoteness, "best move of {position}");
            }
        }
    }

    /// Checks the fields that every entry has, and returns the truth about the position after it.
    fn entry(&mut self, entry: &Value, before: &Game, after: &Game, play: Play) -> Verdict {
        let truth = self.reference.verdict(after, play);
        assert_eq!(entry["position"], after.json(play), "{before:?}: {entry}");
        assert_eq!(entry["wins"], !truth.mover_wins, "{before:?}: {entry}");
        assert!(is_sentence(&entry["text"]), "{entry}");

        let tokens = |game: &Game| game.heaps_for_values().map(|heaps| heaps.iter().sum::<u64>());
        let reversible = entry["reversible"] == true;
        assert_eq!(reversible, tokens(after) > tokens(before), "{before:?}: {entry}");
        match after {
            Game::TwentyOne { total, .. } => assert_eq!(entry["say"], *total, "{entry}"),
            Game::Sum(_) => {}
            _ => assert_eq!(entry.get("say"), None, "{entry}"),
        }
        truth
    }
}

/// The position after a move, which must be legal.
pub fn after(game: &Game, step: &Value) -> Game {
    let found = game.moves().into_iter().find(|(legal, _)| legal == step);
    found.unwrap_or_else(|| panic!("{step} is not legal in {game:?}")).1
}

fn is_sentence(text: &Value) -> bool {
    text.as_str().is_some_and(|text| text.ends_with('.') && !text.starts_with(char::is_lowercase))
}

fn check_remoteness(reply: &Value, game: &Game, truth: Verdict) {
    let remoteness = reply.get("remoteness").expect("remoteness is a number or null");
    if !remoteness.is_null() || remoteness_is_promised(game) {
        assert_eq!(*remoteness, truth.remoteness, "remoteness of {game:?}: {reply}");
    }
}

fn remoteness_is_promised(game: &Game) -> bool {
    match game {
        Game::Nim(_) | Game::TwentyOne { .. } | Game::Euclid(_) => true,
        Game::Circular { .. } => tokens(game) <= 30,
        Game::Poker { .. } => tokens(game) <= 24,
        Game::Northcott { rows, width, .. } => rows.len() <= 3 && *width <= 8,
        _ => tokens(game) <= 12,
    }
}

fn tokens(game: &Game) -> u64 {
    match game {
        Game::Nim(heaps)
        | Game::BoundedNim { heaps, .. }
        | Game::Subtraction { heaps, .. }
        | Game::Octal { heaps, .. }
        | Game::Kayles(heaps)
        | Game::DawsonsKayles(heaps)
        | Game::DawsonsChess(heaps)
        | Game::Grundy(heaps) => heaps.iter().sum(),
        // A token counts once for each step that it has to come down.
        Game::Staircase(steps) => steps.iter().zip(1..).map(|(tokens, drops)| tokens * drops).sum(),
        Game::Circular { circles, rows, .. } => {
            let on_circle = |circle: &Circle| match circle {
                Circle::Intact(tokens) => *tokens,
                Circle::Drawn(slots) => slots.iter().filter(|&&token| token).count() as u64,
            };
            circles.iter().map(on_circle).chain(rows.iter().copied()).sum()
        }
        Game::TwentyOne { total, target, .. } => target.saturating_sub(*total),
        Game::Poker { heaps, caches, .. } => heaps.iter().chain(caches).sum(),
        Game::Northcott { rows, .. } => 2 * rows.len() as u64,
        Game::Wythoff([a, b]) | Game::Euclid([a, b]) => a + b,
        Game::Fibonacci { heap, .. } => *heap,
        Game::Custom { heaps, .. } => heaps.iter().map(|heap| 2 + heap.tokens()).sum(),
        Game::Graph { tokens, .. } => 3 * tokens.len() as u64,
        Game::Hackenbush { edges, .. } => 2 * edges.len() as u64,
        Game::Sum(parts) => parts.iter().map(tokens).sum(),
    }
}
