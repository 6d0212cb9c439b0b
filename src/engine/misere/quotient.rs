//! The quotient of all the components that a position can come to hold.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::classes::{Classified, Terms};
use super::heaps::{HeapElements, HeapTerms, ring_options};
use super::listed::{ListedElements, ListedTerms, OpenSummand};
use super::summand::{HeapSite, HeapSites, Summand};
use super::tables::{QuotientKey, QuotientTable, heap_game};
use crate::engine::Session;
use crate::error::Result;
use crate::theory::quotient::{ComponentKey, Goal, HeapGame, MAX_HEAP, Reach, System};
use crate::theory::search::GraphIndices;

/// The most options of listed components, all together, that a quotient is sought for.
const MAX_OPTIONS: usize = 400_000;

/// The most heap games in one quotient.
const MAX_GAMES: usize = 16;

const GOALS: &[Goal] = &[Goal::Values, Goal::Outcomes];

/// Why no quotient covers a position: how far the quotient goes, if it is that of one heap game.
pub(super) struct OutOfReach(pub Option<u64>);

type Found<T> = Result<std::result::Result<T, OutOfReach>>;

enum Open<'a> {
    Heaps(HeapGame, (&'a dyn HeapSites, Vec<HeapSite>)),
    Listed(OpenSummand<'a>),
}

/// The largest heap or ring that a position has of one game, and the sizes of its rings.
#[derive(Default)]
struct HeldHeaps {
    largest: u64,
    rings: BTreeSet<u64>,
}

pub(super) fn classify<'a>(
    summands: &[Summand<'a>],
    session: &'a Session,
) -> Found<Classified<'a>> {
    let (mut open, mut games) = (Vec::new(), BTreeMap::<HeapGame, HeldHeaps>::new());
    for summand in summands {
        open.push(match summand {
            Summand::Heaps(heaps) => {
                let (game, sites) = (heap_game(&heaps.heap_rules()), heaps.heap_sites());
                let held = games.entry(game.clone()).or_default();
                session.budget.spend(200 + 10 * sites.len() as u64)?;
                held.largest = sites.iter().map(|site| site.size).fold(held.largest, u64::max);
                held.rings.extend(sites.iter().filter(|site| site.is_ring).map(|ring| ring.size));
                Open::Heaps(game, (*heaps, sites))
            }
            Summand::Listed(listed) => {
                if listed.bounds.iter().any(|bound| bound.options() > MAX_OPTIONS as f64) {
                    return Ok(Err(OutOfReach(None)));
                }
                Open::Listed(OpenSummand::new(listed, &session.budget)?)
            }
        });
    }
    let mut system = System::default();
    // With several games, each stops at its largest heap: a larger one could pass a limit for all.
    let wanted =
        |held: &HeldHeaps| Some(held.largest).filter(|&n| games.len() > 1 && n <= MAX_HEAP);
    system
        .games
        .extend(games.iter().map(|(game, held)| (game.clone(), wanted(held).unwrap_or(u64::MAX))));
    let indices = match list_components(&open, &mut system, session)? {
        Ok(indices) if games.len() <= MAX_GAMES => indices,
        _ => return Ok(Err(OutOfReach(None))),
    };
    let listed = system.listed();
    let (reach, rings) = match reach_with_rings(system, &games, session)? {
        Ok(found) => found,
        Err(out_of_reach) => return Ok(Err(out_of_reach)),
    };
    let algebra = reach.rule.algebra.clone();
    let known = indices.map(|indices| {
        let elements =
            (0..listed).map(|index| reach.rule.element(ComponentKey::Listed(index))).collect();
        Rc::new(ListedElements { algebra: algebra.clone(), indices, elements })
    });
    let terms = |open| -> Result<Box<dyn Terms + 'a>> {
        Ok(match open {
            Open::Heaps(game, sites) => {
                let index = games.keys().take_while(|&other| *other != game).count();
                let ring =
                    |size, _: &_| rings.get(&(index, size)).map(|&ring| reach.rule.element(ring));
                let terms =
                    HeapTerms::new(sites, HeapElements::computed(&reach, index, &game), ring);
                Box::new(terms.expect("every ring that does not stay normal is listed"))
            }
            Open::Listed(summand) => {
                let known = known.as_ref().expect("a listed summand has been listed");
                Box::new(ListedTerms::new(summand, known, session)?)
            }
        })
    };
    let summands = open.into_iter().map(terms).collect::<Result<_>>()?;
    let closings = (0..games.len()).map(|game| reach.closing(game)).collect();
    Ok(Ok(Classified { algebra, summands, closings }))
}

/// The rule for heaps up to `largest` of a system.
pub(super) fn reach(system: System, largest: u64, session: &Session) -> Found<Reach> {
    let is_one_game = system.games.len() == 1 && system.listed() == 0;
    // Only the last round is sure to have the heaps that each of several games needs.
    let largest = if system.games.len() > 1 { u64::MAX } else { largest };
    session.budget.spend(2 * system.bytes() as u64)?;
    let key = QuotientKey { system: Arc::new(system), goals: GOALS };
    let table = session.table::<QuotientTable>(&key, largest)?;
    let furthest = || table.deciding(largest).largest_heap().filter(|_| is_one_game);
    Ok(table.reach(largest).map_err(|_| OutOfReach(furthest())))
}

/// Adds to `system` all that the listed summands can come to hold, if there are any.
fn list_components(
    open: &[Open<'_>],
    system: &mut System,
    session: &Session,
) -> Found<Option<GraphIndices>> {
    let listed =
        || open.iter().filter_map(|open| if let Open::Listed(it) = open { Some(it) } else { None });
    if listed().next().is_none() {
        return Ok(Ok(None));
    }
    let roots = listed().flat_map(|summand| summand.components.iter().cloned()).collect();
    let (search, budget) = (&mut session.deep_search(), &session.budget);
    let graph = search.graph(roots, session.limits().search_states, budget)?;
    let mut all_options = 0;
    for index in 0..graph.len() {
        let mut options: Vec<Vec<_>> = Vec::new();
        for pieces in graph.options(index) {
            let mut pieces: Vec<_> =
                pieces.map(|piece| ComponentKey::Listed(piece as u32)).collect();
            budget.spend(60 + 10 * pieces.len() as u64)?;
            all_options += pieces.len().max(1);
            // In order, so that positions with the same components share a table.
            pieces.sort_unstable();
            options.push(pieces);
        }
        if all_options > MAX_OPTIONS {
            return Ok(Err(OutOfReach(None)));
        }
        options.sort_unstable();
        system.list(&options);
    }
    Ok(Ok(Some(graph.into_indices())))
}

/// Each listed ring, under the index of its game and its size.
type Rings = BTreeMap<(usize, u64), ComponentKey>;

/// No move makes a ring, so only those that are held join the quotient, and only if they are too
/// small to stay normal. How small that is can grow with each one that joins.
fn reach_with_rings(
    mut system: System,
    games: &BTreeMap<HeapGame, HeldHeaps>,
    session: &Session,
) -> Found<(Reach, Rings)> {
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
            let elements = HeapElements::computed(&found, index, game);
            let is_small = |&&size: &&u64| !elements.stays_normal(HeapSite { size, is_ring: true });
            for &size in held.rings.iter().take_while(is_small) {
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
