//! Opens a game on screen, and routes each key and click to the game, to a command or to the inspector.

use std::cell::{Ref, RefCell};
use std::rc::Rc;
use std::time::Duration;

use super::commands::{jump_to, run_command};
use super::input::{DeferredPresses, KeyPress, OfferKey, can_walk_to, touch_controls, walks_on_click};
use super::session::Session;
use super::state::{GameOrigin, NextGame, Pause, PlayOptions};
use crate::app::input::{DeviceKey, InputEvent, TouchControls};
use crate::app::screen::{AppContext, ClosedGame, Response, Screen, WindowRequest};
use crate::game::{CompiledGame, Output};
use crate::pack::{Command, Setup};
use crate::play::{LoadOptions, OpenedGame, Play, Replay, ResumedGame};
use crate::source::{Report, Reported};
use crate::view::DrawList;
#[cfg(test)]
use crate::view::PlacedBoard;
use crate::world::Input;

pub struct GameScreen {
    /// Shared with the help pop-up, so that it follows a reload, and with the level picker.
    session: Rc<RefCell<Session>>,
    deferred: DeferredPresses,
}

impl From<Session> for GameScreen {
    fn from(session: Session) -> GameScreen {
        GameScreen { session: Rc::new(RefCell::new(session)), deferred: DeferredPresses::default() }
    }
}

impl GameScreen {
    /// Shows a game that has been started. `load_options` is what it was loaded from.
    pub fn new(
        load_options: LoadOptions,
        started: Output<Play>,
        options: PlayOptions,
        context: &mut AppContext,
        report: &mut Report,
    ) -> Result<GameScreen, Reported> {
        Session::new(load_options, None, started, options, context, report).map(GameScreen::from)
    }

    /// Loads a game, and starts it on a fair seed unless it was exported with one.
    pub fn start(options: &LoadOptions, context: &mut AppContext, report: &mut Report) -> Result<Self, Reported> {
        let compiled = options.load(report)?;
        report.extend(compiled.lint().into_warnings());
        let defaults = PlayOptions::host_defaults(context);
        let started = context.start_game(&compiled, defaults.seed);
        GameScreen::new(options.clone(), started, defaults, context, report)
    }

    /// Continues a saved game. The origin in `options` is ignored.
    pub fn resume(
        resumed: ResumedGame,
        options: PlayOptions,
        context: &mut AppContext,
        report: &mut Report,
    ) -> Result<GameScreen, Reported> {
        let OpenedGame { load_options, play, update } = resumed.game;
        let options = PlayOptions { origin: GameOrigin::Save(resumed.origin), ..options };
        let has_level_changed = update.as_ref().is_some_and(|update| update.changes_present_level);
        let updated_levels = update.map(|update| update.load_options);
        let session = Session::new(load_options, updated_levels, Output::silent(Ok(play)), options, context, report)?;
        if has_level_changed {
            context.inform("This level has changed since you began it. A restart plays the new version.");
        }
        Ok(session.into())
    }

    /// Shows a replay, and plays it under the rules of `compiled`.
    pub fn of_replay(
        replay: &Replay,
        load_options: LoadOptions,
        compiled: &CompiledGame,
        context: &mut AppContext,
        report: &mut Report,
    ) -> Result<GameScreen, Reported> {
        let started = replay.play_back(compiled).map(Play::from);
        let options = PlayOptions { origin: GameOrigin::Replay, ..PlayOptions::default() };
        GameScreen::new(load_options, started, options, context, report)
    }

    /// Opens a replay over the present screen, under the rules of `setup`, which was loaded from `options`.
    pub fn watch_replay(replay: &Replay, options: &LoadOptions, setup: &Setup, context: &mut AppContext) -> Response {
        let options = LoadOptions { choices: replay.choices(), bot: None, ..options.clone() };
        let screen = Report::first_error_of(|report| {
            let compiled = options.load_with(&setup.files, &setup.rules, report)?;
            if replay.first_difference_under(&compiled).is_some() {
                context.inform("The game has changed since you played this, so the replay may go differently.");
            }
            GameScreen::of_replay(replay, options.clone(), &compiled, context, report)
        });
        context.warn_if_err(screen).map_or(Response::Stay, |screen| Response::Open(Box::new(screen)))
    }

    /// The replay of the game on screen, or of the win before it if the player has done nothing since.
    pub fn replay(&self) -> Replay {
        let session = self.session.borrow();
        session.view().progress.replay(session.play())
    }

