//! Every small position of every game, against the reference.

use crate::check::Checker;
use crate::reference::{Circle, Game, Heap, Rules, Side};
use crate::samples::{circular, lists, partitions};

/// Checks the answers for all the games, and every route for about 20 spread among them.
fn check_all(games: impl IntoIterator<Item = Game>) {
    let games: Vec<Game> = games.into_iter().collect();
    assert!(games.len() >= 50, "only {} positions", games.len());
    println!("{} positions", games.len());
    let mut checker = Checker::new();
    for (index, game) in games.iter().enumerate() {
        if index % (games.len() / 20) == 0 {
            checker.all_routes(game);
        } else {
            checker.answers(game);
        }
    }
}

/// Heaps in every order and with empty ones, then all unordered heaps of up to `tokens`.
fn heap_lists(tokens: u64) -> impl Iterator<Item = Vec<u64>> {
    lists(3, 3).into_iter().chain(partitions(tokens))
}

fn pairs(largest: u64) -> impl Iterator<Item = [u64; 2]> {
    (0..=largest).flat_map(move |a| (0..=largest).map(move |b| [a, b]))
}

#[test]
fn nim() {
    check_all(heap_lists(15).chain(lists(3, 8)).map(Game::Nim));
}

#[test]
fn nim_with_bounds_on_a_take() {
    check_all(pairs(5).filter(|&[min, max]| (1..=max).contains(&min)).flat_map(
        |[min_take, max_take]| {
            let together = pairs(8).map(Vec::from).chain([vec![7, 2, 9], vec![3, 3, 4, 6]]);
            let heaps = (0..25).map(|heap| vec![heap]).chain(together);
            heaps.map(move |heaps| Game::BoundedNim { heaps, min_take, max_take })
        },
    ));
}

#[test]
fn circular_nim_rows() {
    check_all(heap_lists(16).map(|rows| circular(&[], &rows, 3)));
}

#[test]
fn circular_nim_circles_beside_rows() {
    check_all(partitions(13).into_iter().chain(lists(2, 2)).flat_map(|circles| {
        let room = 13 - circles.iter().sum::<u64>();
        partitions(room).into_iter().map(move |rows| circular(&circles, &rows, 3))
    }));
}

#[test]
fn circular_nim_drawings() {
    let drawings = |slots| {
        let drawn = |bits: Vec<u64>| Circle::Drawn(bits.iter().map(|&bit| bit == 1).collect());
        lists(slots, 1).into_iter().skip(1).map(drawn)
    };
    let alone =
        [(3, 9), (1, 5), (2, 6), (4, 7), (32, 6)].into_iter().flat_map(|(max_take, slots)| {
            drawings(slots).map(move |c| Game::Circular {
                circles: vec![c],
                rows: vec![],
                max_take,
            })
        });
    let in_company = drawings(6).map(|drawing| Game::Circular {
        circles: vec![Circle::Intact(2), drawing],
        rows: vec![5],
        max_take: 3,
    });
    check_all(alone.chain(in_company));
}

#[test]
fn circular_nim_with_other_max_takes() {
    check_all([1, 2, 4, 5, 32].into_iter().flat_map(|max_take| {
        partitions(9).into_iter().flat_map(move |parts| {
            (0..=parts.len().min(2)).map(move |n| circular(&parts[..n], &parts[n..], max_take))
        })
    }));
}

#[test]
fn twenty_one() {
    check_all([1, 2, 3, 4, 7, 25].into_iter().flat_map(|max_step| {
        [0, 1, 2, 10, 21].into_iter().flat_map(move |target| {
            (0..target + max_step).map(move |total| Game::TwentyOne { total, target, max_step })
        })
    }));
}

#[test]
fn poker_nim() {
    check_all(lists(2, 2).into_iter().chain(partitions(7)).flat_map(|heaps| {
        let turns = pairs(3).flat_map(|caches| Side::BOTH.map(|mover| (caches, mover)));
        turns.map(move |(caches, mover)| Game::Poker { heaps: heaps.clone(), caches, mover })
    }));
}

#[test]
fn northcott() {
    check_all([(3, 2), (4, 3), (3, 4), (2, 6), (1, 9)].into_iter().flat_map(|(height, width)| {
        let rows: Vec<_> = pairs(width - 1).filter(|[blue, red]| blue < red).collect();
        lists(height, rows.len() as u64 - 1).into_iter().skip(1).flat_map(move |choice| {
            let rows: Vec<_> = choice.iter().map(|&index| rows[index as usize]).collect();
            Side::BOTH.map(|mover| Game::Northcott { rows: rows.clone(), width, mover })
        })
    }));
}

#[test]
fn northcott_with_red_on_the_left() {
    let rows = || pairs(4).filter(|[blue, red]| blue != red);
    let boards = rows().filter(|[blue, red]| red < blue).flat_map(|a| rows().map(move |b| [a, b]));
    check_all(boards.flat_map(|rows| {
        Side::BOTH.map(|mover| Game::Northcott { rows: rows.to_vec(), width: 5, mover })
    }));
}

#[test]
fn subtraction() {
    check_all((1..32).flat_map(|set| {
        let takes: Vec<u64> = (1..=5).filter(|take| set >> (take - 1) & 1 == 1).collect();
        let heaps = (0..30).map(|heap| vec![heap]).chain(partitions(6)).chain([vec![7, 0, 9]]);
        heaps.map(move |heaps| Game::Subtraction { heaps, takes: takes.clone() })
    }));
}

