//! Rhai's values as a variable holds them.

use std::collections::BTreeMap;

use rhai::{Array, Dynamic, Map};

use super::context::ScriptContext;
use super::convert::{handle, text};
use super::error::ScriptResult;
use super::types::mismatch;
use crate::world::{Value, ValueRoom};

/// Copying a list or table in or out is charged one operation for this much weight.
pub const WEIGHT_PER_OPERATION: usize = 64;

/// What a variable holds now, and the tag on the copies that scripts got of it.
pub struct Original {
    pub tag: i16,
    pub value: Value,
}

impl ScriptContext {
    /// What a variable would hold.
    pub fn value(&mut self, value: &Dynamic) -> ScriptResult<Value> {
        self.value_in_place_of(None, value)
    }

    /// Refuses a list or table that has the original inside it.
    pub fn value_in_place_of(&mut self, original: Option<&Original>, value: &Dynamic) -> ScriptResult<Value> {
        let value = Conversion { context: self, room: ValueRoom::default(), original }.convert(value)?;
        self.charge(value.weight() / WEIGHT_PER_OPERATION)?;
        Ok(value)
    }
}

struct Conversion<'a> {
    context: &'a mut ScriptContext,
    room: ValueRoom,
    original: Option<&'a Original>,
}

impl Conversion<'_> {
    fn convert(&mut self, value: &Dynamic) -> ScriptResult<Value> {
        if let Ok(number) = value.as_int() {
            Ok(Value::Int(number))
        } else if let Ok(switch) = value.as_bool() {
            Ok(Value::Bool(switch))
        } else if value.is_unit() {
            Ok(Value::Nothing)
        } else if let Some(text) = text(value) {
            Ok(Value::Text(ValueRoom::text(&text)?))
        } else if let Some(cell) = handle(value) {
            self.context.cell(cell).map(Value::Cell)
        } else if let Some(way) = handle(value) {
            Ok(Value::Way(way))
        } else if let Some(kind) = handle(value) {
            Ok(Value::Kind(kind))
        } else if let Some(entity) = handle(value) {
            self.context.key(entity).map(Value::Entity)
        } else if let Some(area) = handle(value) {
            Ok(Value::Area(area))
        } else if let Some(items) = value.read_lock::<Array>() {
            self.list(&items)
        } else if let Some(entries) = value.read_lock::<Map>() {
            self.table(&entries)
        } else if value.is_float() {
            Err("a variable cannot hold a number with a fraction; make it whole with `.round()`".into())
        } else {
            let storable = "a whole number, true, false, text, a direction, a cell, a kind, an entity, an area, (), \
                or an array or map of those";
            Err(mismatch(storable, value))
        }
    }

    fn list(&mut self, items: &Array) -> ScriptResult<Value> {
        self.room.enter(items.len())?;
        let values = items.iter().map(|item| self.item(item)).collect::<ScriptResult<_>>()?;
        self.room.leave();
        Ok(Value::list(values))
    }

    fn table(&mut self, entries: &Map) -> ScriptResult<Value> {
        self.room.enter(entries.len())?;
        let mut values = BTreeMap::new();
        for (key, item) in entries {
            values.insert(ValueRoom::text(key)?, self.item(item)?);
        }
        self.room.leave();
        Ok(Value::table(values))
    }

    fn item(&mut self, item: &Dynamic) -> ScriptResult<Value> {
        let value = self.convert(item)?;
        if self.original.is_some_and(|original| item.tag() == i32::from(original.tag) && value == original.value) {
            return Err("a list or table cannot contain itself".into());
        }
        Ok(value)
    }
}
