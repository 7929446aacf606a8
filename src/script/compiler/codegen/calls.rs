//! Compiles calls that are written `name(..)`, and operators, which Rhai also parses as calls.

use rhai::{EvalAltResult, Expr, FnAccess, FnCallExpr, OpAssignment, Position, Token};

use super::compiler::{CompileResult, Compiler, unsupported};
use super::expressions::compile_argument;
use crate::script::api::{Form, RANDOM};
use crate::script::compiler::vm::{BinaryOperator, CallArguments, Code, OperandSide, Receiver, Snippet};
use crate::script::interop::powers;
use crate::script::link::FUNCTION_POINTER;
use crate::script::syntax::SUPER_MODULE_PREFIX;
use crate::script::value::{IntoScript, ScriptValue};

/// Functions that inspect Rhai's own variables and closures, or whose effect on constants is not modelled here.
const UNSUPPORTED_FUNCTIONS: [&str; 7] =
    ["call", "Fn", FUNCTION_POINTER, "is_def_var", "is_shared", "splice", "fill_with"];

pub fn check_supported(name: &str, position: Position) -> CompileResult<()> {
    if UNSUPPORTED_FUNCTIONS.contains(&name) { unsupported(format!("it uses `{name}`"), position) } else { Ok(()) }
}

pub fn compile_call(compiler: &mut Compiler, call: &FnCallExpr, position: Position) -> CompileResult<Code> {
    check_supported(&call.name, position)?;
    let arity = call.args.len();
    match (&call.op_token, arity) {
        _ if call.capture_parent_scope => return unsupported("it calls a function with `!`", position),
        (Some(_), 1) => return unary(compiler, call, position),
        // Rhai parses `a in b` as a call of `contains`.
        (Some(token), 2) if call.name != "contains" => return binary(compiler, token, call, position),
        _ => {}
    }
    let codes = call.args.iter().map(|expr| compile_argument(compiler, expr)).collect::<CompileResult<Vec<_>>>()?;
    let first_slot = match (call.args.first(), codes.first(), &call.op_token) {
        (Some(Expr::Variable(..) | Expr::ThisPtr(_)), Some(&Code::Local(slot)), None) => Some(slot),
        _ => None,
    };
    let reread_slot = if codes.iter().any(|code| matches!(code, Code::Computed(_))) { first_slot } else { None };
    let arguments = CallArguments { codes, reread_slot };
    if call.is_qualified() {
        return super_call(compiler, call, arguments, position);
    }
    Ok(match compiler.names.functions_named(&call.name, arity).find(|(_, source)| !source.is_typed_method()) {
        Some((_, source)) if source.statements.is_empty() => arguments.into_empty_call(|_| true, position),
        Some((id, _)) => arguments.into_script_call(id, position),
        None if arity == 0 => {
            let name = format!("{} ()", call.name);
            Code::new(move |vm| Err(vm.fail(EvalAltResult::ErrorFunctionNotFound(name.clone(), position), position)))
        }
        None => arguments.into_native_call(compiler.native(Form::Function, &call.name, arity, position), first_slot),
    })
}

/// Compiles `super::name(..)`, which calls the function of a lower layer.
fn super_call(compiler: &Compiler, call: &FnCallExpr, args: CallArguments, position: Position) -> CompileResult<Code> {
    let is_super = call.namespace.to_string() == format!("{SUPER_MODULE_PREFIX}{}", compiler.layer.index());
    let mut functions = compiler.names.functions_named(&call.name, call.args.len());
    match functions.find(|(_, source)| source.layer < compiler.layer && !source.is_typed_method()) {
        Some((id, source)) if is_super && source.definition.access == FnAccess::Public => {
            Ok(args.into_script_call(id, position))
        }
        None if is_super && compiler.names.is_optional_hook(&call.name, call.args.len()) => {
            Ok(args.into_empty_call(are_hook_arguments, position))
        }
        _ => unsupported(format!("no layer below has a public `{}` with these arguments", call.name), position),
    }
}

