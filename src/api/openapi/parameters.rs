//! Query parameters.

use std::collections::BTreeMap;

use serde_json::json;
use utoipa::IntoParams;
use utoipa::openapi::path::{Parameter, ParameterBuilder, ParameterIn, ParameterStyle};
use utoipa::openapi::{ArrayBuilder, Required, Type};

use super::games::rule_fields;
use super::schema::{Schema, choice, named, of_type, whole_number};
use crate::Options;
use crate::games::{Field, GameInfo, Kind, catalogue};
use crate::solver::{PAGE_ENTRIES, SEQUENCE_COUNT};

type Parameters = Vec<ParameterBuilder>;

macro_rules! into_params {
    ($($name:ident = $list:ident),*) => {$(
        pub(crate) struct $name;

        impl IntoParams for $name {
            fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
                $list().into_iter().map(ParameterBuilder::build).collect()
            }
        }
    )*};
}

into_params!(
    OptionsQuery = options,
    PositionQuery = link,
    RulesQuery = rules,
    SequenceRange = range
);

fn query(name: &str, schema: impl Into<Schema>, description: &str) -> ParameterBuilder {
    let parameter = ParameterBuilder::new().name(name).parameter_in(ParameterIn::Query);
    parameter.required(Required::False).schema(Some(schema)).description(Some(description))
}

/// What every question about a position takes.
fn options() -> Parameters {
    let limit = whole_number().maximum(Some(PAGE_ENTRIES.value));
    let limit = limit.default(Some(json!(Options::default().limit)));
    let positions = of_type(Type::Boolean).default(Some(json!(true)));
    let explain = of_type(Type::Boolean).default(Some(json!(false)));
    vec![
        query("limit", limit, "Entries in a page. One that would pass 8 MiB ends early."),
        query("offset", named("Count"), "Entries to skip: the last page's `next_offset`."),
        query("positions", positions, "Whether each entry has the position after its move."),
        query("explain", explain, "Whether to say why the answer holds."),
        big(),
    ]
}

fn link() -> Parameters {
    let games: Vec<_> = catalogue().iter().collect();
    flat_position(&games, |game| game.fields.iter().collect(), "twenty_one")
}

fn rules() -> Parameters {
    let games: Vec<_> = catalogue().iter().filter(|game| game.sequence_fields.is_some()).collect();
    flat_position(&games, |game| rule_fields(game).collect(), "kayles")
}

fn range() -> Parameters {
    let count = whole_number().maximum(Some(SEQUENCE_COUNT.value)).default(Some(json!(100)));
    vec![
        query("from", named("Count"), "The first heap. Default: 0."),
        query("count", count, "How many values to give."),
        big(),
    ]
}

fn big() -> ParameterBuilder {
    let description = "`string` writes integers above 2^53-1 as strings, for JavaScript.";
    query("big", choice(["number", "string"]), description)
}

/// `game`, `play`, and one parameter for each name among the fields of `games`.
///
/// Swagger UI fills a form with its examples, and one game refuses the fields of another. So only
/// `game` has an example, and `example_game` must need no field.
fn flat_position(
    games: &[&GameInfo],
    fields_of: fn(&GameInfo) -> Vec<&'static Field>,
    example_game: &str,
) -> Parameters {
    let mut uses = BTreeMap::<&str, Vec<(&str, Kind)>>::new();
    for game in games {
        for field in fields_of(game) {
            uses.entry(field.name).or_default().push((game.name, field.kind));
        }
    }
    let fields = uses.into_iter().map(|(name, uses)| flat_field(name, &uses));
    let game = query("game", choice(games.iter().map(|game| game.name)), "Which game.");
    let game = game.required(Required::True).example(Some(json!(example_game)));
    let play = query("play", named("Play"), "The convention. Each game has a default.");
    [game, play].into_iter().chain(fields).collect()
}

fn flat_field(name: &str, uses: &[(&str, Kind)]) -> ParameterBuilder {
    let games: Vec<_> = uses.iter().map(|(game, _)| format!("`{game}`")).collect();
    let purpose = format!("For {}.", games.join(", "));
    let all = |test: fn(&Kind) -> bool| uses.iter().all(|(_, kind)| test(kind));
    if all(|kind| matches!(kind, Kind::Count)) {
        query(name, named("Count"), &purpose)
    } else if all(|kind| matches!(kind, Kind::List { of: Kind::Count, .. })) {
        let counts = ArrayBuilder::new().items(whole_number());
        query(name, counts, &purpose).style(Some(ParameterStyle::Form)).explode(Some(false))
    } else if all(|kind| matches!(kind, Kind::List { .. })) {
        let description = format!("{purpose} Items separated by commas, or a JSON array.");
        query(name, of_type(Type::String), &description)
    } else {
        query(name, of_type(Type::String), &purpose)
    }
}
