//! `CompiledGame`: a setup with its scripts compiled, from which any number of games can be started.

use std::rc::Rc;
use std::sync::Arc;

use super::output::Output;
use crate::game::tick::{DecisionTrace, lay_out, title_of};
use crate::pack::{LastingValues, Map, MapSet, Setup};
use crate::script::{GameHook, Replacements, Runtime, RuntimeOptions, TraceStep, trace_decision};
use crate::source::{Diagnostic, Named, Report, Reported, Span};
use crate::world::{BoardOrigin, GridSize, Input, LevelProgress, State, World};

/// A setup with its scripts, for use on one thread. Clones are cheap, and share the caches.
#[derive(Clone)]
pub struct CompiledGame {
    pub setup: Arc<Setup>,
    runtime: Rc<Runtime>,
    lasting_start: Rc<LastingValues>,
}

impl CompiledGame {
    /// Compiles and checks the scripts, and runs their `validate` hook on the map and settings.
    pub fn prepare(setup: Arc<Setup>, options: RuntimeOptions, report: &mut Report) -> Result<CompiledGame, Reported> {
        let compiled = CompiledGame::unchecked(setup, options, report)?;
        compiled.check_bindings(report);
        report.ok_if_no_errors()?;
        compiled.validate(report);
        report.ok_if_no_errors().map(|()| compiled)
    }

    /// Only compiles the scripts: for a setup that has been prepared before, or to run each check separately.
    pub fn unchecked(setup: Arc<Setup>, options: RuntimeOptions, report: &mut Report) -> Result<Self, Reported> {
        let lasting_start = Rc::new(setup.rules.lasting.complete(&setup.given_lasting));
        Ok(CompiledGame { runtime: Rc::new(Runtime::new(setup.clone(), options, report)?), lasting_start, setup })
    }

    /// A copy whose games start with these values in the lasting variables. A value that does not suit is left out.
    pub fn starting_from(&self, values: &LastingValues) -> CompiledGame {
        CompiledGame { lasting_start: Rc::new(self.setup.rules.lasting.complete(values)), ..self.clone() }
    }

    /// The value that each lasting variable has before the `start` hook runs.
    pub fn lasting_start(&self) -> &LastingValues {
        &self.lasting_start
    }

    pub fn options(&self) -> &RuntimeOptions {
        &self.runtime.scripts().options
    }

    /// Reports what makes the scripts unplayable: missing hooks, ambiguous names and writes that would be lost.
    pub fn check_bindings(&self, report: &mut Report) {
        self.runtime.analysis.check_bindings(report);
    }

    /// Reports the errors and warnings of the `validate` hook for the first board.
    pub fn validate(&self, report: &mut Report) {
        let setup = &self.setup;
        self.validate_board(setup.rules.initial_state(setup.grid_size, 0), setup.map.as_ref(), report);
    }

    /// Runs the `validate` hook on the later files of a map that is a list of files.
    pub fn validate_later_levels(&self, report: &mut Report) {
        for (board_number, map) in (2..).zip(&self.setup.map_set.later) {
            let level = self.setup.start_level() as u32 + board_number - 1;
            let progress = LevelProgress { board_number, level, origin: BoardOrigin::Level, title: title_of(map) };
            self.validate_later_board(progress, map, report);
        }
    }

    /// Runs the `validate` hook on the ruleset's named `maps` that no game starts on.
    pub fn validate_inner_maps(&self, report: &mut Report) {
        for name in self.setup.rules.maps.iter().filter(|map| !map.is_start).map(|map| &map.name) {
            // Each map gets its own `MapSet`, since all of them together may be more than one game may load.
            let read = MapSet::default().named(name, &self.setup.files, &self.setup.rules);
            let Ok(map) = report.add_if_err(read) else { continue };
            let origin = BoardOrigin::Named(name.into());
            let level = self.setup.start_level() as u32;
            let progress = LevelProgress { board_number: 2, level, origin, title: title_of(&map) };
            self.validate_later_board(progress, &map, report);
        }
    }

    fn validate_later_board(&self, progress: LevelProgress, map: &Arc<Map>, report: &mut Report) {
        let empty =
            State { level_progress: Some(Arc::new(progress)), ..self.setup.rules.initial_state(map.grid_size, 0) };
        self.validate_board(empty, Some(map), report);
    }

