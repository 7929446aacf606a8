//! Resolves the names that a script looks up while it runs, as in `Fn("name")`, according to the calling layer.

use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, FnPtr, FuncRegistration, Module, NativeCallContext};

use super::symbols::{Resolution, Symbol, Symbols};
use crate::script::interop::{missing_name, without_tags};
use crate::script::value::RhaiResult;

/// The names that `Fn` and `is_def_fn` are renamed to, so that versions which know the caller's layer are called.
pub const FUNCTION_POINTER: &str = "Fn__gridling_linked";
pub const IS_DEFINED: &str = "is_def_fn__gridling_linked";

/// Array methods with a deprecated form that takes a function's name as a string, and would ignore layers.
const CALLBACK_METHODS: [&str; 10] =
    ["map", "filter", "some", "all", "dedup", "sort", "drain", "retain", "reduce", "reduce_rev"];

pub fn register_lookups(engine: &mut Engine, symbols: &Rc<Symbols>) {
    let for_pointers = symbols.clone();
    engine.register_fn(FUNCTION_POINTER, move |call: NativeCallContext, name: &str| {
        let layer = for_pointers.sources.layer_at(call.call_position());
        match for_pointers.overloads(layer, name).first() {
            Some(symbol) => FnPtr::new(symbol.rhai_name.as_str()),
            None if for_pointers.named(name).any(|symbol| symbol.rhai_name == name) => FnPtr::new(missing_name(name)),
            None => FnPtr::new(name),
        }
    });
    let for_is_defined = symbols.clone();
    engine.register_fn(IS_DEFINED, move |call: NativeCallContext, name: &str, arity: i64| {
        let layer = for_is_defined.sources.layer_at(call.call_position());
        usize::try_from(arity)
            .is_ok_and(|arity| !matches!(for_is_defined.resolve_hook(layer, name, arity), Resolution::Missing))
    });
    // A script's method for one type, as in `fn Entity.has(item)`, falls back to the API's method for other types.
    let for_methods = symbols.clone();
    #[expect(deprecated, reason = "Rhai marks this API as volatile, not as going away")]
    engine.on_missing_function(move |name, arguments, is_method, mut context| {
        let written = without_tags(name);
        let is_called = |symbol: &Symbol| symbol.rhai_name == name && symbol.arity == arguments.len().checked_sub(1);
        if !is_method || written == name || !for_methods.named(&written).any(is_called) {
            return Ok(None);
        }
        context.call_native_fn_raw(written, true, arguments).map(Some)
    });
    engine.register_global_module(string_callback_overrides().into());
}

fn string_callback_overrides() -> Module {
    let mut module = Module::new();
    let overload = |name: &str| FuncRegistration::new(name).in_global_namespace().with_purity(true);
    for name in CALLBACK_METHODS {
        let refuse = move |function: &str| -> RhaiResult<()> {
            Err(format!("`{name}` takes a function, not its name as text; write `{function}` without quotes").into())
        };
        overload(name).set_into_module(&mut module, move |_: &mut Array, text: &str| refuse(text));
        if name.starts_with("reduce") {
            overload(name).set_into_module(&mut module, move |_: &mut Array, text: &str, _: Dynamic| refuse(text));
        }
    }
    overload("index_of").set_into_module(&mut module, |call: NativeCallContext, items: &mut Array, text: &str| {
        index_of_text(call, items, text, 0)
    });
    overload("index_of").set_into_module(&mut module, index_of_text);
    module
}

/// Finds a string in an array. Rhai's own `index_of` would call a function of that name, if there is one.
fn index_of_text(call: NativeCallContext, items: &mut Array, text: &str, start: i64) -> RhaiResult<i64> {
    let first = if start < 0 { items.len() as i64 + start } else { start };
    for (index, item) in (0..).zip(items.iter()).filter(|&(index, _)| index >= first) {
        if call.call_native_fn::<bool>("==", (item.clone(), text.to_owned()))? {
            return Ok(index);
        }
    }
    Ok(-1)
}
