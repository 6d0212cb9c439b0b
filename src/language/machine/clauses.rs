//! Compiling the clauses of a comprehension, and what they loop over.

use std::mem::take;

use super::compiler::Compiler;
use super::frame::{Flow, Operand, RuleFrame};
use super::loops::{
    ForLoop, Guard, ItemSource, LOOP_WORK, LoopNames, LoopNest, SourceKind, TURN_WORK, Visitor,
};
use crate::language::fault::Location;
use crate::language::syntax::{Clause, Expr, ExprKind, Function, Target};
use crate::language::value::RuleValue;

/// A clause, with `if a and b` taken as `if a if b`.
#[derive(Clone, Copy)]
pub(super) enum Link<'e> {
    For(&'e Target, &'e Expr),
    If(&'e Expr),
}

impl<'e> Link<'e> {
    pub fn all(clauses: &'e [Clause]) -> Vec<Self> {
        fn add<'e>(condition: &'e Expr, links: &mut Vec<Link<'e>>) {
            match &condition.kind {
                ExprKind::And(sides) => sides.iter().for_each(|side| add(side, links)),
                _ => links.push(Link::If(condition)),
            }
        }
        let mut links = Vec::new();
        for clause in clauses {
            match clause {
                Clause::For(target, source) => links.push(Self::For(target, source)),
                Clause::If(condition) => add(condition, &mut links),
            }
        }
        links
    }

    pub fn expr(self) -> &'e Expr {
        let (Self::For(_, expr) | Self::If(expr)) = self;
        expr
    }

    pub fn slots(self) -> Vec<usize> {
        if let Self::For(target, _) = self { target.slots() } else { Vec::new() }
    }
}

/// Whether the items of `source` are made one at a time.
pub(super) fn is_lazy(source: &Expr) -> bool {
    match &source.kind {
        ExprKind::Generator(_) | ExprKind::Call(Function::Partitions, _) => true,
        ExprKind::Call(function, _) => function.gives_iterator(),
        ExprKind::Conditional(parts) => parts[1..].iter().any(is_lazy),
        _ => false,
    }
}

