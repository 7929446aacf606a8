//! What keys, clicks and the focus do to a session.

use std::cell::{Ref, RefCell};
use std::rc::Rc;
use std::time::Duration;

use super::held_command::HeldCommand;
use super::help::Help;
use super::options::{GameOrigin, PlayOptions};
use super::pace::Pause;
use super::presses::{DeferredPresses, Press};
use super::session::Session;
use crate::app::input::{DeviceKey, InputEvent, TouchControls};
use crate::app::levels::{LevelActions, LevelPicker};
use crate::app::screen::{AppContext, LeftGame, Response, Screen};
use crate::game::{CompiledGame, Output};
use crate::pack::{Command, Setup};
use crate::play::{LoadOptions, OpenedGame, Play, Playback, Replay, Resumed};
use crate::source::{Report, Reported};
#[cfg(test)]
use crate::view::BoardLayout;
use crate::view::DrawList;

/// Frames for which a real-time game waits after a rewind, so that the player can find the keys again.
const FRAMES_AFTER_REWIND: u32 = 30;

pub struct GameScreen {
    /// Shared with the help, which so follows a reload.
    session: Rc<RefCell<Session>>,
    held: Option<HeldCommand>,
    deferred: DeferredPresses,
}

impl GameScreen {
    /// `load_options` is what `started` was loaded from.
    pub fn new(
        load_options: LoadOptions,
        started: Output<Play>,
        options: PlayOptions,
        context: &mut AppContext,
        report: &mut Report,
    ) -> Result<GameScreen, Reported> {
        let session = Session::new(load_options, started, options, context, report)?;
        Ok(GameScreen { session: Rc::new(RefCell::new(session)), held: None, deferred: DeferredPresses::default() })
    }

    /// Loads a game, and starts it on a fair seed unless it was exported with one.
    pub fn start(
        load_options: &LoadOptions,
        context: &mut AppContext,
        report: &mut Report,
    ) -> Result<GameScreen, Reported> {
        let compiled = load_options.load(report)?;
        report.extend(compiled.lint().into_warnings());
        let options = PlayOptions::given_to(context);
        let started = context.start_game(&compiled, options.seed);
        GameScreen::new(load_options.clone(), started, options, context, report)
    }

    /// Goes on with a saved game. The origin in `options` is ignored.
    pub fn resume(
        resumed: Resumed,
        options: PlayOptions,
        context: &mut AppContext,
        report: &mut Report,
    ) -> Result<GameScreen, Reported> {
        let OpenedGame { load_options, play, update } = resumed.game;
        let options = PlayOptions { origin: GameOrigin::Save(resumed.origin), ..options };
        let screen = GameScreen::new(load_options, Output::silent(Ok(play)), options, context, report)?;
        if let Some(update) = update {
            if update.changes_present_level {
                context.tell("This level has changed since you began it. A restart plays the new version.");
            }
            screen.session.borrow_mut().loader.updated = Some(update.load_options);
        }
        Ok(screen)
    }

    /// The viewer for a replay, which plays it under the rules of `compiled`.
    pub fn of_replay(
        replay: &Replay,
        load_options: LoadOptions,
        compiled: &CompiledGame,
        context: &mut AppContext,
        report: &mut Report,
    ) -> Result<GameScreen, Reported> {
        let started = replay.play_back(compiled).map(Playback::into_play);
        let options = PlayOptions { origin: GameOrigin::Replay, ..PlayOptions::default() };
        GameScreen::new(load_options, started, options, context, report)
    }

    /// Opens a replay over the present screen, under the rules of `setup`, which was loaded from `load_options`.
    pub fn watch_replay(
        replay: &Replay,
        load_options: &LoadOptions,
        setup: &Setup,
        context: &mut AppContext,
    ) -> Response {
        let load_options = LoadOptions { choices: replay.choices(), bot: None, ..load_options.clone() };
        let screen = Report::first_error_of(|report| {
            let compiled = load_options.load_with(&setup.files, &setup.rules, report)?;
            if replay.first_difference_under(&compiled).is_some() {
                context.tell("The game has changed since you played this, so the replay may go differently.");
            }
            GameScreen::of_replay(replay, load_options.clone(), &compiled, context, report)
        });
        context.warn_if_err(screen).map_or(Response::Stay, |screen| Response::Open(Box::new(screen)))
    }

