//! A position's fields as query parameters.

use std::collections::BTreeMap;

use serde_json::json;
use utoipa::IntoParams;
use utoipa::openapi::path::{Parameter, ParameterBuilder, ParameterIn, ParameterStyle};
use utoipa::openapi::schema::ArrayItems;
use utoipa::openapi::{self, ArrayBuilder, RefOr, Required, Type};

use super::schema::{Schema, choice, named, of_type, whole_number};
use crate::games::{Listing, SetupField, catalogue};
use crate::prose::listed_names;

/// The parameters of a position of any game.
pub(crate) struct PositionQuery;

impl IntoParams for PositionQuery {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        flat_position(catalogue().iter(), Listing::fields, "twenty_one")
    }
}

/// The parameters of a heap game's rules.
pub(crate) struct RulesQuery;

impl IntoParams for RulesQuery {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let games = catalogue().iter().filter(|game| game.info.sequence_fields.is_some());
        flat_position(games, Listing::rule_fields, "kayles")
    }
}

fn query(name: &str, schema: impl Into<Schema>, description: &str) -> ParameterBuilder {
    let parameter = ParameterBuilder::new().name(name).parameter_in(ParameterIn::Query);
    parameter.required(Required::False).schema(Some(schema)).description(Some(description))
}

/// `game`, `play`, and one parameter for each name among the fields of `games`.
///
/// Swagger UI fills a form with its examples, and one game refuses the fields of another. So only
/// `game` has an example, and `example_game` must need no field.
fn flat_position<'a>(
    games: impl Iterator<Item = &'a Listing> + Clone,
    fields_of: fn(&Listing) -> Vec<SetupField>,
    example_game: &str,
) -> Vec<Parameter> {
    let mut uses = BTreeMap::<String, Vec<(&str, Schema)>>::new();
    for game in games.clone() {
        for field in fields_of(game) {
            uses.entry(field.name).or_default().push((game.info.name, field.schema));
        }
    }
    let fields = uses.into_iter().map(|(name, uses)| flat_field(&name, &uses));
    let game = query("game", choice(games.map(|game| game.info.name)), "Which game.");
    let game = game.required(Required::True).example(Some(json!(example_game)));
    let play = query("play", named("Play"), "The convention. Each game has a default.");
    [game, play].into_iter().chain(fields).map(ParameterBuilder::build).collect()
}

fn flat_field(name: &str, uses: &[(&str, Schema)]) -> ParameterBuilder {
    let purpose = format!("For {}.", listed_names(uses.iter().map(|(game, _)| game), "and"));
    let all = |test: fn(&Schema) -> bool| uses.iter().all(|(_, schema)| test(schema));
    if all(is_count) {
        query(name, named("Count"), &purpose)
    } else if all(|schema| items(schema).is_some_and(is_count)) {
        let counts = ArrayBuilder::new().items(whole_number());
        query(name, counts, &purpose).style(Some(ParameterStyle::Form)).explode(Some(false))
    } else if all(|schema| items(schema).is_some()) {
        let description = format!("{purpose} Items separated by commas, or a JSON array.");
        query(name, of_type(Type::String), &description)
    } else {
        query(name, of_type(Type::String), &purpose)
    }
}

fn is_count(schema: &Schema) -> bool {
    matches!(schema, RefOr::Ref(reference) if reference.ref_location.ends_with("Count"))
}

fn items(schema: &Schema) -> Option<&Schema> {
    let RefOr::T(openapi::Schema::Array(array)) = schema else { return None };
    let ArrayItems::RefOrSchema(items) = &array.items else { return None };
    Some(items)
}
