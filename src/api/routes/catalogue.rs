//! The body of `/v1/games`.

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::api::config::ServiceLimits;
use crate::games::{self, Field, GameInfo, Kind, Presence};
use crate::limits::{Limit, Limits};
use crate::{Play, solver};

/// The games that the service knows, and its limits.
#[derive(Serialize, ToSchema)]
pub(crate) struct Catalogue {
    games: Vec<GameListing>,
    /// The bounds that hold for all games, as this instance is configured.
    limits: Vec<Limit>,
}

/// One game.
#[derive(Serialize, ToSchema)]
struct GameListing {
    /// The value of a position's `game`.
    game: &'static str,
    title: &'static str,
    rules: &'static str,
    default_play: Play,
    /// The conventions that the game can be played under.
    #[schema(value_type = Vec<Play>)]
    plays: &'static [Play],
    /// The fields of a position, besides `game` and `play`.
    fields: Vec<FieldListing>,
    /// The rule fields that `/v1/sequence` takes, or `null` if the game has no sequence.
    #[schema(value_type = Option<Vec<String>>, required)]
    sequence_fields: Option<&'static [&'static str]>,
    #[schema(value_type = Vec<Limit>)]
    limits: &'static [Limit],
    #[schema(value_type = crate::Position)]
    example: &'static RawValue,
}

/// One field of a position.
#[derive(Serialize, ToSchema)]
struct FieldListing {
    name: &'static str,
    description: &'static str,
    required: bool,
    /// Whether the value is a list.
    list: bool,
    /// The value that the field has when it is left out, if that is always the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Value>)]
    default: Option<&'static RawValue>,
}

pub(crate) fn catalogue_json(work: &Limits, service: &ServiceLimits) -> Vec<u8> {
    let catalogue = Catalogue {
        games: games::catalogue().iter().map(GameListing::from).collect(),
        limits: [solver::LIMITS, &work.listed(), &service.listed()].concat(),
    };
    serde_json::to_vec(&catalogue).expect("the catalogue is plain data")
}

impl From<&GameInfo> for GameListing {
    fn from(game: &GameInfo) -> Self {
        Self {
            game: game.name,
            title: game.title,
            rules: game.rules,
            default_play: game.default_play,
            plays: game.plays(),
            fields: game.fields.iter().map(FieldListing::from).collect(),
            sequence_fields: game.sequence_fields,
            limits: game.limits,
            example: raw(game.example),
        }
    }
}

impl From<&Field> for FieldListing {
    fn from(field: &Field) -> Self {
        Self {
            name: field.name,
            description: field.description,
            required: field.presence == Presence::Required,
            list: matches!(field.kind, Kind::List { .. }),
            default: match field.presence {
                Presence::Default(json) => Some(raw(json)),
                Presence::Required | Presence::Optional => None,
            },
        }
    }
}

fn raw(json: &'static str) -> &'static RawValue {
    serde_json::from_str(json).expect("a game's examples and defaults are JSON")
}
