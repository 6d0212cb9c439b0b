//! Compiling a state, rules, constants and `valid`.

use std::collections::BTreeMap;

use super::clauses::Link;
use super::compiler::{Compiler, FOLDING_WORK};
use super::frame::{Code, Operand};
use super::loops::LoopNest;
use super::plan::BlockPlan;
use crate::error::{Error, Result};
use crate::language::fault::Fallible;
use crate::language::heap::StateShape;
use crate::language::sharing::{ALL_HEAPS, Sharing};
use crate::language::source::{Constant, RuleSource};
use crate::language::syntax::{
    Clause, Comprehension, Expr, ExprKind, Function, MoveCheck, Names, Target, buffer_bytes,
    check_choices, is_name, parse_condition, parse_rules, parse_state,
};
use crate::language::value::{RuleValue, Span};
use crate::prose::shortened;

/// What a claim calls a heap's Grundy value, unless the user has given that name to something else.
pub(crate) const GRUNDY: &str = "grundy";

pub(super) struct Rule {
    /// The tree, which the prover reads.
    pub comprehension: Comprehension,
    pub nest: LoopNest,
    /// Writes what a turn gives.
    pub result: Code<()>,
    /// How to run its innermost loop a block at a time, as far as that is arithmetic.
    pub plan: Option<Box<BlockPlan>>,
}

/// Where a program holds the parts of a combined heap.
pub(crate) struct SharedSlots {
    pub sharing: Sharing,
    /// The tuple of all the heaps. Conditions read this, and rules read `state` for each heap in turn.
    pub heaps: usize,
    pub values: Box<[usize]>,
}

pub(crate) struct Program {
    shared: Option<SharedSlots>,
    grundy_slot: Option<usize>,
    state: Target,
    shape: StateShape,
    pub(super) rules: Box<[Rule]>,
    valid: Option<Expr>,
    /// The code of `valid`, and its work.
    pub(super) condition: Option<(Operand, u64)>,
    /// The field of the request that `valid` came from, for refusals.
    pub condition_field: &'static str,
    pub(super) constant_items: Vec<RuleValue>,
    slots: usize,
    /// How many values are hoisted out of loops.
    pub(super) hoisted: usize,
    /// The work of compiling that the length of the text does not show.
    pub extra_work: u64,
    code_bytes: usize,
}

impl Program {
    pub fn new(source: &RuleSource) -> Result<Self> {
        Self::compile(source, &source.state, Some(&source.rules), source.valid.as_deref(), "valid")
    }

    /// A program with the names of `source` and no rules, which has `text` in the place of `valid`.
    /// With shared numbers, it speaks of all the heaps at once.
    pub fn of_expression(source: &RuleSource, text: &str, field: &'static str) -> Result<Self> {
        let state = if source.sharing.is_some() { ALL_HEAPS } else { &source.state };
        Self::compile(source, state, None, Some(text), field)
    }

