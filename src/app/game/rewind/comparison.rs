//! Plays a game's inputs again under the old and the new rules side by side, until the two games differ.

use crate::app::game::state::GameChange;
use crate::app::screen::AppContext;
use crate::game::{Difference, FrameBudget, Output};
use crate::play::{Play, Rerun, RerunResult};

#[derive(Default)]
pub struct Comparison {
    /// The two games, while they are being compared. The game on screen is stopped meanwhile.
    rerun: Option<Box<Rerun>>,
}

impl Comparison {
    pub fn on_change(&mut self, change: GameChange) {
        if !matches!(change, GameChange::Reloaded { plays_the_same: true, .. }) {
            self.cancel();
        }
    }

    pub fn start(&mut self, play: &Play, context: &mut AppContext) -> Output<()> {
        play.rerun().map(|rerun| match rerun {
            Some(rerun) => self.rerun = Some(Box::new(rerun)),
            None => context.notice.show("Nothing to compare yet: play a while, then save a change to the rules."),
        })
    }

    pub fn cancel(&mut self) {
        self.rerun = None;
    }

    /// The tick that the comparison has reached. `None` if there is no comparison.
    pub fn tick(&self) -> Option<u64> {
        self.rerun.as_ref().map(|rerun| rerun.new.tick())
    }

    /// Compares for one frame's slice. Once the games differ, returns both with their differences.
    pub fn advance(&mut self, context: &mut AppContext) -> Output<Option<(Rerun, Vec<Difference>)>> {
        let Some(mut rerun) = self.rerun.take() else { return Output::silent(Ok(None)) };
        let deadline = FrameBudget::deadline(&*context.platform.metrics);
        let mut output = rerun.step();
        while matches!(output.result, Ok(None)) && !deadline.has_passed() {
            output = rerun.step();
        }
        output.result = output.result.map_err(|error| error.note("this happened while replaying under the new rules"));
        output.map(|result| {
            match result {
                None => self.rerun = Some(rerun),
                Some(RerunResult::Same) => {
                    context.notice.show(&format!("The new rules play the same game, up to tick {}.", rerun.new.tick()));
                }
                Some(RerunResult::Differs(differences)) => return Some((*rerun, differences)),
            }
            None
        })
    }
}
