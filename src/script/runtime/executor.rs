//! Makes one call of a script's function: as compiled code if possible, and otherwise in Rhai's interpreter.
//!
//! When compiled code bails out, what it did is undone and Rhai makes the call, so that every error is Rhai's own. A
//! hook has changed the world by then, so its whole tick is run again, with that hook interpreted.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rhai::{CallFnOptions, Dynamic, Position, Scope};

use super::scripts::LoadedScripts;
use crate::guard;
use crate::script::cache::CallCache;
use crate::script::compiler::{Bailout, FunctionId, Vm, VmEnvironment};
use crate::script::context::{CallRole, ScriptContext, flush_write_backs};
use crate::script::debug::{CalledFunction, FunctionStats, ProfiledFunction, Profiler, ScriptFailure, blame};
use crate::script::interop::without_tags;
use crate::script::meter::{ExceededLimit, Meter};
use crate::script::value::{ScriptError, ScriptResult, ScriptValue};
use crate::source::{Diagnostic, Report};
use crate::world::{EntityKey, World};

/// An error about the time limit names at most this many interpreted functions.
const MAX_SLOW_FUNCTIONS: usize = 3;

type CallResult = Result<ScriptValue, Box<ScriptFailure>>;
type CompiledResult = Result<ScriptValue, Box<Bailout>>;

/// Calls script functions for `Runtime` and its components. Its public fields are shared with them and never replaced.
/// Its private state is the cache of calls between script functions, and the progress of retries.
pub struct Executor {
    pub scripts: Rc<LoadedScripts>,
    pub context: Rc<RefCell<ScriptContext>>,
    pub meter: Rc<Meter>,
    pub profiler: Option<Profiler>,
    call_cache: RefCell<CallCache>,
    /// The number of hooks that this attempt at a tick has called.
    hooks_called: Cell<u64>,
    /// The hook that bailed out, by its number in the tick. The next attempt interprets it.
    bailed_out_hook: RefCell<Option<(u64, Box<Bailout>)>>,
    must_retry: Cell<bool>,
}

impl Executor {
    pub fn new(scripts: Rc<LoadedScripts>, context: Rc<RefCell<ScriptContext>>) -> Executor {
        let meter = context.borrow().meter.clone();
        let new_profiler = || Profiler::new(scripts.options.metrics.clone(), scripts.compiled.functions.len());
        Executor {
            profiler: if scripts.options.profile.is_some() { Some(new_profiler()) } else { None },
            scripts,
            context,
            meter,
            call_cache: RefCell::default(),
            hooks_called: Cell::new(0),
            bailed_out_hook: RefCell::default(),
            must_retry: Cell::new(false),
        }
    }

    pub fn clear_cache(&self) {
        self.call_cache.take();
    }

    /// Runs `attempt`, and runs it again whenever a hook in it bails out. Every hook must run inside `attempt`, whose
    /// argument is true on a retry. It must then first undo its changes to the world.
    #[inline]
    pub fn with_retries<T>(&self, mut attempt: impl FnMut(bool) -> Result<T, Diagnostic>) -> Result<T, Diagnostic> {
        let printed = self.context.borrow().printed.len();
        let mut is_retry = false;
        loop {
            let result = attempt(is_retry);
            self.hooks_called.set(0);
            if !self.must_retry.take() {
                self.bailed_out_hook.take();
                return result;
            }
            self.context.borrow_mut().printed.truncate(printed);
            self.meter.undo_tick();
            is_retry = true;
        }
    }

    /// Moves `world` into the context while `work` runs, and then back, with the scripts' changes and random draws.
    #[inline]
    pub fn with_world<T>(&self, world: &mut Rc<World>, role: CallRole, work: impl FnOnce() -> T) -> T {
        self.lend_world(world, role);
        let result = work();
        let context = &mut *self.context.borrow_mut();
        std::mem::swap(&mut context.world, world);
        Rc::make_mut(world).set_random(context.random.clone());
        result
    }

