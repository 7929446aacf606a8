//! Compiles a closure into the place where it is called. One that goes anywhere else is left to Rhai.

use std::rc::Rc;

use rhai::{Expr, Position};

use super::expressions::missing_variable;
use super::machine::{Block, Code, Flow, Machine};
use super::scope::{Capture, Closure, Compiled, Compiler, Variable, unknown};
use crate::script::interop::{THIS, name_and_index};
use crate::script::syntax::closure_parts;
use crate::script::value::ScriptValue;

/// No fewer than Rhai takes to get from a method into its closure.
pub const LEVELS: usize = 3;
/// Closures that each call the one before twice would otherwise take for ever to compile.
const MAX_USES: usize = 64;

/// An expression that gives a closure.
pub struct MadeClosure {
    pub closure: Rc<Closure>,
    /// Stands in for the expression, and counts what Rhai would for it.
    pub code: Code,
}

pub struct ClosureBody {
    /// The places in the frame of its parameters.
    pub slots: Vec<usize>,
    pub this: usize,
    block: Block,
    position: Position,
}

impl Compiler<'_> {
    /// `None` unless the expression is a closure, or a variable that holds one.
    pub fn closure(&mut self, expr: &Expr) -> Compiled<Option<MadeClosure>> {
        if let Expr::Variable(variable, _, position) = expr
            && let Variable::Closure(closure) = self.variable(&variable.1, *position)?
        {
            self.closure_uses += 1;
            if self.closure_uses > MAX_USES {
                return unknown(format!("it uses closures in variables over {MAX_USES} times"), *position);
            }
            return Ok(Some(MadeClosure { closure, code: Code::Constant(ScriptValue::Nothing) }));
        }
        let Some((name, captured)) = closure_parts(expr) else { return Ok(None) };
        let operations = if captured.is_empty() { 0 } else { 4 + captured.len() as i64 };
        let mut code = Code::new(move |machine| {
            machine.operations += operations;
            Ok(ScriptValue::Nothing)
        });
        let mut closure = Closure { name, captures: Vec::new(), reach: Default::default() };
        for variable in captured {
            let Some((name, index)) = name_and_index(variable) else { continue };
            match self.variable(name, variable.position())? {
                Variable::Closure(inner) => closure.reach.extend(inner.reach.iter().cloned()),
                Variable::Missing => code = missing_variable(name, variable.position()),
                _ => {}
            }
            closure.reach.insert(name.to_owned());
            let may_be_copied = !self.known.names.is_reassigned(name, index);
            closure.captures.push(Capture { name: name.to_owned(), slot: self.slot_of(name), may_be_copied });
        }
        Ok(Some(MadeClosure { closure: Rc::new(closure), code }))
    }

    pub fn closure_body(&mut self, closure: &Closure, has_this: bool, position: Position) -> Compiled<ClosureBody> {
        let known = self.known;
        let Some(source) = known.closures.get(closure.name.as_str()) else { return unknown("it uses `Fn`", position) };
        if let Some(hidden) = closure.captures.iter().find(|it| self.slot_of(&it.name) != it.slot) {
            return unknown(format!("a later `{}` hides the one that a closure has captured", hidden.name), position);
        }
        let assignments = self.assignments;
        let was_in_closure = std::mem::replace(&mut self.is_in_closure, true);
        let body = self.in_scope(|compiler| {
            let this = compiler.declare(THIS, |slot| if has_this { Variable::Local(slot) } else { Variable::Missing });
            let parameters = &source.definition.params[closure.captures.len()..];
            let slots = parameters.iter().map(|name| compiler.declare(name, Variable::Local)).collect();
            Ok(ClosureBody { slots, this, block: compiler.block(source.statements)?, position })
        });
        self.assignments = assignments;
        self.is_in_closure = was_in_closure;
        body
    }
}

impl ClosureBody {
    /// Runs it with the parameters as they have been set. Rhai counts so many `tries` to call it.
    #[inline(always)]
    pub fn enter(&self, tries: i64, machine: &mut Machine) -> Flow {
        machine.spend(tries, self.position)?;
        let height = machine.stack.len();
        let result = machine.run_body(&self.block);
        // A `return` may have come from among the arguments of a call.
        machine.unwind_to(height);
        result
    }

    pub fn call(&self, arguments: &[ScriptValue], machine: &mut Machine) -> Flow {
        if arguments.len() != self.slots.len() {
            return Err(machine.give_up(self.position));
        }
        for (&slot, argument) in self.slots.iter().zip(arguments) {
            machine.set_local(slot, argument.clone());
        }
        self.enter(1, machine)
    }
}
