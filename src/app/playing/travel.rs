//! A move through the history that is under way.

use std::time::Duration;

/// How much of a frame may go into playing old ticks again while the game stands still.
pub const TIME_IN_A_FRAME: Duration = Duration::from_millis(10);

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
        self.goal.is_some() && self.time_on_the_way > 10 * TIME_IN_A_FRAME
    }
}

#[derive(Clone, Copy)]
pub enum Goal {
    Tick(u64),
    Undo,
}
