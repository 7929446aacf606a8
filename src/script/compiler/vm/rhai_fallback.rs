//! Has Rhai do one step for compiled code: an operator, a native function, or a script function that is not compiled.
//!
//! Rhai counts its own operations meanwhile. Some of its functions panic on unusual arguments. Compiled code then bails
//! out, and the interpreter reports the error.

use std::ops::Range;
use std::rc::Rc;

use rhai::{Dynamic, GlobalRuntimeState, NativeCallContext, Position, Scope};

use super::functions::CompiledFunction;
use super::vm::{Vm, VmResult};
use crate::guard;
use crate::script::context::flush_write_backs;
use crate::script::interop::standard_module;
use crate::script::value::{RhaiResult, ScriptValue};

/// The name of each function in `CompiledFunction::module`. It looks like a closure's, so no script can use it.
pub const FUNCTION_ALIAS: &str = "anon$left";

/// A tiny script, such as `a + b`, that applies one operation to the variables `a` and `b`.
pub struct Snippet {
    text: String,
    /// The operations that Rhai counts for the rest of the snippet, which are refunded.
    overhead: u64,
}

impl Snippet {
    pub fn operator(symbol: &str) -> Snippet {
        Snippet { text: format!("a {symbol} b"), overhead: 4 }
    }

    /// A compound assignment such as `a += b`, whose result is the new `a`.
    pub fn assignment(symbol: &str) -> Snippet {
        Snippet { text: format!("a {symbol} b; a"), overhead: 5 }
    }

    pub fn index() -> Snippet {
        Snippet { text: "a[b]".to_owned(), overhead: 5 }
    }

    #[cold]
    pub fn evaluate(&self, vm: &mut Vm, a: &ScriptValue, b: &ScriptValue, position: Position) -> VmResult {
        vm.count_conversion(a, position)?;
        vm.count_conversion(b, position)?;
        let (engine, parsed) = (vm.env.engine, &vm.env.compiled.parsed_snippets);
        let cached = parsed.borrow().get(&self.text).cloned();
        let ast = cached.or_else(|| {
            let ast = Rc::new(engine.compile(&self.text).ok()?);
            parsed.borrow_mut().insert(self.text.clone(), ast.clone());
            Some(ast)
        });
        let ast = ast.ok_or_else(|| vm.bail_out(position))?;
        let mut scope = Scope::new();
        scope.push_dynamic("a", a.to_dynamic()).push_dynamic("b", b.to_dynamic());
        let mut result = guard::catch(|| engine.eval_ast_with_scope(&mut scope, &ast));
        match &mut result {
            Ok(Ok(_)) => vm.env.meter.refund(self.overhead),
            Ok(Err(error)) => _ = error.set_position(position),
            Err(_) => {}
        }
        finish(vm, result, position)
    }
}

/// Calls a native function, which may change or take `first`. The other arguments are at `rest` on the stack.
pub fn call_native(vm: &mut Vm, name: &str, first: &mut Dynamic, rest: Range<usize>, position: Position) -> VmResult {
    let mut others = Vec::new();
    for index in rest {
        let argument = vm.stack[index].clone();
        vm.count_conversion(&argument, position)?;
        others.push(argument.to_dynamic());
    }
    let mut arguments: Vec<&mut Dynamic> = std::iter::once(first).chain(&mut others).collect();
    let global = global_state(vm);
    let call = NativeCallContext::new_with_all_fields(vm.env.engine, name, None, &global, position);
    let result = guard::catch(|| call.call_native_fn_raw(name, false, &mut arguments));
    finish(vm, result, position)
}

/// Calls a script function that is not compiled. Its arguments start at `base` on the stack.
#[cold]
pub fn interpret(vm: &mut Vm, function: &CompiledFunction, base: usize, position: Position) -> VmResult {
    vm.env.meter.note_interpreter();
    // The result might hold a closure, so the calling function must not be cached by its arguments.
    vm.env.context.borrow_mut().log.touch();
    let mut values: Vec<Dynamic> = vm.stack[base..].iter().map(ScriptValue::to_dynamic).collect();
    let mut arguments: Vec<&mut Dynamic> = values.iter_mut().collect();
    let mut global = global_state(vm);
    global.lib.push(function.module.clone());
    let call = NativeCallContext::new_with_all_fields(vm.env.engine, FUNCTION_ALIAS, None, &global, position);
    let result = guard::catch(|| call.call_fn_raw(FUNCTION_ALIAS, false, false, &mut arguments));
    finish(vm, result, position)
}

/// The items that a `for` loop gets from one of Rhai's own values, such as `range(0, 10, 2)`.
pub fn iterate(vm: &Vm, sequence: &ScriptValue) -> Option<impl Iterator<Item = ScriptValue> + use<>> {
    let sequence = sequence.to_dynamic();
    let mut global = global_state(vm);
    global.push_import("", standard_module());
    let items = global.get_iter(sequence.type_id())?(sequence);
    Some(items.map_while(Result::ok).map(|item| ScriptValue::from(&item)))
}

fn global_state(vm: &Vm) -> GlobalRuntimeState {
    let mut global = vm.env.engine.new_global_runtime_state();
    global.lib.push(vm.env.compiled.module.clone());
    global.level = vm.depth();
    global
}

/// Converts the result of `guard::catch` around Rhai, and stores the variables that Rhai did not write back.
fn finish(vm: &mut Vm, caught: Result<RhaiResult<Dynamic>, String>, position: Position) -> VmResult {
    let result = caught.map_err(|_| vm.bail_out(position))?;
    let result = result.and_then(|value| flush_write_backs(&mut vm.env.context.borrow_mut()).map(|()| value));
    result.map(|value| ScriptValue::from(&value)).map_err(|error| vm.fail(error, position))
}
