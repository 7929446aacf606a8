//! The functions, properties and constants that scripts see, each declared once.
//!
//! The registration with Rhai, compiled calls, the lint, `gridling.d.rhai` and the manual's tables all come from these
//! declarations. Start with `catalogue.rs`, which lists them. `board/cell.rs` has typical examples.

mod board;
mod catalogue;
mod declare;
mod game;
mod general;
mod manual;
mod shadowing;

pub use catalogue::ScriptApi;
#[cfg(test)]
pub use catalogue::api_sections;
pub use declare::{ApiBody, Arguments, Declaration, Form, HelperContext, NameRole, Parameter};
pub use game::{RANDOM, board_changing_methods};
pub use general::{GUARD, api_constants};
pub use manual::definitions;
