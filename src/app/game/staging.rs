//! The stage of a turn that is on screen. The game itself is already at the turn's end.

use crate::game::Game;
use crate::script::EmittedEvent;

pub struct Staging {
    /// Counted from 0.
    pub stage: usize,
    pub shown: Game,
    /// Those of the turn's last step.
    pub last_events: Vec<EmittedEvent>,
}
