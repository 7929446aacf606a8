//! The values of variables and plots. Large ones are shared between copies of the state until they change.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use smol_str::SmolStr;

use super::entity::EntityKey;
use super::kinds::KindId;
use crate::limits;
use crate::world::grid::{Area, Cell, GridSize, Way};

/// How many bytes of a text or an area count as one item in `Value::weight`.
const BYTES_PER_WEIGHT: usize = 128;

/// The value of a variable. Clones share their lists, tables and areas, so copying the state each tick is cheap.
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

/// A list or table with its cached `Value::weight`.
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

    /// The value as a number. A text or collection gives its size, `false` and `()` give 0, and other non-numbers 1.
    pub fn amount(&self) -> i64 {
        match self {
            Value::Nothing => 0,
            Value::Bool(is_true) => (*is_true).into(),
            Value::Int(number) => *number,
            Value::Text(text) => text.chars().count() as i64,
            Value::List(list) => list.items.len() as i64,
            Value::Table(table) => table.items.len() as i64,
            Value::Area(area) => area.count_ones(..) as i64,
            Value::Way(_) | Value::Cell(_) | Value::Kind(_) | Value::Entity(_) => 1,
        }
    }

    /// Adapts the value to a board of another size: cells are wrapped, and every area is replaced by `empty`.
    pub fn resized(&self, size: GridSize, empty: &Arc<Area>) -> Value {
        match self {
            Value::Cell(cell) => Value::Cell(size.wrap(*cell)),
            Value::Area(_) => Value::Area(empty.clone()),
            Value::List(list) => Value::list(list.items.iter().map(|item| item.resized(size, empty)).collect()),
            Value::Table(table) => {
                Value::table(table.items.iter().map(|(key, item)| (key.clone(), item.resized(size, empty))).collect())
            }
            other => other.clone(),
        }
    }

    /// How much the value counts towards `limits::MAX_STATE_ITEMS`. Short texts, numbers and other scalars count as 0.
    pub fn weight(&self) -> usize {
        match self {
            Value::Text(text) => weight_of_text(text),
            Value::List(list) => list.weight,
            Value::Table(table) => table.weight,
            Value::Area(area) => area.len().div_ceil(8 * BYTES_PER_WEIGHT),
            _ => 0,
        }
    }

    /// An estimate of the memory that the value would take if it shared nothing.
    pub fn bytes(&self) -> usize {
        match self {
            Value::Text(text) => size_of::<Value>() + text.len(),
            _ => size_of::<Value>() + self.weight() * BYTES_PER_WEIGHT,
        }
    }
}

pub fn total_weight(values: &[Value]) -> usize {
    values.iter().map(Value::weight).sum()
}

fn weight_of_text(text: &str) -> usize {
    text.len().saturating_sub(1) / BYTES_PER_WEIGHT
}

/// Keeps one variable's value within the limits while it is built, from a script, a ruleset or a save.
#[derive(Default)]
pub struct ValueBudget {
    item_count: usize,
    depth: usize,
}

impl ValueBudget {
    /// Charges for entering a list or table with this many items. Call `leave` at its end.
    pub fn enter(&mut self, items: usize) -> Result<(), String> {
        if self.depth == limits::MAX_VARIABLE_DEPTH {
            return Err(format!("past the limit of {} lists or tables inside each other", limits::MAX_VARIABLE_DEPTH));
        }
        if items > limits::MAX_VARIABLE_ITEMS - self.item_count {
            return Err(format!("past the limit of {} items in a variable", limits::MAX_VARIABLE_ITEMS));
        }
        self.depth += 1;
        self.item_count += items;
        Ok(())
    }

    /// Charges for a whole list or table, given its total of items and its depth. Returns false if it does not fit.
    pub fn take(&mut self, items: usize, levels: usize) -> bool {
        let fits =
            items <= limits::MAX_VARIABLE_ITEMS - self.item_count && self.depth + levels <= limits::MAX_VARIABLE_DEPTH;
        if fits {
            self.item_count += items;
        }
        fits
    }

    pub fn leave(&mut self) {
        self.depth -= 1;
    }

    pub fn check_text(text: &str) -> Result<SmolStr, String> {
        if text.len() > limits::MAX_TEXT_VALUE_BYTES {
            return Err(format!("past the limit of {} bytes of text in a variable", limits::MAX_TEXT_VALUE_BYTES));
        }
        Ok(text.into())
    }
}

/// The values of one cell variable, by cell index, with 0 and 1 for false and true. Clones are copy-on-write.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellValues(Arc<Vec<i32>>);

impl CellValues {
    pub fn filled(number: i32, cells: usize) -> CellValues {
        CellValues(Arc::new(vec![number; cells]))
    }

    pub fn numbers(&self) -> &[i32] {
        &self.0
    }

    pub fn numbers_mut(&mut self) -> &mut [i32] {
        Arc::make_mut(&mut self.0).as_mut_slice()
    }

    pub fn sum(&self) -> i64 {
        self.0.iter().copied().map(i64::from).sum()
    }
}

/// The recent values of one line of a plot, oldest first. Clones are copy-on-write.
#[derive(Clone, Debug, Default)]
pub struct Samples(Arc<VecDeque<i64>>);

impl Samples {
    /// Appends a value, and drops the oldest ones beyond `max_len`.
    pub fn push(&mut self, number: i64, max_len: usize) {
        let numbers = Arc::make_mut(&mut self.0);
        numbers.push_back(number);
        numbers.drain(..numbers.len().saturating_sub(max_len));
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = i64> {
        self.0.iter().copied()
    }
}
