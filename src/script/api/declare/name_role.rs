//! What a piece of text names when a script passes it to the API.

use crate::pack::{Colour, Rules};
use crate::script::context::convert;
use crate::script::value::{ScriptResult, ScriptType, look_up};

/// The sort of thing that a text argument names, such as the kind in `cell.has("wall")`.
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
    /// The role of the names that `==` and `switch` compare values of this type with, as in `me.heading == "left"`.
    pub fn of_values(script_type: ScriptType) -> Option<NameRole> {
        match script_type {
            ScriptType::Kind => Some(NameRole::Kind),
            ScriptType::Way => Some(NameRole::Way),
            _ => None,
        }
    }

    /// Checks that the rules have this name. Every hook name passes, because only the scripts' `Symbols` know those.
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
