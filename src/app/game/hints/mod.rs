//! Gives the player of a turn-based game the next move of a solution, and warns when the game cannot be won.
//!
//! `hint_finder.rs` runs the solver, and `display.rs` shows what it has found. For "P pause" and the like, see
//! `../draw/key_hints.rs`.

mod display;
mod hint_finder;

pub use display::draw_hint;
pub use hint_finder::{Hint, HintFinder, takes_hints};
