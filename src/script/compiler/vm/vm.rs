//! The machine that compiled code runs on. It counts operations, checks the limits, and tracks jumps and bailouts.

use std::cell::RefCell;

use rhai::{Engine, EvalAltResult, Position};

use super::code::CodeBlock;
use super::functions::{CompiledFunctions, FunctionId};
use super::rhai_fallback;
use super::stack::ValueStack;
use crate::script::cache::CallCache;
use crate::script::context::ScriptContext;
use crate::script::debug::Profiler;
use crate::script::meter::Meter;
use crate::script::value::{ScriptError, ScriptValue, ValueSize};
use crate::{guard, limits};

/// Operations are charged to the meter in batches of about this many.
const OPERATIONS_PER_BATCH: i64 = 512;
/// Compiled code bails out on values that are nested deeper than this, because values are converted and printed by
/// recursion. Rhai itself runs out of time before it has nested a value deeply enough to fill the stack.
const MAX_NESTING: usize = 64;
/// Compiled code bails out when one run has converted more items than this for Rhai, because converting may then take
/// longer than interpreting the whole function.
const MAX_CONVERTED_ITEMS: usize = 250_000;
/// This many items of each array or map cost little beside the call itself, and are not counted as converted.
const FREE_CONVERTED_ITEMS: usize = 32;

/// Compiled code stopped before its end, for a `Jump` or a `Bailout`. The `Vm` has the details, so that a `VmResult`
/// fits in two registers.
pub struct Unwind;

pub type VmResult<T = ScriptValue> = Result<T, Unwind>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    Break,
    Continue,
    Return,
}

/// Where and why compiled code stopped, so that Rhai's interpreter must repeat the call.
#[derive(Debug)]
pub struct Bailout {
    /// The innermost function that was running.
    pub function: Option<FunctionId>,
    pub position: Position,
    /// The error that the interpreter is expected to report, if that is known.
    pub error: Option<Box<EvalAltResult>>,
}

/// What a `Vm` borrows from the `Executor` for one run.
pub struct VmEnvironment<'a> {
    pub compiled: &'a CompiledFunctions,
    pub engine: &'a Engine,
    pub context: &'a RefCell<ScriptContext>,
    pub meter: &'a Meter,
    pub profiler: Option<&'a Profiler>,
    pub call_cache: &'a mut CallCache,
    /// Whether calls may be cached by what they read from the world, as they are within a decision.
    pub caches_by_reads: bool,
}

/// The state of one run of compiled code: one call from the engine, with all the calls that it makes.
pub struct Vm<'a> {
    pub env: VmEnvironment<'a>,
    pub stack: ValueStack,
    /// The call depth. It is never less than Rhai's would be.
    depth: usize,
    uncharged_operations: i64,
    /// The number of array and map items that have been converted for Rhai.
    converted_items: usize,
    /// The jump that is unwinding the code, if any.
    jump: Option<Jump>,
    /// The `x` of `break x` or `return x`.
    jump_value: ScriptValue,
    bailout: Option<Box<Bailout>>,
}