    /// Shows `world` to the scripts while `work` runs. They draw random numbers from a copy of the world's generator,
    /// so nothing that they do reaches the game.
    pub fn with_read_only_world<T>(&self, world: &Rc<World>, role: CallRole, work: impl FnOnce() -> T) -> T {
        let mut shared = world.clone();
        self.lend_world(&mut shared, role);
        let result = work();
        self.context.borrow_mut().world = shared;
        result
    }

    fn lend_world(&self, world: &mut Rc<World>, role: CallRole) {
        let context = &mut *self.context.borrow_mut();
        context.role = role;
        context.random = world.state().random.clone();
        std::mem::swap(&mut context.world, world);
    }

    /// Calls a function, and converts its result with `convert`. `me` is the entity to name in an error.
    #[inline]
    pub fn call<T>(
        &self,
        function: &str,
        arguments: &[ScriptValue],
        me: Option<EntityKey>,
        convert: impl FnOnce(&mut ScriptContext, &ScriptValue) -> ScriptResult<T>,
    ) -> Result<T, Diagnostic> {
        self.meter.begin_call();
        let result = match (self.scripts.compiled.find(function, arguments.len()), &self.profiler) {
            // `Decider` times a decision itself, together with the lookup in its cache.
            (Some(id), Some(profiler)) if self.context.borrow().role != CallRole::Decision => {
                profiler.time(id.index(), || self.call_by_id(id, arguments))
            }
            (Some(id), _) => self.call_by_id(id, arguments),
            (None, _) => self.interpret(function, arguments),
        };
        result
            .and_then(|value| convert(&mut self.context.borrow_mut(), &value).map_err(|error| Box::new(error.into())))
            .map_err(|failure| self.diagnose(*failure, CalledFunction { function, arity: arguments.len(), me }))
    }

    /// Turns the failure of a call into the error that the user sees.
    pub fn diagnose(&self, failure: ScriptFailure, called: CalledFunction) -> Diagnostic {
        let mut error = blame(failure, called, &self.scripts.program.symbols, &self.scripts.setup.rules);
        if self.scripts.options.compile && error.message == ExceededLimit::Time.message() {
            let slow = self.scripts.interpreted_functions().into_iter().take(MAX_SLOW_FUNCTIONS);
            error.notes.extend(slow.map(|function| format!("the slower interpreter runs {function}")));
        }
        error
    }

    fn call_by_id(&self, id: FunctionId, arguments: &[ScriptValue]) -> CallResult {
        let function = &self.scripts.compiled.functions[id];
        let context = self.context.borrow();
        let is_hook = context.role == CallRole::Hook;
        // The calls inside a decision are cached by their reads, unless marks are wanted, which need a real run.
        let by_reads = context.role == CallRole::Decision && self.scripts.options.reuse && context.marks.is_none();
        let (random, printed, logging) = (context.random.clone(), context.printed.len(), context.log.state());
        drop(context);
        if is_hook && let Some(bailout) = self.begin_hook() {
            return self.interpret_after(&bailout, id, arguments);
        }
        if !self.scripts.options.compile || function.code().is_none() {
            return self.interpret(&function.name, arguments);
        }
        let bailout = match self.run_compiled(id, arguments, by_reads) {
            Ok(value) => return Ok(value),
            Err(bailout) => bailout,
        };
        if let Some(limit @ (ExceededLimit::Time | ExceededLimit::Memory)) = self.meter.tripped() {
            return Err(self.failure_at(ScriptError::from(limit).into(), bailout.position));
        }
        if is_hook {
            self.bailed_out_hook.replace(Some((self.hooks_called.get(), bailout)));
            self.must_retry.set(true);
            return Err(Box::new(ScriptError::from("the tick is to be played again").into()));
        }
        // Undo everything that a function which only reads can leave behind.
        let mut context = self.context.borrow_mut();
        context.random = random;
        context.printed.truncate(printed);
        context.log.begin(logging);
        context.findings = Report::default();
        context.marks.iter_mut().for_each(Vec::clear);
        context.observations.iter_mut().for_each(Vec::clear);
        drop(context);
        self.meter.undo_call();
        self.interpret_after(&bailout, id, arguments)
    }

