//! Plans what a reload does to a game in progress, for `Play::reload`, and remembers the rules from before it.

use std::sync::Arc;

use super::history::History;
use crate::game::{CompiledGame, Game, InputLog};
use crate::pack::{Rules, Setup};
use crate::source::Diagnostic;
use crate::world::State;

/// How many earlier sets of rules are remembered. The earliest are kept, since the first difference shows there.
const MAX_SEGMENTS: usize = 4;

pub enum ReloadPlan {
    /// The new rules play the same game, so its state and history stay as they are.
    KeepAll,
    /// The game is at tick 0, so it is started again under the new rules. Its recorded inputs are kept.
    StartAgain,
    /// The game continues as this one. The list names what the new rules no longer have.
    Continue(Box<Game>, Vec<String>),
    /// The game cannot continue, for this reason.
    Restart(String),
}

/// Fails if the game's map cannot be loaded, or if the game would lose something to what seems to be a typo.
pub fn plan_reload(game: &Game, compiled: &CompiledGame) -> Result<ReloadPlan, Diagnostic> {
    let (old, new) = (game.setup(), &compiled.setup);
    if old.plays_like(new) {
        return Ok(ReloadPlan::KeepAll);
    }
    let map_lines = |setup: &Setup| setup.map_of(game.state()).map(|map| map.map(|map| map.lines.clone()));
    if Ok(map_lines(new)?) != map_lines(old) {
        return Ok(ReloadPlan::Restart("the map changed".to_owned()));
    }
    if game.state().tick == 0 {
        return Ok(ReloadPlan::StartAgain);
    }
    let restored = match game.snapshot().restore(compiled) {
        Ok(restored) => restored,
        Err(cause) => return Ok(ReloadPlan::Restart(cause)),
    };
    let variables = lost_variables(&old.rules, &new.rules);
    let mut dropped: Vec<String> = restored.dropped.into_iter().collect();
    dropped.extend(variables.iter().map(|name| format!("the variable `{name}`")));
    // Whatever the scripts still mention was most likely dropped by mistake.
    if !dropped.is_empty()
        && let Some(error) = compiled.lint().errors().next().cloned().or_else(|| compiled.use_of_undeclared(&variables))
    {
        return Err(error.note(format!("the game in progress would lose {}", dropped.join(", "))));
    }
    Ok(ReloadPlan::Continue(Box::new(Game::resume(compiled, restored.state)), dropped))
}

fn lost_variables<'a>(old: &'a Rules, new: &Rules) -> Vec<&'a str> {
    let of_game = old.variables.iter().map(|variable| &variable.name.name).filter(|name| new.variable(name).is_err());
    let of_entities = old.kinds.variables.iter().filter(|name| !new.kinds.variables.contains(name));
    let of_cells = old.cell_variables.iter().map(|variable| &variable.name.name);
    let of_cells = of_cells.filter(|name| new.cell_variable(name).is_err());
    of_game.chain(of_entities).chain(of_cells).map(|name| name.as_str()).collect()
}

/// A part of a game that was played under one set of rules, from the state `first` up to the tick `end`.
#[derive(Clone)]
pub struct HistorySegment {
    pub setup: Arc<Setup>,
    pub first: State,
    pub inputs: InputLog,
    pub end: u64,
}

/// How a game went under the rules before each reload, so that a `Rerun` can compare it with the new rules.
pub struct PastRules {
    /// The segments follow each other without a gap, from tick 0.
    segments: Vec<HistorySegment>,
    /// The tick from which the game has been played under the present rules.
    present_since: u64,
    has_played_since_reload: bool,
}

impl PastRules {
    pub fn new(present_since: u64) -> PastRules {
        PastRules { segments: Vec::new(), present_since, has_played_since_reload: false }
    }

    pub fn segments(&self) -> &[HistorySegment] {
        &self.segments
    }

    /// Whether a new tick has been played under the present rules.
    pub fn has_played_since_reload(&self) -> bool {
        self.has_played_since_reload
    }

    /// Notes that a new tick was played after `tick`, and forgets what followed that tick under earlier rules.
    pub fn on_new_tick(&mut self, tick: u64) {
        self.has_played_since_reload = true;
        self.present_since = self.present_since.min(tick);
        self.segments.retain(|segment| segment.first.tick < self.present_since);
        if let Some(last) = self.segments.last_mut() {
            last.end = last.end.min(self.present_since);
        }
    }

    /// Notes that the rules have changed at `tick`. Until then, `history` was played under `old_setup`.
    pub fn on_reload(&mut self, tick: u64, history: &History, old_setup: &Arc<Setup>) {
        let (first, end) = (history.first(), history.inputs.ticks());
        // Segments that have been rebuilt into the history play the same under its rules.
        self.segments.retain(|segment| segment.first.tick < first.tick);
        let is_contiguous = match self.segments.last() {
            Some(last) => self.has_played_since_reload && last.end == first.tick,
            None => first.tick == 0,
        };
        if is_contiguous && end > first.tick && self.segments.len() < MAX_SEGMENTS {
            let inputs = history.inputs.clone();
            self.segments.push(HistorySegment { setup: old_setup.clone(), first: first.clone(), inputs, end });
        }
        self.present_since = tick;
        self.has_played_since_reload = false;
    }
}
