//! TODO: say what this folder does, and where to start reading.

mod actions;
mod board;
mod commands;
mod inheritance;
mod keys;
mod kinds;
mod progress;
mod settings;
mod variables;

pub use actions::{Action, Gesture};
pub use board::Clock;
pub use commands::{Command, Features};
pub use keys::Key;
pub use kinds::{BoardLayerId, Kind, Kinds, Reaction};
pub use progress::{Carry, FairStart};
pub use settings::{
    Number, Preset, Setting, SettingId, SettingType, SettingValue, Settings, read_preset, to_six_places,
};
pub use variables::{
    CellVariable, CellVariables, Variables, cell_variable_among, read_value, read_variable, variable_among,
};
