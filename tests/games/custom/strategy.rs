//! Winning rules and claims, against known formulas and a brute force.

use std::collections::HashMap;

use nim_solver::{Error, ErrorCode};
use serde_json::{Value, json};

use super::{custom, recipe, with};
use crate::client::{Client, explained, list, number, read, to_json};
use crate::reference::mex;

const ONE_THREE_FOUR: &str = "n - 1; n - 3; n - 4";

pub(super) fn try_strategy(
    client: &Client,
    position: &Value,
    claim: Option<&str>,
) -> Result<Value, Error> {
    client.0.strategy(&read(position)?, claim).map(to_json)
}

#[track_caller]
pub(super) fn strategy(position: &Value) -> Value {
    try_strategy(&Client::new(), position, None).unwrap()
}

/// `holds` and `counterexample`.
#[track_caller]
pub(super) fn verdict(client: &Client, position: &Value, claim: &str) -> Value {
    let claim = &try_strategy(client, position, Some(claim)).unwrap()["claim"];
    json!([claim["holds"], claim["counterexample"]])
}

pub(super) fn linked(state: &str, rules: &str, heap: Value) -> Value {
    with(custom(rules, json!([heap])), "state", json!(state))
}

fn stacks(count: usize, k: usize) -> Value {
    with(recipe("circular_stacks", json!([vec![1; count]])), "constants", json!({"k": k}))
}

/// Runs an automaton of a reply, as its description says to.
pub(super) fn accepts(automaton: &Value, numbers: &[u64]) -> bool {
    assert_eq!(list(&automaton["tracks"]).len(), numbers.len());
    let mut worths = vec![1, 2];
    while let [.., before, last] = worths[..]
        && worths.len() < 20
    {
        worths.push(last + if automaton["digits"] == "binary" { last } else { before });
    }
    let (mut state, mut rest) = (&automaton["start"], numbers.to_vec());
    for worth in worths.into_iter().rev() {
        for count in &mut rest {
            let digit = u64::from(*count >= worth);
            *count -= digit * worth;
            state = &automaton["transitions"][number(state) as usize][digit as usize];
        }
    }
    list(&automaton["accepting"]).contains(state)
}

#[test]
fn well_known_games_get_their_well_known_formulas() {
    let nim =
        "(m, b, c) for m in range(a); (a, m, c) for m in range(b); (a, b, m) for m in range(c)";
    let nim = linked("a, b, c", nim, json!([1, 2, 3]));
    let misere = |position: &Value| with(position.clone(), "play", json!("misere"));
    let chomp = "(c, min(h[1], c)) for c in range(1, h[0]); (h[0], c) for c in range(h[1])";
    let chomp = with(linked("h", chomp, json!([3, 2])), "valid", json!("h[0] >= max(h[1], 1)"));
    for (position, formula) in [
        (custom(ONE_THREE_FOUR, json!([10])), "n % 7 in (0, 2)"),
        (custom("n - k for k in range(20, 51)", json!([10])), "n % 70 < 20"),
        (recipe("at_most_half", json!([10])), "n & (n + 1) == 0"),
        (recipe("corner_the_king", json!([[7, 4]])), "x % 2 == 0 and y % 2 == 0"),
        (misere(&nim), "xor(a, b, c) == (max(a, b, c) <= 1)"),
        (nim, "xor(a, b, c) == 0"),
        (chomp, "h[0] == h[1] + 1"),
        // The recipe allows a bar with no squares at all.
        (recipe("chomp", json!([[3, 2]])), "h[0] == 0 or h[0] == h[1] + 1"),
        (stacks(4, 2), "h[0] == h[2] and h[1] == h[3]"),
        (recipe("one_two_or_half", json!([9])), "(n % 3 == 1 and n > 4) or n in (0, 3)"),
        (recipe("turning_turtles", json!([1])), "False"),
        (json!({"game": "21"}), "n % 4 == 1"),
        (json!({"game": "21", "max_step": 500}), "n % 501 == 1"),
        (
            json!({"game": "dawsons_kayles", "heaps": []}),
            "n % 34 in (5, 9, 21, 25, 29) or n in (0, 1, 15, 35)",
        ),
    ] {
        assert_eq!(strategy(&position)["lost"]["formula"], formula, "{position}");
    }
    for (position, formula) in [
        (recipe("laskers_nim", json!([5])), json!("0 if n == 0 else n + (-1, 0, 0, 1)[n % 4]")),
        (custom("n - k for k in range(20, 51)", json!([10])), json!("n % 70 // 20")),
        (json!({"game": "nim", "play": "normal", "heaps": [1]}), json!("n")),
        (recipe("corner_the_king", json!([[7, 4]])), Value::Null),
    ] {
        assert_eq!(strategy(&position)["value"].get("formula"), Some(&formula), "{position}");
    }
}

