//! The position and its moves.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::shared::{SharedValues, moved_heap};
use super::wire::CustomHeap;
use crate::distinct::distinct;
use crate::engine::{
    Component, Context, Explanation, MoveId, MoveText, Moves, Numbering, PartRow, Parts, Rules,
    Session, checked_count,
};
use crate::error::{Error, Result};
use crate::games::heaps::{item, spliced};
use crate::language::{Heap, RuleText, Sharing, cancel_pairs};
use crate::prose::listed_briefly;
use crate::schema::Count;
use crate::theory::Play;
use crate::typed::{PositionMoves, TypedGame};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Custom {
    pub(super) rules: RuleText,
    /// With `coins`, no two are equal. With `shared` there is one, the combined heap. Only a sequence
    /// has more, and it asks for no moves.
    pub(super) heaps: Vec<Heap>,
}

/// Replace one heap with what a rule gives for it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub(crate) struct CustomMove {
    /// Which heap, counted from 0.
    heap: usize,
    /// The heaps that take its place, in any order. With `coins`, the other coins that are turned.
    #[schema(value_type = Vec<CustomHeap>)]
    leave: Vec<Heap>,
    /// In a game with `shared`: all its values after the move. A request needs them only where two
    /// legal moves differ in nothing else.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = BTreeMap<String, Count>)]
    shared: Option<SharedValues>,
}

/// A position's heaps, with each of several equal ones taken once.
pub(super) struct DistinctHeaps<'a> {
    pub heaps: Vec<&'a Heap>,
    /// Which of them is at each site, unless they are the position's heaps in order.
    of_site: Option<Vec<u32>>,
}

impl DistinctHeaps<'_> {
    pub fn sites(&self) -> usize {
        self.of_site.as_ref().map_or(self.heaps.len(), Vec::len)
    }

    pub fn at(&self, site: usize) -> usize {
        self.of_site.as_ref().map_or(site, |indices| indices[site] as usize)
    }
}

impl Custom {
    /// How many numbers the heaps hold.
    pub(super) fn counts(&self) -> usize {
        self.heaps.iter().map(|heap| heap.counts().len().max(1)).sum()
    }

    pub(crate) fn sharing(&self) -> Option<&Sharing> {
        self.rules.sharing.as_ref()
    }

