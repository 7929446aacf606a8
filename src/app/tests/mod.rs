//! The screens, driven by keys, without a window.

mod choosing;
mod dealing;
mod drafts;
mod duelling;
mod editing;
mod effects;
mod exported;
mod hints;
mod levels;
mod looking;
mod mouse;
mod music;
mod pointing;
mod progress;
mod screens;
