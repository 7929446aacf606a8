//! Shows a tick that has been played: its glides and events, stage by stage.

use super::session::Session;
use super::staging::Staging;
use crate::app::context::AppContext;
use crate::pack::EventId;

impl Session {
    /// For a tick that has just been played, with all its events.
    pub fn show_tick(&mut self, mut events: Vec<EventId>, context: &AppContext) {
        events.drain(..self.game().stages().iter().map(|stage| stage.events.len()).sum::<usize>().min(events.len()));
        self.show_stage(0, events, context);
    }

    /// Once the stage on screen has had its time.
    pub fn go_on_staging(&mut self, context: &AppContext) {
        if self.pace.is_gliding() || self.pace.is_holding() {
            return;
        }
        if let Some(Staging { stage, last_events, .. }) = self.staging.take() {
            self.show_stage(stage + 1, last_events, context);
        }
    }

    fn show_stage(&mut self, stage: usize, last_events: Vec<EventId>, context: &AppContext) {
        let game = self.play.game();
        if !self.is_real_time() {
            self.pace.start_glide(&game.rules().presentation.window, !game.stages().is_empty());
        }
        let events = match game.stages().get(stage) {
            Some(moment) => {
                self.staging = Some(Staging { stage, shown: game.at_stage(stage), last_events });
                moment.events.clone()
            }
            None => last_events,
        };
        self.announce(&events, context);
    }
}
