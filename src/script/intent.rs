//! What decisions, bots and hooks ask the engine to do.

use std::rc::Rc;

use smol_str::SmolStr;

use crate::pack::Colour;
use crate::world::{ActionId, Cell, EntityKey, Pointer, Value, Way};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Stay,
    Move(Way),
    Act(Rc<Act>),
}

/// A hook of the pack's own, with its extra arguments.
#[derive(Debug, PartialEq, Eq)]
pub struct Act {
    pub hook: SmolStr,
    pub arguments: Vec<Value>,
}

/// One of the actions that a bot presses.
#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub action: ActionId,
    pub pointer: Option<Pointer>,
}

/// What a further step of a turn runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// A hook of the game.
    Hook(SmolStr),
    /// The entities' moves and `end_tick`.
    Moves,
}

/// Something for the debug overlay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Cell(Cell, Colour),
    Line(Cell, Cell, Colour),
    /// A line that follows the entity as it moves.
    Tether(EntityKey, Cell, Colour),
}
