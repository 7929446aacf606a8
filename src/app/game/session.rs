//! A game on screen, and the coordinator of its components.
//!
//! Everything that moves or replaces the game goes through `Session`, which then calls `notify`. Only that method
//! lists the components to notify, so a new component needs a field here and a line there.

use super::draw::{Animator, GameViewport};
use super::hints::{Hint, HintFinder};
use super::input::{InputContext, PlayerInput, hovered_cell};
use super::inspect::{Divergence, InspectTarget, Inspector};
use super::loader::{Loader, load_assets, report_reload};
use super::rewind::{Comparison, Rewinder, SeekTarget, WindStep};
use super::save::Progress;
use super::screens::{ScreenQueue, ScreenSources};
use super::session_view::SessionView;
use super::state::{
    Driver, ErrorPanel, FailedLoad, GameChange, GameOrigin, NextGame, Pace, Pause, PlayOptions, Status,
};
use crate::app::input::{DeviceKey, InputDevice};
use crate::app::screen::AppContext;
use crate::game::{FrameBudget, Game, Output};
use crate::pack::{Clock, Command};
use crate::play::{LoadOptions, Play, Reloaded};
use crate::script::EmittedEvent;
use crate::source::{Report, Reported};
use crate::view::{DrawList, FrameRequest};
use crate::world::{GridSize, Input};

/// Frames of new play that pass in one frame while the key for winding forward is held.
const FAST_FORWARD_FRAMES: u32 = 4;
/// Frames for which a real-time game waits after a rewind or a screen, so that the player can find the keys again.
const FRAMES_TO_FIND_KEYS: u32 = 30;

pub struct Session {
    play: Play,
    /// The size of the board when the components were last notified.
    grid_size: GridSize,
    is_playtest: bool,
    /// The device that the latest frame was laid out for.
    device: InputDevice,
    driver: Driver,
    pace: Pace,
    errors: ErrorPanel,
    loader: Loader,
    input: PlayerInput,
    progress: Progress,
    rewinder: Rewinder,
    comparison: Comparison,
    hints: HintFinder,
    inspector: Inspector,
    animator: Animator,
    screens: ScreenQueue,
    viewport: GameViewport,
}

