use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

use super::{Batch, Cutoff, Solver};

const NIM: &str = r#"{"game":"nim","heaps":[1,2]}"#;

fn reply(mut batch: Batch) -> String {
    let chunks = std::iter::from_fn(|| batch.next_chunk(Cutoff::Never).unwrap());
    String::from_utf8(chunks.flatten().collect()).unwrap()
}

#[test]
fn a_quick_try_that_is_cut_short_changes_nothing() {
    let body = [NIM, r#"{"game":"kayles","play":"misere","heaps":[20]}"#, NIM].join("\n");
    let read = || Batch::read(body.clone().into(), "", &Solver::new()).unwrap();
    let mut tried = read();
    assert!(tried.next_chunk(Cutoff::Effort { effort: 20_000 }).is_err());
    assert_eq!(reply(tried), reply(read()));
}

#[test]
fn the_library_answers_a_batch_by_its_name() {
    let (solver, body) = (Solver::new(), format!("[{}{{}}]", [NIM, ","].concat().repeat(500)));
    let served = reply(Batch::read(body.clone().into(), "limit=1", &solver).unwrap());
    assert!(served.len() > super::CHUNK_BYTES);
    assert_eq!(solver.route("batch", &body, r#"{"limit":1}"#).unwrap(), served);
    assert!(solver.route("batch", &body, r#"{"limt":1}"#).is_err());
    let stopped = solver.cancelled_when(|| true).route("batch", &body, "{}");
    assert_eq!(stopped.unwrap_err().code(), crate::ErrorCode::Interrupted);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_body_that_is_accepted_gets_one_reply_for_each_item(
        pieces in prop::collection::vec(
            prop::sample::select(vec![NIM, NIM, "[", "]", ",", "\n", "\r\n", " ", "\u{feff}", "é", "1", "\"", "{}"]),
            0..8,
        ),
    ) {
        let body = pieces.concat();
        let Ok(batch) = Batch::read(body.clone().into(), "", &Solver::new()) else { return Ok(()) };
        let items: Vec<Value> = match !batch.is_array() {
            true => reply(batch).lines().map(|line| serde_json::from_str(line).unwrap()).collect(),
            false => serde_json::from_str(&reply(batch)).unwrap(),
        };
        let sent = match serde_json::from_str(body.trim_start_matches('\u{feff}')) {
            Ok(Value::Array(sent)) => sent.len(),
            Ok(_) => 1,
            Err(_) => body.lines().filter(|line| !line.trim_start_matches('\u{feff}').trim().is_empty()).count(),
        };
        prop_assert_eq!(items.len(), sent);
        prop_assert!(items.iter().all(|item| item["grundy"] == 3 || item["error"].is_object()));
    }
}
