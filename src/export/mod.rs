//! Writes a game as a zip, a program or a web page.
//!
//! Start at `bundle.rs`, which packs the game's files. `program.rs` appends that bundle to a copy of this binary, and
//! `page.rs` puts it beside the WebAssembly engine from `player.rs`. `mod_zip.rs` needs no bundle.

mod build_paths;
mod bundle;
mod detection;
mod identity;
mod mod_zip;
mod page;
mod player;
mod program;
mod zip_file;

pub use bundle::pack_game;
pub use detection::{bundle_in, is_an_export};
pub use identity::{EarlierExport, ExportedFiles, MatchEvidence, random_id};
pub use mod_zip::zip_of_mod;
pub use page::build_page;
pub use player::compressed_player;
pub use program::{build_program, own_bundle, read_licences};
