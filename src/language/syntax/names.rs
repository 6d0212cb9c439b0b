//! Resolving names to constants and slots, with Python's scopes.
//!
//! Where Python's meaning would hang on an accident, such as an iterator that is read twice or a
//! variable left over from an earlier turn of a loop, the rule is refused.

use std::collections::BTreeMap;

use super::advice::for_name;
use super::function::Function;
use super::misread_conditions::{check_condition, check_operator};
use super::tree::{Clause, Comprehension, Expr, ExprKind, Target, Update};
use crate::language::arithmetic::Operator;
use crate::language::fault::{Fallible, Location};
use crate::language::value::RuleValue;
use crate::prose::{quoted, shortened};

struct Variable {
    name: String,
    slot: usize,
    /// Whether the `for` that sets it comes before the place being resolved.
    is_set: bool,
    is_set_twice: bool,
}

pub(crate) struct Names<'a> {
    constants: BTreeMap<&'a str, RuleValue>,
    /// The variables in scope, innermost last.
    variables: Vec<Variable>,
    pub slots: usize,
    /// The name and the slot of each shared number.
    pub shared: Vec<(&'a str, usize)>,
}

impl<'a> Names<'a> {
    pub fn new(constants: BTreeMap<&'a str, RuleValue>) -> Self {
        Self { constants, variables: Vec::new(), slots: 0, shared: Vec::new() }
    }

    /// Gives a shared number a slot, unless its name is taken. It comes after `state`.
    pub fn declare_shared(&mut self, name: &'a str) -> Option<()> {
        self.declare_unless_taken(name).map(|slot| self.shared.push((name, slot)))
    }

    /// The slot of a new variable that no `for` sets.
    pub fn declare_unless_taken(&mut self, name: &str) -> Option<usize> {
        if self.variable(name).is_some() || self.constants.contains_key(name) {
            return None;
        }
        let slot = self.new_slot();
        self.variables.push(Variable {
            name: name.into(),
            slot,
            is_set: true,
            is_set_twice: false,
        });
        Some(slot)
    }

    pub fn new_slot(&mut self) -> usize {
        self.slots += 1;
        self.slots - 1
    }

    pub fn resolve_state(&mut self, state: &mut Target) -> Fallible<()> {
        self.declare(state, 0);
        self.set(state);
        let is_ambiguous = |variable: &&Variable| {
            (variable.is_set_twice && variable.name != "_")
                || self.constants.contains_key(&*variable.name)
        };
        let (Target::Name { location, .. } | Target::Unpack(_, location)) = state;
        match self.variables.iter().find(is_ambiguous) {
            Some(Variable { name, .. }) => Err(location.mistake(format!(
                "{} names two things in `state` and `constants`. Rename one.",
                quoted(name)
            ))),
            None => Ok(()),
        }
    }

    pub fn resolve_condition(&mut self, condition: &mut Expr) -> Fallible<()> {
        self.expr(condition, false)?;
        check_condition(condition)
    }

    pub fn resolve(&mut self, comprehension: &mut Comprehension) -> Fallible<()> {
        // The first source is outside the comprehension's scope, and all the rest is inside it.
        if let Some(Clause::For(_, source)) = comprehension.clauses.first_mut() {
            self.expr(source, true)?;
        }
        let scope = self.variables.len();
        for clause in &mut comprehension.clauses {
            if let Clause::For(target, _) = clause {
                self.declare(target, scope);
            }
        }
        for (index, clause) in comprehension.clauses.iter_mut().enumerate() {
            match clause {
                Clause::If(condition) => self.resolve_condition(condition)?,
                Clause::For(target, source) => {
                    if index > 0 {
                        self.expr(source, true)?;
                    }
                    self.set(target);
                }
            }
        }
        self.expr(&mut comprehension.element, false)?;
        self.all(comprehension.updates.iter_mut().map(|update| &mut update.value))?;
        self.variables.truncate(scope);
        Ok(())
    }

    /// Gives a rule an update for each shared number, in order. One that it leaves out keeps its value.
    pub fn complete_updates(&self, rule: &mut Comprehension) -> Fallible<()> {
        let (mut written, location) = (std::mem::take(&mut rule.updates), rule.element.location);
        for &(name, slot) in &self.shared {
            rule.updates.push(match written.iter().position(|update| update.name == name) {
                Some(index) => written.remove(index),
                None => {
                    let value = Expr::new(ExprKind::Variable(slot), location)?;
                    Update { name: String::new(), location, value }
                }
            });
        }
        let Some(Update { name, location, .. }) = written.first() else { return Ok(()) };
        Err(location.mistake(format!(
            "{} is not in `shared`, and `leave` changes nothing else. Give its value at the start \
             there, as in `\"shared\": {{\"{}\": 0}}`.",
            quoted(name),
            shortened(name)
        )))
    }

    fn declare(&mut self, target: &mut Target, scope: usize) {
        match target {
            Target::Unpack(targets, _) => targets.iter_mut().for_each(|t| self.declare(t, scope)),
            Target::Name { name, slot, .. } => {
                let is_set_twice = self.variables[scope..].iter().any(|other| other.name == *name);
                *slot = self.new_slot();
                let name = name.clone();
                self.variables.push(Variable { name, slot: *slot, is_set: false, is_set_twice });
            }
        }
    }

