//! The memory that rules are charged, against what the allocator has handed out.

use std::alloc::System;
use std::collections::BTreeMap;

use alloc_metrics::{MetricAlloc, thread_metrics};

use super::*;
use crate::budget::Cutoff;

#[global_allocator]
static ALLOCATOR: MetricAlloc<System> = MetricAlloc::new(System);

/// What `make` gives, and the bytes that it has left allocated. Only this thread is counted.
fn held_by<T>(make: impl FnOnce() -> T) -> (T, usize) {
    let before = thread_metrics();
    let made = make();
    (made, (thread_metrics() - before).allocated_bytes as usize)
}

fn source(rule: &str) -> RuleSource {
    let row = Constant::List(vec![Constant::Number(1); 30].into());
    let table = ("table".to_owned(), Constant::List(vec![row; 10].into()));
    let numbers = (0..20).map(|index| (format!("c{index}"), Constant::Number(index)));
    RuleSource {
        state: "n, m".to_owned(),
        rules: vec![rule; 3_900 / (rule.len() + 1)].join(";"),
        constants: BTreeMap::from_iter(numbers.chain([table])),
        valid: Some("all(x < 9 for x in (n, m))".to_owned()),
        ..RuleSource::default()
    }
}

#[test]
fn rules_are_charged_what_they_hold() {
    // The first hash allocates its seed.
    drop(RuleSet::new(source("n")));
    for rule in [
        "n",
        "n-1",
        "---n",
        "(n,m)",
        "n[:][:]",
        "(n,n<m<1)",
        "(n-k,m)for k in table",
        "(k-n*m,abs(-k))for k in n if k<m",
        "list(a for a,b in product(*table,repeat=2)if not a.bit_count())",
    ] {
        let (rules, held) = held_by(|| RuleSet::new(source(rule)));
        assert!(rules.bytes().abs_diff(held) < held / 10, "{rule}: {} for {held}", rules.bytes());

        let (program, held) = held_by(|| Box::new(Program::new(rules.source()).unwrap()));
        assert_eq!(program.bytes(), held, "{rule}");
        println!("{rule}: {} bytes a character", held / rules.source().text_bytes());
    }
}

#[test]
fn compiling_is_billed_and_can_be_interrupted() {
    let (text, budget) = (RuleText::new(source("n-1")), Budget::new(u64::MAX, Cutoff::Never));
    RuleSet::compile(&text, &budget).unwrap();
    assert!(budget.billed() > 3_900 * TEXT_BYTE_WORK);

    let brief = Budget::new(u64::MAX, Cutoff::Effort { effort: 100_000 });
    assert_eq!(RuleSet::compile(&text, &brief).unwrap_err().code(), crate::ErrorCode::Interrupted);
}
