//! What a newcomer is told about a bad rule, and what stops one that runs away.

use nim_solver::ErrorCode;
use serde_json::json;

use super::{custom, leaves, recipe, with};
use crate::client::{Client, bare};

/// Each case is the rule, the column, and words of the message.
fn check_mistakes(cases: &[(&str, usize, &str)]) {
    let client = Client::new();
    for &(rules, column, words) in cases {
        let error = client.refusal(&custom(rules, json!([5])), ErrorCode::InvalidPosition);
        assert_eq!(error.pointer(), Some("/rules"), "{rules}");
        assert_eq!(error.line_and_column(), Some((1, column)), "{rules}: {error}");
        let detail = error.to_string();
        assert!(detail.contains(&format!("column {column}")), "{rules}: {error}");
        assert!(detail.contains(words), "{rules}: {error}");
    }
}

#[test]
fn a_symbol_from_elsewhere_gets_what_to_write_instead() {
    check_mistakes(&[
        ("n - k for k in 1..3", 17, "`range(1, 4)`"),
        ("n - k^2 for k in range(1, 9)", 6, "`k**2` or `xor(a, b)`"),
        ("n / 2", 3, "`//`"),
        ("n - 1 if n % 2 = 0", 16, "`==`"),
        ("n - 1 if n > 1 && n < 9", 16, "`and`"),
        ("n - 1 if n > 1 || n < 9", 16, "`or`"),
        ("n - 1 if !n", 10, "`not`"),
        ("n -> n - 1", 3, "no arrow"),
        ("n * 0.5", 5, "whole"),
        ("n - 2k for k in [1]", 5, "`2*k`"),
        ("n - 1,000 - 010", 13, "starts with 0"),
        ("n - {1: 3}[1]", 5, "no dictionaries"),
        ("n - len(bin(n))", 9, "`digits(n, 2)`"),
        ("n - math.isqrt(n)", 9, "`isqrt(n)`"),
        ("n - sqrt(n)", 5, "`isqrt(n)`"),
        ("n - 1 if isprime(n)", 10, "Did you mean `is_prime`?"),
        ("sorted([n], reverse=True)", 13, "[::-1]"),
        ("p for p in combinations([n], r=2)", 30, "`combinations(x, 2)`"),
        ("n.real", 2, "`items.index(x)`"),
        ("n - 1.", 5, "whole"),
        ("n - .5", 5, "whole"),
        ("n - *[n]", 5, "only in a call"),
        ("a for *a, *b in [[n]]", 11, "Only one name"),
        ("é + n $", 7, "`$`"),
        ("n - 99999999999999999999", 5, "too large"),
    ]);
}

#[test]
fn a_rule_of_the_wrong_shape_gets_the_cause() {
    check_mistakes(&[
        ("", 1, "no rule"),
        ("n -", 4, "the end"),
        ("(n - 1", 1, "never closed"),
        ("n - 1 n - 2", 7, "`;`"),
        ("n - k", 5, "`k` is not defined"),
        ("N - 1", 1, "Did you mean `n`?"),
        ("n > 1", 3, "not a heap"),
        ("for k in [1]: n - k", 1, "starts with its result"),
        ("n - k if k < n for k in [1]", 12, "after the `for`"),
        ("n - k, k for k in [1]", 1, "brackets"),
        ("(n - k for k in [1])", 1, "leave the brackets out"),
        ("n - len(zip([1], [2]))", 9, "`list(zip(…))`"),
        ("k for k in range()", 12, "too few"),
        ("n for a in [1] for n in range(n)", 31, "before the `for`"),
        ("k for k in [1] for k in [2]", 1, "set twice"),
        ("max(1, 2) for max in [1]", 1, "Rename"),
    ]);
}

