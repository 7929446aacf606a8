//! Stand-ins for Rhai's functions that put a value into an array or map, and for `for` over an array.
//!
//! Rhai's own keep a constant's value a constant, so that `path.push(UP); path[0] = DOWN` would fail. A clone is not.

use rhai::{Array, Dynamic, FuncRegistration, Map, Module};

use super::readers::place_of;
use crate::script::value::ScriptType;

pub fn writers() -> Module {
    let mut module = Module::new();
    let writer = |name: &str| FuncRegistration::new(name).in_global_namespace().with_purity(false);
    writer("push").set_into_module(&mut module, |items: &mut Array, item: Dynamic| items.push(item.clone()));
    writer("append").set_into_module(&mut module, |items: &mut Array, more: Array| items.extend_from_slice(&more));
    writer("insert").set_into_module(&mut module, |items: &mut Array, index: i64, item: Dynamic| {
        items.insert(place_of(index, items).min(items.len()), item.clone());
    });
    writer("set").set_into_module(&mut module, |items: &mut Array, index: i64, item: Dynamic| {
        let place = place_of(index, items);
        if let Some(old) = items.get_mut(place) {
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
