//! Finds out whether a level can be played, whether it can be won, and how often a bot wins it. Start with `review.rs`.

mod review;
mod validation;

pub use review::{LevelReview, Solvability, WinRate};
pub use validation::LevelProblem;
