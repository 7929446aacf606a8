//! A move through the history that is under way.

use std::time::Duration;

use crate::game::FrameBudget;

#[derive(Default)]
pub struct Travel {
    /// The game waits while there is one.
    pub goal: Option<Goal>,
    pub time_on_the_way: Duration,
    /// What a costly tick of rebuilding took beyond its frame's share. Later frames pay it back.
    pub overtime: Duration,
    /// For `--stats`.
    pub slowest_rewind: Duration,
}

impl Travel {
    /// Long enough to say so, since a banner for a frame or two would only flicker.
    pub fn is_taking_long(&self) -> bool {
        self.goal.is_some() && self.time_on_the_way > 10 * FrameBudget::SLICE
    }
}

#[derive(Clone, Copy)]
pub enum Goal {
    Tick(u64),
    Undo,
}
