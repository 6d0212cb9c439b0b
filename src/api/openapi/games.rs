//! The schemas of positions and moves.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use utoipa::openapi::schema::{AnyOfBuilder, Discriminator};
use utoipa::openapi::{ArrayBuilder, ObjectBuilder, OneOfBuilder, Ref, Type};

use super::schema::{Schema, choice, closed_object, described, named, of_type, whole_number};
use crate::Play;
use crate::games::{Field, GameInfo, Kind, Presence, Shape, catalogue};

/// Schemas by name.
type Components = BTreeMap<String, Schema>;

pub(super) fn schemas() -> Components {
    let mut components = Components::new();
    let any_position = any_position(&mut components);
    let any_move = any_move(&mut components);
    let sequence_rules = sequence_rules(&mut components);
    components.extend([
        ("SequenceRules".into(), sequence_rules),
        ("Position".into(), any_position),
        ("Move".into(), any_move),
        ("Count".into(), count()),
    ]);
    components
}

fn count() -> Schema {
    let description = "A whole number. A request may give any count as a string of digits, and \
                       with `big=string` a reply gives those above 2^53-1 so.";
    let digits = of_type(Type::String).pattern(Some("^[0-9]+$"));
    OneOfBuilder::new().item(whole_number()).item(digits).description(Some(description)).into()
}

fn any_position(components: &mut Components) -> Schema {
    let (mut union, mut mapping) = (OneOfBuilder::new(), Vec::new());
    for game in catalogue() {
        let name = format!("{}Position", game.name.split('_').map(capitalised).collect::<String>());
        let schema = position(game, components);
        union = union.item(named(&name));
        mapping.push((game.name, Ref::from_schema_name(&name).ref_location));
        components.insert(name, schema);
    }
    let union = union.discriminator(Some(Discriminator::with_mapping("game", mapping)));
    union.description(Some("A position of any game. A reply fills in its defaults.")).into()
}

fn position(game: &GameInfo, components: &mut Components) -> Schema {
    let only = if game.plays().len() == 1 { ", and nothing else is supported" } else { "" };
    let default_play = if game.default_play == Play::Normal { "normal" } else { "misere" };
    let object = closed_object()
        .description(Some(format!("{}. {}", game.title, game.rules)))
        .property("game", choice([game.name]))
        .required("game")
        .property("play", described(named("Play"), format!("Default: `{default_play}`{only}.")));
    with_fields(object, game.fields, components)
}

/// The part of a sequence's reply that says whose sequence it is.
fn sequence_rules(components: &mut Components) -> Schema {
    let games = catalogue().iter().filter(|game| game.sequence_fields.is_some());
    let optional = |field: &Field| Field { presence: Presence::Optional, ..*field };
    let fields: Vec<_> = games.clone().flat_map(rule_fields).map(optional).collect();
    let object = of_type(Type::Object)
        .description(Some("A heap game's rules."))
        .property("game", choice(games.map(|game| game.name)))
        .required("game")
        .property("play", named("Play"))
        .required("play");
    with_fields(object, &fields, components)
}

/// The fields that `/v1/sequence` takes for `game`.
pub(super) fn rule_fields(game: &GameInfo) -> impl Iterator<Item = &'static Field> {
    let names = game.sequence_fields.unwrap_or_default();
    game.fields.iter().filter(move |field| names.contains(&field.name))
}

fn any_move(components: &mut Components) -> Schema {
    let mut shapes: Vec<&Shape> = catalogue().iter().flat_map(|game| game.moves).collect();
    // Some generated clients take the first shape whose keys are all there.
    shapes.sort_by_key(|shape| (Reverse(shape.fields.len()), shape.name));
    shapes.dedup_by_key(|shape| shape.name);
    let union = AnyOfBuilder::new().description(Some("A move, in a shape that its game takes."));
    shapes.into_iter().fold(union, |union, each| union.item(shape(each, components))).into()
}

fn shape(shape: &Shape, components: &mut Components) -> Schema {
    let schema = with_fields(closed_object(), shape.fields, components);
    components.insert(shape.name.into(), schema);
    named(shape.name)
}

fn with_fields(mut object: ObjectBuilder, fields: &[Field], components: &mut Components) -> Schema {
    for field in fields {
        // In words, because generators make a field with a `default` a required one.
        let description = match field.presence {
            Presence::Default(json) => format!("{} Default: `{json}`.", field.description),
            Presence::Required | Presence::Optional => field.description.into(),
        };
        object = object.property(field.name, described(kind(field.kind, components), description));
        if field.presence == Presence::Required {
            object = object.required(field.name);
        }
    }
    object.into()
}

fn kind(of: Kind, components: &mut Components) -> Schema {
    match of {
        Kind::Index => whole_number().into(),
        Kind::Count => named("Count"),
        Kind::Text => of_type(Type::String).into(),
        Kind::Choice(values) => choice(values.iter().copied()).into(),
        Kind::List { of, least, most } => ArrayBuilder::new()
            .items(kind(*of, components))
            .min_items((least > 0).then_some(least as usize))
            // A mere limit is left out, since a position in a reply may be past it.
            .max_items((least == most).then_some(most as usize))
            .into(),
        Kind::Either(first, second) => AnyOfBuilder::new()
            .item(kind(*first, components))
            .item(kind(*second, components))
            .into(),
        Kind::Record(record) => shape(record, components),
        Kind::Position => named("Position"),
        Kind::Move => named("Move"),
    }
}

fn capitalised(word: &str) -> String {
    word[..1].to_ascii_uppercase() + &word[1..]
}
