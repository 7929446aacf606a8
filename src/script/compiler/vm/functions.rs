//! The result of compiling a game's scripts.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use index_vec::IndexVec;
use rhai::{AST, Module, Position, ScriptFuncDef};
use rustc_hash::FxHashMap;

use super::calls::MAX_CACHE_CREDIT;
use super::code::CodeBlock;
use super::rhai_fallback::FUNCTION_ALIAS;
use crate::pack::Setup;
use crate::script::value::ScriptValue;

index_vec::define_index_type! {
    pub struct FunctionId = u32;
}

/// A construct that the compiler does not support, which leaves its whole function to the interpreter.
#[derive(Clone, Debug)]
pub struct Unsupported {
    /// The end of the sentence "The function is interpreted, because…", such as "it uses `Fn`".
    pub reason: String,
    pub position: Position,
}

/// One `fn` of one layer, with its compiled body or the reason why it has none.
pub struct CompiledFunction {
    pub name: String,
    pub arity: usize,
    /// Where the function's body starts.
    pub position: Position,
    /// A module with only this function, through which Rhai can call it even if a later layer has replaced it.
    pub module: Rc<Module>,
    pub body: Result<CodeBlock, Unsupported>,
    /// The number of slots that the function's parameters and variables need.
    pub frame_size: usize,
    /// Where the compiled body bailed out on something that was not an error. Once this is set, Rhai runs the function.
    pub bailed_out_at: Cell<Option<Position>>,
    /// While this is above 0, calls are cached by their arguments alone. A hit adds 1, a miss subtracts 1, and a call
    /// that reads the world sets it to 0.
    pub cache_credit: Cell<u32>,
}

impl CompiledFunction {
    pub fn new(definition: &ScriptFuncDef, body: Result<CodeBlock, Unsupported>, frame_size: usize) -> Self {
        let mut module = Module::new();
        module.set_script_fn(ScriptFuncDef { name: FUNCTION_ALIAS.into(), ..definition.clone() });
        Self {
            name: definition.name.to_string(),
            arity: definition.params.len(),
            position: definition.body.start_position(),
            module: module.into(),
            body,
            frame_size,
            bailed_out_at: Cell::new(None),
            cache_credit: Cell::new(MAX_CACHE_CREDIT),
        }
    }

    /// The compiled body, or `None` if the interpreter must run the function.
    #[inline]
    pub fn code(&self) -> Option<&CodeBlock> {
        if self.bailed_out_at.get().is_some() { None } else { self.body.as_ref().ok() }
    }
}

/// All the script functions of a game, with what is kept between their runs.
pub struct CompiledFunctions {
    pub setup: Arc<Setup>,
    pub functions: IndexVec<FunctionId, CompiledFunction>,
    /// The functions that no later layer replaces, by the name that the engine calls them by.
    pub by_engine_name: FxHashMap<String, Vec<FunctionId>>,
    /// The module in which Rhai's interpreter finds each function that no later layer replaces.
    pub module: Rc<Module>,
    /// Each `Snippet` that Rhai has parsed so far, by its text.
    pub parsed_snippets: RefCell<FxHashMap<String, Rc<AST>>>,
    /// The memory of the last run's stack, which saves the next run an allocation.
    pub spare_stack: Cell<Vec<ScriptValue>>,
}

impl CompiledFunctions {
    pub fn find(&self, engine_name: &str, arity: usize) -> Option<FunctionId> {
        self.by_engine_name.get(engine_name)?.iter().copied().find(|&id| self.functions[id].arity == arity)
    }
}
