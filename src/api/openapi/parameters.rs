//! Query parameters: a position's fields, and the options that only some operations take.

use serde_json::json;
use utoipa::IntoParams;
use utoipa::openapi::path::{Operation, Parameter, ParameterBuilder, ParameterIn, ParameterStyle};
use utoipa::openapi::schema::ArrayItems;
use utoipa::openapi::{self, ArrayBuilder, RefOr, Required, Type};

use super::schema::{Schema, choice, named, of_type, whole_number};
use crate::games::{Listing, SetupField, SharedField, catalogue};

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
    let fields = SharedField::all(games.clone(), fields_of).map(flat_field);
    let game = query("game", choice(games.map(|game| game.info.name)), "Which game.");
    let game = game.required(Required::True).example(Some(json!(example_game)));
    let play = query("play", named("Play"), "The convention. Each game has a default.");
    [game, play].into_iter().chain(fields).map(ParameterBuilder::build).collect()
}

fn flat_field(field: SharedField) -> ParameterBuilder {
    let SharedField { name, description, schemas } = &field;
    if let Some(count) = field.count() {
        query(name, named(count), description)
    } else if schemas.iter().all(|schema| items(schema).is_some_and(is_count)) {
        let counts = ArrayBuilder::new().items(whole_number());
        query(name, counts, description).style(Some(ParameterStyle::Form)).explode(Some(false))
    } else if schemas.iter().all(|schema| items(schema).is_some()) {
        let description = format!("{description}\n\nItems separated by commas, or a JSON array.");
        query(name, of_type(Type::String), &description)
    } else if let [only @ RefOr::T(openapi::Schema::Object(it))] = &schemas[..]
        && it.schema_type == Type::String.into()
    {
        query(name, only.clone(), description)
    } else {
        query(name, of_type(Type::String), description)
    }
}

/// Takes out of the parameters that operations share the values that `operation` refuses.
pub(super) fn narrow(operation: &mut Operation) {
    let id = operation.operation_id.as_deref().unwrap_or_default();
    for parameter in operation.parameters.iter_mut().flatten() {
        let RefOr::T(parameter) = parameter else { continue };
        let values = match (&*parameter.name, id) {
            ("format", "findPositions") => continue,
            ("format", "sequence") => choice(["json", "text", "csv"]),
            ("format", _) => choice(["json", "text"]),
            ("play", "quotient") => choice(["misere"]),
            _ => continue,
        };
        parameter.schema = Some(values.into());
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
