//! The functions, properties and constants that scripts see, each declared once.
//!
//! The registration with Rhai, the lint, `gridling.d.rhai` and the tables of `docs/reference/script-api.md` all come from here.

mod board;
mod catalogue;
mod declare;
mod game;
mod general;
mod manual;
mod namesakes;

pub use catalogue::ScriptApi;
#[cfg(test)]
pub use catalogue::api_sections;
pub use declare::{Arguments, Body, Declaration, Form, HelperContext, NameRole, Parameter};
pub use game::{RANDOM, board_changers};
pub use general::{GUARD, api_constants};
pub use manual::definitions;
