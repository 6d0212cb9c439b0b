//! The operations on automata against arithmetic.

use super::budget;
use super::generator::Generator;
use crate::prover::automaton::{MemberDiagram, Numeration, Sign, Track};

const NUMERATIONS: [Numeration; 2] = [Numeration::Binary, Numeration::Zeckendorf];

#[test]
fn a_linear_atom_agrees_with_arithmetic_near_its_boundary() {
    let mut random = Generator::new(1);
    for _ in 0..60 {
        let [a, b] = [(); 2].map(|()| random.pick(&[-7, -3, -2, -1, 1, 2, 5]));
        let [x, y] = [(); 2].map(|()| 2 + (random.next() >> random.pick(&[4, 30, 57, 61])) as i128);
        let constant = -(i128::from(a) * x + i128::from(b) * y);
        let terms = [(Track::count(0), a), (Track::count(1), b)];
        let (numeration, sign) =
            (random.pick(&NUMERATIONS), random.pick(&[Sign::Zero, Sign::NotPositive]));
        let atom = numeration.linear(&terms, constant, sign, &budget()).unwrap();
        for x in (x - 2..=x + 2).chain([0, 1 << 62]) {
            for y in (y - 2..=y + 2).chain([0, 1 << 62]) {
                let sum = i128::from(a) * x + i128::from(b) * y + constant;
                let holds = sum == 0 || sum < 0 && sign == Sign::NotPositive;
                let digits = [x, y].map(|number| numeration.digits(number as u128));
                assert_eq!(
                    atom.contains(&digits),
                    holds,
                    "{numeration:?} {a}*{x} + {b}*{y} + {constant}"
                );
            }
        }
    }
}

#[test]
fn a_dropped_number_may_be_longer_than_those_kept() {
    let (budget, [x, y]) = (budget(), [0, 1].map(Track::count));
    for numeration in NUMERATIONS {
        // There is a y with x + 1000 = 3y.
        let pairs = numeration.linear(&[(x, 1), (y, -3)], 1000, Sign::Zero, &budget).unwrap();
        let pairs = pairs.and(&numeration.every(vec![x, y], &budget).unwrap(), &budget).unwrap();
        let set = pairs.project(|track| track == x, &budget).unwrap();
        for number in 0..50 {
            assert_eq!(set.contains(&[numeration.digits(number)]), number % 3 == 2);
        }
    }
}

#[test]
fn a_diagram_counts_picks_and_finds_every_member() {
    let (budget, tracks) = (budget(), [0, 1, 2].map(Track::count));
    let terms = [(tracks[0], 1), (tracks[1], -1), (tracks[2], 2)];
    let set = Numeration::Binary.linear(&terms, 0, Sign::NotPositive, &budget).unwrap();
    let diagram = MemberDiagram::new(&set, &[None, Some(20), None], 5, &budget).unwrap();
    let mut count = 0;
    for pair in (0..40).flat_map(|x| (0..40).map(move |z| [x, z])) {
        let index = diagram.index_of(&pair);
        assert_eq!(index.is_some(), pair[0] + 2 * pair[1] <= 20);
        assert!(index.is_none_or(|index| *diagram.nth(index) == pair));
        count += u128::from(index.is_some());
    }
    assert_eq!(diagram.len(), count);
}
