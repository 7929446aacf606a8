//! The latest result of a pack's `survey` function.

use crate::script::value::ScriptValue;
use crate::world::KindId;

pub struct Surveyed {
    /// Of the board that it was shown.
    pub tiles: Vec<KindId>,
    pub result: ScriptValue,
}
