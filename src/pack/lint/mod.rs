//! The warnings that `gridling check` gives about a pack that loads: things that collide, that nothing reads, or that
//! will look wrong. Start with `ruleset.rs`. Warnings about scripts are in `script/lint/`.

mod assets;
mod hud;
mod letter_case;
mod mod_files;
mod ruleset;
mod tunes;
mod unused_media;
mod unused_names;
mod unused_sprites;
mod used_names;

pub use assets::{lint_characters, lint_image_sizes};
pub use ruleset::lint_ruleset;
pub use unused_names::words_used_elsewhere;
pub use used_names::names_used_by;
