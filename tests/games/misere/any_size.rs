//! The rules at sizes past those that proved them.

use nim_solver::{ErrorCode, Outcome, Position, SequenceReply};
use serde_json::{Value, json};

use super::short_codes;
use crate::client::{Client, bare, explained, list, read, wide};
use crate::large::{HUGE, consistent};
use crate::reference::{Game, Play};
use crate::samples::circular;

fn octal(code: &str, heaps: &[u64]) -> Game {
    Game::Octal { heaps: heaps.to_vec(), code: code.into() }
}

/// A position is won exactly when some move leaves a lost one, each solved on its own.
fn obeys_the_definition(client: &Client, game: &Game) {
    let solve = |game: &Game| {
        let position: Position = read(&game.json(Play::Misere)).unwrap();
        client.0.solve(&position, &bare(0, 0)).unwrap_or_else(|error| panic!("{game:?}: {error}"))
    };
    let (reply, options) = (solve(game), game.moves());
    let after: Vec<_> = options.iter().map(|(_, after)| solve(after)).collect();
    let winning = after.iter().filter(|after| after.outcome == Outcome::P).count();
    assert_eq!(reply.winning_move_count, winning as u128, "{game:?}");
    assert_eq!(reply.outcome == Outcome::N, winning > 0 || options.is_empty(), "{game:?}");
    if let (Some(value), Some(values)) = (reply.grundy, after.iter().map(|a| a.grundy).collect()) {
        let values: Vec<u64> = values;
        assert!(options.is_empty() || value == crate::reference::mex(values), "{game:?}");
    }
}

#[test]
fn each_short_code_that_closes_obeys_the_definition_past_its_proof() {
    let client = Client::with_limits(|limits| {
        limits.search_states = 0;
        limits.table_work = 8_000_000;
    });
    let mut closed = 0;
    for (code, turn) in short_codes().zip(0..) {
        // Longer than any proof here.
        let heap = 216 + turn % 17;
        let far = octal(&code, &[heap, 1_000]).json(Play::Misere);
        if client.try_solve(&far, &bare(0, 0)).is_ok() {
            closed += 1;
            obeys_the_definition(&client, &octal(&code, &[heap, turn % 7, turn % 11]));
        }
    }
    assert!(closed >= 259, "{closed}");
}

#[test]
fn closed_games_obey_the_definition_around_their_proofs() {
    // Enough states to list a few Nim heaps.
    let client = Client::with_limits(|limits| limits.search_states = 20);
    for heap in [52, 53, 54, 57, 58, 168] {
        for code in ["0.77", "0.15", "0.644", "0.123"] {
            obeys_the_definition(&client, &octal(code, &[heap, heap % 6, 5]));
        }
        for max_take in [2, 4, 7] {
            let circle = [5, 7, 9, 26, 27, 28][heap as usize % 6];
            obeys_the_definition(&client, &circular(&[circle], &[heap], max_take));
            obeys_the_definition(&client, &circular(&[heap], &[5, heap % 5], max_take));
        }
        let wild = vec![Game::Kayles(vec![heap]), octal("0.75", &[heap + 3]), Game::Nim(vec![3])];
        obeys_the_definition(&client, &Game::Sum(wild));
    }
}

#[test]
fn huge_positions_are_consistent() {
    let client = Client::new();
    let subtraction = |heaps| Game::Subtraction { heaps, takes: vec![1, 2, 3] };
    let tame = vec![
        Game::Nim(vec![HUGE, 7]),
        Game::TwentyOne { total: 2, target: HUGE, max_step: 9 },
        Game::Wythoff([900, 1_000]),
        Game::Euclid([HUGE, 7]),
        Game::Fibonacci { heap: 1_000, max_take: 30 },
        Game::Staircase(vec![HUGE, 5, 3]),
        subtraction(vec![HUGE + 2]),
    ];
    let with_values = [
        subtraction(vec![1_000, 2_000, 3_001]),
        subtraction(vec![HUGE, HUGE + 1, HUGE + 3]),
        Game::Staircase(vec![1, HUGE, 0, HUGE, 1]),
        Game::Sum(tame),
        Game::Sum(vec![Game::Nim(vec![1_000, 2_000]), Game::Kayles(vec![1])]),
        octal("0.123", &[HUGE, HUGE + 1, 8]),
        octal("0.15", &[HUGE + 1]),
        octal("0.115", &[HUGE, 25]),
        octal("0.75", &[HUGE]),
        circular(&[5, HUGE], &[3], 4),
        circular(&[9, 33], &[5_000], 32),
    ];
    for game in with_values {
        assert!(consistent(&client, &game.json(Play::Misere))["grundy"].is_u64(), "{game:?}");
    }
    let outcomes = [
        Game::Kayles(vec![HUGE]),
        Game::Kayles(vec![25; 1_000]),
        octal("0.644", &[HUGE, 27]),
        circular(&[70], &[], 2),
        circular(&[HUGE, 7, 28], &[HUGE, 9], 2),
        Game::DawsonsKayles([33, 32, 25, 14].repeat(50)),
        Game::Grundy([28, 20, 13].repeat(50)),
        Game::Sum(vec![Game::Kayles(vec![HUGE]), Game::Nim(vec![3, 2]), subtraction(vec![HUGE])]),
    ];
    for game in outcomes {
        consistent(&client, &game.json(Play::Misere));
    }
}