#[test]
fn a_rule_that_python_would_misread_gets_both_spellings() {
    let both = "`n - k for k in (1, 2)`. For one move that leaves all these heaps, write `list(";
    check_mistakes(&[
        ("[n - k for k in (1, 2)]", 1, both),
        ("n - 3; ([n - k for k in (1, 2)]) if n > 1", 9, both),
        ("[] if n < 2 else [n - k for k in (1, 2)]", 18, both),
        ("[n // 2] + [n - k for k in (1, 2)]", 12, both),
        ("n - 1 or n - 2", 7, "Separate moves with `;`"),
        ("n - 1 or 2 if n > 0", 7, "Separate moves with `;`"),
        ("n - k or n // k for k in (2, 3)", 7, "Separate moves with `;`"),
        ("n - 1 and n - 2", 7, "`[a, b]`"),
        ("n > 2 and n - 1", 7, "`n - 1 if n > 2`"),
        ("n - 1 | n // 2", 7, "Separate moves with `;`"),
        ("[n - 1 or n - 2]", 8, "Separate moves with `;`"),
        ("(n - 1 or n - 2, 0)", 8, "Separate moves with `;`"),
        ("(n - 1 or n - 2, *[0])", 8, "Separate moves with `;`"),
        ("[*[0], 1, *[0], n - 1 or n - 2]", 23, "Separate moves with `;`"),
        ("n - k for k in {1} or {2}", 20, "loop over them"),
        ("n - 1 if ~is_prime(n)", 11, "`not`"),
        ("n - 1 if ~(n == 2)", 14, "`not`"),
        ("-1 if n < 2 else n - 1 or n - 2", 24, "Separate moves with `;`"),
        ("n - 1 if n else n > 0", 19, "not a heap"),
        ("n - (1 or 2)", 8, "`n - k for k in (1, 2)`"),
        ("n - k for k in [1, 2] or [4]", 23, "loop over them"),
        ("n - 1 if n % 3 == 1 or 2", 21, "`k in (1, 2)`"),
        ("n - 1 if n > 9 or n == 1 or 2", 26, "`k in (1, 2)`"),
        ("n - 1 if n != 1 and 2", 17, "`k not in (1, 2)`"),
    ]);
    for (rules, left) in [
        ("list(n - k for k in (1, 2)) if n == 4", json!([[3, 2]])),
        ("[n - k for k in ks] for ks in [(1, 2)] if n == 4", json!([[3, 2]])),
        ("n - (n % 2 or 4) if True and n == 4", json!([[0]])),
        ("(n >> 2) | (n & 1) if n == 4", json!([[1]])),
        ("(0, n == 3 or n == 4) if n == 4", json!([[[0, 1]]])),
    ] {
        assert_eq!(leaves(&custom(rules, json!([4]))), left, "{rules}");
    }
}

#[test]
fn an_operator_that_is_used_as_in_english_gets_the_spelling() {
    check_mistakes(&[
        ("n - k for k in range(4) if k == 1 | k == 3", 35, "write `or`"),
        ("n - 1 if n > 0 & n < 9", 16, "write `and`"),
        ("n - 1 if is_prime(n) | n == 1", 22, "write `or`"),
        ("n - 1 if n == 1 | 3 | 4", 21, "`k in (1, 2)`"),
        ("n - (1 | 2)", 8, "`n - k for k in (1, 2)`"),
        ("n - 1 | 3", 7, "Separate moves with `;`"),
        ("n - 1 if n > 0 and n % 3 == 1 or 2", 31, "`k in (1, 2)`"),
        ("n - k for k in range(9) if k == 1 or n // 2", 35, "`k in (1, 2)`"),
        ("n - k for k in range(9) if k != 0 and n", 35, "`b != 0`"),
        ("n - 1 if n in (1, 2) or 5", 22, "`k in (1, 2)`"),
        ("n - 1 if (n, 0) == (1, 0) or (2, 0)", 27, "`k in (1, 2)`"),
    ]);
    let constants = |rules| with(custom(rules, json!([4])), "constants", json!({"a": 1, "b": 3}));
    for rules in ["n - k for k in range(4) if k == a or b", "n - (a or b)", "n - 1 if n == a | b"] {
        let error = Client::new().refusal(&constants(rules), ErrorCode::InvalidPosition);
        assert!(error.to_string().contains("k in (1, 2)"), "{error}");
    }
    for rules in [
        "n - 1 if (n == 4) | (n == 3)",
        "n - 1 if 0 < (n & 6) < 5",
        "n - 1 if n & 4 == 4 and n | b != n",
        "n - 1 if (n == 9) or n",
        "n - 1 if n == 4 or n % 2",
        "(n - 2) | 1 if n == 4",
        "(n & ~(a | b)) - 1 if n == 4",
    ] {
        assert_eq!(leaves(&constants(rules)), json!([[3]]), "{rules}");
    }
}

