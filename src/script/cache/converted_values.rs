//! The lists and tables of variables as a script's values, each converted once for as long as it stays the same.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::script::value::{Entries, IntoScript, List, ScriptValue, Table};
use crate::world::Value;

/// It starts over at this weight, in which a list also counts for each list that it lies in.
const MAX_WEIGHT: usize = 131_072;

#[derive(Default)]
pub struct ConvertedValues {
    /// By the address of the variable's value, and the tag. Each holds that value, so no other can have its address.
    known: FxHashMap<(usize, i16), ScriptValue>,
    weight: usize,
}

impl ConvertedValues {
    pub fn fetch(&mut self, value: &Value, tag: i16) -> ScriptValue {
        let address = match value {
            Value::List(list) => Arc::as_ptr(list).addr(),
            Value::Table(table) => Arc::as_ptr(table).addr(),
            other => return other.clone().into_script(),
        };
        if let Some(known) = self.known.get(&(address, tag)) {
            return known.clone();
        }
        let converted = self.convert(value, tag);
        if self.weight > MAX_WEIGHT {
            *self = ConvertedValues::default();
        }
        self.weight += 1 + value.weight();
        self.known.insert((address, tag), converted.clone());
        converted
    }

    fn convert(&mut self, value: &Value, tag: i16) -> ScriptValue {
        match value {
            Value::List(stored) => {
                let mut list = List::new(stored.items.iter().map(|item| self.fetch(item, 0)).collect());
                list.tag = tag;
                list.stored = Some(value.clone());
                list.into()
            }
            Value::Table(stored) => {
                let entries: Entries =
                    stored.items.iter().map(|(key, item)| (key.clone(), self.fetch(item, 0))).collect();
                let mut table = Table::new(entries);
                table.tag = tag;
                table.stored = Some(value.clone());
                table.into()
            }
            other => other.clone().into_script(),
        }
    }
}