// Setting up, notifying, and what others may read.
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
        let game = play.game();
        let (assets, audio) = load_assets(game.setup(), report)?;
        let origin = options.origin;
        let driver = if origin == GameOrigin::Replay { Driver::Replay } else { Driver::of(&play, play.seed) };
        let mut session = Session {
            grid_size: game.state().grid_size,
            is_playtest: origin == GameOrigin::Playtest,
            device: context.device,
            pace: Pace::new(origin, &driver, game),
            errors: ErrorPanel::default(),
            loader: Loader::new(load_options, updated_levels, options.seed, game.setup(), context),
            input: PlayerInput::new(game, context),
            progress: Progress::new(&play, &driver, options, context),
            rewinder: Rewinder::default(),
            comparison: Comparison::default(),
            hints: HintFinder::default(),
            inspector,
            animator: Animator::new(audio),
            screens: ScreenQueue::new(origin, &driver, context),
            viewport: GameViewport::new(assets, context.surface()),
            driver,
            play,
        };
        session.with_screens(context, |screens, sources| screens.open_game(started.events, sources));
        session.lay_out(context);
        Ok(session)
    }

    fn notify(&mut self, change: GameChange, context: &mut AppContext) {
        let (play, game) = (&self.play, self.play.game());
        self.driver.on_change(change, play);
        self.pace.on_change(change, &self.driver, game);
        self.errors.on_change(change);
        self.input.on_change(change, game, context);
        self.progress.on_change(change, play, context);
        self.rewinder.on_change(change);
        self.comparison.on_change(change);
        self.hints.on_change(change);
        self.inspector.on_change(change, play);
        self.animator.on_change(change, game);
        self.screens.on_change(change, game);
        self.viewport.on_change(change, game);
        if self.grid_size != game.state().grid_size {
            self.grid_size = game.state().grid_size;
            self.notify(GameChange::BoardResized, context);
        }
    }

    pub fn status(&self) -> Status {
        self.view().status()
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    pub fn game(&self) -> &Game {
        self.play.game()
    }

    /// Lends all components for reading: to draw them, or to find out what a click has hit.
    pub fn view(&self) -> SessionView<'_> {
        SessionView {
            is_playtest: self.is_playtest,
            device: self.device,
            play: &self.play,
            driver: &self.driver,
            pace: &self.pace,
            errors: &self.errors,
            loader: &self.loader,
            input: &self.input,
            progress: &self.progress,
            rewinder: &self.rewinder,
            comparison: &self.comparison,
            hints: &self.hints,
            inspector: &self.inspector,
            animator: &self.animator,
            screens: &self.screens,
            viewport: &self.viewport,
        }
    }

    /// Lends the input component, so that it can handle a key or the mouse.
    pub fn with_input<T>(&mut self, handle: impl FnOnce(&mut PlayerInput, &mut InputContext) -> T) -> T {
        let (game, status, has_tick_error) = (self.play.game(), self.status(), self.errors.stops_the_game());
        let (shown, viewport) = (self.animator.shown(game), &mut self.viewport);
        let mut context = InputContext { game, shown, status, has_tick_error, viewport, resumes_play: false };
        let result = handle(&mut self.input, &mut context);
        if context.resumes_play {
            self.unpause();
        }
        result
    }

    /// Lends the component that stores the game's progress.
    pub fn with_progress<T>(&mut self, handle: impl FnOnce(&mut Progress, &Play) -> T) -> T {
        handle(&mut self.progress, &self.play)
    }

    /// Logs what scripts have printed. If they have failed, it shows the error, stops the game and returns `None`.
    fn accept<T>(&mut self, output: Output<T>, context: &AppContext) -> Option<(T, Vec<EmittedEvent>)> {
        self.inspector.print(output.printed, context);
        match output.result {
            Ok(value) => Some((value, output.events)),
            Err(error) => {
                self.errors.set_tick_error(error, context);
                self.input.drop_waiting();
                None
            }
        }
    }

    /// Lends the animator. If that freezes a real-time game, the presses meant for the moment before are dropped.
    fn animate(&mut self, animate: impl FnOnce(&mut Animator, &Game, &Pace)) {
        let was_frozen = self.animator.is_frozen();
        animate(&mut self.animator, self.play.game(), &self.pace);
        if !was_frozen && self.animator.is_frozen() && self.game().rules().clock == Clock::RealTime {
            self.input.drop_waiting();
        }
    }

    fn announce(&mut self, events: &[EmittedEvent], context: &AppContext) {
        self.animate(|animator, game, pace| animator.announce(events, game, pace.pause(), context));
    }
}

// One frame, and the ticks in it.
impl Session {
    /// Lets a sixtieth of a second pass.
    pub fn step(&mut self, context: &mut AppContext) {
        if self.loader.have_files_changed(context) {
            self.reload(context);
        }
        if self.advance_screen(context) {
            return;
        }
        self.continue_comparison(context);
        self.advance_components(context);
        self.advance_rewinder(context);
        self.animator.advance_glide(self.input.has_turn_waiting());
        if !self.screens.keeps_stage(self.animator.shown_stage()) {
            self.animate(|animator, game, pace| animator.advance_stage(game, pace, context));
        }
        let status = self.status();
        if status.winding.is_none() && !status.is_stopped {
            self.run_game(status, context);
        }
        let hint = self.hints.advance(self.play.game(), &self.status(), context);
        self.apply_hint(hint);
        let is_asked = self.progress.scoreboard.awaits_prompt();
        if self.screens.is_busy() && self.screens.open_if_due(&self.animator, &self.status(), is_asked) {
            self.input.release_all();
            self.rewinder.release_all();
        }
    }

    pub fn draw(&mut self, context: &AppContext) -> DrawList {
        self.lay_out(context);
        let drawn = self.view().draw(context);
        self.viewport.hit_areas = drawn.hit_areas;
        self.accept_drawing(drawn.scripts, context);
        drawn.list
    }

