//! A script's value, as the API and compiled code hold it.

use std::collections::BTreeMap;
use std::rc::Rc;

use rhai::Dynamic;
use smol_str::SmolStr;

use super::error::ScriptError;
use super::intent::{Act, BotPress};
use super::packed::Packed;
use super::queries::{CellRef, EntityRef};
use super::size::ValueSize;
use super::types::{AreaHandle, ScriptType, type_in_words};
use crate::world::{KindId, KindSet, Value, Way};

/// Unlike Rhai's own, it needs no memory for a handle, and copies share their text, arrays and maps until one changes.
#[derive(Clone, Debug, Default)]
pub enum ScriptValue {
    #[default]
    Nothing,
    Bool(Packed<bool>),
    Int(i64),
    Float(Packed<f64>),
    Game,
    Board,
    Settings,
    Entity(Packed<EntityRef>),
    Cell(Packed<CellRef>),
    Way(Packed<Way>),
    Kind(Packed<KindId>),
    Text(Rc<Text>),
    Array(Rc<List>),
    Map(Rc<Table>),
    Area(AreaHandle),
    Act(Rc<Act>),
    Press(Rc<BotPress>),
    /// A character, a range, a function or anything else that only Rhai knows.
    Other(Rc<Dynamic>),
}

impl ScriptValue {
    pub fn other<T: Clone + 'static>(value: T) -> ScriptValue {
        ScriptValue::Other(Rc::new(Dynamic::from(value)))
    }

    /// `clone`, without a call for the values that are passed about most.
    #[inline(always)]
    pub fn copy(&self) -> ScriptValue {
        match *self {
            ScriptValue::Int(number) => ScriptValue::Int(number),
            ScriptValue::Entity(entity) => ScriptValue::Entity(entity),
            ScriptValue::Cell(cell) => ScriptValue::Cell(cell),
            ScriptValue::Way(way) => ScriptValue::Way(way),
            ScriptValue::Game => ScriptValue::Game,
            _ => self.clone(),
        }
    }

    /// `drop`, without a call for a value that holds no memory.
    #[inline(always)]
    pub fn discard(self) {
        use ScriptValue::{Board, Bool, Cell, Entity, Float, Game, Int, Kind, Nothing, Settings, Way};
        if matches!(
            self,
            Nothing | Bool(_) | Int(_) | Float(_) | Game | Board | Settings | Entity(_) | Cell(_) | Way(_) | Kind(_)
        ) {
            std::mem::forget(self);
        }
    }

    /// `Any` stands for the types that no declaration names.
    #[inline]
    pub fn script_type(&self) -> ScriptType {
        match self {
            ScriptValue::Nothing => ScriptType::Nothing,
            ScriptValue::Bool(_) => ScriptType::Bool,
            ScriptValue::Int(_) => ScriptType::Int,
            ScriptValue::Float(_) => ScriptType::Float,
            ScriptValue::Game => ScriptType::Game,
            ScriptValue::Board => ScriptType::Board,
            ScriptValue::Settings => ScriptType::Settings,
            ScriptValue::Entity(_) => ScriptType::Entity,
            ScriptValue::Cell(_) => ScriptType::Cell,
            ScriptValue::Way(_) => ScriptType::Way,
            ScriptValue::Kind(_) => ScriptType::Kind,
            ScriptValue::Text(_) => ScriptType::Text,
            ScriptValue::Array(_) => ScriptType::Array,
            ScriptValue::Map(_) => ScriptType::Map,
            ScriptValue::Area(_) => ScriptType::Area,
            ScriptValue::Act(_) => ScriptType::Act,
            ScriptValue::Press(_) => ScriptType::Press,
            ScriptValue::Other(_) => ScriptType::Any,
        }
    }

    /// One of the names that Rhai's errors have for its type.
    pub fn type_name(&self) -> &'static str {
        match self {
            ScriptValue::Other(other) => other.type_name(),
            known => known.script_type().name(),
        }
    }

    pub fn is_nothing(&self) -> bool {
        matches!(self, ScriptValue::Nothing)
    }

    pub fn is_true(&self) -> bool {
        matches!(self, ScriptValue::Bool(answer) if answer.get())
    }

    pub fn as_text(&self) -> Option<&str> {
        if let ScriptValue::Text(text) = self { Some(text.as_str()) } else { None }
    }

    /// A copy of what it holds, if that is one of Rhai's own types.
    pub fn as_other<T: Clone + 'static>(&self) -> Option<T> {
        if let ScriptValue::Other(other) = self { other.read_lock::<T>().map(|inner| inner.clone()) } else { None }
    }

    /// An array's items, or else the value itself as the only one.
    pub fn one_or_many(&self) -> &[ScriptValue] {
        if let ScriptValue::Array(list) = self { list.items() } else { std::slice::from_ref(self) }
    }

    /// That of an array or map, and otherwise 0.
    pub fn tag(&self) -> i16 {
        match self {
            ScriptValue::Array(list) => list.tag,
            ScriptValue::Map(table) => table.tag,
            _ => 0,
        }
    }

    /// What a variable would hold, if it is an array or map that came from one and has not changed.
    pub fn stored(&self) -> Option<&Value> {
        match self {
            ScriptValue::Array(list) => list.stored.as_ref(),
            ScriptValue::Map(table) => table.stored.as_ref(),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn has_size(&self) -> bool {
        matches!(self, ScriptValue::Text(_) | ScriptValue::Array(_) | ScriptValue::Map(_))
    }

    #[inline]
    pub fn size(&self) -> ValueSize {
        match self {
            ScriptValue::Text(text) => ValueSize { bytes: text.as_str().len(), ..ValueSize::default() },
            ScriptValue::Array(list) => list.size,
            ScriptValue::Map(table) => table.size,
            _ => ValueSize::default(),
        }
    }

    /// False when it is certain that no constant holds this very value.
    pub fn may_be_of_a_constant(&self) -> bool {
        match self {
            ScriptValue::Text(text) => Rc::strong_count(text) > 1,
            ScriptValue::Array(list) => list.is_of_a_constant,
            ScriptValue::Map(table) => Rc::strong_count(table) > 1,
            _ => true,
        }
    }

    #[inline(always)]
    pub fn may_hold_constants(&self) -> bool {
        matches!(self, ScriptValue::Array(list) if list.may_hold_constants)
    }

    /// Whether it is a map with a function under this key, which Rhai would call as its method.
    #[inline(always)]
    pub fn holds_function(&self, key: &str) -> bool {
        matches!(self, ScriptValue::Map(table) if matches!(table.entries.get(key), Some(ScriptValue::Other(_))))
    }

    /// Of the same type and content, down to the bits of a fraction.
    pub fn is_identical(&self, other: &ScriptValue) -> bool {
        match (self, other) {
            (ScriptValue::Nothing | ScriptValue::Game | ScriptValue::Board | ScriptValue::Settings, _) => {
                self.script_type() == other.script_type()
            }
            (ScriptValue::Bool(a), ScriptValue::Bool(b)) => a == b,
            (ScriptValue::Int(a), ScriptValue::Int(b)) => a == b,
            (ScriptValue::Float(a), ScriptValue::Float(b)) => a == b,
            (ScriptValue::Entity(a), ScriptValue::Entity(b)) => a == b,
            (ScriptValue::Cell(a), ScriptValue::Cell(b)) => a == b,
            (ScriptValue::Way(a), ScriptValue::Way(b)) => a == b,
            (ScriptValue::Kind(a), ScriptValue::Kind(b)) => a == b,
            (ScriptValue::Area(a), ScriptValue::Area(b)) => a == b,
            (ScriptValue::Text(a), ScriptValue::Text(b)) => a.as_str() == b.as_str(),
            (ScriptValue::Other(a), ScriptValue::Other(b)) => Rc::ptr_eq(a, b),
            (ScriptValue::Array(a), ScriptValue::Array(b)) if Rc::ptr_eq(a, b) => true,
            (ScriptValue::Map(a), ScriptValue::Map(b)) if Rc::ptr_eq(a, b) => true,
            (ScriptValue::Array(a), ScriptValue::Array(b)) => {
                a.items.len() == b.items.len() && a.items.iter().zip(&b.items).all(|(a, b)| a.is_identical(b))
            }
            (ScriptValue::Map(a), ScriptValue::Map(b)) => {
                a.entries.keys().eq(b.entries.keys())
                    && a.entries.values().zip(b.entries.values()).all(|(a, b)| a.is_identical(b))
            }
            _ => false,
        }
    }
}

/// "expected a direction, found a number"
#[cold]
pub fn mismatch(expected: &str, found: &ScriptValue) -> ScriptError {
    format!("expected {expected}, found {}", type_in_words(found.type_name())).into()
}

/// The kinds that a text or an array names, once they have been looked up.
pub type KnownKinds = std::cell::Cell<Option<KindSet>>;

#[derive(Clone, Debug)]
pub struct Text {
    text: String,
    pub kinds: KnownKinds,
}

impl Text {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn push_str(&mut self, more: &str) {
        self.kinds.take();
        self.text.push_str(more);
    }
}

impl From<String> for ScriptValue {
    fn from(text: String) -> ScriptValue {
        ScriptValue::Text(Rc::new(Text { text, kinds: KnownKinds::default() }))
    }
}

impl From<&str> for ScriptValue {
    fn from(text: &str) -> ScriptValue {
        text.to_owned().into()
    }
}

#[derive(Clone, Debug)]
pub struct List {
    items: Vec<ScriptValue>,
    size: ValueSize,
    /// Marks a copy of a variable's list. See `Holder::tag`.
    pub tag: i16,
    /// It is a constant's own, or a part of that, until it changes.
    pub is_of_a_constant: bool,
    /// Rhai's `+=` leaves a constant a constant in the array that it adds it to.
    pub may_hold_constants: bool,
    pub kinds: KnownKinds,
    /// What a variable holds that it was made from, until it changes.
    pub stored: Option<Value>,
}

impl List {
    pub fn new(items: Vec<ScriptValue>) -> List {
        let mut size = ValueSize { items: items.len(), ..ValueSize::default() };
        for item in &items {
            size.add(item.size());
        }
        List {
            items,
            size,
            tag: 0,
            is_of_a_constant: false,
            may_hold_constants: false,
            stored: None,
            kinds: KnownKinds::default(),
        }
    }

    pub fn size(&self) -> ValueSize {
        self.size
    }

    pub fn items(&self) -> &[ScriptValue] {
        &self.items
    }

    #[inline]
    fn begin_change(&mut self) {
        self.kinds.take();
        self.stored = None;
        self.is_of_a_constant = false;
    }

    pub fn insert(&mut self, at: usize, item: ScriptValue) {
        self.begin_change();
        self.size.items += 1;
        self.size.add(item.size());
        self.items.insert(at, item);
    }

    pub fn push(&mut self, item: ScriptValue) {
        self.insert(self.items.len(), item);
    }

    pub fn append(&mut self, more: &List) {
        self.begin_change();
        self.size.add(more.size);
        self.items.extend_from_slice(&more.items);
    }

    pub fn reverse(&mut self) {
        self.begin_change();
        self.items.reverse();
    }

    pub fn remove(&mut self, at: usize) -> ScriptValue {
        let item = self.items.remove(at);
        // The limits go by length, so that must say how much memory it holds.
        if self.items.capacity() > 16 + 4 * self.items.len() {
            self.items.shrink_to(2 * self.items.len());
        }
        self.begin_change();
        self.size.items -= 1;
        self.size.subtract(item.size());
        item
    }

    pub fn replace(&mut self, at: usize, item: ScriptValue) -> ScriptValue {
        self.begin_change();
        self.size.add(item.size());
        self.size.subtract(self.items[at].size());
        std::mem::replace(&mut self.items[at], item)
    }

    pub fn set_items(&mut self, items: Vec<ScriptValue>) {
        *self = List { tag: self.tag, may_hold_constants: self.may_hold_constants, ..List::new(items) };
    }
}

impl From<List> for ScriptValue {
    fn from(list: List) -> ScriptValue {
        ScriptValue::Array(Rc::new(list))
    }
}

impl From<Vec<ScriptValue>> for ScriptValue {
    fn from(items: Vec<ScriptValue>) -> ScriptValue {
        List::new(items).into()
    }
}

pub type Entries = BTreeMap<SmolStr, ScriptValue>;

#[derive(Clone, Debug)]
pub struct Table {
    entries: Entries,
    size: ValueSize,
    /// As a `List`'s.
    pub tag: i16,
    pub stored: Option<Value>,
}

impl Table {
    pub fn new(entries: Entries) -> Table {
        let mut size = ValueSize { entries: entries.len(), ..ValueSize::default() };
        for item in entries.values() {
            size.add(item.size());
        }
        Table { entries, size, tag: 0, stored: None }
    }

    pub fn size(&self) -> ValueSize {
        self.size
    }

    pub fn entries(&self) -> &Entries {
        &self.entries
    }

    pub fn insert(&mut self, key: &str, item: ScriptValue) -> Option<ScriptValue> {
        self.stored = None;
        self.size.add(item.size());
        let old = self.entries.insert(key.into(), item);
        match &old {
            Some(old) => self.size.subtract(old.size()),
            None => self.size.entries += 1,
        }
        old
    }

    pub fn remove(&mut self, key: &str) -> Option<ScriptValue> {
        let old = self.entries.remove(key)?;
        self.stored = None;
        self.size.entries -= 1;
        self.size.subtract(old.size());
        Some(old)
    }
}

impl From<Table> for ScriptValue {
    fn from(table: Table) -> ScriptValue {
        ScriptValue::Map(Rc::new(table))
    }
}

impl From<Entries> for ScriptValue {
    fn from(entries: Entries) -> ScriptValue {
        Table::new(entries).into()
    }
}
