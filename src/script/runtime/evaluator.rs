//! Evaluates a position for the solver, with the pack's `survey`, `hopeless` and `estimate` functions.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::executor::Executor;
use crate::pack::Heuristics;
use crate::script::context::{CallRole, ScriptContext};
use crate::script::meter::with_stack;
use crate::script::value::{ScriptResult, ScriptValue, type_mismatch};
use crate::source::{Diagnostic, Named};
use crate::world::{Area, Cell, KindId, State, World};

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
        let evaluation = self.with_arguments(world, heuristics, |arguments| {
            if let Some(function) = &heuristics.hopeless
                && self.call(world, function, arguments, to_hopeless_cells)?.is_some()
            {
                return Ok(Evaluation::Hopeless);
            }
            let Some(function) = &heuristics.estimate else { return Ok(Evaluation::Estimate(0)) };
            self.call(world, function, arguments, to_estimate).map(Evaluation::Estimate)
        });
        Ok(evaluation?.unwrap_or(Evaluation::Estimate(0)))
    }

    /// The cells that make the position hopeless, or `None` if it is not. There are none if `hopeless` returns `true`.
    pub fn hopeless_cells(&self, world: &Rc<World>, heuristics: &Heuristics) -> Result<Option<Vec<Cell>>, Diagnostic> {
        let Some(function) = &heuristics.hopeless else { return Ok(None) };
        let call = |arguments: &[ScriptValue]| self.call(world, function, arguments, to_hopeless_cells);
        let area = self.with_arguments(world, heuristics, call)?.flatten();
        Ok(area.map(|area| area.ones().map(|index| world.state().grid_size.cell_at(index)).collect()))
    }

    /// Passes the arguments of `hopeless` and `estimate` to `work`. Returns `None` instead if `survey` returns `()`.
    fn with_arguments<T>(
        &self,
        world: &World,
        heuristics: &Heuristics,
        work: impl FnOnce(&[ScriptValue]) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        let Some(function) = &heuristics.survey else { return work(&[ScriptValue::Game]).map(Some) };
        let survey = self.survey(world.state(), function)?;
        if survey.is_nothing() { Ok(None) } else { work(&[ScriptValue::Game, survey]).map(Some) }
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

/// Converts the result of `hopeless`. It is `None` unless the position is hopeless, and `true` gives an empty area.
fn to_hopeless_cells(context: &mut ScriptContext, value: &ScriptValue) -> ScriptResult<Option<Arc<Area>>> {
    match value {
        ScriptValue::Bool(is_hopeless) => Ok(if is_hopeless.get() { Some(Arc::default()) } else { None }),
        ScriptValue::Int(_) | ScriptValue::Float(_) => {
            Err(type_mismatch("the function to return true, false, or the cells that make the game hopeless", value))
        }
        _ => {
            let area = context.area(value)?;
            Ok(if area.is_clear() { None } else { Some(area) })
        }
    }
}

fn to_estimate(_: &mut ScriptContext, value: &ScriptValue) -> ScriptResult<i32> {
    match *value {
        ScriptValue::Int(number) => Ok(number.clamp(i32::MIN.into(), i32::MAX.into()) as i32),
        _ => Err(type_mismatch("the function to return a whole number", value)),
    }
}
