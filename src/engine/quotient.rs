//! Parts classed by one misère quotient, that of all the components a position can come to hold.
//!
//! For Kayles beside a Nim heap of 2, that is the quotient of the Kayles rows and the Nim heaps of
//! 1 and 2. A game of cuts joins by its rules, which may prove something of heaps of every size. Any
//! other game joins with its components listed.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use hashbrown::HashMap;

use super::heaps::{HeapClasses, HeapParts, ring_options};
use super::joined::for_each_game;
use super::listed::ListedParts;
use super::survey::Survey;
use super::{Component, Parts, Session};
use crate::error::{Error, Result};
use crate::theory::quotient::{
    Closing, ComponentKey, Goal, HeapGame, MAX_HEAP, QuotientView, System,
};
use crate::theory::search::Searchable;
use crate::theory::{Nimber, PartValue, mex};

/// The most options of listed components, all together, that a quotient is sought for.
const MAX_OPTIONS: usize = 400_000;

/// The most heap games in one quotient.
const MAX_GAMES: usize = 16;

/// Why no quotient covers a position: how far the quotient goes, if it is that of one heap game.
pub(super) struct OutOfReach(pub Option<u64>);

type Covered<T> = Result<std::result::Result<T, OutOfReach>>;

/// The largest heap or ring that a position has of one game, and the sizes of its rings.
#[derive(Default)]
struct HeldHeaps {
    largest: u64,
    rings: BTreeSet<u64>,
}

/// The parts, and what is proved of each game's larger heaps.
pub(super) fn parts<'a>(
    survey: &mut Survey<'a>,
    session: &'a Session,
) -> Covered<(Box<dyn Parts + 'a>, Vec<Closing>)> {
    let (mut games, mut roots) = (BTreeMap::<HeapGame, HeldHeaps>::new(), Vec::new());
    let is_sum = survey.position.inner_games().is_some();
    let is_too_large = survey.bounds().iter().any(|bound| bound.options() > MAX_OPTIONS as f64);
    for_each_game(survey.position, &session.budget, &mut |game| {
        let Some(cut_game) = game.cut_game() else {
            roots.extend(game.erased_components());
            return Ok(());
        };
        // A finished game in a sum has no parts, and could only keep a quotient from closing.
        if is_sum && game.sites_and_is_over(session)?.1 {
            return Ok(());
        }
        let held = games.entry(HeapGame::of(&cut_game.normal_rules())).or_default();
        let heaps = cut_game.heap_sites();
        held.largest = heaps.iter().map(|heap| heap.size).fold(held.largest, u64::max);
        held.rings.extend(heaps.iter().filter(|heap| heap.is_ring()).map(|ring| ring.size));
        session.budget.spend(200 + 10 * heaps.len() as u64)
    })?;
    if is_too_large || games.len() > MAX_GAMES {
        return Ok(Err(OutOfReach(None)));
    }
    let mut system = System::default();
    // With several games, each stops at its largest heap: a larger one could pass a limit for all.
    let wanted =
        |held: &HeldHeaps| Some(held.largest).filter(|&n| games.len() > 1 && n <= MAX_HEAP);
    system
        .games
        .extend(games.iter().map(|(game, held)| (game.clone(), wanted(held).unwrap_or(u64::MAX))));
    let Some(listed) = list_components(roots, &mut system, session)? else {
        return Ok(Err(OutOfReach(None)));
    };
    let (view, rings) = match reach_with_rings(system, &games, session)? {
        Ok(found) => found,
        Err(out_of_reach) => return Ok(Err(out_of_reach)),
    };
    let (listed, rings) = (Rc::new(listed), Rc::new(rings));
    let parts = survey.join(&|game, _| {
        let (listed, rings, rule) = (Rc::clone(&listed), Rc::clone(&rings), Arc::clone(&view.rule));
        let Some(cut_game) = game.cut_game() else {
            let judge = Box::new(move |components: Vec<Component>| {
                let add = |sum, component: &Component| match listed.get(component) {
                    Some(&(key, normal)) => {
                        Ok(rule.algebra.plus(sum, PartValue::Classed(normal, rule.element(key))))
                    }
                    None if component.is_over(session)? => Ok(sum),
                    None => Err(Error::missing("a part of this position")),
                };
                Ok((components.iter().try_fold(PartValue::FINISHED, add)?, None))
            });
            let (algebra, by_site) = (view.rule.algebra.clone(), game.site_components(session)?);
            return Ok(Some(Box::new(ListedParts::new(game, by_site, algebra, judge, session)?)));
        };
        let heap_game = HeapGame::of(&cut_game.normal_rules());
        let index = games.keys().take_while(|&other| *other != heap_game).count();
        let ring = move |size| rings.get(&(index, size)).map(|&ring| rule.element(ring));
        let classes = HeapClasses::computed(&view, index, &heap_game, ring);
        Ok(Some(Box::new(HeapParts::new(cut_game, cut_game.heap_sites(), Some(classes), session)?)))
    })?;
    let closings = (0..games.len()).map(|game| view.closing(game)).collect();
    Ok(Ok((parts.expect("every game is in the quotient"), closings)))
}

