//! The basic forms of compiled code: an expression or statement, a block and a condition.

use rhai::{EvalAltResult, Position};

use super::vm::{Vm, VmResult};
use crate::script::value::ScriptValue;

/// A compiled expression or statement.
pub enum Code {
    /// Reads the variable in this slot of the frame.
    Local(usize),
    Constant(ScriptValue),
    Computed(Box<dyn Fn(&mut Vm) -> VmResult>),
}

impl Code {
    pub fn new(run: impl Fn(&mut Vm) -> VmResult + 'static) -> Code {
        Code::Computed(Box::new(run))
    }

    /// Runs the code, and counts one operation, as Rhai does for every node of its tree.
    #[inline(always)]
    pub fn run(&self, vm: &mut Vm) -> VmResult {
        vm.count(1);
        match self {
            Code::Local(slot) => Ok(vm.stack.local(*slot).copy()),
            Code::Constant(value) => Ok(value.copy()),
            Code::Computed(run) => run(vm),
        }
    }
}

pub struct CompiledStatement {
    pub code: Code,
    /// 1 for an expression that stands alone as a statement, which Rhai counts twice, and otherwise 0.
    pub extra_operations: i64,
    pub position: Position,
}

pub struct CodeBlock(pub Vec<CompiledStatement>);

impl CodeBlock {
    /// Runs the statements, and returns the value of the last one.
    #[inline]
    pub fn run(&self, vm: &mut Vm) -> VmResult {
        let Some((last, others)) = self.0.split_last() else { return Ok(ScriptValue::Nothing) };
        for statement in others {
            vm.spend(statement.extra_operations, statement.position)?;
            statement.code.run(vm)?.discard();
        }
        vm.spend(last.extra_operations, last.position)?;
        last.code.run(vm)
    }
}

/// An expression that must give true or false.
pub struct Condition {
    pub code: Code,
    pub position: Position,
}

impl Condition {
    #[inline(always)]
    pub fn holds(&self, vm: &mut Vm) -> VmResult<bool> {
        let value = self.code.run(vm)?;
        let ScriptValue::Bool(answer) = value else {
            let error = EvalAltResult::ErrorMismatchDataType("bool".into(), value.type_name().into(), self.position);
            return Err(vm.fail(error, self.position));
        };
        value.discard();
        Ok(answer.get())
    }
}
