//! TODO: say what this folder does, and where to start reading.

mod choices;
mod level_list;
mod map_lookup;
mod map_set;
mod needed_files;
mod setup;
mod suggestions;

pub use choices::{Choices, MapChoice, MapOrigin};
pub use level_list::LevelList;
pub use map_lookup::{MapLocation, MapLookup};
pub use map_set::{MapSet, RecordedMapSet};
pub use needed_files::is_licence;
pub use setup::{Setup, SetupPlan};
pub use suggestions::{play_command, rulesets_that_read};
