//! The inputs of a game's ticks: `log.rs` stores them, and `words.rs` reads and writes them as text.

mod log;
mod words;

pub use log::InputLog;
pub use words::{InputOrigin, format_words, off_the_board, parse_inputs, word_of_tick};
