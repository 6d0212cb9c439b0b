//! The schemas of positions and moves, and the catalogue's fields, from each game's derived types.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};
use utoipa::openapi::schema::{
    AdditionalProperties, AnyOfBuilder, ArrayItems, Discriminator, KnownFormat, SchemaFormat,
};
use utoipa::openapi::{Object, ObjectBuilder, OneOfBuilder, Ref, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use super::list::NamedSchemas;
use super::{Listing, Move, Position, catalogue};
use crate::limits::Limit;
use crate::prose::listed_names;
use crate::schema::{Count, PositiveCount};
use crate::theory::Play;

const INT64: Option<SchemaFormat> = Some(SchemaFormat::KnownFormat(KnownFormat::Int64));

/// One field of a position, besides `game` and `play`.
pub(crate) struct SetupField {
    pub name: String,
    pub description: String,
    pub required: bool,
    pub default: Option<Json>,
    /// As the spec has it.
    pub schema: RefOr<Schema>,
}

impl SetupField {
    /// Whether it may hold several values. The ground of a picture is one node or a list of them.
    pub fn is_list(&self) -> bool {
        matches!(self.schema, RefOr::T(Schema::Array(_))) || self.name == "ground"
    }
}

impl Listing {
    pub fn fields(&self) -> Vec<SetupField> {
        let (_, RefOr::T(Schema::Object(setup))) = (self.setup_schemas)().swap_remove(0) else {
            unreachable!("a setup is a struct");
        };
        let field = |(name, mut schema): (String, _)| {
            let (description, default) = annotations(&mut schema);
            let description = description.as_deref().unwrap_or_default().replace('\n', " ");
            let default = default.clone();
            publish(&mut schema);
            if let RefOr::T(Schema::Array(list)) = &mut schema {
                list.max_items
                    .get_or_insert(Limit::of_list(&name, self.info.limits).value as usize);
            }
            SetupField {
                required: setup.required.contains(&name),
                name,
                description,
                default,
                schema,
            }
        };
        let properties = setup.properties.clone().into_iter();
        properties.filter(|(name, _)| self.info.fixed(name).is_none()).map(field).collect()
    }

    /// The fields that `/v1/sequence` takes.
    pub fn rule_fields(&self) -> Vec<SetupField> {
        let (mut fields, names) = (self.fields(), self.info.sequence_fields.unwrap_or_default());
        fields.retain(|field| names.contains(&&*field.name));
        fields
    }

    /// Such as `NimPosition`.
    fn schema_name(&self) -> String {
        let capitalised = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
        self.info.name.split('_').map(capitalised).collect::<String>() + "Position"
    }

    /// The schema of each form that a move can have.
    fn move_forms(&self) -> NamedSchemas {
        let mut schemas = (self.move_schemas)();
        match schemas[0].1 {
            RefOr::T(Schema::OneOf(_)) => {
                schemas.retain(|(name, schema)| name.ends_with("Move") && is_object(schema))
            }
            _ => schemas.truncate(1),
        }
        schemas
    }

    fn position_schema(&self) -> RefOr<Schema> {
        let info = self.info;
        let moves = listed_names(self.move_forms().into_iter().map(|(name, _)| name), "or");
        let game = ObjectBuilder::new().schema_type(Type::String).enum_values(Some([info.name]));
        let default = format!("The convention. Default: `{}`.", plain(&json!(info.default_play)));
        let mut object = Object::new();
        close(&mut object);
        object.description =
            Some(format!("{}. {} Its moves have the form {moves}.", info.title, info.rules));
        object.required.push("game".into());
        object.properties.insert("game".into(), game.description(Some("Which game.")).into());
        object.properties.insert("play".into(), described_ref("Play", default));
        for SetupField { name, required, schema, .. } in self.fields() {
            object.required.extend(required.then(|| name.clone()));
            object.properties.insert(name, schema);
        }
        object.into()
    }
}

impl PartialSchema for Position {
    fn schema() -> RefOr<Schema> {
        let reference = |game: &Listing| Ref::from_schema_name(game.schema_name());
        let mapping = catalogue().iter().map(|game| (game.info.name, reference(game).ref_location));
        let union = OneOfBuilder::new()
            .discriminator(Some(Discriminator::with_mapping("game", mapping)))
            .description(Some(
                "A position of any game: `game` says which. A reply fills in its defaults.",
            ));
        catalogue().iter().map(reference).fold(union, OneOfBuilder::item).into()
    }
}

impl ToSchema for Position {
    fn schemas(schemas: &mut NamedSchemas) {
        schemas.extend([named::<Play>(), named::<Count>(), named::<PositiveCount>()]);
        for game in catalogue() {
            schemas.push((game.schema_name(), game.position_schema()));
            schemas.extend((game.setup_schemas)().into_iter().skip(1).map(published));
        }
    }
}

/// One name among the fields of several games.
pub(crate) struct SharedField {
    pub name: String,
    /// What it means in each game.
    pub description: String,
    pub schemas: Vec<RefOr<Schema>>,
}

impl SharedField {
    /// The fields that `fields_of` gives for `games`, by name.
    pub fn all<'a>(
        games: impl Iterator<Item = &'a Listing>,
        fields_of: fn(&Listing) -> Vec<SetupField>,
    ) -> impl Iterator<Item = Self> {
        let mut uses = BTreeMap::<String, Vec<(&str, SetupField)>>::new();
        for game in games {
            for field in fields_of(game) {
                uses.entry(field.name.clone()).or_default().push((game.info.name, field));
            }
        }
        uses.into_iter().map(|(name, uses)| {
            let mut meanings = BTreeMap::<_, Vec<_>>::new();
            uses.iter()
                .for_each(|(game, it)| meanings.entry(&it.description).or_default().push(game));
            let meaning = |(text, games)| format!("For {}: {text}", listed_names(games, "and"));
            let description = meanings.into_iter().map(meaning).collect::<Vec<_>>().join("\n\n");
            Self { name, description, schemas: uses.into_iter().map(|(_, it)| it.schema).collect() }
        })
    }

    /// The count that covers it in every game, if it is a count in all.
    pub fn count(&self) -> Option<&'static str> {
        let minimum = |schema: &RefOr<Schema>| match schema {
            RefOr::Ref(it) if it.ref_location.ends_with("/Count") => Some(0),
            RefOr::Ref(it) if it.ref_location.ends_with("/PositiveCount") => Some(1),
            RefOr::T(Schema::Object(it)) => json!(it.minimum).as_u64(),
            _ => None,
        };
        let least = self.schemas.iter().map(minimum).min()??;
        Some(if least == 0 { "Count" } else { "PositiveCount" })
    }

    /// A schema that the field fits in every game. Only counts differ among the rules of heap games.
    pub fn into_schema(mut self) -> RefOr<Schema> {
        match self.count() {
            Some(count) => described_ref(count, self.description),
            None => self.schemas.swap_remove(0),
        }
    }
}

