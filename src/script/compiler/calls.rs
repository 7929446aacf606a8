//! Compiles calls that are written `name(..)`, and makes the calls of scripts' functions.

use rhai::{EvalAltResult, Expr, FnAccess, FnCallExpr, Position};

use super::machine::{Code, Flow, FunctionId, Machine, Stop};
use super::natives::Receiver;
use super::scope::{Compiled, Compiler, unknown};
use crate::limits;
use crate::script::api::Form;
use crate::script::interop::without_tags;
use crate::script::link::{FUNCTION_POINTER, hooks};
use crate::script::syntax::BELOW;
use crate::script::value::{ScriptError, ScriptValue};

/// They look at Rhai's own variables and closures, or leave an item of a constant as a constant.
const LEFT_TO_RHAI: [&str; 6] = ["call", "Fn", "is_def_var", "is_shared", "splice", "fill_with"];

pub fn check_name(name: &str, position: Position) -> Compiled<()> {
    if LEFT_TO_RHAI.contains(&name) || name == FUNCTION_POINTER {
        unknown(format!("it uses `{name}`"), position)
    } else {
        Ok(())
    }
}

struct CallArguments {
    codes: Vec<Code>,
    /// The variable that is the first argument. Rhai passes it by reference, and so reads it after the others.
    first_variable: Option<usize>,
}

impl CallArguments {
    /// Gives the place on the stack where they begin.
    #[inline(always)]
    fn push(&self, machine: &mut Machine) -> Flow<usize> {
        let base = machine.stack.len();
        for code in &self.codes {
            let value = code.run(machine)?;
            machine.stack.push(value);
        }
        if let Some(slot) = self.first_variable {
            machine.stack[base] = machine.local(slot).clone();
        }
        Ok(base)
    }
}

impl Compiler<'_> {
    pub fn call(&mut self, call: &FnCallExpr, position: Position) -> Compiled<Code> {
        check_name(&call.name, position)?;
        match (&call.op_token, call.args.len()) {
            _ if call.capture_parent_scope => return unknown("it calls a function with `!`", position),
            (Some(_), 1) => return self.unary(call, position),
            (Some(token), 2) if call.name != "contains" => return self.binary(token, call, position),
            _ => {}
        }
        let codes: Vec<Code> = call.args.iter().map(|expr| self.argument(expr)).collect::<Compiled<_>>()?;
        let first_variable = match (call.args.first(), codes.first()) {
            (Some(Expr::Variable(..) | Expr::ThisPtr(_)), Some(&Code::Local(slot))) if call.op_token.is_none() => {
                Some(slot)
            }
            _ => None,
        };
        let may_change_it = codes.iter().any(|code| matches!(code, Code::Computed(_)));
        let arguments = CallArguments { codes, first_variable: first_variable.filter(|_| may_change_it) };
        if call.is_qualified() {
            return self.call_below(call, arguments, position);
        }
        let mut functions = self.known.functions_named(&call.name, call.args.len());
        match functions.find(|(_, source)| source.definition.this_type.is_none()) {
            Some((_, source)) if source.statements.is_empty() => Ok(call_of_nothing(arguments, |_| true, position)),
            Some((id, _)) => Ok(call_of_script(id, arguments, position)),
            None if call.args.is_empty() => {
                let signature = format!("{} ()", call.name);
                Ok(Code::new(move |machine| {
                    Err(machine.fail(EvalAltResult::ErrorFunctionNotFound(signature.clone(), position), position))
                }))
            }
            None => Ok(self.call_of_native(call, arguments, first_variable, position)),
        }
    }

    fn call_below(&mut self, call: &FnCallExpr, arguments: CallArguments, position: Position) -> Compiled<Code> {
        let is_super = call.namespace.to_string() == format!("{BELOW}{}", self.layer.index());
        let mut functions = self.known.functions_named(&call.name, call.args.len());
        let below = functions.find(|(_, source)| source.layer < self.layer && source.definition.this_type.is_none());
        let is_hook = |(name, parameters): (&str, &[&str])| {
            name == without_tags(&call.name) && parameters.len() == call.args.len()
        };
        match below {
            Some((id, source)) if is_super && source.definition.access == FnAccess::Public => {
                Ok(call_of_script(id, arguments, position))
            }
            None if is_super && hooks::optional_below(self.known.rules).any(is_hook) => {
                let are_a_hooks = |values: &[ScriptValue]| match values {
                    [entities @ .., ScriptValue::Game] => {
                        entities.iter().all(|it| matches!(it, ScriptValue::Entity(_)))
                    }
                    _ => false,
                };
                Ok(call_of_nothing(arguments, are_a_hooks, position))
            }
            _ => unknown(format!("no layer below has a public `{}` with these arguments", call.name), position),
        }
    }

    fn call_of_native(
        &self,
        call: &FnCallExpr,
        arguments: CallArguments,
        variable: Option<usize>,
        position: Position,
    ) -> Code {
        let native = self.native(Form::Function, &call.name, call.args.len(), position);
        Code::new(move |machine| {
            let base = arguments.push(machine)?;
            let mut first = std::mem::take(&mut machine.stack[base]);
            let mut receiver = Receiver::new(&mut first);
            let result = native.call(machine, &mut receiver, base + 1..machine.stack.len())?;
            // Whether `push(list, 1)` changes the variable depends on whether a closure has captured it.
            if receiver.was_lent && variable.is_some_and(|slot| !first.is_identical(machine.local(slot))) {
                return Err(machine.give_up(position));
            }
            machine.unwind_to(base);
            Ok(result)
        })
    }
}

