//! Compiling a state, rules and constants.

use std::collections::BTreeMap;

use super::plan::BlockPlan;
use crate::error::{Error, Result};
use crate::language::fault::Fallible;
use crate::language::syntax::{
    Comprehension, ExprKind, Names, Target, is_name, parse_rules, parse_state,
};
use crate::language::value::{RuleValue, Span};
use crate::prose::shortened;

/// A whole number, or a list of constants.
#[derive(Debug, Clone, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(untagged)]
pub(crate) enum Constant {
    Number(i64),
    List(Vec<Constant>),
}

impl Constant {
    /// How many items its lists hold, at any depth.
    pub fn items(&self) -> usize {
        match self {
            Self::Number(_) => 0,
            Self::List(items) => items.len() + items.iter().map(Self::items).sum::<usize>(),
        }
    }
}

#[derive(Debug)]
pub(super) struct Rule {
    pub comprehension: Comprehension,
    /// How to run its innermost loop a block at a time, if that is plain arithmetic.
    pub plan: Option<BlockPlan>,
}

#[derive(Debug)]
pub(crate) struct Program {
    pub(super) state: Target,
    pub(super) rules: Vec<Rule>,
    pub(super) constant_items: Vec<RuleValue>,
    pub(super) slots: usize,
}

impl Program {
    pub fn new(state: &str, rules: &str, constants: &BTreeMap<String, Constant>) -> Result<Self> {
        let mut constant_items = Vec::new();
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
        let rules = compile_rules(rules, state.arity(), &mut names)
            .map_err(|f| f.into_error("rules", ""))?;
        Ok(Self { state, rules, constant_items, slots: names.slots })
    }

    /// How many counts `state` unpacks a heap into, or `None` if one name holds it whole.
    pub fn arity(&self) -> Option<usize> {
        self.state.arity()
    }

    pub fn slots(&self) -> usize {
        self.slots
    }

    pub fn constant_count(&self) -> usize {
        self.constant_items.len()
    }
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
        let result = &comprehension.element;
        if matches!(result.kind, ExprKind::Compare(..) | ExprKind::Not(_)) {
            return Err(result.location.mistake(
                "This gives `True` or `False`, not a heap. Write what is left and then the \
                 condition, as in `n - 1 if n > 2`.",
            ));
        }
        Ok(Rule { plan: BlockPlan::new(&comprehension, arity), comprehension })
    };
    parse_rules(text)?.into_iter().map(compile).collect()
}
