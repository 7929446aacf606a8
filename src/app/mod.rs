//! Screens on a stack. They need no window, so any host can show them and tests can drive them.

mod best_replay;
mod bindings;
mod context;
mod devices;
mod dialogs;
mod dropping;
mod editing;
mod host;
mod input;
mod levels;
mod menu;
mod menu_frame;
mod mixer;
mod playing;
mod screen;
mod stack;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod text_page;
mod touch_controls;
mod watching;
mod widgets;

pub use context::AppContext;
pub use devices::{FramePacer, MouseButtons, Pacer, Pads, StickAxis, Wheel};
pub use editing::EditorScreen;
pub use host::{FileWatch, Host};
pub use input::{DeviceKey, InputEvent};
pub use mixer::Mixer;
pub use playing::{GameOrigin, GameScreen, PlayOptions};
pub use stack::{App, WindowRequest};
#[cfg(test)]
pub use testing::{device_key, spelt};
pub use touch_controls::{TouchButton, TouchControls, TouchSurface, TouchTool};