    /// Lays the frame out for the present surface and HUD.
    fn lay_out(&mut self, context: &AppContext) {
        self.device = context.device;
        let hovered = self.with_input(|input, input_context| hovered_cell(input, input_context, context.device));
        let request = FrameRequest {
            hovered,
            footer_height: self.view().footer_height(),
            records: self.progress.hud_records(&self.play, context),
            earlier_error: self.errors.drawing_error(),
            ..FrameRequest::new(context.surface())
        };
        let shown = self.animator.shown_in_hud(self.play.game());
        let output = self.viewport.lay_out(shown, request, self.inspector.shows_debug());
        self.with_input(PlayerInput::follow_layout);
        self.accept_drawing(output, context);
    }

    /// Logs what scripts have printed while drawing. If they have failed, it shows the error and pauses.
    fn accept_drawing(&mut self, output: Output<()>, context: &AppContext) {
        if let Err(error) = output.result
            && self.errors.drawing_error().is_none()
        {
            self.errors.set_drawing_error(error, context);
            self.pace.set_pause(Pause::Quiet);
        }
        self.inspector.print(output.printed, context);
    }

    /// Does the work that is due in every frame, even while the game is stopped.
    fn advance_components(&mut self, context: &mut AppContext) {
        self.pace.count_frame();
        let status = self.status();
        if !status.is_real_time || !status.is_stopped {
            self.animator.advance_effects();
        }
        if self.play.replay_last_tick() {
            self.animator.restore_effects(self.play.game());
        }
        self.viewport.track(self.animator.shown(self.play.game()));
        self.with_input(PlayerInput::advance_frame);
        self.animator.play_music(self.play.game(), self.pace.pause(), context);
        self.progress.autosave(self.pace.frames(), &self.play, context);
    }

    /// Plays whatever is due in this frame of a game that is not stopped.
    fn run_game(&mut self, status: Status, context: &mut AppContext) {
        let is_falling_behind = self.input.queue().is_falling_behind();
        if status.is_holding {
            self.animator.advance_hold();
        } else if status.awaits_first_input || self.animator.is_mid_turn() && !is_falling_behind {
            // The first tick waits for the player, and the next turn and the end screen for the last stage.
        } else if status.is_over {
            if self.animator.advance_ending() && status.is_played_by_bot {
                self.switch_game(if status.has_next_level { NextGame::NextLevel } else { NextGame::Restart }, context);
            }
        } else if status.is_real_time || !status.is_played_by_person {
            self.play_frames(1, context);
        } else if is_falling_behind {
            // Turns are played without their glides, so that the game keeps up with the fastest fingers.
            let metrics = context.platform.metrics.clone();
            let deadline = FrameBudget::deadline(&*metrics);
            self.play_turn(context);
            while self.input.queue().is_falling_behind() && !self.animator.is_holding() && !deadline.has_passed() {
                self.play_turn(context);
            }
        } else if !self.animator.is_gliding() {
            self.play_turn(context);
        }
    }

    /// Plays all queued turns at once, so that a command finds the game where the presses before it have put it.
    pub fn play_waiting_turns(&mut self, context: &mut AppContext) {
        while self.game().rules().clock == Clock::Turns && self.input.queue().is_waiting() && !self.game().is_over() {
            self.play_turn(context);
        }
    }

    fn play_turn(&mut self, context: &mut AppContext) {
        if self.screens.is_busy() {
            self.input.drop_waiting();
        } else if let Some(input) = self.input.next_turn(self.play.game(), &self.viewport, self.errors.drawing_error())
        {
            self.play_input(input, context);
        }
    }

    fn play_frames(&mut self, frames: u32, context: &mut AppContext) {
        for _ in 0..self.pace.ticks_due(frames, self.play.game().rules()) {
            if !self.errors.stops_the_game() && !self.animator.is_holding() && !self.animator.is_mid_turn() {
                self.play_tick(context);
            }
        }
    }

    /// Plays one tick with the input of whoever drives the game.
    fn play_tick(&mut self, context: &mut AppContext) {
        let game = self.play.game();
        if game.is_over() || matches!(self.driver, Driver::Person) && game.offer().is_some() {
            return;
        }
        self.play.collect_debug_marks(self.inspector.shows_debug());
        let output = match &mut self.driver {
            Driver::Person => {
                let input = self.input.next_tick(self.play.game(), &self.viewport, self.errors.drawing_error());
                self.play_input(input, context);
                return;
            }
            Driver::Bot(bot) => bot.input(self.play.game()).and_then(|input| self.play.advance(input)).map(|()| true),
            Driver::Replay => self.play.redo(),
        };
        self.after_tick(output, context);
    }