#[test]
fn every_octal_code_of_two_digits() {
    check_all((0..0o200).filter(|digits| digits % 0o100 != 0).flat_map(|digits| {
        let code = format!("{}.{:02o}", digits / 0o100 * 4, digits % 0o100);
        let code = code.trim_end_matches('0').to_owned();
        let heaps = (0..=11).map(|heap| vec![heap]).chain([vec![3, 0, 5], vec![4, 4, 1, 2]]);
        heaps.map(move |heaps| Game::Octal { heaps, code: code.clone() })
    }));
}

#[test]
fn named_splitting_games() {
    for game in [Game::Kayles, Game::DawsonsKayles, Game::DawsonsChess, Game::Grundy] {
        check_all(heap_lists(13).map(game));
    }
}

#[test]
fn staircase_nim() {
    check_all(lists(4, 3).into_iter().chain(lists(6, 1)).map(Game::Staircase));
}

#[test]
fn wythoff() {
    check_all(pairs(18).map(Game::Wythoff));
}

#[test]
fn fibonacci_nim() {
    let reachable = pairs(26).filter(|[heap, max_take]| max_take <= heap);
    check_all(reachable.map(|[heap, max_take]| Game::Fibonacci { heap, max_take }));
}

#[test]
fn euclid() {
    check_all(pairs(34).map(Game::Euclid));
}

fn custom(rules: Rules, heaps: &[u64]) -> Game {
    Game::Custom { rules, heaps: heaps.iter().copied().map(Heap::Count).collect() }
}

#[test]
fn custom_rules_on_counts() {
    for (rules, tokens) in [(Rules::OneTwoOrHalf, 10), (Rules::Lasker, 7), (Rules::UpAndDown, 8)] {
        let alone = (8..13).map(|heap| vec![heap]);
        check_all(heap_lists(tokens).chain(alone).map(|heaps| custom(rules, &heaps)));
    }
    for rules in [Rules::MockTurtles, Rules::Mixed] {
        check_all(lists(3, 2).into_iter().chain(partitions(4)).map(|heaps| custom(rules, &heaps)));
    }
}

#[test]
fn custom_rules_on_linked_heaps() {
    let game = |rules, heaps: &[&[u64]]| Game::Custom {
        rules,
        heaps: heaps.iter().map(|heap| Heap::Linked(heap.to_vec())).collect(),
    };
    for rules in [Rules::NeverTheSameStep, Rules::Wythoff] {
        let together = pairs(4).map(|pair| game(rules, &[&pair, &[3, 2]]));
        check_all(pairs(8).map(|pair| game(rules, &[&pair])).chain(together));
    }
    let bars = partitions(7).into_iter();
    check_all(
        bars.flat_map(|bar| [game(Rules::Chomp, &[&bar]), game(Rules::Chomp, &[&[3, 1], &bar])]),
    );
}

#[test]
fn every_graph_of_five_nodes() {
    let possible: Vec<_> = pairs(4).filter(|[from, to]| from > to).collect();
    check_all((0..1u64 << possible.len()).map(|bits| {
        let edges = (0..).zip(&possible).filter(|(bit, _)| bits >> bit & 1 == 1);
        let tokens = [4, bits % 5, bits % 7 % 5][..1 + bits as usize % 3].to_vec();
        Game::Graph { edges: edges.map(|(_, &edge)| edge).collect(), tokens }
    }));
}

#[test]
fn sums_of_each_game_with_each() {
    let drawing = Circle::Drawn(vec![true, true, false, true]);
    let parts = [
        Game::Nim(vec![]),
        Game::Nim(vec![1]),
        Game::Nim(vec![2, 0, 3]),
        Game::BoundedNim { heaps: vec![7], min_take: 2, max_take: 4 },
        circular(&[4], &[], 3),
        circular(&[], &[5], 3),
        Game::Circular { circles: vec![drawing], rows: vec![1], max_take: 2 },
        Game::TwentyOne { total: 16, target: 21, max_step: 3 },
        Game::TwentyOne { total: 22, target: 21, max_step: 3 },
        Game::Subtraction { heaps: vec![6], takes: vec![1, 3, 4] },
        Game::Octal { heaps: vec![5], code: "4.07".into() },
        Game::Kayles(vec![4, 1]),
        Game::DawsonsKayles(vec![6]),
        Game::DawsonsChess(vec![5]),
        Game::Grundy(vec![7]),
        Game::Staircase(vec![1, 2, 1]),
        Game::Wythoff([2, 3]),
        Game::Fibonacci { heap: 5, max_take: 4 },
        Game::Euclid([2, 5]),
        custom(Rules::UpAndDown, &[4]),
        Game::Graph { edges: vec![[0, 1], [0, 2], [1, 2], [0, 1]], tokens: vec![0, 1] },
        Game::Hackenbush { edges: vec![[0, 1], [1, 2], [2, 0], [2, 3]], ground: vec![0] },
        Game::Hackenbush { edges: vec![[0, 1], [1, 2], [0, 0]], ground: vec![0] },
        Game::Sum(vec![]),
        Game::Sum(vec![Game::Nim(vec![1, 1]), Game::Sum(vec![Game::Nim(vec![2])])]),
    ];
    let alone = parts.iter().map(|part| vec![part.clone()]);
    let paired = parts.iter().flat_map(|a| parts.iter().map(|b| vec![a.clone(), b.clone()]));
    check_all(alone.chain(paired).map(Game::Sum));
}
