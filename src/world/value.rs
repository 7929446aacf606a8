//! What a variable can hold.

use std::collections::BTreeMap;
use std::sync::Arc;

use smol_str::SmolStr;

use super::entity::EntityKey;
use super::geometry::{Cell, GridSize, Way};
use super::kinds::KindId;
use super::sets::Area;
use crate::limits;

/// Text and areas weigh one for this many bytes.
const BYTES_PER_WEIGHT: usize = 128;

/// Copies share their lists, tables and areas, so one that does not change costs a tick nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Value {
    #[default]
    Nothing,
    Bool(bool),
    Int(i64),
    Text(SmolStr),
    Way(Way),
    Cell(Cell),
    Kind(KindId),
    Entity(EntityKey),
    List(Arc<Weighed<Vec<Value>>>),
    Table(Arc<Weighed<BTreeMap<SmolStr, Value>>>),
    Area(Arc<Area>),
}

/// A collection that knows its weight without being walked.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Weighed<T> {
    pub items: T,
    weight: usize,
}

impl Value {
    pub fn list(items: Vec<Value>) -> Value {
        let weight = items.iter().map(|item| 1 + item.weight()).sum();
        Value::List(Arc::new(Weighed { items, weight }))
    }

    pub fn table(items: BTreeMap<SmolStr, Value>) -> Value {
        let weight = items.iter().map(|(key, item)| 1 + weight_of_text(key) + item.weight()).sum();
        Value::Table(Arc::new(Weighed { items, weight }))
    }

    /// For a board of another size, on which every area is `empty`.
    pub fn resized(&self, grid_size: GridSize, empty: &Arc<Area>) -> Value {
        match self {
            Value::Cell(cell) => Value::Cell(grid_size.wrap(*cell)),
            Value::Area(_) => Value::Area(empty.clone()),
            Value::List(list) => Value::list(list.items.iter().map(|item| item.resized(grid_size, empty)).collect()),
            Value::Table(table) => Value::table(
                table.items.iter().map(|(key, item)| (key.clone(), item.resized(grid_size, empty))).collect(),
            ),
            other => other.clone(),
        }
    }

    /// What it counts towards `limits::HELD_ITEMS`. Short text and single things weigh nothing.
    pub fn weight(&self) -> usize {
        match self {
            Value::Text(text) => weight_of_text(text),
            Value::List(list) => list.weight,
            Value::Table(table) => table.weight,
            Value::Area(area) => area.len().div_ceil(8 * BYTES_PER_WEIGHT),
            _ => 0,
        }
    }

    /// Roughly the memory that it takes when it shares none.
    pub fn bytes(&self) -> usize {
        match self {
            Value::Text(text) => size_of::<Value>() + text.len(),
            _ => size_of::<Value>() + self.weight() * BYTES_PER_WEIGHT,
        }
    }
}

fn weight_of_text(text: &str) -> usize {
    text.len().saturating_sub(1) / BYTES_PER_WEIGHT
}

/// Keeps one variable's value within the limits while it is built, from a script, a ruleset or a save.
pub struct ValueBudget {
    items_left: usize,
    depth: usize,
}

impl Default for ValueBudget {
    fn default() -> ValueBudget {
        ValueBudget { items_left: limits::VARIABLE_ITEMS, depth: 0 }
    }
}

impl ValueBudget {
    /// For the start of a list or table with this many items. `leave` marks its end.
    pub fn enter(&mut self, items: usize) -> Result<(), String> {
        if self.depth == limits::VARIABLE_DEPTH {
            return Err(format!("past the limit of {} lists or tables inside each other", limits::VARIABLE_DEPTH));
        }
        if items > self.items_left {
            return Err(format!("past the limit of {} items in a variable", limits::VARIABLE_ITEMS));
        }
        self.depth += 1;
        self.items_left -= items;
        Ok(())
    }

    /// For a whole list or table with this many items and levels in all. Says whether it fits.
    pub fn take(&mut self, items: usize, levels: usize) -> bool {
        let fits = items <= self.items_left && self.depth + levels <= limits::VARIABLE_DEPTH;
        if fits {
            self.items_left -= items;
        }
        fits
    }

    pub fn leave(&mut self) {
        self.depth -= 1;
    }

    pub fn text(text: &str) -> Result<SmolStr, String> {
        if text.len() > limits::TEXT_VALUE_BYTES {
            return Err(format!("past the limit of {} bytes of text in a variable", limits::TEXT_VALUE_BYTES));
        }
        Ok(text.into())
    }
}
