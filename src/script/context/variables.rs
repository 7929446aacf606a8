//! Reads and writes the ruleset's variables, and converts a script's values to the `Value`s that they hold.

use std::collections::BTreeMap;

use super::context::ScriptContext;
use crate::script::interop::{VariableRef, WriteBack};
use crate::script::value::{Entries, IntoScript, RhaiResult, ScriptResult, ScriptValue, type_mismatch};
use crate::world::{Value, ValueBudget};

/// Copying a list or table to or from a variable costs one operation for this much `Value::weight`.
const WEIGHT_PER_OPERATION: usize = 64;

/// Converts a script's value to what a variable would hold.
pub fn stored_value(context: &mut ScriptContext, value: &ScriptValue) -> ScriptResult<Value> {
    value_replacing(context, None, value)
}

/// Like `stored_value`, but refuses a list or table that contains `old`, the value that it replaces.
fn value_replacing(context: &mut ScriptContext, old: Option<&Original>, new: &ScriptValue) -> ScriptResult<Value> {
    let value = StoredValueBuilder { context, budget: ValueBudget::default(), original: old }.convert(new)?;
    context.charge(value.weight() / WEIGHT_PER_OPERATION)?;
    Ok(value)
}

pub fn get_variable(context: &mut ScriptContext, variable: VariableRef) -> ScriptResult<ScriptValue> {
    let value = context.read(variable.query())?;
    if !is_collection(&value) {
        return Ok(value.into_script());
    }
    context.charge(value.weight() / WEIGHT_PER_OPERATION)?;
    let copy = context.converted.get_or_convert(&value, variable.tag());
    if let Some(site) = context.write_backs.site {
        context.write_backs.pending.push(WriteBack { site, variable, original: value, shared: None });
    }
    Ok(copy)
}

pub fn set_variable(context: &mut ScriptContext, variable: VariableRef, new: &ScriptValue) -> ScriptResult<()> {
    if let Some(pending) = context.write_backs.take_current(variable) {
        return write_back(context, &pending, new);
    }
    let current = context.viewpoint().answer(&variable.query());
    let original = current.clone().filter(is_collection).map(|value| Original { tag: variable.tag(), value });
    let new = value_replacing(context, original.as_ref(), new)?;
    // Rhai also writes back after a method that only reads, such as `len()`, which a decision may call.
    if context.write_backs.site.is_some() && current.as_ref() == Some(&new) {
        return Ok(());
    }
    store(context, variable, new)
}

/// Stores the variables that methods have changed and that Rhai did not write back.
#[inline]
pub fn flush_write_backs(context: &mut ScriptContext) -> RhaiResult<()> {
    while let Some((skipped, changed)) = context.write_backs.take_skipped() {
        write_back(context, &skipped, &changed).map_err(|error| error.at(skipped.site))?;
    }
    Ok(())
}

fn write_back(context: &mut ScriptContext, pending: &WriteBack, new: &ScriptValue) -> ScriptResult<()> {
    let original = Original { tag: pending.variable.tag(), value: pending.original.clone() };
    let new = value_replacing(context, Some(&original), new)?;
    if new == original.value {
        return Ok(());
    }
    if context.viewpoint().answer(&pending.variable.query()).is_some_and(|current| current != original.value) {
        return Err("this variable was changed while a method was changing it, so one change would be lost".into());
    }
    store(context, pending.variable, new)
}

fn store(context: &mut ScriptContext, variable: VariableRef, value: Value) -> ScriptResult<()> {
    match variable {
        VariableRef::Game(id) => {
            context.rules().lasting.check_write(id, &value)?;
            Ok(context.world_mut()?.set_value(id, value)?)
        }
        VariableRef::Entity(entity, id) => {
            let (world, slot) = context.entity_mut(entity)?;
            Ok(world.set_entity_value(slot, id, value)?)
        }
    }
}

pub fn is_collection(value: &Value) -> bool {
    matches!(value, Value::List(_) | Value::Table(_))
}

/// A variable's current list or table, and the tag on the copies that scripts got of it.
struct Original {
    tag: i16,
    value: Value,
}

/// Converts one value for a variable, within the size limits. It needs the context because storing `me`, or a cell
/// relative to it, is a read.
struct StoredValueBuilder<'a> {
    context: &'a mut ScriptContext,
    budget: ValueBudget,
    original: Option<&'a Original>,
}

impl StoredValueBuilder<'_> {
    fn convert(&mut self, value: &ScriptValue) -> ScriptResult<Value> {
        let size = value.size();
        if let Some(stored) = value.stored()
            && self.budget.take(size.items + size.entries, size.depth + 1)
        {
            return Ok(stored.clone());
        }
        match value {
            ScriptValue::Nothing => Ok(Value::Nothing),
            ScriptValue::Int(number) => Ok(Value::Int(*number)),
            ScriptValue::Bool(flag) => Ok(Value::Bool(flag.get())),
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