impl Vm<'_> {
    /// Runs a compiled function for the engine. A panic counts as a bailout.
    #[inline]
    pub fn run(env: VmEnvironment, id: FunctionId, arguments: &[ScriptValue]) -> Result<ScriptValue, Box<Bailout>> {
        let position = env.compiled.functions[id].position;
        let mut vm = Vm {
            stack: ValueStack::new(env.compiled.spare_stack.take(), arguments),
            env,
            depth: 0,
            uncharged_operations: 0,
            converted_items: 0,
            jump: None,
            jump_value: ScriptValue::Nothing,
            bailout: None,
        };
        let result = guard::catch(|| {
            let value = vm.run_function(id, 0, position)?;
            let charged = vm.env.meter.charge(vm.uncharged_operations as u64);
            charged.map(|()| value).map_err(|limit| vm.fail(ScriptError::from(limit), position))
        });
        // Players get the interpreter's result, but a test must not pass over a bug in the compiler.
        debug_assert!(result.is_ok(), "compiled code panicked: {}", result.as_ref().err().map_or("", String::as_str));
        vm.env.compiled.spare_stack.set(vm.stack.into_buffer());
        match result {
            Ok(Ok(value)) => Ok(value),
            _ => Err(vm.bailout.unwrap_or(Box::new(Bailout { function: Some(id), position, error: None }))),
        }
    }

    /// Runs a script function without the call cache. Its arguments start at `base` on the stack, and its frame is
    /// left there for the caller to remove.
    #[inline]
    pub fn run_function(&mut self, id: FunctionId, base: usize, position: Position) -> VmResult {
        let function = &self.env.compiled.functions[id];
        let Some(body) = function.code() else { return rhai_fallback::interpret(self, function, base, position) };
        let outer_depth = self.depth;
        self.enter_call(1, position)?;
        self.count(1);
        let outer_frame = self.stack.enter_frame(base, function.arity..function.frame_size);
        let result = self.run_body(body);
        self.stack.leave_frame(outer_frame);
        self.depth = outer_depth;
        if let (Err(Unwind), Some(bailout)) = (&result, &mut self.bailout) {
            bailout.function.get_or_insert(id);
            if outer_depth > 0
                && let Some(error) = bailout.error.take()
            {
                let name = function.name.clone();
                bailout.error = Some(EvalAltResult::ErrorInFunctionCall(name, String::new(), error, position).into());
            }
        }
        result
    }

    /// Runs the body of a function or closure, up to its end or its `return`.
    #[inline(always)]
    pub fn run_body(&mut self, body: &CodeBlock) -> VmResult {
        match body.run(self) {
            Err(Unwind) if self.jump.take_if(|jump| *jump == Jump::Return).is_some() => Ok(self.take_jump_value()),
            other => other,
        }
    }

    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Adds to the call depth, and checks its limit.
    #[inline(always)]
    pub fn enter_call(&mut self, levels: usize, position: Position) -> VmResult<()> {
        self.depth += levels;
        if self.depth > limits::MAX_CALL_DEPTH {
            return Err(self.fail(EvalAltResult::ErrorStackOverflow(position), position));
        }
        Ok(())
    }

    #[inline(always)]
    pub fn leave_call(&mut self, levels: usize) {
        self.depth -= levels;
    }

    /// Counts operations without checking the limits. Compiled code must count exactly what Rhai would.
    #[inline(always)]
    pub fn count(&mut self, operations: i64) {
        self.uncharged_operations += operations;
    }

    /// Counts operations, and checks the limits if a batch is full.
    #[inline(always)]
    pub fn spend(&mut self, operations: i64, position: Position) -> VmResult<()> {
        self.count(operations);
        if self.uncharged_operations > OPERATIONS_PER_BATCH { self.check_limits(position) } else { Ok(()) }
    }

    /// Charges the counted operations to the meter, and fails if any of the meter's limits is exceeded.
    #[cold]
    pub fn check_limits(&mut self, position: Position) -> VmResult<()> {
        let operations = std::mem::take(&mut self.uncharged_operations) as u64;
        let checked = self.env.meter.charge(operations).and_then(|()| self.env.meter.poll_now());
        checked.map_err(|limit| self.fail(ScriptError::from(limit), position))
    }

    /// The operations of this run so far, whether or not they have been charged.
    #[inline]
    pub fn operations_spent(&self) -> u64 {
        self.env.meter.call_operations() + self.uncharged_operations as u64
    }

    #[inline(always)]
    pub fn check_size(&mut self, size: ValueSize, position: Position) -> VmResult<()> {
        match size.exceeded_limit() {
            None if size.depth > MAX_NESTING => Err(self.bail_out(position)),
            None => Ok(()),
            Some(what) => Err(self.fail(EvalAltResult::ErrorDataTooLarge(what.to_owned(), position), position)),
        }
    }

    /// Counts a value that is converted for Rhai, and bails out past `MAX_CONVERTED_ITEMS`.
    pub fn count_conversion(&mut self, value: &ScriptValue, position: Position) -> VmResult<()> {
        self.converted_items += (value.size().items + value.size().entries).saturating_sub(FREE_CONVERTED_ITEMS);
        if self.converted_items > MAX_CONVERTED_ITEMS { Err(self.bail_out(position)) } else { Ok(()) }
    }

    /// Starts a `break`, `continue` or `return`. The caller passes the `Unwind` up to the loop or function.
    #[inline(always)]
    pub fn start_jump(&mut self, jump: Jump, value: ScriptValue) -> Unwind {
        self.jump_value = value;
        self.jump = Some(jump);
        Unwind
    }

    /// Ends the `break` or `continue` that is unwinding the code. Returns `None` for a `return` or a bailout.
    #[inline(always)]
    pub fn catch_loop_jump(&mut self) -> Option<Jump> {
        self.jump.take_if(|jump| *jump != Jump::Return)
    }

    #[inline(always)]
    pub fn take_jump_value(&mut self) -> ScriptValue {
        std::mem::take(&mut self.jump_value)
    }

    /// Bails out at a case that only the interpreter can handle.
    #[cold]
    pub fn bail_out(&mut self, position: Position) -> Unwind {
        self.bailout.get_or_insert(Box::new(Bailout { function: None, position, error: None }));
        Unwind
    }

    /// Bails out where the interpreter will most likely report `error`.
    #[cold]
    pub fn fail(&mut self, error: impl Into<Box<EvalAltResult>>, position: Position) -> Unwind {
        let mut error = error.into();
        if error.position().is_none() {
            error.set_position(position);
        }
        self.bailout.get_or_insert(Box::new(Bailout { function: None, position, error: Some(error) }));
        Unwind
    }
}
