//! The screen on which a game is played, and its pop-ups.

mod acting;
mod cell_inspection;
mod choosing;
mod comparing;
mod controls;
mod cursor;
mod divergence;
mod driver;
mod faults;
mod game_screen;
mod gestures;
mod held_command;
mod help;
mod inspecting;
mod inspection;
mod key_hints;
mod loader;
mod looking;
mod options;
mod overlays;
mod pace;
mod picture;
mod presses;
mod reloading;
mod restarting;
mod saver;
mod saving;
mod session;
mod showing;
mod staging;
mod time_travel;
mod travel;
mod viewer;

pub use game_screen::GameScreen;
pub use options::{GameOrigin, PlayOptions};
