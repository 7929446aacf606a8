//! Describes the on-screen controls that replace keys on a touch screen.

use serde::Serialize;

use super::event::DeviceKey;
use crate::pack::Gesture;
use crate::view::Rect;
use crate::world::Way;

#[derive(Clone, Debug, PartialEq)]
pub struct TouchControls {
    pub surface: TouchSurface,
    /// The key for each direction, used by swipes and the on-screen D-pad.
    pub ways: Vec<(Way, DeviceKey)>,
    /// The actions that point at a cell, such as dig and flag. A tap on the board uses the selected one.
    pub tools: Vec<TouchTool>,
    /// The actions that have no direction and do not point at a cell, unless the HUD has a button for them.
    pub actions: Vec<TouchButton>,
    /// The commands that are needed during play, such as pause. The others are in the pause menu.
    pub commands: Vec<TouchButton>,
    /// The areas of the HUD's logs, which a drag scrolls.
    pub logs: Vec<Rect>,
}

/// What is on screen, which decides what a swipe or a tap means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchSurface {
    /// A menu, or a pop-up over a game. A drag scrolls it.
    Menu,
    /// A game that is not taking actions, such as a replay or one that has ended.
    InactiveGame,
    /// A paused game, which a direction resumes.
    Paused {
        is_real_time: bool,
    },
    Turns,
    RealTime,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TouchButton {
    pub label: String,
    /// The picture to show instead of the label, which screen readers still get.
    pub icon: Option<TouchIcon>,
    pub effect: TouchEffect,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TouchEffect {
    /// Holds a key down for as long as the finger is on the button.
    Key(DeviceKey),
    /// Sends `InputEvent::ShowWholeBoard`.
    ShowWholeBoard,
}

/// The picture on a touch button. `web/page.html` has a symbol for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum TouchIcon {
    Pause,
    Resume,
    Undo,
    Rewind,
    Hint,
    ZoomOut,
    ZoomIn,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TouchTool {
    pub label: String,
    pub key: DeviceKey,
    pub gesture: Gesture,
}

impl TouchButton {
    pub fn new(label: &str, key: DeviceKey) -> TouchButton {
        TouchButton { label: label.to_owned(), icon: None, effect: TouchEffect::Key(key) }
    }
}

impl TouchControls {
    /// A menu needs no buttons, because it is tapped and scrolled directly.
    pub fn for_menu() -> TouchControls {
        TouchControls {
            surface: TouchSurface::Menu,
            ways: Vec::new(),
            tools: Vec::new(),
            actions: Vec::new(),
            commands: Vec::new(),
            logs: Vec::new(),
        }
    }
}
