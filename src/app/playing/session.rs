//! A game on screen. Each of its parts has one job, and the session tells them what has happened.

use std::time::Duration;

use super::controls::Controls;
use super::driver::Driver;
use super::faults::Faults;
use super::loader::{Assets, Loader};
use super::options::{GameOrigin, PlayOptions};
use super::overlays::Overlays;
use super::pace::{Pace, Pause};
use super::persistence::Persistence;
use crate::app::context::AppContext;
use crate::game::{Game, Output};
use crate::pack::{Clock, EventId};
use crate::play::{Play, Recipe};
use crate::source::{Diagnostic, Report, Reported};
use crate::world::Outcome;

/// So that a crash or a kill loses at most ten seconds.
const AUTOSAVE_FRAMES: u64 = 600;

pub struct Session {
    pub play: Play,
    pub driver: Driver,
    pub controls: Controls,
    pub assets: Assets,
    pub loader: Loader,
    pub pace: Pace,
    pub faults: Faults,
    pub persistence: Persistence,
    pub overlays: Overlays,
    /// For `--stats`.
    pub slowest_rewind: Duration,
}

impl Session {
    pub fn new(
        recipe: Recipe,
        started: Output<Play>,
        options: PlayOptions,
        context: &mut AppContext,
        report: &mut Report,
    ) -> Result<Session, Reported> {
        let mut overlays = Overlays::default();
        overlays.print(started.printed, context);
        let play = report.add_if_err(started.result)?;
        let setup = play.game().setup();
        let needs_a_moment = options.origin == GameOrigin::Save && setup.rules.clock == Clock::RealTime;
        let mut session = Session {
            driver: if options.origin == GameOrigin::Replay { Driver::Recording } else { Driver::of(&play, play.seed) },
            controls: Controls::default(),
            assets: Assets::load(setup, context, report)?,
            loader: Loader::new(recipe, options.seed, setup, context),
            pace: Pace::new(if needs_a_moment { Pause::Asked } else { Pause::None }),
            faults: Faults::default(),
            persistence: Persistence::new(setup.rules.clone(), &options),
            overlays,
            slowest_rewind: Duration::ZERO,
            play,
        };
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
    }

    pub fn has_next_level(&self) -> bool {
        !self.driver.is_recording()
            && self.game().state().outcome() == Outcome::Won
            && self.loader.has_level_after(self.game().setup())
    }

    /// What goes on in every frame, even while the game stands still.
    pub fn count_frame(&mut self, context: &mut AppContext) {
        self.pace.count_frame();
        self.controls.count_frame();
        self.persistence.poll(&self.play, context);
        if self.pace.frames().is_multiple_of(AUTOSAVE_FRAMES) {
            self.save_in_background(context);
        }
    }

    /// Lets a frame of the game's own time pass.
    pub fn run_frame(&mut self, context: &mut AppContext) {
        if self.pace.is_holding() {
            self.pace.count_hold_down();
        } else if self.game().is_over() {
            if self.pace.linger() && (self.has_next_level() || self.driver.is_bot()) {
                self.go_on(context);
            }
        } else if self.is_real_time() || !self.driver.is_person() {
            self.play_frames(1, context);
        } else if !self.pace.is_gliding()
            && let Some(input) = self.controls.next_turn()
        {
            self.play.gather_marks(self.overlays.shows_debug);
            let output = self.play.advance(input).map(|()| true);
            self.after_tick(output, context);
        }
    }

    /// Plays the ticks that are due in so many frames.
    pub fn play_frames(&mut self, frames: u32, context: &mut AppContext) {
        for _ in 0..self.pace.ticks_due(frames, self.clock()) {
            if !self.faults.stops_the_game() && !self.pace.is_holding() {
                self.play_tick(context);
            }
        }
    }

    pub fn play_tick(&mut self, context: &mut AppContext) {
        if !self.game().is_over() {
            self.play.gather_marks(self.overlays.shows_debug);
            let output = self.driver.play_tick(&mut self.play, &mut self.controls);
            self.after_tick(output, context);
        }
    }

    /// The output says whether a tick was played.
    pub fn after_tick(&mut self, output: Output<bool>, context: &mut AppContext) {
        self.overlays.print(output.printed, context);
        match output.result {
            Ok(true) => {
                context.ticks += 1;
                self.leave_tick();
                if !self.is_real_time() {
                    self.pace.start_glide();
                }
                self.announce(&output.events, context);
                if self.game().is_over() {
                    self.finish_game(context);
                }
            }
            Ok(false) if self.driver.is_recording() => {
                self.pace.pause = Pause::Quiet;
                context.notice.show("The recording ends here.");
            }
            Ok(false) => {}
            Err(fault) => {
                context.notice.dismiss();
                self.halt(fault, context);
            }
        }
    }

    pub fn halt(&mut self, fault: Diagnostic, context: &AppContext) {
        self.faults.failed_to_run(fault, context);
        self.controls.drop_waiting();
    }

    /// Ends a pause, and tries a failed tick again.
    pub fn unpause(&mut self) {
        self.pace.pause = Pause::None;
        self.faults.forget_run();
        self.overlays.panel = None;
    }

    /// Has every part forget what belonged to the tick that was on screen.
    pub fn leave_tick(&mut self) {
        self.pace.leave_tick();
        self.persistence.leave_tick();
        self.faults.forget_run();
        self.overlays.leave_tick(&self.play);
    }

    /// Plays the events' sounds, and starts their holds.
    pub fn announce(&mut self, events: &[EventId], context: &AppContext) {
        let game = self.play.game();
        for &id in events {
            if let Some(sound) = &self.assets.sounds[id] {
                context.mixer.play(sound);
            }
            self.pace.hold_for(&game.rules().presentation.events[id], game);
        }
        if self.pace.frozen().is_some() {
            self.controls.drop_waiting();
        }
    }

    fn finish_game(&mut self, context: &mut AppContext) {
        self.controls = Controls::default();
        self.persistence.write_recording(&self.play, context);
        if self.driver.is_person() {
            self.persistence.finish(&self.play, self.has_next_level(), context);
        }
    }

    fn can_be_continued(&self) -> bool {
        self.driver.is_person() && (!self.game().is_over() || self.has_next_level())
    }

    pub fn save_in_background(&mut self, context: &AppContext) {
        if self.can_be_continued() {
            self.persistence.save_in_background(&self.play, context);
        }
    }

    /// Keeps the game for later, on leaving it.
    pub fn put_away(&mut self, context: &mut AppContext) {
        self.persistence.write_recording(&self.play, context);
        self.persistence.wait(context);
        if self.can_be_continued() {
            self.persistence.save_now(&self.play, context);
        }
        self.pace.pause = Pause::Asked;
    }
}
