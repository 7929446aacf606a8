//! What all map formats share: the `MapFormat` trait (read `map_format.rs` first), the ruleset's legend, the levels
//! that a reader produces, and helpers with which a writer changes only the text that was edited.

mod legend;
mod level;
mod level_data;
mod map_format;
mod rewriting;

pub use legend::{MapRules, parse_character, unpack_runs};
pub use level::{
    ParsedCell, ParsedLevel, ParsedRow, WrittenDatum, end_of_line, range_in, start_of_line, strip_indents,
};
pub use level_data::{DataField, DataFields, LevelData};
pub use map_format::{MapFormat, NewLevel, OldFile};
pub use rewriting::{FreeText, LevelSeparator, TextEdit, apply_edits, row_edits};
