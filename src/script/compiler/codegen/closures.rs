//! Compiles a script's closure inline, where it is called. A closure that goes anywhere else is not supported.

use std::rc::Rc;

use rhai::{Expr, FnCallExpr, Position};

use super::compiler::{CompileResult, Compiler, unsupported};
use super::expressions::missing_variable;
use super::scope::{Capture, ClosureInfo, Resolved};
use super::statements::compile_block;
use crate::script::api::{ApiBody, Form};
use crate::script::compiler::vm::{ArrayMethod, ClosureBody, ClosureMethod, Code};
use crate::script::interop::{THIS, name_and_index};
use crate::script::syntax::closure_parts;
use crate::script::value::ScriptValue;

pub const ESCAPING_CLOSURE: &str = "it passes a closure on, other than to a method such as `filter` or `min_by`";
/// Each use compiles a closure again, so closures that each call the one before twice would take exponential time.
const MAX_CLOSURE_USES: usize = 64;

/// An expression whose value is a closure.
pub struct ClosureExpr {
    pub info: Rc<ClosureInfo>,
    /// Runs in place of the expression. It gives `()`, and counts the operations that Rhai would count.
    pub placeholder: Code,
}

/// Returns `None` unless the expression is a closure, or a variable that holds one.
pub fn as_closure(compiler: &mut Compiler, expr: &Expr) -> CompileResult<Option<ClosureExpr>> {
    if let Expr::Variable(variable, _, position) = expr
        && let Resolved::Closure(info) = compiler.resolve(&variable.1, *position)?
    {
        if compiler.scope.count_closure_use() > MAX_CLOSURE_USES {
            return unsupported(format!("it uses closures in variables over {MAX_CLOSURE_USES} times"), *position);
        }
        return Ok(Some(ClosureExpr { info, placeholder: Code::Constant(ScriptValue::Nothing) }));
    }
    let Some((name, captured)) = closure_parts(expr) else { return Ok(None) };
    let operations = if captured.is_empty() { 0 } else { 4 + captured.len() as i64 };
    let mut placeholder = Code::new(move |vm| {
        vm.count(operations);
        Ok(ScriptValue::Nothing)
    });
    let mut info = ClosureInfo { name, captures: Vec::new(), transitive_captures: Default::default() };
    for variable in captured {
        let Some((name, index)) = name_and_index(variable) else { continue };
        match compiler.resolve(name, variable.position())? {
            Resolved::Closure(inner) => info.transitive_captures.extend(inner.transitive_captures.iter().cloned()),
            Resolved::Missing => placeholder = missing_variable(name, variable.position()),
            _ => {}
        }
        info.transitive_captures.insert(name.to_owned());
        let may_be_copied = !compiler.resolver.is_reassigned(name, index);
        info.captures.push(Capture { name: name.to_owned(), slot: compiler.scope.slot_of(name), may_be_copied });
    }
    Ok(Some(ClosureExpr { info: Rc::new(info), placeholder }))
}

/// Compiles a closure for one call of it. `has_this` is true if the caller gives it a `this`, as `for_each` does.
pub fn compile_closure(
    compiler: &mut Compiler,
    info: &ClosureInfo,
    has_this: bool,
    position: Position,
) -> CompileResult<ClosureBody> {
    let Some(source) = compiler.names.closure(&info.name) else { return unsupported("it uses `Fn`", position) };
    if let Some(hidden) = info.captures.iter().find(|capture| compiler.scope.slot_of(&capture.name) != capture.slot) {
        return unsupported(format!("a later `{}` hides the one that a closure has captured", hidden.name), position);
    }
    compiler.in_nested_scope(|compiler| {
        let scope = &mut compiler.scope;
        let this_slot = scope.declare(THIS, |slot| if has_this { Resolved::Local(slot) } else { Resolved::Missing });
        // Rhai's parser turns the captured variables into the first parameters.
        let parameters = &source.definition.params[info.captures.len()..];
        let parameter_slots = parameters.iter().map(|name| scope.declare(name, Resolved::Local)).collect();
        scope.enter_closure();
        let block = compile_block(compiler, &source.statements);
        compiler.scope.leave_closure();
        Ok(ClosureBody { parameter_slots, this_slot, block: block?, position })
    })
}

/// Compiles a method call whose first argument is the closure `info`.
pub fn compile_closure_method(
    compiler: &mut Compiler,
    call: &FnCallExpr,
    info: &ClosureInfo,
    position: Position,
) -> CompileResult<ClosureMethod> {
    let closure = compile_closure(compiler, info, call.name == "for_each", position)?;
    let overloads = compiler.overloads(Form::Function, &call.name, 2);
    let method = match (call.name.as_str(), call.args.len(), closure.parameter_slots.len()) {
        ("filter", 1, 1 | 2) => ArrayMethod::Filter,
        ("map", 1, 1 | 2) => ArrayMethod::Map,
        ("find", 1, 1 | 2) => ArrayMethod::Find,
        ("find_map", 1, 1 | 2) => ArrayMethod::FindMap,
        ("index_of", 1, 1 | 2) => ArrayMethod::IndexOf,
        ("some", 1, 1 | 2) => ArrayMethod::Some,
        ("all", 1, 1 | 2) => ArrayMethod::All,
        ("reduce", 1 | 2, 2 | 3) => ArrayMethod::Reduce,
        ("retain", 1, 1 | 2) => ArrayMethod::Retain,
        ("for_each", 1, 0 | 1) => ArrayMethod::ForEach,
        (_, 1, _) if matches!(&overloads[..], [only] if matches!(only.body, ApiBody::Helper(_))) => {
            ArrayMethod::Helper(overloads[0].clone())
        }
        (name, ..) => return unsupported(format!("it passes this closure to `{name}`"), position),
    };
    Ok(ClosureMethod { method, closure, position })
}
