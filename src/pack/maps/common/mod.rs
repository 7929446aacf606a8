//! What all map formats share: the `MapFormat` trait (read `map_format.rs` first), the ruleset's legend, the levels
//! that a reader produces, and helpers with which a writer changes only the text that was edited.

mod free_text;
mod legend;
mod level;
mod level_edits;
mod map_format;
mod run_lengths;

pub use free_text::{FreeText, LevelSeparator};
pub use legend::{MapRules, one_character};
pub use level::{ParsedCell, ParsedLevel, ParsedRow, end_of_line, range_in, start_of_line, strip_indents};
pub use level_edits::{TextEdit, apply_edits, row_edits};
pub use map_format::{MapFormat, NewLevel, OldFile};
pub use run_lengths::unpack_runs;
