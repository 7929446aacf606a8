//! The part of the API that reads and changes the game: entities, input, levels, timers and random numbers, and the
//! properties that a ruleset adds. Start with `game.rs`.

pub mod entity;
pub mod feedback;
pub mod game;
pub mod input;
pub mod levels;
pub mod random;
pub mod ruleset_properties;
pub mod timers;

pub use levels::board_changing_methods;
pub use random::RANDOM;
