//! Tests of mods: how they are found, loaded and combined, and what Gridling reports when one is wrong. Start with
//! `layers.rs`.

mod assets;
mod errors;
mod folders;
mod game_ids;
mod layers;
mod name_clashes;
mod needs;
mod released;
mod screens;
mod sound;
mod template;
mod warnings;
mod zips;

pub use assets::write_custom_sprites;
