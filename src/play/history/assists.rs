//! The help that a player has had in a game. It is remembered even when the ticks are taken back.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Assists {
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub hinted: bool,
    /// The game has been lost at some tick.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub lost: bool,
    /// The player went back from a loss and played on.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub undid_loss: bool,
}

/// Why a game sets no best result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unranked {
    RulesEdited,
    Hinted,
    /// A loss was undone in a game with hidden information.
    LossUndone,
    NothingPlayed,
}