    /// The replay of the game on screen, or of the win before it if the player has done nothing since.
    pub fn replay(&self) -> Replay {
        let session = self.session.borrow();
        session.recorder.replay(&session.play)
    }

    /// Says whether that level started.
    pub fn go_to_level(&self, level: usize, context: &mut AppContext) -> bool {
        self.session.borrow_mut().go_to_level(level, context)
    }

    pub fn play(&self) -> Ref<'_, Play> {
        Ref::map(self.session.borrow(), |session| &session.play)
    }

    #[cfg(test)]
    pub fn layout(&self) -> BoardLayout {
        self.session.borrow().layout()
    }

    pub fn slowest_rewind(&self) -> Duration {
        self.session.borrow().travel.slowest_rewind
    }

    fn held_command(&self) -> Option<Command> {
        self.held.as_ref().map(|held| held.command)
    }

    fn press(&mut self, key: &DeviceKey, with_control: bool, context: &mut AppContext) -> Response {
        let mut session = self.session.borrow_mut();
        session.assets.bindings.learn_layout(key);
        let press = Press { key: key.clone(), with_control, cell: session.cursor.shown_cell(session.grid_size()) };
        let press = self.deferred.let_through(press, &session);
        drop(session);
        match press {
            Some(press) => self.act_on(&press, context),
            None => Response::Stay,
        }
    }

    fn act_on(&mut self, press: &Press, context: &mut AppContext) -> Response {
        let mut session = self.session.borrow_mut();
        let button = press.button(&session.assets.bindings).filter(|_| session.takes_actions());
        if button.is_none()
            && !press.command(&session.assets.bindings).is_some_and(|it| matches!(it, Command::Cursor(_)))
        {
            // It may be the answer to a list that a waiting press will open.
            session.play_waiting_turns(context);
        }
        if !press.with_control && session.choose_by_key(&press.key, context) {
            return Response::Stay;
        }
        if let Some(button) = button {
            session.press_button(press.key.clone(), button, press.cell);
            return Response::Stay;
        }
        let Some(command) = press.command(&session.assets.bindings) else { return Response::Stay };
        drop(session);
        self.obey(command, &press.key, context)
    }

    /// As taps, since their keys may have come up in the meantime.
    fn act_on_deferred_presses(&mut self, context: &mut AppContext) {
        loop {
            let Some(press) = self.deferred.next_due(&self.session.borrow()) else { return };
            self.act_on(&press, context);
            self.release(&press.key);
        }
    }

    fn obey(&mut self, command: Command, pressed: &DeviceKey, context: &mut AppContext) -> Response {
        let mut session = self.session.borrow_mut();
        if let Command::Cursor(way) = command {
            let grid_size = session.grid_size();
            session.viewer.mouse = None;
            session.cursor.press(pressed.clone(), way, grid_size);
            return Response::Stay;
        }
        let Some(command) = session.in_place_of(command) else { return Response::Stay };
        context.notice.dismiss();
        session.walk = None;
        match command {
            Command::Menu if session.overlays.comparison.is_some() => session.overlays.comparison = None,
            Command::Menu => return Response::Close,
            Command::Help => return Response::OpenPopUp(Box::new(Help(self.session.clone()))),
            Command::Edit => return session.edit(context),
            Command::Compare => session.start_comparing(context),
            Command::Confirm if session.has_won_last_level() => return self.open_levels(&mut session, context),
            // A collection of one level still has the replay of its best result in the picker.
            Command::Levels if session.is_kept() && session.best.is_some() && session.game().setup().map.is_some() => {
                return self.open_levels(&mut session, context);
            }
            _ if command.is_for_levels() && !session.has_levels() => context.notice.show("There are no other levels."),
            Command::Levels => return self.open_levels(&mut session, context),
            Command::NextLevel => session.step_through_levels(1, context),
            Command::PreviousLevel => session.step_through_levels(-1, context),
            Command::Confirm if session.game().is_over() => session.go_on(context),
            Command::Pause | Command::Confirm if session.is_stopped() => {
                self.deferred.clear();
                session.unpause();
            }
            Command::Pause => session.pace.pause = Pause::Asked,
            Command::Confirm | Command::Cursor(_) => {}
            Command::Hint => session.ask_for_hint(),
            Command::Restart => session.restart(context),
            Command::Debug => session.overlays.shows_debug = !session.overlays.shows_debug,
            Command::Slower => session.pace.slow_down(),
            Command::Faster => session.pace.speed_up(),
            Command::First => session.jump_to(0, context),
            Command::Last => {
                let last = *session.play.range().end();
                session.jump_to(last, context);
            }
            Command::Rewind if session.can_undo_restart() => session.undo_restart(context),
            Command::Rewind | Command::Forward | Command::StepBack | Command::StepForward => {
                session.travel(command, context);
                self.held = Some(HeldCommand::new(command, pressed.clone()));
            }
            Command::Pan(_) | Command::ZoomIn | Command::ZoomOut | Command::ResetView | Command::ScrollLog => {
                session.look(command)
            }
            Command::Mute
            | Command::Quieter
            | Command::Louder
            | Command::MusicQuieter
            | Command::MusicLouder
            | Command::Fullscreen => {
                return Response::Command(command);
            }
        }
        Response::Stay
    }

    fn open_levels(&self, session: &mut Session, context: &mut AppContext) -> Response {
        let shared = self.session.clone();
        let play = move |level, context: &mut AppContext| {
            if shared.borrow_mut().go_to_level(level, context) { Response::Close } else { Response::Stay }
        };
        session.step_away(context);
        context.mixer.silence();
        let (game, images) = (session.game(), &session.assets.render_assets.images);
        let (load_options, setup) = session.loader.latest_levels(game.setup());
        let actions = LevelActions { play: Box::new(play), watch: GameScreen::watch_replay };
        LevelPicker::open(&load_options, &setup, images, session.loader.latest_number_of(game), actions, context)
    }

    fn repeat(&self, key: &DeviceKey) {
        let mut session = self.session.borrow_mut();
        let bindings = &session.assets.bindings;
        if let (Some(command @ Command::Pan(_)), None) = (bindings.command(key), bindings.button(key)) {
            session.look(command);
        }
    }

    fn move_mouse(&self, point: Option<(i32, i32)>) {
        let mut session = self.session.borrow_mut();
        session.move_mouse(point);
        if let Some(point) = point {
            session.point_at_option(point);
        }
    }

    fn release(&mut self, released: &DeviceKey) {
        let mut session = self.session.borrow_mut();
        session.release_key(released);
        let held = self.held.take_if(|held| held.key == *released);
        if session.is_real_time() && held.is_some_and(|held| held.command == Command::Rewind) {
            session.pace.hold_briefly(FRAMES_AFTER_REWIND);
        }
    }

    /// The left button is the window's own on the timeline, in a pause, and wherever nothing else has a use for it.
    /// Any button that has no use drags the board.
    fn mouse_down(&mut self, key: &DeviceKey, point: (i32, i32), context: &mut AppContext) -> Response {
        let mut session = self.session.borrow_mut();
        session.move_mouse(Some(point));
        if let Some(place) = session.point_at_option(point).filter(|_| key.is_left_button()) {
            session.answer(place, context);
            return Response::Stay;
        }
        let cell = session.layout().cell_at(point);
        let is_for_the_game = cell.is_some() && session.game().rules().has_pointer() && session.takes_actions();
        if let Some(command) =
            session.viewer.hotspots.command_at(point).filter(|_| key.is_left_button() && !is_for_the_game)
        {
            session.play_waiting_turns(context);
            drop(session);
            return self.obey(command, key, context);
        }
        let bindings = &session.assets.bindings;
        let is_bound = bindings.command(key).is_some() || bindings.button(key).is_some() && session.driver.is_person();
        let is_paused = matches!(session.pace.pause, Pause::Asked | Pause::Quiet);
        let tick = session.timeline(self.held_command()).and_then(|timeline| timeline.tick_at(point));
        if let Some(goal) = cell.filter(|_| key.is_left_button() && !is_bound && session.walks_on_a_click()) {
            if session.can_walk_to(goal) {
                session.walk_to(goal, context);
            } else {
                session.viewer.dragging = Some(key.clone());
            }
            return Response::Stay;
        }
        if !is_bound && tick.is_none() {
            session.viewer.dragging = Some(key.clone());
        }
        if !key.is_left_button() || is_bound && !is_paused && tick.is_none() {
            drop(session);
            return self.press(key, false, context);
        }
        session.play_waiting_turns(context);
        match tick {
            Some(tick) => {
                self.deferred.clear();
                session.jump_to(tick, context);
            }
            None => session.inspect(point),
        }
        Response::Stay
    }

    fn lose_focus(&mut self, context: &mut AppContext) {
        self.held = None;
        self.deferred.clear();
        self.session.borrow_mut().step_away(context);
    }
}

