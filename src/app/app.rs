//! The stack of screens, with the main menu at the bottom.

use std::any::Any;
use std::path::Path;

use super::dropped_files::open_dropped;
use super::editor::EditorScreen;
use super::game::GameScreen;
use super::host::CAN_EDIT;
use super::input::{InputEvent, TouchControls, TouchSurface};
#[cfg(test)]
use super::menu::GalleryPage;
use super::menu::{main_menu, open_exported_game};
use super::screen::{AppContext, PopUp, PopUpResponse, Response, Screen, WindowRequest};
use super::settings::report_key_clashes;
use crate::pack::Command;
use crate::play::take_deleted_games_notice;
use crate::source::Report;
use crate::view::DrawList;

/// How often to check whether the store has deleted earlier games to free space.
const FRAMES_BETWEEN_STORAGE_CHECKS: u64 = 30;

/// The interactive program. A host calls `handle` for each event, `step` 60 times a second, and `draw` for each frame.
pub struct App {
    pub context: AppContext,
    top: Box<dyn Screen>,
    /// The screens under `top`, lowest first.
    below: Vec<Box<dyn Screen>>,
    /// The top screen's pop-ups, lowest first. They close when another screen comes to the top.
    pop_ups: Vec<Box<dyn PopUp>>,
    frames: u64,
    pub wants_to_quit: bool,
}

impl App {
    /// Starts in `game`, or in the main menu if that is `None`.
    pub fn new(mut context: AppContext, game: Option<GameScreen>) -> App {
        report_key_clashes(&mut context);
        let top = main_menu(&context);
        let mut app = App { context, top, below: Vec::new(), pop_ups: Vec::new(), frames: 0, wants_to_quit: false };
        match game {
            Some(game) => app.apply(Response::Open(Box::new(game))),
            None => app.top.enter(&mut app.context),
        }
        app
    }

    /// Starts in the exported game, from its save if there is one. Shows the menu if the game fails to load.
    pub fn for_exported_game(mut context: AppContext) -> App {
        let game = open_exported_game(&mut context);
        App::new(context, game)
    }

    pub fn for_editor(context: AppContext, editor: EditorScreen) -> App {
        let mut app = App::new(context, None);
        app.apply(Response::Open(Box::new(editor)));
        app
    }

    /// Opens `game` directly above the main menu. Any game in progress is saved and closed.
    pub fn open_game(&mut self, game: GameScreen) {
        self.apply(Response::OpenOverMenu(Box::new(game)));
    }

    /// Opens a pop-up above the top screen and its other pop-ups.
    pub(super) fn open_pop_up(&mut self, pop_up: Box<dyn PopUp>) {
        self.pop_ups.push(pop_up);
        self.update_covered();
    }

    /// Writes the progress of every open screen to the store.
    pub fn save_now(&mut self) {
        for screen in self.below.iter_mut().chain([&mut self.top]) {
            screen.save_now(&mut self.context);
        }
    }

    /// Closes every screen, calls `change_store`, and then opens the exported game from the changed store.
    pub fn reopen_exported_game<T>(&mut self, change_store: impl FnOnce(&AppContext) -> T) -> T {
        self.close();
        let result = change_store(&self.context);
        self.context.reload_preferences();
        self.below.clear();
        self.put_on_top(main_menu(&self.context));
        if let Some(game) = open_exported_game(&mut self.context) {
            self.apply(Response::Open(Box::new(game)));
        }
        result
    }

    /// Advances the app by 1/60 of a second.
    pub fn step(&mut self) {
        self.context.count_frame();
        self.top.step(&mut self.context);
        self.pop_ups.iter_mut().for_each(|pop_up| pop_up.step());
        if let Some(pop_up) = self.top.take_pop_up(&self.context) {
            self.open_pop_up(pop_up);
        }
        self.frames += 1;
        if self.frames.is_multiple_of(FRAMES_BETWEEN_STORAGE_CHECKS)
            && let Some(notice) = take_deleted_games_notice(&*self.context.store)
        {
            self.context.alert(&notice);
        }
    }

    pub fn draw(&mut self) -> DrawList {
        self.context.drawn_device = self.context.device;
        let mut list = self.top.draw(&self.context);
        for pop_up in &mut self.pop_ups {
            pop_up.arrange(&self.context);
            pop_up.draw(&mut list);
        }
        self.top.draw_over_pop_ups(&mut list);
        self.context.notice.draw(&mut list);
        list
    }

    pub fn title(&self) -> String {
        match (self.top.title(), &self.context.exported) {
            (Some(title), Some(_)) => title,
            (Some(title), None) => format!("{title} - Gridling"),
            (None, Some(bundle)) => bundle.label.title.clone(),
            (None, None) => "Gridling".to_owned(),
        }
    }

    /// The question for which a pop-up awaits typed text. A host with no keyboard asks it in a dialog of its own.
    pub fn text_prompt(&self) -> Option<String> {
        self.pop_ups.last()?.text_prompt()
    }

    /// Whether the game on screen binds Ctrl to an action.
    pub fn binds_control_key(&self) -> bool {
        self.top.binds_control_key()
    }

    /// The top screen's touch controls. Under a pop-up, a finger taps and scrolls as in a menu, but the buttons stay,
    /// so that a page does not change its size.
    pub fn touch_controls(&self) -> TouchControls {
        let mut controls = self.top.touch_controls();
        if !self.pop_ups.is_empty() {
            controls.surface = TouchSurface::Menu;
        }
        controls
    }

