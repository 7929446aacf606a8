//! Tests of how keys, gamepads and the mouse control a game. Start with `keyboard.rs`.

mod camera;
mod keyboard;
mod offers;
mod pointer;
