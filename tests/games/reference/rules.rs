//! The legal moves of every game, listed one by one.

use serde_json::{Value, json};

use super::{Circle, Game, Heap, Side};

/// Receives a way to write the move, which a search never needs, and the position after it.
type Visit<'a> = &'a mut dyn FnMut(&dyn Fn() -> Value, Game);

impl Game {
    pub fn moves(&self) -> Vec<(Value, Self)> {
        let mut moves = Vec::new();
        self.visit(&mut |write, after| moves.push((write(), after)));
        moves
    }

    pub fn options(&self) -> Vec<Self> {
        let mut options = Vec::new();
        self.visit(&mut |_, after| options.push(after));
        options
    }

    pub fn relabelled_options(&self) -> Vec<Self> {
        self.options().iter().map(Self::relabelled).collect()
    }

    /// Green Hackenbush with those of `edges` that reach the ground.
    pub fn standing(mut edges: Vec<[u64; 2]>, ground: Vec<u64>) -> Self {
        let mut held = ground.clone();
        let is_held = |held: &[u64], end| held.contains(&end);
        while let Some(&ends) = edges.iter().find(|&&[a, b]| is_held(&held, a) != is_held(&held, b))
        {
            held.extend(ends);
        }
        edges.retain(|&[end, _]| is_held(&held, end));
        Self::Hackenbush { edges, ground }
    }

    fn visit(&self, visit: Visit) {
        match self {
            Self::Nim(heaps) => take_from_a_heap(heaps, |_| true, Self::Nim, visit),
            &Self::BoundedNim { ref heaps, min_take, max_take } => {
                let rebuild = |heaps| Self::BoundedNim { heaps, min_take, max_take };
                take_from_a_heap(
                    heaps,
                    |take| (min_take..=max_take).contains(&take),
                    rebuild,
                    visit,
                );
            }
            Self::Subtraction { heaps, takes } => {
                let rebuild = |heaps| Self::Subtraction { heaps, takes: takes.clone() };
                take_from_a_heap(heaps, |take| takes.contains(&take), rebuild, visit);
            }
            Self::Circular { circles, rows, max_take } => {
                take_from_a_circle(circles, rows, *max_take, visit);
                take_from_a_row(circles, rows, *max_take, visit);
            }
            &Self::TwentyOne { total, target, max_step } => {
                for add in (1..=max_step).filter(|_| total < target) {
                    let after = Self::TwentyOne { total: total + add, target, max_step };
                    visit(&|| json!({"add": add}), after);
                }
            }
            Self::Poker { heaps, caches, mover } => poker(heaps, *caches, *mover, visit),
            Self::Northcott { rows, width, mover } => northcott(rows, *width, *mover, visit),
            Self::Octal { heaps, code } => {
                octal(heaps, code, |heaps| Self::Octal { heaps, code: code.clone() }, visit);
            }
            Self::Kayles(heaps) => octal(heaps, "0.77", Self::Kayles, visit),
            Self::DawsonsKayles(heaps) => octal(heaps, "0.07", Self::DawsonsKayles, visit),
            Self::DawsonsChess(heaps) => octal(heaps, "0.137", Self::DawsonsChess, visit),
            Self::Grundy(heaps) => {
                for (heap, &size) in heaps.iter().enumerate() {
                    for small in (1..size).take_while(|small| 2 * small < size) {
                        let leave = [small, size - small];
                        let after = Self::Grundy(replaced(heaps, heap, &leave));
                        visit(&|| json!({"heap": heap, "leave": leave}), after);
                    }
                }
            }
            Self::Staircase(steps) => {
                for (step, &tokens) in steps.iter().enumerate() {
                    for take in 1..=tokens {
                        let mut after = replaced(steps, step, &[tokens - take]);
                        if step > 0 {
                            after[step - 1] += take;
                        }
                        visit(&|| json!({"step": step, "take": take}), Self::Staircase(after));
                    }
                }
            }
            &Self::Wythoff([a, b]) => {
                let singly = (1..=a).map(|n| [n, 0]).chain((1..=b).map(|n| [0, n]));
                for take in singly.chain((1..=a.min(b)).map(|n| [n, n])) {
                    visit(&|| json!({"take": take}), Self::Wythoff([a - take[0], b - take[1]]));
                }
            }
            &Self::Fibonacci { heap, max_take } => {
                for take in 1..=max_take.min(heap) {
                    let heap = heap - take;
                    let after = Self::Fibonacci { heap, max_take: heap.min(2 * take) };
                    visit(&|| json!({"take": take}), after);
                }
            }
            &Self::Euclid(heaps) => {
                for heap in (0..2).filter(|heap| heaps[1 - heap] > 0) {
                    for take in (1..=heaps[heap] / heaps[1 - heap]).map(|n| n * heaps[1 - heap]) {
                        let mut after = heaps;
                        after[heap] -= take;
                        visit(&|| json!({"heap": heap, "take": take}), Self::Euclid(after));
                    }
                }
            }
            &Self::Custom { rules, ref heaps } => {
                for heap in 0..heaps.len() {
                    for left in rules.moves(&heaps[heap]) {
                        let after = Self::Custom { rules, heaps: replaced(heaps, heap, &left) };
                        let leave = || Vec::from_iter(left.iter().map(Heap::json));
                        visit(&|| json!({"heap": heap, "leave": leave()}), after);
                    }
                }
            }
            Self::Graph { edges, tokens } => {
                for (token, &from) in tokens.iter().enumerate() {
                    let ends = edges.iter().filter(|edge| edge[0] == from).map(|edge| edge[1]);
                    for to in std::collections::BTreeSet::from_iter(ends) {
                        let (edges, tokens) = (edges.clone(), replaced(tokens, token, &[to]));
                        visit(&|| json!({"token": token, "to": to}), Self::Graph { edges, tokens });
                    }
                }
            }
            Self::Hackenbush { edges, ground } => {
                for edge in 0..edges.len() {
                    let after = Self::standing(replaced(edges, edge, &[]), ground.clone());
                    visit(&|| json!({"edge": edge}), after);
                }
            }
            Self::Sum(parts) => {
                for (part, game) in parts.iter().enumerate() {
                    game.visit(&mut |write, after| {
                        let after = Self::Sum(replaced(parts, part, &[after]));
                        visit(&|| json!({"part": part, "move": write()}), after);
                    });
                }
            }
        }
    }
}

