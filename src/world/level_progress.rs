//! Where a game has got to, once it has left its first board.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelProgress {
    /// Of the present board, counting the first as 1.
    pub board_number: u32,
    /// The latest level that was loaded, from 1.
    pub level: u32,
    pub origin: BoardOrigin,
    /// Of the present map. The hash leaves it out.
    pub title: SmolStr,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BoardOrigin {
    Level,
    /// One of the ruleset's `maps`.
    Named(SmolStr),
    Blank,
}