/// Whether the values are what a hook takes: any entities, and then the game.
fn are_hook_arguments(values: &[ScriptValue]) -> bool {
    let [entities @ .., ScriptValue::Game] = values else { return false };
    entities.iter().all(|value| matches!(value, ScriptValue::Entity(_)))
}

fn unary(compiler: &mut Compiler, call: &FnCallExpr, position: Position) -> CompileResult<Code> {
    let operand = compile_argument(compiler, &call.args[0])?;
    let native = compiler.native(Form::Function, &call.name, 1, position);
    let symbol = call.name.chars().next();
    Ok(Code::new(move |vm| match (symbol, operand.run(vm)?) {
        (Some('!'), ScriptValue::Bool(answer)) => Ok((!answer.get()).into_script()),
        (Some('-'), ScriptValue::Int(number)) if number != i64::MIN => Ok(ScriptValue::Int(-number)),
        (Some('-'), ScriptValue::Float(number)) => Ok((-number.get()).into_script()),
        (Some('-'), ScriptValue::Int(_)) => Err(vm.bail_out(position)),
        // Loading puts a `+` before the subject of a `switch`, so that kinds and directions match their names.
        (Some('+'), subject) => {
            vm.count(1);
            let context = vm.env.context.borrow();
            let subject = context.cases.prepare_subject(&subject, position, context.rules());
            drop(context);
            subject.map_err(|error| vm.fail(error, position))
        }
        (_, mut other) => native.call(vm, &mut Receiver::new(&mut other), 0..0),
    }))
}

fn binary(compiler: &mut Compiler, token: &Token, call: &FnCallExpr, position: Position) -> CompileResult<Code> {
    let left = compile_argument(compiler, &call.args[0])?;
    // Loading rewrites `a ** b` as `a ** () ** b`, so that the power is the same on every platform.
    if let (Token::PowerOf, Expr::FnCall(inner, _)) = (token, &call.args[1])
        && let (Some(Token::PowerOf), [Expr::Unit(_), exponent]) = (&inner.op_token, &inner.args[..])
    {
        let exponent = compile_argument(compiler, exponent)?;
        return Ok(Code::new(move |vm| {
            let (base, exponent) = (left.run(vm)?, exponent.run(vm)?);
            // Rhai counts the inner operator, its `()`, and a call for each of the two operators.
            vm.count(4);
            powers::raise(&base, &exponent, vm.env.engine).map_err(|error| vm.fail(error, position))
        }));
    }
    let right = compile_argument(compiler, &call.args[1])?;
    let draw_side = match &call.args[..] {
        [_, right] if is_random_draw(right) => Some(OperandSide::Right),
        [left, _] if is_random_draw(left) => Some(OperandSide::Left),
        _ => None,
    };
    Ok(operator(compiler, token, Snippet::operator(&call.name), position).into_code(left, right, draw_side))
}

/// Whether the expression has the form `game.random(..)`.
fn is_random_draw(expr: &Expr) -> bool {
    let Expr::Dot(chain, ..) = expr else { return false };
    matches!(&chain.rhs, Expr::MethodCall(call, _) if call.name == RANDOM)
}

/// The operator of a compound assignment, such as the `+` of `+=`. Returns `None` for a plain `=`.
pub fn assignment_operator(compiler: &Compiler, assignment: &OpAssignment) -> Option<BinaryOperator> {
    let (_, _, _, symbol, token, _) = assignment.get_op_assignment_info()?;
    Some(operator(compiler, token, Snippet::assignment(symbol), assignment.position()))
}

fn operator(compiler: &Compiler, token: &Token, fallback: Snippet, position: Position) -> BinaryOperator {
    let [api, equals] = [token.literal_syntax(), "=="].map(|name| compiler.native(Form::Operator, name, 2, position));
    BinaryOperator { token: token.clone(), api, equals, fallback }
}
