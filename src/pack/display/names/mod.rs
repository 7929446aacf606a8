//! Resolves the kinds, variables and settings that the fields of `display/` name. Start at `placeholders.rs`.

mod lenient_names;
mod placeholders;

pub use lenient_names::LenientNames;
pub use placeholders::{Placeholders, StarsPiece, TextPiece};
