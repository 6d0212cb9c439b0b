//! Seeded random positions, larger than the exhaustive ones, against the reference.

use std::cell::RefCell;

use proptest::prelude::*;

use crate::check::Checker;
use crate::reference::{Game, Side};
use crate::samples::{self, circular, heaps, runner};

fn check_with(check: fn(&mut Checker, &Game), cases: u32, games: impl Strategy<Value = Game>) {
    let checker = RefCell::new(Checker::new());
    let result = runner(cases).run(&games, |game| {
        check(&mut checker.borrow_mut(), &game);
        Ok(())
    });
    result.unwrap();
}

fn check(cases: u32, games: impl Strategy<Value = Game>) {
    check_with(Checker::answers, cases, games);
}

#[test]
fn every_route_in_impartial_games() {
    check_with(Checker::all_routes, 150, samples::impartial(12));
}

#[test]
fn every_route_in_sums() {
    check_with(Checker::all_routes, 40, samples::sum(5));
}

#[test]
fn every_route_in_games_with_cycles() {
    check_with(
        Checker::all_routes,
        40,
        prop_oneof![samples::poker_nim(12), samples::northcott(3, 5)],
    );
}

#[test]
fn nim() {
    check(150, heaps(5, 50).prop_map(Game::Nim));
}

#[test]
fn circular_nim() {
    check(120, samples::circular_nim(22));
}

#[test]
fn circular_nim_on_both_sides_of_the_remoteness_limit() {
    let mut checker = Checker::new();
    for (circles, rows) in
        [(&[30][..], &[][..]), (&[], &[30]), (&[], &[31]), (&[13, 6], &[5, 4, 4])]
    {
        checker.answers(&circular(circles, rows, 3));
    }
}

#[test]
fn twenty_one() {
    check(100, samples::twenty_one(500));
}

#[test]
fn poker_nim() {
    check(40, samples::poker_nim(21));
}

#[test]
fn poker_nim_on_both_sides_of_the_remoteness_limit() {
    let mut checker = Checker::new();
    for caches in [[5, 7], [5, 8]] {
        checker.answers(&Game::Poker { heaps: vec![3, 4, 5], caches, mover: Side::Right });
    }
}

#[test]
fn northcott() {
    check(
        40,
        prop_oneof![samples::northcott(3, 8), samples::northcott(5, 5), samples::northcott(2, 12)],
    );
}

#[test]
fn subtraction() {
    check(100, samples::subtraction(45));
}

#[test]
fn octal() {
    check(100, samples::octal(18));
}

#[test]
fn named_splitting_games() {
    check(100, samples::named_splitting_game(26));
}

#[test]
fn staircase_nim() {
    check(60, heaps(5, 12).prop_map(Game::Staircase));
}

#[test]
fn wythoff_fibonacci_nim_and_euclid() {
    check(150, samples::two_number_game(90));
}

#[test]
fn sums() {
    check(150, samples::sum(7));
}