    fn compile(
        source: &RuleSource,
        state: &str,
        rules: Option<&str>,
        valid: Option<&str>,
        condition_field: &'static str,
    ) -> Result<Self> {
        let RuleSource { constants, sharing, .. } = source;
        let mut constant_items = Vec::with_capacity(source.constant_items());
        let mut values = BTreeMap::new();
        for (name, constant) in constants {
            check_name(name, sharing.is_some()).map_err(|error| error.at("constants"))?;
            values.insert(name.as_str(), lay_out(constant, &mut constant_items));
        }
        let mut names = Names::new(values);
        let state = read_state(state, &mut names).map_err(|f| f.into_error("state", ""))?;
        let shared = sharing.as_ref().map(|sharing| {
            let heaps = if rules.is_some() { names.new_slot() } else { state.slots()[0] };
            declare_shared(sharing, heaps, &mut names).map_err(|error| error.at("shared"))
        });
        let shared = shared.transpose()?;
        let grundy = rules.is_none().then(|| names.declare_unless_taken(GRUNDY)).flatten();
        let check =
            MoveCheck { state: &state, constant_items: &constant_items, has_coins: source.coins };
        let rules = rules.map(|text| read_rules(text, &check, &mut names));
        let rules = rules.transpose().map_err(|f| f.into_error("rules", ""))?.unwrap_or_default();
        check_each_is_changed(sharing.as_ref(), &rules)?;
        let valid = valid.map(|text| {
            let condition = read_condition(text, condition_field, &mut names)?;
            match &shared {
                Some(shared) if !rules.is_empty() => of_every_heap(condition, &state, shared.heaps),
                _ => Ok(condition),
            }
        });
        let valid = valid.transpose().map_err(|f| f.into_error(condition_field, ""))?;
        let is_grundy =
            |it: &ExprKind| matches!(it, ExprKind::Variable(slot) if Some(*slot) == grundy);
        let grundy_slot = grundy.filter(|_| valid.iter().any(|valid| valid.contains(&is_grundy)));

        let mut heap_slots = state.slots();
        heap_slots.extend(grundy_slot);
        heap_slots.extend(shared.iter().flat_map(|it| it.values.iter().chain([&it.heaps])));
        let mut compiler = Compiler::new(constant_items, names.slots, &heap_slots);
        let rules = rules.into_iter().map(|rule| compile_rule(rule, &mut compiler)).collect();
        let rules = compiler.slice(rules);
        let condition = valid.as_ref().map(|valid| compiler.priced(|it| it.operand(valid)));
        compiler.constant_items.shrink_to_fit();
        Ok(Self {
            shape: match state.arity() {
                None => StateShape::Whole,
                Some(names) if state.has_star() => StateShape::AtLeast(names - 1),
                Some(names) => StateShape::Exactly(names),
            },
            shared,
            grundy_slot,
            state,
            rules,
            valid,
            condition,
            condition_field,
            constant_items: compiler.constant_items,
            slots: names.slots,
            hoisted: compiler.hoisted,
            extra_work: FOLDING_WORK - compiler.spare_work + compiler.level_work.get(),
            code_bytes: compiler.bytes,
        })
    }

    /// What a heap is assigned to.
    pub fn state(&self) -> &Target {
        &self.state
    }

    pub fn shared(&self) -> Option<&SharedSlots> {
        self.shared.as_ref()
    }

    /// The variable [`GRUNDY`], if this is an expression that names it.
    pub fn grundy_slot(&self) -> Option<usize> {
        self.grundy_slot
    }

    /// The heaps that `state` can hold. With shared numbers, those are the ones in a combined heap.
    pub fn shape(&self) -> StateShape {
        self.shape
    }

    /// How many counts every heap has, if `state` says.
    pub fn arity(&self) -> Option<usize> {
        match (self.shape, &self.shared) {
            (StateShape::Exactly(counts), None) => Some(counts),
            _ => None,
        }
    }

    pub fn rules(&self) -> impl Iterator<Item = &Comprehension> {
        self.rules.iter().map(|rule| &rule.comprehension)
    }

    /// The condition that every heap meets, in the variables of [`Program::state`].
    pub fn valid(&self) -> Option<&Expr> {
        self.valid.as_ref()
    }

    /// How many variables there are.
    pub fn slots(&self) -> usize {
        self.slots
    }

    /// The items of a list that is a constant, or lies within one.
    #[inline]
    pub fn constant_items(&self, span: Span) -> &[RuleValue] {
        &self.constant_items[span.start()..][..span.len()]
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        let trees: usize = self.rules().map(Comprehension::allocated_bytes).sum();
        size_of::<Self>()
            + self.state.allocated_bytes()
            + trees
            + self.code_bytes
            + self.valid().map_or(0, Expr::allocated_bytes)
            + buffer_bytes(&self.constant_items)
    }
}

fn check_name(name: &str, has_shared: bool) -> Result<()> {
    let detail = if !is_name(name) {
        "A rule could not use this name. Start it with a letter, use only letters, digits and `_`, \
         and avoid words such as `in` and `if`."
    } else if has_shared && name == ALL_HEAPS {
        "With `shared`, this is what a claim calls the heaps. Choose another name."
    } else {
        return Ok(());
    };
    Err(Error::invalid(detail).at(shortened(name)))
}