    fn validate_board(&self, empty: State, map: Option<&Arc<Map>>, report: &mut Report) {
        let Ok(world) = report.add_if_err(lay_out(empty, map.map(Arc::as_ref), &self.setup.rules)) else { return };
        if let Some(hook) = self.runtime.scripts().game_hook(GameHook::Validate) {
            self.runtime.begin_tick(Input::default(), world.state());
            self.runtime.within_budget(|| self.runtime.read_only.validate(&Rc::new(world), map, hook, report));
        }
    }

    /// Finds errors that would only show when their line runs, and overrides that replace nothing.
    pub fn lint(&self) -> Report {
        self.runtime.analysis.lint()
    }

    /// What each mod replaces in the scripts below it.
    pub fn replacements(&self) -> Vec<Replacements> {
        self.runtime.analysis.replacements()
    }

    /// The functions that Rhai's interpreter runs, each with the reason.
    pub fn interpreted_functions(&self) -> Vec<String> {
        self.runtime.scripts().interpreted_functions()
    }

    /// The error for a script that uses one of `variables`, which the ruleset does not declare.
    pub fn use_of_undeclared(&self, variables: &[&str]) -> Option<Diagnostic> {
        self.runtime.analysis.use_of_undeclared(variables)
    }

    /// The board's size, or `None` if a game may change to another board.
    pub fn fixed_grid_size(&self) -> Option<GridSize> {
        let may_change = self.setup.joins_levels() || self.runtime.analysis.may_change_board();
        if may_change { None } else { Some(self.setup.grid_size) }
    }

    /// Whether a game may end with a result to rank. A toy that never ends has none.
    pub fn may_have_results(&self) -> bool {
        self.setup.rules.best.is_some() || self.runtime.analysis.may_win()
    }

    /// Whether a script that runs in a tick may read a property, or call a method, of this name.
    pub fn is_read_in_ticks(&self, name: &str) -> bool {
        self.runtime.analysis.is_read_in_ticks(name)
    }

    /// Whether a script has read an entity's id, as a number or as text, in any game of this `CompiledGame` so far.
    pub fn has_read_ids(&self) -> bool {
        self.runtime.has_read_ids()
    }

    /// Whether a hook has called an entity's `reset`, in any game of this `CompiledGame` so far.
    pub fn has_called_reset(&self) -> bool {
        self.runtime.has_called_reset()
    }

    /// Whether a cue or the HUD has read `game.hovered`, in any game of this `CompiledGame` so far.
    pub fn has_read_hovered(&self) -> bool {
        self.runtime.display.has_read_hovered()
    }

    pub fn texts_in_scripts(&self) -> Vec<Named> {
        self.runtime.analysis.texts_in_scripts()
    }

    pub fn defines(&self, function: &str, parameters: usize) -> bool {
        self.runtime.scripts().defines(function, parameters)
    }

    /// Where a script defines a function.
    pub fn function_span(&self, function: &str, parameters: usize) -> Option<Span> {
        self.runtime.scripts().function_span(function, parameters)
    }

    /// Makes a decision again, and returns the script's steps. There are none if it made too many calls to trace.
    pub fn trace_steps(&self, trace: &DecisionTrace) -> Vec<TraceStep> {
        let Some(inputs) = &trace.inputs else { return Vec::new() };
        trace_decision(self.runtime.scripts(), &trace.function, inputs).unwrap_or_default()
    }

    /// How many operations remained in the latest tick's budget.
    #[cfg(test)]
    pub fn operations_left(&self) -> i64 {
        self.runtime.operations_left()
    }

    #[cfg(test)]
    pub fn has_cached_decisions(&self) -> bool {
        self.runtime.decider.has_cached_decisions()
    }

    /// Runs scripts with the budget of one tick. The first output also has what they printed while loading.
    #[inline]
    pub fn run<T>(&self, work: impl FnOnce(&Runtime) -> Result<T, Diagnostic>) -> Output<T> {
        let result = self.runtime.within_budget(|| work(&self.runtime));
        Output { result, events: self.runtime.take_events(), printed: self.runtime.take_printed() }
    }

    /// The world as the map has it, before any script has run.
    pub fn lay_out(&self, seed: u64) -> Result<World, Diagnostic> {
        let rules = &self.setup.rules;
        let mut state = rules.initial_state(self.setup.grid_size, seed);
        for variable in &rules.lasting.variables {
            state.values[variable.id] = self.lasting_start[&variable.name].0.clone();
        }
        lay_out(state, self.setup.map.as_deref(), rules)
    }
}
