//! The body of `/v1/games`.

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};

use super::json;
use super::request::LIMITS;
use crate::games::{self, Listing, Recipe, SetupField};
use crate::limits::{Limit, Limits};
use crate::theory::Play;

/// The games that the service knows, and its limits.
#[derive(Serialize, ToSchema)]
pub(crate) struct Catalogue {
    /// Every value that `game` can have.
    games: Vec<GameListing>,
    /// Named games that `custom` plays.
    #[schema(value_type = Vec<Recipe>)]
    recipes: &'static [Recipe],
    /// The bounds that hold for all games, as this instance is configured.
    limits: Vec<Limit>,
}

/// One game.
#[derive(Serialize, ToSchema)]
struct GameListing {
    /// The value of a position's `game`.
    game: &'static str,
    /// The game's name, for people.
    title: &'static str,
    /// Its rules, in a sentence or two.
    rules: &'static str,
    /// The convention of a position that states none.
    default_play: Play,
    /// The conventions that the game can be played under.
    #[schema(value_type = Vec<Play>)]
    plays: &'static [Play],
    /// The fields of a position, besides `game` and `play`.
    fields: Vec<FieldListing>,
    /// The rule fields that `/v1/sequence` takes, or `null` if the game has no sequence.
    #[schema(value_type = Option<Vec<String>>, required)]
    sequence_fields: Option<&'static [&'static str]>,
    /// The bounds on this game's positions.
    limits: Vec<Limit>,
    /// A small position that the player to move wins.
    #[schema(value_type = crate::Position)]
    example: &'static RawValue,
}

/// One field of a position.
#[derive(Serialize, ToSchema)]
struct FieldListing {
    /// Its key in a position.
    name: String,
    /// What it means.
    description: String,
    /// Whether a position must have it.
    required: bool,
    /// Whether the value is a list.
    list: bool,
    /// The value that the field has when it is left out, if that is always the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    default: Option<serde_json::Value>,
}

/// `others` are the service's own limits.
pub(crate) fn catalogue_json(limits: &Limits, others: &[Limit], big_as_string: bool) -> Vec<u8> {
    let catalogue = Catalogue {
        games: games::catalogue().iter().map(|game| GameListing::new(game, limits)).collect(),
        recipes: Recipe::all(),
        limits: [LIMITS, &limits.listed(), others].concat(),
    };
    let mut written = Vec::new();
    json::write(&mut written, &catalogue, big_as_string);
    written
}

impl GameListing {
    fn new(listing: &Listing, limits: &Limits) -> Self {
        let game = listing.info;
        Self {
            game: game.name,
            title: game.title,
            rules: game.rules,
            default_play: game.default_play,
            plays: &[Play::Normal, Play::Misere],
            fields: listing.fields().into_iter().map(FieldListing::from).collect(),
            sequence_fields: game.sequence_fields,
            limits: game.limits.iter().map(|&limit| limits.as_set(limit)).collect(),
            example: serde_json::from_str(game.example).expect("a game's example is JSON"),
        }
    }
}

impl From<SetupField> for FieldListing {
    fn from(SetupField { name, description, required, default, schema }: SetupField) -> Self {
        let list = matches!(schema, RefOr::T(Schema::Array(_)));
        Self { name, description, required, list, default }
    }
}
