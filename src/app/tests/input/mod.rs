//! Tests of how keys, gamepads and the mouse control a game. Start with `keyboard.rs`.

mod camera;
mod first_input;
mod helpers;
mod hover;
mod hud_buttons;
mod keyboard;
mod offer_panels;
mod offers;
mod pointer;
mod rebinding;
