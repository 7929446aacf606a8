//! The `Screen` and `PopUp` traits, and the responses by which they open and close each other.

use std::any::Any;

use super::context::AppContext;
use crate::app::input::{InputEvent, TouchControls};
use crate::edit::EditRequest;
use crate::pack::Command;
use crate::play::LoadOptions;
use crate::view::DrawList;

/// A view that fills the window, such as a menu page or a game. Only the top screen is drawn, stepped and given input.
pub trait Screen: Any {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response;

    /// Advances the screen by 1/60 of a second.
    fn step(&mut self, _: &mut AppContext) {}

    /// A pop-up that the screen wants to open by itself, and not in answer to an event. It is asked after each `step`.
    fn take_pop_up(&mut self, _: &AppContext) -> Option<Box<dyn PopUp>> {
        None
    }

    fn draw(&mut self, context: &AppContext) -> DrawList;

    /// Draws anything that a pop-up must not hide, such as an error.
    fn draw_over_pop_ups(&self, _: &mut DrawList) {}

    fn title(&self) -> Option<String> {
        None
    }

    fn touch_controls(&self) -> TouchControls {
        TouchControls::for_menu()
    }

    /// Whether the screen's game binds Ctrl to an action. If so, Ctrl+click stays a left click on a Mac.
    fn binds_control_key(&self) -> bool {
        false
    }

    /// The size of window that the screen would like to open in. With `None`, it fits any ordinary window.
    fn window_request(&self) -> Option<WindowRequest> {
        None
    }

    /// The game that the screen shows or has selected. A dropped map or mod is tried with this game first.
    fn load_options(&self) -> Option<LoadOptions> {
        None
    }

    /// Called whenever the screen becomes the top one, including when a screen above it closes.
    fn enter(&mut self, _: &mut AppContext) {}

    /// Writes any progress that is not in the store yet.
    fn save_now(&mut self, _: &mut AppContext) {}

    /// Called before the screen is closed from outside, as by quitting. A screen that would lose work warns the player
    /// and returns `false`.
    fn may_close(&mut self, _: &mut AppContext) -> bool {
        true
    }

    /// Called just before the screen is closed or the app exits.
    fn leave(&mut self, _: &mut AppContext) {}

    /// Tells the screen whether a pop-up is open above it.
    fn set_covered(&mut self, _: bool) {}
}

/// The size that a game asks for when the window opens with it.
pub struct WindowRequest {
    /// The ruleset's `window.width` and `window.height`, in logical pixels.
    pub picture_size: (u32, u32),
    /// The ruleset that fixes the window's size, if any. If the player resizes it, that is saved for this ruleset only.
    pub fixed_by: Option<String>,
}

/// What a screen asks the `App` to do after an input event.
pub enum Response {
    Stay,
    /// Runs a command that works on every screen, such as muting the sound.
    Command(Command),
    Open(Box<dyn Screen>),
    /// Closes every screen above the main menu, and then opens this one.
    OpenOverMenu(Box<dyn Screen>),
    /// Opens the editor, which can in turn open a game.
    Edit(Box<EditRequest>),
    OpenPopUp(Box<dyn PopUp>),
    /// Carries out several responses, one after another.
    InOrder(Vec<Response>),
    Close,
    Quit,
}

/// A dialog or panel above a screen. It gets each input event before the screen does.
pub trait PopUp {
    /// Lays the pop-up out for the screen and the device in use. It is called before each `handle` and each `draw`.
    fn arrange(&mut self, _: &AppContext) {}

    /// Advances the pop-up by 1/60 of a second.
    fn step(&mut self) {}

    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> PopUpResponse;

    fn draw(&self, list: &mut DrawList);

    /// The question for which the pop-up awaits typed text, if any.
    fn text_prompt(&self) -> Option<String> {
        None
    }
}

pub enum PopUpResponse {
    Stay,
    /// Passes the event on to the pop-up or screen below.
    Pass,
    Close,
    /// Closes the pop-up, and then responds as its screen could, for example by opening another pop-up.
    CloseWith(Response),
}
