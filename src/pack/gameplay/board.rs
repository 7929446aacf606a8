//! Reads a ruleset's `board`, and defines the `clock` and `resolve` choices that say when things happen on it.

use super::settings::{NumberOrSetting, Settings};
use crate::limits;
use crate::source::{Fields, Node};
use crate::world::Way;

/// What makes a game tick: time, 60 times a second, or each key press.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Clock {
    RealTime,
    #[default]
    Turns,
}

/// When the `on_enter` and `on_contact` hooks run. This is the ruleset's `resolve`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HookTiming {
    #[default]
    AfterEachMove,
    AfterAllMoves,
}

#[derive(Debug)]
pub struct BoardRules {
    /// The width and height, for a game without a map.
    pub size: Option<(NumberOrSetting, NumberOrSetting)>,
    /// Whether the board wraps horizontally, and vertically.
    pub wraps: (bool, bool),
    pub has_diagonals: bool,
}

impl BoardRules {
    pub fn read(fields: &mut Fields, settings: &Settings, clock: Clock) -> BoardRules {
        let side = |node: &Node| NumberOrSetting::read(node, settings, 1.0..=limits::MAX_BOARD_SIDE_CELLS.into());
        BoardRules {
            size: fields.get("width", side).zip(fields.get("height", side)),
            wraps: (fields.or_default("wrap_x", Node::boolean), fields.or_default("wrap_y", Node::boolean)),
            has_diagonals: fields.or_default("diagonals", |node| match node.boolean()? {
                true if clock != Clock::Turns => Err(node.span.error("only a turn-based game can have diagonals")),
                has_diagonals => Ok(has_diagonals),
            }),
        }
    }

    /// The directions that an entity can step in.
    pub fn ways(&self) -> &'static [Way] {
        if self.has_diagonals { &Way::ALL } else { &Way::STRAIGHT }
    }

    pub fn check_way(&self, way: Way) -> Result<Way, String> {
        if way.is_diagonal() && !self.has_diagonals {
            return Err(format!("to head {}, a turn-based game needs `board: (diagonals: true)`", way.name()));
        }
        Ok(way)
    }
}
