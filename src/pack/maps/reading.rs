//! Which rules cut a map's text into levels.

use serde::{Deserialize, Serialize};

/// A saved game holds its map's text and the number of a level, so it must say how that text was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reading {
    /// An indent of spaces is part of the board, and a row of bare floor parts two levels.
    First,
    Second,
}

impl Reading {
    pub const LATEST: Reading = Reading::Second;
}