#[test]
fn amounts_to_take_are_not_read_as_what_is_left() {
    let left = "A rule gives what is left";
    check_mistakes(&[
        ("-2; -5; -7", 1, left),
        ("2; 5; 7", 1, left),
        ("n - 1; 2; 3", 8, left),
        ("+1; +2", 1, left),
        ("-2 if n >= 2", 1, left),
        ("-k for k in (2, 5, 7)", 1, left),
        ("(1, 0); (0, 1)", 1, left),
        ("(n - 1, -1)", 1, left),
        ("[n - 1, n - 3, n - 4]", 1, "Separate moves with `;`"),
        ("[n - 1, n - 2] if n > 1 else [n - 1]", 1, "Separate moves with `;`"),
    ]);
    for (rules, left) in [
        ("list([n - 1, n - 3])", json!([[2, 0]])),
        ("n - 1 if n > 2 else -1", json!([[2]])),
        ("2 if n > 2", json!([[2]])),
        ("[]", json!([[]])),
    ] {
        assert_eq!(leaves(&custom(rules, json!([3]))), left, "{rules}");
    }
    let triplets = with(custom("[n - 1, n - 2]", json!([3])), "coins", json!(true));
    assert_eq!(leaves(&triplets), json!([[2, 1]]));
}

/// A position with this `state`, and with `adj` and `steps` as constants.
fn ruled(state: &str, rules: &str, heap: serde_json::Value) -> serde_json::Value {
    let constants = json!({"adj": [[], [0], [0, 1], [1, 2]], "steps": [1, 2]});
    json!({"game": "custom", "state": state, "rules": rules, "heaps": [heap], "constants": constants})
}

#[test]
fn a_choice_of_moves_is_not_read_as_one_move() {
    let (each, apart, step) = ("`m for m in …`", "Separate moves with `;`", "`(x + dx, y + dy)");
    for (state, rules, advice) in [
        ("n", "n - 1, n - 3, n - 4", apart),
        ("n", "(n - 1, n - 3, n - 4)", apart),
        ("n", "[n - k, n - 2*k] for k in steps", apart),
        ("n", "n // 2 if n; [n - 1, n - 3]", apart),
        ("a, b", "[(a - k, b), (a, b - k), (a - k, b - k)] for k in range(1, b + 1)", apart),
        ("n", "adj[n]", each),
        ("n", "[[], [0], [0, 1], [1, 2]][n]", each),
        ("n", "steps if n > 2", each),
        ("n", "divisors(n)[:-1] if n > 1", each),
        ("a, b", "partitions(a, 2); partitions(b, 2)", each),
        ("x, y", "(x, y) + d for d in [(-1, 0), (0, -1), (-1, -1)]", step),
        ("x, y", "d + (x, y) for d in product((-1, 0), repeat=2) if any(d)", step),
        ("h", "h + d for d in [(-1, 0), (0, -1)]", step),
        ("h", "h + (-1, 0); h + (0, -1)", step),
    ] {
        let heap = if state == "n" { json!(3) } else { json!([0, 3]) };
        let error = Client::new().refusal(&ruled(state, rules, heap), ErrorCode::InvalidPosition);
        assert!(error.to_string().contains(advice), "{rules}: {error}");
    }
    for (state, rules, heap, left) in [
        ("n", "list(adj[n])", json!(3), json!([[1, 2]])),
        ("n", "m for m in adj[n] if m > 1", json!(3), json!([[2]])),
        ("n", "adj[m] for m in [n] if n == 3", json!(3), json!([[1, 2]])),
        ("n", "n - steps[1]", json!(3), json!([[1]])),
        ("n", "adj[n][0] if n == 3", json!(3), json!([[1]])),
        ("n", "[k - 1, n - k] for k in [2] if n == 3", json!(3), json!([[1, 1]])),
        (
            "a, b",
            "[(k, b), (a - k, b)] for k in range(1, a)",
            json!([2, 3]),
            json!([[[1, 3], [1, 3]]]),
        ),
        ("h", "h + (0,) if len(h) < 2", json!([5]), json!([[[5, 0]]])),
    ] {
        assert_eq!(leaves(&ruled(state, rules, heap)), left, "{rules}");
    }
    assert_eq!(
        leaves(&with(ruled("n", "adj[n]", json!(3)), "coins", json!(true))),
        json!([[1, 2]])
    );
}

