//! The screens and the ways between them. It needs no window, so tests can drive it.

use std::path::PathBuf;

use super::menu::Menu;
use super::{Desk, Session, Stroke};
use crate::pack::Command;
use crate::view::DrawList;

/// What a screen asks for in answer to a key.
pub(super) enum Request {
    Command(Command),
    Play(Box<Session>),
    Quit,
}

enum Screen {
    Menu(Box<Menu>),
    Game(Box<Session>),
}

pub struct App {
    pub(super) desk: Desk,
    screen: Screen,
    /// The menu that the present game was started from, with the choices made there.
    waiting_menu: Option<Box<Menu>>,
    given_mods: Vec<PathBuf>,
    pub fullscreen: bool,
    pub(super) wants_to_quit: bool,
}

impl App {
    /// Starts in a game, or else in the menu.
    pub fn new(desk: Desk, given_mods: Vec<PathBuf>, session: Option<Session>) -> App {
        let screen = session.map_or_else(
            || Screen::Menu(Box::new(Menu::new(&desk, &given_mods))),
            |session| Screen::Game(Box::new(session)),
        );
        App { desk, screen, waiting_menu: None, given_mods, fullscreen: false, wants_to_quit: false }
    }

    /// One sixtieth of a second.
    pub(super) fn step(&mut self) {
        self.desk.count_frame();
        match &mut self.screen {
            Screen::Menu(menu) => menu.step(&mut self.desk),
            Screen::Game(session) => session.step(&mut self.desk),
        }
    }

    pub(super) fn draw(&mut self) -> DrawList {
        let mut list = match &mut self.screen {
            Screen::Menu(menu) => menu.draw(&self.desk),
            Screen::Game(session) => session.draw(),
        };
        self.desk.draw_notice(&mut list);
        list
    }

    pub(super) fn session(&self) -> Option<&Session> {
        if let Screen::Game(session) = &self.screen { Some(session) } else { None }
    }

    pub(super) fn title(&self) -> String {
        self.session().map_or("Gridling".to_owned(), Session::title)
    }

    /// `is_repeat` marks the system's own repeats of a held key.
    pub(super) fn press(&mut self, stroke: Stroke, is_repeat: bool) {
        let request = match &mut self.screen {
            Screen::Menu(menu) => menu.press(&stroke.key, is_repeat, &mut self.desk),
            Screen::Game(_) if is_repeat => None,
            Screen::Game(session) => session.press(stroke, &mut self.desk).map(Request::Command),
        };
        match request {
            Some(Request::Command(Command::Fullscreen)) => self.fullscreen = !self.fullscreen,
            Some(Request::Command(command @ (Command::Mute | Command::Quieter | Command::Louder))) => {
                self.desk.change_sound(command)
            }
            Some(Request::Command(Command::Menu)) => self.open_menu(),
            Some(Request::Play(session)) => {
                if let Screen::Menu(menu) = std::mem::replace(&mut self.screen, Screen::Game(session)) {
                    self.waiting_menu = Some(menu);
                }
            }
            Some(Request::Quit) => self.wants_to_quit = true,
            Some(Request::Command(_)) | None => {}
        }
    }

    pub(super) fn release(&mut self, stroke: &Stroke) {
        if let Screen::Game(session) = &mut self.screen {
            session.release(stroke);
        }
    }

    /// `point` is in the draw list's pixels.
    pub(super) fn click(&mut self, point: (i32, i32)) {
        if let Screen::Game(session) = &mut self.screen {
            session.click(point);
        }
    }

    pub(super) fn set_focus(&mut self, has_focus: bool) {
        if let Screen::Game(session) = &mut self.screen {
            session.set_focus(has_focus, &mut self.desk);
        }
    }

    /// Keeps the game in progress.
    pub(super) fn close(&mut self) {
        if let Screen::Game(session) = &mut self.screen {
            session.put_away(&mut self.desk);
        }
    }

    fn open_menu(&mut self) {
        let Screen::Game(session) = &mut self.screen else { return };
        session.put_away(&mut self.desk);
        self.desk.mixer.silence();
        let mut menu = self.waiting_menu.take().unwrap_or_else(|| Box::new(Menu::new(&self.desk, &self.given_mods)));
        menu.come_back_from(session.recipe(), &session.play().game().rules().name, &self.desk);
        self.screen = Screen::Menu(menu);
    }
}

#[cfg(test)]
mod tests;
