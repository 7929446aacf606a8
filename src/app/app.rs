//! The stack of screens, with the menu at the bottom.

use std::any::Any;
use std::path::Path;

use super::dropped_files::open_dropped;
use super::editor::EditorScreen;
use super::game::GameScreen;
use super::host::CAN_EDIT;
use super::input::{InputEvent, TouchControls};
use super::menu::{GamesPage, open_exported_game};
use super::screen::{AppContext, PopUp, PopUpResponse, Response, Screen};
use crate::pack::Command;
use crate::play::{WindowChoice, WindowSize, take_deleted_games_notice};
use crate::source::Report;
use crate::view::DrawList;

/// How often the store is asked whether it had to delete earlier games.
const FRAMES_BETWEEN_STORAGE_CHECKS: u64 = 30;

pub struct App {
    pub context: AppContext,
    top: Box<dyn Screen>,
    /// Lowest first.
    below: Vec<Box<dyn Screen>>,
    /// Those of the top screen, lowest first. They close when another screen comes to the top.
    pop_ups: Vec<Box<dyn PopUp>>,
    frames: u64,
    pub fullscreen: bool,
    pub wants_to_quit: bool,
}

/// What the top screen would like of the window.
#[derive(Clone, PartialEq, Eq)]
pub struct WindowRequest {
    /// Its width and height.
    pub picture: (u32, u32),
    /// The ruleset that fixes the window at that size. The player's own size is then kept for it alone.
    pub fixed_by: Option<String>,
}

impl App {
    /// Starts in a game, or else in the menu.
    pub fn new(context: AppContext, game: Option<GameScreen>) -> App {
        let menu = Box::new(GamesPage::new(&context));
        let fullscreen = context.preferences.window.fullscreen;
        let mut app = App {
            context,
            top: menu,
            below: Vec::new(),
            pop_ups: Vec::new(),
            frames: 0,
            fullscreen,
            wants_to_quit: false,
        };
        match game {
            Some(game) => app.obey(Response::Open(Box::new(game))),
            None => app.top.enter(&mut app.context),
        }
        app
    }

    /// Starts in the exported game: where it was left, or else afresh. One that does not load leaves the menu on show.
    pub fn of_exported_game(mut context: AppContext) -> App {
        let game = open_exported_game(&mut context);
        App::new(context, game)
    }

    /// Starts in the editor.
    pub fn of_editor(context: AppContext, editor: EditorScreen) -> App {
        let mut app = App::new(context, None);
        app.obey(Response::Open(Box::new(editor)));
        app
    }

    /// Closes the game in progress, which is kept.
    pub fn open_game(&mut self, game: GameScreen) {
        self.obey(Response::OpenOverMenu(Box::new(game)));
    }

    /// Writes the progress of every open screen to the store.
    pub fn save_now(&mut self) {
        for screen in self.below.iter_mut().chain([&mut self.top]) {
            screen.save_now(&mut self.context);
        }
    }

    /// Closes every screen, lets `change_store` change what is stored, and opens the exported game as that leaves it.
    pub fn reopen_exported_game<T>(&mut self, change_store: impl FnOnce(&AppContext) -> T) -> T {
        self.close();
        let result = change_store(&self.context);
        self.context.reload_preferences();
        self.below.clear();
        self.put_on_top(Box::new(GamesPage::new(&self.context)));
        if let Some(game) = open_exported_game(&mut self.context) {
            self.obey(Response::Open(Box::new(game)));
        }
        result
    }

    /// One sixtieth of a second.
    pub fn step(&mut self) {
        self.context.notice.count_frame();
        self.top.step(&mut self.context);
        self.frames += 1;
        if self.frames.is_multiple_of(FRAMES_BETWEEN_STORAGE_CHECKS)
            && let Some(notice) = take_deleted_games_notice(&*self.context.store)
        {
            self.context.alert(&notice);
        }
    }