/// The classes of heaps up to `largest`: those that tell values apart, or else outcomes.
fn reach(system: System, largest: u64, session: &Session) -> Covered<QuotientView> {
    let is_one_game = system.games.len() == 1 && system.listed() == 0;
    // Only the last round is sure to have the heaps that each of several games needs.
    let largest = if system.games.len() > 1 { u64::MAX } else { largest };
    session.budget.spend(2 * system.bytes() as u64)?;
    let system = Arc::new(system);
    if let Ok(view) = session.quotient(Arc::clone(&system), Goal::Values, largest)?.reach(largest) {
        return Ok(Ok(view));
    }
    let table = session.quotient(system, Goal::Outcomes, largest)?;
    Ok(table.reach(largest).map_err(|_| OutOfReach(table.largest_heap().filter(|_| is_one_game))))
}

/// Adds to `system` all that `roots` can come to hold, unless that is too much. Gives each
/// component's key there, and its normal value.
fn list_components(
    roots: Vec<Component>,
    system: &mut System,
    session: &Session,
) -> Result<Option<HashMap<Component, (ComponentKey, Nimber)>>> {
    let (search, budget) = (&mut session.deep_search(), &session.budget);
    let roots = search.ids(roots, session)?;
    let graph = search.graph(&roots, session.limits().search_states, session)?;
    let (mut listed, mut normals, mut all_options) = (HashMap::new(), Vec::new(), 0);
    for index in 0..graph.len() {
        let mut options: Vec<Vec<_>> = Vec::new();
        for left in graph.options(index) {
            let mut left: Vec<_> = left.map(ComponentKey::Listed).collect();
            budget.spend(80 + 10 * left.len() as u64)?;
            all_options += left.len().max(1);
            // In order, so that positions with the same components share a table.
            left.sort_unstable();
            options.push(left);
        }
        if all_options > MAX_OPTIONS {
            return Ok(None);
        }
        options.sort_unstable();
        let values =
            graph.options(index).map(|left| left.fold(0, |x, at| x ^ normals[at as usize]));
        normals.push(mex(values.collect::<Vec<u32>>().into_iter()));
        let known = (system.list(&options), Nimber(normals[index].into()));
        listed.insert(graph.component(index).clone(), known);
    }
    Ok(Some(listed))
}

/// Each listed ring, under the index of its game and its size.
type Rings = BTreeMap<(usize, u64), ComponentKey>;

/// No move makes a ring, so only those that are held join the quotient, and only if they are too
/// small to stay normal. How small that is can grow with each one that joins.
fn reach_with_rings(
    mut system: System,
    games: &BTreeMap<HeapGame, HeldHeaps>,
    session: &Session,
) -> Covered<(QuotientView, Rings)> {
    let largest = games.values().map(|held| held.largest).max().unwrap_or(0);
    let mut rings = Rings::new();
    loop {
        let found = match reach(system.clone(), largest, session)? {
            Ok(found) => found,
            Err(out_of_reach) => return Ok(Err(out_of_reach)),
        };
        let before = rings.len();
        for (index, (game, held)) in
            games.iter().enumerate().filter(|(_, (_, held))| !held.rings.is_empty())
        {
            let [_, largest] = HeapClasses::computed(&found, index, game, |_| None).largest_classed;
            for &size in held.rings.range(..=largest) {
                if size > MAX_HEAP {
                    return Ok(Err(OutOfReach(None)));
                }
                session.budget.spend(100 * game.max_take())?;
                let row = |row| vec![ComponentKey::Heap { game: index as u32, size: row as u32 }];
                let options = || ring_options(size, game).map(row).collect::<Vec<_>>();
                rings.entry((index, size)).or_insert_with(|| system.list(&options()));
            }
        }
        if rings.len() == before {
            return Ok(Ok((found, rings)));
        }
    }
}
