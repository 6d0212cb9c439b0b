//! A game that knows the value which each move leaves of its own part. In misère play it is tame.

use std::hash::Hash;

use hashbrown::HashMap;

use crate::budget::{Budget, Held};
use crate::engine::{
    Addend, Evaluation, Explanation, Method, MoveCounts, MoveId, Numbering, Solution,
};
use crate::error::Result;
use crate::language::PartValue;
use crate::theory::{MoveSet, Nimber, Play};

/// The distinct `items` in order, and the index among them of each item.
pub(super) fn distinct<T: Eq + Hash>(items: &[T]) -> (Vec<&T>, Vec<u32>) {
    if let [only] = items {
        return (vec![only], vec![0]);
    }
    let (mut found, mut indices) = (Vec::new(), HashMap::new());
    let index = |item| {
        *indices.entry(item).or_insert_with(|| {
            found.push(item);
            found.len() as u32 - 1
        })
    };
    let indices = items.iter().map(index).collect();
    (found, indices)
}

/// An independent part's value, and what each of its moves changes that to.
pub(super) struct PartValues {
    pub value: PartValue,
    pub options: Vec<PartValue>,
}

/// What an explanation says of the parts.
pub(super) trait PartNames {
    /// How a part gets its value.
    const METHOD: &str;
    /// Such as `heaps' values`.
    const VALUES: &str;

    /// The label and the size of the part at `site`.
    fn part(&self, site: usize, numbering: Numbering) -> (String, Option<u64>);
}

/// Each site is one part. Sites that are alike share an entry of `parts`.
pub(super) struct ValuedOptions<'a, G> {
    pub has_large_tree: bool,
    game: &'a G,
    parts: Vec<PartValues>,
    part_of_site: Vec<u32>,
    play: Play,
    total: PartValue,
    /// How many sites are not swaps.
    non_swaps: usize,
    counts: MoveCounts<(u32, Nimber)>,
    budget: &'a Budget,
    _held: Held<'a>,
}

impl<'a, G> ValuedOptions<'a, G> {
    pub fn new(
        game: &'a G,
        (parts, part_of_site): (Vec<PartValues>, Vec<u32>),
        play: Play,
        budget: &'a Budget,
    ) -> Self {
        let values = || part_of_site.iter().map(|&part| parts[part as usize].value);
        let total = values().fold(PartValue::default(), PartValue::plus);
        let non_swaps = values().filter(|value| !value.is_swap()).count();
        let _held = budget.hold(parts.iter().map(|part| size_of_val(&*part.options)).sum());
        let counts = MoveCounts::new();
        Self {
            has_large_tree: false,
            game,
            parts,
            part_of_site,
            play,
            total,
            non_swaps,
            counts,
            budget,
            _held,
        }
    }

    /// A site's part, and the value of all the others together.
    fn at(&self, site: usize) -> (&PartValues, PartValue) {
        let part = &self.parts[self.part_of_site[site] as usize];
        let are_swaps = self.non_swaps == usize::from(!part.value.is_swap());
        (part, PartValue::new(self.total.normal() ^ part.value.normal(), are_swaps))
    }
}

impl<G: PartNames> Solution for ValuedOptions<'_, G> {
    fn evaluation(&self) -> Evaluation {
        Evaluation::of(self.play, |play| self.total.under(play))
    }

    fn evaluation_after(&self, id: MoveId) -> Result<Evaluation> {
        let (part, others) = self.at(id.site);
        let after = others.plus(part.options[id.index as usize]);
        Ok(Evaluation::of(self.play, |play| after.under(play)))
    }

    fn moves_to(&self, site: usize, target: Nimber) -> Result<MoveSet> {
        let (part, others) = self.at(site);
        self.budget.spend(2 * part.options.len() as u64)?;
        let hits = |&(_, &left): &(u128, _)| others.plus(left).under(self.play) == target;
        Ok((0..).zip(&part.options).filter(hits).map(|(index, _)| index).collect())
    }

    fn count_moves_to(&self, site: usize, target: Nimber, budget: &Budget) -> Result<u128> {
        let key = (self.part_of_site[site], target);
        self.counts.get(key, || self.moves_to(site, target)?.len(budget))
    }

    fn lowers(&self, site: usize, target: Nimber) -> bool {
        let (part, others) = self.at(site);
        others.under(self.play) ^ target < part.value.under(Play::Normal)
    }

    fn has_large_tree(&self) -> bool {
        self.has_large_tree
    }

    fn explain(&self, numbering: Numbering) -> Result<Explanation> {
        let addend = |site| {
            let (label, size) = self.game.part(site, numbering);
            Addend { label, size, value: self.at(site).0.value.under(Play::Normal) }
        };
        let explanation = Explanation::new(Method::NimSum).say(G::METHOD);
        let explanation = match self.play {
            Play::Normal => explanation.define_values(Play::Normal),
            Play::Misere => explanation.say("The values are first found as if the last move won."),
        };
        let explanation = explanation
            .add_up(G::VALUES, (0..self.part_of_site.len()).map(addend))
            .tame_rule(self.total.is_swap(), self.play)
            .conclude(self.evaluation().grundy);
        Ok(explanation)
    }
}
