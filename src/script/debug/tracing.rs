//! Traces a decision for the inspector: records its calls and reads with Rhai's debugger, as a tree of `TraceStep`s.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::rc::Rc;

use rhai::debugger::{CallStackFrame, DebuggerCommand, DebuggerEvent};
use rhai::{Dynamic, Engine};

use crate::script::cache::Observation;
use crate::script::context::{ScriptContext, stored_value};
use crate::script::interop::without_tags;
use crate::script::link::Symbol;
use crate::script::syntax::is_closure;
use crate::script::value::{EntityRef, GameHandle, Intent, downcast};
use crate::source::printable;
use crate::world::{Cell, Value};

/// A decision that makes more calls than this is not traced.
const MAX_CALLS: usize = 20_000;
const MAX_CHARACTERS: usize = 40;

/// Builds the tree of `TraceStep`s from the bottom up, since the debugger reports each call as it returns.
#[derive(Default)]
pub struct Tracer {
    /// The finished calls whose callers have not returned yet.
    returned: Vec<FinishedCall>,
    calls: usize,
}

struct FinishedCall {
    depth: usize,
    steps: Vec<TraceStep>,
    /// The function's name and result, if it belongs to the API or to Rhai.
    built_in: Option<(String, Dynamic)>,
    has_read: bool,
}

impl Tracer {
    /// Starts tracing. A debugger cannot be removed, and makes the engine much slower.
    pub fn attach(engine: &mut Engine, context: &Rc<RefCell<ScriptContext>>) -> Rc<RefCell<Tracer>> {
        let tracer = Rc::new(RefCell::new(Tracer::default()));
        let listener = tracer.clone();
        let context = context.clone();
        #[expect(deprecated, reason = "Rhai marks this API as volatile, not as going away")]
        engine.register_debugger(
            |_, debugger| debugger,
            move |running, event, _, _, _| {
                let tracer = &mut *listener.borrow_mut();
                let stack = running.global_runtime_state().debugger().call_stack();
                if let (DebuggerEvent::FunctionExitWithValue(result), Some(call)) = (event, stack.last())
                    && let Ok(mut context) = context.try_borrow_mut()
                {
                    tracer.on_return(call, stack.len(), result, &mut context);
                }
                Ok(if tracer.calls < MAX_CALLS { DebuggerCommand::StepInto } else { DebuggerCommand::Continue })
            },
        );
        tracer
    }

    /// The steps of the outermost function.
    pub fn finish(self) -> Vec<TraceStep> {
        let outermost = self.returned.into_iter().filter(|call| call.depth == 1).flat_map(|call| call.steps).last();
        outermost.map(|step| step.children).unwrap_or_default()
    }

    fn on_return(&mut self, call: &CallStackFrame, depth: usize, result: &Dynamic, context: &mut ScriptContext) {
        self.calls += 1;
        let inner = self.returned.split_off(self.returned.partition_point(|other| other.depth <= depth));
        let reads = context.observations.take().unwrap_or_default();
        let has_read = !reads.is_empty() || inner.iter().any(|call| call.has_read);
        let last_built_in = inner.last().and_then(|call| call.built_in.clone());
        let mut steps: Vec<TraceStep> = inner.into_iter().flat_map(|call| call.steps).collect();
        steps.extend(reads.iter().filter(|read| read.is_informative).map(TraceStep::of_read));
        let name = &without_tags(&call.fn_name);
        let mut built_in = None;
        let is_called = |symbol: &Symbol| symbol.rhai_name == call.fn_name && symbol.arity == Some(call.args.len());
        if context.symbols.named(name).any(is_called) {
            // A call that read nothing gives the same result in every tick, so its inner steps explain nothing.
            let children = if has_read || depth == 1 { steps } else { Vec::new() };
            steps = vec![TraceStep::of_call(name, format_call(call, context), describe(result, context), children)];
        } else if is_closure(name) && !is_property(name) {
            // A closure that calls no script function is named after its last call, as in "up: distance → 4".
            if let Some(((function, result), subject)) = last_built_in.zip(call.args.last())
                && steps.iter().all(|step| step.function.is_none())
            {
                let text = format!("{}: {function}", describe(subject, context).0);
                steps = vec![TraceStep::of_call(&function, text, describe(&result, context), Vec::new())];
            }
        } else if name.starts_with(char::is_alphabetic) && !is_property(name) {
            built_in = Some((name.to_owned(), result.clone()));
        }
        context.observations = Some(Vec::new());
        self.returned.push(FinishedCall { depth, steps, built_in, has_read });
    }
}

fn is_property(name: &str) -> bool {
    ["get$", "set$", "index$"].iter().any(|prefix| name.starts_with(prefix))
}

