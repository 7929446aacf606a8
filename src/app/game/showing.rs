//! Shows a tick that has been played: its glides and events, stage by stage.

use super::pace::Pause;
use super::session::Session;
use super::staging::Staging;
use crate::app::screen::AppContext;
use crate::script::EmittedEvent;

impl Session {
    /// For a tick that has just been played, with all its events.
    pub fn show_tick(&mut self, mut events: Vec<EmittedEvent>, context: &AppContext) {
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

    fn show_stage(&mut self, stage: usize, last_events: Vec<EmittedEvent>, context: &AppContext) {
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

    /// Plays the events' sounds, and starts their holds and effects.
    pub fn announce(&mut self, events: &[EmittedEvent], context: &AppContext) {
        let game = self.staging.as_ref().map_or(self.play.game(), |staging| &staging.shown);
        for emitted_event in events {
            if let Some(sound) = &self.assets.sounds[emitted_event.event] {
                context.mixer.play(sound);
            }
            self.pace.hold_for(&game.rules().presentation.events[emitted_event.event], game);
        }
        let is_paused = self.pace.pause != Pause::None;
        if is_paused {
            // No frames pass between the steps of a paused game.
            self.effects.advance(game.rules().presentation.window.frames_per_tick.unwrap_or(1));
        }
        self.effects.start(events, game, !is_paused);
        if self.is_real_time() && self.pace.frozen().is_some() {
            self.controls.drop_waiting();
        }
    }
}
