//! Games whose heaps share numbers, against a brute force that plays whole positions.

use std::collections::HashMap;

use nim_solver::ErrorCode;
use serde_json::{Value, json};

use super::real_games::{boxes, sorted};
use super::{custom, recipe, with};
use crate::client::{Client, bare, everything, explained, list, number, numbers, read, to_json};
use crate::samples::{draw, runner};

const HUGE: u64 = 1_000_000_000_000_000_000;

/// The heaps in order, and the one shared number.
type Whole = (Vec<u64>, u64);

/// What one heap may become, each with the shared number afterwards.
type HeapMoves<'a> = &'a dyn Fn(u64, u64) -> Vec<(Vec<u64>, u64)>;

struct BruteForce<'a> {
    of_heap: HeapMoves<'a>,
    is_misere: bool,
    /// The Grundy value and the remoteness.
    known: HashMap<Whole, (u64, u64)>,
}

impl BruteForce<'_> {
    /// The position after each move. Moves that change only the shared number count once.
    fn options(&self, (heaps, shared): &Whole) -> Vec<Whole> {
        let mut all = Vec::new();
        for (index, &heap) in heaps.iter().enumerate() {
            let start = all.len();
            for (left, shared) in (self.of_heap)(heap, *shared) {
                let after =
                    ([&heaps[..index], &sorted(left), &heaps[index + 1..]].concat(), shared);
                if !all[if after.0 == *heaps { 0 } else { start }..].contains(&after) {
                    all.push(after);
                }
            }
        }
        all
    }

    fn truth(&mut self, whole: &Whole) -> (u64, u64) {
        if let Some(&known) = self.known.get(whole) {
            return known;
        }
        let options = Vec::from_iter(self.options(whole).iter().map(|it| self.truth(it)));
        let mex = (0..).find(|&value| options.iter().all(|it| it.0 != value)).unwrap();
        let fastest_win = options.iter().filter(|it| it.0 == 0).map(|it| it.1).min();
        let truth = match fastest_win.or(options.iter().map(|it| it.1).max()) {
            Some(after) => (mex, after + 1),
            None => (self.is_misere.into(), 0),
        };
        *self.known.entry(whole.clone()).or_insert(truth)
    }
}

fn whole(position: &Value) -> Whole {
    let shared = position["shared"].as_object().unwrap().values().next().unwrap();
    (numbers(&position["heaps"]), number(shared))
}

/// Compares the verdict, every move, playing each, and the line, under both conventions.
fn compare(client: &Client, positions: &[Value], of_heap: HeapMoves<'_>) {
    for (play, is_misere) in [("normal", false), ("misere", true)] {
        let mut real = BruteForce { of_heap, is_misere, known: HashMap::new() };
        for position in positions.iter().map(|it| with(it.clone(), "play", json!(play))) {
            let (solved, start) = (client.judge(&position), whole(&position));
            let (grundy, remoteness) = real.truth(&start);
            assert_eq!(solved["grundy"], grundy, "{position}");
            assert_eq!(solved["remoteness"], remoteness, "{position}");

            let (moves, mut listed) = (client.moves(&position, &everything()), Vec::new());
            for entry in list(&moves["moves"]) {
                let (after, step) = (whole(&entry["position"]), &entry["move"]);
                assert_eq!(entry["grundy"], real.truth(&after).0, "{position}: {entry}");
                let legal = of_heap(start.0[number(&step["heap"]) as usize], start.1);
                let named = (numbers(&step["leave"]), after.1);
                assert!(legal.into_iter().any(|(left, it)| (sorted(left), it) == named), "{entry}");
                listed.push(after);
            }
            for entry in list(&moves["moves"]).iter().step_by(3) {
                let played = client.play(&position, &entry["move"]);
                assert_eq!(played["analysis"]["position"], entry["position"]);
            }
            assert_eq!(sorted(listed), sorted(real.options(&start)), "{position}");

            let (line, mut now) = (client.line(&position, &everything()), start);
            assert_eq!(list(&line["line"]).len() as u64, remoteness, "{position}");
            for after in list(&line["line"]).iter().map(|entry| whole(&entry["position"])) {
                assert!(real.options(&now).contains(&after), "{position}: {after:?}");
                now = after;
            }
        }
    }
}

