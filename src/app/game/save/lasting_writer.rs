//! Keeps the ledger of lasting variables up to date with the game on screen.

use std::sync::mpsc::{self, Receiver};

use crate::app::game::state::NextGame;
use crate::app::screen::AppContext;
use crate::play::{Contribution, Fingerprint, LastingRun, LastingStart, LedgerFile, Play, RunReport, RunStatus};
use crate::source::Diagnostic;

const CLOSED: &str = "You can play on, but this game no longer adds to your lasting progress. A new game will.";
const DIFFERS: &str = "You have played this game further. If you play on from here, that replaces what it earned.";

pub struct LastingWriter {
    /// Whether a person is playing for real. A bot, a replay and the editor's playtest write nothing.
    is_enabled: bool,
    /// What the ledger is known to have of the game on screen. Nothing is written until the game differs from this.
    settled: Option<RunReport>,
    /// The run's id and its count of new ticks when writing was paused. It resumes once either differs. A player who
    /// only looks back through a game that has ended, or through an old copy of a game, therefore loses nothing.
    paused_run_and_ticks: Option<(Fingerprint, u64)>,
    writing: Option<Receiver<Result<(), Diagnostic>>>,
    /// Whether the latest write has failed. Only the first of a series of failures gets a warning.
    has_failed: bool,
}

impl LastingWriter {
    pub fn new(play: &Play, is_enabled: bool, context: &mut AppContext) -> LastingWriter {
        let mut writer =
            LastingWriter { is_enabled, settled: None, paused_run_and_ticks: None, writing: None, has_failed: false };
        writer.open(play, context);
        writer
    }

    /// Starts to follow a game that has come on screen, and tells the player if it will not count as they may expect.
    pub fn open(&mut self, play: &Play, context: &mut AppContext) {
        self.wait(context);
        (self.settled, self.paused_run_and_ticks) = (None, None);
        let Some(report) = self.report_of(play) else { return };
        let file = LedgerFile::of(&context.store, play.game().rules());
        let ledger = context.warn_if_err(file.read()).unwrap_or_default();
        match if file.owns(&report.run) { ledger.status_of(&report) } else { RunStatus::Closed } {
            RunStatus::Unrecorded => return,
            RunStatus::Same => {}
            RunStatus::Differs => {
                context.inform(DIFFERS);
                self.paused_run_and_ticks = Some(run_and_ticks(play));
                return;
            }
            RunStatus::Closed => context.inform(CLOSED),
        }
        self.settled = Some(report);
        self.pause_if_over(play);
    }

    fn pause_if_over(&mut self, play: &Play) {
        self.paused_run_and_ticks = if play.game().is_over() { Some(run_and_ticks(play)) } else { None };
    }

    /// Starts to write what the game has changed up to its present tick, unless that is written already.
    pub fn write_in_background(&mut self, play: &Play, context: &mut AppContext) {
        self.wait(context);
        let is_paused = self.paused_run_and_ticks == Some(run_and_ticks(play)) && !self.has_failed;
        if !is_paused && let Some(report) = self.report_of(play) {
            self.write(report, play, context);
            self.pause_if_over(play);
        }
    }

    pub fn write_now(&mut self, play: &Play, context: &mut AppContext) {
        self.write_in_background(play, context);
        self.wait(context);
    }

    /// Takes back all that a game has changed, because the restart that began it is undone.
    pub fn withdraw(&mut self, play: &Play, context: &mut AppContext) {
        if let Some(mut report) = self.report_of(play) {
            report.contribution = Contribution::default();
            self.write(report, play, context);
        }
    }

    /// Writes what `play` has earned, and returns what the game that is to replace it starts from.
    pub fn start_after(&mut self, play: &Play, next: &NextGame, context: &mut AppContext) -> LastingStart {
        self.write_now(play, context);
        let (game, run) = (play.game(), play.lasting_run());
        if self.report_of(play).is_some() {
            let stored = context.lasting_start(game.setup());
            // Even if nothing can be stored, the player keeps what they have earned for as long as this screen is open.
            return if self.has_failed { LastingStart { values: run.values_after(game), ..stored } } else { stored };
        }
        let is_restart = matches!(next, NextGame::Restart);
        let values = if is_restart { game.compiled().lasting_start().clone() } else { run.values_after(game) };
        LastingStart { values, run: LastingRun::default() }
    }

    /// This is `None` if the game never counts: it has no lasting variables or no player, or began from given values.
    fn report_of(&self, play: &Play) -> Option<RunReport> {
        let (game, run) = (play.game(), play.lasting_run());
        let counts = self.is_enabled && !game.rules().lasting.is_empty() && *run != LastingRun::default();
        if counts { Some(run.report(game)) } else { None }
    }

    fn write(&mut self, report: RunReport, play: &Play, context: &mut AppContext) {
        self.wait(context);
        let file = LedgerFile::of(&context.store, play.game().rules());
        if self.settled.as_ref() == Some(&report) || !file.owns(&report.run) {
            return;
        }
        self.settled = Some(report.clone());
        let (sender, writing) = mpsc::channel();
        context.host.run_in_background(Box::new(move || _ = sender.send(file.record(&report))));
        self.writing = Some(writing);
    }

    fn wait(&mut self, context: &mut AppContext) {
        let Some(writing) = self.writing.take() else { return };
        let written = writing.recv();
        let had_failed = std::mem::replace(&mut self.has_failed, !matches!(written, Ok(Ok(()))));
        if self.has_failed {
            self.settled = None;
        }
        if let Ok(Err(warning)) = written
            && !had_failed
        {
            context.warn(warning);
        }
    }
}

fn run_and_ticks(play: &Play) -> (Fingerprint, u64) {
    (play.lasting_run().id(), play.revision().ticks_played)
}