    /// Answers the game's offer with the option that has this index.
    pub fn answer_offer(&mut self, index: usize, context: &mut AppContext) {
        self.unpause();
        self.play_input(Input::answering(index as u8), context);
    }

    /// Plays a new tick with a person's input. If that discards a long history, the history becomes an earlier game.
    fn play_input(&mut self, input: Input, context: &mut AppContext) {
        if self.game().is_over() || self.screens.is_busy() {
            return;
        }
        if self.game().rules().clock == Clock::RealTime && self.pace.is_slowed() {
            self.play.note_slow_motion();
        }
        let discarded = self.progress.history_at_risk(&self.play, context);
        self.play.collect_debug_marks(self.inspector.shows_debug());
        let level = self.game().level();
        let output = self.play.advance(input).map(|()| true);
        let events = (output.result.is_ok() && self.screens.watches(self.game())).then(|| output.events.clone());
        if let (Ok(_), Some(discarded)) = (&output.result, discarded) {
            self.progress.keep_discarded_history(&discarded, context);
        }
        self.after_tick(output, context);
        if let Some(events) = events {
            self.with_screens(context, |screens, sources| screens.after_tick(&events, level, sources));
        }
    }

    /// Shows and stores the result of a tick. `output` holds false if a replay or a redo had no tick left to play.
    fn after_tick(&mut self, output: Output<bool>, context: &mut AppContext) {
        match self.accept(output, context) {
            Some((true, events)) => {
                context.ticks_played += 1;
                self.notify(GameChange::Ticked, context);
                self.animate(|animator, game, pace| animator.start_tick(events, game, pace, context));
                if self.game().is_over() {
                    self.input.release_all();
                }
                self.progress.store_results(&mut self.play, context);
            }
            Some((false, _)) if matches!(self.driver, Driver::Replay) => {
                self.pace.set_pause(Pause::Quiet);
                context.notice.show("The recording ends here.");
            }
            Some((false, _)) => {}
            None => context.notice.dismiss(),
        }
    }
}

// The pack's screens.
impl Session {
    /// Lends the queue of screens, so that it can add those that the game asks for.
    fn with_screens(
        &mut self,
        context: &AppContext,
        change: impl FnOnce(&mut ScreenQueue, ScreenSources) -> Output<()>,
    ) {
        let (game, assets, earlier_error) = (self.play.game(), self.viewport.assets(), self.errors.drawing_error());
        let records = self.progress.hud_records(&self.play, context);
        let output = change(&mut self.screens, ScreenSources { game, assets, records, earlier_error });
        self.accept_drawing(output, context);
        self.announce_start(context);
    }

    /// Announces the events of the game's start, if they have been waiting and no screen is left.
    fn announce_start(&mut self, context: &AppContext) {
        if let Some(events) = self.screens.take_opening_events() {
            self.announce(&events, context);
        }
    }

    /// Lets a frame of the screen that is showing pass, while the game stands still. Returns false if there is none.
    fn advance_screen(&mut self, context: &mut AppContext) -> bool {
        let (game, pause) = (self.play.game(), self.pace.pause());
        let Some((screen, age)) = self.screens.shown(game, pause) else { return false };
        self.animator.play_screen_audio(screen, age, game, pause, context);
        let has_run_out = screen.lasts.is_some_and(|frames| age + 1 >= frames);
        self.screens.count_frame();
        self.pace.count_frame();
        self.progress.autosave(self.pace.frames(), &self.play, context);
        if has_run_out && pause != Pause::Unfocused && !self.pace.is_covered() {
            self.close_screen(context);
        }
        true
    }

    /// Handles a press on the screen that is showing.
    pub fn pass_screen(&mut self, context: &AppContext) {
        if self.screens.can_be_passed() {
            self.close_screen(context);
        }
    }

    fn close_screen(&mut self, context: &AppContext) {
        self.input.release_all();
        self.screens.pass(self.play.game());
        self.announce_start(context);
        if self.status().is_in_live_play() && !self.animator.is_holding() {
            self.animator.hold_for(FRAMES_TO_FIND_KEYS);
        }
    }