fn shared(rules: &str, heaps: Value, shared: Value) -> Value {
    with(custom(rules, heaps), "shared", shared)
}

fn takes(
    n: u64,
    amounts: impl IntoIterator<Item = u64>,
    after: impl Fn(u64) -> u64,
) -> Vec<(Vec<u64>, u64)> {
    amounts.into_iter().filter(|&k| k <= n).map(|k| (vec![n - k], after(k))).collect()
}

fn with_a_pass(n: u64, can_pass: u64) -> Vec<(Vec<u64>, u64)> {
    let pass = (can_pass == 1 && n > 0).then(|| (vec![n], 0));
    takes(n, 1..=n, |_| can_pass).into_iter().chain(pass).collect()
}

fn left_and_right(n: u64, turn: u64) -> Vec<(Vec<u64>, u64)> {
    takes(n, if turn == 0 { [1, 4] } else { [2, 3] }, |_| 1 - turn)
}

#[test]
fn every_recipe_that_shares_a_number_is_its_real_game() {
    let games: [(&str, &str, &[u64], HeapMoves<'_>); 5] = [
        ("nim_with_a_pass", "can_pass", &[0, 1], &with_a_pass),
        ("never_the_same_amount", "last", &[0, 2], &|n, last| {
            takes(n, (1..=n).filter(|&k| k != last), |k| k)
        }),
        ("fibonacci_heaps", "max_take", &[1, 3], &|n, most| takes(n, 1..=most, |k| 2 * k)),
        ("left_and_right", "turn", &[0, 1], &left_and_right),
        ("not_all_at_first", "first", &[0, 1], &|n, first| takes(n, 1..n + 1 - first, |_| 0)),
    ];
    let all: Value = include_str!("../../../src/games/custom/recipes.json").parse().unwrap();
    let sharing = list(&all).iter().filter(|it| it.get("shared").is_some());
    assert!(sharing.map(|it| it["name"].as_str().unwrap()).eq(games.iter().map(|it| it.0)));
    let heaps = [boxes(&[3, 2]), vec![vec![], vec![8], vec![7, 2, 7], vec![2, 8, 1, 0]]].concat();
    for (name, key, values, of_heap) in games {
        let at = |heaps, value| with(recipe(name, json!(heaps)), "shared", json!({key: value}));
        let positions = heaps.iter().flat_map(|heaps| values.iter().map(move |it| at(heaps, it)));
        compare(&Client::new(), &Vec::from_iter(positions), of_heap);
    }
}

#[test]
fn generated_rules_with_splits_and_conditions_are_their_real_games() {
    let (client, runner) = (Client::new(), &mut runner(1));
    for _ in 0..12 {
        let [modulus, banned, most, cut] = [2..4u64, 0..2, 2..9, 1..3].map(|it| draw(runner, &it));
        let rules = format!(
            "leave(n - k, s=(s + k) % {modulus}) for k in range(1, {most}) if k != s or n == k; \
             leave([n - {cut} - a, a], s=0) for a in range(1, n - {cut}) if s != {banned}; \
             [] if n == 1; leave([1] * (n - 1), s=s - 1) if n > 2"
        );
        let of_heap = |n: u64, s: u64| {
            let mut all = takes(n, (1..most).filter(|&k| k != s || n == k), |k| (s + k) % modulus);
            let cuts = (1..n.saturating_sub(cut)).filter(|_| s != banned);
            all.extend(cuts.map(|a| (vec![n - cut - a, a], 0)));
            all.extend((n == 1).then(|| (vec![], s)));
            all.extend((n > 2 && s > 0).then(|| (vec![1; n as usize - 1], s - 1)));
            all
        };
        let heaps = [0..8u64, 0..3, 1..2].map(|it| draw(runner, &it));
        let position = shared(&rules, json!(heaps), json!({"s": draw(runner, &(0..2))}));
        compare(&client, &[position], &of_heap);
    }
}

/// Long loops take the paths for blocks and lines, and these heaps pass each other on the way down.
#[test]
fn larger_heaps_have_the_values_of_the_brute_force() {
    let rising =
        |n: u64, s: u64| takes(n, (1..=n).rev().filter(|k| (n - k).is_multiple_of(2)), |_| s / 2);
    for (rules, start, of_heap) in [
        ("m for m in range(n); leave(n, s=0) if s and n", 1, &with_a_pass as HeapMoves<'_>),
        ("leave(m, s=s // 2) for m in range(0, n, 2)", 3, &rising),
        ("leave(n - k, s=k) for k in range(max(s, 1), n + 1)", 0, &|n, s| {
            takes(n, s.max(1)..=n, |k| k)
        }),
    ] {
        let mut real = BruteForce { of_heap, is_misere: false, known: HashMap::new() };
        let position = shared(rules, json!([14, 9, 12]), json!({"s": start}));
        for entry in list(&Client::new().moves(&position, &everything())["moves"]) {
            assert_eq!(entry["grundy"], real.truth(&whole(&entry["position"])).0, "{entry}");
        }
    }
}

#[test]
fn valid_holds_of_every_heap_with_the_new_values() {
    let (client, rules) = (Client::new(), "leave(n - k, s=k) for k in (1, 2, 3)");
    let at = |heaps| with(shared(rules, heaps, json!({"s": 0})), "valid", json!("n != s + 3"));
    // Taking 2 from the first heap would make the second one invalid, though it is not moved in.
    let moves = client.moves(&at(json!([9, 5])), &everything());
    let after = sorted(list(&moves["moves"]).iter().map(|it| whole(&it["position"])).collect());
    assert_eq!(after, [(vec![8, 5], 1), (vec![9, 2], 3), (vec![9, 3], 2)]);
    assert_eq!(
        client.refusal(&at(json!([9, 3])), ErrorCode::InvalidPosition).pointer(),
        Some("/heaps/1")
    );
}

#[test]
fn linked_heaps_have_the_values_of_the_game_as_one_tuple() {
    let rules = "leave((a - k, b), s=k) for k in (1, 2) if k != s; leave((a, b - 1), s=0)";
    let tuple = "(a - k, b, c, d, k) for k in (1, 2) if k != s; (a, b - 1, c, d, 0); \
                 (a, b, c - k, d, k) for k in (1, 2) if k != s; (a, b, c, d - 1, 0)";
    let client = Client::new();
    for counts in boxes(&[3, 1, 2, 1]) {
        let heaps = json!([counts[..2], counts[2..]]);
        let apart = with(shared(rules, heaps, json!({"s": 1})), "state", json!("a, b"));
        let one = custom(tuple, json!([[counts[0], counts[1], counts[2], counts[3], 1]]));
        let one = client.judge(&with(one, "state", json!("a, b, c, d, s")));
        let apart = client.judge(&apart);
        for field in ["grundy", "remoteness", "winning_move_count"] {
            assert_eq!(apart[field], one[field], "{counts:?}");
        }
    }
}

#[test]
fn typed_poker_nim_has_the_outcomes_of_the_built_in_game() {
    let rules = "leave(n - k, mine=theirs, theirs=mine + k) for k in range(-mine, n + 1) \
                 if n > 0 and k != 0";
    let client = Client::new();
    for (counts, play) in
        boxes(&[3, 2, 1, 2]).iter().flat_map(|it| [(it, "normal"), (it, "misere")])
    {
        let heaps = json!(counts[..2]);
        let typed = shared(rules, heaps.clone(), json!({"mine": counts[2], "theirs": counts[3]}));
        let built_in = json!({"game": "poker_nim", "heaps": heaps, "play": play,
                              "left_cache": counts[2], "right_cache": counts[3]});
        let typed = client.judge(&with(typed, "play", json!(play)));
        assert_eq!(typed["outcome"], client.judge(&built_in)["outcome"], "{built_in}");
    }
}

#[test]
fn two_huge_heaps_with_a_pass_are_proved_and_played() {
    let client = Client::new();
    // With the pass, the lost pairs are 0 and 0, and 2k - 1 and 2k.
    let position = recipe("nim_with_a_pass", json!([HUGE + 5, HUGE]));
    let best = client.judge(&position)["best_move"].take();
    assert_eq!(best["move"], json!({"heap": 0, "leave": [HUGE - 1], "shared": {"can_pass": 1}}));
    for (step, after) in [
        (json!({"heap": 1, "leave": [7]}), (vec![HUGE + 5, 7], 1)),
        (json!({"heap": 1, "leave": [HUGE]}), (vec![HUGE + 5, HUGE], 0)),
        (best["move"].clone(), (vec![HUGE - 1, HUGE], 1)),
    ] {
        assert_eq!(whole(&client.play(&position, &step)["analysis"]["position"]), after);
    }
    let both = json!({"heap": 1, "leave": [7], "shared": {"can_pass": 0}});
    assert_eq!(client.try_play(&position, &both).unwrap_err().code(), ErrorCode::IllegalMove);

    let small = read(&recipe("nim_with_a_pass", json!([1, 2]))).unwrap();
    let claim = "(sum(heaps) == 0 or min(heaps) % 2 == 1 and max(heaps) == min(heaps) + 1) \
                 if can_pass else heaps[0] == heaps[1]";
    let strategy = to_json(client.0.strategy(&small, Some(claim)).unwrap());
    assert_eq!(
        (&strategy["claim"]["holds"], &strategy["state"]),
        (&json!(true), &json!("heaps, can_pass"))
    );
    assert!(strategy["summary"].as_str().unwrap().starts_with("In normal play with 2 heaps, "));
    let wrong = client.0.strategy(&small, Some("xor(heaps) == 0")).unwrap().claim.unwrap();
    assert!(wrong.summary.contains("[1, 1] (can_pass=1)"), "{wrong:?}");
}

#[test]
fn a_move_says_what_changed_and_needs_its_values_only_to_tell_two_apart() {
    let client = Client::new();
    let position = recipe("never_the_same_amount", json!([3, 4]));
    let played = client.play(&position, &json!({"heap": 1, "leave": [2]}));
    assert_eq!(played["played"]["text"], "Take 2 from heap 1; `last` becomes 2.");
    assert_eq!(played["played"]["move"]["shared"], json!({"last": 2}));

    let choice = shared("leave(n - 1, s=k) for k in (1, 2)", json!([3]), json!({"s": 0}));
    for (step, pointer) in [
        (json!({"heap": 0, "leave": [2]}), "/shared"),
        (json!({"heap": 0, "leave": [2], "shared": {"s": 3}}), "/shared"),
        (json!({"heap": 0, "leave": [2], "shared": {"t": 1}}), "/shared"),
        (json!({"heap": 0, "leave": [[2]], "shared": {"s": 1}}), "/leave"),
        (json!({"heap": 1, "leave": [2], "shared": {"s": 1}}), "/heap"),
    ] {
        let error = client.try_play(&choice, &step).unwrap_err();
        assert!(
            error.code() == ErrorCode::IllegalMove && error.pointer().unwrap().ends_with(pointer),
            "{error:?}"
        );
    }
    let second = json!({"heap": 0, "leave": [2], "shared": {"s": 2}});
    assert_eq!(whole(&client.play(&choice, &second)["analysis"]["position"]), (vec![2], 2));
}

#[test]
fn tables_take_ranges_in_shared_and_a_sequence_is_of_one_heap() {
    let client = Client::new();
    let mut real = BruteForce { of_heap: &left_and_right, is_misere: false, known: HashMap::new() };
    let range = |max| json!({"min": 0, "max": max});
    let position = with(
        recipe("left_and_right", json!([range(5), range(5)])),
        "shared",
        json!({"turn": range(1)}),
    );
    let table = client.0.positions(json!({"position": position}).to_string(), &everything());
    let table = to_json(table.unwrap());
    assert_eq!(list(&table["positions"]).len(), 72);
    for row in list(&table["positions"]) {
        assert_eq!(row["grundy"], real.truth(&whole(&row["position"])).0, "{row}");
    }
    let query = r#"game=custom&recipe=left_and_right&shared={"turn":1}&count=12"#;
    let values = Vec::from_iter((0..12).map(|n| real.truth(&(vec![n], 1)).0));
    assert_eq!(client.0.sequence(query).unwrap().values, values);
}

#[test]
fn slips_and_what_cannot_work_are_refused_with_the_remedy() {
    use ErrorCode::{InvalidPosition as Invalid, Unsupported};
    let last = |rules| shared(rules, json!([3, 4]), json!({"last": 0}));
    let good = last("leave(n - 1, last=1)");
    let sum = json!({"game": "sum", "parts": [{"game": "nim", "heaps": [1]}, {"game": "sum", "parts": [good]}]});
    for (position, code, words) in [
        (
            custom("n - k for k in (1, 2) if k != last", json!([3])),
            Invalid,
            r#""shared": {"last": 0}"#,
        ),
        (custom("n - 1 if turn == 0", json!([3])), Invalid, r#""shared": {"turn": 0}"#),
        (custom("leave(n - 1, last=1)", json!([3])), Invalid, "not in `shared`"),
        (last("n - k for k in (1, 2) if k != last"), Invalid, "No rule changes `last`"),
        (last("leave(n - 1, 1)"), Invalid, "by name"),
        (last("leave(last=1)"), Invalid, "first takes what is left"),
        (last("leave(n - 1, last=1, last=2)"), Invalid, "twice"),
        (last("leave(n - 1, last=-last)"), Invalid, "1 - turn"),
        (last("leave(n - 1, last=1) if n else leave(n, last=2)"), Invalid, "two rules"),
        (last("[leave(n - 1, last=1)]"), Invalid, "whole result"),
        (last("leave(n - 1, last=(1, 2))"), Invalid, "needs a number"),
        (last("(n - 1, 1); leave(n - 2, last=2)"), Invalid, "one count"),
        (with(good.clone(), "constants", json!({"last": 1})), Invalid, "also in"),
        (with(good.clone(), "state", json!("n, last")), Invalid, "also in"),
        (with(good.clone(), "shared", json!({"last": -1})), Invalid, "negative"),
        (with(good.clone(), "heaps", json!([1, [2, 3]])), Unsupported, "one shape"),
        (with(good.clone(), "coins", json!(true)), Unsupported, "`coins`"),
        (with(recipe("nimble", json!([1])), "shared", json!({"x": 1})), Invalid, "has none"),
        (sum, Unsupported, "in one `custom` position"),
    ] {
        let error = Client::new().try_solve(&position, &bare(0, 1)).unwrap_err();
        assert!(error.code() == code && error.to_string().contains(words), "{position}: {error}");
    }
}

#[test]
fn an_explanation_says_whether_heaps_share_or_keep_their_own() {
    let said = |position| {
        Client::new().solve(&position, &explained())["explanation"]["sentences"].to_string()
    };
    let note = "Each heap keeps its own";
    assert!(said(recipe("never_the_same_step", json!([[5, 0], [4, 0]]))).contains(note));
    assert!(!said(recipe("never_the_same_step", json!([[5, 0]]))).contains(note));
    let turns = said(recipe("left_and_right", json!([5, 9])));
    assert!(
        turns.contains("from [7] (turn=0) a move may leave [6] (turn=1) or [3] (turn=1)"),
        "{turns}"
    );
    assert!(turns.contains("their values do not add up") && !turns.contains(note), "{turns}");
}