/// Up to a million, this is "take 1 or 2", and no table of small heaps can tell otherwise.
#[test]
fn a_formula_that_fits_only_the_small_heaps_is_not_given() {
    let position = custom("n - 1; n - 2; 0 if n == 3 * 10**6", json!([5]));
    let claim = "n % 3 == 0 and n < 3 * 10**6 or n % 3 == 1 and n > 3 * 10**6";
    let client = Client::with_limits(|limits| limits.table_work = 10_000_000);
    let reply = try_strategy(&client, &position, Some(claim)).unwrap();
    assert_eq!(
        (&reply["claim"]["holds"], &reply["lost"]["formula"]),
        (&json!(true), &json!(claim))
    );
}

#[test]
fn the_sentence_says_what_it_is_about() {
    for (position, summary) in [
        (
            custom(ONE_THREE_FOUR, json!([10])),
            "In normal play with one heap, the player to move loses exactly when n % 7 is 0 or 2.",
        ),
        (
            json!({"game": "21"}),
            "In misère play (the last move loses), the player to move loses exactly when n % 4 is \
             1, where n is the distance to the target.",
        ),
        (
            json!({"game": "subtraction", "takes": [1, 2], "heaps": [3, 4]}),
            "In normal play with one heap, the player to move loses exactly when n % 3 is 0. With \
             several heaps, give each its value, `n % 3`. The player to move loses exactly when \
             the xor of those values is 0.",
        ),
        (
            json!({"game": "nim", "heaps": [3, 4]}),
            "In misère play (the last move loses) with one heap, the player to move loses exactly \
             when n is 1. With several heaps, give each the value that it has in normal play, `n`. \
             If every heap is one in which n is 0 or 1, the player to move loses exactly when the \
             xor of those values is 1, and otherwise exactly when it is 0. The misère values of \
             single heaps, in `value`, do not add up by xor.",
        ),
    ] {
        assert_eq!(strategy(&position)["summary"], summary);
    }
}

#[test]
fn a_proof_about_one_length_of_heap_says_so_everywhere() {
    let (client, claim) = (Client::new(), "sum(h) == 0 or h.count(max(h)) == 2");
    let reply =
        try_strategy(&client, &recipe("greedy_nim", json!([[1, 2, 3]])), Some(claim)).unwrap();
    assert_eq!((&reply["counts"], &reply["claim"]["holds"]), (&json!(3), &json!(true)));
    for text in [&reply["summary"], &reply["claim"]["summary"], &reply["lost"]["python"]] {
        assert!(text.as_str().unwrap().contains("heap of 3 counts"), "{text}");
    }
    let four = recipe("greedy_nim", json!([[1, 2, 3, 4]]));
    assert_eq!(verdict(&client, &four, claim), json!([false, [1, 1, 1, 1]]));

    let huge = client.solve(&recipe("chomp", json!([[1u64 << 50, 7]])), &explained());
    let said = huge["explanation"]["sentences"][1].as_str().unwrap();
    assert!(said.contains("for valid heaps of 2 counts of every size"), "{said}");
    assert_eq!(strategy(&custom(ONE_THREE_FOUR, json!([10])))["counts"], 1);
}

#[test]
fn a_verdict_names_its_convention_and_repeats_the_claim() {
    let said = |play: Option<&str>, claim| {
        let nim = json!({"game": "nim", "max_take": 3, "heaps": [9]});
        let nim = play.map_or(nim.clone(), |play| with(nim, "play", json!(play)));
        try_strategy(&Client::new(), &nim, Some(claim)).unwrap()["claim"]["summary"].take()
    };
    assert_eq!(
        said(None, "n % 4 == 0"),
        "The claim is false in misère play (the last move loses). It says that the player to move \
         loses exactly when `n % 4 == 0`, but that player wins at 0. If the last move wins, set \
         `play` to `normal`."
    );
    assert_eq!(
        said(Some("normal"), "(n % 4  # the remainder\r\n  == 0)\n"),
        "The claim is proved for every heap in normal play: the player to move loses exactly when \
         `(n % 4 == 0)`."
    );
}

