//! The ways in which a running script can ask for a function by its name. Each goes by the layer that asks.

use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, FnPtr, FuncRegistration, Module, NativeCallContext};

use super::symbol::Symbol;
use super::symbols::{Resolution, Symbols};
use crate::script::interop::{missing_name, without_tags};
use crate::script::value::RhaiResult;

/// What `Fn(name)` and `is_def_fn(name, count)` become.
pub const FUNCTION_POINTER: &str = "Fn__gridling_linked";
pub const IS_DEFINED: &str = "is_def_fn__gridling_linked";

/// Rhai has deprecated forms of these that take the name of a function as text. They would reach any layer's.
const TAKING_A_FUNCTION: [&str; 10] =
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
    let for_tests = symbols.clone();
    engine.register_fn(IS_DEFINED, move |call: NativeCallContext, name: &str, arity: i64| {
        let layer = for_tests.sources.layer_at(call.call_position());
        usize::try_from(arity)
            .is_ok_and(|arity| !matches!(for_tests.resolve_hook(layer, name, arity), Resolution::Missing))
    });
    // A method for one type, as in `fn Entity.has(item)`, leaves the API's method of that name to the other types.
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
    engine.register_global_module(without_names_as_text().into());
}

fn without_names_as_text() -> Module {
    let mut module = Module::new();
    let stand_in = |name: &str| FuncRegistration::new(name).in_global_namespace().with_purity(true);
    for name in TAKING_A_FUNCTION {
        let refuse = move |function: &str| -> RhaiResult<()> {
            Err(format!("`{name}` takes a function, not its name as text; write `{function}` without quotes").into())
        };
        stand_in(name).set_into_module(&mut module, move |_: &mut Array, function: &str| refuse(function));
        if name.starts_with("reduce") {
            stand_in(name)
                .set_into_module(&mut module, move |_: &mut Array, function: &str, _: Dynamic| refuse(function));
        }
    }
    stand_in("index_of").set_into_module(&mut module, |call: NativeCallContext, items: &mut Array, text: &str| {
        index_of_text(call, items, text, 0)
    });
    stand_in("index_of").set_into_module(&mut module, index_of_text);
    module
}

/// Rhai's own would call a function that is spelt like the text, in place of looking for the text.
fn index_of_text(call: NativeCallContext, items: &mut Array, text: &str, start: i64) -> RhaiResult<i64> {
    let first = if start < 0 { items.len() as i64 + start } else { start };
    for (index, item) in (0..).zip(items.iter()).filter(|&(index, _)| index >= first) {
        if call.call_native_fn::<bool>("==", (item.clone(), text.to_owned()))? {
            return Ok(index);
        }
    }
    Ok(-1)
}
