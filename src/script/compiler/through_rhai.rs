//! Has Rhai do one thing on behalf of compiled code. It counts its own operations meanwhile.
//!
//! Some of Rhai's functions panic on unusual arguments. Compiled code then gives up, and the interpreter reports it.

use std::ops::Range;
use std::rc::Rc;

use rhai::{Dynamic, GlobalRuntimeState, NativeCallContext, Position, Scope};

use super::machine::{Flow, Function, Machine};
use crate::guard;
use crate::script::interop::standard_module;
use crate::script::value::{RhaiResult, ScriptValue};

/// The name of a function in its own module. Rhai takes it for a closure's, and no script can have it.
pub const ALIAS: &str = "anon$left";

/// Past this many items in one call by the engine, converting may take longer than Rhai would for the whole function.
const MAX_CONVERTED: usize = 250_000;
/// So many of each array or map cost little beside the call itself, and do not count.
const FREELY_CONVERTED: usize = 32;

/// A script of one operation on `a` and `b`.
pub struct Snippet {
    text: String,
    /// What Rhai counts for it besides that operation.
    overhead: u64,
}

impl Snippet {
    pub fn operator(symbol: &str) -> Snippet {
        Snippet { text: format!("a {symbol} b"), overhead: 4 }
    }

    /// Gives the new `a`.
    pub fn assignment(symbol: &str) -> Snippet {
        Snippet { text: format!("a {symbol} b; a"), overhead: 5 }
    }

    pub fn index() -> Snippet {
        Snippet { text: "a[b]".to_owned(), overhead: 5 }
    }
}

impl Machine<'_> {
    #[cold]
    pub fn evaluate(&mut self, snippet: &Snippet, a: &ScriptValue, b: &ScriptValue, position: Position) -> Flow {
        self.count_conversion(a, position)?;
        self.count_conversion(b, position)?;
        let known = self.library.snippets.borrow().get(&snippet.text).cloned();
        let ast = known.or_else(|| {
            let ast = Rc::new(self.engine.compile(&snippet.text).ok()?);
            self.library.snippets.borrow_mut().insert(snippet.text.clone(), ast.clone());
            Some(ast)
        });
        let ast = ast.ok_or_else(|| self.give_up(position))?;
        let mut scope = Scope::new();
        scope.push_dynamic("a", a.to_dynamic()).push_dynamic("b", b.to_dynamic());
        let mut result =
            guard::catch(|| self.engine.eval_ast_with_scope(&mut scope, &ast)).map_err(|_| self.give_up(position))?;
        match &mut result {
            Ok(_) => self.meter.refund(snippet.overhead),
            Err(error) => _ = error.set_position(position),
        }
        self.take_result(result, position)
    }

    /// Calls a function that no script defines. Also gives what is left of the first argument.
    pub fn call_rhais_own(
        &mut self,
        name: &str,
        mut first: Dynamic,
        rest: Range<usize>,
        position: Position,
    ) -> Flow<(ScriptValue, ScriptValue)> {
        let mut others = Vec::new();
        for place in rest {
            let argument = self.stack[place].clone();
            self.count_conversion(&argument, position)?;
            others.push(argument.to_dynamic());
        }
        let mut arguments: Vec<&mut Dynamic> = std::iter::once(&mut first).chain(&mut others).collect();
        let global = self.global_state();
        let call = NativeCallContext::new_with_all_fields(self.engine, name, None, &global, position);
        let result = guard::catch(|| call.call_native_fn_raw(name, false, &mut arguments))
            .map_err(|_| self.give_up(position))?;
        Ok((self.take_result(result, position)?, ScriptValue::from(&first)))
    }

    /// Calls a script's function that is not compiled. Its arguments begin at `base` on the stack.
    #[cold]
    pub fn interpret(&mut self, function: &Function, base: usize, position: Position) -> Flow {
        self.meter.note_interpreter();
        // This keeps the caller from being remembered, whose result might hold a closure.
        self.context.borrow_mut().log.touch();
        let mut values: Vec<Dynamic> = self.stack[base..].iter().map(ScriptValue::to_dynamic).collect();
        let mut global = self.global_state();
        global.lib.push(function.module.clone());
        let call = NativeCallContext::new_with_all_fields(self.engine, ALIAS, None, &global, position);
        let result = guard::catch(|| call.call_fn_raw(ALIAS, false, false, &mut values.iter_mut().collect::<Vec<_>>()));
        let result = result.map_err(|_| self.give_up(position))?;
        self.take_result(result, position)
    }

    /// What a `for` loop makes of one of Rhai's own values, such as `range(0, 10, 2)`.
    pub fn items_from_rhai(&self, sequence: &ScriptValue) -> Option<impl Iterator<Item = ScriptValue> + use<>> {
        let sequence = sequence.to_dynamic();
        let mut global = self.global_state();
        global.push_import("", standard_module());
        let items = global.get_iter(sequence.type_id())?(sequence);
        Some(items.map_while(Result::ok).map(|item| ScriptValue::from(&item)))
    }

    pub fn count_conversion(&mut self, value: &ScriptValue, position: Position) -> Flow<()> {
        self.converted += (value.size().items + value.size().entries).saturating_sub(FREELY_CONVERTED);
        if self.converted > MAX_CONVERTED { Err(self.give_up(position)) } else { Ok(()) }
    }

    fn global_state(&self) -> GlobalRuntimeState {
        let mut global = self.engine.new_global_runtime_state();
        global.lib.push(self.library.module.clone());
        global.level = self.depth;
        global
    }

    fn take_result(&mut self, result: RhaiResult<Dynamic>, position: Position) -> Flow {
        let settled = result.and_then(|value| self.context.borrow_mut().settle_loans().map(|()| value));
        settled.map(|value| ScriptValue::from(&value)).map_err(|error| self.fail(error, position))
    }
}
