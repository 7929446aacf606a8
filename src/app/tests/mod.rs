//! The screens, driven by keys, without a window.

mod model;
mod progress;
mod screens;