    /// Shows a screen that waits for the animation of an ending, so that a hasty player does not miss it.
    pub fn hurry_screen(&mut self) -> bool {
        self.game().is_over() && self.pace.pause() == Pause::None && self.screens.open_now()
    }
}

// Rewinding, replacing and reloading the game.
impl Session {
    /// Handles the press of a key for rewinding, winding forward or stepping. The command repeats until `release_key`.
    pub fn start_winding(&mut self, command: Command, key: DeviceKey, context: &mut AppContext) {
        self.wind(command, context);
        self.rewinder.hold(command, key);
    }

    pub fn release_key(&mut self, key: &DeviceKey) {
        self.with_input(|input, context| input.release(key, context));
        if self.rewinder.release(key) == Some(Command::Rewind) && self.status().is_real_time {
            self.animator.hold_for(FRAMES_TO_FIND_KEYS);
        }
    }

    fn advance_rewinder(&mut self, context: &mut AppContext) {
        let status = self.status();
        if status.is_seeking {
            self.continue_seek(context);
        } else {
            self.rewinder.rebuild_history(&mut self.play, status.is_stopped, context);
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
        if matches!(command, Command::StepBack | Command::StepForward) || self.pace.pause() == Pause::Requested {
            self.pace.set_pause(Pause::Quiet);
        }
        let is_backwards = matches!(command, Command::Rewind | Command::StepBack);
        if is_backwards && self.play.tick() == 0 && self.progress.can_undo_restart(&self.play) {
            context.notice.show("The game was restarted here. Rewind once more to undo that.");
            self.pace.set_pause(Pause::Quiet);
        }
        match WindStep::of(command, &self.play, &self.pace, &self.status()) {
            WindStep::Seek(target) => self.seek(target, context),
            WindStep::Redo => {
                let output = self.play.redo();
                self.after_tick(output, context);
            }
            WindStep::FastForward => {
                self.animator.skip_hold_and_effects();
                self.play_frames(FAST_FORWARD_FRAMES, context);
            }
            WindStep::Tick => self.play_tick(context),
            WindStep::Nothing => {}
        }
    }

    pub fn seek(&mut self, target: SeekTarget, context: &mut AppContext) {
        self.input.drop_waiting();
        if matches!(target, SeekTarget::LevelStart) {
            self.screens.begin_attempt();
        }
        self.rewinder.start_seek(target, self.play.tick());
        self.continue_seek(context);
    }

    /// Works on the jump that is on its way, for one frame's slice of time.
    pub fn continue_seek(&mut self, context: &mut AppContext) {
        let (change, output) = self.rewinder.continue_seek(&mut self.play, context);
        if let Some(change) = change {
            self.notify(change, context);
        }
        self.accept(output, context);
    }

    pub fn start_comparison(&mut self, context: &mut AppContext) {
        let output = self.comparison.start(&self.play, context);
        self.accept(output, context);
    }

    /// Advances the comparison. At the first difference, the game under the new rules replaces the game on screen.
    fn continue_comparison(&mut self, context: &mut AppContext) {
        let output = self.comparison.advance(context);
        let Some((Some((rerun, differences)), _)) = self.accept(output, context) else { return };
        let former = std::mem::replace(&mut self.play, rerun.new);
        self.progress.keep_as_earlier_game(&former, context);
        self.pace.set_pause(Pause::Quiet);
        self.inspector.close_panel();
        self.notify(GameChange::Jumped { has_arrived: true }, context);
        self.inspector.show_divergence(Divergence::new(rerun.old, differences));
    }

    /// Replaces the game on screen. Returns false if the other game did not start, which the player has been told.
    pub fn switch_game(&mut self, next: NextGame, context: &mut AppContext) -> bool {
        let lasting = self.progress.lasting_start_after(&self.play, &next, context);
        let Some(started) = self.loader.start(&next, &self.play, lasting, &mut self.errors, context) else {
            return false;
        };
        let Some((play, events)) = self.accept(started, context) else { return false };
        let former = std::mem::replace(&mut self.play, play);
        self.notify(GameChange::Replaced, context);
        self.pace.after_switch(&next, &self.driver, self.play.game());
        context.mixer.silence();
        self.progress.after_switch(&next, &former, &self.play, context);
        self.with_screens(context, |screens, sources| screens.after_switch(&next, former.game(), events, sources));
        true
    }

    /// Goes back to the game from before the latest restart.
    pub fn undo_restart(&mut self, context: &mut AppContext) {
        if let Some(saved) = self.progress.take_game_before_restart(context)
            && self.switch_game(NextGame::BeforeRestart(Box::new(saved)), context)
            && self.status().is_real_time
        {
            self.pace.set_pause(Pause::Requested);
        }
    }

    /// Loads all files again, and carries the game over. If any has an error, the last good rules keep running.
    fn reload(&mut self, context: &mut AppContext) {
        self.play_waiting_turns(context);
        self.progress.write_lasting(&self.play, context);
        context.notice.dismiss();
        let (mut printed, mut report) = (Vec::new(), Report::default());
        let reload = self.loader.reload(&mut self.play, &mut printed, context, &mut report);
        self.inspector.print(printed, context);
        let Ok(reload) = reload else {
            self.errors.set_load_error(FailedLoad::Rules, report, context);
            return;
        };
        self.viewport.set_assets(reload.assets);
        self.animator.set_audio(reload.audio);
        if let Reloaded::Restarted { former, .. } = &reload.outcome {
            self.progress.keep_as_earlier_game(former, context);
        }
        self.notify(reload.change, context);
        if let Reloaded::Restarted { .. } = reload.outcome {
            self.notify(GameChange::Jumped { has_arrived: true }, context);
            self.announce(&reload.events, context);
        }
        // The previous frame names actions and kinds by ids, which the new rules may have given to others.
        self.lay_out(context);
        report_reload(&reload.outcome, &report, context);
    }
}

// Pausing, hints, inspecting and saving.
impl Session {
    pub fn pace_mut(&mut self) -> &mut Pace {
        &mut self.pace
    }

