//! Finds the writes that would vanish.
//!
//! In Rhai every value is a copy, so `game.items.filter(..).push(1)` changes a temporary list that is then dropped.
//! This folder refuses such a script when it loads, and says what to write. A changed copy that the
//! script goes on to use is no lost write, even if it is never stored. Start with `check.rs`.

mod callers;
mod captured_roots;
mod check;
mod findings;
mod methods;
mod mutations;
mod origins;
mod reads;
mod results;

pub use captured_roots::copy_captured_roots;
pub use check::check_writes;
