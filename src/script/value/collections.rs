//! The texts, arrays and maps inside a `ScriptValue`. Each keeps track of its size, so that limits are cheap to check.

use std::collections::BTreeMap;
use std::rc::Rc;

use smol_str::SmolStr;

use super::value::ScriptValue;
use crate::limits;
use crate::world::{KindSet, Value};

/// What a value counts towards the size limits, including everything inside it.
#[derive(Clone, Copy, Debug, Default)]
pub struct ValueSize {
    pub items: usize,
    pub entries: usize,
    pub bytes: usize,
    /// An upper bound on how deeply arrays and maps are nested.
    pub depth: usize,
}

impl ValueSize {
    /// Which size limit is exceeded, in the words of Rhai's own error.
    #[inline]
    pub fn exceeded_limit(self) -> Option<&'static str> {
        if self.bytes > limits::MAX_STRING_BYTES {
            Some("Length of string")
        } else if self.items > limits::MAX_ARRAY_ITEMS {
            Some("Size of array")
        } else if self.entries > limits::MAX_MAP_ENTRIES {
            Some("Size of map")
        } else {
            None
        }
    }

    #[inline]
    pub fn add(&mut self, inner: ValueSize) {
        self.items += inner.items;
        self.entries += inner.entries;
        self.bytes += inner.bytes;
        self.depth = self.depth.max(inner.depth + 1);
    }

    pub fn subtract(&mut self, inner: ValueSize) {
        self.items -= inner.items;
        self.entries -= inner.entries;
        self.bytes -= inner.bytes;
    }
}

/// Caches the kinds that a text or an array names, once they have been looked up.
pub type CachedKinds = std::cell::Cell<Option<KindSet>>;

#[derive(Clone, Debug)]
pub struct ScriptText {
    text: String,
    pub kinds: CachedKinds,
}

impl ScriptText {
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
        ScriptValue::Text(Rc::new(ScriptText { text, kinds: CachedKinds::default() }))
    }
}

impl From<&str> for ScriptValue {
    fn from(text: &str) -> ScriptValue {
        text.to_owned().into()
    }
}

#[derive(Clone, Debug)]
pub struct ScriptArray {
    items: Vec<ScriptValue>,
    size: ValueSize,
    /// Marks a copy of a variable's list. See `VariableRef::tag`.
    pub tag: i16,
    /// Whether this is a constant's array, or part of one, and has not changed since.
    pub belongs_to_constant: bool,
    /// Whether an item may be read-only. In Rhai, a constant that `+=` adds to an array stays a constant there.
    pub may_hold_constants: bool,
    pub kinds: CachedKinds,
    /// The variable's value that this was converted from, until this changes.
    pub stored: Option<Value>,
}

impl ScriptArray {
    pub fn new(items: Vec<ScriptValue>) -> ScriptArray {
        let mut size = ValueSize { items: items.len(), ..ValueSize::default() };
        for item in &items {
            size.add(item.size());
        }
        let kinds = CachedKinds::default();
        ScriptArray { items, size, tag: 0, belongs_to_constant: false, may_hold_constants: false, stored: None, kinds }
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
        self.belongs_to_constant = false;
    }

    pub fn insert(&mut self, index: usize, item: ScriptValue) {
        self.begin_change();
        self.size.items += 1;
        self.size.add(item.size());
        self.items.insert(index, item);
    }

    pub fn push(&mut self, item: ScriptValue) {
        self.insert(self.items.len(), item);
    }

    pub fn append(&mut self, more: &ScriptArray) {
        self.begin_change();
        self.size.add(more.size);
        self.items.extend_from_slice(&more.items);
    }

    pub fn reverse(&mut self) {
        self.begin_change();
        self.items.reverse();
    }

    pub fn remove(&mut self, index: usize) -> ScriptValue {
        let item = self.items.remove(index);
        // The size limits count items, so a short array must not keep a large allocation.
        if self.items.capacity() > 16 + 4 * self.items.len() {
            self.items.shrink_to(2 * self.items.len());
        }
        self.begin_change();
        self.size.items -= 1;
        self.size.subtract(item.size());
        item
    }

    pub fn replace(&mut self, index: usize, item: ScriptValue) -> ScriptValue {
        self.begin_change();
        self.size.add(item.size());
        self.size.subtract(self.items[index].size());
        std::mem::replace(&mut self.items[index], item)
    }

    pub fn set_items(&mut self, items: Vec<ScriptValue>) {
        *self = ScriptArray { tag: self.tag, may_hold_constants: self.may_hold_constants, ..ScriptArray::new(items) };
    }
}

impl From<ScriptArray> for ScriptValue {
    fn from(list: ScriptArray) -> ScriptValue {
        ScriptValue::Array(Rc::new(list))
    }
}

impl From<Vec<ScriptValue>> for ScriptValue {
    fn from(items: Vec<ScriptValue>) -> ScriptValue {
        ScriptArray::new(items).into()
    }
}

pub type Entries = BTreeMap<SmolStr, ScriptValue>;

#[derive(Clone, Debug)]
pub struct ScriptMap {
    entries: Entries,
    size: ValueSize,
    /// Marks a copy of a variable's table. See `VariableRef::tag`.
    pub tag: i16,
    pub stored: Option<Value>,
}

impl ScriptMap {
    pub fn new(entries: Entries) -> ScriptMap {
        let mut size = ValueSize { entries: entries.len(), ..ValueSize::default() };
        for item in entries.values() {
            size.add(item.size());
        }
        ScriptMap { entries, size, tag: 0, stored: None }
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

impl From<ScriptMap> for ScriptValue {
    fn from(table: ScriptMap) -> ScriptValue {
        ScriptValue::Map(Rc::new(table))
    }
}

impl From<Entries> for ScriptValue {
    fn from(entries: Entries) -> ScriptValue {
        ScriptMap::new(entries).into()
    }
}