    /// The heaps as a request writes them, and as its moves number them.
    pub(super) fn written_heaps(&self) -> Cow<'_, [Heap]> {
        self.sharing().map_or(Cow::Borrowed(&self.heaps), |it| it.heaps(&self.heaps[0]).into())
    }

    /// What the solver sees of a position that has one `heap`, and the shared numbers of this one.
    pub(super) fn with_shared<'h>(&self, heap: &'h Heap) -> Cow<'h, Heap> {
        let Some(sharing) = self.sharing() else { return Cow::Borrowed(heap) };
        Cow::Owned(Sharing::combine(std::slice::from_ref(heap), sharing.values(&self.heaps[0])))
    }

    pub(super) fn distinct_heaps(&self) -> DistinctHeaps<'_> {
        // As in a sequence, which may have a million, or in a search, which has one at a time.
        if self.heaps.is_sorted_by(|a, b| a < b) {
            return DistinctHeaps { heaps: Vec::from_iter(&*self.heaps), of_site: None };
        }
        let (heaps, of_site) = distinct(&self.heaps);
        DistinctHeaps { heaps: Vec::from_iter(heaps), of_site: Some(of_site) }
    }

    /// Goes on from where the heaps' values come from to their nim-sum.
    pub(super) fn add_up(
        &self,
        start: Explanation,
        parts: &dyn Parts,
        numbering: Numbering,
    ) -> Explanation {
        let row = |(site, heap): (usize, &Heap)| {
            let label = format!("heap {}", numbering.of(site));
            let (label, size) = match heap {
                place if self.rules.coins => (format!("coin {place}"), None),
                _ if self.sharing().is_some() => ("the whole position".to_owned(), None),
                Heap::Count(count) => (label, Some(*count as u64)),
                linked => (format!("{label}, {linked}"), None),
            };
            PartRow { label, size, value: parts.value(site).normal() }
        };
        let adding = match self.sharing() {
            Some(_) => {
                "The heaps share some numbers, so their values do not add up, and the whole \
                        position counts as one heap."
            }
            None => "A move that leaves several heaps has the nim-sum of their values.",
        };
        start
            .say(adding)
            .define_values(Play::Normal)
            .add_up("heaps' values", self.heaps.iter().enumerate().map(row))
    }

    pub(super) fn alone(&self, heap: Heap) -> Self {
        Self { rules: self.rules.clone(), heaps: vec![heap] }
    }

    /// Compiles the rules, and refuses a heap that does not fit `state` or fails `valid`.
    pub(super) fn checked_game<'a>(&self, context: &'a Context) -> Result<TypedGame<'a>> {
        let game = context.typed(&self.rules)?;
        let shape = game.rules().program().shape();
        for (index, heap) in self.written_heaps().iter().enumerate() {
            let detail = match shape.holds(heap) {
                false => {
                    let (names, counts) = shape.in_words();
                    format!(
                        "`state` has {names}, so each heap is a list of {counts} counts, in \
                         brackets of its own: one heap of two counts is `[[3, 5]]`."
                    )
                }
                _ if game.rules().is_valid(&self.with_shared(heap), &context.budget)? => continue,
                _ => format!(
                    "The heap {} cannot arise in this game, since it fails `valid`: `{:.200}`.",
                    self.rules.shown(&self.with_shared(heap)),
                    self.rules
                        .valid
                        .as_deref()
                        .unwrap_or_default()
                        .trim()
                        .escape_debug()
                        .to_string()
                ),
            };
            // Coins may have been drawn, or have cancelled, so their indices are not the request's.
            let error = Error::invalid(detail);
            return Err(if self.rules.coins { error } else { error.at(index) }.at("heaps"));
        }
        Ok(game)
    }

    /// In a game with `shared`: the legal move that `chosen` stands for, with all the values.
    fn completed(
        &self,
        chosen: &CustomMove,
        sharing: &Sharing,
        session: &Session,
    ) -> Result<CustomMove> {
        let (heaps, moves) =
            (self.written_heaps(), self.checked_game(session)?.moves(&[&self.heaps[0]])?);
        let heap = item(&heaps, chosen.heap, "heap", session.numbering)?;
        let given = chosen.shared.clone().unwrap_or_default().among(&sharing.names);
        let given = given.map_err(|detail| Error::illegal(detail).at("shared"))?;
        let after = spliced(&heaps, chosen.heap, &sorted(chosen.leave.iter().cloned()));
        let matching = |values: &[Option<i64>]| {
            let counts = after.iter().flat_map(Heap::counts).map(|&count| Some(count));
            match after.iter().all(|heap| sharing.holds(heap)) {
                true => moves.matching(0, &Vec::from_iter(counts.chain(values.iter().copied()))),
                false => Ok(Vec::new()),
            }
        };
        let shown = |combined| sharing.shown(combined);
        let (field, reason) = match (&*matching(&given)?, &*matching(&vec![None; given.len()])?) {
            ([only], _) => {
                return Ok(CustomMove {
                    shared: Some(SharedValues::of(only, sharing)),
                    ..chosen.clone()
                });
            }
            ([first, second], _) => {
                let (first, second) = (shown(first), shown(second));
                ("shared", format!("that could give {first} or {second}. Say which, in `shared`"))
            }
            (_, [other, ..]) => ("shared", format!("the rules then give {}", shown(other))),
            _ if moves.count(0) == 0 => ("leave", "the game is over".to_owned()),
            _ => {
                let first = sharing.shown(&moves.nth(0, 0)[0]);
                ("leave", format!("no rule gives that. The first legal move gives {first}"))
            }
        };
        Err(cannot_leave(chosen, heap, &reason, session.numbering).at(field))
    }
}

fn cannot_leave(chosen: &CustomMove, heap: &Heap, reason: &str, numbering: Numbering) -> Error {
    let (index, left) = (numbering.of(chosen.heap), in_words(&chosen.leave));
    Error::illegal(format!("Cannot leave {left} of heap {index}, which is {heap}: {reason}."))
}

struct CustomMoves<'a> {
    sharing: Option<&'a Sharing>,
    distinct: DistinctHeaps<'a>,
    moves: PositionMoves<'a>,
}

impl Moves<CustomMove> for CustomMoves<'_> {
    fn sites(&self) -> usize {
        self.distinct.sites()
    }

    fn count_at(&self, site: usize) -> u128 {
        self.moves.count(self.distinct.at(site))
    }

    fn nth(&self, id: MoveId) -> CustomMove {
        let at = self.distinct.at(id.site);
        let leave = self.moves.nth(at, id.index);
        let Some(sharing) = self.sharing else {
            return CustomMove { heap: id.site, leave, shared: None };
        };
        let (shared, moved) =
            (SharedValues::of(&leave[0], sharing), self.moves.moved_heap(at, id.index));
        let (heap, leave) = moved_heap(self.distinct.heaps[at], &leave[0], moved, sharing);
        CustomMove { heap, leave, shared: Some(shared) }
    }
}

fn sorted(heaps: impl Iterator<Item = Heap>) -> Vec<Heap> {
    let mut heaps: Vec<_> = heaps.collect();
    heaps.sort_unstable();
    heaps
}

/// Such as `3`, `(1, 2)`, `1 and 2` or `nothing`.
pub(super) fn in_words(heaps: &[Heap]) -> String {
    if heaps.is_empty() { "nothing".to_owned() } else { listed_briefly(heaps.iter(), "and") }
}

