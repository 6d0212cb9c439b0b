//! The state of a run on unknown counts. Its methods are in the files beside this one.

use hashbrown::HashMap;

use super::path::{Followed, Path, PathEnd};
use super::symbolic::{SequenceKind, Symbolic};
use crate::language::{Program, RuleValue, Target};

/// The work of reading one item of a constant.
const CONSTANT_WORK: u64 = 60;

pub(super) struct Interpreter<'a> {
    pub path: Path<'a>,
    pub program: &'a Program,
    pub variables: Vec<Symbolic>,
    /// The lists of `constants`, by where their items are, so that each is read once.
    lists: HashMap<(usize, usize), Symbolic>,
}

impl<'a> Interpreter<'a> {
    pub fn new(program: &'a Program, path: Path<'a>) -> Self {
        let variables = vec![0.into(); program.slots()];
        Self { path, program, variables, lists: HashMap::new() }
    }

    pub fn constant(&mut self, value: RuleValue) -> Followed<Symbolic> {
        let span = match value {
            RuleValue::Number(number) => return Ok(number.into()),
            RuleValue::List(span) => span,
            _ => unreachable!("a constant is a number or a list"),
        };
        let key = (span.start(), span.len());
        if let Some(list) = self.lists.get(&key) {
            return Ok(list.clone());
        }
        self.path.budget.spend(CONSTANT_WORK * span.len() as u64)?;
        let items = self.program.constant_items(span).iter().map(|&item| self.constant(item));
        let list = Symbolic::Sequence(SequenceKind::List, items.collect::<Followed<_>>()?);
        self.lists.insert(key, list.clone());
        Ok(list)
    }

    pub fn assign(&mut self, target: &Target, value: Symbolic) -> Followed<()> {
        match target {
            Target::Name { slot, .. } => self.variables[*slot] = value,
            Target::Unpack(_, location) if target.has_star() => {
                return Err(PathEnd::beyond("unpacks a list with `*`").at(*location));
            }
            Target::Unpack(targets, location) => {
                let items = self.path.items(&value).map_err(|end| end.at(*location))?;
                if items.len() != targets.len() {
                    return Err(PathEnd::mistake().at(*location));
                }
                for (target, item) in targets.iter().zip(&*items) {
                    self.assign(target, item.clone())?;
                }
            }
        }
        Ok(())
    }
}
