//! Replaces the built-in functions that mishandle a constant's value.
//!
//! Rhai refuses `get`, `extract` and some other methods on a constant, because they are not declared as pure. It also
//! keeps a constant read-only when it is put into an array or map, so `path.push(UP); path[0] = DOWN` would fail.

use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, FnPtr, FuncRegistration, Map, Module, NativeCallContext};

use crate::script::value::{RhaiResult, ScriptType};

/// Methods that do the same as Rhai's own, but are declared as pure.
pub fn pure_methods() -> Module {
    let mut module = Module::new();
    let reader = |name: &str| FuncRegistration::new(name).in_global_namespace().with_purity(true);
    reader("get").set_into_module(&mut module, |items: &mut Array, index: i64| {
        items.get(resolve_index(index, items)).cloned().unwrap_or_default()
    });
    reader("extract").set_into_module(&mut module, extract);
    reader("extract").set_into_module(&mut module, |items: &mut Array, start: i64| extract(items, start, i64::MAX));
    reader("extract").set_into_module(&mut module, |items: &mut Array, range: Range<i64>| {
        extract_between(items, range.start, range.end)
    });
    reader("extract").set_into_module(&mut module, |items: &mut Array, range: RangeInclusive<i64>| {
        let start = (*range.start()).max(0);
        extract_between(items, start, start.max(*range.end()).saturating_add(1))
    });
    for (name, sort) in [("order", "sort"), ("order_desc", "sort_desc")] {
        reader(name).set_into_module(&mut module, move |call: NativeCallContext, items: &mut Array| {
            let mut copy = Dynamic::from_array(items.clone());
            call.call_native_fn_raw(sort, true, &mut [&mut copy]).map(|_| copy)
        });
    }
    reader("for_each").set_into_module(&mut module, for_each);
    reader("contains").set_into_module(&mut module, |range: &mut Range<i64>, number: i64| range.contains(&number));
    reader("contains")
        .set_into_module(&mut module, |range: &mut RangeInclusive<i64>, number: i64| range.contains(&number));
    module
}

/// Functions that put a value into an array or map, and `for` over an array. They clone it, which makes it writable.
pub fn cloning_methods() -> Module {
    let mut module = Module::new();
    let writer = |name: &str| FuncRegistration::new(name).in_global_namespace().with_purity(false);
    writer("push").set_into_module(&mut module, |items: &mut Array, item: Dynamic| items.push(item.clone()));
    writer("append").set_into_module(&mut module, |items: &mut Array, more: Array| items.extend_from_slice(&more));
    writer("insert").set_into_module(&mut module, |items: &mut Array, index: i64, item: Dynamic| {
        items.insert(resolve_index(index, items).min(items.len()), item.clone());
    });
    writer("set").set_into_module(&mut module, |items: &mut Array, index: i64, item: Dynamic| {
        let index = resolve_index(index, items);
        if let Some(old) = items.get_mut(index) {
            old.clone_from(&item);
        }
    });
    writer("set").set_into_module(&mut module, |entries: &mut Map, key: &str, item: Dynamic| {
        entries.insert(key.into(), item.clone());
    });
    for name in ["mixin", "+="] {
        writer(name).set_into_module(&mut module, |entries: &mut Map, more: Map| entries.extend(more.clone()));
    }
    module.set_iter(ScriptType::Array.rust_type(), |items| Box::new(items.cast::<Array>().clone().into_iter()));
    module
}

/// Converts a script's index. A negative one counts from the end, and stops at the first item.
fn resolve_index(index: i64, items: &Array) -> usize {
    let distance = usize::try_from(index.unsigned_abs()).unwrap_or(usize::MAX);
    if index < 0 { items.len().saturating_sub(distance) } else { distance }
}

fn extract(items: &mut Array, start: i64, length: i64) -> Array {
    let length = usize::try_from(length.max(0)).unwrap_or(usize::MAX);
    items.iter().skip(resolve_index(start, items)).take(length).cloned().collect()
}

fn extract_between(items: &mut Array, start: i64, end: i64) -> Array {
    let start = start.max(0);
    extract(items, start, end.saturating_sub(start))
}

/// The items of a constant are constants too, so a callback that assigns to `this` still fails.
fn for_each(call: NativeCallContext, items: &mut Array, function: FnPtr) -> RhaiResult<()> {
    for (index, item) in (0_i64..).zip(items) {
        _ = function.call_raw_with_extra_args("for_each", &call, Some(item), [], [index.into()], None)?;
    }
    Ok(())
}