#[test]
fn a_bar_is_not_read_as_divides_and_a_mask_shows_its_grouping() {
    let (divides, brackets) = ("`n % d == 0`", "`n - (1 << i)`");
    check_mistakes(&[
        ("n-d for d in range(1,n) if d|n", 29, divides),
        ("n-1; n//2 if n>0 and 2|n", 23, divides),
        ("n-1 if not (3|n-1)", 14, divides),
        ("n-1 if 2|n else n-2", 9, divides),
        ("n-1 if any(d|n for d in (2, 3))", 13, divides),
        ("n - 3<<i for i in range(8) if n>>i & 3 == 3", 6, brackets),
        ("n & ~(1<<u + 1<<v) for u, v in [(0, 2)]", 15, brackets),
        ("n-(3<<i) for i in range(8) if n&(1<<i) & n&(1<<i+1)", 43, "`n & a and n & b`"),
        ("n-3 if (n & 1) & (n & 2)", 16, "`n & a and n & b`"),
    ]);
    let valid = with(custom("n - 2", json!([4])), "valid", json!("2|n"));
    assert_eq!(Client::new().refusal(&valid, ErrorCode::InvalidPosition).pointer(), Some("/valid"));
    for rules in [
        "n - 1 if n & 4 | n & 1",
        "n - 1 if (n >> 2 & 1) & (n >> 2 & 1)",
        "n + 2 >> 1 if n == 4",
        "((n - 3) << 1) + 1 if n == 4",
        "n & ~(1 << 2) | (1 << 1 + 1) - 1 if n == 4",
        "-(-1 << 2) - 1 if n == 4",
    ] {
        assert_eq!(leaves(&custom(rules, json!([4]))), json!([[3]]), "{rules}");
    }
}

#[test]
fn advice_leads_to_the_game_that_was_meant() {
    check_mistakes(&[
        ("[a, n-a] for a in range(1, n) if a < n/2", 39, "`2*a < n`"),
        ("range(a, n) for a in range(n)", 1, "`[a, b]` or `list(…)`"),
        (
            "n - k for k in range(1, 9 // (n - 5)) if n > 5",
            27,
            "`range(1, a // b + 1 if b else 0)`",
        ),
        ("(n, 1) - d for d in [(1, 0)]", 8, "`(x - dx, y - dy)"),
        ("[...n]", 2, "`*items`"),
        ("Math.floor(n / 2)", 5, "`//` rounds down"),
        ("[1, 3].map(k => n - k)", 7, "`n - k for k in"),
        ("n - 1 // take one", 15, "a comment starts with `#`"),
        ("n - k; n - 2*k for k in [1]", 5, "in this rule, since each has its own"),
        ("m - km for k in [1] for m in [n]", 5, "`k*m`"),
    ]);
    let client = Client::new();
    let table =
        with(custom("m for m in adj[n]", json!([1])), "constants", json!({"adj": {"1": [0]}}));
    assert!(client.refusal(&table, ErrorCode::InvalidPosition).to_string().contains("`graph`"));
    let pass =
        client.refusal(&custom("n - k for k in [1, n // 2]", json!([12])), ErrorCode::Unsupported);
    assert!(pass.to_string().contains("gives two numbers"), "{pass}");
    let coins = with(custom("[n]; [n, a] for a in range(n)", json!([1, 4])), "coins", json!(true));
    let turned = client.refusal(&coins, ErrorCode::Unsupported);
    assert!(turned.to_string().contains("turned already"), "{turned}");
}

#[test]
fn passes_needs_a_rule_that_passes() {
    let client = Client::new();
    let passing = |state, rules, heap: serde_json::Value| json!({"game": "custom", "state": state, "rules": rules, "heaps": [heap], "passes": true});
    for position in [
        passing("n", "n - 1; n - 2", json!(10u64.pow(18))),
        passing("a, b", "(a - 1, b); (a, b - 1)", json!([2, 3])),
        with(recipe("chomp", json!([[3, 2]])), "passes", json!(true)),
    ] {
        let error = client.refusal(&position, ErrorCode::InvalidPosition);
        assert_eq!(error.pointer(), Some("/passes"), "{error}");
    }
    for position in [
        passing("n", "n - 1; n if n == 900", json!(3)),
        passing("n", "n // 2", json!(3)),
        passing("n", "n - k for k in range(3)", json!(3)),
        passing("a, b", "(b, a)", json!([2, 3])),
        passing("a, *rest", "(a - 1, *rest); (a, *rest) if a == 900", json!([2, 3])),
        passing("h", "tuple(sorted(h))", json!([2, 1])),
        passing("h", "h[:11] + (h[11] // 2,)", json!(vec![1; 12])),
    ] {
        assert!(client.judge(&position)["outcome"].is_string());
    }
}