    pub fn window_request(&self) -> Option<WindowRequest> {
        self.top.window_request()
    }

    pub fn set_fullscreen(&mut self, is_on: bool) {
        self.context.is_fullscreen = is_on;
        self.context.change_preferences(|preferences, store| preferences.set_fullscreen(is_on, store));
    }

    pub fn handle(&mut self, event: &InputEvent) {
        match event {
            InputEvent::Shortcut(pressed) if pressed.key.name() == "Q" => self.ask_to_quit(),
            InputEvent::Drop(path) => self.open_dropped(path),
            _ => self.dispatch(event),
        }
    }

    /// The top screen, if it is a game.
    pub fn game(&self) -> Option<&GameScreen> {
        (&*self.top as &dyn Any).downcast_ref()
    }

    #[cfg(test)]
    pub fn screen_count(&self) -> usize {
        self.below.len() + 1
    }

    #[cfg(test)]
    pub fn editor(&self) -> Option<&EditorScreen> {
        (&*self.top as &dyn Any).downcast_ref()
    }

    #[cfg(test)]
    pub fn gallery(&self) -> Option<&GalleryPage> {
        (&*self.top as &dyn Any).downcast_ref()
    }

    /// Sets `wants_to_quit`, unless a screen must first warn the player about unsaved work.
    pub fn ask_to_quit(&mut self) {
        self.wants_to_quit = self.may_close_screens();
    }

    /// Whether every screen agrees to be closed. If one does not, it is brought to the top by closing those above it,
    /// so that the player can save the work in it.
    fn may_close_screens(&mut self) -> bool {
        if !self.top.may_close(&mut self.context) {
            return false;
        }
        let Some(index) = self.below.iter_mut().rposition(|screen| !screen.may_close(&mut self.context)) else {
            return true;
        };
        while self.below.len() > index {
            self.apply(Response::Close);
        }
        false
    }

    /// Lets every screen save its progress. The host must call this before it exits.
    pub fn close(&mut self) {
        self.top.leave(&mut self.context);
        for screen in self.below.iter_mut().rev() {
            screen.leave(&mut self.context);
        }
    }

    fn open_dropped(&mut self, path: &Path) {
        if !self.may_close_screens() {
            return;
        }
        let load_options = self.below.iter().chain([&self.top]).rev().find_map(|screen| screen.load_options());
        let opened = open_dropped(path, load_options, &mut self.context);
        if let Some(game) = self.context.warn_if_err(opened) {
            self.open_game(game);
        }
    }

    /// Gives the event to the pop-ups, topmost first, and then to the top screen if they all pass it on.
    fn dispatch(&mut self, event: &InputEvent) {
        if let InputEvent::MouseMove(point) = event {
            self.context.mouse = *point;
        }
        for index in (0..self.pop_ups.len()).rev() {
            self.pop_ups[index].arrange(&self.context);
            match self.pop_ups[index].handle(event, &mut self.context) {
                PopUpResponse::Pass => continue,
                PopUpResponse::Stay => {}
                PopUpResponse::Close => _ = self.pop_ups.remove(index),
                PopUpResponse::CloseWith(response) => {
                    self.pop_ups.remove(index);
                    self.apply(response);
                }
            }
            self.update_covered();
            return;
        }
        self.update_covered();
        let response = self.top.handle(event, &mut self.context);
        self.apply(response);
    }

    fn apply(&mut self, response: Response) {
        match response {
            Response::Command(Command::Fullscreen) => self.set_fullscreen(!self.context.is_fullscreen),
            Response::Command(Command::Mute) => self.context.toggle_mute(),
            Response::Command(Command::Quieter) => self.context.change_volume(-10),
            Response::Command(Command::Louder) => self.context.change_volume(10),
            Response::Command(Command::MusicQuieter) => self.context.change_music_volume(-10),
            Response::Command(Command::MusicLouder) => self.context.change_music_volume(10),
            // Testing the constant lets the compiler leave the editor's code out of a web page.
            Response::Edit(request) if CAN_EDIT => {
                let editor = Report::first_error_of(|report| EditorScreen::open(&request, &mut self.context, report));
                if let Some(editor) = self.context.warn_if_err(editor) {
                    self.apply(Response::Open(Box::new(editor)));
                }
            }
            Response::Stay | Response::Command(_) | Response::Edit(_) => {}
            Response::Open(screen) => {
                let covered = self.put_on_top(screen);
                self.below.push(covered);
            }
            Response::OpenOverMenu(screen) => {
                while !self.below.is_empty() {
                    self.apply(Response::Close);
                }
                self.apply(Response::Open(screen));
            }
            Response::Close => match self.below.pop() {
                Some(screen) => {
                    self.top.leave(&mut self.context);
                    self.put_on_top(screen);
                }
                None => self.wants_to_quit = true,
            },
            Response::OpenPopUp(pop_up) => self.open_pop_up(pop_up),
            Response::InOrder(responses) => responses.into_iter().for_each(|response| self.apply(response)),
            Response::Quit => self.ask_to_quit(),
        }
    }

    /// Replaces the top screen, and returns the old one.
    fn put_on_top(&mut self, screen: Box<dyn Screen>) -> Box<dyn Screen> {
        self.pop_ups.clear();
        self.context.mouse = None;
        self.update_covered();
        let old = std::mem::replace(&mut self.top, screen);
        self.top.enter(&mut self.context);
        old
    }

    fn update_covered(&mut self) {
        self.top.set_covered(!self.pop_ups.is_empty());
    }
}
