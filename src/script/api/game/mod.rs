//! TODO: say what this folder does, and where to start reading.

pub mod board_changes;
pub mod declared;
pub mod entity;
pub mod feedback;
pub mod game;
pub mod keys;
pub mod offers;
pub mod pointer;
pub mod random;
pub mod timers;

pub use board_changes::board_changers;
pub use random::RANDOM;
