//! Sources of positions: every small one, and seeded random ones.

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::strategy::{Union, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::reference::{Circle, Game, Heap, Rules, Side};

/// The reference tells apart every pattern of gaps, so each slot doubles its work.
const DRAWN_SLOTS: usize = 7;

/// Every list of up to `length` numbers, each at most `largest`.
pub fn lists(length: usize, largest: u64) -> Vec<Vec<u64>> {
    let mut all = vec![Vec::new()];
    if length > 0 {
        for rest in lists(length - 1, largest) {
            all.extend((0..=largest).map(|first| [&[first], &rest[..]].concat()));
        }
    }
    all
}

/// Every way to put up to `tokens` tokens into heaps, each way once.
pub fn partitions(tokens: u64) -> Vec<Vec<u64>> {
    let mut all = vec![Vec::new()];
    let mut next = 0;
    while let Some(heaps) = all.get(next).cloned() {
        let room = tokens - heaps.iter().sum::<u64>();
        let largest = heaps.last().map_or(room, |&last| room.min(last));
        all.extend((1..=largest).map(|heap| [&heaps[..], &[heap]].concat()));
        next += 1;
    }
    all
}

pub fn circular(circles: &[u64], rows: &[u64], max_take: u64) -> Game {
    let circles = circles.iter().map(|&tokens| Circle::Intact(tokens)).collect();
    Game::Circular { circles, rows: rows.to_vec(), max_take }
}

pub fn runner(cases: u32) -> TestRunner {
    let rng_seed = RngSeed::Fixed(21);
    let defaults = Config::default();
    TestRunner::new(Config {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 200,
        ..defaults
    })
}

pub fn draw<T>(runner: &mut TestRunner, strategy: &impl Strategy<Value = T>) -> T {
    strategy.new_tree(runner).unwrap().current()
}

/// Up to `count` heaps, some perhaps empty, that hold at most `tokens` between them.
pub fn heaps(count: usize, tokens: u64) -> impl Strategy<Value = Vec<u64>> {
    vec(0..=tokens, 1..=count).prop_map(|mut cuts| {
        cuts.sort_unstable();
        let mut last = 0;
        cuts.into_iter().map(|cut| cut - std::mem::replace(&mut last, cut)).collect()
    })
}

fn side() -> impl Strategy<Value = Side> {
    prop::sample::select(&Side::BOTH[..])
}

pub fn circular_nim(tokens: u64) -> BoxedStrategy<Game> {
    let shapes = vec((0..3, vec(prop::bool::weighted(0.8), DRAWN_SLOTS)), 4);
    (heaps(4, tokens), shapes, prop_oneof![Just(3), 1..=6u64])
        .prop_map(|(sizes, shapes, max_take)| {
            let (mut circles, mut rows) = (Vec::new(), Vec::new());
            for (size, (shape, slots)) in sizes.into_iter().zip(shapes) {
                match shape {
                    0 => rows.push(size),
                    1 if (1..=DRAWN_SLOTS as u64).contains(&size) => {
                        circles.push(Circle::Drawn(slots[..size as usize].to_vec()))
                    }
                    _ => circles.push(Circle::Intact(size)),
                }
            }
            Game::Circular { circles, rows, max_take }
        })
        .boxed()
}

pub fn twenty_one(tokens: u64) -> BoxedStrategy<Game> {
    (0..30u64, 1..=tokens, 1..=7u64)
        .prop_map(|(total, left, max_step)| Game::TwentyOne {
            total,
            target: total + left,
            max_step,
        })
        .boxed()
}

pub fn poker_nim(beans: u64) -> BoxedStrategy<Game> {
    (heaps(3, beans * 2 / 3), [0..=beans / 6, 0..=beans / 6], side())
        .prop_map(|(heaps, caches, mover)| Game::Poker { heaps, caches, mover })
        .boxed()
}

pub fn northcott(rows: usize, width: u64) -> BoxedStrategy<Game> {
    let row = btree_set(0..width, 2).prop_map(|at| [*at.first().unwrap(), *at.last().unwrap()]);
    (vec(row, 1..=rows), side())
        .prop_map(move |(rows, mover)| Game::Northcott { rows, width, mover })
        .boxed()
}

pub fn subtraction(tokens: u64) -> BoxedStrategy<Game> {
    (heaps(3, tokens), btree_set(1..=9u64, 1..=4))
        .prop_map(|(heaps, takes)| Game::Subtraction { heaps, takes: takes.into_iter().collect() })
        .boxed()
}

pub fn octal_code() -> impl Strategy<Value = String> {
    (prop::bool::weighted(0.25), vec(0..8u8, 0..5), 1..8u8).prop_map(|(splits, digits, last)| {
        let digits: String = digits.iter().map(u8::to_string).collect();
        format!("{}.{digits}{last}", if splits { 4 } else { 0 })
    })
}

pub fn octal(tokens: u64) -> BoxedStrategy<Game> {
    (heaps(3, tokens), octal_code()).prop_map(|(heaps, code)| Game::Octal { heaps, code }).boxed()
}

pub fn named_splitting_game(tokens: u64) -> BoxedStrategy<Game> {
    let games = [Game::Kayles, Game::DawsonsKayles, Game::DawsonsChess, Game::Grundy];
    Union::new(games.map(|game| heaps(3, tokens).prop_map(game))).boxed()
}

pub fn two_number_game(tokens: u64) -> BoxedStrategy<Game> {
    let pair = || [0..=tokens, 0..=tokens];
    prop_oneof![
        pair().prop_map(Game::Wythoff),
        pair().prop_map(Game::Euclid),
        pair().prop_map(|[a, b]| Game::Fibonacci { heap: a.max(b), max_take: a.min(b) }),
    ]
    .boxed()
}

pub fn custom(tokens: u64) -> BoxedStrategy<Game> {
    let on_counts =
        prop::sample::select(&[Rules::OneTwoOrHalf, Rules::Lasker, Rules::UpAndDown][..]);
    let on_pairs = prop::sample::select(&[Rules::NeverTheSameStep, Rules::Wythoff][..]);
    prop_oneof![
        (on_counts, heaps(2, tokens)).prop_map(|(rules, heaps)| {
            Game::Custom { rules, heaps: heaps.into_iter().map(Heap::Count).collect() }
        }),
        (on_pairs, vec(0..=tokens / 2, 2))
            .prop_map(|(rules, pair)| Game::Custom { rules, heaps: vec![Heap::Linked(pair)] }),
    ]
    .boxed()
}

pub fn graph() -> BoxedStrategy<Game> {
    let edge = btree_set(0..7u64, 2).prop_map(|at| [*at.last().unwrap(), *at.first().unwrap()]);
    (vec(edge, 0..14), vec(0..7u64, 1..=2))
        .prop_map(|(edges, tokens)| Game::Graph { edges, tokens })
        .boxed()
}

/// Each edge joins a new node or an earlier one to an earlier one, so that all of them stand.
pub fn hackenbush(edges: usize) -> BoxedStrategy<Game> {
    (vec((0..3u64, 0..99u64, 0..99u64), 0..=edges), 1..=3u64, 2..5u64)
        .prop_map(|(steps, on_ground, rarity)| {
            let mut nodes = on_ground;
            let edge = |(back, end, kind): (u64, u64, u64)| {
                let start = (nodes - 1).saturating_sub(back);
                nodes += u64::from(kind % rarity > 0);
                if kind % rarity > 0 { [start, nodes - 1] } else { [end % nodes, start] }
            };
            let edges = steps.into_iter().map(edge).collect();
            Game::Hackenbush { edges, ground: (0..on_ground).collect() }
        })
        .boxed()
}

/// Any game that can be part of a sum, but a sum.
pub fn impartial(tokens: u64) -> BoxedStrategy<Game> {
    prop_oneof![
        1 => heaps(3, tokens).prop_map(Game::Nim),
        1 => (heaps(3, tokens), 1..=3u64, 0..=3u64).prop_map(|(heaps, min_take, more)| {
            Game::BoundedNim { heaps, min_take, max_take: min_take + more }
        }),
        2 => custom(tokens),
        1 => graph(),
        1 => circular_nim(tokens),
        1 => twenty_one(tokens),
        1 => subtraction(tokens),
        1 => octal(tokens),
        2 => named_splitting_game(tokens),
        1 => heaps(4, tokens / 2).prop_map(Game::Staircase),
        3 => two_number_game(tokens),
    ]
    .boxed()
}

/// A sum of two or three games, flat or nested.
pub fn sum(tokens_each: u64) -> BoxedStrategy<Game> {
    (vec(impartial(tokens_each), 2..=3), 0..3usize)
        .prop_map(|(mut parts, nested)| {
            if nested > 0 {
                let inner = Game::Sum(parts.drain(..nested).collect());
                parts.insert(parts.len() / 2, inner);
            }
            Game::Sum(parts)
        })
        .boxed()
}
