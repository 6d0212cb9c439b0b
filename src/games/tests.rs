//! The game on the page about adding one, which says only what its moves are.

use std::collections::HashMap;

use serde_json::json;

use crate::{ErrorCode, Limits, Options, Outcome, Play, Position, Solver};

type Known = HashMap<Vec<u64>, (u64, u128)>;

/// The Grundy value and the remoteness, from the definitions.
fn by_definition(mut heaps: Vec<u64>, play: Play, known: &mut Known) -> (u64, u128) {
    heaps.retain(|&heap| heap > 0);
    heaps.sort_unstable();
    if let Some(&result) = known.get(&heaps) {
        return result;
    }
    let mut options = Vec::new();
    for (index, &heap) in heaps.iter().enumerate() {
        let leaving = |left: &[u64]| [&heaps[..index], left, &heaps[index + 1..]].concat();
        options.push(by_definition(leaving(&[heap - 1]), play, known));
        if heap % 2 == 0 {
            options.push(by_definition(leaving(&[heap / 2; 2]), play, known));
        }
    }
    let mex = (0..).find(|&value| options.iter().all(|option| option.0 != value)).unwrap();
    let fastest_win = options.iter().filter(|option| option.0 == 0).map(|option| option.1).min();
    let result = match fastest_win.or(options.iter().map(|option| option.1).max()) {
        Some(after) => (mex, after + 1),
        None => (u64::from(play == Play::Misere), 0),
    };
    known.insert(heaps, result);
    result
}

fn halving(heaps: &[u64], play: Play) -> Position {
    json!({"game": "halving", "heaps": heaps, "play": play}).to_string().parse().unwrap()
}

#[test]
fn the_page_shows_the_game_that_is_tested() {
    let page = include_str!("../../docs/internals/adding-a-game.md");
    assert!(page.contains(include_str!("example.rs")), "copy src/games/example.rs to the page");
}

#[test]
fn a_listed_game_gets_values_remoteness_and_moves_under_both_conventions() {
    let solver = Solver::new();
    for play in [Play::Normal, Play::Misere] {
        let known = &mut Known::new();
        for heaps in (0..9).flat_map(|a| (0..7).map(move |b| vec![a, b])) {
            let position = halving(&heaps, play);
            let analysis = solver.solve(&position, &Options::default()).unwrap();
            let (value, remoteness) = by_definition(heaps, play, known);
            assert_eq!((analysis.grundy, analysis.remoteness), (Some(value), Some(remoteness)));
            let list = solver.moves(&position, &Options::default()).unwrap();
            let winning = list.moves.iter().filter(|each| each.entry.wins).count();
            assert_eq!(winning, analysis.winning_moves.len());
            for each in list.moves {
                let after = serde_json::from_value(json!(each.entry.position)["heaps"].take());
                let (value, remoteness) = by_definition(after.unwrap(), play, known);
                assert_eq!((each.grundy, each.remoteness), (Some(value), Some(remoteness)));
            }
        }
    }
}

#[test]
fn a_listed_game_is_refereed_paged_and_summed() {
    let (solver, options) = (Solver::new(), Options { limit: 1, offset: 2, ..Options::default() });
    let position = halving(&[6, 3], Play::Normal);
    let list = solver.moves(&position, &options).unwrap();
    assert_eq!((list.move_count, list.moves.len(), list.next_offset), (3, 1, None));
    let play = |chosen| solver.play(&position, &position.read_move(chosen).unwrap(), &options);
    assert_eq!(play(r#"{"heap":0,"halve":true}"#).unwrap().played.text, "Halve heap 0.");
    assert_eq!(play(r#"{"heap":1,"halve":true}"#).unwrap_err().code(), ErrorCode::IllegalMove);

    let (value, _) = by_definition(vec![6, 3], Play::Normal, &mut Known::new());
    let sum = json!({"game": "sum", "parts": [position, {"game": "nim", "heaps": [value]}]});
    let analysis = solver.solve(&sum.to_string().parse().unwrap(), &options).unwrap();
    assert_eq!(analysis.outcome, Outcome::P);
}

#[test]
fn normal_play_values_each_component_once() {
    // There are some 10^12 positions here, of 2,000 components.
    let heaps = [2_000, 1_999, 1_500, 700];
    let solver = Solver::with_limits(Limits { search_states: 10_000, ..Limits::default() });
    let analysis = solver.solve(&halving(&heaps, Play::Normal), &Options::default()).unwrap();
    let mut values = vec![0];
    for heap in 1..=2_000 {
        // Equal halves cancel out.
        let options = [Some(values[heap - 1]), (heap % 2 == 0).then_some(0)];
        values.push((0..).find(|&value| !options.contains(&Some(value))).unwrap());
    }
    let expected = heaps.iter().fold(0, |sum, &heap| sum ^ values[heap as usize]);
    assert_eq!((analysis.grundy, analysis.remoteness), (Some(expected), None));
}