    /// Starts another level, and returns whether it did start.
    pub fn go_to_level(&self, level: usize, context: &mut AppContext) -> bool {
        self.session.borrow_mut().switch_game(NextGame::Level(level), context)
    }

    pub fn play(&self) -> Ref<'_, Play> {
        Ref::map(self.session.borrow(), Session::play)
    }

    #[cfg(test)]
    pub fn layout(&self) -> PlacedBoard {
        self.session.borrow().view().layout()
    }

    pub fn slowest_rewind(&self) -> Duration {
        self.session.borrow().view().rewinder.slowest_rewind()
    }

    fn key_down(&mut self, key: &DeviceKey, with_control: bool, context: &mut AppContext) -> Response {
        let mut session = self.session.borrow_mut();
        session.with_input(|input, _| input.learn_keyboard_layout(key));
        let view = session.view();
        let press = KeyPress { key: key.clone(), with_control, cell: view.input.cursor_cell(session.game()) };
        if self.deferred.must_wait(&press, view.input.bindings(), &view.status()) {
            self.deferred.push(press);
            return Response::Stay;
        }
        drop(session);
        self.route_press(&press, context)
    }

    /// Gives a press to the first that has a use for it: an open offer, the game's actions, or the window's commands.
    fn route_press(&mut self, press: &KeyPress, context: &mut AppContext) -> Response {
        let mut session = self.session.borrow_mut();
        let view = session.view();
        let button = if view.status().takes_actions() { press.button(view.input.bindings()) } else { None };
        let command = press.command(view.input.bindings());
        if button.is_none() && !matches!(command, Some(Command::Cursor(_))) {
            // The key may be the answer to an offer that a queued turn is about to make.
            session.play_waiting_turns(context);
        }
        let view = session.view();
        let offer_key = press.in_offer(view.input.selected_option(), session.game(), view.input.bindings());
        match (offer_key, button, command) {
            (Some(offer_key), ..) if view.status().can_answer_offer() => match offer_key {
                OfferKey::Select(index) => session.with_input(|input, _| input.select_option(index)),
                OfferKey::Answer(index) => answer_offer(&mut session, index, context),
                OfferKey::Ignore => {}
            },
            (_, Some(button), _) => {
                session.with_input(|input, context| input.press(press.key.clone(), button, press.cell, context));
            }
            (_, None, Some(command)) => {
                drop(session);
                return run_command(&self.session, command, &press.key, &mut self.deferred, context);
            }
            (_, None, None) => {}
        }
        Response::Stay
    }

    /// Handles the system's repeat of a held key. Only the keys that pan the board act again.
    fn key_repeat(&self, key: &DeviceKey) {
        self.session.borrow_mut().with_input(|input, context| {
            if let (Some(pan @ Command::Pan(_)), None) = (input.bindings().command(key), input.bindings().button(key)) {
                input.change_view(pan, context);
            }
        });
    }

    /// Moves the cursor to the mouse. If an offer's option is there, it marks the option and returns its index.
    fn mouse_move(&self, point: Option<(i32, i32)>) -> Option<usize> {
        let mut session = self.session.borrow_mut();
        session.with_input(|input, context| input.move_mouse(point, context));
        let index = session.view().option_at(point?)?;
        session.with_input(|input, _| input.select_option(index));
        Some(index)
    }

    /// Handles a mouse button. The left one goes to the first of these that applies: an offer's option, a key hint, a
    /// walk, the timeline, the game's action unless it is paused, the inspector. Any button without a use drags the
    /// board.
    fn mouse_down(&mut self, key: &DeviceKey, point: (i32, i32), context: &mut AppContext) -> Response {
        let option = self.mouse_move(Some(point));
        let mut session = self.session.borrow_mut();
        let (view, game) = (session.view(), session.game());
        let (status, bindings, is_left) = (view.status(), view.input.bindings(), key.is_left_button());
        let cell = view.layout().cell_at(point);
        let points_at_game = cell.is_some() && game.rules().has_pointer() && status.takes_actions();
        let is_bound = bindings.command(key).is_some() || bindings.button(key).is_some() && status.is_played_by_person;
        let tick = view.timeline().and_then(|timeline| timeline.tick_at(point));
        if is_left && let Some(index) = option {
            answer_offer(&mut session, index, context);
        } else if is_left
            && !points_at_game
            && let Some(command) = view.viewport.command_at(point)
        {
            session.play_waiting_turns(context);
            drop(session);
            return run_command(&self.session, command, key, &mut self.deferred, context);
        } else if is_left
            && !is_bound
            && walks_on_click(game, &status)
            && let Some(goal) = cell
        {
            if can_walk_to(goal, game) {
                session.play_waiting_turns(context);
                session.with_input(|input, context| input.walk_to(goal, context));
            } else {
                session.with_input(|input, _| input.start_panning(key.clone()));
            }
        } else if is_left && let Some(tick) = tick {
            session.play_waiting_turns(context);
            self.deferred.clear();
            jump_to(&mut session, tick, context);
        } else {
            if !is_bound && tick.is_none() {
                session.with_input(|input, _| input.start_panning(key.clone()));
            }
            if !is_left || is_bound && !matches!(status.pause, Pause::Requested | Pause::Quiet) {
                drop(session);
                return self.key_down(key, false, context);
            }
            session.play_waiting_turns(context);
            if session.status().is_still() {
                session.inspect(point);
            }
        }
        Response::Stay
    }
}

