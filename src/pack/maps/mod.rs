//! Reads and writes map files, which have one character for each cell.
//!
//! Each format implements `MapFormat` (`common/map_format.rs`) and is listed in `formats.rs`: start with those two.
//! A game reads a file as a `Collection` and takes a `Map` from that. The editor rewrites a file through `MapFile`.

mod common;
mod formats;
mod map;
mod map_file;
mod migration;
mod plain;
mod slc;
mod sok;
#[cfg(test)]
mod tests;

pub use common::{DataField, DataFields, LevelData, MapFormat, MapRules, NewLevel, parse_character, unpack_runs};
pub use formats::{new_map_template, spans_of_data, stray_data};
pub use map::{Collection, LevelRows, Map};
pub use map_file::MapFile;
pub use migration::migrate_format_1_map;
