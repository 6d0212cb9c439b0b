//! Positions, and the JSON that the API gives for them.

use serde_json::{Value, json};

use super::{Heap, Rules};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Play {
    Normal,
    Misere,
}

impl Play {
    pub const BOTH: [Self; 2] = [Self::Normal, Self::Misere];

    pub fn name(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Misere => "misere",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub fn name(self) -> &'static str {
        ["left", "right"][self as usize]
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Circle {
    Intact(u64),
    /// True where a slot holds a token.
    Drawn(Vec<bool>),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Game {
    Nim(Vec<u64>),
    BoundedNim { heaps: Vec<u64>, min_take: u64, max_take: u64 },
    Circular { circles: Vec<Circle>, rows: Vec<u64>, max_take: u64 },
    TwentyOne { total: u64, target: u64, max_step: u64 },
    Poker { heaps: Vec<u64>, caches: [u64; 2], mover: Side },
    Northcott { rows: Vec<[u64; 2]>, width: u64, mover: Side },
    Subtraction { heaps: Vec<u64>, takes: Vec<u64> },
    Octal { heaps: Vec<u64>, code: String },
    Kayles(Vec<u64>),
    DawsonsKayles(Vec<u64>),
    DawsonsChess(Vec<u64>),
    Grundy(Vec<u64>),
    Staircase(Vec<u64>),
    Wythoff([u64; 2]),
    Fibonacci { heap: u64, max_take: u64 },
    Euclid([u64; 2]),
    Custom { rules: Rules, heaps: Vec<Heap> },
    Graph { edges: Vec<[u64; 2]>, tokens: Vec<u64> },
    Hackenbush { edges: Vec<[u64; 2]>, ground: Vec<u64> },
    Sum(Vec<Game>),
}

impl Game {
    /// The position with every default filled in, as a reply gives it.
    pub fn json(&self, play: Play) -> Value {
        let mut position = match self {
            Self::Nim(heaps) => json!({"game": "nim", "heaps": heaps}),
            Self::BoundedNim { heaps, min_take, max_take } => {
                json!({"game": "nim", "heaps": heaps, "min_take": min_take, "max_take": max_take})
            }
            Self::Circular { circles, rows, max_take } => {
                let circles: Vec<Value> = circles.iter().map(Circle::json).collect();
                json!({
                    "game": "circular_nim", "circles": circles, "rows": rows, "max_take": max_take,
                })
            }
            Self::TwentyOne { total, target, max_step } => {
                json!({
                    "game": "twenty_one", "total": total, "target": target, "max_step": max_step,
                })
            }
            Self::Poker { heaps, caches, mover } => json!({
                "game": "poker_nim", "heaps": heaps, "to_move": mover.name(),
                "left_cache": caches[0], "right_cache": caches[1],
            }),
            Self::Northcott { rows, width, mover } => {
                let rows: Vec<Value> =
                    rows.iter().map(|[blue, red]| json!({"blue": blue, "red": red})).collect();
                json!({"game": "northcott", "rows": rows, "width": width, "to_move": mover.name()})
            }
            Self::Subtraction { heaps, takes } => {
                json!({"game": "subtraction", "heaps": heaps, "takes": takes})
            }
            Self::Octal { heaps, code } => json!({"game": "octal", "heaps": heaps, "code": code}),
            Self::Kayles(heaps) => json!({"game": "kayles", "heaps": heaps}),
            Self::DawsonsKayles(heaps) => json!({"game": "dawsons_kayles", "heaps": heaps}),
            Self::DawsonsChess(heaps) => json!({"game": "dawsons_chess", "heaps": heaps}),
            Self::Grundy(heaps) => json!({"game": "grundys_game", "heaps": heaps}),
            Self::Staircase(steps) => json!({"game": "staircase_nim", "steps": steps}),
            Self::Wythoff(heaps) => json!({"game": "wythoff", "heaps": heaps}),
            Self::Fibonacci { heap, max_take } => {
                json!({"game": "fibonacci_nim", "heap": heap, "max_take": max_take})
            }
            Self::Euclid(heaps) => json!({"game": "euclid", "heaps": heaps}),
            Self::Custom { rules, heaps } => {
                let ([state, rules], heaps) =
                    (rules.text(), Vec::from_iter(heaps.iter().map(Heap::json)));
                json!({
                    "game": "custom", "heaps": heaps, "state": state, "rules": rules, "constants": {},
                })
            }
            Self::Graph { edges, tokens } => {
                json!({"game": "graph", "edges": edges, "tokens": tokens})
            }
            Self::Hackenbush { edges, ground } => {
                json!({"game": "hackenbush", "edges": edges, "ground": ground})
            }
            Self::Sum(parts) => {
                let parts: Vec<Value> = parts.iter().map(|part| part.json(play)).collect();
                json!({"game": "sum", "parts": parts})
            }
        };
        position["play"] = play.name().into();
        position
    }

    /// The conventions under which it cannot be a draw.
    pub fn plays(&self) -> &'static [Play] {
        if matches!(self, Self::Northcott { .. }) { &[Play::Normal] } else { &Play::BOTH }
    }

    /// Whose turn it is, in the two games where that matters.
    pub fn mover(&self) -> Option<Side> {
        match self {
            Self::Poker { mover, .. } | Self::Northcott { mover, .. } => Some(*mover),
            _ => None,
        }
    }

    /// For the two games with cycles, the Nim heaps whose values the API reports.
    pub fn heaps_for_values(&self) -> Option<Vec<u64>> {
        match self {
            Self::Poker { heaps, .. } => Some(heaps.clone()),
            Self::Northcott { rows, .. } => {
                Some(rows.iter().map(|&[blue, red]| red.abs_diff(blue) - 1).collect())
            }
            _ => None,
        }
    }

    /// The same game with its parts in order and empty ones dropped, so that a memo finds it.
    pub fn relabelled(&self) -> Self {
        let mut game = self.clone();
        if let Self::Circular { circles, .. } = &mut game {
            circles.retain(|circle| *circle != Circle::Intact(0));
            circles.sort_unstable();
        }
        match &mut game {
            Self::Nim(heaps)
            | Self::BoundedNim { heaps, .. }
            | Self::Poker { heaps, .. }
            | Self::Subtraction { heaps, .. }
            | Self::Octal { heaps, .. }
            | Self::Kayles(heaps)
            | Self::DawsonsKayles(heaps)
            | Self::DawsonsChess(heaps)
            | Self::Grundy(heaps)
            | Self::Circular { rows: heaps, .. } => {
                heaps.retain(|&heap| heap > 0);
                heaps.sort_unstable();
            }
            Self::Northcott { rows, .. } => rows.sort_unstable(),
            Self::Custom { rules, heaps } => {
                heaps.retain(|heap| !rules.moves(heap).is_empty());
                heaps.sort_unstable();
            }
            Self::Graph { tokens, .. } => tokens.sort_unstable(),
            Self::Sum(parts) => *parts = parts.iter().map(Self::relabelled).collect(),
            _ => {}
        }
        game
    }
}

impl Circle {
    fn json(&self) -> Value {
        match self {
            Self::Intact(tokens) => json!(tokens),
            Self::Drawn(slots) => {
                slots.iter().map(|&token| if token { 'o' } else { '.' }).collect::<String>().into()
            }
        }
    }
}
