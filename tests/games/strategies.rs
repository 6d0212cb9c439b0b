//! Where an explanation gives a strategy, following its words wins against every defence.
//!
//! Each strategy is written here from its sentence. The moves and the end of the game are the
//! reference's.

use std::collections::{HashMap, HashSet};

use serde_json::json;

use crate::client::{Client, explained, list, numbers};
use crate::reference::{Circle, Game, Play, Reference, Side};
use crate::samples::{circular, lists};

/// Whether the adviser may go from the second position to the third. The first is the position
/// before the opponent's last move, if there was one.
type Strategy<'a> = &'a dyn Fn(Option<&Game>, &Game, &Game) -> bool;

struct Follower<'a> {
    strategy: Strategy<'a>,
    play: Play,
    /// Whether the opponent, to move there, has been shown to lose. `false` while still on the path.
    shown: HashMap<Game, bool>,
}

impl Follower<'_> {
    /// Every move that the strategy allows must win, and it must allow one.
    fn wins_moving(&mut self, before: Option<&Game>, game: &Game) {
        let options = game.options();
        let advised: Vec<_> =
            options.iter().filter(|to| (self.strategy)(before, game, to)).collect();
        let has_won = options.is_empty() && self.play == Play::Misere;
        assert!(has_won || !advised.is_empty(), "no advice in {game:?} after {before:?}");
        advised.into_iter().for_each(|to| self.wins_waiting(to));
    }

    fn wins_waiting(&mut self, game: &Game) {
        if let Some(&is_shown) = self.shown.get(game) {
            return assert!(is_shown, "play can go round in circles through {game:?}");
        }
        self.shown.insert(game.clone(), false);
        let options = game.options();
        assert!(!options.is_empty() || self.play == Play::Normal, "the advice loses at {game:?}");
        options.iter().for_each(|to| self.wins_moving(Some(game), to));
        self.shown.insert(game.clone(), true);
    }
}

fn sentences(game: &Game, play: Play) -> String {
    let reply = Client::new().solve(&game.json(play), &explained());
    let all = list(&reply["explanation"]["sentences"]).iter().map(|text| text.as_str().unwrap());
    all.collect::<Vec<_>>().join(" ")
}

/// Follows `strategy` for whoever wins each of `games` whose explanation has `words`.
fn follow(games: impl IntoIterator<Item = Game>, play: Play, words: &str, strategy: Strategy<'_>) {
    let (mut reference, mut followed) = (Reference::default(), 0);
    let mut follower = Follower { strategy, play, shown: HashMap::new() };
    for game in games.into_iter().filter(|game| sentences(game, play).contains(words)) {
        match reference.verdict(&game, play).mover_wins {
            true => follower.wins_moving(None, &game),
            false => follower.wins_waiting(&game),
        }
        followed += 1;
    }
    assert!(followed >= 3, "only {followed} explanations say “{words}”");
}

fn nim_sum(heaps: impl IntoIterator<Item = u64>) -> u64 {
    heaps.into_iter().fold(0, |sum, heap| sum ^ heap)
}

/// The rule for Nim, as the explanation states it.
fn is_nim_target(heaps: &[u64], play: Play) -> bool {
    let is_endgame = play == Play::Misere && heaps.iter().all(|&heap| heap <= 1);
    nim_sum(heaps.iter().copied()) == u64::from(is_endgame)
}

#[test]
fn nim_leaves_a_nim_sum_of_zero_or_an_odd_number_of_single_tokens() {
    let said =
        [(Play::Normal, "value of 0"), (Play::Misere, "leave an odd number of single tokens")];
    for (play, words) in said {
        let strategy = |_: Option<&Game>, _: &Game, to: &Game| matches!(to, Game::Nim(heaps) if is_nim_target(heaps, play));
        follow(lists(3, 5).into_iter().map(Game::Nim), play, words, &strategy);
    }
}

#[test]
fn single_tokens_say_why_their_value_is_not_their_nim_sum() {
    let said = sentences(&Game::Nim(vec![1, 1]), Play::Misere);
    assert!(said.contains("the nim-sum is 0, but the value is 1"), "{said}");
    let bounded = Game::BoundedNim { heaps: vec![5], min_take: 1, max_take: 3 };
    for game in [bounded, circular(&[3], &[], 1)] {
        let said = sentences(&game, Play::Misere);
        assert!(said.contains("the nim-sum is 1, but the value is 0"), "{said}");
    }
}

#[test]
fn only_normal_play_is_told_to_mirror_a_circle() {
    const WORDS: &str = "takes its middle and then mirrors";
    for max_take in 2..=4 {
        let circles = || (1..=12).map(|tokens| circular(&[tokens], &[], max_take));
        assert!(circles().all(|circle| !sentences(&circle, Play::Misere).contains("mirror")));
        // Taking the middle and mirroring both leave rows that pair off.
        let mirrors = |_: Option<&Game>, _: &Game, to: &Game| {
            let Game::Circular { circles, rows, .. } = to else { unreachable!() };
            let mut unpaired = HashSet::new();
            for &row in rows.iter().filter(|&&row| row > 0) {
                _ = unpaired.remove(&row) || unpaired.insert(row);
            }
            unpaired.is_empty() && circles.iter().all(|circle| *circle == Circle::Intact(0))
        };
        follow(circles(), Play::Normal, WORDS, &mirrors);
    }
}

