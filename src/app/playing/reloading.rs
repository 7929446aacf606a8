//! Replaces a session's game: with itself under new rules, with a fresh one, or with the next level.

use super::controls::Controls;
use super::faults::{FailedLoad, Faults};
use super::loader::Assets;
use super::pace::Pause;
use super::session::Session;
use crate::app::context::AppContext;
use crate::game::Output;
use crate::pack::{EventId, Rules, Setup};
use crate::play::{Play, Reloaded};
use crate::source::{Report, Reported};
use crate::view::Scenery;

impl Session {
    /// Loads everything again. Unless all of it is sound, the last good rules keep running.
    pub fn reload(&mut self, context: &mut AppContext) {
        context.notice.dismiss();
        let old = self.game().setup().clone();
        let mut report = Report::default();
        let Ok((reloaded, events)) = self.load_and_carry_over(context, &mut report) else {
            return self.faults.failed_to_load(FailedLoad::Rules, report, context);
        };
        self.follow_new_rules(&old, context);
        let summary = match reloaded {
            Reloaded::Kept(dropped) if dropped.is_empty() => "Reloaded".to_owned(),
            Reloaded::Kept(dropped) => format!("Reloaded, without {}", dropped.join(", ")),
            Reloaded::Restarted(cause) => {
                self.leave_tick();
                self.announce(&events, context);
                format!("Reloaded and restarted, because {cause}")
            }
        };
        context.log_line(&summary);
        context.log_report(&report);
        match report.diagnostics.first() {
            Some(warning) => {
                let place = warning.span.as_ref().map(|span| format!(" ({span})")).unwrap_or_default();
                context.notice.show(&format!("{summary}. Warning: {}{place}", warning.message));
            }
            None => context.notice.show(&summary),
        }
    }

    /// Also gives the events of a game that had to start again.
    fn load_and_carry_over(
        &mut self,
        context: &AppContext,
        report: &mut Report,
    ) -> Result<(Reloaded, Vec<EventId>), Reported> {
        let compiled = self.loader.recipe().load(report)?;
        let assets = Assets::load(&compiled.setup, context, report)?;
        let output = self.play.reload(&compiled);
        self.overlays.print(output.printed, context);
        let reloaded = report.add_if_err(output.result)?;
        self.assets = assets;
        report.extend(compiled.lint().into_warnings());
        Ok((reloaded, output.events))
    }

    fn follow_new_rules(&mut self, old: &Setup, context: &mut AppContext) {
        let new = self.game().setup().clone();
        self.persistence.follow_reload(&new.rules);
        self.faults = Faults::default();
        if !old.plays_like(&new) {
            // These hold kinds and actions by number, which the new rules may have given to others.
            self.overlays.panel = None;
            self.overlays.comparison = None;
            self.pace.end_freeze();
            if !have_same_buttons(&old.rules, &new.rules) {
                self.controls = Controls::default();
            }
            self.persistence.has_mixed_rules = self.play.tick() > 0;
        }
        self.driver.follow(&self.play, self.play.seed ^ self.play.tick());
        if old.user_paths != new.user_paths {
            self.loader.watch_files(&new, context);
        }
    }

    /// From an ended game to the next level, or else to the same one again.
    pub fn go_on(&mut self, context: &mut AppContext) {
        if !self.has_next_level() {
            return self.restart(context);
        }
        match self.loader.start_level_after(self.play.game().setup(), context) {
            Ok(started) => {
                self.begin(started, context);
                self.save_in_background(context);
            }
            Err(report) => self.faults.failed_to_load(FailedLoad::NextLevel, report, context),
        }
    }

    pub fn restart(&mut self, context: &mut AppContext) {
        if self.driver.is_recording() {
            self.pace.pause = Pause::None;
            return self.seek(0, context);
        }
        let started = self.loader.start(self.play.game().compiled(), context);
        self.begin(started, context);
    }

    fn begin(&mut self, started: Output<Play>, context: &mut AppContext) {
        self.overlays.print(started.printed, context);
        let play = match started.result {
            Ok(play) => play,
            Err(fault) => return self.halt(fault, context),
        };
        self.persistence.write_recording(&self.play, context);
        self.persistence.has_mixed_rules = false;
        self.faults.forget_next_level();
        self.driver.follow(&play, play.seed);
        self.assets.scenery = Scenery::new(play.game().setup(), self.assets.scenery.images.clone());
        self.play = play;
        self.controls.drop_waiting();
        self.unpause();
        self.leave_tick();
        context.mixer.silence();
        self.announce(&started.events, context);
    }
}

fn have_same_buttons(old: &Rules, new: &Rules) -> bool {
    old.players == new.players
        && old.actions.iter().map(|action| &action.name).eq(new.actions.iter().map(|action| &action.name))
}
