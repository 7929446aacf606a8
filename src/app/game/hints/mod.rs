//! Suggests a move to the player of a turn-based game, and warns when the game cannot be won.
//!
//! `hint_finder.rs` asks the pack or runs the solver. `text.rs` puts what it has found into words, and `marks.rs` draws
//! it on the board. For "P pause" and the like, see `../draw/key_hints.rs`.

mod hint_finder;
mod marks;
mod text;

pub use hint_finder::{Hint, HintFinder, takes_hints};
pub use marks::draw_hint_marks;
pub use text::draw_hint_text;