#[test]
fn a_rule_that_fails_while_running_gets_the_heap() {
    check_mistakes(&[
        ("n - 1; n - 1 - 0 // (n - 3)", 18, "heap 3: `0 // 0` divides by zero"),
        ("n - 1 - 0 // (k - 300) for k in range(999)", 11, "divides by zero"),
        ("-k * 2**54 - 1 for k in range(999)", 12, "64 bits"),
        ("9**9**9", 2, "64 bits"),
        ("2**-n", 2, "negative exponent"),
        ("[1, 2][n]", 7, "no index 5"),
        ("n - k for k in n", 16, "the number 5"),
        ("a for a, b in [(1, 2, 3)]", 7, "length 3 into 2 names"),
        ("n - 1, n // 2", 3, "separated by `;`"),
        ("range(n)", 1, "`x for x in …`"),
        ("((1, 2), n)", 1, "only numbers"),
        ("(a, n - a) for a in range(1, n)", 30, "to leave two heaps, write `[a, b]`"),
        ("n - len(n)", 5, "`[[5, 5, 5]]`"),
        ("{n - 1}[0]", 8, "`sorted(…)`"),
        ("len({[n]})", 5, "`tuple(…)`"),
        ("(1,) + [n]", 6, "a tuple and a list"),
        ("[1, 2].index(n)", 7, "no such item"),
        ("abs(*[n, n])", 1, "too many"),
        ("max(*n)", 6, "the number 5"),
        ("p for p in product([1], repeat=-n)", 12, "-5 times"),
        ("max(range(n - 5))", 1, "no items"),
    ]);
}

#[test]
fn a_mistake_on_a_later_line_or_in_the_state_says_where() {
    let client = Client::new();
    let refusal = |position| client.refusal(&position, ErrorCode::InvalidPosition);
    let error = refusal(custom("n - 1 # één\r\n  n / 2", json!([5])));
    assert_eq!(error.line_and_column(), Some((2, 5)));
    assert!(error.to_string().contains("line 2, column 5"), "{error}");

    let with_state =
        |state, rules| json!({"game": "custom", "state": state, "rules": rules, "heaps": [[2, 3]]});
    for state in ["a b", "a, a", "", "a, (b, c)", "in"] {
        assert_eq!(refusal(with_state(state, "[]")).pointer(), Some("/state"), "{state}");
    }
    let error = refusal(with_state("a, b", "[a - 1, b]; [a, b - 1]"));
    assert!(error.to_string().contains("heap (2, 3): `state` has 2 names"), "{error}");
}

#[test]
fn a_pass_or_a_split_inside_a_cycle_is_refused() {
    let client = Client::new();
    let cases = [
        ("n // 2", ": 0 → 0. Add a condition, such as `if n > 0`, or set `passes`"),
        ("n - k for k in range(3)", ": 5 → 5."),
        ("[n - 1, 0]; [1, 3] if n == 3", "A move that leaves 1 and 3 can come round again"),
    ];
    for (rules, cycle) in cases {
        for play in ["normal", "misere"] {
            let mut position = custom(rules, json!([5]));
            position["play"] = play.into();
            let error = client.refusal(&position, ErrorCode::Unsupported);
            assert!(error.to_string().contains(cycle), "{rules}: {error}");
        }
    }
}

#[test]
fn a_fault_that_play_cannot_reach_is_no_fault() {
    let client = Client::new();
    for rules in ["n - 1 if n > 500; n if n == 7", "n - 1 - 0 // n if n > 500 or n == 0"] {
        assert_eq!(client.judge(&custom(rules, json!([1001])))["grundy"], 1, "{rules}");
    }
    let guarded =
        "n - 1 - (0 // (k - 9) if k != 9 else 0) for k in range(600) if n or n and 1 // n";
    assert_eq!(client.judge(&custom(guarded, json!([3])))["grundy"], 1);
}

