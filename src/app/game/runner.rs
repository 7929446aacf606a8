//! Runs a game forwards: decides when a tick is due, gets its input, and then shows and stores its result.
//!
//! The runner has the components that take part in a tick. It knows nothing of rewinding, hints or loading, which are
//! the jobs of the `Session` that owns it.

use super::draw::{Animator, Audio, GameViewport};
use super::input::PlayerInput;
use super::inspect::Inspector;
use super::save::Progress;
use super::screens::{ScreenQueue, ScreenSources};
use super::state::{Driver, ErrorPanel, GameChange, GameOrigin, Pace, Pause, PlayOptions, Status};
use crate::app::screen::AppContext;
use crate::game::{FrameBudget, Game, Output};
use crate::pack::Clock;
use crate::play::Play;
use crate::script::EmittedEvent;
use crate::view::RenderAssets;
use crate::world::{GridSize, Input};

pub struct GameRunner {
    pub play: Play,
    pub driver: Driver,
    pub pace: Pace,
    pub errors: ErrorPanel,
    pub input: PlayerInput,
    pub progress: Progress,
    pub inspector: Inspector,
    pub animator: Animator,
    pub screens: ScreenQueue,
    pub viewport: GameViewport,
    /// The size of the board when the components were last notified.
    grid_size: GridSize,
    /// Whether a tick has been played since the latest call of `take_has_ticked`.
    has_ticked: bool,
}

impl GameRunner {
    /// `inspector` has what the game's start has printed.
    pub fn new(
        play: Play,
        inspector: Inspector,
        assets: RenderAssets,
        audio: Audio,
        options: PlayOptions,
        context: &mut AppContext,
    ) -> GameRunner {
        let (game, origin) = (play.game(), options.origin);
        let driver = if origin == GameOrigin::Replay { Driver::Replay } else { Driver::of(&play, play.seed) };
        GameRunner {
            pace: Pace::new(origin, &driver, game),
            errors: ErrorPanel::default(),
            input: PlayerInput::new(game, context),
            progress: Progress::new(&play, &driver, options, context),
            inspector,
            animator: Animator::new(audio),
            screens: ScreenQueue::new(origin, &driver, context),
            viewport: GameViewport::new(assets, context.surface()),
            grid_size: game.state().grid_size,
            has_ticked: false,
            driver,
            play,
        }
    }

    pub fn game(&self) -> &Game {
        self.play.game()
    }

    /// Tells each of the runner's components of a change.
    pub fn notify(&mut self, change: GameChange, context: &mut AppContext) {
        let (play, game) = (&self.play, self.play.game());
        self.driver.on_change(change, play);
        self.pace.on_change(change, &self.driver, game);
        self.errors.on_change(change);
        self.input.on_change(change, game, context);
        self.progress.on_change(change, play, context);
        self.inspector.on_change(change, play);
        self.animator.on_change(change, game);
        self.screens.on_change(change, game);
        self.viewport.on_change(change, game);
        if self.grid_size != game.state().grid_size {
            self.grid_size = game.state().grid_size;
            self.notify(GameChange::BoardResized, context);
        }
    }

    /// Whether a tick has been played since the previous call.
    pub fn take_has_ticked(&mut self) -> bool {
        std::mem::take(&mut self.has_ticked)
    }

    /// Plays what is due in this frame of a game that is not stopped. Returns true when a bot wants its next game.
    pub fn run_game(&mut self, status: Status, context: &mut AppContext) -> bool {
        let is_falling_behind = self.input.queue().is_falling_behind();
        if status.is_holding {
            self.animator.advance_hold();
        } else if status.awaits_first_input || self.animator.is_mid_turn() && !is_falling_behind {
            // The first tick waits for the player, and the next turn and the end screen for the last stage.
        } else if status.is_over {
            return self.animator.advance_ending() && status.is_played_by_bot;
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
        false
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

    pub fn play_frames(&mut self, frames: u32, context: &mut AppContext) {
        for _ in 0..self.pace.ticks_due(frames, self.play.game().rules()) {
            if !self.errors.stops_the_game() && !self.animator.is_holding() && !self.animator.is_mid_turn() {
                self.play_tick(context);
            }
        }
    }

    /// Plays one tick with the input of whoever drives the game.
    pub fn play_tick(&mut self, context: &mut AppContext) {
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

    /// Plays a new tick with a person's input. If that discards a long history, the history becomes an earlier game.
    pub fn play_input(&mut self, input: Input, context: &mut AppContext) {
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

    /// Plays the next tick of the history again.
    pub fn redo(&mut self, context: &mut AppContext) {
        let output = self.play.redo();
        self.after_tick(output, context);
    }

    /// Shows and stores the result of a tick. `output` holds false if a replay or a redo had no tick left to play.
    fn after_tick(&mut self, output: Output<bool>, context: &mut AppContext) {
        match self.accept(output, context) {
            Some((true, events)) => {
                context.ticks_played += 1;
                self.has_ticked = true;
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

    /// Logs what scripts have printed. If they have failed, it shows the error, stops the game and returns `None`.
    pub fn accept<T>(&mut self, output: Output<T>, context: &AppContext) -> Option<(T, Vec<EmittedEvent>)> {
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

    /// Logs what scripts have printed while drawing. If they have failed, it shows the error and pauses.
    pub fn accept_drawing(&mut self, output: Output<()>, context: &AppContext) {
        if let Err(error) = output.result
            && self.errors.drawing_error().is_none()
        {
            self.errors.set_drawing_error(error, context);
            self.pace.set_pause(Pause::Quiet);
        }
        self.inspector.print(output.printed, context);
    }

    /// Advances the glide by a frame, and starts the turn's next stage unless a screen has yet to be passed.
    pub fn advance_turn_animation(&mut self, context: &AppContext) {
        self.animator.advance_glide(self.input.has_turn_waiting());
        if !self.screens.keeps_stage(self.animator.shown_stage()) {
            self.animate(|animator, game, pace| animator.advance_stage(game, pace, context));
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

    pub fn announce(&mut self, events: &[EmittedEvent], context: &AppContext) {
        self.animate(|animator, game, pace| animator.announce(events, game, pace.pause(), context));
    }

    /// Lends the queue of screens, so that it can add those that the game asks for.
    pub fn with_screens(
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
    pub fn announce_start(&mut self, context: &AppContext) {
        if let Some(events) = self.screens.take_opening_events() {
            self.announce(&events, context);
        }
    }
}
