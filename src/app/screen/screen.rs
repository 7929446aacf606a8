//! What screens and pop-ups have in common, and what they can ask of the stack.

use std::any::Any;

use super::context::AppContext;
use crate::app::input::{InputEvent, TouchControls};
use crate::edit::EditRequest;
use crate::pack::Command;
use crate::play::LoadOptions;
use crate::view::DrawList;

/// Something that fills the window. Only the topmost screen is drawn, stepped and told of input.
pub trait Screen: Any {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response;

    /// One sixtieth of a second.
    fn step(&mut self, context: &mut AppContext);

    fn draw(&mut self, context: &AppContext) -> DrawList;

    /// For what no pop-up may hide.
    fn draw_over_pop_ups(&self, _: &mut DrawList, _: &AppContext) {}

    fn title(&self) -> Option<String> {
        None
    }

    fn touch_controls(&self) -> TouchControls {
        TouchControls::of_menu()
    }

    /// Whether Ctrl is one of a game's own keys, so that Ctrl+click stays a left click on a Mac.
    fn plays_with_control(&self) -> bool {
        false
    }

    /// How much of its picture's middle has anything in it, if not all.
    fn width_in_use(&self) -> Option<i32> {
        None
    }

    /// The name of its ruleset, if that fixes the size at which the window opens.
    fn fixes_window_size(&self) -> Option<String> {
        None
    }

    /// The game that it is about, which has the first try at a dropped file.
    fn load_options(&self) -> Option<LoadOptions> {
        None
    }

    /// It has become the topmost screen, for the first time or again.
    fn enter(&mut self, _: &mut AppContext) {}

    /// Writes any progress that is not in the store yet.
    fn save_now(&mut self, _: &mut AppContext) {}

    /// Asked before the player closes the screen from outside, as by quitting. A screen that would lose work says so
    /// to the player and answers `false`.
    fn may_close(&mut self, _: &mut AppContext) -> bool {
        true
    }

    /// It is about to be closed, or the app is.
    fn leave(&mut self, _: &mut AppContext) {}

    /// Says whether any pop-up lies over it.
    fn set_covered(&mut self, _: bool) {}
}

pub enum Response {
    Stay,
    /// A command that is not the screen's own business, such as muting the sound.
    Command(Command),
    Open(Box<dyn Screen>),
    /// Closes every screen but the lowest and opens another, so that closing that one leads to the list of games.
    OpenOverMenu(Box<dyn Screen>),
    /// Opens the editor, which can in turn open a game.
    Edit(Box<EditRequest>),
    OpenPopUp(Box<dyn PopUp>),
    Close,
    Quit,
}

/// Something that lies over a screen, and hears of input before it.
pub trait PopUp {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> PopUpResponse;

    fn draw(&self, list: &mut DrawList);

    /// What it wants to have typed, if anything.
    fn question(&self) -> Option<String> {
        None
    }
}

pub enum PopUpResponse {
    Stay,
    /// Hands the event on to what lies below.
    Pass,
    Close,
}