/// Each form of move, and the games that have it.
fn move_forms() -> BTreeMap<String, (RefOr<Schema>, Vec<&'static str>)> {
    let mut forms = BTreeMap::new();
    for game in catalogue() {
        for (name, schema) in game.move_forms() {
            forms.entry(name).or_insert((schema, Vec::new())).1.push(game.info.name);
        }
    }
    forms
}

impl PartialSchema for Move {
    fn schema() -> RefOr<Schema> {
        let mut forms: Vec<_> = move_forms().into_iter().collect();
        // Some generated clients take the first form whose keys are all there.
        forms.sort_by_key(|(_, (schema, _))| match schema {
            RefOr::T(Schema::Object(object)) => std::cmp::Reverse(object.properties.len()),
            _ => unreachable!("a form of move is a struct"),
        });
        let description = "A move. Each game's position says which of these forms its moves have.";
        let union = AnyOfBuilder::new().description(Some(description));
        forms
            .into_iter()
            .map(|(name, _)| Ref::from_schema_name(name))
            .fold(union, AnyOfBuilder::item)
            .into()
    }
}

impl ToSchema for Move {
    fn schemas(schemas: &mut NamedSchemas) {
        let inner = catalogue().iter().flat_map(|game| (game.move_schemas)().into_iter().skip(1));
        let forms = move_forms();
        schemas.extend(inner.filter(|(name, _)| !forms.contains_key(name)).map(published));
        for (name, (mut schema, games)) in forms {
            let description = annotations(&mut schema).0.get_or_insert_default();
            *description += &format!(" This is a move of {}.", listed_names(games, "and"));
            schemas.push(published((name, schema)));
        }
    }
}

