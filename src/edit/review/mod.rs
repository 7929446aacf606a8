//! Finds out whether a level can be played, whether it can be won, and how often a bot wins it. Start with `review.rs`.

mod review;
mod validation;
mod win_rate;

pub use review::{LevelReview, Solvability};
pub use validation::LevelProblem;
pub use win_rate::WinRate;
