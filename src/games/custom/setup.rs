//! Rules and heaps as a request gives them.

use std::collections::BTreeMap;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;
use utoipa::openapi::{ObjectBuilder, Type};

use super::recipes::Recipe;
use super::rules::Custom;
use super::wire::{CONSTANT_ITEMS, CustomConstant, CustomHeap, read_constants};
use crate::error::{Error, Result};
use crate::language::{Constant, Heap, RuleSet};
use crate::limits::HEAPS;
use crate::prose::{listed_names, quoted, shortened};

const DEFAULT_STATE: &str = "n";

#[derive(Deserialize, ToSchema)]
pub(crate) struct CustomSetup {
    /// The independent parts. Each is a count, or a list of counts that move together.
    #[schema(value_type = Vec<CustomHeap>)]
    heaps: Vec<Heap>,
    /// What the rules call a heap. One name holds the whole heap, and `a, b` unpacks a list.
    #[schema(nullable = false, default = json!(DEFAULT_STATE))]
    state: Option<String>,
    /// What a move may leave of a heap, as Python expressions or the insides of list
    /// comprehensions, separated by `;` or line ends. Give this or `recipe`.
    #[schema(nullable = false)]
    rules: Option<String>,
    /// A JSON object of names that the rules may use, for whole numbers and for lists of them.
    #[serde(default, deserialize_with = "read_constants")]
    #[schema(value_type = BTreeMap<String, CustomConstant>, default = json!({}))]
    constants: BTreeMap<String, Constant>,
    #[schema(schema_with = recipe_schema)]
    recipe: Option<String>,
}

fn recipe_schema() -> ObjectBuilder {
    let description = "The name of a recipe in the catalogue, in place of `state` and `rules`. \
                       Replies spell the rules out.";
    let names = Recipe::all().iter().map(|recipe| recipe.name);
    let choice = ObjectBuilder::new().schema_type(Type::String).enum_values(Some(names));
    choice.description(Some(description))
}

impl CustomSetup {
    pub(super) fn into_position(self) -> Result<Custom> {
        let Self { heaps, state, rules, mut constants, recipe } = self;
        if constants.values().map(Constant::items).sum::<usize>() as u64 > CONSTANT_ITEMS.value {
            return Err(CONSTANT_ITEMS.exceeded("The lists are too long.").at("constants"));
        }
        let recipe = recipe.map(|name| Recipe::choose(&name).map_err(|error| error.at("recipe")));
        let recipe = recipe.transpose()?;
        let (state, rules) = match (recipe, state, rules) {
            (None, state, Some(rules)) => (state.unwrap_or(DEFAULT_STATE.to_owned()), rules),
            (Some(recipe), None, None) => {
                fill_in(recipe, &mut constants).map_err(|error| error.at("constants"))?;
                (recipe.state.to_owned(), recipe.rules.to_owned())
            }
            (None, _, None) => {
                let detail = "`rules` is missing. Write what a move may leave, as in \
                              `n - 1; n - 2`, or name a `recipe`.";
                return Err(Error::invalid(detail).at("rules"));
            }
            (Some(_), ..) => {
                let detail =
                    "A `recipe` has its own `state` and `rules`. Give it or them, not both.";
                return Err(Error::invalid(detail).at("recipe"));
            }
        };
        let position = Custom { rules: RuleSet::new(state, rules, constants)?, heaps };
        if position.counts() as u64 > HEAPS.value {
            return Err(HEAPS.exceeded("The heaps have too many counts between them.").at("heaps"));
        }
        for (index, heap) in position.heaps.iter().enumerate() {
            check_shape(heap, &position.rules, recipe).map_err(|e| e.at(index).at("heaps"))?;
        }
        Ok(position)
    }
}

/// Adds the recipe's constants that the request leaves out. It has no use for any other.
fn fill_in(recipe: &Recipe, constants: &mut BTreeMap<String, Constant>) -> Result<()> {
    let names = || recipe.constants.keys();
    if let Some(stray) = constants.keys().find(|name| !recipe.constants.contains_key(*name)) {
        let known = if names().count() == 0 { "none".into() } else { listed_names(names(), "and") };
        let detail = format!("This recipe has no constant {}. It has {known}.", quoted(stray));
        return Err(Error::invalid(detail).at(shortened(stray)));
    }
    for (name, value) in &recipe.constants {
        constants.entry(name.clone()).or_insert_with(|| value.clone());
    }
    Ok(())
}

fn check_shape(heap: &Heap, rules: &RuleSet, recipe: Option<&Recipe>) -> Result<()> {
    let is_list = matches!(heap, Heap::Tuple(_));
    let detail = match (rules.arity(), recipe) {
        (Some(names), _) if !is_list || heap.counts().len() != names => format!(
            "`state` has {names} names, so each heap is a list of {names} counts, in brackets of \
             its own: one heap of two counts is `[[3, 5]]`."
        ),
        (_, Some(recipe)) if recipe.has_linked_heaps() != is_list => format!(
            "In this recipe each heap is {}, as in `{}`.",
            if is_list { "one count" } else { "a list of counts" },
            recipe.example_heaps()
        ),
        _ => return Ok(()),
    };
    Err(Error::invalid(detail))
}

impl Serialize for Custom {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut setup = serializer.serialize_struct("CustomSetup", 4)?;
        setup.serialize_field("heaps", &self.heaps)?;
        setup.serialize_field("state", self.rules.state())?;
        setup.serialize_field("rules", self.rules.rules())?;
        setup.serialize_field("constants", self.rules.constants())?;
        setup.end()
    }
}