/// Plays by the summary, with the reply's two automata, and compares with the solver.
#[test]
fn the_misere_rule_for_several_heaps_tells_who_wins() {
    let client = Client::new();
    for game in [json!({"game": "nim"}), json!({"game": "subtraction", "takes": [2, 5, 7]})] {
        let at = |heaps: &[u64]| {
            with(with(game.clone(), "play", json!("misere")), "heaps", json!(heaps))
        };
        let reply = strategy(&at(&[1, 2]));
        let value = |field: &str, n| (0..).find(|&v| accepts(&reply[field]["automaton"], &[n, v]));
        for heaps in (0..343).map(|n| [n % 7, n / 7 % 7, n / 49 * 2]) {
            let sum = heaps.iter().fold(0, |sum, &n| sum ^ value("normal_value", n).unwrap());
            let all_differ = heaps.iter().all(|&n| value("value", n) != value("normal_value", n));
            let is_lost = client.judge(&at(&heaps))["outcome"] == "P";
            assert_eq!(sum == u64::from(all_differ), is_lost, "{game} {heaps:?}");
        }
    }
}

#[test]
fn a_claim_that_is_a_number_is_refused() {
    let (client, position) = (Client::new(), custom("n - 1; n - 2", json!([5])));
    for claim in ["n % 3", "0", "(0, 3)", "0 if n % 3 == 0 else 1", "n % 2 and n % 3", "n & 1"] {
        let refusal = try_strategy(&client, &position, Some(claim)).unwrap_err();
        assert_eq!(refusal.pointer(), Some("/claim"));
        assert!(refusal.to_string().contains("true or false"), "{refusal}");
    }
    for claim in ["not n % 3", "(True, False, False)[n % 3]", "False if n % 3 else True"] {
        assert_eq!(verdict(&client, &position, claim), json!([true, null]), "{claim}");
    }
}

#[test]
fn a_long_shift_is_no_mistake() {
    let value =
        |n: u64| Client::new().judge(&custom("n - 1; n >> 63 if n", json!([n])))["grundy"].take();
    assert_eq!([10, 11, 10u64.pow(18), 10u64.pow(18) + 1].map(value), [2, 1, 2, 1]);
}

#[test]
fn values_that_count_digits_add_in_sums() {
    let client = Client::new();
    let halves = recipe("at_least_half", json!([10u64.pow(18), 10u64.pow(9)]));
    assert_eq!(client.judge(&halves)["grundy"], 34);
    let sum =
        json!({"game": "sum", "parts": [halves, {"game": "nim", "heaps": [34]}], "play": "normal"});
    assert_eq!(client.judge(&sum)["outcome"], "P");
    let automaton = &strategy(&halves)["value"]["automaton"];
    assert_eq!(automaton["tracks"], json!(["n", "2**value"]));
    assert!(accepts(automaton, &[100, 128]) && !accepts(automaton, &[100, 7]));
}

#[test]
fn the_automata_of_games_with_code_of_their_own_agree_with_that_code() {
    let client = Client::new();
    let games = [
        json!({"game": "nim"}),
        json!({"game": "nim", "min_take": 3}),
        json!({"game": "nim", "min_take": 2, "max_take": 5}),
        json!({"game": "subtraction", "takes": [2, 5, 7]}),
        json!({"game": "21", "max_step": 5}),
        json!({"game": "octal", "code": "0.123"}),
        json!({"game": "octal", "code": "4.3"}),
        json!({"game": "octal", "code": "0.0"}),
        json!({"game": "wythoff"}),
    ];
    for (game, play) in games.iter().flat_map(|game| [(game, "normal"), (game, "misere")]) {
        let at = |n: u64| {
            let (key, value, counts) = match game["game"].as_str().unwrap() {
                "21" => ("target", json!(n), vec![n]),
                "wythoff" => ("heaps", json!([n / 6, n % 6]), vec![n / 6, n % 6]),
                _ => ("heaps", json!([n]), vec![n]),
            };
            (with(with(game.clone(), "play", json!(play)), key, value), counts)
        };
        let reply = match try_strategy(&client, &at(1).0, None) {
            Err(error) if play == "misere" && game["code"] == "4.3" => {
                assert!(error.to_string().contains("not tame"), "{error}");
                continue;
            }
            reply => reply.unwrap(),
        };
        for (position, counts) in (0..30).map(at) {
            let solved = client.judge(&position);
            let is_lost = accepts(&reply["lost"]["automaton"], &counts);
            assert_eq!(is_lost, solved["outcome"] == "P", "{position}");
            for value in (0..32).filter(|_| !reply["value"].is_null()) {
                let has_it = accepts(&reply["value"]["automaton"], &[&*counts, &[value]].concat());
                assert_eq!(has_it, solved["grundy"] == value, "{position}");
            }
        }
    }
}

