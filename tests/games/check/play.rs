//! `play` accepts the legal moves and no others.

use std::collections::BTreeMap;

use nim_solver::ErrorCode;
use serde_json::{Value, json};

use super::Checker;
use crate::client::{number, numbers, read, to_json};
use crate::reference::{Circle, Game, Play};

impl Checker {
    pub(super) fn legality(&mut self, game: &Game, play: Play) {
        let position = game.json(play);
        let moves = game.moves();
        for (step, after) in &moves {
            let reply = self.client.play(&position, step);
            assert_eq!(reply["played"]["move"], *step, "{position}");
            self.entry(&reply["played"], game, after, play);
            self.analysis(&reply["analysis"], after, play);
            assert_eq!(to_json(read(&after.json(play)).unwrap()), after.json(play));
        }

        // Once a game is over, the moves that led there are the nearest misses.
        let finished = moves.iter().filter(|(_, after)| after.options().is_empty());
        for (step, after) in finished {
            let error = self.client.try_play(&after.json(play), step).unwrap_err();
            assert_eq!(error.code(), ErrorCode::IllegalMove, "{step} in {after:?}: {error}");
        }

        let legal: BTreeMap<_, _> =
            moves.iter().map(|(step, after)| (step.to_string(), after)).collect();
        let misses = moves.iter().flat_map(|(step, _)| near_misses(step));
        let misses: BTreeMap<_, _> = misses.map(|step| (step.to_string(), step)).collect();
        for (_, step) in misses.iter().filter(|(text, _)| !legal.contains_key(*text)) {
            let reply = self.client.try_play(&position, step);
            match (legal.get(&as_listed(game, step).to_string()), reply) {
                (Some(after), Ok(reply)) => {
                    // Custom heaps stay in the order in which the move lists them.
                    if !has_custom(game) {
                        assert_eq!(reply["played"]["position"], after.json(play), "{step}");
                    }
                    let truth = self.reference.verdict(after, play);
                    assert_eq!(reply["analysis"]["grundy"], truth.grundy, "{step}");
                }
                (None, Err(error)) => {
                    assert_eq!(error.code(), ErrorCode::IllegalMove, "{step} in {position}");
                }
                (_, reply) => panic!("{step} in {position} gives {reply:?}"),
            }
        }
    }
}

fn has_custom(game: &Game) -> bool {
    match game {
        Game::Sum(parts) => parts.iter().any(has_custom),
        _ => matches!(game, Game::Custom { .. }),
    }
}

/// The move with one number a little off or at an extreme, or a list longer or shorter.
fn near_misses(value: &Value) -> Vec<Value> {
    let with = |change: &dyn Fn(&mut Value)| {
        let mut changed = value.clone();
        change(&mut changed);
        changed
    };
    let mut misses = Vec::new();
    match value {
        Value::Object(fields) => {
            for (key, field) in fields {
                misses.extend(near_misses(field).iter().map(|m| with(&|v| v[key] = m.clone())));
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                misses.extend(near_misses(item).iter().map(|m| with(&|v| v[index] = m.clone())));
            }
            if items.iter().any(Value::is_array) {
                return misses;
            }
            if let [a, b] = numbers(value)[..] {
                misses.extend([json!([a + b]), json!([a + 1, b + 1]), json!([b, a])]);
                misses.extend((b > 0).then(|| json!([a + 1, b - 1])));
            }
            if let [whole @ (2..)] = numbers(value)[..] {
                misses.extend([json!([1, whole - 1]), json!([])]);
            }
        }
        _ => {
            let n = number(value);
            misses.extend(
                [0, n.saturating_sub(1), n + 1, 1 << 32 | n, i64::MAX as u64].map(Value::from),
            );
        }
    }
    misses
}

/// The listed name of a move that has several: any slot of a circle that looks the same from
/// each, and the heaps of a split in either order.
fn as_listed(game: &Game, step: &Value) -> Value {
    let mut step = step.clone();
    let field = |key: &str| step[key].as_u64().unwrap_or(u64::MAX);
    match game {
        Game::Sum(parts) => {
            if let Some(part) = parts.get(field("part") as usize) {
                step["move"] = as_listed(part, &step["move"]);
            }
        }
        Game::Custom { .. } => {
            let sorted = |step: &Value| {
                let mut step = step.clone();
                if let Some(Value::Array(leave)) = step.get_mut("leave") {
                    leave.sort_by_key(Value::to_string);
                }
                step
            };
            let mut legal = game.moves().into_iter().map(|(legal, _)| legal);
            return legal.find(|legal| sorted(legal) == sorted(&step)).unwrap_or(step);
        }
        Game::Circular { circles, .. } => {
            let alike_slots = match circles.get(field("circle") as usize) {
                Some(Circle::Intact(tokens)) => *tokens,
                Some(Circle::Drawn(slots)) if field("take") == slots.len() as u64 => field("take"),
                _ => 0,
            };
            if field("start") < alike_slots {
                step["start"] = json!(0);
            }
        }
        _ => {
            if let Some(Value::Array(leave)) = step.get_mut("leave") {
                leave.sort_by_key(Value::as_u64);
            }
        }
    }
    step
}
