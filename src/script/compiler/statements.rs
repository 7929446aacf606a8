//! Compiles statements.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::{Range, RangeInclusive};

use rhai::{ASTFlags, BinaryExpr, EvalAltResult, Expr, FlowControl, Position, Stmt, SwitchCasesCollection};

use super::expressions::Condition;
use super::machine::{Block, Code, Flow, Jump, Machine, Statement, Stop};
use super::scope::{Compiled, Compiler, PASSED_CLOSURE, Variable, unknown};
use crate::script::value::{IntoScript, ScriptValue};

impl Compiler<'_> {
    pub fn block(&mut self, statements: &[Stmt]) -> Compiled<Block> {
        self.in_scope(|compiler| {
            let compile = |statement: &Stmt| {
                let extra_operations = matches!(statement, Stmt::Expr(_)).into();
                Ok(Statement { code: compiler.statement(statement)?, extra_operations, position: statement.position() })
            };
            statements.iter().map(compile).collect::<Compiled<_>>().map(Block)
        })
    }

    fn statement(&mut self, statement: &Stmt) -> Compiled<Code> {
        let position = statement.position();
        match statement {
            Stmt::Noop(_) => Ok(Code::Constant(ScriptValue::Nothing)),
            Stmt::Expr(expr) => self.expression(expr),
            Stmt::FnCall(call, _) => self.call(call, position),
            Stmt::Block(block) => {
                let block = self.block(block.statements())?;
                Ok(Code::new(move |machine| block.run(machine)))
            }
            Stmt::Var(variable, flags, _) => {
                self.declaration(&variable.0.name, &variable.1, flags.contains(ASTFlags::CONSTANT))
            }
            Stmt::Assignment(assignment) => self.assignment(&assignment.0, &assignment.1),
            Stmt::If(flow, _) => {
                let condition = self.condition(&flow.expr)?;
                let body = self.block(flow.body.statements())?;
                let otherwise = self.block(flow.branch.statements())?;
                Ok(Code::new(move |machine| if condition.holds(machine)? { &body } else { &otherwise }.run(machine)))
            }
            Stmt::Switch(switch, _) => self.switch(&switch.0, &switch.1, position),
            Stmt::While(flow, _) => self.while_loop(flow, position),
            Stmt::Do(flow, flags, _) => self.do_loop(flow, !flags.contains(ASTFlags::NEGATED), position),
            Stmt::For(parts, _) => self.for_loop(&parts.0.name, parts.1.as_ref().map(|it| it.name.as_str()), &parts.2),
            Stmt::BreakLoop(value, flags, _) => {
                self.jump(value.as_deref(), if flags.contains(ASTFlags::BREAK) { Jump::Break } else { Jump::Continue })
            }
            Stmt::Return(value, flags, _) if flags.contains(ASTFlags::BREAK) => self.throw(value.as_deref(), position),
            Stmt::Return(value, ..) => self.jump(value.as_deref(), Jump::Return),
            _ => unknown(PASSED_CLOSURE, position),
        }
    }

    fn declaration(&mut self, name: &str, value: &Expr, is_constant: bool) -> Compiled<Code> {
        let (value, slot) = match self.closure(value)? {
            Some(made) => (made.code, self.declare(name, |_| Variable::Closure(made.closure))),
            None if is_constant => (self.expression(value)?, self.declare(name, Variable::LocalConstant)),
            None => (self.expression(value)?, self.declare(name, Variable::Local)),
        };
        Ok(Code::new(move |machine| {
            let value = value.run(machine)?;
            machine.set_local(slot, value);
            Ok(ScriptValue::Nothing)
        }))
    }

    fn jump(&mut self, value: Option<&Expr>, jump: Jump) -> Compiled<Code> {
        let value = value.map(|expr| self.expression(expr)).transpose()?;
        Ok(Code::new(move |machine| {
            machine.carried = value.as_ref().map_or(Ok(ScriptValue::Nothing), |value| value.run(machine))?;
            machine.jump = Some(jump);
            Err(Stop)
        }))
    }

    fn throw(&mut self, value: Option<&Expr>, position: Position) -> Compiled<Code> {
        let value = value.map_or(Ok(Code::Constant(ScriptValue::Nothing)), |expr| self.expression(expr))?;
        Ok(Code::new(move |machine| {
            let thrown = value.run(machine)?.to_dynamic();
            Err(machine.fail(EvalAltResult::ErrorRuntime(thrown, position), position))
        }))
    }

    fn switch(&mut self, subject: &Expr, cases: &SwitchCasesCollection, position: Position) -> Compiled<Code> {
        let subject = self.expression(subject)?;
        let mut arms = Vec::new();
        for BinaryExpr { lhs: guard, rhs: value } in &cases.expressions {
            let guard = match guard {
                Expr::BoolConstant(is_taken, _) => Guard::Fixed(*is_taken),
                guard => Guard::If(self.condition(guard)?),
            };
            arms.push((guard, self.expression(value)?));
        }
        let cases = cases.clone();
        let hasher = hasher_for_switch();
        Ok(Code::new(move |machine| {
            let subject = subject.run(machine)?;
            let hash = hash_for_switch(&subject, hasher.clone()).ok_or_else(|| machine.give_up(position))?;
            let equal = cases.cases.get(&hash).into_iter().flat_map(|case| case.blocks.iter().copied());
            let around = cases.ranges.iter().filter(|range| range.contains(&subject.to_dynamic()));
            for arm in equal.chain(around.map(|range| range.index())) {
                let (guard, value) = &arms[arm];
                if guard.holds(machine)? {
                    return value.run(machine);
                }
            }
            cases.def_case.map_or(Ok(ScriptValue::Nothing), |arm| arms[arm].1.run(machine))
        }))
    }

    fn while_loop(&mut self, flow: &FlowControl, position: Position) -> Compiled<Code> {
        let condition = match flow.expr {
            Expr::Unit(_) | Expr::BoolConstant(true, _) => Guard::Fixed(true),
            _ => Guard::If(self.condition(&flow.expr)?),
        };
        let body = self.block(flow.body.statements())?;
        let cost_of_round = (body.0.is_empty() && matches!(condition, Guard::Fixed(_))).into();
        Ok(Code::new(move |machine| {
            while condition.holds(machine)? {
                machine.spend(cost_of_round, position)?;
                if let Round::Broken(value) = run_round(&body, machine)? {
                    return Ok(value);
                }
            }
            Ok(ScriptValue::Nothing)
        }))
    }

    fn do_loop(&mut self, flow: &FlowControl, goes_on_if: bool, position: Position) -> Compiled<Code> {
        let body = self.block(flow.body.statements())?;
        let condition = self.condition(&flow.expr)?;
        Ok(Code::new(move |machine| {
            loop {
                machine.spend(0, position)?;
                match run_round(&body, machine)? {
                    Round::Broken(value) => return Ok(value),
                    Round::Finished if condition.holds(machine)? != goes_on_if => return Ok(ScriptValue::Nothing),
                    // In Rhai, `continue` skips the condition.
                    Round::Finished | Round::Skipped => {}
                }
            }
        }))
    }

    fn for_loop(&mut self, name: &str, counter: Option<&str>, flow: &FlowControl) -> Compiled<Code> {
        let sequence = self.expression(&flow.expr)?;
        let position = flow.expr.position();
        let each = self.in_scope(|compiler| {
            let counter = counter.map(|name| compiler.declare(name, Variable::Local));
            let variable = compiler.declare(name, Variable::Local);
            Ok(ForEach { counter, variable, body: compiler.block(flow.body.statements())?, position })
        })?;
        Ok(Code::new(move |machine| match sequence.run(machine)? {
            ScriptValue::Array(list) => each.run(list.items().iter().cloned(), machine),
            ScriptValue::Area(area) => {
                let grid_size = machine.context.borrow().grid_size();
                each.run(area.ones().map(|number| grid_size.cell(number).into_script()), machine)
            }
            other => {
                if let Some(range) = other.as_other::<Range<i64>>() {
                    each.run(range.map(ScriptValue::Int), machine)
                } else if let Some(range) = other.as_other::<RangeInclusive<i64>>() {
                    each.run(range.map(ScriptValue::Int), machine)
                } else if let Some(items) = machine.items_from_rhai(&other) {
                    each.run(items, machine)
                } else {
                    Err(machine.fail(EvalAltResult::ErrorFor(position), position))
                }
            }
        }))
    }
}

