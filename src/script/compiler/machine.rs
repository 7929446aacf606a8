//! Compiled code, and the state that it runs on.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use index_vec::IndexVec;
use rhai::{AST, Engine, EvalAltResult, Module, Position};
use rustc_hash::FxHashMap;

use crate::pack::Setup;
use crate::script::cache::CallCache;
use crate::script::context::ScriptContext;
use crate::script::debug::Profiler;
use crate::script::meter::Meter;
use crate::script::value::{ScriptError, ScriptValue, ValueSize};

/// The meter hears of the operations in batches of about this many.
const BATCH: i64 = 512;
/// Code gives up on values nested deeper, since they are converted and printed by recursion. Rhai itself runs out of
/// time before it has nested one enough to fill the stack.
const MAX_NESTING: usize = 64;

index_vec::define_index_type! {
    pub struct FunctionId = u32;
}

/// Code did not run to its end. It gave up, unless `Machine::jump` is set.
///
/// This holds nothing, so that a `Flow` fits in two registers.
pub struct Stop;

/// The value that goes with it waits in `Machine::carried`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    Break,
    Continue,
    Return,
}

pub type Flow<T = ScriptValue> = Result<T, Stop>;

type Run = dyn Fn(&mut Machine) -> Flow;

/// An expression or a statement.
pub enum Code {
    /// By its place in the function's frame.
    Local(usize),
    Constant(ScriptValue),
    Computed(Box<Run>),
}

impl Code {
    pub fn new(run: impl Fn(&mut Machine) -> Flow + 'static) -> Code {
        Code::Computed(Box::new(run))
    }

    /// Counts one operation, as Rhai does for every node of its tree.
    #[inline(always)]
    pub fn run(&self, machine: &mut Machine) -> Flow {
        machine.operations += 1;
        match self {
            Code::Local(slot) => Ok(machine.local(*slot).copy()),
            Code::Constant(value) => Ok(value.copy()),
            Code::Computed(run) => run(machine),
        }
    }
}

pub struct Statement {
    pub code: Code,
    /// Rhai counts an expression that stands alone twice.
    pub extra_operations: i64,
    pub position: Position,
}

pub struct Block(pub Vec<Statement>);

impl Block {
    /// Gives the value of the last statement.
    #[inline]
    pub fn run(&self, machine: &mut Machine) -> Flow {
        let Some((last, others)) = self.0.split_last() else { return Ok(ScriptValue::Nothing) };
        for statement in others {
            machine.spend(statement.extra_operations, statement.position)?;
            statement.code.run(machine)?.discard();
        }
        machine.spend(last.extra_operations, last.position)?;
        last.code.run(machine)
    }
}

/// Something that the compiler does not know.
#[derive(Clone, Debug)]
pub struct Unsupported {
    /// Such as "it uses `this`".
    pub reason: String,
    pub position: Position,
}

/// One `fn` of one layer.
pub struct Function {
    pub name: String,
    pub parameters: usize,
    /// Of its body.
    pub position: Position,
    /// Holds it alone, so that Rhai can be asked for it even where a later layer has replaced it.
    pub module: Rc<Module>,
    pub body: Result<Block, Unsupported>,
    /// The number of its parameters and variables.
    pub frame_size: usize,
    /// Where its code gave up on something that was no error. From then on Rhai runs it.
    pub gave_up_at: Cell<Option<Position>>,
    /// While above 0, its calls are looked up by their arguments. It drops to 0 when one reads the world.
    pub patience: Cell<u32>,
}

impl Function {
    #[inline]
    pub fn code(&self) -> Option<&Block> {
        self.body.as_ref().ok().filter(|_| self.gave_up_at.get().is_none())
    }
}

/// All functions of a game.
pub struct CompiledFunctions {
    pub setup: Arc<Setup>,
    pub functions: IndexVec<FunctionId, Function>,
    /// Those that no later layer replaces, by the name that the engine calls them by.
    pub in_force: FxHashMap<String, Vec<FunctionId>>,
    /// The same as Rhai has them.
    pub module: Rc<Module>,
    /// Such as `a + b`, by their text.
    pub snippets: RefCell<FxHashMap<String, Rc<AST>>>,
    /// Kept between calls for its memory.
    pub spare_stack: Cell<Vec<ScriptValue>>,
}

