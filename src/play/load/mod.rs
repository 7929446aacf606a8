//! TODO: say what this folder does, and where to start reading.

mod bundle;
mod level_catalogue;
mod load_options;
mod ruleset_hints;

pub use bundle::{Bundle, BundleLabel};
pub use level_catalogue::LevelCatalogue;
pub use load_options::{LoadOptions, bots, is_ruleset_path};