#[test]
fn rules_that_run_away_pass_a_limit() {
    let client = Client::with_limits(|limits| {
        (limits.request_work, limits.table_work) = (40_000_000, 20_000_000)
    });
    let doubled: String = (0..60).map(|i| format!(" for a{} in [(a{i}, a{i})]", i + 1)).collect();
    let cases = [
        ("[0] * 10**12".to_owned(), "rule_items"),
        ("list(p) for p in partitions(10**6)".into(), "rule_items"),
        ("[(0,) * 10**5] * 10**5".into(), "rule_items"),
        ("list(range(10**18))".into(), "rule_items"),
        ("max(*range(10**18))".into(), "rule_items"),
        ("p for p in product([0], repeat=10**18)".into(), "rule_items"),
        ("n + 1".into(), "table_work"),
        ("k for k in range(10**18) if k < 0".into(), "request_work"),
        ("sum(k % 2 for k in range(10**18))".into(), "request_work"),
        ("0 for p in partitions(500) if not p".into(), "request_work"),
        ("0 for k in range(10**18, 2**62) if not divisors(k)".into(), "request_work"),
        ("0 for x in [[0] * 10**5] if [x] * 10**5 != [x] * 10**5".into(), "request_work"),
        (format!("0 for a0 in [0]{doubled} if a60 != a60"), "rules_depth"),
        ("(".repeat(2_000), "rules_depth"),
        ("-".repeat(2_000) + "n", "rules_depth"),
        ("n".to_owned() + &"-1".repeat(1_000), "rules_depth"),
        ("n - 1;".repeat(1_000), "rules_length"),
    ];
    for (rules, limit) in cases {
        let error = client.refusal(&custom(&rules, json!([1])), ErrorCode::LimitExceeded);
        assert_eq!(error.limit(), Some(limit), "{rules:.80}: {error}");
    }
    let endless = custom("0 for k in range(10**18) if not gcd(k, 10**18)", json!([1]));
    assert_eq!(
        Client::new().refusal(&endless, ErrorCode::LimitExceeded).limit(),
        Some("heap_work")
    );
    let growing = custom("(0,) * 9000 + (n[-1] + 1,)", json!([[0]]));
    let error = Client::new().try_solve(&growing, &bare(0, 0)).unwrap_err();
    assert_eq!(error.limit(), Some("position_bytes"), "{error}");
}

#[test]
fn too_many_equal_heaps_get_a_spelling_that_has_the_same_values() {
    let client = Client::new();
    let cut = |result: &str, heap: u64| {
        custom(&format!("{result} for s in divisors(n) if s > 1"), json!([heap]))
    };
    let (all, paired) = ("[n // s] * s", "[n // s] * (s % 2)");
    let error = client.refusal(&cut(all, 10u64.pow(9)), ErrorCode::LimitExceeded).to_string();
    assert!(error.contains("In normal play two equal heaps cancel") && error.contains(paired));
    assert_eq!(client.judge(&cut(paired, 10u64.pow(9)))["grundy"], 10);
    for heap in [12, 45, 64, 360, 1001] {
        let [all, paired] = [all, paired].map(|result| client.judge(&cut(result, heap)));
        assert_eq!(all["grundy"], paired["grundy"], "{heap}");
    }
}

#[test]
fn the_deepest_rules_fit_a_small_stack() {
    let nested = |open: &str, close: &str, depth| {
        format!("n - 1 + 0 * {}1{}", open.repeat(depth), close.repeat(depth))
    };
    let all = [nested("(", ")", 97), nested("abs(", ")", 95), nested("sum(x for x in [", "])", 18)];
    let solve = move || all.map(|rules| Client::new().judge(&custom(&rules, json!([3]))));
    let replies = std::thread::Builder::new().stack_size(1 << 20).spawn(solve).unwrap().join();
    assert!(replies.unwrap().iter().all(|reply| reply["grundy"] == 1));
}

#[test]
fn a_fault_in_a_part_of_a_sum_is_found_and_pointed_to() {
    let client = Client::new();
    let cases =
        [("n // 2", ErrorCode::Unsupported), ("n - 1 - 0 // n", ErrorCode::InvalidPosition)];
    for ((rules, code), play) in cases.into_iter().flat_map(|c| [(c, "normal"), (c, "misere")]) {
        let parts = [json!({"game": "kayles", "heaps": [3]}), custom(rules, json!([5]))];
        let error = client.refusal(&json!({"game": "sum", "play": play, "parts": parts}), code);
        assert_eq!(error.pointer(), Some("/parts/1/rules"), "{error}");
    }
    let step = json!({"heap": 0, "leave": [0]});
    let error = client.try_play(&custom("n - 1 - 0 // n", json!([1])), &step).unwrap_err();
    assert_eq!(error.pointer(), Some("/position/rules"), "{error}");
}
