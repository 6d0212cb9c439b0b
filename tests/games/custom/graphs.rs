//! How graphs are read and refused, and large ones.

use nim_solver::{ErrorCode, Position};
use serde_json::{Value, json};

use crate::client::{Client, bare, read, to_json};
use crate::reference::mex;

fn graph(edges: Value, tokens: Value) -> Value {
    json!({"game": "graph", "play": "normal", "edges": edges, "tokens": tokens})
}

#[test]
fn nodes_come_back_as_they_were_written() {
    let edges = json!([["Zürich", 7], [7, "007"], ["Zürich", "8"], [-1, "Zurich"], ["Zürich", 7]]);
    let position = graph(edges, json!(["Zürich", "alone", -1]));
    let client = Client::new();
    let moves = client.moves(&position, &bare(0, 10));
    assert_eq!((&moves["position"], &moves["move_count"]), (&position, &json!(3)));
    let played = client.play(&position, &json!({"token": 0, "to": "7"}));
    assert_eq!(played["analysis"]["position"]["tokens"], json!([7, "alone", -1]));

    let link = Position::from_query(r#"game=graph&edges=[[1,"a"]]&tokens=1, a"#).unwrap();
    assert_eq!(to_json(link), graph(json!([[1, "a"]]), json!([1, "a"])));
}

#[test]
fn a_node_that_could_be_misread_is_refused() {
    let cases = [
        (graph(json!([[1, 2], ["2", 3]]), json!([1])), "/edges/1/0", "in quotes"),
        (graph(json!([["a", "b"]]), json!(["A"])), "/tokens/0", "Did you mean `a`?"),
        (graph(json!([["Rome", "Paris"], [" Paris", "Oslo"]]), json!([])), "/edges", "spaces"),
        (graph(json!([["paris", "Rome"], ["Rome", "Paris"]]), json!([])), "/edges", "case"),
        (graph(json!([["New York", "New\u{a0} York"]]), json!([])), "/edges", "spaces"),
        (graph(json!([[7, "7 "]]), json!([])), "/edges", "spaces"),
        (graph(json!([["a", "b", "c"]]), json!([])), "/edges/0", "exactly 2"),
        (graph(json!([["a", 1.5]]), json!([])), "/edges/0/1", "fractional"),
        (
            graph(json!([["a", null]]), json!([])),
            "/edges/0/1",
            "a name or a whole number, but found `null`",
        ),
        (graph(json!([]), json!([""])), "/tokens/0", "blank"),
    ];
    for (position, pointer, words) in cases {
        let error = read(&position).unwrap_err();
        assert_eq!((error.code(), error.pointer()), (ErrorCode::InvalidPosition, Some(pointer)));
        assert!(error.to_string().contains(words), "{position}: {error}");
    }
    let latin_1 = b"{\"game\":\"graph\",\"edges\":[[\"\xe4\",\"\xf6\"]],\"tokens\":[]}";
    assert!(Position::from_json(latin_1).unwrap_err().to_string().contains("not UTF-8"));
}

#[test]
fn a_token_may_have_no_edge_unless_its_name_is_a_slip() {
    let edges = json!([["start", "Zürich"], ["room 12", "a"], ["cell 1", "bell 2"], [100, "end"]]);
    let with_token = |token: Value| read(&graph(edges.clone(), json!(["a", token])));
    for (token, meant) in [
        ("strat", "start"),
        ("star", "start"),
        ("Startt", "start"),
        ("Zurich", "Zürich"),
        ("rom 12", "room 12"),
        ("room12", "room 12"),
        ("edn", "end"),
    ] {
        let error = with_token(token.into()).unwrap_err();
        assert_eq!(error.pointer(), Some("/tokens/1"));
        assert!(error.to_string().contains(&format!("Did you mean `{meant}`?")), "{error}");
    }
    for token in
        [json!(101), json!("101"), json!("room 13"), json!("cell 2"), json!("b"), json!("goal")]
    {
        assert!(with_token(token.clone()).is_ok(), "{token}");
    }
}

#[test]
fn a_graph_of_100_000_nodes_and_400_000_edges() {
    let targets = |n: usize| [n - 1, n / 2, n * 7 / 9, n * 31 % 997 % n];
    let mut values = vec![0];
    for n in 1..=100_000 {
        values.push(mex(targets(n).map(|to| values[to])));
    }
    let edges = (1..=100_000).flat_map(|n| targets(n).map(|to| json!([n, to]))).collect();
    let position = read(&graph(edges, json!([100_000, 77_777, 5]))).unwrap();
    let analysis = Client::new().0.solve(&position, &bare(0, 10)).unwrap();
    assert_eq!(analysis.grundy, Some(values[100_000] ^ values[77_777] ^ values[5]));
}

#[test]
fn a_page_of_large_graphs_ends_early() {
    let edges = (1..=20_000).map(|to| json!(["start", to])).collect();
    let page = Client::new()
        .0
        .moves(&read(&graph(edges, json!(["start"]))).unwrap(), &crate::client::page(0, 100));
    assert!(serde_json::to_vec(&page.unwrap()).unwrap().len() <= 8 << 20);
}
