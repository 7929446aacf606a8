//! TODO: say what this folder does, and where to start reading.

mod actions;
mod carry;
mod clock;
mod commands;
mod fair_start;
mod inheritance;
mod keys;
mod kinds;
mod layer_names;
mod name_clashes;
mod settings;
mod solver;
mod variables;
mod vocabulary;

pub use actions::{Action, Gesture};
pub use carry::Carry;
pub use clock::Clock;
pub use commands::{Command, Features};
pub use fair_start::FairStart;
pub use keys::Key;
pub use kinds::{BoardLayerId, Kind, Kinds, Reaction};
pub use name_clashes::check_name_clashes;
pub use settings::{
    Number, Preset, Setting, SettingId, SettingType, SettingValue, Settings, read_preset, to_six_places,
};
pub use solver::{Heuristics, SolverRules};
pub use variables::{
    CellVariable, CellVariables, Variables, cell_variable_among, read_value, read_variable, variable_among,
};
pub use vocabulary::{Placeholders, TextPiece};
