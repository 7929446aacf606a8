//! Compiles expressions.

use std::fmt::Write;

use rhai::{EvalAltResult, Expr, Position};
use smol_str::SmolStr;

use super::machine::{Code, Flow, Machine};
use super::natives::Receiver;
use super::scope::{Compiled, Compiler, PASSED_CLOSURE, Variable, unknown};
use crate::script::api::Form;
use crate::script::interop::THIS;
use crate::script::value::{Entries, List, ScriptValue, Table, ValueSize};

/// An expression that must give true or false.
pub struct Condition {
    code: Code,
    position: Position,
}

impl Condition {
    #[inline(always)]
    pub fn holds(&self, machine: &mut Machine) -> Flow<bool> {
        let value = self.code.run(machine)?;
        let ScriptValue::Bool(answer) = value else {
            let error = EvalAltResult::ErrorMismatchDataType("bool".into(), value.type_name().into(), self.position);
            return Err(machine.fail(error, self.position));
        };
        value.discard();
        Ok(answer.get())
    }
}

/// A slip in one line does not keep the rest from being compiled.
pub fn missing_variable(name: &str, position: Position) -> Code {
    let name = name.to_owned();
    Code::new(move |machine| Err(machine.fail(EvalAltResult::ErrorVariableNotFound(name.clone(), position), position)))
}

impl Compiler<'_> {
    pub fn expression(&mut self, expr: &Expr) -> Compiled<Code> {
        let position = expr.position();
        match expr {
            Expr::Unit(..)
            | Expr::BoolConstant(..)
            | Expr::IntegerConstant(..)
            | Expr::FloatConstant(..)
            | Expr::CharConstant(..)
            | Expr::StringConstant(..)
            | Expr::DynamicConstant(..) => self.argument(expr),
            Expr::Variable(variable, ..) if variable.2.is_empty() => self.read(&variable.1, position),
            Expr::ThisPtr(_) => self.read(THIS, position),
            Expr::InterpolatedString(parts, _) => self.interpolation(parts, position),
            Expr::Array(items, _) => self.array(items, position),
            Expr::Map(map, _) => self.map(map.0.iter().map(|(key, item)| (key.name.as_str(), item)), position),
            Expr::And(operands, _) => self.logic(operands, false),
            Expr::Or(operands, _) => self.logic(operands, true),
            Expr::Coalesce(operands, _) => self.coalesce(operands),
            Expr::Stmt(block) => {
                let block = self.block(block.statements())?;
                Ok(Code::new(move |machine| block.run(machine)))
            }
            Expr::FnCall(call, _) => self.call(call, position),
            Expr::Dot(..) | Expr::Index(..) => self.chain(expr),
            _ => unknown("it uses a constant of a module", position),
        }
    }

    fn read(&self, name: &str, position: Position) -> Compiled<Code> {
        match self.variable(name, position)? {
            Variable::Local(slot) | Variable::LocalConstant(slot) => Ok(Code::Local(slot)),
            Variable::Constant(value) => Ok(Code::Constant(value)),
            Variable::Closure(_) => unknown(PASSED_CLOSURE, position),
            Variable::Missing => Ok(missing_variable(name, position)),
        }
    }

    /// As an argument, even an array or a range of literals counts as one operation.
    pub fn argument(&mut self, expr: &Expr) -> Compiled<Code> {
        match expr.get_literal_value(None) {
            Some(value) if value.is_fnptr() => unknown(PASSED_CLOSURE, expr.position()),
            Some(value) => Ok(Code::Constant(ScriptValue::from(&value))),
            None => self.expression(expr),
        }
    }

    pub fn condition(&mut self, expr: &Expr) -> Compiled<Condition> {
        Ok(Condition { code: self.expression(expr)?, position: expr.position() })
    }

    fn expressions(&mut self, exprs: &[Expr]) -> Compiled<Vec<Code>> {
        exprs.iter().map(|expr| self.expression(expr)).collect()
    }

    fn array(&mut self, items: &[Expr], position: Position) -> Compiled<Code> {
        let items = self.expressions(items)?;
        Ok(Code::new(move |machine| {
            let mut list = List::new(Vec::with_capacity(items.len()));
            for item in &items {
                list.push(item.run(machine)?);
                machine.check_size(list.size(), position)?;
            }
            Ok(list.into())
        }))
    }

    fn map<'e>(&mut self, entries: impl Iterator<Item = (&'e str, &'e Expr)>, position: Position) -> Compiled<Code> {
        let entries = entries.map(|(key, item)| Ok((key.into(), self.expression(item)?)));
        let entries: Vec<(SmolStr, Code)> = entries.collect::<Compiled<_>>()?;
        Ok(Code::new(move |machine| {
            let mut table = Table::new(Entries::new());
            for (key, item) in &entries {
                table.insert(key, item.run(machine)?);
                machine.check_size(table.size(), position)?;
            }
            Ok(table.into())
        }))
    }

    /// `&&` ends at the first false, and `||` at the first true.
    fn logic(&mut self, operands: &[Expr], decisive: bool) -> Compiled<Code> {
        let operands: Vec<Condition> = operands.iter().map(|expr| self.condition(expr)).collect::<Compiled<_>>()?;
        Ok(Code::new(move |machine| {
            for operand in &operands {
                if operand.holds(machine)? == decisive {
                    return Ok(ScriptValue::Bool(decisive.into()));
                }
            }
            Ok(ScriptValue::Bool((!decisive).into()))
        }))
    }

    fn coalesce(&mut self, operands: &[Expr]) -> Compiled<Code> {
        let operands = self.expressions(operands)?;
        Ok(Code::new(move |machine| {
            for operand in &operands {
                let value = operand.run(machine)?;
                if !value.is_nothing() {
                    return Ok(value);
                }
            }
            Ok(ScriptValue::Nothing)
        }))
    }

    fn interpolation(&mut self, parts: &[Expr], position: Position) -> Compiled<Code> {
        let parts = self.expressions(parts)?;
        let to_string = self.native(Form::Function, "to_string", 1, position);
        Ok(Code::new(move |machine| {
            let mut text = String::new();
            for part in &parts {
                match part.run(machine)? {
                    ScriptValue::Text(part) => text.push_str(part.as_str()),
                    ScriptValue::Int(number) => {
                        machine.operations += 1;
                        _ = write!(text, "{number}");
                    }
                    mut other => {
                        let shown = to_string.call(machine, &mut Receiver::new(&mut other), 0..0)?;
                        text.push_str(shown.as_text().ok_or_else(|| machine.give_up(position))?);
                    }
                }
                machine.check_size(ValueSize { bytes: text.len(), ..ValueSize::default() }, position)?;
            }
            Ok(text.into())
        }))
    }
}
