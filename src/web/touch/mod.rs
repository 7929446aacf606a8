//! Converts touches to the keys and clicks that the app knows.
//!
//! Start with `gestures.rs`, for fingers on the picture. `buttons.rs` is for the page's own buttons beside it.

mod buttons;
mod context;
mod gestures;
mod scroller;
#[cfg(test)]
mod tests;

pub use buttons::{ButtonAppearance, PageButtons};
pub use context::TouchContext;
pub use gestures::GestureRecogniser;
