//! The functions, properties and constants that scripts see, each declared once.
//!
//! The registration with Rhai, the lint, `gridling.d.rhai` and the tables of `docs/reference/script-api.md` all come from here.

mod area;
mod arguments;
mod board;
mod boards;
mod catalogue;
mod cell;
mod cell_variables;
mod declaration;
mod declared;
mod entity;
mod feedback;
mod game;
mod guard;
mod helpers;
mod keys;
mod manual;
mod namesakes;
mod neighbourhoods;
mod numbers;
mod offers;
mod owner;
mod pointer;
mod random;
mod roles;
mod sight;
mod timers;
mod values;

pub use arguments::Arguments;
pub use boards::board_changers;
pub use catalogue::ScriptApi;
#[cfg(test)]
pub use catalogue::api_sections;
pub use declaration::{Body, Declaration, Form, HelperContext, Parameter};
pub use guard::GUARD;
pub use manual::definitions;
pub use random::RANDOM;
pub use roles::NameRole;
pub use values::api_constants;
