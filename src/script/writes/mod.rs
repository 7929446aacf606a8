//! Finds lost writes: changes that a script makes to a copy, which is then dropped.
//!
//! In Rhai every value is a copy, so `game.items.filter(..).push(1)` changes only a temporary list. Such a script is
//! refused when it loads, with advice on what to write. A changed copy that the script goes on to use is not a lost
//! write, even if it is never stored. Start with `check.rs`.

mod captured_roots;
mod check;
mod methods;
mod misused_results;
mod mutations;
mod origins;
mod reads;
mod this_mutations;

pub use captured_roots::copy_captured_roots;
pub use check::check_writes;
