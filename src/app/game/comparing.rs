//! Plays a session's past again under new rules, a little in each frame, until the two games part.

use super::divergence::Divergence;
use super::overlays::TickPanel;
use super::pace::Pause;
use super::session::Session;
use crate::app::screen::AppContext;
use crate::game::{Difference, FrameBudget, Output};
use crate::play::{Rerun, RerunResult};
use crate::script::SystemMetrics;

impl Session {
    pub fn start_comparing(&mut self, context: &mut AppContext) {
        let output = self.play.rerun();
        self.overlays.print(output.printed, context);
        match output.result {
            Ok(Some(rerun)) => self.overlays.comparison = Some(Box::new(rerun)),
            Ok(None) => context.notice.show("Nothing to compare yet: play a while, then save a change to the rules."),
            Err(fault) => self.halt(fault, context),
        }
    }

    pub fn go_on_comparing(&mut self, context: &mut AppContext) {
        let Some(mut rerun) = self.overlays.comparison.take() else { return };
        let output = run_for_a_frame(&mut rerun, &*context.platform.metrics);
        self.overlays.print(output.printed, context);
        match output.result {
            Ok(None) => self.overlays.comparison = Some(rerun),
            Ok(Some(RerunResult::Same)) => {
                context.notice.show(&format!("The new rules play the same game, up to tick {}.", rerun.new.tick()));
            }
            Ok(Some(RerunResult::Differs(differences))) => self.show_divergence(*rerun, differences, context),
            Err(fault) => self.halt(fault.note("met while playing the past again under the new rules"), context),
        }
    }

    /// The session goes on from the new game, which was played under one set of rules from its start.
    fn show_divergence(&mut self, rerun: Rerun, differences: Vec<Difference>, context: &mut AppContext) {
        let former = std::mem::replace(&mut self.play, rerun.new);
        self.keep_as_earlier_game(&former, context);
        self.pace.pause = Pause::Quiet;
        self.overlays.panel = None;
        self.leave_for_another_moment();
        self.overlays.panel = Some(TickPanel::Divergence(Box::new(Divergence::new(rerun.old, differences))));
    }
}

fn run_for_a_frame(rerun: &mut Rerun, metrics: &dyn SystemMetrics) -> Output<Option<RerunResult>> {
    let deadline = FrameBudget::deadline(metrics);
    loop {
        let output = rerun.step();
        if !matches!(output.result, Ok(None)) || deadline.has_passed() {
            return output;
        }
    }
}
