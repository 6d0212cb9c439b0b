//! Named games whose rules are written out in `recipes.json`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::shared::SharedValues;
use super::wire::{CustomConstant, CustomHeap};
use crate::error::{Error, Result};
use crate::input::{find_name, unknown_choice};
use crate::language::{Constant, Heap};
use crate::prose::quoted;
use crate::schema::Count;

/// A named game, to send as the `recipe` of a `custom` position.
#[derive(Debug, Deserialize, Serialize, ToSchema)]
pub(crate) struct Recipe {
    /// The value of `recipe`.
    pub name: &'static str,
    /// Its name in a sentence or a menu.
    title: &'static str,
    /// Its rules in words, and what its heaps stand for.
    pub description: &'static str,
    /// The `state` that it stands for.
    pub state: &'static str,
    /// The `rules` that it stands for.
    pub rules: String,
    /// The `valid` that it stands for, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(super) valid: Option<&'static str>,
    /// Present, and `true`, if it sets `coins`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(super) coins: Option<bool>,
    /// The constants that a request may set, each with its default.
    #[schema(value_type = BTreeMap<String, CustomConstant>)]
    pub(super) constants: BTreeMap<String, Constant>,
    /// The shared numbers, if it has any, each with its value at the start. A request may set them.
    #[serde(default, skip_serializing_if = "SharedValues::is_empty")]
    #[schema(value_type = BTreeMap<String, Count>)]
    pub(super) shared: SharedValues,
    /// Heaps to try, which the player to move wins.
    #[schema(value_type = Vec<CustomHeap>)]
    heaps: Vec<Heap>,
}

impl Recipe {
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Recipe>> = LazyLock::new(|| {
            serde_json::from_str(include_str!("recipes.json")).expect("the recipes are tested")
        });
        &ALL
    }

    /// The recipe with this name or title, however it is spelled.
    pub fn find(written: &str) -> Option<&'static Self> {
        Self::all().iter().find(|recipe| find_name(written, &[recipe.name, recipe.title]).is_some())
    }

    pub(super) fn choose(written: &str) -> Result<&'static Self> {
        let names = || Self::all().iter().map(|recipe| recipe.name).collect::<Vec<_>>();
        Self::find(written).ok_or_else(|| unknown_choice(written, &names()))
    }

    /// The refusal of a `game` that names a recipe, with the request to send in its place.
    pub fn refusal_as_game(written: &str) -> Option<Error> {
        let recipe = Self::find(written)?;
        Some(Error::invalid(format!(
            r#"{} is a recipe, not a game. Send {{"game":"custom","recipe":"{}","heaps":{}}} with heaps of your own. {}"#,
            quoted(written),
            recipe.name,
            recipe.example_heaps(),
            recipe.description
        )))
    }

    pub(super) fn has_linked_heaps(&self) -> bool {
        matches!(self.heaps[0], Heap::Tuple(_))
    }

    pub(super) fn example_heaps(&self) -> serde_json::Value {
        serde_json::json!(self.heaps)
    }
}
