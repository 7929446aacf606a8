//! Adapts the call in `Runtime::run_compiled` to `Vm::run`. Delete this file when that calls `Vm::run` itself.

use std::cell::RefCell;

use super::vm::{Bailout, CompiledFunctions, FunctionId, Vm, VmEnvironment};
use crate::script::cache::CallCache;
use crate::script::context::ScriptContext;
use crate::script::debug::Profiler;
use crate::script::meter::Meter;
use crate::script::value::ScriptValue;

#[expect(dead_code, reason = "`Vm` has its own")]
pub struct Machine<'a> {
    pub library: &'a CompiledFunctions,
    pub engine: &'a rhai::Engine,
    pub context: &'a RefCell<ScriptContext>,
    pub meter: &'a Meter,
    pub calls_made: &'a mut CallCache,
    pub profiler: Option<&'a Profiler>,
    pub reuses_parts: bool,
    pub stack: Vec<ScriptValue>,
    pub frame: usize,
    pub depth: usize,
    pub operations: i64,
    pub converted: usize,
    pub jump: Option<()>,
    pub carried: ScriptValue,
    pub bailout: Option<Box<Bailout>>,
}

impl Machine<'_> {
    pub fn run_for_engine(&mut self, id: FunctionId, arguments: &[ScriptValue]) -> Result<ScriptValue, ()> {
        let Machine { library: compiled, engine, context, meter, profiler, reuses_parts: caches_by_reads, .. } = *self;
        let env =
            VmEnvironment { compiled, engine, context, meter, profiler, call_cache: self.calls_made, caches_by_reads };
        compiled.spare_stack.set(std::mem::take(&mut self.stack));
        let result = Vm::run(env, id, arguments);
        self.stack = compiled.spare_stack.take();
        result.map_err(|bailout| self.bailout = Some(bailout))
    }

    pub fn unwind_to(&self, _: usize) {}
}
