//! `Runtime`: the coordinator of a game's scripts, which runs hooks and collects what they ask for in a tick.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::analysis::ScriptAnalysis;
use super::decider::{Decider, DecisionRequest, DecisionResult, TraceLevel};
use super::display::DisplayCalls;
use super::evaluator::Evaluator;
use super::executor::Executor;
use super::read_only::ReadOnlyCalls;
use super::scripts::{LoadedScripts, RuntimeOptions};
use crate::pack::Setup;
use crate::script::context::CallRole;
use crate::script::value::{BoardChange, EmittedEvent, IntoScript, ScriptValue, StepKind};
use crate::source::{Diagnostic, Named, Report, Reported, Span};
use crate::world::{EntityKey, GridSize, Input, LevelProgress, Slot, State, Value, Way, World};

/// A function to call, and its arguments, which it gets in the order `me`, `other`, `game`, `extra`.
#[derive(Clone, Copy)]
pub struct ScriptCall<'a> {
    pub function: &'a str,
    pub me: Option<EntityKey>,
    pub other: Option<EntityKey>,
    pub extra: &'a [Value],
}

impl<'a> ScriptCall<'a> {
    pub fn new(function: &'a str, me: Option<EntityKey>) -> ScriptCall<'a> {
        ScriptCall { function, me, other: None, extra: &[] }
    }

    pub fn arguments(&self) -> Vec<ScriptValue> {
        let mut arguments = Vec::with_capacity(3 + self.extra.len());
        for entity in [self.me, self.other].into_iter().flatten() {
            arguments.push(entity.into_script());
        }
        arguments.push(ScriptValue::Game);
        arguments.extend(self.extra.iter().cloned().map(Value::into_script));
        arguments
    }
}

/// A setup's scripts, ready to be called. It is bound to one thread, where all games of that setup share it.
pub struct Runtime {
    executor: Rc<Executor>,
    pub decider: Decider,
    pub read_only: ReadOnlyCalls,
    pub display: DisplayCalls,
    pub evaluator: Evaluator,
    pub analysis: ScriptAnalysis,
    /// The board that the components' caches are valid for.
    cached_board: RefCell<(GridSize, Option<Arc<LevelProgress>>)>,
    /// The name and number of parameters of the latest hook that asked for a further step.
    step_requester: RefCell<Option<(String, usize)>>,
}

impl Runtime {
    pub fn new(setup: Arc<Setup>, options: RuntimeOptions, report: &mut Report) -> Result<Runtime, Reported> {
        let (scripts, context) = LoadedScripts::load(setup, options, report)?;
        let scripts = Rc::new(scripts);
        let executor = Rc::new(Executor::new(scripts.clone(), context));
        Ok(Runtime {
            decider: Decider::new(executor.clone()),
            read_only: ReadOnlyCalls::new(executor.clone()),
            display: DisplayCalls::new(executor.clone()),
            evaluator: Evaluator::new(executor.clone()),
            analysis: ScriptAnalysis::new(scripts),
            executor,
            cached_board: RefCell::default(),
            step_requester: RefCell::default(),
        })
    }

    #[inline(always)]
    pub fn scripts(&self) -> &LoadedScripts {
        &self.executor.scripts
    }

    /// Runs `work` with the budget of one tick. Scripts may only be called inside `work`.
    #[inline]
    pub fn within_budget<T>(&self, work: impl FnOnce() -> T) -> T {
        self.executor.meter.measure(work)
    }

    /// Runs `attempt`, and runs it again whenever a compiled hook in it bails out. See `Executor::with_retries`.
    #[inline]
    pub fn with_retries<T>(&self, attempt: impl FnMut(bool) -> Result<T, Diagnostic>) -> Result<T, Diagnostic> {
        self.executor.with_retries(attempt)
    }

    /// Prepares for calls about `state`: sets the input that scripts see, and drops what a failed tick left behind.
    pub fn begin_tick(&self, input: Input, state: &State) {
        self.clear_caches_if_board_changed(state);
        let context = &mut *self.executor.context.borrow_mut();
        context.input = input;
        context.is_tick_stopped = false;
        context.events.clear();
        context.arrivals.clear();
        context.steps.clear();
        context.board_change = None;
    }

