//! Every recipe's game as its description tells it, and a solver that only plays it out.

use std::collections::{BTreeSet, HashMap};

use crate::reference::mex;

/// One independent part: the name of its game, and its numbers. A whole row of coins is one part,
/// whose numbers are the places of its heads.
pub type Part = (&'static str, Vec<u64>);

pub const COIN_GAMES: [&str; 3] = ["turning_turtles", "mock_turtles", "ruler"];

/// The different things that one move can leave of a part. `k` is the constant of that name.
pub fn options((game, numbers): &Part, k: usize) -> BTreeSet<Vec<Part>> {
    let left: Vec<Vec<Vec<u64>>> = match (*game, &numbers[..]) {
        ("laskers_nim", &[n]) => {
            let splits = (1..n).map(|a| vec![vec![a], vec![n - a]]);
            (1..=n).map(|take| vec![vec![n - take]]).chain(splits).collect()
        }
        ("split_in_three", &[n]) => {
            let is_split = |sizes: &Vec<u64>| !sizes.contains(&0) && sizes.iter().sum::<u64>() == n;
            let splits = boxes(&[n; 3]).into_iter().filter(is_split);
            splits.map(|sizes| sizes.into_iter().map(|size| vec![size]).collect()).collect()
        }
        _ => one_part_left(game, numbers, k).into_iter().map(|left| vec![left]).collect(),
    };
    let parts = |left: Vec<Vec<u64>>| sorted(left.into_iter().map(|it| (*game, it)).collect());
    left.into_iter().map(parts).collect()
}

fn one_part_left(game: &str, now: &[u64], k: usize) -> Vec<Vec<u64>> {
    if COIN_GAMES.contains(&game) {
        return turned_rows(game, now);
    }
    // Every list of numbers that could come next is put to the rules.
    let largest = now.iter().max().map_or(0, |largest| (largest + 1).max(3));
    let mut candidates = boxes(&vec![largest; now.len()]);
    candidates.retain(|next| next != now && is_move(game, now, next, k));
    match game {
        "silver_dollar" | "welter" => candidates.into_iter().map(sorted).collect(),
        _ => candidates,
    }
}

fn is_move(game: &str, now: &[u64], next: &[u64], k: usize) -> bool {
    let changed: Vec<_> = (0..now.len()).filter(|&at| now[at] != next[at]).collect();
    let only_takes = changed.iter().all(|&at| next[at] < now[at]);
    let taken = |at: usize| now[at] as i64 - next[at] as i64;
    match game {
        "never_the_same_step" => {
            (1..=3).contains(&taken(0)) && taken(0) != now[1] as i64 && taken(0) == next[1] as i64
        }
        "corner_the_knight" => matches!([taken(0), taken(1)], [2, 1 | -1] | [1 | -1, 2]),
        _ if !only_takes => false,
        "wythoff" => changed.len() == 1 || taken(0) == taken(1),
        "corner_the_king" => taken(0) <= 1 && taken(1) <= 1,
        "greedy_nim" => changed.len() == 1 && now.iter().all(|&pile| pile <= now[changed[0]]),
        "moores_nim" => changed.len() <= k,
        "circular_stacks" => (0..now.len()).any(|first| {
            changed.iter().all(|&at| (0..k).any(|step| (first + step) % now.len() == at))
        }),
        "silver_dollar" => {
            let path = next[changed[0]]..now[changed[0]];
            changed.len() == 1 && !now.iter().any(|coin| path.contains(coin))
        }
        "welter" => changed.len() == 1 && !now.contains(&next[changed[0]]),
        "chomp" => {
            let bar = squares(now);
            bar.iter().filter(|&&square| square != (0, 0)).any(|&(row, column)| {
                let uneaten = bar.iter().copied().filter(|&(r, c)| r < row || c < column);
                uneaten.eq(squares(next))
            })
        }
        _ => may_take(game, now[0], now[0] - next[0]),
    }
}

fn may_take(game: &str, heap: u64, take: u64) -> bool {
    let divides = |factor: u64, number: u64| factor > 0 && number.is_multiple_of(factor);
    match game {
        "subtract_a_square" => (1..=take).any(|root| root * root == take),
        "take_a_prime" => (1..=take).filter(|&factor| divides(factor, take)).count() == 2,
        "take_a_power_of_two" => take.is_power_of_two(),
        "take_a_digit" => take < 10 && heap.to_string().contains(&take.to_string()),
        "take_a_divisor" => divides(take, heap) && take < heap,
        "take_a_coprime" => !(2..=take).any(|it| divides(it, take) && divides(it, heap)),
        "leave_a_divisor" => divides(heap - take, heap),
        "at_most_half" => 2 * take <= heap,
        "at_least_half" => 2 * take >= heap,
        "one_two_or_half" => take <= 2 || 2 * take == heap,
        "nimble" => true,
        _ => panic!("there is no reference for {game}"),
    }
}

/// Tries every set of coins whose rightmost is a head.
fn turned_rows(game: &str, heads: &[u64]) -> Vec<Vec<u64>> {
    let places = 0..heads.iter().max().map_or(0, |last| last + 1);
    let rows = (1..1u64 << places.end).filter_map(|set| {
        let turned: Vec<_> = places.clone().filter(|place| set >> place & 1 == 1).collect();
        let rightmost = turned[turned.len() - 1];
        let is_allowed = match game {
            "turning_turtles" => turned.len() <= 2,
            "mock_turtles" => turned.len() <= 3,
            _ => rightmost - turned[0] + 1 == turned.len() as u64,
        };
        let is_head = |place: &u64| heads.contains(place) != turned.contains(place);
        (is_allowed && heads.contains(&rightmost)).then(|| places.clone().filter(is_head).collect())
    });
    rows.collect()
}

fn squares(rows: &[u64]) -> Vec<(usize, u64)> {
    (0..rows.len()).flat_map(|row| (0..rows[row]).map(move |column| (row, column))).collect()
}

/// Every list whose numbers are at most those of `largest`.
pub fn boxes(largest: &[u64]) -> Vec<Vec<u64>> {
    largest.iter().fold(vec![Vec::new()], |lists, &largest| {
        let longer =
            |list: &Vec<u64>| Vec::from_iter((0..=largest).map(|n| [list, &[n][..]].concat()));
        lists.iter().flat_map(longer).collect()
    })
}

pub fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

#[derive(Debug, Clone, Copy)]
pub struct Truth {
    pub grundy: u64,
    pub remoteness: u64,
}

/// Plays out whole positions. It never adds values.
pub struct PlayOut {
    k: usize,
    options: HashMap<Part, BTreeSet<Vec<Part>>>,
    known: HashMap<(Vec<Part>, bool), Truth>,
}

impl PlayOut {
    pub fn new(k: usize) -> Self {
        Self { k, options: HashMap::new(), known: HashMap::new() }
    }

    /// The position after each move, with its parts sorted.
    pub fn next(&mut self, position: &[Part]) -> Vec<Vec<Part>> {
        let mut all = Vec::new();
        for (at, part) in position.iter().enumerate() {
            let left = self.options.entry(part.clone()).or_insert_with(|| options(part, self.k));
            let after = |left: &Vec<Part>| [&position[..at], left, &position[at + 1..]].concat();
            all.extend(left.iter().map(after).map(sorted));
        }
        all
    }

    pub fn truth(&mut self, position: &[Part], is_misere: bool) -> Truth {
        let key = (position.to_vec(), is_misere);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let next: Vec<_> = self.next(position).iter().map(|it| self.truth(it, is_misere)).collect();
        let fastest_win = next.iter().filter(|it| it.grundy == 0).map(|it| it.remoteness).min();
        let truth = match fastest_win.or(next.iter().map(|it| it.remoteness).max()) {
            None => Truth { grundy: is_misere.into(), remoteness: 0 },
            Some(rest) => {
                Truth { grundy: mex(next.iter().map(|it| it.grundy)), remoteness: rest + 1 }
            }
        };
        self.known.insert(key, truth);
        truth
    }
}
