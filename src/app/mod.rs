//! The interactive program, as a stack of screens. It needs no window, so any host can show it and tests can drive it.
//!
//! Start with `app.rs`, which hosts call, and then `screen/`, which defines a screen. The screens are in `menu/`,
//! `levels/`, `game/` and `editor/`. They are built from `page/`, `pop_ups/` and `widgets/`, and reach the outside
//! through `input/` and `host/`.

mod app;
mod dropped_files;
mod editor;
mod game;
mod host;
mod input;
mod levels;
mod menu;
mod page;
mod pop_ups;
mod screen;
mod settings;
#[cfg(test)]
mod test_workshop;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod widgets;

pub use app::App;
pub use editor::EditorScreen;
pub use game::{GameOrigin, GameScreen, PlayOptions, draw_default_key_hints, footer_height, passing_instruction};
pub use host::{
    ExampleMod, ExportForm, ExportOutcome, ExportRequest, FileWatch, FramePacer, Host, Mixer, NewPack, Pacer, PackBase,
    Workshop,
};
pub use input::{
    DeviceKey, InputDevice, InputEvent, MouseButtons, Pads, StickAxis, TouchButton, TouchControls, TouchEffect,
    TouchIcon, TouchSurface, TouchTool, Wheel,
};
pub use screen::{AppContext, WindowRequest};
#[cfg(test)]
pub use testing::{device_key, format_events, game_on};
