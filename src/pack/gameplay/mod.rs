//! Reads the ruleset fields that say what is in a game and how it is played: the board, kinds, variables, settings,
//! actions and keys. Each type has a `read` function, which `ruleset/reader.rs` calls. Start with `kinds.rs`.

mod actions;
mod board;
mod commands;
mod keys;
mod kinds;
mod lasting;
mod progress;
mod settings;
mod value_wording;
mod variables;

pub use actions::{Action, Gesture};
pub use board::{BoardRules, Clock, HookTiming};
pub use commands::{Command, GameFeatures};
pub use keys::Key;
pub use kinds::{BoardLayerId, Kind, Kinds, Reaction};
pub use lasting::{Lasting, LastingRule, LastingType, LastingValues, LastingVariable, PlainValue};
pub use progress::{Carry, FairStart, Ranking};
pub use settings::{
    NumberOrSetting, Preset, Setting, SettingId, SettingType, SettingValue, Settings, read_preset, to_six_places,
};
pub use variables::{
    CellVariable, CellVariables, Variables, find_cell_variable, find_variable, read_value, read_variable,
};