/// A condition, which Rhai does not count when it is a literal.
enum Guard {
    Fixed(bool),
    If(Condition),
}

impl Guard {
    fn holds(&self, machine: &mut Machine) -> Flow<bool> {
        match self {
            Guard::Fixed(answer) => Ok(*answer),
            Guard::If(condition) => condition.holds(machine),
        }
    }
}

/// A copy of Rhai's private `get_hasher`. A program that uses the library may have given Rhai a hashing seed.
fn hasher_for_switch() -> ahash::AHasher {
    match *rhai::config::hashing::get_hashing_seed() {
        Some([a, b, c, d]) if a | b | c | d != 0 => ahash::RandomState::with_seeds(a, b, c, d).build_hasher(),
        _ => ahash::AHasher::default(),
    }
}

/// Rhai keeps nothing of a case but this. `None` for the types that no case can have.
fn hash_for_switch(subject: &ScriptValue, mut hasher: ahash::AHasher) -> Option<u64> {
    fn can_be_a_case(value: &ScriptValue) -> bool {
        match value {
            ScriptValue::Nothing | ScriptValue::Bool(_) | ScriptValue::Int(_) | ScriptValue::Float(_) => true,
            ScriptValue::Text(_) => true,
            ScriptValue::Array(list) => list.items().iter().all(can_be_a_case),
            other => other.as_other::<char>().is_some(),
        }
    }

    if !can_be_a_case(subject) {
        return None;
    }
    subject.to_dynamic().hash(&mut hasher);
    Some(hasher.finish())
}

enum Round {
    Finished,
    Skipped,
    Broken(ScriptValue),
}

#[inline(always)]
fn run_round(body: &Block, machine: &mut Machine) -> Flow<Round> {
    let height = machine.stack.len();
    if let Ok(value) = body.run(machine) {
        value.discard();
        return Ok(Round::Finished);
    }
    let round = match machine.jump.take_if(|jump| *jump != Jump::Return).ok_or(Stop)? {
        Jump::Continue => Round::Skipped,
        _ => Round::Broken(std::mem::take(&mut machine.carried)),
    };
    // The jump may have come from among the arguments of a call.
    machine.unwind_to(height);
    Ok(round)
}

struct ForEach {
    counter: Option<usize>,
    variable: usize,
    body: Block,
    position: Position,
}

impl ForEach {
    fn run(&self, items: impl Iterator<Item = ScriptValue>, machine: &mut Machine) -> Flow {
        for (count, item) in (0..).zip(items) {
            if self.body.0.is_empty() {
                machine.spend(1, self.position)?;
            }
            if let Some(counter) = self.counter {
                machine.set_local(counter, ScriptValue::Int(count));
            }
            machine.set_local(self.variable, item);
            if let Round::Broken(value) = run_round(&self.body, machine)? {
                return Ok(value);
            }
        }
        Ok(ScriptValue::Nothing)
    }
}