    pub fn draw(&mut self) -> DrawList {
        let mut list = self.top.draw(&self.context);
        for pop_up in &self.pop_ups {
            pop_up.draw(&mut list);
        }
        self.top.draw_over_pop_ups(&mut list, &self.context);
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

    /// How much of the picture's middle a narrow screen has to show.
    pub fn width_in_use(&self) -> Option<i32> {
        self.top.width_in_use().filter(|_| self.context.notice.is_brief())
    }

    /// What it waits to have typed, for a host with no keyboard at hand.
    pub fn question(&self) -> Option<String> {
        self.pop_ups.last()?.question()
    }

    /// Whether the game on screen has Ctrl among its own keys.
    pub fn plays_with_control(&self) -> bool {
        self.top.plays_with_control()
    }

    pub fn touch_controls(&self) -> TouchControls {
        self.top.touch_controls()
    }

    /// `list` is what `draw` has just given.
    pub fn window_wish(&self, list: &DrawList) -> WindowRequest {
        WindowRequest { picture: (list.width as u32, list.height as u32), fixed_by: self.top.fixes_window_size() }
    }

    pub fn window_choice(&self) -> &WindowChoice {
        &self.context.preferences.window
    }

    /// The size that the player gave the window for such a screen.
    pub fn chosen_size(&self, wish: &WindowRequest) -> Option<WindowSize> {
        match &wish.fixed_by {
            Some(ruleset) => self.window_choice().sizes.get(ruleset).copied(),
            None => self.window_choice().size,
        }
    }

    pub fn choose_size(&mut self, wish: &WindowRequest, size: WindowSize) {
        self.context.remember(|preferences, store| preferences.choose_size(wish.fixed_by.as_deref(), size, store));
    }

    pub fn choose_maximised(&mut self, is_on: bool) {
        self.context.remember(|preferences, store| preferences.choose_maximised(is_on, store));
    }

    pub fn choose_fullscreen(&mut self, is_on: bool) {
        self.fullscreen = is_on;
        self.context.remember(|preferences, store| preferences.choose_fullscreen(is_on, store));
    }

    pub fn handle(&mut self, event: &InputEvent) {
        match event {
            InputEvent::Shortcut(pressed) if pressed.key.name() == "Q" => return self.obey(Response::Quit),
            InputEvent::Drop(path) => return self.open_dropped(path),
            InputEvent::MouseMove(point) => self.context.mouse = *point,
            _ => {}
        }
        let is_passed = self.offer_to_pop_ups(event);
        self.tell_if_covered();
        if is_passed {
            let response = self.top.handle(event, &mut self.context);
            self.obey(response);
        }
    }

    /// The game that is being played, if that is the top screen.
    pub fn game(&self) -> Option<&GameScreen> {
        (&*self.top as &dyn Any).downcast_ref()
    }

    #[cfg(test)]
    pub fn editor(&self) -> Option<&EditorScreen> {
        (&*self.top as &dyn Any).downcast_ref()
    }

    /// Quits at the player's wish, unless a screen has to warn them first.
    pub fn ask_to_quit(&mut self) {
        self.wants_to_quit = self.may_close_screens();
    }

    /// If a screen objects to being closed, those above it are closed, so that the player can save the work in it.
    fn may_close_screens(&mut self) -> bool {
        if !self.top.may_close(&mut self.context) {
            return false;
        }
        let Some(index) = self.below.iter_mut().rposition(|screen| !screen.may_close(&mut self.context)) else {
            return true;
        };
        while self.below.len() > index {
            self.obey(Response::Close);
        }
        false
    }

    /// To be called before the host ends, so that the game in progress is kept.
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

    /// Says whether they all passed it on.
    fn offer_to_pop_ups(&mut self, event: &InputEvent) -> bool {
        for at in (0..self.pop_ups.len()).rev() {
            match self.pop_ups[at].handle(event, &mut self.context) {
                PopUpResponse::Pass => {}
                PopUpResponse::Stay => return false,
                PopUpResponse::Close => {
                    self.pop_ups.remove(at);
                    return false;
                }
            }
        }
        true
    }

    fn obey(&mut self, response: Response) {
        match response {
            Response::Command(Command::Fullscreen) => self.choose_fullscreen(!self.fullscreen),
            Response::Command(command @ (Command::Mute | Command::Quieter | Command::Louder)) => {
                self.context.change_sound(command)
            }
            Response::Command(Command::MusicQuieter) => self.context.change_music_volume(-10),
            Response::Command(Command::MusicLouder) => self.context.change_music_volume(10),
            // The constant keeps the editor's code out of a page.
            Response::Edit(request) if CAN_EDIT => {
                let editor = Report::first_error_of(|report| EditorScreen::open(&request, &mut self.context, report));
                if let Some(editor) = self.context.warn_if_err(editor) {
                    self.obey(Response::Open(Box::new(editor)));
                }
            }
            Response::Stay | Response::Command(_) | Response::Edit(_) => {}
            Response::Open(screen) => {
                let covered = self.put_on_top(screen);
                self.below.push(covered);
            }
            Response::OpenOverMenu(screen) => {
                while !self.below.is_empty() {
                    self.obey(Response::Close);
                }
                self.obey(Response::Open(screen));
            }
            Response::Close => match self.below.pop() {
                Some(screen) => {
                    self.top.leave(&mut self.context);
                    self.put_on_top(screen);
                }
                None => self.wants_to_quit = true,
            },
            Response::OpenPopUp(pop_up) => {
                self.pop_ups.push(pop_up);
                self.tell_if_covered();
            }
            Response::Quit => self.ask_to_quit(),
        }
    }

    /// Gives the screen that was there.
    fn put_on_top(&mut self, screen: Box<dyn Screen>) -> Box<dyn Screen> {
        self.pop_ups.clear();
        self.context.mouse = None;
        self.tell_if_covered();
        let old = std::mem::replace(&mut self.top, screen);
        self.top.enter(&mut self.context);
        old
    }

    fn tell_if_covered(&mut self) {
        self.top.set_covered(!self.pop_ups.is_empty());
    }
}
