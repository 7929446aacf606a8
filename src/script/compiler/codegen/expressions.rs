//! Compiles expressions: literals, variables, arrays, maps, logic and interpolated text.

use std::fmt::Write;

use rhai::{EvalAltResult, Expr, Ident, Position};
use smol_str::SmolStr;

use super::calls::compile_call;
use super::chains::compile_chain;
use super::closures::ESCAPING_CLOSURE;
use super::compiler::{CompileResult, Compiler, unsupported};
use super::scope::Resolved;
use super::statements::compile_block;
use crate::script::api::Form;
use crate::script::compiler::vm::{Code, CodeBlock, Condition, Receiver};
use crate::script::interop::THIS;
use crate::script::value::{Entries, ScriptArray, ScriptMap, ScriptValue, ValueSize};

pub fn compile_expr(compiler: &mut Compiler, expr: &Expr) -> CompileResult<Code> {
    let position = expr.position();
    match expr {
        Expr::Unit(..)
        | Expr::BoolConstant(..)
        | Expr::IntegerConstant(..)
        | Expr::FloatConstant(..)
        | Expr::CharConstant(..)
        | Expr::StringConstant(..)
        | Expr::DynamicConstant(..) => compile_argument(compiler, expr),
        Expr::Variable(parts, ..) if parts.2.is_empty() => variable(compiler, &parts.1, position),
        Expr::ThisPtr(_) => variable(compiler, THIS, position),
        Expr::InterpolatedString(parts, _) => interpolation(compiler, parts, position),
        Expr::Array(items, _) => array(compiler, items, position),
        Expr::Map(parts, _) => map(compiler, &parts.0, position),
        Expr::And(operands, _) => logic(compiler, operands, false),
        Expr::Or(operands, _) => logic(compiler, operands, true),
        Expr::Coalesce(operands, _) => coalesce(compiler, operands),
        Expr::Stmt(block) => compile_block(compiler, block.statements()).map(CodeBlock::into_code),
        Expr::FnCall(call, _) => compile_call(compiler, call, position),
        Expr::Dot(..) | Expr::Index(..) => {
            let chain = compile_chain(compiler, expr, false)?;
            Ok(Code::new(move |vm| chain.run(vm, None)))
        }
        _ => unsupported("it uses a constant of a module", position),
    }
}

/// Compiles an argument or operand. There Rhai counts even an array or a range of literals as a single operation.
pub fn compile_argument(compiler: &mut Compiler, expr: &Expr) -> CompileResult<Code> {
    match expr.get_literal_value(None) {
        Some(value) if value.is_fnptr() => unsupported(ESCAPING_CLOSURE, expr.position()),
        Some(value) => Ok(Code::Constant(ScriptValue::from(&value))),
        None => compile_expr(compiler, expr),
    }
}

pub fn compile_condition(compiler: &mut Compiler, expr: &Expr) -> CompileResult<Condition> {
    Ok(Condition { code: compile_expr(compiler, expr)?, position: expr.position() })
}

fn compile_all(compiler: &mut Compiler, exprs: &[Expr]) -> CompileResult<Vec<Code>> {
    exprs.iter().map(|expr| compile_expr(compiler, expr)).collect()
}

fn variable(compiler: &Compiler, name: &str, position: Position) -> CompileResult<Code> {
    match compiler.resolve(name, position)? {
        Resolved::Local(slot) | Resolved::LocalConstant(slot) => Ok(Code::Local(slot)),
        Resolved::Constant(value) => Ok(Code::Constant(value)),
        Resolved::Closure(_) => unsupported(ESCAPING_CLOSURE, position),
        Resolved::Missing => Ok(missing_variable(name, position)),
    }
}

/// Code that fails with "variable not found", so that a typo in one line does not keep the rest from being compiled.
pub fn missing_variable(name: &str, position: Position) -> Code {
    let name = name.to_owned();
    Code::new(move |vm| Err(vm.fail(EvalAltResult::ErrorVariableNotFound(name.clone(), position), position)))
}

fn array(compiler: &mut Compiler, items: &[Expr], position: Position) -> CompileResult<Code> {
    let items = compile_all(compiler, items)?;
    Ok(Code::new(move |vm| {
        let mut list = ScriptArray::new(Vec::with_capacity(items.len()));
        for item in &items {
            list.push(item.run(vm)?);
            vm.check_size(list.size(), position)?;
        }
        Ok(list.into())
    }))
}

fn map(compiler: &mut Compiler, entries: &[(Ident, Expr)], position: Position) -> CompileResult<Code> {
    let entries = entries.iter().map(|(key, item)| Ok((key.as_str().into(), compile_expr(compiler, item)?)));
    let entries: Vec<(SmolStr, Code)> = entries.collect::<CompileResult<_>>()?;
    Ok(Code::new(move |vm| {
        let mut table = ScriptMap::new(Entries::new());
        for (key, item) in &entries {
            table.insert(key, item.run(vm)?);
            vm.check_size(table.size(), position)?;
        }
        Ok(table.into())
    }))
}

/// Compiles `&&`, which `stops_at` the first false operand, or `||`, which stops at the first true one.
fn logic(compiler: &mut Compiler, operands: &[Expr], stops_at: bool) -> CompileResult<Code> {
    let operands = operands.iter().map(|expr| compile_condition(compiler, expr)).collect::<CompileResult<Vec<_>>>()?;
    Ok(Code::new(move |vm| {
        for operand in &operands {
            if operand.holds(vm)? == stops_at {
                return Ok(ScriptValue::Bool(stops_at.into()));
            }
        }
        Ok(ScriptValue::Bool((!stops_at).into()))
    }))
}

/// Compiles `a ?? b`.
fn coalesce(compiler: &mut Compiler, operands: &[Expr]) -> CompileResult<Code> {
    let operands = compile_all(compiler, operands)?;
    Ok(Code::new(move |vm| {
        for operand in &operands {
            let value = operand.run(vm)?;
            if !value.is_nothing() {
                return Ok(value);
            }
        }
        Ok(ScriptValue::Nothing)
    }))
}

fn interpolation(compiler: &mut Compiler, parts: &[Expr], position: Position) -> CompileResult<Code> {
    let parts = compile_all(compiler, parts)?;
    let to_string = compiler.native(Form::Function, "to_string", 1, position);
    Ok(Code::new(move |vm| {
        let mut text = String::new();
        for part in &parts {
            match part.run(vm)? {
                ScriptValue::Text(part) => text.push_str(part.as_str()),
                ScriptValue::Int(number) => {
                    vm.count(1);
                    _ = write!(text, "{number}");
                }
                mut other => {
                    let shown = to_string.call(vm, &mut Receiver::new(&mut other), 0..0)?;
                    text.push_str(shown.as_text().ok_or_else(|| vm.bail_out(position))?);
                }
            }
            vm.check_size(ValueSize { bytes: text.len(), ..ValueSize::default() }, position)?;
        }
        Ok(text.into())
    }))
}