fn replaced<T: Clone>(items: &[T], index: usize, with: &[T]) -> Vec<T> {
    [&items[..index], with, &items[index + 1..]].concat()
}

fn non_empty(pieces: [u64; 2]) -> Vec<u64> {
    pieces.into_iter().filter(|&piece| piece > 0).collect()
}

fn take_from_a_heap(
    heaps: &[u64],
    allowed: impl Fn(u64) -> bool,
    rebuild: impl Fn(Vec<u64>) -> Game,
    visit: Visit,
) {
    for (heap, &size) in heaps.iter().enumerate() {
        for take in (1..=size).filter(|&take| allowed(take)) {
            let after = rebuild(replaced(heaps, heap, &[size - take]));
            visit(&|| json!({"heap": heap, "take": take}), after);
        }
    }
}

fn take_from_a_circle(circles: &[Circle], rows: &[u64], max_take: u64, visit: Visit) {
    for (circle, shape) in circles.iter().enumerate() {
        let mut emit = |start: usize, take: u64, left: &[Circle], rows: Vec<u64>| {
            let after = Game::Circular { circles: replaced(circles, circle, left), rows, max_take };
            visit(&|| json!({"circle": circle, "start": start, "take": take}), after);
        };
        match shape {
            &Circle::Intact(tokens) => {
                for take in 1..=max_take.min(tokens) {
                    emit(0, take, &[], [rows, &non_empty([tokens - take, 0])].concat());
                }
            }
            Circle::Drawn(slots) => {
                for start in 0..slots.len() {
                    let mut left = slots.clone();
                    for take in 1..=max_take {
                        let slot = (start + take as usize - 1) % slots.len();
                        let named_twice = take as usize == slots.len() && start > 0;
                        if !left[slot] || named_twice {
                            break;
                        }
                        left[slot] = false;
                        emit(start, take, &[Circle::Drawn(left.clone())], rows.to_vec());
                    }
                }
            }
        }
    }
}

fn take_from_a_row(circles: &[Circle], rows: &[u64], max_take: u64, visit: Visit) {
    for (row, &length) in rows.iter().enumerate() {
        for take in 1..=max_take.min(length) {
            for start in 0..=length - take {
                let rows = replaced(rows, row, &non_empty([start, length - take - start]));
                let after = Game::Circular { circles: circles.to_vec(), rows, max_take };
                visit(&|| json!({"row": row, "start": start, "take": take}), after);
            }
        }
    }
}

fn poker(heaps: &[u64], caches: [u64; 2], mover: Side, visit: Visit) {
    let cache = caches[mover as usize];
    for (heap, &size) in heaps.iter().enumerate().filter(|&(_, &size)| size > 0) {
        let after = |size: u64, cache: u64| {
            let mut caches = caches;
            caches[mover as usize] = cache;
            Game::Poker { heaps: replaced(heaps, heap, &[size]), caches, mover: mover.other() }
        };
        for take in 1..=size {
            visit(&|| json!({"heap": heap, "take": take}), after(size - take, cache + take));
        }
        for add in 1..=cache {
            visit(&|| json!({"heap": heap, "add": add}), after(size + add, cache - add));
        }
    }
}

fn northcott(rows: &[[u64; 2]], width: u64, mover: Side, visit: Visit) {
    for (row, &pieces) in rows.iter().enumerate() {
        let from = pieces[mover as usize];
        for to in (0..width).filter(|&to| to != from) {
            let mut moved = pieces;
            moved[mover as usize] = to;
            if moved[0].cmp(&moved[1]) == pieces[0].cmp(&pieces[1]) {
                let rows = replaced(rows, row, &[moved]);
                let after = Game::Northcott { rows, width, mover: mover.other() };
                visit(&|| json!({"row": row, "from": from, "to": to}), after);
            }
        }
    }
}

/// Digit `k` of the code governs taking `k` tokens: its bit `n` allows leaving `n` heaps.
fn octal(heaps: &[u64], code: &str, rebuild: impl Fn(Vec<u64>) -> Game, visit: Visit) {
    for (heap, &size) in heaps.iter().enumerate() {
        for (take, digit) in (0..=size).zip(code.chars().filter_map(|digit| digit.to_digit(8))) {
            for small in 0..=(size - take) / 2 {
                let leave = non_empty([small, size - take - small]);
                if digit >> leave.len() & 1 == 1 {
                    let after = rebuild(replaced(heaps, heap, &leave));
                    visit(&|| json!({"heap": heap, "take": take, "leave": leave}), after);
                }
            }
        }
    }
}
