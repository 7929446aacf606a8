//! Asks the functions with which a pack helps a search.

use std::rc::Rc;

use super::read_only::read_whether;
use super::runtime::Runtime;
use super::surveyed::Surveyed;
use crate::pack::Heuristics;
use crate::script::context::{CallRole, ScriptContext};
use crate::script::value::{ScriptResult, ScriptValue, mismatch};
use crate::source::{Diagnostic, Named};
use crate::world::{State, World};

/// What a pack makes of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    Hopeless,
    /// Lower is nearer to a win. It is 0 where the pack does not say.
    Estimate(i32),
}

impl Runtime {
    pub fn appraise(&self, world: &Rc<World>, help: &Heuristics) -> Result<Evaluation, Diagnostic> {
        let survey = help.survey.as_ref().map(|function| self.survey(world.state(), function)).transpose()?;
        if survey.as_ref().is_some_and(ScriptValue::is_nothing) {
            return Ok(Evaluation::Estimate(0));
        }
        let count = if survey.is_some() { 2 } else { 1 };
        let arguments = &[ScriptValue::Game, survey.unwrap_or_default()][..count];
        if let Some(function) = &help.hopeless
            && self.ask_with(world, function, arguments, read_whether)?
        {
            return Ok(Evaluation::Hopeless);
        }
        let estimate = help.estimate.as_ref().map(|function| self.ask_with(world, function, arguments, read_estimate));
        Ok(Evaluation::Estimate(estimate.transpose()?.unwrap_or(0)))
    }

    /// The function is shown nothing but the tiles, so its result holds for as long as they stay the same.
    fn survey(&self, state: &State, function: &Named) -> Result<ScriptValue, Diagnostic> {
        if let Some(known) = self.surveyed.borrow().as_ref().filter(|known| state.has_tiles(&known.tiles)) {
            return Ok(known.result.copy());
        }
        let empty = self.setup.rules.first_state(state.grid_size, 0);
        let bare =
            World::new(State { tiles: state.tiles.clone(), level_progress: state.level_progress.clone(), ..empty });
        let result = self.ask_with(&Rc::new(bare), function, &[ScriptValue::Game], |_, result| Ok(result.clone()))?;
        self.surveyed.replace(Some(Surveyed { tiles: state.tiles.clone(), result: result.clone() }));
        Ok(result)
    }

    fn ask_with<T>(
        &self,
        world: &Rc<World>,
        function: &Named,
        arguments: &[ScriptValue],
        read: impl FnOnce(&mut ScriptContext, &ScriptValue) -> ScriptResult<T>,
    ) -> Result<T, Diagnostic> {
        self.with_copy(world, CallRole::ReadOnlyScripts, None, || {
            self.run(self.name_of(function), arguments, None, read)
        })
    }
}

fn read_estimate(_: &mut ScriptContext, value: &ScriptValue) -> ScriptResult<i32> {
    match *value {
        ScriptValue::Int(number) => Ok(number.clamp(i32::MIN.into(), i32::MAX.into()) as i32),
        _ => Err(mismatch("it to return a whole number", value)),
    }
}
