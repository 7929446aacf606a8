//! Makes one call of a script's function: as compiled code if it can, and otherwise in Rhai's interpreter.
//!
//! When compiled code gives up, what it did is undone and Rhai makes the call, so that every error is Rhai's own.

use rhai::{CallFnOptions, Dynamic, Position, Scope};

use super::runtime::Runtime;
use crate::guard;
use crate::script::cache::Logging;
use crate::script::compiler::{Bailout, FunctionId, Machine};
use crate::script::context::{CallRole, ScriptContext};
use crate::script::debug::{CalledFunction, ScriptFailure, blame};
use crate::script::meter::ExceededLimit;
use crate::script::value::{ScriptError, ScriptResult, ScriptValue};
use crate::source::{Diagnostic, Report};
use crate::world::{EntityKey, Random};

/// So many are named when time runs out.
const MAX_SLOW_FUNCTIONS: usize = 3;

type Outcome = Result<ScriptValue, Box<ScriptFailure>>;

/// What a function that only reads can leave behind.
struct Checkpoint {
    random: Random,
    printed: usize,
    logging: Logging,
}

impl Checkpoint {
    fn restore(self, context: &mut ScriptContext) {
        context.random = self.random;
        context.printed.truncate(self.printed);
        context.log.begin(self.logging);
        context.findings = Report::default();
        context.marks.iter_mut().for_each(Vec::clear);
        context.observations.iter_mut().for_each(Vec::clear);
    }
}

impl Runtime {
    /// Every hook is called inside this. `attempt` is told when it must first undo the attempt before it.
    #[inline]
    pub fn with_retries<T>(&self, mut attempt: impl FnMut(bool) -> Result<T, Diagnostic>) -> Result<T, Diagnostic> {
        let printed = self.context.borrow().printed.len();
        let mut is_retry = false;
        loop {
            let result = attempt(is_retry);
            if !self.retries.end_attempt() {
                return result;
            }
            self.context.borrow_mut().printed.truncate(printed);
            self.meter.undo_tick();
            is_retry = true;
        }
    }

    /// Calls a function, and has `read` make sense of what it returns.
    #[inline]
    pub fn run<T>(
        &self,
        function: &str,
        arguments: &[ScriptValue],
        me: Option<EntityKey>,
        read: impl FnOnce(&mut ScriptContext, &ScriptValue) -> ScriptResult<T>,
    ) -> Result<T, Diagnostic> {
        self.meter.begin_call();
        let outcome = match (self.library.find(function, arguments.len()), &self.profiler) {
            (Some(id), None) => self.call(id, arguments),
            (Some(id), Some(profiler)) if self.context.borrow().role != CallRole::Decision => {
                profiler.time(id.index(), || self.call(id, arguments))
            }
            // A decision is timed together with the search for an earlier one.
            (Some(id), Some(_)) => self.call(id, arguments),
            (None, _) => self.interpret(function, arguments),
        };
        outcome
            .and_then(|value| read(&mut self.context.borrow_mut(), &value).map_err(|error| Box::new(error.into())))
            .map_err(|failure| self.blame(*failure, CalledFunction { function, parameters: arguments.len(), me }))
    }

    pub fn blame(&self, failure: ScriptFailure, called: CalledFunction) -> Diagnostic {
        let mut fault = blame(failure, called, &self.program.symbols, &self.setup.rules);
        if self.options.compile && fault.message == ExceededLimit::Time.message() {
            let slow = self.interpreted_functions().into_iter().take(MAX_SLOW_FUNCTIONS);
            fault.notes.extend(slow.map(|function| format!("the slower interpreter runs {function}")));
        }
        fault
    }