impl Rules for Custom {
    type Move = CustomMove;

    fn moves<'a>(&'a self, context: &'a Context) -> Result<impl Moves<CustomMove>> {
        context.budget.spend(30 * self.counts() as u64)?;
        let distinct = self.distinct_heaps();
        let moves = self.checked_game(context)?.moves(&distinct.heaps)?;
        let moves = CustomMoves { sharing: self.sharing(), distinct, moves };
        checked_count((0..moves.sites()).map(|site| moves.count_at(site))).map(|_| moves)
    }

    fn check(&self, chosen: &CustomMove, session: &Session) -> Result<()> {
        if let Some(sharing) = self.sharing() {
            return self.completed(chosen, sharing, session).map(drop);
        }
        if let Some(Err(detail)) = chosen.shared.as_ref().map(|given| given.among(&[])) {
            return Err(Error::illegal(detail).at("shared"));
        }
        let game = self.checked_game(session)?;
        let heap = item(&self.heaps, chosen.heap, "heap", session.numbering)?;
        let moves = game.moves(&[heap])?;
        if moves.contains(0, &sorted(self.canonical(chosen, session)?.leave.into_iter()))? {
            return Ok(());
        }
        let choice = match moves.count(0) {
            0 => "it has no move".to_owned(),
            count => {
                let first = in_words(&moves.nth(0, 0));
                let which = if count == 1 { "only move" } else { "first move" };
                format!("no rule gives that. Its {which} leaves {first}")
            }
        };
        Err(cannot_leave(chosen, heap, &choice, session.numbering).at("leave"))
    }

    fn canonical(&self, chosen: &CustomMove, session: &Session) -> Result<CustomMove> {
        if let Some(sharing) = self.sharing() {
            return self.completed(chosen, sharing, session);
        }
        let mut chosen = CustomMove { shared: None, ..chosen.clone() };
        if self.rules.coins {
            cancel_pairs(&mut chosen.leave);
        }
        Ok(chosen)
    }

    fn apply(&self, chosen: &CustomMove) -> Self {
        if let Some(sharing) = self.sharing() {
            let ([before], Some(values)) = (&*self.heaps, &chosen.shared) else {
                unreachable!("a legal move has the shared values, and a sequence makes no move")
            };
            return self.alone(values.after(before, chosen.heap, &chosen.leave, sharing));
        }
        let mut heaps = spliced(&self.heaps, chosen.heap, &chosen.leave);
        if self.rules.coins {
            cancel_pairs(&mut heaps);
        }
        Self { rules: self.rules.clone(), heaps }
    }

    fn describe(&self, chosen: &CustomMove, text: &mut MoveText) {
        let (index, heap) = (text.number(chosen.heap), &self.written_heaps()[chosen.heap]);
        let is_shared = self.sharing().is_some();
        match &*chosen.leave {
            [] if is_shared => write!(text, "remove heap {index}, which is {heap}"),
            [left] if is_shared && left == heap => write!(text, "leave the heaps as they are"),
            [left @ Heap::Count(count)] if is_shared && left < heap => {
                write!(text, "take {} from heap {index}", heap.counts()[0] - count);
            }
            [] if self.rules.coins => write!(text, "turn coin {heap}"),
            others if self.rules.coins => {
                let turned = sorted(others.iter().chain([heap]).cloned());
                write!(text, "turn coins {}", in_words(&turned));
            }
            [] => {
                write!(text, "remove heap {index}");
                write!(text.effect(), "which is {heap}");
            }
            [left] => write!(text, "change heap {index} from {heap} to {left}"),
            left => write!(text, "change heap {index} from {heap} to heaps of {}", in_words(left)),
        }
        if let Some((sharing, values)) = self.sharing().zip(chosen.shared.as_ref()) {
            values.describe_changes(sharing.values(&self.heaps[0]), text);
        }
    }

    /// A move does not copy the rules, so only the heaps count.
    fn weight(&self) -> u64 {
        1 + self.counts() as u64
    }

    /// The values of coins add up in normal play, but the coins are not independent games: under
    /// Turning Turtles, heads at 1 and 2 can be gone in one move, and two heaps cannot. That
    /// decides misère play and remoteness, so a row is searched whole.
    fn components(&self) -> Vec<Component> {
        if self.rules.coins && !self.heaps.is_empty() {
            let heaps = sorted(self.heaps.iter().cloned());
            return vec![Component::new(Self { rules: self.rules.clone(), heaps })];
        }
        let in_order = |heap: &Heap| match self.sharing() {
            Some(sharing) => Heap::from_words(&sharing.sorted(heap.words())),
            None => heap.clone(),
        };
        self.heaps.iter().map(|heap| Component::new(self.alone(in_order(heap)))).collect()
    }
}
