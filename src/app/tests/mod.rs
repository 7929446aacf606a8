//! The screens, driven by keys, without a window.

mod choosing;
mod looking;
mod model;
mod music;
mod pointing;
mod progress;
mod screens;