    fn set(&mut self, target: &Target) {
        match target {
            Target::Unpack(targets, _) => targets.iter().for_each(|target| self.set(target)),
            Target::Name { slot, .. } => {
                self.variables.iter_mut().for_each(|known| known.is_set |= known.slot == *slot);
            }
        }
    }

    fn variable(&self, name: &str) -> Option<&Variable> {
        self.variables.iter().rfind(|variable| variable.name == name)
    }

    fn meaning(&self, name: &str) -> Result<ExprKind, String> {
        let word = quoted(name);
        match (self.variable(name), self.constants.get(name), Function::named(name)) {
            (Some(Variable { is_set_twice: true, .. }), ..) => {
                Err(format!("{word} is set twice. Give each loop a name of its own."))
            }
            (Some(Variable { is_set: false, .. }), ..) => Err(format!(
                "{word} is used before the `for` that sets it. Put that loop first, or rename it."
            )),
            (Some(variable), ..) => Ok(ExprKind::Variable(variable.slot)),
            (_, Some(value), _) => Ok(ExprKind::Constant(*value)),
            (.., Some(function)) => {
                Err(format!("{word} is a function. Write {}.", function.signature().usage))
            }
            _ => {
                let variables = self.variables.iter().map(|variable| &*variable.name);
                let defined: Vec<_> = variables.chain(self.constants.keys().copied()).collect();
                let mut advice = for_name(name, &defined);
                if advice.is_empty() {
                    let some: Vec<_> = defined.iter().take(10).map(|name| quoted(name)).collect();
                    advice = format!(
                        "Name it in `state`, or with a `for` in this rule, since each has its own. A number that never changes goes in \
                         `constants`, and one that moves change for all heaps in `shared`. Defined \
                         here: {}.",
                        some.join(", ")
                    );
                }
                Err(format!("{word} is not defined. {advice}"))
            }
        }
    }

    /// `is_iterated` says that nothing is done with the value but to loop over it once.
    fn expr(&mut self, expr: &mut Expr, is_iterated: bool) -> Fallible<()> {
        use ExprKind::*;
        let location = expr.location;
        match &mut expr.kind {
            Constant(_) | Variable(_) => {}
            Name(name) => {
                expr.kind = self.meaning(name).map_err(|cause| location.mistake(cause))?
            }
            Not(operand) | Repeat(operand) => self.expr(operand, false)?,
            Starred(items) => self.expr(items, true)?,
            Binary(_, pair) | And(pair) | Or(pair) | Index(pair) => self.all(pair.iter_mut())?,
            Tuple(items) | List(items) => self.all(items.iter_mut())?,
            Slice(items, bounds) => {
                self.all([&mut **items].into_iter().chain(bounds.iter_mut().flatten()))?;
            }
            Conditional(parts) => {
                for index in [1, 0, 2] {
                    self.expr(&mut parts[index], is_iterated && index > 0)?;
                }
            }
            Compare(comparisons, operands) => {
                let searches_last = comparisons.last().is_some_and(|last| last.is_membership());
                for (index, operand) in operands.iter_mut().enumerate() {
                    self.expr(operand, searches_last && index == comparisons.len())?;
                }
            }
            Generator(_) if !is_iterated => {
                return Err(location.mistake(
                    "A `for` in round brackets can only be looped over. Write `tuple(… for …)` \
                     for one heap, or leave the brackets out for a move from each turn.",
                ));
            }
            Generator(comprehension) => self.resolve(comprehension)?,
            Call(function, arguments) => {
                self.check_call(*function, is_iterated, location)?;
                // Beside a `*`, no argument is known to be the first or the only one.
                let is_spread = arguments.iter().any(Expr::is_spread);
                let count = (!is_spread).then_some(arguments.len());
                for (index, argument) in arguments.iter_mut().enumerate() {
                    self.expr(argument, function.iterates(index, count))?;
                }
                if (*function, count) == (Function::Pow, Some(2)) {
                    let operands = std::mem::take(arguments).try_into().expect("there are two");
                    expr.kind = Binary(Operator::Power, operands);
                }
            }
        }
        check_operator(expr)
    }

    fn all<'e>(&mut self, mut exprs: impl Iterator<Item = &'e mut Expr>) -> Fallible<()> {
        exprs.try_for_each(|expr| self.expr(expr, false))
    }

    fn check_call(&self, function: Function, is_iterated: bool, at: Location) -> Fallible<()> {
        let name = function.signature().name;
        // Square and curly brackets become calls of `list` and `set`, which no name can hide.
        let is_hidden = self.variable(name).is_some() || self.constants.contains_key(name);
        if is_hidden && !matches!(function, Function::List | Function::Set) && !function.is_method()
        {
            return Err(at.mistake(format!("`{name}` names a value here too. Rename the value.")));
        }
        if function.gives_iterator() && !is_iterated {
            let cause = format!("`{name}` can only be looped over. Write `list({name}(…))`.");
            return Err(at.mistake(cause));
        }
        Ok(())
    }
}
