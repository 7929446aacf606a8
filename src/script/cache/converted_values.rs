//! Caches the lists and tables in variables as `ScriptValue`s, so that each is converted only once until it changes.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::script::value::{IntoScript, ScriptArray, ScriptMap, ScriptValue};
use crate::world::Value;

/// The cache is emptied when it exceeds this weight. A nested list counts again for each list that contains it.
const MAX_WEIGHT: usize = 131_072;

#[derive(Default)]
pub struct ConvertedValues {
    /// Keyed by the stored value's address and the tag. Each entry keeps its value alive, so the address stays unique.
    cached: FxHashMap<(usize, i16), ScriptValue>,
    weight: usize,
}

impl ConvertedValues {
    pub fn get_or_convert(&mut self, value: &Value, tag: i16) -> ScriptValue {
        let address = match value {
            Value::List(list) => Arc::as_ptr(list).addr(),
            Value::Table(table) => Arc::as_ptr(table).addr(),
            other => return other.clone().into_script(),
        };
        if let Some(cached) = self.cached.get(&(address, tag)) {
            return cached.clone();
        }
        let converted = self.convert(value, tag);
        if self.weight > MAX_WEIGHT {
            *self = ConvertedValues::default();
        }
        self.weight += 1 + value.weight();
        self.cached.insert((address, tag), converted.clone());
        converted
    }

    fn convert(&mut self, value: &Value, tag: i16) -> ScriptValue {
        match value {
            Value::List(stored) => {
                let mut list = ScriptArray::new(stored.items.iter().map(|item| self.get_or_convert(item, 0)).collect());
                list.tag = tag;
                list.stored = Some(value.clone());
                list.into()
            }
            Value::Table(stored) => {
                let entries = stored.items.iter().map(|(key, item)| (key.clone(), self.get_or_convert(item, 0)));
                let mut table = ScriptMap::new(entries.collect());
                table.tag = tag;
                table.stored = Some(value.clone());
                table.into()
            }
            other => other.clone().into_script(),
        }
    }
}