    fn call(&self, id: FunctionId, arguments: &[ScriptValue]) -> Outcome {
        let function = &self.library.functions[id];
        let context = self.context.borrow();
        let is_hook = context.role == CallRole::Hook;
        let checkpoint =
            Checkpoint { random: context.random.clone(), printed: context.printed.len(), logging: context.log.state() };
        drop(context);
        if is_hook && let Some(bailout) = self.retries.begin_hook() {
            return self.interpret_after(&bailout, id, arguments);
        }
        if !self.options.compile || function.code().is_none() {
            return self.interpret(&function.name, arguments);
        }
        let bailout = match self.run_compiled(id, arguments) {
            Ok(value) => return Ok(value),
            Err(bailout) => bailout,
        };
        if let Some(limit @ (ExceededLimit::Time | ExceededLimit::Memory)) = self.meter.tripped() {
            return Err(self.failure_at(ScriptError::from(limit).into(), bailout.position));
        }
        if is_hook {
            self.retries.ask_for_another(bailout);
            return Err(Box::new(ScriptError::from("the tick is to be played again").into()));
        }
        checkpoint.restore(&mut self.context.borrow_mut());
        self.meter.undo_call();
        self.interpret_after(&bailout, id, arguments)
    }

    fn run_compiled(&self, id: FunctionId, arguments: &[ScriptValue]) -> Result<ScriptValue, Box<Bailout>> {
        let position = self.library.functions[id].position;
        let mut machine = Machine {
            library: &self.library,
            engine: &self.engine,
            context: &self.context,
            meter: &self.meter,
            calls_made: &mut self.calls_made.borrow_mut(),
            profiler: self.profiler.as_ref(),
            reuses_parts: self.reuses_parts.get(),
            stack: self.library.spare_stack.take(),
            frame: 0,
            depth: 0,
            operations: 0,
            converted: 0,
            jump: None,
            carried: ScriptValue::Nothing,
            bailout: None,
        };
        let ran = guard::catch(|| machine.run_for_engine(id, arguments));
        // Players get the interpreter's result, but a test must not pass over a bug in the compiler.
        debug_assert!(ran.is_ok(), "compiled code panicked: {}", ran.as_ref().err().map_or("", String::as_str));
        machine.unwind_to(0);
        self.library.spare_stack.set(machine.stack);
        self.tidy_up();
        match ran {
            Ok(Ok(value)) => Ok(value),
            _ => Err(machine.bailout.unwrap_or(Box::new(Bailout { function: Some(id), position, error: None }))),
        }
    }

    #[cold]
    fn interpret_after(&self, bailout: &Bailout, called: FunctionId, arguments: &[ScriptValue]) -> Outcome {
        let outcome = self.interpret(&self.library.functions[called].name, arguments);
        let is_out_of_time = self.meter.tripped() == Some(ExceededLimit::Time);
        match &bailout.error {
            // Rhai is too slow to get as far as compiled code did.
            Some(error) if is_out_of_time => {
                return Err(self.failure_at(self.explainer().explain(error, None), bailout.position));
            }
            _ if outcome.is_err() && !is_out_of_time => {}
            _ => self.library.functions[bailout.function.unwrap_or(called)].gave_up_at.set(Some(bailout.position)),
        }
        outcome
    }

    /// `function` is the name that Rhai has for it.
    fn interpret(&self, function: &str, arguments: &[ScriptValue]) -> Outcome {
        let arguments: Vec<Dynamic> = arguments.iter().map(ScriptValue::to_dynamic).collect();
        self.meter.note_interpreter();
        let options = CallFnOptions::new().eval_ast(false);
        let ran = guard::catch(|| {
            let value: Dynamic =
                self.engine.call_fn_with_options(options, &mut Scope::new(), &self.program.ast, function, arguments)?;
            self.context.borrow_mut().settle_loans().map(|()| ScriptValue::from(&value))
        });
        let outcome = self.explainer().outcome(ran, &self.meter);
        self.tidy_up();
        outcome
    }

    #[inline]
    fn tidy_up(&self) {
        self.context.borrow_mut().loans.open.clear();
        self.names.borrow_mut().release_captured();
    }

    fn failure_at(&self, failure: ScriptFailure, position: Position) -> Box<ScriptFailure> {
        let diagnostic = failure.diagnostic.at(self.program.symbols.sources.running_span(position).as_ref());
        Box::new(ScriptFailure { diagnostic, ..failure })
    }
}
