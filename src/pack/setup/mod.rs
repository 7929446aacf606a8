//! Combines `Rules` with what the player chose (a preset, settings, a map and a level) into a `Setup`, from which games
//! start. Start with `setup.rs`, and then `plan.rs`, which builds a setup. `export_files.rs` lists the files that an
//! export of the game takes.

mod choices;
mod export_files;
mod level_list;
mod map_lookup;
mod map_set;
mod plan;
mod setup;
mod suggestions;

pub use choices::{Choices, MapChoice, MapOrigin};
pub use export_files::{is_licence, needed_files};
pub use level_list::LevelList;
pub use map_lookup::{MapLocation, MapLookup};
pub use map_set::{MapSet, RecordedMapSet};
pub use plan::SetupPlan;
pub use setup::Setup;
pub use suggestions::{loadable_rulesets, play_command, rulesets_that_read};
