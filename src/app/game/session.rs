//! A game on screen, and the coordinator of its components.
//!
//! The session's `GameRunner` plays the game forwards. Everything else that moves or replaces the game goes through
//! `Session`, which then calls `notify`. A new component needs a field and a line in `notify`, here or in the runner.

use super::hints::{Hint, HintFinder};
use super::input::{InputContext, PlayerInput, hovered_cell};
use super::inspect::{Divergence, InspectTarget, Inspector};
use super::loader::{Loader, load_assets, report_reload};
use super::rewind::{Comparison, Rewinder, SeekTarget, WindStep};
use super::runner::GameRunner;
use super::save::{Progress, StarTally};
use super::screens::ScreenFrame;
use super::session_view::SessionView;
use super::state::{FailedLoad, GameChange, GameOrigin, NextGame, Pace, Pause, PlayOptions, Status};
use crate::app::input::{DeviceKey, InputDevice};
use crate::app::screen::AppContext;
use crate::game::{Game, Output};
use crate::pack::{Command, ScreenTrigger};
use crate::play::{LoadOptions, Play, Reloaded};
use crate::source::{Report, Reported};
use crate::view::{DrawList, FrameRequest};
use crate::world::{Input, Outcome};

/// Frames of new play that pass in one frame while the key for winding forward is held.
const FAST_FORWARD_FRAMES: u32 = 4;
/// Frames for which a real-time game waits after a rewind or a screen, so that the player can find the keys again.
const FRAMES_TO_FIND_KEYS: u32 = 30;

pub struct Session {
    /// Whatever may play a tick must go through `run`.
    runner: GameRunner,
    is_playtest: bool,
    /// The device that the latest frame was laid out for.
    device: InputDevice,
    loader: Loader,
    rewinder: Rewinder,
    comparison: Comparison,
    hints: HintFinder,
}

impl Session {
    pub fn new(
        load_options: LoadOptions,
        updated_levels: Option<LoadOptions>,
        started: Output<Play>,
        options: PlayOptions,
        context: &mut AppContext,
        report: &mut Report,
    ) -> Result<Session, Reported> {
        let mut inspector = Inspector::default();
        inspector.print(started.printed, context);
        let play = report.add_if_err(started.result)?;
        let setup = play.game().setup();
        let (assets, audio) = load_assets(setup, report)?;
        let mut session = Session {
            is_playtest: options.origin == GameOrigin::Playtest,
            device: context.device,
            loader: Loader::new(load_options, updated_levels, options.seed, setup, context),
            rewinder: Rewinder::default(),
            comparison: Comparison::default(),
            hints: HintFinder::default(),
            runner: GameRunner::new(play, inspector, assets, audio, options, context),
        };
        session.count_stars(context);
        session.runner.with_screens(context, |screens, sources| screens.open_game(started.events, sources));
        session.lay_out(context);
        Ok(session)
    }

    fn count_stars(&mut self, context: &mut AppContext) {
        let levels = self.loader.records_with_stars(self.game(), context);
        self.runner.progress.star_tally = StarTally::new(levels, context);
    }

    fn notify(&mut self, change: GameChange, context: &mut AppContext) {
        self.runner.notify(change, context);
        self.notify_own_components(change);
    }

    fn notify_own_components(&mut self, change: GameChange) {
        self.rewinder.on_change(change);
        self.comparison.on_change(change);
        self.hints.on_change(change);
    }

    /// Lends the runner, so that it can play ticks. It notifies its own components of them, and this notifies the rest.
    fn run<T>(&mut self, play: impl FnOnce(&mut GameRunner) -> T) -> T {
        let result = play(&mut self.runner);
        if self.runner.take_has_ticked() {
            self.notify_own_components(GameChange::Ticked);
        }
        result
    }

    pub fn status(&self) -> Status {
        self.view().status()
    }

    pub fn play(&self) -> &Play {
        &self.runner.play
    }

    pub fn game(&self) -> &Game {
        self.runner.play.game()
    }

