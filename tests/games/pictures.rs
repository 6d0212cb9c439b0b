//! `format=svg`: the squares of a picture are the matches of the same search.

use std::collections::BTreeSet;

use nim_solver::{Error, ErrorCode, Solver};
use serde_json::{Value, json};

fn range(min: u64, max: u64) -> Value {
    json!({"min": min, "max": max})
}

fn ask(search: &Value, parameters: Value) -> Result<String, Error> {
    Solver::new().route("positions", &search.to_string(), &parameters.to_string())
}

fn picture(search: &Value) -> String {
    ask(search, json!({"format": "svg"})).unwrap()
}

/// The corner of each run of squares in the path of this class, and its length.
fn runs(svg: &str, class: &str) -> Vec<[u64; 3]> {
    let path = svg.lines().find(|line| line.starts_with(&format!(r#"<path class="{class}""#)));
    let data = path.map_or("", |path| path.split(" d=").nth(1).unwrap());
    let numbers = data.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok());
    Vec::from_iter(numbers).as_chunks().0.to_vec()
}

#[test]
fn each_square_has_the_colour_of_its_outcome() {
    let (a, b) = (range(2, 40), range(1, 33));
    let positions = [
        json!({"game": "wythoff", "heaps": [a, b]}),
        json!({"game": "custom", "recipe": "chomp", "heaps": [[a, b]]}),
        json!({"game": "custom", "rules": "n - 1 if n % 4; n + 1 if n % 4 == 2; n - 3 if n == 3", "heaps": [a, b]}),
    ];
    let mut classes_seen = BTreeSet::new();
    for position in positions {
        let table = ask(&json!({"position": position}), json!({"format": "csv"})).unwrap();
        let all = picture(&json!({"position": position}));
        for (outcome, class) in [("N", "won"), ("P", "lost"), ("D", "drawn")] {
            let rows = table.lines().map(|line| Vec::from_iter(line.split(',')));
            let rows = rows.filter(|row| row[2] == outcome);
            let expected = Vec::from_iter(rows.map(|row| format!("{},{}", row[0], row[1])));
            let squares = |svg: &str, class| {
                let spelled = |[x, y, length]: [u64; 3]| {
                    (y..y + length).map(move |y| format!("{},{}", x + 2, y + 1))
                };
                Vec::from_iter(runs(svg, class).into_iter().flat_map(spelled))
            };
            assert_eq!(squares(&all, class), expected, "{outcome} of {position}");
            let marked = picture(&json!({"position": position, "where": {"outcome": outcome}}));
            assert_eq!(squares(&marked, "match"), expected, "only {outcome} of {position}");
            classes_seen.extend(expected.first().map(|_| class));
        }
    }
    assert_eq!(classes_seen.len(), 3);
}

#[test]
fn wythoffs_two_rays_to_1000_take_little_room() {
    let heaps = [range(0, 1000), range(0, 1000)];
    let position = json!({"game": "custom", "recipe": "wythoff", "heaps": [heaps]});
    let svg = picture(&json!({"position": position, "where": {"outcome": "P"}}));
    let marks = runs(&svg, "match");
    assert!(svg.len() < 20_000 && marks.len() == 765, "{} bytes, {}", svg.len(), marks.len());
    for [x, y, _] in marks {
        assert_eq!(x.min(y), (x.abs_diff(y) as f64 * 1.618_033_988_749_895) as u64);
    }
}

#[test]
fn the_text_names_the_game_and_stays_text() {
    let position = json!({
        "game": "custom", "play": "misere", "state": "left, right", "heaps": [[range(0, 5), range(0, 5)]],
        "rules": "(left - 1, right) if left & 1 < right # </text><script>\u{1}",
    });
    let svg = picture(&json!({"position": position, "where": {"winning_move_count": {"min": 1}}}));
    for text in [">left<", ">right<", "in misère play", "left &amp; 1 &lt; right", "is at least 1."]
    {
        assert!(svg.contains(text), "{text}: {svg}");
    }
    assert!(!svg.contains("<script") && !svg.contains('\u{1}'), "{svg}");
    let heaps = json!({"position": {"game": "nim", "heaps": [3, range(0, 5), range(0, 5)]}});
    let svg = ask(&heaps, json!({"format": "svg", "limit": 7})).unwrap();
    assert!(svg.contains(">heaps[2]<") && svg.contains("only 7 of 36 positions"), "{svg}");
}

#[test]
fn a_table_has_the_names_of_the_rules() {
    let r = range(1, 2);
    let ruled = |state, heaps| json!({"game": "custom", "state": state, "rules": "[] if False", "heaps": heaps});
    for (position, columns) in [
        (json!({"game": "custom", "rules": "n - k", "constants": {"k": r}, "heaps": [r]}), "k,n"),
        (json!({"game": "custom", "recipe": "wythoff", "heaps": [[r, r]]}), "a,b"),
        (json!({"game": "custom", "recipe": "chomp", "heaps": [[r, 9, r]]}), "h[0],h[2]"),
        (ruled("n", json!([r, 5, r])), "n_0,n_2"),
        (ruled("(x, y)", json!([[3, r], [r, r]])), "y_0,x_1,y_1"),
        (ruled("a, *rest", json!([[r, 0, r]])), "a,rest[1]"),
        (ruled("a, *rest, z", json!([[r, 0, r]])), "a,range_2"),
        (ruled("_, _, outcome, b", json!([[r, r, r, r]])), "range_1,range_2,range_3,b"),
        (json!({"game": "nim", "heaps": [r, r]}), "range_1,range_2"),
    ] {
        let table = ask(&json!({"position": position}), json!({"format": "csv"})).unwrap();
        assert!(table.starts_with(&format!("{columns},outcome,")), "{position}: {table}");
    }
}

#[test]
fn a_picture_needs_two_ranges_and_the_route_for_positions() {
    for ranges in [0, 1, 3] {
        let search = json!({"position": {"game": "nim", "heaps": vec![range(0, 3); ranges]}});
        let error = ask(&search, json!({"format": "svg"})).unwrap_err();
        assert!(error.to_string().contains("exactly two ranges"), "{error}");
    }
    let error = Solver::new().route("solve", r#"{"game": "21"}"#, r#"{"format": "svg"}"#);
    assert_eq!(error.unwrap_err().code(), ErrorCode::InvalidQuery);
}
