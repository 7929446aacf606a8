//! A modder's tools over a game: the debug overlay, and the panels that explain an entity, a cell or a change of rules.
//!
//! Start at `inspector.rs`, the component that a session holds. Each of the other files draws one panel.

mod divergence;
mod entity_panel;
mod inspector;

pub use divergence::Divergence;
pub use inspector::{InspectTarget, Inspector};
