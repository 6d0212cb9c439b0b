//! Rules and heaps as a request gives them.

use std::collections::BTreeMap;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;
use utoipa::openapi::{ObjectBuilder, Type};

use super::recipes::Recipe;
use super::rules::Custom;
use super::shared::SharedValues;
use super::wire::{
    CONSTANT_ITEMS, CustomConstant, CustomHeap, HeapsField, WrittenHeaps, read_constants,
};
use crate::error::{Error, Result};
use crate::language::{Constant, Heap, RuleSource, RuleText, cancel_pairs};
use crate::prose::{listed_names, quoted, shortened};
use crate::schema::Count;

const DEFAULT_STATE: &str = "n";

#[derive(Deserialize, ToSchema)]
pub(crate) struct CustomSetup {
    /// The independent parts. Each is a count, or a list of counts that move together. With
    /// `coins`, a drawing such as `THTTH` may stand for the list.
    #[schema(value_type = Vec<CustomHeap>)]
    heaps: HeapsField,
    /// What the rules call a heap. One name holds the whole heap, and `a, b` unpacks a list.
    #[schema(nullable = false, default = json!(DEFAULT_STATE))]
    state: Option<String>,
    /// What a move may leave of a heap, as Python expressions or the insides of list
    /// comprehensions, separated by `;` or line ends. A line that starts with `for`, `if`, `else`,
    /// `and` or `or` continues the rule above it. Give this or `recipe`.
    #[schema(nullable = false)]
    rules: Option<String>,
    /// A JSON object of names that the rules may use, for whole numbers and for lists of them.
    #[serde(default, deserialize_with = "read_constants")]
    #[schema(value_type = BTreeMap<String, CustomConstant>, default = json!({}))]
    constants: BTreeMap<String, Constant>,
    /// A JSON object of numbers that belong to the whole game, such as the last amount taken or whose
    /// turn it is. Rules read them by name, and change them with `leave(result, name=value)`. Replies
    /// hold it only when it is set.
    #[serde(default)]
    #[schema(value_type = BTreeMap<String, Count>)]
    shared: SharedValues,
    /// A condition on one heap, written like a rule. A heap that fails it is refused, and a result
    /// that fails it is no move. Replies hold it only when it is set.
    #[schema(nullable = false)]
    valid: Option<String>,
    /// Whether the heaps are the places of heads in one row of coins, so that two on one place
    /// cancel. Replies hold it only when it is `true`.
    #[schema(nullable = false, default = false)]
    coins: Option<bool>,
    /// Whether a move may leave a heap as it was. Otherwise rules that give such a move are refused,
    /// since it is nearly always a slip. It adds no move, so one of the rules must give the pass.
    /// Replies hold it only when it is `true`.
    #[schema(nullable = false, default = false)]
    passes: Option<bool>,
    #[schema(schema_with = recipe_schema)]
    recipe: Option<String>,
}

fn recipe_schema() -> ObjectBuilder {
    let description = "The name of a recipe in the catalogue, in place of `state`, `rules`, \
                       `valid` and `coins`. Replies spell the rules out.";
    let names = Recipe::all().iter().map(|recipe| recipe.name);
    let choice = ObjectBuilder::new().schema_type(Type::String).enum_values(Some(names));
    choice.description(Some(description))
}