#[test]
fn the_winning_splits_of_a_periodic_game_page_as_a_list_would() {
    let client = Client::new();
    let position = octal("0.15", &[1_001, 20]).json(Play::Misere);
    let all = client.moves(&position, &bare(0, 10_000));
    let winning = list(&all["moves"]).iter().filter(|entry| entry["wins"] == true).count();
    assert!(winning > 20 && winning < list(&all["moves"]).len());
    for offset in (0..list(&all["moves"]).len() - 3).step_by(7) {
        let page = client.moves(&position, &bare(offset as u128, 3));
        assert_eq!(list(&page["moves"]), &list(&all["moves"])[offset..offset + 3]);
    }
    // The elements repeat every 10, so each 20 more tokens add as many winning splits.
    let count = |heap| {
        wide(&client.judge(&octal("0.15", &[heap, 20]).json(Play::Misere))["winning_move_count"])
    };
    let step = count(1_021) - count(1_001);
    assert_eq!(count(HUGE + 1_001), count(1_001) + step * u128::from(HUGE / 20));
}

/// Rules that a user writes, and a graph, climb the same ladder as the game that they spell.
#[test]
fn a_game_that_only_lists_its_moves_gets_a_quotient() {
    let client = Client::with_limits(|limits| limits.search_states = 1_000);
    let rules = "[a, n - k - a] for k in [1, 2] for a in range(n - k + 1)";
    for heaps in [[27, 25, 12, 5].repeat(6), [5, 4, 1].repeat(11), [17, 9, 4].repeat(7)] {
        let custom = json!({"game": "custom", "play": "misere", "rules": rules, "heaps": heaps});
        let kayles = client.judge(&Game::Kayles(heaps).json(Play::Misere));
        let listed = consistent(&client, &custom);
        for key in ["outcome", "grundy", "winning_move_count"] {
            assert_eq!(listed[key], kayles[key], "{key}");
        }
    }
    let edges = (1..12u64).flat_map(|heap| {
        let after = octal("0.123", &[heap]).options().into_iter();
        let left = |game| if let Game::Octal { heaps, .. } = game { heaps.iter().sum() } else { 0 };
        after.map(move |game| [heap, left(game)])
    });
    let (edges, tokens) = (edges.collect::<Vec<_>>(), [11, 9, 8, 4, 3].repeat(21));
    let graph = json!({"game": "graph", "play": "misere", "edges": edges, "tokens": tokens});
    let heaps = client.judge(&octal("0.123", &tokens).json(Play::Misere));
    for key in ["grundy", "winning_move_count"] {
        assert_eq!(client.judge(&graph)[key], heaps[key], "{key}");
    }
}

#[test]
fn a_refusal_says_how_far_a_partial_quotient_goes() {
    let client = Client::new();
    for (game, limit, reach) in [
        (Game::DawsonsKayles(vec![34; 9]), "search_states", "up to 33 "),
        (Game::Grundy(vec![1_000]), "search_heap", "up to 28 "),
        (circular(&[6], &[HUGE], 2), "search_heap", "fewer tokens"),
        (Game::Sum(vec![Game::Kayles(vec![5]), Game::Nim(vec![HUGE])]), "search_states", "fewer"),
    ] {
        let error = client.refusal(&game.json(Play::Misere), ErrorCode::LimitExceeded);
        assert_eq!(error.limit(), Some(limit), "{error}");
        assert!(error.to_string().contains(reach), "{error}");
    }
}

