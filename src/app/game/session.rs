//! A game on screen. Each of its parts has one job, and the session tells them what has happened.

use super::adviser::Adviser;
use super::controls::Controls;
use super::cursor::Cursor;
use super::driver::Driver;
use super::faults::Faults;
use super::gestures::Gesturing;
use super::loader::{Assets, Loader};
use super::options::{GameOrigin, PlayOptions};
use super::overlays::{Overlays, TickPanel};
use super::pace::{Pace, Pause};
use super::recorder::Recorder;
use super::saver::Saver;
use super::staging::Staging;
use super::travel::Travel;
use super::viewer::Viewer;
use super::walk::Walk;
use crate::app::screen::AppContext;
use crate::game::{Game, Output};
use crate::pack::Clock;
use crate::play::{BestResult, LoadOptions, Play};
use crate::source::{Diagnostic, Report, Reported};
use crate::view::Effects;
use crate::world::Outcome;

pub struct Session {
    pub play: Play,
    pub driver: Driver,
    pub controls: Controls,
    pub cursor: Cursor,
    pub gesturing: Gesturing,
    pub viewer: Viewer,
    pub assets: Assets,
    pub loader: Loader,
    pub pace: Pace,
    /// Set while the screen is still in the middle of the latest turn.
    pub staging: Option<Staging>,
    pub effects: Effects,
    /// The one that a click has sent the player's figure on.
    pub walk: Option<Walk>,
    pub faults: Faults,
    pub saver: Saver,
    pub overlays: Overlays,
    pub travel: Travel,
    pub adviser: Adviser,
    pub recorder: Recorder,
    /// The tick on screen ended the game with the best result so far.
    pub is_new_best: bool,
    /// For the game's map and settings.
    pub best: Option<BestResult>,
    /// The editor has opened it.
    pub is_trial: bool,
    pub can_edit: bool,
}

impl Session {
    pub fn new(
        load_options: LoadOptions,
        started: Output<Play>,
        options: PlayOptions,
        context: &mut AppContext,
        report: &mut Report,
    ) -> Result<Session, Reported> {
        let mut overlays = Overlays::default();
        overlays.print(started.printed, context);
        let play = report.add_if_err(started.result)?;
        let setup = play.game().setup();
        let save = if let GameOrigin::Save(save) = options.origin { Some(save) } else { None };
        let needs_a_moment = save.is_some() && setup.rules.clock == Clock::RealTime;
        let mut session = Session {
            driver: if options.origin == GameOrigin::Replay { Driver::Recording } else { Driver::of(&play, play.seed) },
            controls: Controls::default(),
            cursor: Cursor::default(),
            gesturing: Gesturing::Idle,
            viewer: Viewer { grid_size: play.game().state().grid_size, ..Viewer::default() },
            assets: Assets::load(setup, context, report)?,
            loader: Loader::new(load_options, options.seed, setup, context),
            pace: Pace::new(if needs_a_moment { Pause::Asked } else { Pause::None }),
            staging: None,
            effects: Effects::default(),
            walk: None,
            faults: Faults::default(),
            saver: Saver::new(&play, save),
            overlays,
            travel: Travel::default(),
            adviser: Adviser::default(),
            recorder: Recorder::new(options.record),
            is_new_best: false,
            best: None,
            is_trial: options.origin == GameOrigin::Trial,
            can_edit: context.can_edit(&setup.rules),
            play,
        };
        if save.is_none() && options.origin != GameOrigin::Replay {
            context.rounds.remove(&session.game().rules().name);
        }
        session.look_up_best(context);
        session.announce(&started.events, context);
        Ok(session)
    }

    pub fn game(&self) -> &Game {
        self.play.game()
    }

    pub fn clock(&self) -> Clock {
        self.game().rules().clock
    }

    pub fn is_real_time(&self) -> bool {
        self.clock() == Clock::RealTime
    }

    pub fn is_stopped(&self) -> bool {
        self.pace.pause != Pause::None
            || self.pace.is_covered
            || self.faults.stops_the_game()
            || self.overlays.comparison.is_some()
            || self.travel.goal.is_some()
    }

    pub fn takes_actions(&self) -> bool {
        self.driver.is_person() && !self.game().is_over() && !self.pace.is_covered
    }

    pub fn has_next_level(&self) -> bool {
        self.has_levels()
            && self.game().state().outcome() == Outcome::Won
            && self.loader.has_level_after(self.game().setup())
    }

    /// What goes on in every frame, even while the game stands still.
    pub fn count_frame(&mut self, context: &mut AppContext) {
        self.pace.count_frame();
        self.controls.count_frame();
        if !self.is_real_time() || !self.is_stopped() {
            self.effects.advance(1);
        }
        if self.play.recall_ending() {
            self.effects = Effects::at(self.play.game());
        }
        self.follow_view();
        self.follow_cursor();
        self.play_music(context);
        self.autosave(context);
    }

    fn play_music(&self, context: &AppContext) {
        let tune = self.assets.music.tune_at(self.shown().state(), self.game().rules());
        context.mixer.set_music(tune, matches!(self.pace.pause, Pause::Asked | Pause::Away));
    }

    pub fn halt(&mut self, fault: Diagnostic, context: &AppContext) {
        self.faults.failed_to_run(fault, context);
        self.walk = None;
        self.controls.drop_waiting();
    }

    /// For when the window loses the focus, or another screen opens. A bot or a replay plays on, so that it can be
    /// watched from an editor.
    pub fn step_away(&mut self, context: &mut AppContext) {
        self.let_go();
        if self.pace.pause == Pause::None && self.driver.is_person() {
            let would_run_on = self.is_real_time() && !self.game().is_over();
            self.pace.pause = if would_run_on { Pause::Asked } else { Pause::Away };
        }
        self.save_in_background(context);
    }

    pub fn come_back(&mut self) {
        if self.pace.pause == Pause::Away {
            self.pace.pause = Pause::None;
        }
    }

    /// Ends a pause, and tries a failed tick again.
    pub fn unpause(&mut self) {
        self.pace.pause = Pause::None;
        self.travel.goal = None;
        self.faults.forget_run();
        self.overlays.panel = None;
    }

    /// Has every part forget what belonged to the tick that was on screen.
    pub fn leave_tick(&mut self) {
        self.pace.leave_tick();
        self.staging = None;
        self.travel.goal = None;
        self.is_new_best = false;
        self.viewer.selected = 0;
        self.faults.forget_run();
        self.adviser.leave_tick();
        self.overlays.leave_tick(&self.play);
        if self.viewer.grid_size != self.grid_size() {
            self.leave_board();
        }
    }

    /// The same, when the next moment does not follow from it.
    pub fn leave_for_another_moment(&mut self) {
        self.leave_tick();
        self.effects = Effects::at(self.play.game());
        self.walk = None;
    }

    /// The same for what names a cell of the board before, which this one may not have.
    fn leave_board(&mut self) {
        self.viewer.grid_size = self.grid_size();
        self.viewer.camera.follow_again(self.play.game());
        self.gesturing = Gesturing::Idle;
        self.controls.forget_cells();
        self.walk = None;
        self.overlays.panel.take_if(|panel| matches!(panel, TickPanel::Cell(_)));
    }
}
