//! What earlier calls of scripts' functions returned.

use rustc_hash::FxHashMap;

use super::reads::{CellRef, EntityRef};
use super::reuse::{Reuse, TreeId};
use super::value::ScriptValue;

/// The results start over when there are this many.
const MOST_RESULTS: usize = 4_096;
const MOST_TREES: usize = 1_024;
/// In one result, which keeps them all to a few MiB.
const MOST_ITEMS: usize = 128;
const MOST_BYTES: usize = 512;

/// A function with its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CallKey {
    function: u32,
    /// A call that passed the depth limit from here may not pass it from further down.
    depth: u32,
    /// 32 bits for each.
    arguments: u128,
}

impl CallKey {
    /// `None` for arguments that are unlikely to come again.
    #[inline]
    pub fn of(function: usize, depth: usize, arguments: &[ScriptValue]) -> Option<CallKey> {
        if arguments.len() > 4 {
            return None;
        }
        let mut bits = 0;
        for argument in arguments {
            let content = match *argument {
                ScriptValue::Nothing | ScriptValue::Game | ScriptValue::Board | ScriptValue::Settings => 0,
                ScriptValue::Bool(switch) => switch.get().into(),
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

#[derive(Clone)]
pub struct Returned {
    pub value: ScriptValue,
    pub operations: u64,
}

impl Returned {
    /// `None` for a value that is too large to keep.
    pub fn of(value: &ScriptValue, operations: u64) -> Option<Returned> {
        let size = value.size();
        let is_small = size.items + size.entries <= MOST_ITEMS && size.bytes <= MOST_BYTES && is_measured(value);
        if is_small { Some(Returned { value: value.clone(), operations }) } else { None }
    }
}

/// Whether its size tells all that it holds.
fn is_measured(value: &ScriptValue) -> bool {
    match value {
        ScriptValue::Area(_) | ScriptValue::Other(_) => false,
        ScriptValue::Act(act) => act.is_light(),
        ScriptValue::Array(list) => list.items().iter().all(is_measured),
        ScriptValue::Map(table) => table.entries().values().all(is_measured),
        _ => true,
    }
}

#[derive(Default)]
pub struct CallsMade {
    /// Of the calls that read nothing.
    by_arguments: FxHashMap<CallKey, Returned>,
    trees: FxHashMap<CallKey, TreeId>,
    pub by_reads: Reuse<Returned>,
}

impl CallsMade {
    #[inline]
    pub fn find_by_arguments(&self, key: CallKey) -> Option<&Returned> {
        self.by_arguments.get(&key)
    }

    pub fn remember_by_arguments(&mut self, key: CallKey, returned: Returned) {
        if self.by_arguments.len() == MOST_RESULTS {
            self.by_arguments.clear();
        }
        self.by_arguments.insert(key, returned);
    }

    /// The call's tree in `by_reads`, unless that is resting.
    #[inline]
    pub fn tree_for(&mut self, key: CallKey) -> Option<TreeId> {
        let tree = match self.trees.get(&key) {
            Some(&tree) => tree,
            None if self.trees.len() == MOST_TREES => return None,
            None => *self.trees.entry(key).or_insert(self.by_reads.add_tree()),
        };
        self.by_reads.wants(tree).then_some(tree)
    }
}
