//! Plays a search's trials and classifies their successors. Each thread has a worker, with its own copy of the game.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHasher;

use super::frontier::Bucket;
use super::packed_state::{MemoryCounter, PackedState};
use super::plan::SearchPlan;
use super::state_key::{KeyBuffer, StateKey};
use super::tree::{OpenNode, Successor, Trial, VisitedSet};
use crate::api::{Error, Game, State};
use crate::script::{Deadline, Evaluation};
use crate::source::Diagnostic;
use crate::world::Entity;

/// Part of a round of trials, with everything that is needed to play them on any thread.
pub struct TrialBatch {
    pub(super) trials: Vec<Trial>,
    /// The successor of each trial that has been played so far.
    pub(super) successors: Vec<Successor>,
    pub(super) plan: Arc<SearchPlan>,
    pub(super) visited: Arc<VisitedSet>,
}

/// Plays trials on one thread. `Game` and `State` here are the library's types, which wrap the engine's as `inner`.
pub struct SearchWorker {
    game: Game,
    /// The unpacked state of the node that is being expanded.
    from: State,
    buffer: KeyBuffer,
}

impl SearchWorker {
    /// Makes a worker from any game of the pack that is being searched.
    pub fn new(game: Game) -> SearchWorker {
        SearchWorker { from: game.state(), game, buffer: KeyBuffer::default() }
    }

    /// Plays at least one trial of the batch, and stops at the deadline or at a successor that ends the search.
    pub fn run_batch(&mut self, batch: &mut TrialBatch, deadline: &Deadline) {
        let mut unpacked = None;
        for trial in &batch.trials {
            if unpacked.replace(trial.edge.node) != Some(trial.edge.node) {
                trial.from.state.unpack_into(&mut self.from.inner);
            }
            let successor = match self.play(trial.edge.action) {
                _ if batch.plan.hasher.has_missed_a_read(self.game.inner.compiled()) => Successor::MissedRead,
                Ok(()) => self.classify(&trial.from, &batch.plan, &batch.visited),
                Err(error) => Successor::ScriptError(Box::new(error.into_diagnostic())),
            };
            let ends_search = !matches!(successor, Successor::DeadEnd | Successor::Pruned(_) | Successor::New { .. });
            batch.successors.push(successor);
            if ends_search || deadline.has_passed() {
                break;
            }
        }
    }

    fn play(&mut self, action_index: u32) -> Result<(), Error> {
        self.game.restore(&self.from)?;
        let action = self.game.actions().nth(action_index as usize);
        action.map_or(Ok(()), |action| self.game.step(action))
    }

    fn classify(&mut self, from: &OpenNode, plan: &SearchPlan, visited: &VisitedSet) -> Successor {
        if let Some(successor) = self.terminal_successor(plan) {
            return successor;
        }
        let key = plan.hasher.key_with(self.game.inner.state(), &mut self.buffer);
        if visited.contains(key) {
            return Successor::DeadEnd;
        }
        let evaluation =
            if self.needs_evaluating(plan) { self.evaluate(plan) } else { Ok(Evaluation::Estimate(from.estimate)) };
        self.successor(key, evaluation, plan, || from.state.pack_successor(self.game.inner.state()))
    }

    /// Classifies the start position as if it were a successor, so that it can become the root.
    pub(super) fn classify_start(&mut self, start: &State, plan: &SearchPlan, memory: &MemoryCounter) -> Successor {
        self.game.inner.restore(&start.inner);
        let pack = || PackedState::new(&start.inner, memory);
        let classify = || self.successor(plan.hasher.key(&start.inner), self.evaluate(plan), plan, pack);
        self.terminal_successor(plan).unwrap_or_else(classify)
    }

    fn terminal_successor(&self, plan: &SearchPlan) -> Option<Successor> {
        if plan.is_won(&self.game.inner) {
            return Some(Successor::Win);
        }
        if self.game.inner.is_over() { Some(Successor::DeadEnd) } else { None }
    }

    fn successor(
        &self,
        key: StateKey,
        evaluation: Result<Evaluation, Diagnostic>,
        plan: &SearchPlan,
        pack: impl FnOnce() -> PackedState,
    ) -> Successor {
        match evaluation {
            Err(error) => Successor::HeuristicError(Box::new(error)),
            Ok(Evaluation::Hopeless) => Successor::Pruned(key),
            Ok(Evaluation::Estimate(estimate)) => {
                // No search can try `u32::MAX` actions, so capping the count cannot cause a false "unsolvable".
                let action_count = u32::try_from(self.game.actions().len()).unwrap_or(u32::MAX);
                let open = Arc::new(OpenNode { state: pack(), estimate, action_count });
                Successor::New { key, open, bucket: self.bucket(estimate, plan) }
            }
        }
    }

    fn evaluate(&self, plan: &SearchPlan) -> Result<Evaluation, Diagnostic> {
        if plan.heuristics.estimate.is_none() && plan.heuristics.hopeless.is_none() {
            return Ok(Evaluation::Estimate(0));
        }
        self.game.inner.with_read_only_scripts(|scripts| scripts.evaluate(&plan.heuristics)).result
    }

    /// Whether the trial has changed anything that the heuristics depend on, according to the pack's `watches`.
    fn needs_evaluating(&self, plan: &SearchPlan) -> bool {
        let Some(kinds) = plan.heuristics.watches else { return true };
        let (old, new) = (&self.from.inner, self.game.inner.state());
        let watched = |&Entity { key, cell, presence, .. }: &Entity| {
            if kinds.contains(key.kind) { Some((key, cell, presence)) } else { None }
        };
        !old.has_tiles(&new.tiles)
            || old.level_progress != new.level_progress
            || old.entities.iter().filter_map(watched).ne(new.entities.iter().filter_map(watched))
    }

    fn bucket(&self, estimate: i32, plan: &SearchPlan) -> Bucket {
        let game = &self.game.inner;
        let mut hasher = FxHasher::default();
        (estimate, game.state().level_and_origin()).hash(&mut hasher);
        for (kind, _) in game.rules().kinds.iter() {
            game.world().count(kind.into()).hash(&mut hasher);
        }
        for &id in &plan.hasher.variables {
            game.state().values[id].hash(&mut hasher);
        }
        Bucket(hasher.finish())
    }
}
