//! What the catalogue says about a game, besides its fields.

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
    /// What sentences call left and right, where the players have different moves.
    pub players: [&'static str; 2],
    /// The fields that `/v1/sequence` takes, or `None` if the game has no sequence.
    pub sequence_fields: Option<&'static [&'static str]>,
    /// In a preset, the fields that its name stands for, each with its JSON.
    pub fixed_fields: &'static [(&'static str, &'static str)],
    pub limits: &'static [Limit],
    /// A small position that the player to move wins, as JSON.
    pub example: &'static str,
}

impl GameInfo {
    /// What a game leaves out.
    pub const DEFAULT: Self = Self {
        name: "",
        aliases: &[],
        title: "",
        rules: "",
        default_play: Play::Normal,
        goals: Goals::LAST_MOVE,
        players: ["Left", "Right"],
        sequence_fields: None,
        fixed_fields: &[],
        limits: &[],
        example: "",
    };

    /// The JSON of `field`, if this is a preset that fixes it.
    pub fn fixed(&self, field: &str) -> Option<&'static str> {
        self.fixed_fields.iter().find(|(name, _)| *name == field).map(|(_, json)| *json)
    }
}

/// How each convention reads in a summary.
#[derive(Debug)]
pub(crate) struct Goals {
    pub normal: &'static str,
    pub misere: &'static str,
}

impl Goals {
    pub const LAST_TOKEN: Self = Self { normal: "last token wins", misere: "last token loses" };
    pub const LAST_MOVE: Self = Self { normal: "last move wins", misere: "last move loses" };

    pub fn of(&self, play: Play) -> &'static str {
        match play {
            Play::Normal => self.normal,
            Play::Misere => self.misere,
        }
    }
}