/// A token takes one of three seeded steps towards the corner. The claim is right up to a seeded
/// heap, so the counterexample may come from the first trials or from the automata.
#[test]
fn a_counterexample_is_the_first_that_a_brute_force_meets() {
    const TOTAL: u64 = 70;
    let (client, mut seed, mut late) = (Client::new(), 1u64, 0);
    let mut below = |end: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) % end
    };
    for round in 0..12 {
        let steps = [[1 + below(2), 0], [0, 1 + below(2)], [1 + below(2), 1]];
        let rules = format!("(x - i, y - j) for i, j in {steps:?}");
        let position = linked("x, y", &rules, json!([0, 0]));
        let heaps = || (0..TOTAL).flat_map(|total| (0..=total).map(move |x| [x, total - x]));
        let mut values = HashMap::new();
        for [x, y] in heaps() {
            let options = steps.iter().filter(|[i, j]| *i <= x && *j <= y);
            values.insert([x, y], mex(options.map(|[i, j]| values[&[x - i, y - j]])));
        }
        let reply = try_strategy(&client, &position, None).unwrap();
        let Some(formula) = reply["lost"]["formula"].as_str() else { continue };
        assert_eq!(verdict(&client, &position, formula), json!([true, null]), "{rules}");

        let (factor, bound) = (1 + below(3), if round % 3 == 0 { below(9) } else { 50 + below(9) });
        let claim = format!("({formula}) or x + y > {bound} and x >= {factor} * y");
        let is_wrong =
            |&[x, y]: &[u64; 2]| values[&[x, y]] != 0 && x + y > bound && x >= factor * y;
        let expected = heaps().find(is_wrong).unwrap();
        assert_eq!(
            verdict(&client, &position, &claim),
            json!([false, expected]),
            "{rules}: {claim}"
        );
        late += usize::from(bound >= 50);
    }
    assert!(late >= 3, "{late}");
}

#[test]
fn claims_are_decided_at_any_size() {
    let (client, position) = (Client::new(), custom(ONE_THREE_FOUR, json!([10])));
    let far = 10u64.pow(15);
    for (claim, expected) in [
        ("n % 7 == 0 or n % 7 == 2", json!([true, null])),
        ("any(n in (7 * k, 7 * k + 2) for k in range(n + 1))", json!([true, null])),
        ("all(n % 7 != r for r in (1, 3, 4, 5, 6))", json!([true, null])),
        // The second item would divide by 0, where the first has already decided.
        (
            "any(6 // (k or n % 7) > 6 * k or n % 7 == 0 for k in (1, 0)) and n % 7 in (0, 2)",
            json!([true, null]),
        ),
        ("-n % -70 % 7 in (0, 5)", json!([true, null])),
        ("n % 7 in (0, 2) or n > 10**6 and -n % -700 == -699", json!([false, 1_000_299])),
        ("n % 7 == 0", json!([false, 2])),
        ("n % 7 in (0, 2) or n == 10**15", json!([false, far])),
        ("n % 7 in (0, 2) and not n > 10**15", json!([false, far + 1])),
        ("n % 7 in (0, 2) or n // 4 == 2**62", json!([false, null])),
        // No automaton follows these. The first is true, and the second false.
        ("n % 7 in (0, 2) and 2**n > 0", json!([null, null])),
        ("n % 7 in (0, 2) and isqrt(n) < 100", json!([false, 10_003])),
    ] {
        assert_eq!(verdict(&client, &position, claim), expected, "{claim}");
    }
    let wythoff = json!({"game": "wythoff", "heaps": [1, 2]});
    let small = "(a, b) in ((0, 0), (1, 2), (2, 1)) or min(a, b) == 3 and max(a, b) == 5";
    assert_eq!(verdict(&client, &wythoff, small), json!([false, [4, 7]]));
}

