//! A game as a zip, a program or a page.

mod build_paths;
mod identity;
mod licences;
mod mod_zip;
mod packing;
mod page;
mod player;
mod player_compression;
mod player_source;
mod program;
mod recognising;
mod zip_file;

pub use identity::{EarlierExport, Evidence, ExportedFiles, random_id};
pub use mod_zip::zip_of_mod;
pub use packing::pack;
pub use page::page_of;
pub use player_compression::compressed_player;
pub use program::{own_bundle, program_of, read_licences};
pub use recognising::{bundle_in, is_an_export};
