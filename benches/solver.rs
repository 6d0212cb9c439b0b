//! The library alone, from JSON text to JSON text, with no reply cache. Each case checks its answer.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use nim_solver::{Options, Position, Solver};

/// A name, a position and its Grundy value.
type Case = (&'static str, &'static str, u64);

const WARM: &[Case] = &[
    ("nim", r#"{"game":"nim","heaps":[5,4,3,4]}"#, 6),
    ("nim_huge", r#"{"game":"nim","heaps":[9223372036854775807,9223372036854775806]}"#, 1),
    ("circular_nim", r#"{"game":"circular_nim","rows":[5,10]}"#, 1),
    ("circle_of_10e18", r#"{"game":"circular_nim","circles":[1000000000000000000]}"#, 0),
    ("twenty_one", r#"{"game":"twenty_one","total":2}"#, 3),
    ("poker_nim", r#"{"game":"poker_nim","heaps":[3,4,5],"left_cache":2}"#, 2),
    ("northcott", r#"{"game":"northcott","board":["B...R...",".B....R."]}"#, 7),
    ("wythoff_huge", r#"{"game":"wythoff","heaps":[1618033988749894848,2618033988749894848]}"#, 0),
    ("row_of_a_million", ROW_OF_A_MILLION, 211),
];

const COLD: &[Case] = &[
    ("row_of_a_million", ROW_OF_A_MILLION, 211),
    ("remoteness_of_30_tokens", r#"{"game":"circular_nim","rows":[30]}"#, 8),
    ("misere_kayles_40", r#"{"game":"kayles","play":"misere","heaps":[40]}"#, 1),
];

const ROW_OF_A_MILLION: &str = r#"{"game":"circular_nim","rows":[1000000]}"#;

fn answer(solver: &Solver, json: &str, grundy: u64) -> Vec<u8> {
    let position = Position::from_json(black_box(json)).unwrap();
    let analysis = solver.solve(&position, &Options::default()).unwrap();
    assert_eq!(analysis.grundy, Some(grundy), "{json}");
    serde_json::to_vec(&analysis).unwrap()
}

fn with_tables_built(criterion: &mut Criterion) {
    let solver = Solver::new();
    let mut group = criterion.benchmark_group("warm");
    for &(name, json, grundy) in WARM {
        group.bench_function(name, |bench| bench.iter(|| answer(&solver, json, grundy)));
    }
}

fn from_nothing(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("cold");
    group.sample_size(10);
    for &(name, json, grundy) in COLD {
        group.bench_function(name, |bench| bench.iter(|| answer(&Solver::new(), json, grundy)));
    }
}

/// The same positions in each convention, with their tables built.
fn misere_beside_normal(criterion: &mut Criterion) {
    let solver = Solver::new();
    let mut group = criterion.benchmark_group("misere");
    for (name, query) in [
        ("kayles", "game=kayles&heaps=1000000000000000000"),
        ("subtraction", "game=subtraction&takes=1,2,3&heaps=1000,2000,3001"),
        ("periodic", "game=octal&code=0.15&heaps=1000000000000000001,20"),
        ("circle", "game=circular_nim&max_take=2&circles=7,1000&rows=500"),
        ("partial", "game=dawsons_kayles&heaps=33,33,33,32,32,31,31,30,30,29,28,27"),
    ] {
        for play in ["normal", "misere"] {
            let query = format!("{query}&play={play}");
            let answer = || {
                let position = Position::from_query(black_box(&query)).unwrap();
                serde_json::to_vec(&solver.solve(&position, &Options::default()).unwrap()).unwrap()
            };
            group.bench_function(format!("{name}/{play}"), |bench| bench.iter(answer));
        }
    }
}

criterion_group!(benches, with_tables_built, misere_beside_normal, from_nothing);
criterion_main!(benches);