    /// Scripts read the board's size and level without logging it, so cached results are only valid on one board. Every
    /// way of replacing the board, such as a new level, a rewind or another game, is noticed here.
    fn clear_caches_if_board_changed(&self, state: &State) {
        let mut board = self.cached_board.borrow_mut();
        if board.0 != state.grid_size || board.1 != state.level_progress {
            *board = (state.grid_size, state.level_progress.clone());
            self.executor.clear_cache();
            self.decider.clear_cache();
            self.display.clear_cache();
            self.evaluator.clear_cache();
        }
    }

    /// Runs a function that may change the world, and returns the entities that it stepped into another cell.
    pub fn run_hook(&self, world: &mut Rc<World>, call: ScriptCall) -> Result<Vec<EntityKey>, Diagnostic> {
        let arguments = call.arguments();
        let steps_before = self.executor.context.borrow().steps.len();
        let run = || self.executor.call(call.function, &arguments, call.me, |_, _| Ok(()));
        let result = self.executor.with_world(world, CallRole::Hook, run);
        if self.executor.context.borrow().steps.len() > steps_before {
            self.step_requester.replace(Some((call.function.to_owned(), arguments.len())));
        }
        result.map(|()| std::mem::take(&mut self.executor.context.borrow_mut().arrivals))
    }

    /// The direction in which the entity in `slot` would go if it decided now, or `None` if it would stay or act. The
    /// decision is made on a copy of the world, so it uses up no random numbers.
    pub fn preview_move(&self, world: &Rc<World>, slot: Slot, function: &Named) -> Result<Option<Way>, Diagnostic> {
        self.executor.meter.earn_operations();
        let request = DecisionRequest { slot, function: self.scripts().engine_name(function), level: TraceLevel::None };
        match self.decider.decide(&mut world.clone(), &Input::default(), request) {
            DecisionResult::Plain(way) => Ok(way),
            DecisionResult::Full(decision) => decision.map(|_| None),
        }
    }

    /// Whether a hook has asked for the rest of the tick to be skipped.
    pub fn is_tick_stopped(&self) -> bool {
        self.executor.context.borrow().is_tick_stopped
    }

    pub fn has_read_ids(&self) -> bool {
        self.executor.context.borrow().has_read_ids
    }

    pub fn has_called_reset(&self) -> bool {
        self.executor.context.borrow().has_called_reset
    }

    /// Whether hooks have asked for further steps or for another board.
    #[inline]
    pub fn has_requests(&self) -> bool {
        let context = self.executor.context.borrow();
        !context.steps.is_empty() || context.board_change.is_some()
    }

    pub fn take_board_change(&self) -> Option<BoardChange> {
        self.executor.context.borrow_mut().board_change.take().map(|change| *change)
    }

    /// Removes the further steps that hooks have asked for: hooks in the order of the requests, and then the moves.
    pub fn take_steps(&self) -> Vec<StepKind> {
        self.executor.meter.stop_earning_time();
        let mut steps = std::mem::take(&mut self.executor.context.borrow_mut().steps);
        steps.sort_by_key(|step| *step == StepKind::Moves);
        steps
    }

    /// Where the latest hook that asked for a further step is defined.
    pub fn latest_step_requester(&self) -> Option<Span> {
        let (function, arity) = self.step_requester.borrow().clone()?;
        self.scripts().function_span(&function, arity)
    }

    /// Adds to the events of this tick.
    pub fn emit(&self, events: impl IntoIterator<Item = EmittedEvent>) {
        self.executor.context.borrow_mut().events.extend(events);
    }

    /// Applies the time limit to the engine's own work, which is slow if many entities share one cell.
    pub fn poll(&self) -> Result<(), Diagnostic> {
        self.executor.meter.poll().map_err(|limit| Diagnostic::error(limit.message()))
    }

    /// Like `poll`, but always checks the clock.
    pub fn poll_now(&self) -> Result<(), Diagnostic> {
        self.executor.meter.poll_now().map_err(|limit| Diagnostic::error(limit.message()))
    }

    pub fn take_events(&self) -> Vec<EmittedEvent> {
        std::mem::take(&mut self.executor.context.borrow_mut().events)
    }

    pub fn take_printed(&self) -> Vec<String> {
        std::mem::take(&mut self.executor.context.borrow_mut().printed)
    }

    #[cfg(test)]
    pub fn operations_left(&self) -> i64 {
        self.executor.meter.tick_operations_left()
    }
}
