//! What a decision gives back.

use std::rc::Rc;

use smol_str::SmolStr;

use crate::pack::Colour;
use crate::world::{Cell, EntityKey, Value, Way};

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

/// Something for the debug overlay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Cell(Cell, Colour),
    Line(Cell, Cell, Colour),
    /// A line that follows the entity as it moves.
    Tether(EntityKey, Cell, Colour),
}
