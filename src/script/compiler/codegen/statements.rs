//! Compiles blocks and statements.

use rhai::{ASTFlags, BinaryExpr, EvalAltResult, Expr, FlowControl, OpAssignment, Position, Stmt};

use super::calls::{assignment_operator, compile_call};
use super::chains::compile_chain;
use super::closures::{ESCAPING_CLOSURE, as_closure};
use super::compiler::{CompileResult, Compiler, unsupported};
use super::expressions::{compile_condition, compile_expr};
use super::scope::Resolved;
use crate::script::compiler::vm::{
    Assignment, Code, CodeBlock, CompiledStatement, FoldedCondition, ForLoop, Jump, do_code, switch_code, while_code,
};
use crate::script::interop::name_and_index;
use crate::script::value::ScriptValue;

pub fn compile_block(compiler: &mut Compiler, statements: &[Stmt]) -> CompileResult<CodeBlock> {
    compiler.in_nested_scope(|compiler| {
        let compile = |stmt: &Stmt| {
            let extra_operations = matches!(stmt, Stmt::Expr(_)).into();
            Ok(CompiledStatement { code: statement(compiler, stmt)?, extra_operations, position: stmt.position() })
        };
        statements.iter().map(compile).collect::<CompileResult<_>>().map(CodeBlock)
    })
}

fn statement(compiler: &mut Compiler, stmt: &Stmt) -> CompileResult<Code> {
    let position = stmt.position();
    match stmt {
        Stmt::Noop(_) => Ok(Code::Constant(ScriptValue::Nothing)),
        Stmt::Expr(expr) => compile_expr(compiler, expr),
        Stmt::FnCall(call, _) => compile_call(compiler, call, position),
        Stmt::Block(block) => compile_block(compiler, block.statements()).map(CodeBlock::into_code),
        Stmt::Var(parts, flags, _) => {
            declaration(compiler, &parts.0.name, &parts.1, flags.contains(ASTFlags::CONSTANT))
        }
        Stmt::Assignment(parts) => assignment(compiler, &parts.0, &parts.1),
        Stmt::If(flow, _) => {
            let condition = compile_condition(compiler, &flow.expr)?;
            let body = compile_block(compiler, flow.body.statements())?;
            let otherwise = compile_block(compiler, flow.branch.statements())?;
            Ok(Code::new(move |vm| if condition.holds(vm)? { &body } else { &otherwise }.run(vm)))
        }
        Stmt::Switch(parts, _) => {
            let (subject, cases) = (compile_expr(compiler, &parts.0)?, &parts.1);
            let arms = cases.expressions.iter().map(|arm| switch_arm(compiler, arm)).collect::<CompileResult<_>>()?;
            Ok(switch_code(subject, cases.clone(), arms, position))
        }
        Stmt::While(flow, _) => {
            let condition = match flow.expr {
                Expr::Unit(_) | Expr::BoolConstant(true, _) => FoldedCondition::Literal(true),
                _ => FoldedCondition::Computed(compile_condition(compiler, &flow.expr)?),
            };
            Ok(while_code(condition, compile_block(compiler, flow.body.statements())?, position))
        }
        Stmt::Do(flow, flags, _) => {
            let body = compile_block(compiler, flow.body.statements())?;
            Ok(do_code(body, compile_condition(compiler, &flow.expr)?, flags.contains(ASTFlags::NEGATED), position))
        }
        Stmt::For(parts, _) => for_loop(compiler, &parts.0.name, parts.1.as_ref().map(|name| name.as_str()), &parts.2),
        Stmt::BreakLoop(value, flags, _) if flags.contains(ASTFlags::BREAK) => jump(compiler, value, Jump::Break),
        Stmt::BreakLoop(value, ..) => jump(compiler, value, Jump::Continue),
        Stmt::Return(value, flags, _) if flags.contains(ASTFlags::BREAK) => throw(compiler, value, position),
        Stmt::Return(value, ..) => jump(compiler, value, Jump::Return),
        _ => unsupported(ESCAPING_CLOSURE, position),
    }
}