    /// Counts a hook that is about to run, and returns its bailout if it had one in the previous attempt.
    fn begin_hook(&self) -> Option<Box<Bailout>> {
        let number = self.hooks_called.get() + 1;
        self.hooks_called.set(number);
        self.bailed_out_hook.borrow_mut().take_if(|(hook, _)| *hook == number).map(|(_, bailout)| bailout)
    }

    fn run_compiled(&self, id: FunctionId, arguments: &[ScriptValue], caches_by_reads: bool) -> CompiledResult {
        let LoadedScripts { compiled, engine, .. } = &*self.scripts;
        let (context, meter, profiler) = (&*self.context, &*self.meter, self.profiler.as_ref());
        let call_cache = &mut *self.call_cache.borrow_mut();
        let env = VmEnvironment { compiled, engine, context, meter, profiler, call_cache, caches_by_reads };
        let result = Vm::run(env, id, arguments);
        self.clean_up_call();
        result
    }

    /// Has Rhai make a call whose compiled code bailed out. If Rhai finds no error, it runs that function from then on.
    #[cold]
    fn interpret_after(&self, bailout: &Bailout, called: FunctionId, arguments: &[ScriptValue]) -> CallResult {
        let functions = &self.scripts.compiled.functions;
        let result = self.interpret(&functions[called].name, arguments);
        let is_out_of_time = self.meter.tripped() == Some(ExceededLimit::Time);
        match &bailout.error {
            // Rhai ran out of time before it reached the error that compiled code found, so report that error.
            Some(error) if is_out_of_time => {
                return Err(self.failure_at(self.scripts.explainer().explain(error, None), bailout.position));
            }
            _ if result.is_err() && !is_out_of_time => {}
            _ => functions[bailout.function.unwrap_or(called)].bailed_out_at.set(Some(bailout.position)),
        }
        result
    }

    /// Calls a function in Rhai's interpreter, by the name that Rhai has for it.
    fn interpret(&self, function: &str, arguments: &[ScriptValue]) -> CallResult {
        let arguments: Vec<Dynamic> = arguments.iter().map(ScriptValue::to_dynamic).collect();
        self.meter.note_interpreter();
        let LoadedScripts { engine, program, .. } = &*self.scripts;
        let options = CallFnOptions::new().eval_ast(false);
        let caught = guard::catch(|| {
            let value: Dynamic =
                engine.call_fn_with_options(options, &mut Scope::new(), &program.ast, function, arguments)?;
            flush_write_backs(&mut self.context.borrow_mut()).map(|()| ScriptValue::from(&value))
        });
        let result = self.scripts.explainer().to_result(caught, &self.meter);
        self.clean_up_call();
        result
    }

    #[inline]
    fn clean_up_call(&self) {
        self.context.borrow_mut().write_backs.pending.clear();
        self.scripts.release_captured();
    }

    fn failure_at(&self, failure: ScriptFailure, position: Position) -> Box<ScriptFailure> {
        let span = self.scripts.program.symbols.sources.running_span(position);
        Box::new(ScriptFailure { diagnostic: failure.diagnostic.or_span(span.as_ref()), ..failure })
    }
}

impl Drop for Executor {
    /// Adds this executor's measurements to the command's profile.
    fn drop(&mut self) {
        let (Some(profile), Some(profiler)) = (&self.scripts.options.profile, &self.profiler) else { return };
        let symbols = &self.scripts.program.symbols;
        let measured = self.scripts.compiled.functions.iter().zip(profiler.take_stats());
        for (function, stats) in measured.filter(|(_, stats)| stats.calls > 0) {
            let name = without_tags(&function.name);
            let layer = symbols.sources.layer_at(function.position);
            let symbol = symbols.visible(layer, &name, Some(function.arity));
            let definition = symbol.and_then(|symbol| symbol.definitions.iter().find(|found| found.layer == layer));
            let span = definition.and_then(|definition| symbols.name_span(definition));
            let profiled = ProfiledFunction { name, location: span.map(|span| span.to_string()).unwrap_or_default() };
            profile.add(profiled, FunctionStats { why_interpreted: self.scripts.why_interpreted(function), ..stats });
        }
    }
}