impl CustomSetup {
    /// Checks all that needs no compiled rules. [`Custom::checked_game`] does the rest.
    pub(super) fn into_position(self) -> Result<Custom> {
        let Self { heaps, state, rules, mut constants, mut shared, valid, coins, passes, recipe } =
            self;
        let passes = passes == Some(true);
        if constants.values().map(Constant::items).sum::<usize>() as u64 > CONSTANT_ITEMS.value {
            return Err(CONSTANT_ITEMS.exceeded("The lists are too long.").at("constants"));
        }
        // A form sends a field that was left blank.
        let valid = valid.filter(|text| !text.trim().is_empty());
        let recipe = recipe.map(|name| Recipe::choose(&name).map_err(|error| error.at("recipe")));
        let recipe = recipe.transpose()?;
        let mut source = match (recipe, rules) {
            (None, Some(rules)) => {
                let state = state.unwrap_or(DEFAULT_STATE.to_owned());
                RuleSource {
                    state,
                    rules,
                    constants,
                    valid,
                    coins: coins == Some(true),
                    passes,
                    sharing: None,
                }
            }
            (None, None) => {
                let detail = "`rules` is missing. Write what a move may leave, as in \
                              `n - 1; n - 2`, or name a `recipe`.";
                return Err(Error::invalid(detail).at("rules"));
            }
            (Some(recipe), rules) => {
                let has_coins = recipe.coins == Some(true);
                if state.or(rules).or(valid).is_some() || coins.is_some_and(|it| it != has_coins) {
                    let detail = "A `recipe` has its own `state`, `rules`, `valid` and `coins`. \
                                  Give it or them, not both.";
                    return Err(Error::invalid(detail).at("recipe"));
                }
                fill_in(recipe, &mut constants).map_err(|error| error.at("constants"))?;
                shared =
                    recipe.shared.overridden_by(&shared).map_err(|error| error.at("shared"))?;
                RuleSource {
                    state: recipe.state.to_owned(),
                    rules: recipe.rules.clone(),
                    constants,
                    valid: recipe.valid.map(str::to_owned),
                    coins: has_coins,
                    passes,
                    sharing: None,
                }
            }
        };
        let mut heaps = read_heaps(heaps, source.coins).map_err(|error| error.at("heaps"))?;
        if let Some(recipe) = recipe {
            for (index, heap) in heaps.iter().enumerate() {
                check_shape(heap, recipe).map_err(|error| error.at(index).at("heaps"))?;
            }
        }
        match (source.coins, shared.is_empty()) {
            (false, true) => {}
            (true, true) => cancel_pairs(&mut heaps),
            (false, false) => {
                let (sharing, combined) =
                    shared.combine_with(&heaps).map_err(|it| it.at("heaps"))?;
                (source.sharing, heaps) = (Some(sharing), vec![combined]);
            }
            (true, false) => {
                let detail = "`shared` does not work with `coins`. Write the row as one heap, with \
                              a count of 0 or 1 for each coin.";
                return Err(Error::unsupported(detail).at("shared"));
            }
        }
        Ok(Custom { rules: RuleText::new(source), heaps })
    }
}

fn read_heaps(field: HeapsField, has_coins: bool) -> Result<Vec<Heap>> {
    if let (Some(bits), true) = (&field.bits, has_coins) {
        return Err(row_in_digits(bits.chars().map(|digit| digit == '1')));
    }
    let WrittenHeaps { heaps, is_drawn } = field.written?;
    if is_drawn && !has_coins {
        return Err(Error::invalid(
            "This is a drawing of coins, but these rules are not for coins. Write the heaps as \
             numbers, or give rules with `coins` set to `true`.",
        ));
    }
    // Three or more such places would have a repeat, which no row of heads has.
    if has_coins && heaps.len() > 2 && heaps.iter().all(|heap| matches!(heap, Heap::Count(0 | 1))) {
        return Err(row_in_digits(heaps.iter().map(|heap| *heap == Heap::Count(1))));
    }
    Ok(heaps)
}

fn row_in_digits(are_heads: impl Iterator<Item = bool>) -> Error {
    let drawing: String = are_heads.map(|is_head| if is_head { 'H' } else { 'T' }).collect();
    Error::invalid(format!(
        "This looks like a row of coins in zeros and ones, but numbers here are the places of \
         heads. If 1 is a head, draw the row as {}. Write places in square brackets, each once.",
        quoted(&drawing)
    ))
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

fn check_shape(heap: &Heap, recipe: &Recipe) -> Result<()> {
    let is_list = matches!(heap, Heap::Tuple(_));
    if recipe.has_linked_heaps() == is_list {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "In this recipe each heap is {}, as in `{}`.",
        if is_list { "one count" } else { "a list of counts" },
        recipe.example_heaps()
    )))
}

impl Serialize for Custom {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let RuleSource { state, rules, constants, valid, coins, passes, sharing } = &*self.rules;
        let fields = 4 + [sharing.is_some(), valid.is_some(), *coins, *passes]
            .map(usize::from)
            .iter()
            .sum::<usize>();
        let mut setup = serializer.serialize_struct("CustomSetup", fields)?;
        setup.serialize_field("heaps", &self.written_heaps())?;
        if let Some(sharing) = sharing {
            setup.serialize_field("shared", &SharedValues::of(&self.heaps[0], sharing))?;
        }
        setup.serialize_field("state", state)?;
        setup.serialize_field("rules", rules)?;
        setup.serialize_field("constants", constants)?;
        if let Some(valid) = valid {
            setup.serialize_field("valid", valid)?;
        }
        if *coins {
            setup.serialize_field("coins", coins)?;
        }
        if *passes {
            setup.serialize_field("passes", passes)?;
        }
        setup.end()
    }
}