fn answer_offer(session: &mut Session, index: usize, context: &mut AppContext) {
    session.unpause();
    session.play_input(Input::answering(index as u8), context);
}

impl Screen for GameScreen {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        match event {
            InputEvent::Press(key) => return self.key_down(key, false, context),
            InputEvent::Shortcut(key) => return self.key_down(key, true, context),
            InputEvent::MouseDown(key, point) => return self.mouse_down(key, *point, context),
            InputEvent::Repeat(key) => self.key_repeat(key),
            InputEvent::Release(key) => self.session.borrow_mut().release_key(key),
            InputEvent::MouseMove(point) => _ = self.mouse_move(*point),
            InputEvent::Wheel(notches) => {
                self.session.borrow_mut().with_input(|input, context| input.turn_wheel(*notches, context));
            }
            InputEvent::Focus(true) => self.enter(context),
            InputEvent::Focus(false) => {
                self.deferred.clear();
                self.session.borrow_mut().suspend(context);
            }
            InputEvent::Scroll(_) | InputEvent::Text(_) | InputEvent::Drop(_) => {}
        }
        Response::Stay
    }

    fn step(&mut self, context: &mut AppContext) {
        self.session.borrow_mut().step(context);
        loop {
            let Some(press) = self.deferred.pop_due(&self.session.borrow().status()) else { return };
            // A deferred press counts as a tap, since its key may have come up in the meantime.
            self.route_press(&press, context);
            self.session.borrow_mut().release_key(&press.key);
        }
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        self.session.borrow_mut().draw(context)
    }

    fn draw_over_pop_ups(&self, list: &mut DrawList, context: &AppContext) {
        self.session.borrow().view().errors.draw(list, context.exported.is_some());
    }

    fn title(&self) -> Option<String> {
        Some(self.session.borrow().view().title())
    }

    fn touch_controls(&self) -> TouchControls {
        let session = self.session.borrow();
        touch_controls(session.game(), session.view().input.bindings(), &session.status(), session.view().viewport)
    }

    fn binds_control_key(&self) -> bool {
        self.session.borrow().view().input.bindings().binds_control_key()
    }

    fn window_request(&self) -> Option<WindowRequest> {
        let session = self.session.borrow();
        let rules = session.game().rules();
        let window = &rules.presentation.window;
        let fixed_by = if window.has_fixed_size { Some(rules.name.clone()) } else { None };
        Some(WindowRequest { picture_size: (window.width as u32, window.height as u32), fixed_by })
    }

    fn load_options(&self) -> Option<LoadOptions> {
        Some(self.session.borrow().view().loader.load_options().clone())
    }

    fn enter(&mut self, _: &mut AppContext) {
        self.session.borrow_mut().pace_mut().regain_focus();
    }

    fn save_now(&mut self, context: &mut AppContext) {
        self.session.borrow_mut().save_now(context);
    }

    fn leave(&mut self, context: &mut AppContext) {
        let mut session = self.session.borrow_mut();
        session.close(context);
        context.mixer.silence();
        let name = session.game().rules().name.clone();
        let ruleset = session.view().loader.load_options().ruleset.clone();
        // The editor may have saved a copy of the map while it lay over this game.
        let new_map = context.closed_game.take().filter(|game| game.name == name).and_then(|game| game.new_map);
        context.closed_game = Some(ClosedGame { name, ruleset, new_map });
    }

    fn set_covered(&mut self, is_covered: bool) {
        self.session.borrow_mut().pace_mut().set_covered(is_covered);
    }
}
