//! Rhai's methods that only read, but that it refuses on a constant because they are not declared to.

use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, FnPtr, FuncRegistration, Module, NativeCallContext};

use crate::script::value::RhaiResult;

/// Stand-ins that behave as Rhai's own do.
pub fn readers() -> Module {
    let mut module = Module::new();
    let reader = |name: &str| FuncRegistration::new(name).in_global_namespace().with_purity(true);
    reader("get").set_into_module(&mut module, |items: &mut Array, index: i64| {
        items.get(place_of(index, items)).cloned().unwrap_or_default()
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

/// A negative index counts from the end, and stops at the first item.
pub fn place_of(index: i64, items: &Array) -> usize {
    let distance = usize::try_from(index.unsigned_abs()).unwrap_or(usize::MAX);
    if index < 0 { items.len().saturating_sub(distance) } else { distance }
}

fn extract(items: &mut Array, start: i64, length: i64) -> Array {
    let length = usize::try_from(length.max(0)).unwrap_or(usize::MAX);
    items.iter().skip(place_of(start, items)).take(length).cloned().collect()
}

fn extract_between(items: &mut Array, start: i64, end: i64) -> Array {
    let start = start.max(0);
    extract(items, start, end.saturating_sub(start))
}

/// The items of a constant are constants too, so a function that assigns to `this` still fails.
fn for_each(call: NativeCallContext, items: &mut Array, function: FnPtr) -> RhaiResult<()> {
    for (index, item) in (0_i64..).zip(items) {
        _ = function.call_raw_with_extra_args("for_each", &call, Some(item), [], [index.into()], None)?;
    }
    Ok(())
}
