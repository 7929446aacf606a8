//! Plays a search's trials. Each thread has an explorer, with a game of its own.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHasher;

use super::key::{KeyBuffer, StateKey};
use super::plan::Plan;
use super::position::{Position, Tally};
use super::trial::{Finding, Group, Open, Seen, Trial};
use crate::api::{Error, Game, State};
use crate::script::{Deadline, Evaluation};
use crate::source::Diagnostic;
use crate::world::Entity;

/// Some trials, with all that it takes to play them on any thread.
pub struct TrialBatch {
    pub(super) trials: Vec<Trial>,
    /// One for each trial that has been played.
    pub(super) findings: Vec<Finding>,
    pub(super) plan: Arc<Plan>,
    pub(super) seen: Arc<Seen>,
}

pub struct SearchWorker {
    pub(super) game: Game,
    /// Where the latest trial began.
    from: State,
    buffer: KeyBuffer,
}

impl SearchWorker {
    /// `game` is any game of the search's pack.
    pub fn new(game: Game) -> SearchWorker {
        SearchWorker { from: game.state(), game, buffer: KeyBuffer::default() }
    }

    /// Plays one trial at least, and stops at the deadline or at a finding that ends the search.
    pub fn explore(&mut self, share: &mut TrialBatch, deadline: &Deadline) {
        let mut unpacked = None;
        for trial in &share.trials {
            if unpacked.replace(trial.node) != Some(trial.node) {
                trial.from.position.unpack_into(&mut self.from.inner);
            }
            let finding = match self.play(trial.action) {
                _ if share.plan.keyer.misses_a_read(self.game.inner.compiled()) => Finding::MissedRead,
                Ok(()) => self.judge(&trial.from, &share.plan, &share.seen),
                Err(error) => Finding::Fault(Box::new(error.into_diagnostic())),
            };
            let is_the_end =
                matches!(finding, Finding::Win | Finding::MissedRead | Finding::Fault(_) | Finding::FaultOfHelp(_));
            share.findings.push(finding);
            if is_the_end || deadline.has_passed() {
                break;
            }
        }
    }

    fn play(&mut self, number: u32) -> Result<(), Error> {
        self.game.restore(&self.from)?;
        let action = self.game.actions().nth(number as usize);
        action.map_or(Ok(()), |action| self.game.step(action))
    }

    fn judge(&mut self, from: &Open, plan: &Plan, seen: &Seen) -> Finding {
        if let Some(finding) = self.ending(plan) {
            return finding;
        }
        let key = plan.keyer.key_with(self.game.inner.state(), &mut self.buffer);
        if seen.contains(key) {
            return Finding::Nothing;
        }
        let appraisal =
            if self.needs_appraising(plan) { self.appraise(plan) } else { Ok(Evaluation::Estimate(from.estimate)) };
        self.finding(key, appraisal, plan, || from.position.followed_by(self.game.inner.state()))
    }

    /// For the position that the search begins at.
    pub(super) fn judge_start(&mut self, start: &State, plan: &Plan, tally: &Tally) -> Finding {
        self.game.inner.restore(&start.inner);
        let judge = || {
            self.finding(plan.keyer.key(&start.inner), self.appraise(plan), plan, || {
                Position::whole(&start.inner, tally)
            })
        };
        self.ending(plan).unwrap_or_else(judge)
    }

    fn ending(&self, plan: &Plan) -> Option<Finding> {
        if plan.is_won(&self.game.inner) {
            return Some(Finding::Win);
        }
        if self.game.inner.is_over() { Some(Finding::Nothing) } else { None }
    }

    fn finding(
        &self,
        key: StateKey,
        appraisal: Result<Evaluation, Diagnostic>,
        plan: &Plan,
        pack: impl FnOnce() -> Position,
    ) -> Finding {
        match appraisal {
            Err(fault) => Finding::FaultOfHelp(Box::new(fault)),
            Ok(Evaluation::Hopeless) => Finding::Hopeless(key),
            Ok(Evaluation::Estimate(estimate)) => {
                // No search could try so many, and so none says that it has.
                let actions = u32::try_from(self.game.actions().len()).unwrap_or(u32::MAX);
                let open = Arc::new(Open { position: pack(), estimate, actions });
                Finding::New { key, open, group: self.group(estimate, plan) }
            }
        }
    }

    fn appraise(&self, plan: &Plan) -> Result<Evaluation, Diagnostic> {
        if plan.help.estimate.is_none() && plan.help.hopeless.is_none() {
            return Ok(Evaluation::Estimate(0));
        }
        self.game.inner.with_read_only_scripts(|read_only_scripts| read_only_scripts.appraise(&plan.help)).result
    }

    /// Whether the trial has changed anything that the pack's help watches.
    fn needs_appraising(&self, plan: &Plan) -> bool {
        let Some(kinds) = plan.help.watches else { return true };
        let (old, new) = (&self.from.inner, self.game.inner.state());
        let place =
            |entity: &Entity| kinds.contains(entity.key.kind).then_some((entity.key, entity.cell, entity.presence));
        !old.has_tiles(&new.tiles)
            || old.level_progress != new.level_progress
            || old.entities.iter().filter_map(place).ne(new.entities.iter().filter_map(place))
    }

    fn group(&self, estimate: i32, plan: &Plan) -> Group {
        let game = &self.game.inner;
        let mut hasher = FxHasher::default();
        (estimate, game.state().whereabouts()).hash(&mut hasher);
        for (kind, _) in game.rules().kinds.iter() {
            game.world().count(kind.into()).hash(&mut hasher);
        }
        for &id in &plan.keyer.variables {
            game.state().values[id].hash(&mut hasher);
        }
        Group(hasher.finish())
    }
}