impl CompiledFunctions {
    pub fn find(&self, name: &str, parameters: usize) -> Option<FunctionId> {
        self.in_force.get(name)?.iter().copied().find(|&id| self.functions[id].parameters == parameters)
    }
}

/// Where compiled code gave up.
#[derive(Debug)]
pub struct Bailout {
    /// The innermost that was under way.
    pub function: Option<FunctionId>,
    pub position: Position,
    /// What Rhai is expected to say, if that is known.
    pub error: Option<Box<EvalAltResult>>,
}

/// Made for one call by the engine.
pub struct Machine<'a> {
    pub library: &'a CompiledFunctions,
    pub engine: &'a Engine,
    pub context: &'a RefCell<ScriptContext>,
    pub meter: &'a Meter,
    pub calls_made: &'a mut CallCache,
    pub profiler: Option<&'a Profiler>,
    /// Whether calls may be reused by what they read, as within a decision.
    pub reuses_parts: bool,
    /// Each function's frame, with the arguments that it is gathering on top.
    pub stack: Vec<ScriptValue>,
    /// Where the running function's frame begins.
    pub frame: usize,
    /// The depth of calls, which is never less than Rhai's would be.
    pub depth: usize,
    /// Those that the meter has yet to hear of.
    pub operations: i64,
    /// The items of arrays and maps that were converted for Rhai's standard functions.
    pub converted: usize,
    pub jump: Option<Jump>,
    pub carried: ScriptValue,
    pub bailout: Option<Box<Bailout>>,
}

impl Machine<'_> {
    #[inline(always)]
    pub fn local(&mut self, slot: usize) -> &mut ScriptValue {
        &mut self.stack[self.frame + slot]
    }

    #[inline(always)]
    pub fn set_local(&mut self, slot: usize, value: ScriptValue) {
        std::mem::replace(self.local(slot), value).discard();
    }

    /// Takes values off the stack until it has this many.
    #[inline(always)]
    pub fn unwind_to(&mut self, height: usize) {
        while self.stack.len() > height {
            self.stack.pop().into_iter().for_each(ScriptValue::discard);
        }
    }

    /// Counts operations, and now and then looks at the limits.
    #[inline(always)]
    pub fn spend(&mut self, operations: i64, position: Position) -> Flow<()> {
        self.operations += operations;
        if self.operations > BATCH { self.look_at_limits(position) } else { Ok(()) }
    }

    #[cold]
    pub fn look_at_limits(&mut self, position: Position) -> Flow<()> {
        let operations = std::mem::take(&mut self.operations) as u64;
        let checked = self.meter.charge(operations).and_then(|()| self.meter.poll_now());
        checked.map_err(|limit| self.fail(ScriptError::from(limit), position))
    }

    /// In the engine's call so far.
    pub fn operations_spent(&self) -> u64 {
        self.meter.call_operations() + self.operations as u64
    }

    #[inline(always)]
    pub fn check_size(&mut self, size: ValueSize, position: Position) -> Flow<()> {
        match size.excess() {
            None if size.depth > MAX_NESTING => Err(self.give_up(position)),
            None => Ok(()),
            Some(what) => Err(self.fail(EvalAltResult::ErrorDataTooLarge(what.to_owned(), position), position)),
        }
    }

    #[cold]
    pub fn give_up(&mut self, position: Position) -> Stop {
        self.bailout.get_or_insert(Box::new(Bailout { function: None, position, error: None }));
        Stop
    }

    /// Gives up at what Rhai will most likely find to be this error.
    #[cold]
    pub fn fail(&mut self, error: impl Into<Box<EvalAltResult>>, position: Position) -> Stop {
        let mut error = error.into();
        if error.position().is_none() {
            error.set_position(position);
        }
        self.bailout.get_or_insert(Box::new(Bailout { function: None, position, error: Some(error) }));
        Stop
    }

    /// Runs the body of a function or closure, up to its end or its `return`.
    #[inline(always)]
    pub fn run_body(&mut self, body: &Block) -> Flow {
        match body.run(self) {
            Err(Stop) if self.jump.take_if(|jump| *jump == Jump::Return).is_some() => {
                Ok(std::mem::take(&mut self.carried))
            }
            other => other,
        }
    }
}