#[test]
fn a_refusal_gives_no_size_but_the_largest_that_is_solved() {
    let client = Client::new();
    for (game, play, heap, reach) in [
        (Game::DawsonsKayles(vec![1_000]), Play::Misere, 1_000, 33),
        (Game::Grundy(vec![1 << 22]), Play::Normal, 1 << 22, (1 << 22) - 1),
    ] {
        let detail = client.refusal(&game.json(play), ErrorCode::LimitExceeded).to_string();
        let numbers = detail.split(|it: char| !it.is_ascii_digit()).flat_map(str::parse::<u64>);
        assert_eq!(Vec::from_iter(numbers), [heap, reach], "{detail}");
    }
}

#[test]
fn a_reply_is_the_same_whatever_was_asked_before() {
    let positions = [5, 24, 26, 51, 52, HUGE].map(|heap| Game::Kayles([heap, 12].repeat(20)));
    let reply = |client: &Client, game: &Game| client.solve(&game.json(Play::Misere), &explained());
    let warm = Client::new();
    for game in positions.iter().rev() {
        assert_eq!(reply(&warm, game), reply(&Client::new(), game));
    }
}

#[test]
fn a_search_that_fails_leaves_work_for_a_rule() {
    let position = Game::Kayles(vec![40]).json(Play::Misere);
    let reply = Client::with_limits(|limits| limits.request_work = 3_000_000).judge(&position);
    assert_eq!((&reply["outcome"], &reply["remoteness"]), (&json!("N"), &Value::Null));
}

#[test]
fn a_line_goes_from_a_rule_into_the_search_and_on_to_the_end() {
    let client = Client::with_limits(|limits| limits.search_states = 20_000);
    let position = Game::Kayles(vec![60, 9]).json(Play::Misere);
    let moves = list(&client.line(&position, &bare(0, 100))["line"]).to_vec();
    let first_wins = client.judge(&position)["outcome"] == "N";
    assert_eq!(moves.len().is_multiple_of(2), first_wins);
    assert!(
        moves.iter().zip(0..).all(|(entry, turn)| entry["wins"] == (first_wins == (turn % 2 == 0)))
    );
}

#[test]
fn sequences_have_the_values_that_are_known() {
    let client = Client::with_limits(|limits| limits.search_states = 2_000);
    let sequence = |rules: &str, from: u64, count: u64| {
        client.0.sequence(&format!("{rules}&play=misere&from={from}&count={count}")).unwrap()
    };
    for (code, from) in [("0.77", 0), ("0.77", HUGE), ("0.15", 0), ("0.15", HUGE), ("0.7777", 0)] {
        for (&value, heap) in
            sequence(&format!("game=octal&code={code}"), from, 70).values.iter().zip(from..)
        {
            let solved = client.judge(&octal(code, &[heap]).json(Play::Misere));
            match value {
                SequenceReply::UNKNOWN => {
                    assert!(code == "0.77" && heap > 19 && solved["outcome"] == "N")
                }
                // A sequence searches its first heaps further than this client may.
                _ if solved["grundy"].is_null() => {
                    let searched = Client::new().judge(&solved["position"]);
                    assert_eq!(searched["grundy"], value, "{code}: {heap}");
                }
                _ => assert_eq!(solved["grundy"], value, "{code}: {heap}"),
            }
        }
    }
    assert_eq!(json!(sequence("game=kayles", HUGE, 1))["values"], json!([null]));
    assert_eq!(sequence("game=kayles", 100, 1).to_string(), "heap,value\n100,\n");
    for code in ["0.15", "0.75", "0.115"] {
        let reply = sequence(&format!("game=octal&code={code}"), 0, 600);
        let (period, start) = (reply.period.unwrap() as usize, reply.preperiod.unwrap() as usize);
        let repeats = |start: usize, period| {
            reply.values[start..].windows(period + 1).all(|run| run[0] == run[period])
        };
        assert!(repeats(start, period) && !repeats(start - 1, period), "{code}");
        assert!(!(1..period).any(|shorter| repeats(300, shorter)), "{code}");
    }
}