/// Compiles `let` or `const`.
fn declaration(compiler: &mut Compiler, name: &str, value: &Expr, is_constant: bool) -> CompileResult<Code> {
    let (value, slot) = match as_closure(compiler, value)? {
        Some(closure) => (closure.placeholder, compiler.scope.declare(name, |_| Resolved::Closure(closure.info))),
        None if is_constant => (compile_expr(compiler, value)?, compiler.scope.declare(name, Resolved::LocalConstant)),
        None => (compile_expr(compiler, value)?, compiler.scope.declare(name, Resolved::Local)),
    };
    Ok(Code::new(move |vm| {
        let value = value.run(vm)?;
        vm.stack.set_local(slot, value);
        Ok(ScriptValue::Nothing)
    }))
}

fn assignment(compiler: &mut Compiler, operator: &OpAssignment, sides: &BinaryExpr) -> CompileResult<Code> {
    let value = compile_expr(compiler, &sides.rhs)?;
    let operator = assignment_operator(compiler, operator);
    let position = sides.lhs.position();
    let Some((name, _)) = name_and_index(&sides.lhs) else {
        let chain = compile_chain(compiler, &sides.lhs, true)?;
        return Ok(Code::new(move |vm| {
            let value = value.run(vm)?;
            chain.run(vm, Some(Assignment { operator: operator.as_ref(), value }))
        }));
    };
    let slot = match compile_expr(compiler, &sides.lhs)? {
        Code::Local(slot) if compiler.scope.may_be_copied(slot) => {
            return unsupported(format!("it assigns to `{name}` after a closure has captured it"), position);
        }
        Code::Local(slot) if matches!(compiler.resolve(name, position)?, Resolved::Local(_)) => slot,
        missing_variable @ Code::Computed(_) => return Ok(missing_variable),
        _ => return unsupported("it assigns to a constant", position),
    };
    compiler.scope.note_assignment();
    Ok(Code::new(move |vm| {
        let value = value.run(vm)?;
        vm.count(1);
        let mut variable = std::mem::take(vm.stack.local(slot));
        Assignment { operator: operator.as_ref(), value }.apply(vm, &mut variable)?;
        vm.stack.set_local(slot, variable);
        Ok(ScriptValue::Nothing)
    }))
}

fn switch_arm(compiler: &mut Compiler, arm: &BinaryExpr) -> CompileResult<(FoldedCondition, Code)> {
    let condition = match &arm.lhs {
        Expr::BoolConstant(is_taken, _) => FoldedCondition::Literal(*is_taken),
        condition => FoldedCondition::Computed(compile_condition(compiler, condition)?),
    };
    Ok((condition, compile_expr(compiler, &arm.rhs)?))
}

fn for_loop(compiler: &mut Compiler, item: &str, counter: Option<&str>, flow: &FlowControl) -> CompileResult<Code> {
    let sequence = compile_expr(compiler, &flow.expr)?;
    compiler.in_nested_scope(|compiler| {
        let counter_slot = counter.map(|name| compiler.scope.declare(name, Resolved::Local));
        let item_slot = compiler.scope.declare(item, Resolved::Local);
        let body = compile_block(compiler, flow.body.statements())?;
        Ok(ForLoop { counter_slot, item_slot, body, position: flow.expr.position() }.into_code(sequence))
    })
}

fn jump(compiler: &mut Compiler, value: &Option<Box<Expr>>, jump: Jump) -> CompileResult<Code> {
    let value = value.as_ref().map(|expr| compile_expr(compiler, expr)).transpose()?;
    Ok(Code::new(move |vm| {
        let value = value.as_ref().map_or(Ok(ScriptValue::Nothing), |value| value.run(vm))?;
        Err(vm.start_jump(jump, value))
    }))
}

fn throw(compiler: &mut Compiler, value: &Option<Box<Expr>>, position: Position) -> CompileResult<Code> {
    let value = value.as_ref().map_or(Ok(Code::Constant(ScriptValue::Nothing)), |expr| compile_expr(compiler, expr))?;
    Ok(Code::new(move |vm| {
        let thrown = value.run(vm)?.to_dynamic();
        Err(vm.fail(EvalAltResult::ErrorRuntime(thrown, position), position))
    }))
}