/// The innermost loop of a nest, and the conditions that follow it.
pub(super) type Innermost<'n, 'e> = Option<(&'n ForLoop, &'n [Link<'e>])>;

impl Compiler {
    /// Compiles `links`, and with their variables in scope, what `body` does.
    pub(super) fn nest<'e, T>(
        &mut self,
        mut links: &[Link<'e>],
        body: impl FnOnce(&mut Self, Innermost<'_, 'e>) -> T,
    ) -> (LoopNest, T) {
        let (outer_work, outer_depth) = (take(&mut self.work), self.loop_depth);
        // The work of all up to each guard or loop, and then of the body.
        let mut works = Vec::new();
        let mut guards = self.guards(&mut links, &mut works);
        let (mut loops, mut slots, mut last_guards) = (Vec::new(), Vec::new(), links);
        while !links.is_empty() {
            let (source, names, taken) = self.loop_head(links);
            works.push(LOOP_WORK + take(&mut self.work));
            self.open_loops.push(Vec::new());
            self.loop_depth = self.open_loops.len() + 1;
            for slot in links[..taken].iter().flat_map(|link| link.slots()) {
                self.levels[slot] = self.loop_depth;
                slots.push(slot);
            }
            links = &links[taken..];
            last_guards = links;
            let work = if let LoopNames::Row(table) = &names { table.slots.len() } else { 0 };
            let (work, guards) = (TURN_WORK + work as u64, self.guards(&mut links, &mut works));
            loops.push(ForLoop { source, names, work, guards, hoisted: Box::default() });
        }
        let body = body(self, loops.last().map(|last| (last, last_guards)));
        works.push(self.work);
        (self.work, self.loop_depth) = (outer_work, outer_depth);
        slots.into_iter().for_each(|slot| self.levels[slot] = 0);

        // Each guard and each turn pays for what comes after it.
        let mut paid = || works.pop().expect("each has its work");
        for each in loops.iter_mut().rev() {
            each.guards.iter_mut().rev().for_each(|guard| guard.work = paid());
            each.work += paid();
            let hoisted = self.open_loops.pop().expect("it was opened");
            each.hoisted = self.slice(hoisted);
        }
        guards.iter_mut().rev().for_each(|guard| guard.work = paid());
        (LoopNest { work: paid(), guards, loops: self.slice(loops) }, body)
    }

    /// Takes the conditions at the start of `links`.
    fn guards(&mut self, links: &mut &[Link<'_>], works: &mut Vec<u64>) -> Box<[Guard]> {
        let mut guards = Vec::new();
        while let [Link::If(condition), rest @ ..] = *links {
            guards.push(Guard { condition: self.operand(condition), work: 0 });
            works.push(2 + take(&mut self.work));
            *links = rest;
        }
        self.slice(guards)
    }

    /// The loop that `links` start with, and how many of them it stands for.
    fn loop_head(&mut self, links: &[Link<'_>]) -> (ItemSource, LoopNames, usize) {
        let Link::For(target, source) = links[0] else { unreachable!("the guards are taken") };
        if self.spare_work > 0 {
            let fixed = links.iter().take_while(|link| self.level(link.expr()) == 0).count();
            let is_plain = fixed == 1 && target.arity().is_none() && !is_lazy(source);
            if fixed > 0
                && !is_plain
                && let Some(table) = self.tabulate(&links[..fixed])
            {
                let location = source.location;
                let rows = [0, table.rows as i64, 1].map(|bound| constant(bound, location));
                let kind = SourceKind::Range(self.boxed(rows));
                return (ItemSource { kind, location }, LoopNames::Row(table), fixed);
            }
        }
        if let (Target::Unpack(pair, _), ExprKind::Call(Function::Enumerate, arguments)) =
            (target, &source.kind)
            && let ([Target::Name { slot, .. }, item], [items]) = (&**pair, &**arguments)
            && !(target.has_star() || is_lazy(items) || items.is_spread())
        {
            return (self.source(items), LoopNames::Enumerated(*slot, self.target(item)), 1);
        }
        (self.source(source), LoopNames::Item(self.target(target)), 1)
    }

    fn target(&mut self, target: &Target) -> Target {
        let copy = target.clone();
        self.bytes += copy.allocated_bytes();
        copy
    }

    pub(super) fn source(&mut self, source: &Expr) -> ItemSource {
        let location = source.location;
        let kind = match &source.kind {
            ExprKind::Generator(inner) => {
                let links = Link::all(&inner.clauses);
                let generator = self.nest(&links, |compiler, _| compiler.operand(&inner.element));
                SourceKind::Generator(self.boxed(generator))
            }
            ExprKind::Call(Function::Range, bounds) if !bounds.iter().any(Expr::is_spread) => {
                let mut all = [0, 0, 1].map(|bound| constant(bound, location));
                for (place, bound) in (usize::from(bounds.len() == 1)..).zip(bounds) {
                    all[place] = (self.operand(bound), bound.location);
                }
                SourceKind::Range(self.boxed(all))
            }
            _ if !is_lazy(source) => SourceKind::Value(self.operand(source)),
            ExprKind::Conditional(parts) => {
                let condition = self.operand(&parts[0]);
                let (yes, no) = (self.source(&parts[1]), self.source(&parts[2]));
                self.iterator(move |frame, visit| {
                    (if condition.holds(frame)? { &yes } else { &no }).visit(frame, visit)
                })
            }
            ExprKind::Call(Function::Enumerate, all) if !all.iter().any(Expr::is_spread) => {
                let items = self.source(&all[0]);
                let (start, at) = match all.get(1) {
                    Some(start) => (self.operand(start), start.location),
                    None => constant(0, location),
                };
                self.iterator(move |frame, visit| {
                    let start = start.number(frame, at)?;
                    frame.enumerate(&items, start, visit)
                })
            }
            &ExprKind::Call(function, ref arguments) => {
                let arguments = self.arguments(function, arguments);
                self.iterator(move |frame, visit| {
                    let arguments = arguments.evaluate(frame)?;
                    frame.iterate(function, &arguments, visit)
                })
            }
            _ => unreachable!("nothing else is lazy"),
        };
        ItemSource { kind, location }
    }

    fn iterator(
        &mut self,
        iterate: impl Fn(&mut RuleFrame<'_>, &mut Visitor<'_>) -> Flow + Send + Sync + 'static,
    ) -> SourceKind {
        self.work += LOOP_WORK;
        SourceKind::Iterator(self.boxed(iterate))
    }
}

fn constant(number: i64, location: Location) -> (Operand, Location) {
    (Operand::Constant(RuleValue::Number(number)), location)
}
