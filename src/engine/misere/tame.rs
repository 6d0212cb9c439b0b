//! Conway's rule for sums of tame games. Each summand is shown to be tame on its own.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use super::classes::{Classified, TermClass, Terms, Wanted};
use super::heaps::{HeapElements, HeapTerms, ring_options};
use super::listed::{ListedElements, ListedTerms, OpenSummand};
use super::summand::{HeapSites, ListedSummand, Summand};
use super::tables::{QuotientKey, QuotientTable, heap_game};
use crate::budget::Budget;
use crate::engine::{Evaluation, MoveId, Session, Solution};
use crate::error::Result;
use crate::theory::quotient::{Algebra, Goal, System};
use crate::theory::{HeapRules, MoveSet, Nimber};

/// `None` unless every summand is tame.
pub(super) fn classify<'a>(
    summands: &[Summand<'a>],
    session: &'a Session,
) -> Result<Option<Classified<'a>>> {
    let mut all: Vec<Option<Box<dyn Terms>>> = Vec::with_capacity(summands.len());
    let mut open = Vec::new();
    for summand in summands {
        all.push(match summand {
            Summand::Heaps(heaps) => match heap_terms(*heaps, session)? {
                Some(terms) => Some(Box::new(terms)),
                None => return Ok(None),
            },
            Summand::Listed(ListedSummand { position, tame: Some(solve), .. }) => {
                let (solution, sites) = (solve(session)?, position.list_moves(&session.budget)?);
                let Some(class) = class_from(solution.evaluation()) else { return Ok(None) };
                Some(Box::new(SolvedTerm { solution, sites: sites.site_count(), class: [class] }))
            }
            Summand::Listed(listed) => {
                open.push((all.len(), OpenSummand::new(listed, &session.budget)?));
                None
            }
        });
    }
    if !open.is_empty() {
        let Some(known) = listed_elements(&open, session)? else { return Ok(None) };
        for (index, summand) in open {
            all[index] = Some(Box::new(ListedTerms::new(summand, &known, session)?));
        }
    }
    let summands = all.into_iter().flatten().collect();
    Ok(Some(Classified { algebra: Algebra::Tame, summands, closings: Vec::new() }))
}

/// The elements of the heaps up to `largest`, if they are tame.
pub(super) fn heap_elements(
    rules: &HeapRules,
    largest: u64,
    session: &Session,
) -> Result<Option<HeapElements>> {
    if let HeapRules::Subtraction { .. } = rules {
        return Ok(Some(HeapElements::Subtraction(session.sequence(rules, largest)?)));
    }
    let game = heap_game(rules);
    let key = QuotientKey { system: Arc::new(System::of(game.clone())), goals: &[Goal::Tame] };
    let reach = session.table::<QuotientTable>(&key, largest)?.reach(largest);
    Ok(reach.ok().map(|reach| HeapElements::computed(&reach, 0, &game)))
}

fn heap_terms<'a>(heaps: &'a dyn HeapSites, session: &Session) -> Result<Option<HeapTerms<'a>>> {
    let (rules, sites) = (heaps.heap_rules(), heaps.heap_sites());
    let largest = sites.iter().map(|site| site.size).max().unwrap_or(0);
    let Some(elements) = heap_elements(&rules, largest, session)? else { return Ok(None) };
    session.budget.spend(sites.iter().map(|site| if site.is_ring { 300 } else { 10 }).sum())?;
    let game = OnceCell::new();
    let ring = |size, elements: &HeapElements| {
        let game = game.get_or_init(|| heap_game(&rules));
        let options = ring_options(size, game).map(|row| elements.element(row));
        Algebra::tame_parent(&options.collect::<Vec<_>>())
    };
    Ok(HeapTerms::new((heaps, sites), elements, ring))
}

fn listed_elements(
    open: &[(usize, OpenSummand<'_>)],
    session: &Session,
) -> Result<Option<Rc<ListedElements>>> {
    let roots = open.iter().flat_map(|(_, summand)| summand.components.iter().cloned()).collect();
    let (search, budget) = (&mut session.deep_search(), &session.budget);
    let graph = search.graph(roots, session.limits().search_states, budget)?;
    let (mut elements, mut options) = (Vec::with_capacity(graph.len()), Vec::new());
    for index in 0..graph.len() {
        let product = |x, piece: usize| Algebra::Tame.product(x, elements[piece]);
        options.clear();
        options.extend(graph.options(index).map(|pieces| pieces.fold(0, product)));
        budget.spend(60 + 12 * options.len() as u64)?;
        let Some(element) = Algebra::tame_parent(&options) else { return Ok(None) };
        elements.push(element);
    }
    let indices = graph.into_indices();
    Ok(Some(Rc::new(ListedElements { algebra: Algebra::Tame, indices, elements })))
}

/// `None` if a value is not known.
fn class_from(evaluation: Evaluation) -> Option<TermClass> {
    let (Nimber(misere), Nimber(normal)) = (evaluation.grundy?, evaluation.normal?);
    Some((misere != normal).then(|| Algebra::tame_element(normal as u32, true)))
}

/// A tame game that has its own solution in misère play.
struct SolvedTerm<'a> {
    solution: Box<dyn Solution + 'a>,
    sites: usize,
    class: [TermClass; 1],
}

impl Terms for SolvedTerm<'_> {
    fn sites(&self) -> usize {
        self.sites
    }

    fn classes(&self) -> &[TermClass] {
        &self.class
    }

    /// A value that is not known is beyond its game's table, and so is not that of a swap.
    fn class_after(&self, id: MoveId, _: &Budget) -> Result<TermClass> {
        Ok(class_from(self.solution.evaluation_after(id)?).flatten())
    }

    /// Beside swaps, a tame game's misère value is changed only by their nim-sum.
    fn moves_to(&self, site: usize, wanted: Wanted<'_>, _: &Budget) -> Result<Option<MoveSet>> {
        let rest = Nimber(Algebra::tame_normal_value(wanted.rest).into());
        self.solution.moves_to(site, wanted.value ^ rest).map(Some)
    }
}
