//! A game described as data, from which its keys are checked and its catalogue entry and
//! schemas are built.

use crate::error::Result;
use crate::input::Object;
use crate::limits::Limit;
use crate::theory::Play;

#[derive(Debug)]
pub(crate) struct GameInfo {
    /// The value of `game`.
    pub name: &'static str,
    /// Other names that are read as this one.
    pub aliases: &'static [&'static str],
    pub title: &'static str,
    pub rules: &'static str,
    pub default_play: Play,
    pub goals: Goals,
    /// The fields of a position, besides `game` and `play`.
    pub fields: &'static [Field],
    pub moves: &'static [Shape],
    /// The fields that `/v1/sequence` takes, or `None` if the game has no sequence.
    pub sequence_fields: Option<&'static [&'static str]>,
    pub limits: &'static [Limit],
    /// A small position that the player to move wins, as JSON.
    pub example: &'static str,
}

impl GameInfo {
    /// The conventions that the game can be played under.
    pub fn plays(&self) -> &'static [Play] {
        if self.goals.misere.is_ok() { &[Play::Normal, Play::Misere] } else { &[Play::Normal] }
    }
}

/// How each convention reads in a summary.
#[derive(Debug)]
pub(crate) struct Goals {
    pub normal: &'static str,
    /// Or why misère play is refused.
    pub misere: Result<&'static str, &'static str>,
}

impl Goals {
    pub const LAST_TOKEN: Self = Self { normal: "last token wins", misere: Ok("last token loses") };
    pub const LAST_MOVE: Self = Self { normal: "last move wins", misere: Ok("last move loses") };

    pub fn of(&self, play: Play) -> Result<&'static str, &'static str> {
        match play {
            Play::Normal => Ok(self.normal),
            Play::Misere => self.misere,
        }
    }
}

/// An object with fixed keys, such as one form of move.
#[derive(Debug)]
pub(crate) struct Shape {
    /// Its name in the OpenAPI spec.
    pub name: &'static str,
    pub fields: &'static [Field],
}

impl Shape {
    /// Refuses any key but this shape's.
    pub fn allow(&self, object: &Object<'_>, owner: &str) -> Result<()> {
        object.allow(self.fields.iter().map(|field| field.name), owner)
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Field {
    pub name: &'static str,
    pub kind: Kind,
    pub presence: Presence,
    pub description: &'static str,
}

impl Field {
    pub const fn required(name: &'static str, kind: Kind, description: &'static str) -> Self {
        Self { name, kind, presence: Presence::Required, description }
    }

    pub const fn optional(name: &'static str, kind: Kind, description: &'static str) -> Self {
        Self { name, kind, presence: Presence::Optional, description }
    }

    /// `json` is the value that the field has when it is left out.
    pub const fn or(mut self, json: &'static str) -> Self {
        self.presence = Presence::Default(json);
        self
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    Required,
    Optional,
    /// Optional, with this JSON as its default.
    Default(&'static str),
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Kind {
    /// A place in a list, from 0. It is always small enough for a JSON number.
    Index,
    /// A whole number up to 2^63-1, which `big=string` may write as a string.
    Count,
    Text,
    Choice(&'static [&'static str]),
    List {
        of: &'static Kind,
        least: u64,
        most: u64,
    },
    Either(&'static Kind, &'static Kind),
    Record(&'static Shape),
    /// A position of any game.
    Position,
    /// A move of any game.
    Move,
}

impl Kind {
    pub const fn list(of: &'static Kind, limit: Limit) -> Self {
        Self::List { of, least: 0, most: limit.value }
    }
}
