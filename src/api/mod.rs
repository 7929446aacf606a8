//! The library's public types, which the solver and simulation play their games through. All that is `pub` in them is
//! promised for good.

mod action;
mod error;
mod game;
mod outcome;
mod pack;
mod picture;
mod reading;
mod state;

pub use action::Action;
pub use error::Error;
pub use game::Game;
pub use outcome::Outcome;
pub use pack::Pack;
pub use picture::Picture;
pub use state::State;
