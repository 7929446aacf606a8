//! Combines `Rules` with what the player chose (a preset, settings, a map and a level) into a `Setup`, from which games
//! start. Read `setup.rs` first, and then `choices.rs`.

mod choices;
mod export_files;
mod level_list;
mod map_lookup;
mod map_set;
mod setup;
mod suggestions;

pub use choices::{Choices, MapChoice, MapOrigin};
pub use export_files::{is_licence, needed_files};
pub use level_list::LevelList;
pub use map_lookup::{MapLocation, MapLookup};
pub use map_set::{MapSet, RecordedMapSet};
pub use setup::{Setup, SetupPlan};
pub use suggestions::{loadable_rulesets, play_command, rulesets_that_read};