impl Screen for GameScreen {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        match event {
            InputEvent::Press(key) => return self.press(key, false, context),
            InputEvent::Shortcut(key) => return self.press(key, true, context),
            InputEvent::Repeat(key) => self.repeat(key),
            InputEvent::Text(_) | InputEvent::Drop(_) => {}
            InputEvent::Wheel(notches) => self.session.borrow_mut().turn_wheel(*notches),
            InputEvent::Release(released) => self.release(released),
            InputEvent::MouseMove(point) => self.move_mouse(*point),
            InputEvent::MouseDown(key, point) => return self.mouse_down(key, *point, context),
            InputEvent::Focus(true) => self.session.borrow_mut().come_back(),
            InputEvent::Focus(false) => self.lose_focus(context),
        }
        Response::Stay
    }

    fn step(&mut self, context: &mut AppContext) {
        let mut session = self.session.borrow_mut();
        if session.loader.watching.has_news(context) {
            session.reload(context);
        }
        session.go_on_comparing(context);
        session.count_frame(context);
        let was_on_the_way = session.travel.goal.is_some();
        session.go_on_travelling(context);
        if let Some(held) = &mut self.held
            && held.repeats(session.clock())
            && !was_on_the_way
        {
            session.travel(held.command, context);
        }
        let is_press_waiting = session.controls.is_waiting() || session.walk.is_some();
        session.pace.advance_glide(is_press_waiting);
        session.go_on_staging(context);
        if self.held.is_none() && !session.is_stopped() {
            session.run_frame(context);
        }
        session.go_on_advising(context);
        drop(session);
        self.act_on_deferred_presses(context);
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        self.session.borrow_mut().draw(self.held_command(), context)
    }

    fn draw_over_pop_ups(&self, list: &mut DrawList, context: &AppContext) {
        self.session.borrow().faults.draw(list, context.exported.is_some());
    }

    fn title(&self) -> Option<String> {
        Some(self.session.borrow().title())
    }

    fn touch_controls(&self) -> TouchControls {
        self.session.borrow().touch_controls()
    }

    fn plays_with_control(&self) -> bool {
        self.session.borrow().assets.bindings.plays_with_control()
    }

    fn width_in_use(&self) -> Option<i32> {
        self.session.borrow().width_in_use()
    }

    fn fixes_window_size(&self) -> Option<String> {
        let session = self.session.borrow();
        let rules = session.game().rules();
        if rules.presentation.window.has_fixed_size { Some(rules.name.clone()) } else { None }
    }

    fn load_options(&self) -> Option<LoadOptions> {
        Some(self.session.borrow().loader.load_options().clone())
    }

    /// From the level picker, which has heard the keys come up.
    fn enter(&mut self, _: &mut AppContext) {
        self.held = None;
        self.session.borrow_mut().come_back();
    }

    fn save_now(&mut self, context: &mut AppContext) {
        self.session.borrow_mut().save_now(context);
    }

    fn leave(&mut self, context: &mut AppContext) {
        let mut session = self.session.borrow_mut();
        session.put_away(context);
        context.mixer.silence();
        let name = session.game().rules().name.clone();
        // The editor may have saved a copy while it lay over this game.
        let new_map = context.left_game.take().filter(|left| left.name == name).and_then(|left| left.new_map);
        context.left_game = Some(LeftGame { name, ruleset: session.loader.load_options().ruleset.clone(), new_map });
    }

    fn set_covered(&mut self, is_covered: bool) {
        self.session.borrow_mut().pace.is_covered = is_covered;
    }
}
