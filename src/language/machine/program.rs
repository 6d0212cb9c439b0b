//! Compiling a state, rules, constants and `valid`.

use std::collections::BTreeMap;

use super::plan::BlockPlan;
use crate::error::{Error, Result};
use crate::language::fault::Fallible;
use crate::language::source::{Constant, RuleSource};
use crate::language::syntax::{
    Comprehension, Expr, Names, Target, buffer_bytes, is_name, parse_condition, parse_rules,
    parse_state,
};
use crate::language::value::{RuleValue, Span};
use crate::prose::shortened;

#[derive(Debug)]
pub(super) struct Rule {
    pub comprehension: Comprehension,
    /// How to run its innermost loop a block at a time, if that is plain arithmetic.
    pub plan: Option<Box<BlockPlan>>,
}

#[derive(Debug)]
pub(crate) struct Program {
    state: Target,
    pub(super) rules: Vec<Rule>,
    valid: Option<Expr>,
    /// The field of the request that `valid` came from, for refusals.
    pub condition_field: &'static str,
    pub(super) constant_items: Vec<RuleValue>,
    pub(super) slots: usize,
}

impl Program {
    pub fn new(source: &RuleSource) -> Result<Self> {
        Self::compile(source, Some(&source.rules), source.valid.as_deref(), "valid")
    }

    /// A program with the names of `source` and no rules, which has `text` in the place of `valid`.
    pub fn of_expression(source: &RuleSource, text: &str, field: &'static str) -> Result<Self> {
        Self::compile(source, None, Some(text), field)
    }

    fn compile(
        source: &RuleSource,
        rules: Option<&str>,
        valid: Option<&str>,
        condition_field: &'static str,
    ) -> Result<Self> {
        let RuleSource { state, constants, .. } = source;
        let mut constant_items = Vec::with_capacity(source.constant_items());
        let mut values = BTreeMap::new();
        for (name, constant) in constants {
            if !is_name(name) {
                let detail = "A rule could not use this name. Start it with a letter, use only \
                              letters, digits and `_`, and avoid words such as `in` and `if`.";
                return Err(Error::invalid(detail).at(shortened(name)).at("constants"));
            }
            values.insert(name.as_str(), lay_out(constant, &mut constant_items));
        }
        let mut names = Names::new(values);
        let state = compile_state(state, &mut names).map_err(|f| f.into_error("state", ""))?;
        let rules = rules.map(|text| compile_rules(text, state.arity(), &mut names));
        let rules = rules.transpose().map_err(|f| f.into_error("rules", ""))?.unwrap_or_default();
        let valid = valid.map(|text| compile_condition(text, condition_field, &mut names));
        let valid = valid.transpose().map_err(|f| f.into_error(condition_field, ""))?;
        Ok(Self { state, rules, valid, condition_field, constant_items, slots: names.slots })
    }

    /// What a heap is assigned to.
    pub fn state(&self) -> &Target {
        &self.state
    }

    /// How many counts `state` unpacks a heap into, or `None` if one name holds it whole.
    pub fn arity(&self) -> Option<usize> {
        self.state.arity()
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
        let plans = self.rules.iter().filter_map(|rule| rule.plan.as_deref());
        size_of::<Self>()
            + self.state.allocated_bytes()
            + buffer_bytes(&self.rules)
            + trees
            + plans.map(BlockPlan::bytes).sum::<usize>()
            + self.valid().map_or(0, Expr::allocated_bytes)
            + buffer_bytes(&self.constant_items)
    }
}

fn lay_out(constant: &Constant, all_items: &mut Vec<RuleValue>) -> RuleValue {
    match constant {
        Constant::Number(number) => RuleValue::Number(*number),
        Constant::List(list) => {
            let items: Vec<_> = list.iter().map(|item| lay_out(item, all_items)).collect();
            let span = Span::new(all_items.len(), items.len());
            all_items.extend(items);
            RuleValue::ConstantList(span)
        }
    }
}

fn compile_state(text: &str, names: &mut Names<'_>) -> Fallible<Target> {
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

fn compile_rules(text: &str, arity: Option<usize>, names: &mut Names<'_>) -> Fallible<Vec<Rule>> {
    let compile = |mut comprehension: Comprehension| {
        names.resolve(&mut comprehension)?;
        Ok(Rule { plan: BlockPlan::new(&comprehension, arity).map(Box::new), comprehension })
    };
    let mut rules = parse_rules(text)?.into_iter().map(compile).collect::<Fallible<Vec<_>>>()?;
    rules.shrink_to_fit();
    Ok(rules)
}

fn compile_condition(text: &str, field: &'static str, names: &mut Names<'_>) -> Fallible<Expr> {
    let mut condition = parse_condition(text, field)?;
    names.resolve_condition(&mut condition)?;
    Ok(condition)
}