/// Formats a call without the arguments `me` and `game`, which nearly every call has.
fn format_call(call: &CallStackFrame, context: &mut ScriptContext) -> String {
    let is_usual = |value: &Dynamic| value.is::<GameHandle>() || matches!(downcast(value), Some(EntityRef::Me(_)));
    let others = call.args.iter().filter(|argument| !is_usual(argument));
    let arguments: Vec<String> = others.map(|argument| describe(argument, context).0).collect();
    let name = without_tags(&call.fn_name);
    if arguments.is_empty() { name } else { format!("{name}({})", arguments.join(", ")) }
}

/// Returns a value as text, and also as a `Value` if a variable could hold it.
fn describe(value: &Dynamic, context: &mut ScriptContext) -> (String, Option<Value>) {
    let stored = stored_value(context, &value.into()).ok();
    let text = match (&stored, value.as_float(), downcast(value)) {
        (Some(stored), ..) => printable(&context.rules().format_value(stored), MAX_CHARACTERS),
        (None, Ok(number), _) => format!("{number:.2}"),
        (None, _, Some(Intent::Act(act))) => act.hook.to_string(),
        _ => "...".to_owned(),
    };
    (text, stored)
}

/// A call or a read, with its result.
#[derive(Clone, Debug)]
pub struct TraceStep {
    /// The called function's name, or `None` for a read.
    pub function: Option<String>,
    /// The call or read as text, such as "may_enter(left)".
    pub question: String,
    pub answer: String,
    /// The answer of a call, if that is a cell.
    pub cell: Option<Cell>,
    /// The calls and reads that this call made.
    pub children: Vec<TraceStep>,
}

impl TraceStep {
    pub fn of_read(read: &Observation) -> TraceStep {
        let (question, answer) = (read.question.clone(), read.answer.clone());
        TraceStep { function: None, question, answer, cell: None, children: Vec::new() }
    }

    pub fn of_call(
        function: &str,
        question: String,
        (answer, value): (String, Option<Value>),
        children: Vec<TraceStep>,
    ) -> TraceStep {
        let mut merged: Vec<TraceStep> = Vec::new();
        for step in children {
            let is_like = |question: &str, answer: &str| step.question == question && step.answer == answer;
            // A call that only passes on the result of `super::` is merged with that inner call.
            if is_like(&question, &answer) {
                merged.extend(step.children);
            } else if !merged.last().is_some_and(|last| is_like(&last.question, &last.answer)) {
                merged.push(step);
            }
        }
        let cell = if let Some(Value::Cell(cell)) = value { Some(cell) } else { None };
        TraceStep { function: Some(function.to_owned()), question, answer, cell, children: merged }
    }

    /// The outermost calls that returned a cell, which are usually the cells that a script aims for.
    pub fn targets(steps: &[TraceStep]) -> Vec<(&str, Cell)> {
        let mut targets = Vec::new();
        for step in steps {
            match step.cell {
                Some(cell) => targets.push((step.question.as_str(), cell)),
                None => targets.extend(TraceStep::targets(&step.children)),
            }
        }
        targets
    }

    /// The outermost steps, and as many inner ones as fit in `max_lines`, each with its depth. Steps that lead to a
    /// target are expanded first, then shallow ones, and then late ones, which are nearer to the choice.
    pub fn outline(steps: &[TraceStep], max_lines: usize) -> Vec<(usize, &TraceStep)> {
        let shown = &steps[TraceStep::omitted_count(steps, max_lines)..];
        let mut lines: Vec<(usize, &TraceStep)> = shown.iter().map(|step| (0, step)).collect();
        loop {
            let can_expand = |&index: &usize| {
                let (depth, step) = lines[index];
                let is_closed = lines.get(index + 1).is_none_or(|&(next, _)| next <= depth);
                is_closed && (1..=max_lines.saturating_sub(lines.len())).contains(&step.children.len())
            };
            let priority = |&index: &usize| (lines[index].1.leads_to_a_target(), Reverse(lines[index].0), index);
            let Some(index) = (0..lines.len()).filter(can_expand).max_by_key(priority) else { return lines };
            let (depth, step) = lines[index];
            lines.splice(index + 1..index + 1, step.children.iter().map(|inner| (depth + 1, inner)));
        }
    }

    /// How many steps an outline omits at the start. It keeps the last ones, which settled the choice.
    pub fn omitted_count(steps: &[TraceStep], max_lines: usize) -> usize {
        steps.len().saturating_sub(max_lines)
    }

    fn leads_to_a_target(&self) -> bool {
        self.cell.is_some() || self.children.iter().any(TraceStep::leads_to_a_target)
    }

    pub fn line(&self, depth: usize) -> String {
        let between = if self.function.is_some() { " →" } else { ":" };
        format!("{}{}{between} {}", "  ".repeat(depth), self.question, self.answer)
    }
}
