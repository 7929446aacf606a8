//! A walk that a click has asked for.

use crate::world::Cell;

pub struct Walk {
    pub goal: Cell,
    /// Each step must bring it nearer than that.
    pub steps_left: usize,
}
