//! Evaluates a position for the solver, with the pack's `survey`, `hopeless` and `estimate` functions.

use std::cell::RefCell;
use std::rc::Rc;

use super::executor::Executor;
use super::read_only::to_bool;
use crate::pack::Heuristics;
use crate::script::context::{CallRole, ScriptContext};
use crate::script::meter::with_stack;
use crate::script::value::{ScriptResult, ScriptValue, type_mismatch};
use crate::source::{Diagnostic, Named};
use crate::world::{KindId, State, World};

/// How a pack's heuristics rate a position for the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    Hopeless,
    /// The result of `estimate`, where lower is nearer to a win, or 0 if the pack gives no estimate.
    Estimate(i32),
}

pub struct Evaluator {
    executor: Rc<Executor>,
    /// The tiles that `survey` was last called for, and its result.
    cached_survey: RefCell<Option<(Vec<KindId>, ScriptValue)>>,
}

impl Evaluator {
    pub(super) fn new(executor: Rc<Executor>) -> Evaluator {
        Evaluator { executor, cached_survey: RefCell::default() }
    }

    pub(super) fn clear_cache(&self) {
        self.cached_survey.take();
    }

    pub fn evaluate(&self, world: &Rc<World>, heuristics: &Heuristics) -> Result<Evaluation, Diagnostic> {
        let survey = heuristics.survey.as_ref().map(|function| self.survey(world.state(), function)).transpose()?;
        if survey.as_ref().is_some_and(ScriptValue::is_nothing) {
            return Ok(Evaluation::Estimate(0));
        }
        let count = if survey.is_some() { 2 } else { 1 };
        let arguments = &[ScriptValue::Game, survey.unwrap_or_default()][..count];
        if let Some(function) = &heuristics.hopeless
            && self.call(world, function, arguments, to_bool)?
        {
            return Ok(Evaluation::Hopeless);
        }
        let Some(function) = &heuristics.estimate else { return Ok(Evaluation::Estimate(0)) };
        self.call(world, function, arguments, to_estimate).map(Evaluation::Estimate)
    }

    /// Calls `survey` on a world that has only the tiles, so that its result is valid while they stay the same.
    fn survey(&self, state: &State, function: &Named) -> Result<ScriptValue, Diagnostic> {
        if let Some((_, result)) = self.cached_survey.borrow().as_ref().filter(|(tiles, _)| state.has_tiles(tiles)) {
            return Ok(result.copy());
        }
        let empty = self.executor.scripts.setup.rules.initial_state(state.grid_size, 0);
        let bare = State { tiles: state.tiles.clone(), level_progress: state.level_progress.clone(), ..empty };
        let world = Rc::new(World::new(bare));
        let result = self.call(&world, function, &[ScriptValue::Game], |_, result| Ok(result.clone()))?;
        self.cached_survey.replace(Some((state.tiles.clone(), result.clone())));
        Ok(result)
    }

    fn call<T>(
        &self,
        world: &Rc<World>,
        function: &Named,
        arguments: &[ScriptValue],
        convert: impl FnOnce(&mut ScriptContext, &ScriptValue) -> ScriptResult<T>,
    ) -> Result<T, Diagnostic> {
        let call = || self.executor.call(self.executor.scripts.engine_name(function), arguments, None, convert);
        self.executor.with_read_only_world(world, CallRole::ReadOnly, call)
    }
}

impl Drop for Evaluator {
    /// A survey's result can be nested very deeply, and is freed by recursion.
    fn drop(&mut self) {
        if let Some(survey) = self.cached_survey.take() {
            with_stack(|| drop(survey));
        }
    }
}

fn to_estimate(_: &mut ScriptContext, value: &ScriptValue) -> ScriptResult<i32> {
    match *value {
        ScriptValue::Int(number) => Ok(number.clamp(i32::MIN.into(), i32::MAX.into()) as i32),
        _ => Err(type_mismatch("the function to return a whole number", value)),
    }
}