fn named<T: ToSchema>() -> (String, RefOr<Schema>) {
    (T::name().into(), T::schema())
}

fn is_object(schema: &RefOr<Schema>) -> bool {
    matches!(schema, RefOr::T(Schema::Object(_)))
}

fn close(object: &mut Object) {
    object.additional_properties = Some(AdditionalProperties::FreeForm(false).into());
}

fn described_ref(name: &str, description: String) -> RefOr<Schema> {
    let mut reference = Ref::from_schema_name(name);
    reference.description = description;
    reference.into()
}

/// JSON as a sentence shows it: a string without its quotes.
fn plain(json: &Json) -> String {
    json.as_str().map_or_else(|| json.to_string(), str::to_owned)
}

/// A schema's description and default. A reference is wrapped, so that it can have both.
fn annotations(schema: &mut RefOr<Schema>) -> (&mut Option<String>, &mut Option<Json>) {
    if let RefOr::Ref(reference) = schema {
        let description =
            Some(std::mem::take(&mut reference.description)).filter(|text| !text.is_empty());
        let wrapper =
            OneOfBuilder::new().description(description).default(reference.default.take());
        *schema = wrapper.item(reference.clone()).into();
    }
    match schema {
        RefOr::T(Schema::Object(it)) => (&mut it.description, &mut it.default),
        RefOr::T(Schema::Array(it)) => (&mut it.description, &mut it.default),
        RefOr::T(Schema::OneOf(it)) => (&mut it.description, &mut it.default),
        _ => unreachable!("the derives give no other kind of schema to a field"),
    }
}

fn published((name, mut schema): (String, RefOr<Schema>)) -> (String, RefOr<Schema>) {
    publish(&mut schema);
    (name, schema)
}

/// Makes a derived schema say what our reader does: a `u64` may be a string of digits, and an
/// unknown key is refused.
fn publish(schema: &mut RefOr<Schema>) {
    let (description, default) = annotations(schema);
    // In words, because generators make a field with a `default` a required one.
    if let Some(default) = default.take() {
        *description.get_or_insert_default() += &format!(" Default: `{}`.", plain(&default));
    }
    let description = description.clone().unwrap_or_default();
    match schema {
        RefOr::T(Schema::Object(object))
            if object.format == INT64 && json!(object.minimum).as_f64() >= Some(0.0) =>
        {
            let is_positive = json!(object.minimum).as_f64() > Some(0.0);
            *schema =
                described_ref(if is_positive { "PositiveCount" } else { "Count" }, description);
        }
        RefOr::T(Schema::Object(object)) if object.schema_type == Type::Integer.into() => {
            object.format.get_or_insert(SchemaFormat::KnownFormat(KnownFormat::Int32));
        }
        RefOr::T(Schema::Object(object)) if !object.properties.is_empty() => {
            object.properties.values_mut().for_each(publish);
            close(object);
        }
        RefOr::T(Schema::Array(array)) => {
            if let ArrayItems::RefOrSchema(items) = &mut array.items {
                publish(items);
            }
        }
        RefOr::T(Schema::OneOf(union)) => match &mut union.items[..] {
            [RefOr::Ref(only)] => {
                only.description = description;
                *schema = only.clone().into();
            }
            items => items.iter_mut().for_each(publish),
        },
        _ => {}
    }
}