fn declare_shared<'a>(
    sharing: &'a Sharing,
    heaps: usize,
    names: &mut Names<'a>,
) -> Result<SharedSlots> {
    for name in &*sharing.names {
        check_name(name, true)?;
        names.declare_shared(name).ok_or_else(|| {
            let detail = "This name is also in `state` or `constants`. Keep it in one place.";
            Error::invalid(detail).at(shortened(name))
        })?;
    }
    let values = names.shared.iter().map(|&(_, slot)| slot).collect();
    Ok(SharedSlots { sharing: sharing.clone(), heaps, values })
}

/// A shared number that stays as it is would be played as a constant, which is another game.
fn check_each_is_changed(sharing: Option<&Sharing>, rules: &[Comprehension]) -> Result<()> {
    // An update that a rule leaves out has no name.
    let is_kept = |index: &usize| rules.iter().all(|rule| rule.updates[*index].name.is_empty());
    let names = sharing.filter(|_| !rules.is_empty()).map_or(&[][..], |sharing| &sharing.names);
    let Some(name) = (0..names.len()).find(is_kept).map(|index| shortened(&names[index])) else {
        return Ok(());
    };
    let detail = format!(
        "No rule changes `{name}`. Say what a move makes of it, as in `leave(n - k, {name}=k)`, or \
         move it to `constants`."
    );
    Err(Error::invalid(detail).at(name).at("shared"))
}

/// `all(condition for state in heaps)`, where `heaps` is the slot of that tuple.
fn of_every_heap(condition: Expr, state: &Target, heaps: usize) -> Fallible<Expr> {
    let at = condition.location;
    let each = Clause::For(state.clone(), Expr::new(ExprKind::Variable(heaps), at)?);
    let truths = Comprehension::checked(condition, vec![each], Vec::new())?;
    let truths = Expr::new(ExprKind::Generator(Box::new(truths)), at)?;
    Expr::new(ExprKind::Call(Function::All, vec![truths]), at)
}

fn lay_out(constant: &Constant, all_items: &mut Vec<RuleValue>) -> RuleValue {
    match constant {
        Constant::Number(number) => RuleValue::Number(*number),
        Constant::List(list) => {
            let items: Vec<_> = list.iter().map(|item| lay_out(item, all_items)).collect();
            let span = Span::new(all_items.len(), items.len());
            all_items.extend(items);
            RuleValue::List(span)
        }
    }
}

fn read_state(text: &str, names: &mut Names<'_>) -> Fallible<Target> {
    let mut state = parse_state(text)?;
    if let Target::Unpack(targets, _) = &state
        && let Some(Target::Unpack(_, inner)) =
            targets.iter().find(|t| matches!(t, Target::Unpack(..)))
    {
        return Err(inner.mistake("A heap is a flat list of counts. Write names such as `a, b`."));
    }
    names.resolve_state(&mut state)?;
    Ok(state)
}

fn read_rules(
    text: &str,
    check: &MoveCheck<'_>,
    names: &mut Names<'_>,
) -> Fallible<Vec<Comprehension>> {
    let mut rules = parse_rules(text)?;
    rules.iter_mut().try_for_each(|rule| names.resolve(rule))?;
    rules.iter_mut().try_for_each(|rule| names.complete_updates(rule))?;
    check_choices(&rules, check.has_coins)?;
    rules.iter().try_for_each(|rule| check.check(rule))?;
    Ok(rules)
}

fn read_condition(text: &str, field: &'static str, names: &mut Names<'_>) -> Fallible<Expr> {
    let mut condition = parse_condition(text, field)?;
    names.resolve_condition(&mut condition)?;
    Ok(condition)
}

fn compile_rule(comprehension: Comprehension, compiler: &mut Compiler) -> Rule {
    let Comprehension { element, clauses, updates } = &comprehension;
    let (nest, (result, plan)) = compiler.nest(&Link::all(clauses), |compiler, innermost| {
        let plan =
            innermost.and_then(|(last, guards)| compiler.plan(last, guards, element, updates));
        (compiler.result_with(element, updates), plan)
    });
    Rule { comprehension, nest, result, plan }
}
