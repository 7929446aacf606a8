//! TODO: say what this folder does, and where to start reading.

pub mod guard;
pub mod helpers;
pub mod values;

pub use guard::GUARD;
pub use values::{Constant, api_constants};
