//! What a piece of text names when a script passes it to the API.

use crate::pack::{Colour, Rules};
use crate::script::context::convert;
use crate::script::value::{ScriptResult, ScriptType, look_up};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameRole {
    /// Kinds or tags, alone or in an array.
    Kinds,
    Kind,
    Way,
    Action,
    Layer,
    Event,
    Setting,
    CellVariable,
    Map,
    Colour,
    Hook,
}

impl NameRole {
    /// For the types whose values `==` and `switch` compare with their names.
    pub fn of_values(script_type: ScriptType) -> Option<NameRole> {
        match script_type {
            ScriptType::Kind => Some(NameRole::Kind),
            ScriptType::Way => Some(NameRole::Way),
            _ => None,
        }
    }

    /// Any name passes for a hook, since only the scripts' `Symbols` know those.
    pub fn check(self, name: &str, rules: &Rules) -> ScriptResult<()> {
        look_up(name, |name| match self {
            NameRole::Kinds => rules.kinds.group(name).map(drop),
            NameRole::Kind => rules.kinds.named(name).map(drop),
            NameRole::Way => convert::way_named(name).map(drop).map_err(|error| error.0.message),
            NameRole::Action => rules.action(name).map(drop),
            NameRole::Layer => rules.kinds.layer(name).map(drop),
            NameRole::Event => rules.presentation.event(name).map(drop),
            NameRole::Setting => rules.setting(name).map(drop),
            NameRole::CellVariable => rules.cell_variable(name).map(drop),
            NameRole::Map => rules.named_map(name).map(drop),
            NameRole::Colour => Colour::parse(name).map(drop),
            NameRole::Hook => Ok(()),
        })
    }
}
