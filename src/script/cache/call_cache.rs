//! Caches the results of calls from one script function to another.

use rustc_hash::FxHashMap;

use super::decision_cache::{DecisionCache, TreeId};
use crate::script::value::{CellRef, EntityRef, ScriptValue};

/// The results that are cached by arguments alone are all dropped when they take this much memory.
const MAX_BYTES: usize = 4 << 20;
const MAX_RESULT_BYTES: usize = 4_096;
const MAX_TREES: usize = 1_024;
/// Roughly the memory that a text, an array, a map or a map's entry takes besides its content.
const OVERHEAD_BYTES: usize = 160;

/// Identifies a call by its function and arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CallKey {
    function: u32,
    /// The call depth. A call that stayed within the depth limit here might exceed it from further down.
    depth: u32,
    /// Up to four arguments, packed into 32 bits each.
    arguments: u128,
}

impl CallKey {
    /// Returns `None` for arguments that are unlikely to recur, such as a large number or an absolute cell.
    #[inline]
    pub fn of(function: usize, depth: usize, arguments: &[ScriptValue]) -> Option<CallKey> {
        if arguments.len() > 4 {
            return None;
        }
        let mut bits = 0;
        for argument in arguments {
            let content = match *argument {
                ScriptValue::Nothing
                | ScriptValue::Game
                | ScriptValue::Board
                | ScriptValue::Settings
                | ScriptValue::LevelData => 0,
                ScriptValue::Bool(flag) => flag.get().into(),
                ScriptValue::Int(number) => i16::try_from(number).ok()? as u16,
                ScriptValue::Way(way) => way.get() as u16,
                ScriptValue::Kind(kind) => kind.get().0.into(),
                ScriptValue::Entity(entity) if let EntityRef::Me(kind) = entity.get() => kind.0.into(),
                ScriptValue::Cell(cell) if let CellRef::Near(offset) = cell.get() => {
                    u16::from_le_bytes([i8::try_from(offset.x).ok()? as u8, i8::try_from(offset.y).ok()? as u8])
                }
                _ => return None,
            };
            bits = bits << 32 | (argument.script_type() as u128) << 16 | u128::from(content);
        }
        Some(CallKey { function: function as u32, depth: depth as u32, arguments: bits })
    }
}

/// What a call returned, and the operations that it cost.
#[derive(Clone)]
pub struct CachedCall {
    pub value: ScriptValue,
    pub operations: u64,
    /// Roughly the memory that the value holds.
    pub bytes: usize,
}

impl CachedCall {
    /// Returns `None` for a value that is too large to cache.
    pub fn of(value: &ScriptValue, operations: u64) -> Option<CachedCall> {
        let bytes = heap_bytes(value).filter(|&bytes| bytes <= MAX_RESULT_BYTES)?;
        Some(CachedCall { value: value.clone(), operations, bytes })
    }
}

/// Roughly the heap memory of a value, or `None` if it holds something that is never cached.
fn heap_bytes(value: &ScriptValue) -> Option<usize> {
    let content = match value {
        ScriptValue::Act(act) if act.is_cacheable() => Some(act.bytes()),
        ScriptValue::Act(_) | ScriptValue::Area(_) | ScriptValue::Other(_) => None,
        ScriptValue::Text(text) => Some(text.as_str().len()),
        ScriptValue::Array(list) => list.items().iter().map(|item| Some(size_of_val(item) + heap_bytes(item)?)).sum(),
        ScriptValue::Map(table) => {
            table.entries().iter().map(|(key, item)| Some(OVERHEAD_BYTES + key.len() + heap_bytes(item)?)).sum()
        }
        _ => return Some(0),
    };
    Some(OVERHEAD_BYTES + content?)
}

/// Caches a call by its arguments alone if it reads nothing of the world, and otherwise by its arguments and reads.
#[derive(Default)]
pub struct CallCache {
    by_arguments: FxHashMap<CallKey, CachedCall>,
    bytes: usize,
    trees: FxHashMap<CallKey, TreeId>,
    pub by_reads: DecisionCache<CachedCall>,
}

impl CallCache {
    #[inline]
    pub fn find_by_arguments(&self, key: CallKey) -> Option<&CachedCall> {
        self.by_arguments.get(&key)
    }

    pub fn insert_by_arguments(&mut self, key: CallKey, call: CachedCall) {
        if self.bytes > MAX_BYTES {
            self.by_arguments.clear();
            self.bytes = 0;
        }
        self.bytes += size_of::<(CallKey, CachedCall)>() + call.bytes;
        self.by_arguments.insert(key, call);
    }

    /// The call's tree in `by_reads`. Returns `None` if that tree is suspended, or if there are too many trees.
    #[inline]
    pub fn tree_for(&mut self, key: CallKey) -> Option<TreeId> {
        let tree = match self.trees.get(&key) {
            Some(&tree) => tree,
            None if self.trees.len() == MAX_TREES => return None,
            None => *self.trees.entry(key).or_insert(self.by_reads.add_tree()),
        };
        if self.by_reads.begin_lookup(tree) { Some(tree) } else { None }
    }
}
