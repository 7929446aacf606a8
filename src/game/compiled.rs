//! A setup with its scripts compiled, from which any number of games can be started.

use std::rc::Rc;
use std::sync::Arc;

use super::boards::{lay_out, title_of};
use super::output::Output;
use super::probe::DecisionTrace;
use crate::pack::{Map, MapSet, Setup};
use crate::script::{GameHook, Replacements, Runtime, RuntimeOptions, TraceStep};
use crate::source::{Diagnostic, Named, Report, Reported, Span};
use crate::world::{BoardOrigin, GridSize, Input, LevelProgress, State, World};

/// Bound to one thread. Clones are cheap, and share what has been learnt of the decisions.
#[derive(Clone)]
pub struct CompiledGame {
    pub setup: Arc<Setup>,
    pub(super) runtime: Rc<Runtime>,
}

impl CompiledGame {
    /// Compiles the scripts, and has them judge the map and settings.
    pub fn prepare(setup: Arc<Setup>, options: RuntimeOptions, report: &mut Report) -> Result<CompiledGame, Reported> {
        let compiled = CompiledGame::unchecked(setup, options, report)?;
        compiled.check_bindings(report);
        report.check()?;
        compiled.validate(report);
        report.check().map(|()| compiled)
    }

    /// For a setup that has been prepared before, or whose every fault is wanted.
    pub fn unchecked(
        setup: Arc<Setup>,
        options: RuntimeOptions,
        report: &mut Report,
    ) -> Result<CompiledGame, Reported> {
        Ok(CompiledGame { runtime: Rc::new(Runtime::new(setup.clone(), options, report)?), setup })
    }

    pub fn options(&self) -> &RuntimeOptions {
        &self.runtime.options
    }

    /// Reports what makes the scripts unfit to play: missing hooks, ambiguous names and writes that would be lost.
    pub fn check_bindings(&self, report: &mut Report) {
        self.runtime.check_bindings(report);
    }

    /// Reports what the `validate` hook refuses or warns of.
    pub fn validate(&self, report: &mut Report) {
        let setup = &self.setup;
        self.validate_board(setup.rules.first_state(setup.grid_size, 0), setup.map.as_ref(), report);
    }

    /// The same for the later files of a map that is a list.
    pub fn validate_later_levels(&self, report: &mut Report) {
        for (board_number, map) in (2..).zip(&self.setup.map_set.later) {
            let level = self.setup.level() as u32 + board_number - 1;
            let level_progress =
                LevelProgress { board_number, level, origin: BoardOrigin::Level, title: title_of(map) };
            self.validate_later_board(level_progress, map, report);
        }
    }

    /// The same for those of `maps` that no game starts on.
    pub fn validate_inner_maps(&self, report: &mut Report) {
        for name in self.setup.rules.maps.iter().filter(|map| !map.is_start).map(|map| &map.name) {
            // An atlas of its own, since one game need not have room for them all.
            let read = MapSet::default().named(name, &self.setup.files, &self.setup.rules);
            let Ok(map) = report.add_if_err(read) else { continue };
            let origin = BoardOrigin::Named(name.into());
            let level_progress =
                LevelProgress { board_number: 2, level: self.setup.level() as u32, origin, title: title_of(&map) };
            self.validate_later_board(level_progress, &map, report);
        }
    }

    fn validate_later_board(&self, level_progress: LevelProgress, map: &Arc<Map>, report: &mut Report) {
        let empty =
            State { level_progress: Some(Arc::new(level_progress)), ..self.setup.rules.first_state(map.grid_size, 0) };
        self.validate_board(empty, Some(map), report);
    }

    fn validate_board(&self, empty: State, map: Option<&Arc<Map>>, report: &mut Report) {
        let Ok(world) = report.add_if_err(lay_out(empty, map.map(Arc::as_ref), &self.setup.rules)) else { return };
        if let Some(hook) = self.runtime.game_hook(GameHook::Validate) {
            self.runtime.begin_tick(Input::default(), world.state());
            self.runtime.within_budget(|| self.runtime.validate(&Rc::new(world), map, hook, report));
        }
    }

    /// Faults that would only show when their line runs, and overrides that miss.
    pub fn lint(&self) -> Report {
        self.runtime.lint()
    }

    /// What each mod replaces in the scripts below it.
    pub fn replacements(&self) -> Vec<Replacements> {
        self.runtime.replacements()
    }

    /// The functions that Rhai's interpreter runs, each with the reason.
    pub fn interpreted_functions(&self) -> Vec<String> {
        self.runtime.interpreted_functions()
    }

    /// The fault in a script that uses one of these variables, which the ruleset does not declare.
    pub fn use_of_undeclared(&self, variables: &[&str]) -> Option<Diagnostic> {
        self.runtime.use_of_undeclared(variables)
    }

    /// The board's shape, unless a game may go on to another board.
    pub fn only_shape(&self) -> Option<GridSize> {
        if self.setup.joins_levels() || self.runtime.may_change_board() { None } else { Some(self.setup.grid_size) }
    }

    /// Whether a script that runs in a tick may read a property, or call a method, of this name.
    pub fn is_read_in_ticks(&self, name: &str) -> bool {
        self.runtime.is_read_in_ticks(name)
    }

    /// Whether the rules have read an entity's id, as a number or as text, in any of its games so far.
    pub fn has_read_ids(&self) -> bool {
        self.runtime.has_read_ids()
    }

    /// Whether a hook has called an entity's `reset`, in any of its games so far.
    pub fn has_called_reset(&self) -> bool {
        self.runtime.has_called_reset()
    }

    pub fn texts_in_scripts(&self) -> Vec<Named> {
        self.runtime.texts_in_scripts()
    }

    /// Where a script defines a function.
    pub fn place_of(&self, function: &str, parameters: usize) -> Option<Span> {
        self.runtime.place_of(function, parameters)
    }

    /// The script's own steps towards a decision. There are none if it made too many to follow.
    pub fn reasons_for(&self, explanation: &DecisionTrace) -> Vec<TraceStep> {
        let own_runtime = Runtime::new(self.setup.clone(), self.options().clone(), &mut Report::default());
        match (own_runtime, &explanation.circumstances) {
            (Ok(runtime), Some(circumstances)) => runtime.into_reasons(&explanation.function, circumstances),
            _ => Vec::new(),
        }
    }

    /// Of the latest tick's allowance.
    #[cfg(test)]
    pub fn operations_left(&self) -> i64 {
        self.runtime.operations_left()
    }

    #[cfg(test)]
    pub fn remembers_decisions(&self) -> bool {
        self.runtime.remembers_decisions()
    }

    /// Runs scripts within the allowances of one tick. What they printed while loading comes with the first output.
    #[inline]
    pub(super) fn run<T>(&self, work: impl FnOnce(&Runtime) -> Result<T, Diagnostic>) -> Output<T> {
        let result = self.runtime.within_budget(|| work(&self.runtime));
        Output { result, events: self.runtime.take_events(), printed: self.runtime.take_printed() }
    }

    /// The world as the map has it, before any script has run.
    pub(super) fn lay_out(&self, seed: u64) -> Result<World, Diagnostic> {
        let rules = &self.setup.rules;
        lay_out(rules.first_state(self.setup.grid_size, seed), self.setup.map.as_deref(), rules)
    }
}
