//! The basic forms of compiled code, which are expressions and blocks, and the control flow built from them.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::{Range, RangeInclusive};

use rhai::{EvalAltResult, Position, SwitchCasesCollection};

use super::rhai_fallback;
use super::vm::{Jump, Unwind, Vm, VmResult};
use crate::script::value::{IntoScript, ScriptValue};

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
    pub fn into_code(self) -> Code {
        Code::new(move |vm| self.run(vm))
    }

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

/// The condition of a `while` loop or a `switch` arm, for which Rhai counts no operation if it is a literal.
pub enum FoldedCondition {
    Literal(bool),
    Computed(Condition),
}

impl FoldedCondition {
    fn holds(&self, vm: &mut Vm) -> VmResult<bool> {
        match self {
            FoldedCondition::Literal(answer) => Ok(*answer),
            FoldedCondition::Computed(condition) => condition.holds(vm),
        }
    }
}

/// The code of a `switch`. `cases` refers to the `arms` by their indexes.
pub fn switch_code(
    subject: Code,
    cases: SwitchCasesCollection,
    arms: Vec<(FoldedCondition, Code)>,
    position: Position,
) -> Code {
    // A copy of Rhai's private `get_hasher`. A program that uses the library may have given Rhai a hashing seed.
    let hasher = match *rhai::config::hashing::get_hashing_seed() {
        Some([a, b, c, d]) if a | b | c | d != 0 => ahash::RandomState::with_seeds(a, b, c, d).build_hasher(),
        _ => ahash::AHasher::default(),
    };
    Code::new(move |vm| {
        let subject = subject.run(vm)?;
        if !can_be_a_case(&subject) {
            return Err(vm.bail_out(position));
        }
        // Rhai keeps only the hash of each case.
        let mut hasher = hasher.clone();
        subject.to_dynamic().hash(&mut hasher);
        let equal = cases.cases.get(&hasher.finish()).into_iter().flat_map(|case| case.blocks.iter().copied());
        let ranges = cases.ranges.iter().filter(|range| range.contains(&subject.to_dynamic()));
        for arm in equal.chain(ranges.map(|range| range.index())) {
            let (condition, value) = &arms[arm];
            if condition.holds(vm)? {
                return value.run(vm);
            }
        }
        cases.def_case.map_or(Ok(ScriptValue::Nothing), |arm| arms[arm].1.run(vm))
    })
}

fn can_be_a_case(value: &ScriptValue) -> bool {
    match value {
        ScriptValue::Nothing | ScriptValue::Bool(_) | ScriptValue::Int(_) | ScriptValue::Float(_) => true,
        ScriptValue::Text(_) => true,
        ScriptValue::Array(list) => list.items().iter().all(can_be_a_case),
        other => other.as_other::<char>().is_some(),
    }
}

/// The code of `while` and `loop`.
pub fn while_code(condition: FoldedCondition, body: CodeBlock, position: Position) -> Code {
    let iteration_cost = i64::from(body.0.is_empty() && matches!(condition, FoldedCondition::Literal(_)));
    Code::new(move |vm| {
        while condition.holds(vm)? {
            vm.spend(iteration_cost, position)?;
            if let IterationEnd::Break(value) = run_iteration(&body, vm)? {
                return Ok(value);
            }
        }
        Ok(ScriptValue::Nothing)
    })
}

/// The code of `do .. while` or `do .. until`.
pub fn do_code(body: CodeBlock, condition: Condition, is_until: bool, position: Position) -> Code {
    Code::new(move |vm| {
        loop {
            vm.spend(0, position)?;
            match run_iteration(&body, vm)? {
                IterationEnd::Break(value) => return Ok(value),
                IterationEnd::Normal if condition.holds(vm)? == is_until => return Ok(ScriptValue::Nothing),
                // In Rhai, `continue` skips the condition.
                IterationEnd::Normal | IterationEnd::Continue => {}
            }
        }
    })
}

/// A loop `for (item, counter) in ..`, apart from the sequence that it goes through.
pub struct ForLoop {
    pub counter_slot: Option<usize>,
    pub item_slot: usize,
    pub body: CodeBlock,
    pub position: Position,
}

impl ForLoop {
    pub fn into_code(self, sequence: Code) -> Code {
        Code::new(move |vm| match sequence.run(vm)? {
            ScriptValue::Array(list) => self.run(list.items().iter().cloned(), vm),
            ScriptValue::Area(area) => {
                let grid_size = vm.env.context.borrow().grid_size();
                self.run(area.ones().map(|index| grid_size.cell_at(index).into_script()), vm)
            }
            other => {
                if let Some(range) = other.as_other::<Range<i64>>() {
                    self.run(range.map(ScriptValue::Int), vm)
                } else if let Some(range) = other.as_other::<RangeInclusive<i64>>() {
                    self.run(range.map(ScriptValue::Int), vm)
                } else if let Some(items) = rhai_fallback::iterate(vm, &other) {
                    self.run(items, vm)
                } else {
                    Err(vm.fail(EvalAltResult::ErrorFor(self.position), self.position))
                }
            }
        })
    }

    fn run(&self, items: impl Iterator<Item = ScriptValue>, vm: &mut Vm) -> VmResult {
        for (count, item) in (0..).zip(items) {
            if self.body.0.is_empty() {
                vm.spend(1, self.position)?;
            }
            if let Some(slot) = self.counter_slot {
                vm.stack.set_local(slot, ScriptValue::Int(count));
            }
            vm.stack.set_local(self.item_slot, item);
            if let IterationEnd::Break(value) = run_iteration(&self.body, vm)? {
                return Ok(value);
            }
        }
        Ok(ScriptValue::Nothing)
    }
}

enum IterationEnd {
    Normal,
    Continue,
    Break(ScriptValue),
}

#[inline(always)]
fn run_iteration(body: &CodeBlock, vm: &mut Vm) -> VmResult<IterationEnd> {
    let height = vm.stack.len();
    if let Ok(value) = body.run(vm) {
        value.discard();
        return Ok(IterationEnd::Normal);
    }
    let end = match vm.catch_loop_jump().ok_or(Unwind)? {
        Jump::Continue => IterationEnd::Continue,
        _ => IterationEnd::Break(vm.take_jump_value()),
    };
    // The jump may have come from among the arguments of a call, and left the earlier ones on the stack.
    vm.stack.truncate(height);
    Ok(end)
}
