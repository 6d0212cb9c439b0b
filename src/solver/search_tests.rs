//! The count before a search, against the search itself.

use super::{Options, Solver};
use crate::engine::{Context, Rules};
use crate::games::Position;
use crate::limits::Limits;
use crate::theory::search::Search;

const POSITIONS: &[&str] = &[
    r#""kayles","heaps":[31]"#,
    r#""dawsons_kayles","heaps":[20,13,13]"#,
    r#""dawsons_chess","heaps":[38]"#,
    r#""grundys_game","heaps":[35,9]"#,
    r#""octal","code":"4.04","heaps":[34]"#,
    r#""octal","code":"0.104","heaps":[45]"#,
    r#""octal","code":"0.123","heaps":[40,40,30]"#,
    r#""subtraction","takes":[1,2,3],"heaps":[9,9,9,8,2,1,1]"#,
    r#""subtraction","takes":[1,2],"heaps":[3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3]"#,
    r#""subtraction","takes":[4,6],"heaps":[70,50,31]"#,
    r#""circular_nim","max_take":4,"circles":[17,14]"#,
    r#""staircase_nim","steps":[3,0,4,2,5]"#,
    r#""sum","parts":[{"game":"nim","heaps":[150]},{"game":"kayles","heaps":[8]}]"#,
    r#""sum","parts":[{"game":"wythoff","heaps":[30,40]},{"game":"kayles","heaps":[6]}]"#,
    r#""sum","parts":[{"game":"fibonacci_nim","heap":60},{"game":"kayles","heaps":[6]}]"#,
    r#""sum","parts":[{"game":"euclid","heaps":[301,2]},{"game":"kayles","heaps":[8]}]"#,
    r#""sum","parts":[{"game":"21","target":900,"max_step":20},{"game":"kayles","heaps":[7]}]"#,
];

/// The least `max_states` with which a search that counts nothing first succeeds, and its work.
fn needs(position: &Position) -> (u64, u64) {
    let search = |max_states| {
        let context = Context::uncached();
        let solved = Search::default().solve(position.state().components(), max_states, &context);
        solved.is_ok().then(|| context.budget.billed())
    };
    let (mut low, mut high) = (0, 1 << 15);
    while high - low > high / 30 {
        let middle = (low + high) / 2;
        *(if search(middle).is_some() { &mut high } else { &mut low }) = middle;
    }
    (high, search(high).expect("the position can be searched"))
}

#[test]
fn a_count_refuses_no_search_that_would_end_and_nearly_all_that_would_not() {
    for fields in POSITIONS {
        let position: Position = format!(r#"{{"play":"misere","game":{fields}}}"#).parse().unwrap();
        assert!(!position.state().tree_size().is_small(), "{fields}");
        let (states, work) = needs(&position);
        let (search_states, request_work) = (states + states / 200, work + work / 20 + 300_000);
        let solver =
            Solver::with_limits(Limits { search_states, request_work, ..Limits::default() });
        let reply = solver.solve(&position, &Options { limit: 0, ..Options::default() });
        assert!(reply.unwrap().remoteness.is_some(), "{fields}");

        let context = Context::uncached();
        let mut search = Search::default();
        let components = position.state().components();
        assert!(search.solve_unless_hopeless(components, states * 9 / 10, &context).is_err());
        assert_eq!(search.positions(), 0, "{fields} was searched in vain");
    }
}
