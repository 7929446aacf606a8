//! The screens, driven by keys, without a window.

mod model;
mod pointing;
mod progress;
mod screens;
