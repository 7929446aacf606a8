//! TODO: say what this folder does, and where to start reading.

mod assets;
mod letter_case;
mod mod_files;
mod ruleset;
mod unused_media;
mod unused_names;
mod used_names;

pub use assets::{review_characters, review_image_sizes};
pub use ruleset::advise;
pub use unused_names::words_used_elsewhere;
