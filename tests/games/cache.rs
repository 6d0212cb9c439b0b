//! What a solver has answered before never changes a reply or a refusal.

use nim_solver::{Error, Limits, Position, Solver};
use proptest::prelude::*;
use serde::Serialize;

use crate::client::{Client, bare, explained, read};
use crate::reference::{Game, Play};
use crate::samples::{self, circular, draw, runner};

fn bytes(reply: Result<impl Serialize, Error>) -> Result<String, Error> {
    reply.map(|reply| serde_json::to_string(&reply).unwrap())
}

fn ask(solver: &Solver, position: &Position, route: usize) -> Result<String, Error> {
    match route {
        0 => bytes(solver.solve(position, &explained())),
        1 => bytes(solver.moves(position, &bare(1, 20))),
        _ => bytes(solver.line(position, &bare(0, 4))),
    }
}

/// Asks one solver for everything, forwards and then backwards, and a new solver for each thing.
/// Returns how many requests were answered and how many refused.
fn compare(games: &[Game], change: impl Fn(&mut Limits)) -> (usize, usize) {
    let positions = games.iter().flat_map(|game| game.plays().iter().map(|&play| game.json(play)));
    let requests: Vec<_> =
        positions.flat_map(|p| (0..3).map(move |route| (read(&p).unwrap(), route))).collect();
    let new = || Client::with_limits(&change).0;
    let cold: Vec<_> =
        requests.iter().map(|(position, route)| ask(&new(), position, *route)).collect();
    let warm = new();
    for index in (0..requests.len()).chain((0..requests.len()).rev()) {
        let (position, route) = &requests[index];
        assert_eq!(ask(&warm, position, *route), cold[index], "route {route} of {position:?}");
    }
    let answered = cold.iter().flatten().count();
    (answered, cold.len() - answered)
}

/// Positions of growing size that share tables, so that each may find what another left.
fn ladders(sizes: &[u64]) -> Vec<Game> {
    let rung = |&size: &u64| {
        [
            circular(&[], &[size], 3),
            circular(&[size], &[4], 4),
            Game::Octal { heaps: vec![size], code: "0.777".into() },
            Game::Octal { heaps: vec![size], code: "0.45".into() },
            Game::Kayles(vec![size, 3]),
            Game::Grundy(vec![size]),
            Game::Subtraction { heaps: vec![size], takes: vec![1, 8, 31, 38, 39] },
            Game::Wythoff([size, size / 2]),
            Game::Fibonacci { heap: size, max_take: size / 2 },
            Game::Sum(vec![Game::Kayles(vec![size]), Game::Grundy(vec![size])]),
        ]
    };
    sizes.iter().flat_map(rung).collect()
}

#[test]
fn with_the_default_limits() {
    let mut dice = runner(0);
    let any = prop_oneof![
        samples::impartial(20),
        samples::sum(6),
        samples::poker_nim(12),
        samples::northcott(2, 7)
    ];
    let games: Vec<Game> =
        (0..40).map(|_| draw(&mut dice, &any)).chain(ladders(&[6, 11])).collect();
    assert_eq!(compare(&games, |_| {}).1, 0);
}

#[test]
fn with_limits_that_cut_through_the_positions() {
    let games = ladders(&[3, 9, 14, 22, 70, 300, 1_100, 5_000, 40_000, 1 << 60]);
    let settings = [
        (30_000, 1 << 30, 1_000, 1 << 20),
        (3_000_000, 1 << 30, 300, 1 << 20),
        (1 << 30, 20_000, 50, 1 << 20),
        (1 << 30, 2_000_000, 300, 4_000),
    ];
    for (request_work, table_work, search_states, table_cache_bytes) in settings {
        let (answered, refused) = compare(&games, |limits| {
            limits.request_work = request_work;
            limits.table_work = table_work;
            limits.search_states = search_states;
            limits.table_cache_bytes = table_cache_bytes;
        });
        assert!(answered > 20 && refused > 20, "{answered} answered, {refused} refused");
    }
}

#[test]
fn small_limits_refuse_but_never_change_a_value() {
    let (roomy, mut dice) = (Client::new(), runner(0));
    let any = prop_oneof![3 => samples::impartial(20), 1 => samples::sum(6)];
    let mut refused = 0;
    for _ in 0..200 {
        let (work, states) = draw(&mut dice, &(0..24u32, 0..10u32));
        let tight = Client::with_limits(|limits| {
            (limits.request_work, limits.table_work) = (8 << work, 1 << work);
            limits.search_states = 1 << states;
        });
        let game = draw(&mut dice, &any);
        for position in Play::BOTH.map(|play| game.json(play)) {
            let full = roomy.judge(&position);
            match tight.try_solve(&position, &bare(0, 0)) {
                Ok(reply) => {
                    for key in ["outcome", "normal_grundy", "winning_move_count"] {
                        assert_eq!(reply[key], full[key], "{key} of {position}");
                    }
                    for key in ["grundy", "remoteness"] {
                        assert!(reply[key].is_null() || reply[key] == full[key], "{position}");
                    }
                }
                Err(error) => refused += usize::from(error.limit().is_some()),
            }
        }
    }
    assert!((20..380).contains(&refused), "{refused} of 400 were refused");
}
