//! TODO: say what this folder does, and where to start reading.

mod catalogue;
mod choices;
mod level_list;
mod levels;
mod map_lookup;
mod map_set;
mod needed_files;
mod setup;

pub use catalogue::{play_command, rulesets_that_read};
pub use choices::{Choices, MapChoice, MapOrigin};
pub use level_list::LevelList;
pub use map_lookup::{MapLocation, MapLookup};
pub use map_set::{MapSet, RecordedMapSet};
pub use setup::{Setup, SetupPlan};