    /// Lends all components for reading: to draw them, or to find out what a click has hit.
    pub fn view(&self) -> SessionView<'_> {
        SessionView {
            is_playtest: self.is_playtest,
            device: self.device,
            play: &self.runner.play,
            driver: &self.runner.driver,
            pace: &self.runner.pace,
            errors: &self.runner.errors,
            loader: &self.loader,
            input: &self.runner.input,
            progress: &self.runner.progress,
            rewinder: &self.rewinder,
            comparison: &self.comparison,
            hints: &self.hints,
            inspector: &self.runner.inspector,
            animator: &self.runner.animator,
            screens: &self.runner.screens,
            viewport: &self.runner.viewport,
        }
    }

    /// Lends the input component, so that it can handle a key or the mouse.
    pub fn with_input<T>(&mut self, handle: impl FnOnce(&mut PlayerInput, &mut InputContext) -> T) -> T {
        let (game, status, has_tick_error) =
            (self.runner.play.game(), self.status(), self.runner.errors.stops_the_game());
        let (shown, viewport) = (self.runner.animator.shown(game), &mut self.runner.viewport);
        let mut context = InputContext { game, shown, status, has_tick_error, viewport, resumes_play: false };
        let result = handle(&mut self.runner.input, &mut context);
        if context.resumes_play {
            self.unpause();
        }
        result
    }

    /// Lends the component that stores the game's progress.
    pub fn with_progress<T>(&mut self, handle: impl FnOnce(&mut Progress, &Play) -> T) -> T {
        handle(&mut self.runner.progress, &self.runner.play)
    }

    /// Lets a sixtieth of a second pass.
    pub fn step(&mut self, context: &mut AppContext) {
        if self.loader.have_files_changed(context) {
            self.reload(context);
        }
        self.runner.progress.star_tally.advance(context);
        if self.advance_screen(context) {
            return;
        }
        self.continue_comparison(context);
        self.advance_components(context);
        self.advance_rewinder(context);
        self.runner.advance_turn_animation(context);
        let status = self.status();
        if status.winding.is_none() && !status.is_stopped && self.run(|runner| runner.run_game(status, context)) {
            self.switch_game(if status.has_next_level { NextGame::NextLevel } else { NextGame::Restart }, context);
        }
        let hint = self.hints.advance(self.runner.play.game(), &self.status(), context);
        self.apply_hint(hint);
        let is_asked = self.runner.progress.scoreboard.awaits_prompt();
        if self.runner.screens.is_busy()
            && self.runner.screens.open_if_due(&self.runner.animator, &self.status(), is_asked)
        {
            self.runner.input.release_all();
            self.rewinder.release_all();
        }
    }

    pub fn draw(&mut self, context: &AppContext) -> DrawList {
        self.lay_out(context);
        let drawn = self.view().draw(context);
        self.runner.viewport.hit_areas = drawn.hit_areas;
        self.runner.accept_drawing(drawn.scripts, context);
        drawn.list
    }

    /// Lays the frame out for the present surface and HUD.
    fn lay_out(&mut self, context: &AppContext) {
        self.device = context.device;
        let hovered = self.with_input(|input, input_context| hovered_cell(input, input_context, context.device));
        let request = FrameRequest {
            hovered,
            footer_height: self.view().footer_height(),
            records: self.runner.progress.hud_records(&self.runner.play, context),
            earlier_error: self.runner.errors.drawing_error(),
            ..FrameRequest::new(context.surface())
        };
        let shown = self.runner.animator.shown_in_hud(self.runner.play.game());
        let output = self.runner.viewport.lay_out(shown, request, self.runner.inspector.shows_debug());
        self.with_input(PlayerInput::follow_layout);
        self.runner.accept_drawing(output, context);
    }

    /// Does the work that is due in every frame, even while the game is stopped.
    fn advance_components(&mut self, context: &mut AppContext) {
        self.runner.pace.count_frame();
        let status = self.status();
        if !status.is_real_time || !status.is_stopped {
            self.runner.animator.advance_effects();
        }
        if self.runner.play.replay_last_tick() {
            self.runner.animator.restore_effects(self.runner.play.game());
        }
        self.runner.viewport.track(self.runner.animator.shown(self.runner.play.game()));
        self.with_input(PlayerInput::advance_frame);
        self.runner.animator.play_music(self.runner.play.game(), self.runner.pace.pause(), context);
        self.runner.progress.autosave(self.runner.pace.frames(), &self.runner.play, context);
    }

    /// Plays all queued turns at once, so that a command finds the game where the presses before it have put it.
    pub fn play_waiting_turns(&mut self, context: &mut AppContext) {
        self.run(|runner| runner.play_waiting_turns(context));
    }

    /// Answers the game's offer with the option that has this index.
    pub fn answer_offer(&mut self, index: usize, context: &mut AppContext) {
        self.unpause();
        self.run(|runner| runner.play_input(Input::answering(index as u8), context));
    }

    /// Lets a frame of the screen that is showing pass, while the game stands still. Returns false if there is none.
    fn advance_screen(&mut self, context: &mut AppContext) -> bool {
        let skips_end_screen = self.runner.screens.skips_end_screen(self.game());
        let GameRunner { play, pace, progress, animator, screens, .. } = &mut self.runner;
        let Some(frame) = screens.play_frame(play.game(), pace, animator, context) else { return false };
        pace.count_frame();
        progress.autosave(pace.frames(), play, context);
        if frame == ScreenFrame::Last {
            self.after_screen(skips_end_screen, context);
        }
        true
    }

    /// Handles a press on the screen that is showing.
    pub fn pass_screen(&mut self, context: &mut AppContext) {
        let skips_end_screen = self.runner.screens.skips_end_screen(self.game());
        let trigger = self.view().pack_screen().and_then(|(screen, _)| screen.trigger);
        if !self.runner.screens.press(self.runner.play.game()) {
            return;
        }
        self.after_screen(skips_end_screen, context);
        // A press "to start" or "to play again" has asked for the game, which therefore waits for no other.
        let starts_game = matches!(trigger, Some(ScreenTrigger::Title | ScreenTrigger::Lost));
        if starts_game && self.status().awaits_first_input {
            self.runner.pace.resume();
        }
    }

    /// Passes a screen of a finished game without skipping the end screen, which has the way to the menu.
    pub fn pass_screen_to_end_screen(&mut self, context: &mut AppContext) {
        if self.runner.screens.press(self.runner.play.game()) {
            self.after_screen(false, context);
        }
    }

    fn after_screen(&mut self, skips_end_screen: bool, context: &mut AppContext) {
        if skips_end_screen && self.status().has_next_level {
            self.switch_game(NextGame::NextLevel, context);
        } else if skips_end_screen && self.game().state().outcome() == Outcome::Lost {
            self.switch_game(NextGame::Restart, context);
        }
        self.runner.input.release_all();
        self.runner.announce_start(context);
        if self.status().is_in_live_play() && !self.runner.animator.is_holding() {
            self.runner.animator.hold_for(FRAMES_TO_FIND_KEYS);
        }
    }

    /// Shows a screen that waits for the animation of an ending. Returns false if there is none.
    pub fn hurry_screen(&mut self) -> bool {
        self.runner.screens.hurry(self.runner.play.game(), self.runner.pace.pause())
    }

    /// Handles the press of a key for rewinding, winding forward or stepping. The command repeats until `release_key`.
    pub fn start_winding(&mut self, command: Command, key: DeviceKey, context: &mut AppContext) {
        self.wind(command, context);
        self.rewinder.hold(command, key);
    }

    pub fn release_key(&mut self, key: &DeviceKey) {
        self.with_input(|input, context| input.release(key, context));
        if self.rewinder.release(key) == Some(Command::Rewind) && self.status().is_real_time {
            self.runner.animator.hold_for(FRAMES_TO_FIND_KEYS);
        }
    }

    fn advance_rewinder(&mut self, context: &mut AppContext) {
        let status = self.status();
        if status.is_seeking {
            self.continue_seek(context);
        } else {
            self.rewinder.rebuild_history(&mut self.runner.play, status.is_stopped, context);
        }
        if let Some(command) = self.rewinder.repeat_held(status.is_real_time)
            && !status.is_seeking
        {
            self.wind(command, context);
        }
    }

    fn wind(&mut self, command: Command, context: &mut AppContext) {
        self.comparison.cancel();
        self.rewinder.cancel_seek();
        if matches!(command, Command::StepBack | Command::StepForward) || self.runner.pace.pause() == Pause::Requested {
            self.runner.pace.set_pause(Pause::Quiet);
        }
        let is_backwards = matches!(command, Command::Rewind | Command::StepBack);
        if is_backwards && self.runner.play.tick() == 0 && self.runner.progress.can_undo_restart(&self.runner.play) {
            context.notice.show("The game was restarted here. Rewind once more to undo that.");
            self.runner.pace.set_pause(Pause::Quiet);
        }
        match WindStep::of(command, &self.runner.play, &self.runner.pace, &self.status()) {
            WindStep::Seek(target) => self.seek(target, context),
            WindStep::Redo => self.run(|runner| runner.redo(context)),
            WindStep::FastForward => {
                self.runner.animator.skip_hold_and_effects();
                self.run(|runner| runner.play_frames(FAST_FORWARD_FRAMES, context));
            }
            WindStep::Tick => self.run(|runner| runner.play_tick(context)),
            WindStep::Nothing => {}
        }
    }

    pub fn seek(&mut self, target: SeekTarget, context: &mut AppContext) {
        self.runner.input.drop_waiting();
        if matches!(target, SeekTarget::LevelStart) {
            self.runner.screens.begin_attempt();
        }
        self.rewinder.start_seek(target, self.runner.play.tick());
        self.continue_seek(context);
    }

    /// Works on the jump that is on its way, for one frame's slice of time.
    pub fn continue_seek(&mut self, context: &mut AppContext) {
        let (change, output) = self.rewinder.continue_seek(&mut self.runner.play, context);
        if let Some(change) = change {
            self.notify(change, context);
        }
        self.runner.accept(output, context);
    }

    pub fn start_comparison(&mut self, context: &mut AppContext) {
        let output = self.comparison.start(&self.runner.play, context);
        self.runner.accept(output, context);
    }

    /// Advances the comparison. At the first difference, the game under the new rules replaces the game on screen.
    fn continue_comparison(&mut self, context: &mut AppContext) {
        let output = self.comparison.advance(context);
        let Some((Some((rerun, differences)), _)) = self.runner.accept(output, context) else { return };
        let former = std::mem::replace(&mut self.runner.play, rerun.new);
        self.runner.progress.keep_as_earlier_game(&former, context);
        self.runner.pace.set_pause(Pause::Quiet);
        self.runner.inspector.close_panel();
        self.notify(GameChange::Jumped { has_arrived: true }, context);
        self.runner.inspector.show_divergence(Divergence::new(rerun.old, differences));
    }

    /// Replaces the game on screen. Returns false if the other game did not start, which the player has been told.
    pub fn switch_game(&mut self, next: NextGame, context: &mut AppContext) -> bool {
        let lasting = self.runner.progress.lasting_start_after(&self.runner.play, &next, context);
        let Some(started) = self.loader.start(&next, &self.runner.play, lasting, &mut self.runner.errors, context)
        else {
            return false;
        };
        let Some((play, events)) = self.runner.accept(started, context) else { return false };
        let former = std::mem::replace(&mut self.runner.play, play);
        self.notify(GameChange::Replaced, context);
        self.runner.pace.after_switch(&next, &self.runner.driver, self.runner.play.game());
        context.mixer.silence();
        self.runner.progress.after_switch(&next, &former, &self.runner.play, context);
        self.runner
            .with_screens(context, |screens, sources| screens.after_switch(&next, former.game(), events, sources));
        true
    }

    /// Goes back to the game from before the latest restart.
    pub fn undo_restart(&mut self, context: &mut AppContext) {
        if let Some(saved) = self.runner.progress.take_game_before_restart(context)
            && self.switch_game(NextGame::BeforeRestart(Box::new(saved)), context)
            && self.status().is_real_time
        {
            self.runner.pace.set_pause(Pause::Requested);
        }
    }

    /// Loads all files again, and carries the game over. If any has an error, the last good rules keep running.
    fn reload(&mut self, context: &mut AppContext) {
        self.play_waiting_turns(context);
        self.runner.progress.write_lasting(&self.runner.play, context);
        context.notice.dismiss();
        let (mut printed, mut report) = (Vec::new(), Report::default());
        let reload = self.loader.reload(&mut self.runner.play, &mut printed, context, &mut report);
        self.runner.inspector.print(printed, context);
        let Ok(reload) = reload else {
            self.runner.errors.set_load_error(FailedLoad::Rules, report, context);
            return;
        };
        self.runner.viewport.set_assets(reload.assets);
        self.runner.animator.set_audio(reload.audio);
        if let Reloaded::Restarted { former, .. } = &reload.outcome {
            self.runner.progress.keep_as_earlier_game(former, context);
        }
        self.notify(reload.change, context);
        self.count_stars(context);
        if let Reloaded::Restarted { .. } = reload.outcome {
            self.notify(GameChange::Jumped { has_arrived: true }, context);
            self.runner.announce(&reload.events, context);
        }
        // The previous frame names actions and kinds by ids, which the new rules may have given to others.
        self.lay_out(context);
        report_reload(&reload.outcome, &report, context);
    }

    pub fn pace_mut(&mut self) -> &mut Pace {
        &mut self.runner.pace
    }

    /// Ends a pause or the wait for the first input. A tick that has failed is tried again.
    pub fn unpause(&mut self) {
        self.runner.pace.resume();
        self.rewinder.cancel_seek();
        self.runner.errors.clear_tick_error();
        self.runner.inspector.close_panel();
    }

    /// Lets go of all keys, pauses and saves, for when the window loses the focus or another screen opens.
    pub fn suspend(&mut self, context: &mut AppContext) {
        self.runner.input.release_all();
        self.rewinder.release_all();
        let status = self.status();
        self.runner.pace.lose_focus(&status);
        self.runner.progress.save_in_background(&self.runner.play, context);
    }

    pub fn save_now(&mut self, context: &mut AppContext) {
        self.runner.progress.save_now(&self.runner.play, context);
    }

    /// Keeps the game for later, because its screen is closing.
    pub fn close(&mut self, context: &mut AppContext) {
        self.play_waiting_turns(context);
        self.runner.progress.close(&self.runner.play, context);
        self.runner.pace.set_pause(Pause::Requested);
    }

    pub fn request_hint(&mut self, context: &mut AppContext) {
        let hint = self.hints.request(self.runner.play.game(), &self.status(), context);
        self.apply_hint(hint);
    }

    /// Counts a hint that reveals something against the game's result, and brings its move into view.
    fn apply_hint(&mut self, hint: Option<Hint>) {
        if let Some(Hint::Move { .. } | Hint::Unsolvable) = hint {
            self.runner.play.note_hint();
            self.runner.viewport.end_pan(self.runner.play.game());
        }
        let Some(Hint::Move { input: Input { answer, pointer, .. }, .. }) = hint else { return };
        if let Some(index) = answer {
            self.runner.input.select_option(index.into());
        }
        for cell in pointer.iter().flat_map(|pointer| [pointer.cell, pointer.from]) {
            let layout = self.view().layout();
            self.runner.viewport.bring_into_view(cell, &layout);
        }
    }

    pub fn inspect(&mut self, target: InspectTarget) {
        let layout = self.view().layout();
        if matches!(target, InspectTarget::Point(point) if self.runner.viewport.hit_areas.has_panel_at(point)) {
            self.runner.inspector.end_inspection();
        } else if self.runner.inspector.inspect(
            target,
            &self.runner.play,
            self.runner.animator.shown(self.runner.play.game()),
            layout,
        ) {
            self.runner.pace.set_pause(Pause::Quiet);
        }
    }

    pub fn toggle_debug(&mut self) {
        self.runner.inspector.toggle_debug();
    }

    /// Cancels a comparison that is under way, or else closes the inspector's panel.
    pub fn close_top_panel(&mut self) {
        if self.comparison.tick().is_some() { self.comparison.cancel() } else { self.runner.inspector.close_panel() }
    }
}
