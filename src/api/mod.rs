//! The library's public types. The solver and `simulate` also play their games through them.
//!
//! Everything that is `pub` here must keep working in later versions. Start at `game.rs`.

mod action;
mod error;
mod game;
mod pack;
mod snapshot;

pub use action::Action;
pub use error::Error;
pub use game::Game;
pub use pack::Pack;
pub use snapshot::{Outcome, Picture, State};