    /// Ends a pause or the wait for the first input. A tick that has failed is tried again.
    pub fn unpause(&mut self) {
        self.pace.resume();
        self.rewinder.cancel_seek();
        self.errors.clear_tick_error();
        self.inspector.close_panel();
    }

    /// Lets go of all keys, pauses and saves, for when the window loses the focus or another screen opens.
    pub fn suspend(&mut self, context: &mut AppContext) {
        self.input.release_all();
        self.rewinder.release_all();
        let status = self.status();
        self.pace.lose_focus(&status);
        self.progress.save_in_background(&self.play, context);
    }

    pub fn save_now(&mut self, context: &mut AppContext) {
        self.progress.save_now(&self.play, context);
    }

    /// Keeps the game for later, because its screen is closing.
    pub fn close(&mut self, context: &mut AppContext) {
        self.play_waiting_turns(context);
        self.progress.close(&self.play, context);
        self.pace.set_pause(Pause::Requested);
    }

    pub fn request_hint(&mut self) {
        let hint = self.hints.request(self.play.game(), &self.status());
        self.apply_hint(hint);
    }

    /// Counts a hint that reveals something against the game's result, and brings its move into view.
    fn apply_hint(&mut self, hint: Option<Hint>) {
        if let Some(Hint::Move { .. } | Hint::Unsolvable) = hint {
            self.play.note_hint();
            self.viewport.end_pan(self.play.game());
        }
        if let Some(Hint::Move { input: Input { answer: Some(index), .. }, .. }) = hint {
            self.input.select_option(index.into());
        }
    }

    pub fn inspect(&mut self, target: InspectTarget) {
        let layout = self.view().layout();
        if matches!(target, InspectTarget::Point(point) if self.viewport.hit_areas.has_panel_at(point)) {
            self.inspector.end_inspection();
        } else if self.inspector.inspect(target, &self.play, self.animator.shown(self.play.game()), layout) {
            self.pace.set_pause(Pause::Quiet);
        }
    }

    pub fn toggle_debug(&mut self) {
        self.inspector.toggle_debug();
    }

    /// Cancels a comparison that is under way, or else closes the inspector's panel.
    pub fn close_top_panel(&mut self) {
        if self.comparison.tick().is_some() { self.comparison.cancel() } else { self.inspector.close_panel() }
    }
}
