//! Converts a script's values to the engine's types: the arguments of API functions, and the results of decisions.

use crate::pack::Rules;
use crate::script::value::{CellRef, EntityRef, Intent, ScriptResult, ScriptValue, look_up, type_mismatch};
use crate::source::unknown_name;
use crate::world::{Area, KindId, KindSet, Way};

/// Accepts a direction, or the name of one.
#[inline]
pub fn way(value: &ScriptValue) -> ScriptResult<Way> {
    match value {
        ScriptValue::Way(way) => Ok(way.get()),
        ScriptValue::Text(name) => way_named(name.as_str()),
        other => Err(type_mismatch("a direction", other)),
    }
}

pub fn way_named(name: &str) -> ScriptResult<Way> {
    look_up(name, |name| Way::named(name).ok_or_else(|| unknown_name("direction", name, Way::NAMES)))
}

/// Accepts a whole number or one with a fraction.
pub fn float(value: &ScriptValue) -> ScriptResult<f64> {
    value.as_number().ok_or_else(|| type_mismatch("a number", value))
}

/// Accepts a kind, or the name of one.
pub fn kind(value: &ScriptValue, rules: &Rules) -> ScriptResult<KindId> {
    match value {
        ScriptValue::Kind(kind) => Ok(kind.get()),
        ScriptValue::Text(name) => look_up(name.as_str(), |name| rules.kinds.named(name)),
        other => Err(type_mismatch("a kind", other)),
    }
}

/// Accepts a kind, the name of a kind or tag, or an array of those. `()`, as from missing `data`, is the empty set.
#[inline]
pub fn kinds(value: &ScriptValue, rules: &Rules) -> ScriptResult<KindSet> {
    let cached = match value {
        ScriptValue::Nothing => Some(KindSet::EMPTY),
        ScriptValue::Kind(kind) => Some(KindSet::from(kind.get())),
        ScriptValue::Text(name) => name.kinds.get(),
        ScriptValue::Array(list) => list.kinds.get(),
        _ => None,
    };
    cached.map_or_else(|| look_up_kinds(value, rules), Ok)
}

fn look_up_kinds(value: &ScriptValue, rules: &Rules) -> ScriptResult<KindSet> {
    let mut all = KindSet::EMPTY;
    for item in value.one_or_many() {
        match item {
            ScriptValue::Kind(kind) => all.insert(kind.get()),
            ScriptValue::Text(name) => {
                let look = || look_up(name.as_str(), |name| rules.kinds.group(name));
                let group = name.kinds.get().map_or_else(look, Ok)?;
                name.kinds.set(Some(group));
                all = all | group;
            }
            other => return Err(type_mismatch("a kind, a tag or an array of them", other)),
        }
    }
    if let ScriptValue::Array(list) = value {
        list.kinds.set(Some(all));
    }
    Ok(all)
}

/// An argument that is a cell, or an entity that stands for its cell.
#[derive(Clone, Copy)]
pub enum CellArgument {
    Cell(CellRef),
    Entity(EntityRef),
}

impl CellArgument {
    #[inline]
    pub fn of(value: &ScriptValue) -> Option<CellArgument> {
        match value {
            ScriptValue::Cell(cell) => Some(CellArgument::Cell(cell.get())),
            ScriptValue::Entity(entity) => Some(CellArgument::Entity(entity.get())),
            _ => None,
        }
    }
}

#[inline]
pub fn cell_argument(value: &ScriptValue) -> ScriptResult<CellArgument> {
    CellArgument::of(value).ok_or_else(|| type_mismatch("a cell or an entity", value))
}

/// Converts the result of a decision.
pub fn intent(value: &ScriptValue, rules: &Rules) -> ScriptResult<Intent> {
    match value {
        ScriptValue::Act(act) => Ok(Intent::Act(act.clone())),
        ScriptValue::Nothing => Ok(Intent::Stay),
        ScriptValue::Way(_) | ScriptValue::Text(_) => Ok(Intent::Move(rules.board.check_way(way(value)?)?)),
        other => Err(type_mismatch("a decision to return a direction, `act(..)` or ()", other)),
    }
}

/// Describes an area by its size, such as "12 cells".
pub fn describe_area(area: &Area) -> String {
    format!("{} cells", area.count_ones(..))
}