/// Dufour and Heubach's theorems on Circular Nim with stacks, and a false one.
#[test]
fn published_theorems_on_circular_stacks_are_proved() {
    let turned = |condition| {
        format!(
            "any({condition} for s in (h, h[::-1]) for i in range(len(h)) \
             for a, b, c, d, e in [s[i:] + s[:i]])"
        )
    };
    let client = Client::with_limits(|limits| limits.table_work = 10_000_000);
    for (position, claim) in [
        (stacks(4, 2), "h[0] == h[2] and h[1] == h[3]".to_owned()),
        (stacks(5, 3), turned("a == 0 and b == e and b == c + d")),
        (stacks(5, 2), turned("b == e and a + b == c + d and a >= b and a >= c and a >= d")),
        (stacks(6, 3), "h[0] + h[1] == h[3] + h[4] and h[1] + h[2] == h[4] + h[5]".to_owned()),
    ] {
        assert_eq!(verdict(&client, &position, &claim), json!([true, null]), "{claim}");
    }
    let mistaken = verdict(&client, &stacks(4, 2), "h[0] + h[1] == h[2] + h[3]");
    assert_eq!(mistaken, json!([false, [0, 1, 1, 0]]));
}

#[test]
fn a_game_with_no_proof_is_refused_unless_the_claim_is_false() {
    let client = Client::with_limits(|limits| limits.table_work = 5_000_000);
    let misere_kayles = json!({"game": "kayles", "play": "misere", "heaps": [5]});
    for (position, code, why, claim, counterexample) in [
        (
            recipe("subtract_a_square", json!([5])),
            ErrorCode::Unsupported,
            "`isqrt`",
            "n % 5 in (0, 2)",
            json!(25),
        ),
        (misere_kayles, ErrorCode::Unsupported, "not tame", "n % 3 == 1", json!(7)),
        (
            recipe("chomp", json!([[3, 2, 1]])),
            ErrorCode::LimitExceeded,
            "No pattern",
            "h[0] <= 1",
            json!([1, 1, 0]),
        ),
    ] {
        let refusal = try_strategy(&client, &position, None).unwrap_err();
        assert!(
            refusal.code() == code && refusal.why_no_proof().unwrap().contains(why),
            "{refusal:?}"
        );
        let reply = try_strategy(&client, &position, Some(claim)).unwrap();
        assert_eq!(
            (&reply["lost"], &reply["claim"]["counterexample"]),
            (&Value::Null, &counterexample)
        );
        assert!(reply["summary"].as_str().unwrap().contains(why), "{reply}");
    }
    let position = custom("n - 1 if isqrt(n) >= 0", json!([5]));
    let refusal = try_strategy(&client, &position, Some("n % 2 == 0 and 2**n")).unwrap_err();
    assert!(
        refusal.to_string().contains("undecided. It is right for every heap below 64."),
        "{refusal}"
    );
}

#[test]
fn an_explanation_has_the_rule_where_it_is_cheap() {
    let rule = |position: Value| {
        let reply = Client::new().solve(&position, &explained());
        let sentences = list(&reply["explanation"]["sentences"]).iter().filter_map(Value::as_str);
        sentences.filter_map(|it| it.strip_prefix("At every size, ")).collect::<String>()
    };
    assert_eq!(
        rule(custom("n - 1; n - 2", json!([4, 5]))),
        "in normal play, a heap has the value n % 3, and with one heap the player to move loses exactly when n % 3 is 0."
    );
    assert_eq!(
        rule(with(custom("n - 1; n - 2", json!([4])), "play", json!("misere"))),
        "in misère play, with one heap the player to move loses exactly when n % 3 is 1."
    );
    assert_eq!(rule(recipe("chomp", json!([[3], [3, 2]]))), "");
    let rows = rule(recipe("chomp", json!([[3], [5]])));
    assert_eq!(rows.matches("heap").count(), rows.matches("valid heap of 1 count").count());
    assert!(rows.contains("loses exactly when h[0] is 0 or 1"), "{rows}");
    assert_eq!(rule(recipe("subtract_a_square", json!([20]))), "");
}
