//! Counts the player's stars in all the levels of the game on screen, for `{stars:total}` and `{stars:possible}`.

use std::time::Duration;

use crate::app::screen::AppContext;
use crate::game::FrameBudget;
use crate::pack::StarTotal;
use crate::play::LevelRecords;
use crate::script::Deadline;

/// How long the window may stall to count the stars. A huge collection is counted on in the following frames.
const MAX_TIME_TO_COUNT: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct StarTally {
    /// This is `None` in a game without a par.
    levels: Option<LevelRecords>,
    /// The latest count that was completed.
    total: Option<StarTotal>,
}

impl StarTally {
    pub fn new(levels: Option<LevelRecords>, context: &mut AppContext) -> StarTally {
        let mut tally = StarTally { levels, total: None };
        tally.recount(context);
        tally
    }

    pub fn total(&self) -> Option<StarTotal> {
        self.total
    }

    /// Counts again, after a result has been stored.
    pub fn recount(&mut self, context: &mut AppContext) {
        let Some(levels) = &mut self.levels else { return };
        levels.forget();
        let metrics = context.platform.metrics.clone();
        self.count_until(&Deadline::after(MAX_TIME_TO_COUNT, &*metrics), context);
    }

    /// Spends at most one frame's time on a count that is not complete.
    pub fn advance(&mut self, context: &mut AppContext) {
        if self.levels.as_ref().is_some_and(|levels| !levels.is_complete()) {
            let metrics = context.platform.metrics.clone();
            self.count_until(&FrameBudget::deadline(&*metrics), context);
        }
    }

    fn count_until(&mut self, deadline: &Deadline, context: &mut AppContext) {
        let Some(levels) = &mut self.levels else { return };
        while !levels.is_complete() {
            context.warn_if_err(levels.read_next());
            if deadline.has_passed() {
                break;
            }
        }
        if levels.is_complete() {
            self.total = Some(levels.stars());
        }
    }
}
