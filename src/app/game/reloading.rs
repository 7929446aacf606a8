//! Carries a session over to the rules that have just been saved.

use super::faults::{FailedLoad, Faults};
use super::loader::Assets;
use super::session::Session;
use crate::app::screen::AppContext;
use crate::pack::{Rules, Setup};
use crate::play::Reloaded;
use crate::script::EmittedEvent;
use crate::source::{Report, Reported};
use crate::view::Effects;

impl Session {
    /// Loads everything again. Unless all of it is sound, the last good rules keep running.
    pub fn reload(&mut self, context: &mut AppContext) {
        self.play_waiting_turns(context);
        context.notice.dismiss();
        let old = self.game().setup().clone();
        let mut report = Report::default();
        let Ok((reloaded, events)) = self.load_and_carry_over(context, &mut report) else {
            return self.faults.failed_to_load(FailedLoad::Rules, report, context);
        };
        if let Reloaded::Restarted { former, .. } = &reloaded {
            self.keep_as_earlier_game(former, context);
        }
        self.follow_new_rules(&old, context);
        let summary = match reloaded {
            Reloaded::Kept(dropped) if dropped.is_empty() => "Reloaded".to_owned(),
            Reloaded::Kept(dropped) => format!("Reloaded, without {}", dropped.join(", ")),
            Reloaded::Restarted { cause, .. } => {
                self.leave_for_another_moment();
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
    ) -> Result<(Reloaded, Vec<EmittedEvent>), Reported> {
        self.loader.follow_moved_level(self.play.game());
        let compiled = self.loader.load_options().load(report)?;
        let assets = Assets::load(&compiled.setup, context, report)?;
        let output = self.play.reload(&compiled);
        self.overlays.print(output.printed, context);
        let reloaded = report.add_if_err(output.result)?;
        self.assets = assets;
        self.can_edit = context.can_edit(&compiled.setup.rules);
        report.extend(compiled.lint().into_warnings());
        Ok((reloaded, output.events))
    }

    fn follow_new_rules(&mut self, old: &Setup, context: &mut AppContext) {
        let new = self.game().setup().clone();
        self.saver.follow_reload(&new.rules, context);
        self.faults = Faults::default();
        self.adviser.forget();
        // These hold images and events by number.
        self.staging = None;
        self.effects = Effects::at(self.play.game());
        self.look_up_best(context);
        if !old.plays_like(&new) {
            // These hold kinds and actions by number, which the new rules may have given to others.
            self.overlays.panel = None;
            self.overlays.comparison = None;
            self.pace.end_freeze();
            if !have_same_buttons(&old.rules, &new.rules) {
                self.let_go();
            }
        }
        self.driver.follow(&self.play, self.play.seed ^ self.play.tick());
        if old.user_paths != new.user_paths {
            self.loader.watch_files(&new, context);
        }
    }
}

fn have_same_buttons(old: &Rules, new: &Rules) -> bool {
    old.players == new.players
        && old.actions.iter().map(|action| &action.name).eq(new.actions.iter().map(|action| &action.name))
}
