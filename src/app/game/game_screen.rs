//! Opens a game on screen, and hands its keys and clicks to the routers.

use std::cell::{Ref, RefCell};
use std::rc::Rc;
use std::time::Duration;

#[cfg(test)]
use super::draw::pause_commands;
use super::input::touch_controls;
use super::key_router::KeyRouter;
use super::mouse_router::MouseRouter;
use super::save::Progress;
use super::session::Session;
use super::state::{GameOrigin, NextGame, PlayOptions};
use crate::app::input::{InputEvent, TouchControls};
use crate::app::pop_ups::InitialsPrompt;
use crate::app::screen::{AppContext, ClosedGame, PopUp, Response, Screen, WindowRequest};
use crate::app::widgets::accent_of;
use crate::game::{CompiledGame, Output};
#[cfg(test)]
use crate::pack::Command;
use crate::pack::Setup;
use crate::play::{Initials, LoadOptions, OpenedGame, Play, Replay, ResumedGame};
use crate::source::{Report, Reported};
use crate::view::DrawList;
#[cfg(test)]
use crate::view::{HudPointer, PlacedBoard, Rect};
#[cfg(test)]
use crate::world::Cell;

pub struct GameScreen {
    /// Shared with the help pop-up, so that it follows a reload, and with the level picker.
    session: Rc<RefCell<Session>>,
    keys: KeyRouter,
}

impl From<Session> for GameScreen {
    fn from(session: Session) -> GameScreen {
        let session = Rc::new(RefCell::new(session));
        GameScreen { keys: KeyRouter::new(session.clone()), session }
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

    /// Loads a game that the player has chosen, and starts it on a fair seed unless it was exported with one.
    pub fn start(options: &LoadOptions, context: &mut AppContext, report: &mut Report) -> Result<Self, Reported> {
        let compiled = options.load(report)?;
        report.extend(compiled.lint().into_warnings());
        let defaults = PlayOptions::host_defaults(context);
        let lasting = context.lasting_start(&compiled.setup);
        let started = context.start_game(&compiled, defaults.seed, &lasting);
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
            context.notice.show("You are watching a replay.");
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

    /// The command of the pause menu's highlighted button, if that menu shows.
    #[cfg(test)]
    pub fn pause_menu_focus(&self) -> Option<Command> {
        let session = self.session.borrow();
        let view = session.view();
        if view.shows_pause_menu() { Some(pause_commands(&view.status())[view.pace.focused_button()].0) } else { None }
    }

    /// The hovered cell and the HUD's marked buttons in the latest frame.
    #[cfg(test)]
    pub fn pointing(&self) -> (Option<Cell>, HudPointer) {
        let session = self.session.borrow();
        let view = session.view();
        (view.viewport.frame().hovered, view.input.hud_pointer(view.viewport))
    }

    /// The areas of the engine's panel and of the HUD's items in the latest frame.
    #[cfg(test)]
    pub fn panel_and_hud(&self) -> (Option<Rect>, Vec<Rect>) {
        let session = self.session.borrow();
        let viewport = session.view().viewport;
        (viewport.hit_areas.panel, viewport.frame().hud.fixed_areas().collect())
    }

    /// The part of the latest frame that the HUD and the key hints leave for the board.
    #[cfg(test)]
    pub fn stage(&self) -> Rect {
        self.session.borrow().view().viewport.frame().stage
    }

    pub fn slowest_rewind(&self) -> Duration {
        self.session.borrow().view().rewinder.slowest_rewind()
    }

    fn mouse_router(&mut self) -> MouseRouter<'_> {
        MouseRouter { session: &self.session, keys: &mut self.keys }
    }
}

impl Screen for GameScreen {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        match event {
            InputEvent::Press(key) => return self.keys.key_down(key, false, context),
            InputEvent::Shortcut(key) => return self.keys.key_down(key, true, context),
            InputEvent::MouseDown(key, point) => return self.mouse_router().mouse_down(key, *point, context),
            InputEvent::Repeat(key) => self.keys.key_repeat(key),
            InputEvent::Release(key) => self.session.borrow_mut().release_key(key),
            InputEvent::MouseMove(point) => self.mouse_router().mouse_move(*point),
            InputEvent::Wheel(notches) => self.mouse_router().turn_wheel(*notches),
            InputEvent::Scroll(pixels) => {
                self.session.borrow_mut().with_input(|_, context| context.viewport.drag_log(*pixels, context.shown));
            }
            InputEvent::ShowWholeBoard => {
                self.session.borrow_mut().with_input(|_, context| context.viewport.show_whole_board())
            }
            InputEvent::Focus(true) => self.enter(context),
            InputEvent::Focus(false) => {
                self.keys.drop_deferred();
                self.session.borrow_mut().suspend(context);
            }
            InputEvent::Text(_) | InputEvent::Drop(_) => {}
        }
        Response::Stay
    }

    fn step(&mut self, context: &mut AppContext) {
        self.session.borrow_mut().step(context);
        self.keys.route_deferred(context);
    }

    fn take_pop_up(&mut self, context: &AppContext) -> Option<Box<dyn PopUp>> {
        let status = self.session.borrow().status();
        if status.shows_pack_screen {
            // A message from the game's last turn is read first, however long that takes.
            return None;
        }
        let unsigned = |progress: &mut Progress, play: &Play| progress.scoreboard.take_unsigned(play, &status);
        let (rank, score) = self.session.borrow_mut().with_progress(unsigned)?;
        let (heading, session) = (score.describe_at(rank), self.session.clone());
        let accent = accent_of(session.borrow().game().rules());
        let sign = move |initials: Initials, context: &mut AppContext| {
            session
                .borrow_mut()
                .with_progress(|progress, play| progress.scoreboard.sign(&score, initials, play, context));
        };
        Some(Box::new(InitialsPrompt::new(heading, accent, context, Box::new(sign))))
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        self.session.borrow_mut().draw(context)
    }

    fn draw_over_pop_ups(&self, list: &mut DrawList) {
        let session = self.session.borrow();
        session.view().errors.draw(list, &session.status());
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

    fn enter(&mut self, context: &mut AppContext) {
        let mut session = self.session.borrow_mut();
        session.pace_mut().regain_focus();
        // The player may have changed keys in the settings, which lay over the game.
        session.with_input(|input, shown| input.rebind(shown.game, context));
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