fn call_of_script(id: FunctionId, arguments: CallArguments, position: Position) -> Code {
    Code::new(move |machine| {
        let base = arguments.push(machine)?;
        machine.call(id, base, position)
    })
}

/// Of a function that does nothing, which Rhai does not count.
fn call_of_nothing(arguments: CallArguments, takes: fn(&[ScriptValue]) -> bool, position: Position) -> Code {
    Code::new(move |machine| {
        let base = arguments.push(machine)?;
        if !takes(&machine.stack[base..]) {
            return Err(machine.give_up(position));
        }
        machine.unwind_to(base);
        Ok(ScriptValue::Nothing)
    })
}

impl Machine<'_> {
    /// The one call that a machine is made for.
    #[inline]
    pub fn run_for_engine(&mut self, id: FunctionId, arguments: &[ScriptValue]) -> Flow {
        let position = self.library.functions[id].position;
        self.stack.extend(arguments.iter().map(ScriptValue::copy));
        let value = self.run_function(id, 0, position)?;
        let charged = self.meter.charge(self.operations as u64);
        charged.map(|()| value).map_err(|limit| self.fail(ScriptError::from(limit), position))
    }

    /// Calls a script's function. Its arguments begin at `base` on the stack, and are taken off.
    #[inline(always)]
    fn call(&mut self, id: FunctionId, base: usize, position: Position) -> Flow {
        let result = match self.profiler {
            None => self.recall_or_run(id, base, position),
            Some(profiler) => profiler.time(id.index(), || self.recall_or_run(id, base, position)),
        };
        self.unwind_to(base);
        result
    }

    /// Leaves its frame on the stack.
    #[inline]
    pub fn run_function(&mut self, id: FunctionId, base: usize, position: Position) -> Flow {
        let function = &self.library.functions[id];
        let Some(body) = function.code() else { return self.interpret(function, base, position) };
        let outer_depth = self.depth;
        self.go_deeper(1, position)?;
        self.operations += 1;
        for _ in function.parameters..function.frame_size {
            self.stack.push(ScriptValue::Nothing);
        }
        let outer_frame = std::mem::replace(&mut self.frame, base);
        let result = self.run_body(body);
        self.frame = outer_frame;
        self.depth = outer_depth;
        if let (Err(Stop), Some(bailout)) = (&result, &mut self.bailout) {
            bailout.function.get_or_insert(id);
            if outer_depth > 0 {
                let name = function.name.clone();
                bailout.error = bailout
                    .error
                    .take()
                    .map(|error| EvalAltResult::ErrorInFunctionCall(name, String::new(), error, position).into());
            }
        }
        result
    }

    #[inline(always)]
    pub fn go_deeper(&mut self, levels: usize, position: Position) -> Flow<()> {
        self.depth += levels;
        if self.depth > limits::CALL_DEPTH {
            return Err(self.fail(EvalAltResult::ErrorStackOverflow(position), position));
        }
        Ok(())
    }
}