#[test]
fn twenty_one_says_the_safe_numbers() {
    for (play, max_step) in
        Play::BOTH.into_iter().flat_map(|play| [(play, 1), (play, 3), (play, 5)])
    {
        let game = |total| Game::TwentyOne { total, target: 21, max_step };
        let reply = Client::new().solve(&game(0).json(play), &explained());
        let safe = numbers(&reply["explanation"]["safe_numbers"]);
        let strategy = |_: Option<&Game>, _: &Game, to: &Game| matches!(to, Game::TwentyOne { total, .. } if safe.contains(total));
        follow((0..21).map(game), play, "safe numbers", &strategy);
    }
}

/// Heaps that can grow: undo what the opponent has added, and otherwise take as in Nim.
fn undoes_or_takes(before: Option<&Game>, game: &Game, to: &Game, play: Play) -> bool {
    let heaps = |game: &Game| game.heaps_for_values().unwrap();
    let tokens = |game| heaps(game).iter().sum::<u64>();
    match before.filter(|before| tokens(before) < tokens(game)) {
        Some(before) => heaps(to) == heaps(before),
        None => tokens(to) < tokens(game) && is_nim_target(&heaps(to), play),
    }
}

#[test]
fn poker_nim_takes_added_beans_back_and_never_adds() {
    for play in Play::BOTH {
        let game = |heaps| Game::Poker { heaps, caches: [2, 1], mover: Side::Left };
        let strategy =
            |before: Option<&Game>, game: &Game, to: &Game| undoes_or_takes(before, game, to, play);
        follow(lists(2, 3).into_iter().map(game), play, "never needs to add", &strategy);
    }
}

#[test]
fn northcott_follows_a_retreat_and_never_retreats() {
    let rows = |[a, b]: [u64; 2]| vec![[1, 2 + a], [0, 1 + b]];
    let game = |gaps| Game::Northcott { rows: rows(gaps), width: 6, mover: Side::Left };
    let strategy = |before: Option<&Game>, game: &Game, to: &Game| {
        undoes_or_takes(before, game, to, Play::Normal)
    };
    follow(
        [[1, 1], [2, 3], [3, 0], [2, 2]].map(game),
        Play::Normal,
        "never needs to slide back",
        &strategy,
    );
}

#[test]
fn a_staircase_moves_the_same_tokens_on_down() {
    let counted = |game: &Game| {
        let Game::Staircase(steps) = game else { unreachable!() };
        steps.iter().step_by(2).copied().collect::<Vec<_>>()
    };
    let strategy = |before: Option<&Game>, game: &Game, to: &Game| {
        let (now, then) = (counted(game), before.map(counted));
        match then.filter(|then| then.iter().zip(&now).any(|(then, now)| then < now)) {
            Some(then) => counted(to) == then,
            None => is_nim_target(&counted(to), Play::Normal),
        }
    };
    follow(lists(4, 2).into_iter().map(Game::Staircase), Play::Normal, "on down", &strategy);
}

#[test]
fn wythoff_leaves_one_of_the_named_pairs() {
    for (play, words) in [(Play::Normal, "(0, 0), (1, 2)"), (Play::Misere, "(0, 1), (2, 2)")] {
        let pairs = format!("{words}, (3, 5), (4, 7), (6, 10)");
        let strategy = |_: Option<&Game>, _: &Game, to: &Game| matches!(to, Game::Wythoff([a, b]) if pairs.contains(&format!("({}, {})", a.min(b), a.max(b))));
        let games = (0..=7).flat_map(|a| (0..=10).map(move |b| Game::Wythoff([a, b])));
        follow(games, play, &pairs, &strategy);
    }
}

#[test]
fn fibonacci_nim_takes_the_smallest_term() {
    for play in Play::BOTH {
        let strategy = |_: Option<&Game>, game: &Game, to: &Game| {
            let (Game::Fibonacci { heap, .. }, Game::Fibonacci { heap: left, .. }) = (game, to)
            else {
                unreachable!()
            };
            let (mut rest, mut term) = (heap - u64::from(play == Play::Misere), 0);
            while rest > 0 {
                term = [34, 21, 13, 8, 5, 3, 2, 1].into_iter().find(|&term| term <= rest).unwrap();
                rest -= term;
            }
            heap - left == term
        };
        let games = (2..=35).map(|heap| Game::Fibonacci { heap, max_take: heap - 1 });
        follow(games, play, "smallest", &strategy);
    }
}

#[test]
fn euclid_finishes_the_division_or_leaves_one_multiple() {
    let mut reference = Reference::default();
    for (play, small, large) in Play::BOTH.into_iter().flat_map(|play| {
        (1..=9u64).flat_map(move |small| (2 * small..=30).map(move |large| (play, small, large)))
    }) {
        assert!(sentences(&Game::Euclid([small, large]), play).contains("has that choice"));
        let mut loses = |left| !reference.verdict(&Game::Euclid([small, left]), play).mover_wins;
        assert!(loses(large % small) || loses(large % small + small), "{small} and {large}");
    }
}

#[test]
fn leaving_the_value_zero_wins_in_games_that_must_end() {
    let client = Client::new();
    for play in Play::BOTH {
        let strategy = |_: Option<&Game>, _: &Game, to: &Game| {
            client.judge(&to.json(play))["grundy"] == json!(0)
        };
        let games = (4..=7).flat_map(|n| [Game::Kayles(vec![n]), circular(&[n], &[2], 3)]);
        follow(games, play, "a value of 0 at every turn", &strategy);
    }
}
