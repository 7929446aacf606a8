//! Converts a script's values to the engine's types: arguments, results, and the `Value`s that variables hold.

use std::collections::BTreeMap;

use super::context::ScriptContext;
use crate::pack::Rules;
use crate::script::value::{CellRef, EntityRef, Entries, Intent, ScriptResult, ScriptValue, look_up, type_mismatch};
use crate::source::unknown_name;
use crate::world::{Area, KindId, KindSet, Value, ValueBudget, Way};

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

/// A variable's current list or table, and the tag on the copies that scripts got of it.
pub struct Original {
    pub tag: i16,
    pub value: Value,
}

/// Converts one value for a variable, within the size limits. It needs the context because storing `me`, or a cell
/// relative to it, is a read.
pub struct StoredValueBuilder<'a> {
    context: &'a mut ScriptContext,
    budget: ValueBudget,
    original: Option<&'a Original>,
}

impl<'a> StoredValueBuilder<'a> {
    /// The new value may not contain `original`, which it is to replace.
    pub fn new(context: &'a mut ScriptContext, original: Option<&'a Original>) -> Self {
        StoredValueBuilder { context, budget: ValueBudget::default(), original }
    }

    pub fn convert(&mut self, value: &ScriptValue) -> ScriptResult<Value> {
        let size = value.size();
        if let Some(stored) = value.stored()
            && self.budget.take(size.items + size.entries, size.depth + 1)
        {
            return Ok(stored.clone());
        }
        match value {
            ScriptValue::Nothing => Ok(Value::Nothing),
            ScriptValue::Int(number) => Ok(Value::Int(*number)),
            ScriptValue::Bool(switch) => Ok(Value::Bool(switch.get())),
            ScriptValue::Text(text) => Ok(Value::Text(ValueBudget::check_text(text.as_str())?)),
            ScriptValue::Cell(cell) => self.context.cell(cell.get()).map(Value::Cell),
            ScriptValue::Way(way) => Ok(Value::Way(way.get())),
            ScriptValue::Kind(kind) => Ok(Value::Kind(kind.get())),
            ScriptValue::Entity(entity) => self.context.key(entity.get()).map(Value::Entity),
            ScriptValue::Area(area) => Ok(Value::Area(area.clone())),
            ScriptValue::Array(list) => self.list(list.items()),
            ScriptValue::Map(table) => self.table(table.entries()),
            ScriptValue::Float(_) => {
                Err("a variable cannot hold a number with a fraction; make it whole with `.round()`".into())
            }
            other => {
                let storable = "a whole number, true, false, text, a direction, a cell, a kind, an entity, an area, \
                    (), or an array or map of those";
                Err(type_mismatch(storable, other))
            }
        }
    }

    fn list(&mut self, items: &[ScriptValue]) -> ScriptResult<Value> {
        self.budget.enter(items.len())?;
        let values = items.iter().map(|item| self.item(item)).collect::<ScriptResult<_>>()?;
        self.budget.leave();
        Ok(Value::list(values))
    }

    fn table(&mut self, entries: &Entries) -> ScriptResult<Value> {
        self.budget.enter(entries.len())?;
        let mut values = BTreeMap::new();
        for (key, item) in entries {
            values.insert(ValueBudget::check_text(key)?, self.item(item)?);
        }
        self.budget.leave();
        Ok(Value::table(values))
    }

    fn item(&mut self, item: &ScriptValue) -> ScriptResult<Value> {
        let value = self.convert(item)?;
        if self.original.is_some_and(|original| item.tag() == original.tag && value == original.value) {
            return Err("a list or table cannot contain itself".into());
        }
        Ok(value)
    }
}
