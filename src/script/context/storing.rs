//! Converts a script's value to the `Value` that a variable holds, within the limits on its size.

use std::collections::BTreeMap;

use super::context::ScriptContext;
use crate::script::value::{Entries, ScriptResult, ScriptValue, mismatch};
use crate::world::{Value, ValueBudget};

/// A variable's current list or table, and the tag on the copies that scripts got of it.
pub struct Original {
    pub tag: i16,
    pub value: Value,
}

/// One conversion. It needs the context because storing `me`, or a cell relative to it, is a read.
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
            ScriptValue::Text(text) => Ok(Value::Text(ValueBudget::text(text.as_str())?)),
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
                let storable = "a whole number, true, false, text, a direction, a cell, a kind, an entity, an area, (), \
                    or an array or map of those";
                Err(mismatch(storable, other))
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
            values.insert(ValueBudget::text(key)?, self.item(item)?);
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
