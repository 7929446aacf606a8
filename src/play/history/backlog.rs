//! The ticks before a history's first snapshot: those from before a save was continued, or before the rules changed.
//!
//! They are played again a little at a time ("rebuilt"), and join the history if they lead to its first state. If they
//! do not, their inputs are still kept, since the rules may be changed back.

use super::history::History;
use crate::game::{CompiledGame, Game, state_hash};
use crate::play::replay::StoredState;
use crate::script::Deadline;
use crate::world::State;

/// The limit on `Backlog::starts`. Each may be as large as a game's whole state, and goes into every save.
const MAX_STARTS: usize = 4;

pub struct Backlog {
    /// The states at which the rules changed, oldest first. The ticks after such a state can be played from an earlier
    /// one only if the change made no difference to them.
    starts: Vec<StoredState>,
    /// From this tick, the inputs are known to lead to the history under the present rules. It is 0 or one of `starts`.
    verified_from: u64,
    rebuild: RebuildStatus,
}

enum RebuildStatus {
    NotStarted,
    UnderWay(Box<RebuildRun>),
    /// The ticks before the history go differently under the present rules.
    Failed,
}

struct RebuildRun {
    game: Game,
    history: History,
}

impl Backlog {
    /// A backlog whose ticks were played under the present rules from the last of `starts`, or else from tick 0.
    pub fn new(mut starts: Vec<StoredState>) -> Backlog {
        starts.retain(|start| start.tick() > 0);
        starts.drain(..starts.len().saturating_sub(MAX_STARTS));
        let verified_from = starts.last().map_or(0, StoredState::tick);
        Backlog { starts, verified_from, rebuild: RebuildStatus::NotStarted }
    }

    /// A copy of this backlog for a game that continues from `start` under other rules.
    pub fn under_new_rules(&self, start: StoredState) -> Backlog {
        let mut starts: Vec<_> = self.starts.iter().filter(|earlier| earlier.tick() < start.tick()).cloned().collect();
        starts.push(start);
        Backlog::new(starts)
    }

    pub fn verified_from(&self) -> u64 {
        self.verified_from
    }

    /// The state at `verified_from`, unless that is tick 0.
    pub fn verified_start(&self) -> Option<&StoredState> {
        self.starts.iter().find(|start| start.tick() == self.verified_from)
    }

    pub fn starts_before(&self, tick: u64) -> &[StoredState] {
        &self.starts[..self.starts.partition_point(|start| start.tick() < tick)]
    }

    pub fn has_work_for(&self, history: &History) -> bool {
        history.first().tick > 0 && !matches!(self.rebuild, RebuildStatus::Failed)
    }

    /// The tick that the rebuilding has reached, while it is under way.
    pub fn progress(&self) -> Option<u64> {
        if let RebuildStatus::UnderWay(run) = &self.rebuild { Some(run.game.state().tick) } else { None }
    }

    /// Plays ticks until the deadline, or until those from one more start have joined `history` or failed to.
    pub fn rebuild(&mut self, history: &mut History, compiled: &CompiledGame, seed: u64, deadline: &Deadline) {
        let goal = history.first();
        let run = match std::mem::replace(&mut self.rebuild, RebuildStatus::NotStarted) {
            RebuildStatus::UnderWay(run) => Some(run),
            RebuildStatus::NotStarted | RebuildStatus::Failed => self.start_run(history, compiled, seed),
        };
        let Some(mut run) = run else {
            self.fail_at(goal, compiled);
            return;
        };
        match run.history.play_up_to(&mut run.game, goal.tick, deadline).result {
            Ok(false) => self.rebuild = RebuildStatus::UnderWay(run),
            Ok(true) if run.game.hash() == state_hash(goal, run.game.rules()) => {
                self.verified_from = run.history.first().tick;
                self.starts.retain(|start| start.tick() <= self.verified_from);
                history.prepend(run.history);
            }
            Ok(true) | Err(_) => self.fail_at(goal, compiled),
        }
    }

    /// Starts to play from the latest start before `history`, or else from tick 0.
    fn start_run(&self, history: &History, compiled: &CompiledGame, seed: u64) -> Option<Box<RebuildRun>> {
        let game = match self.starts_before(history.first().tick).last() {
            Some(start) => Game::resume(compiled, start.snapshot().restore(compiled).ok()?.state),
            None => Game::start(compiled, seed).result.ok()?,
        };
        Some(Box::new(RebuildRun { history: History::new(game.state().clone(), history.inputs.clone()), game }))
    }

    fn fail_at(&mut self, goal: &State, compiled: &CompiledGame) {
        *self = self.under_new_rules(StoredState::of(goal, &compiled.setup.rules));
        self.rebuild = RebuildStatus::Failed;
    }
}
