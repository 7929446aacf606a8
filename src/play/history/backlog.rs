//! The ticks before a history's first snapshot: those from before a save was continued, or before the rules changed.
//!
//! They are played again a little at a time, and join the history if they lead to its first state. If they do not, their
//! inputs are still kept, since the rules may be changed back.

use super::history::History;
use crate::game::{CompiledGame, Game, hash};
use crate::play::replay::StoredState;
use crate::script::Deadline;
use crate::world::State;

/// Each may be as large as a game's whole state, and goes into every save.
const MAX_STARTS: usize = 4;

pub struct Backlog {
    /// The states at which the rules changed, oldest first. The ticks after one cannot be played from any before it,
    /// unless the change made no difference to them.
    starts: Vec<StoredState>,
    /// From this tick, the inputs are known to lead to the history under the present rules. It is 0 or one of `starts`.
    sure_from: u64,
    rebuild: Rebuild,
}

enum Rebuild {
    NotBegun,
    UnderWay(Box<Run>),
    /// The ticks before the history go differently under the present rules.
    Failed,
}

struct Run {
    game: Game,
    history: History,
}

impl Backlog {
    /// For ticks that were played from the last of `starts`, or else from tick 0, under the present rules.
    pub fn new(mut starts: Vec<StoredState>) -> Backlog {
        starts.retain(|start| start.tick() > 0);
        starts.drain(..starts.len().saturating_sub(MAX_STARTS));
        Backlog { sure_from: starts.last().map_or(0, StoredState::tick), starts, rebuild: Rebuild::NotBegun }
    }

    /// The same ticks, for a game that goes on from `start` under other rules.
    pub fn under_new_rules(&self, start: StoredState) -> Backlog {
        let mut starts: Vec<_> = self.starts.iter().filter(|known| known.tick() < start.tick()).cloned().collect();
        starts.push(start);
        Backlog::new(starts)
    }

    pub fn sure_from(&self) -> u64 {
        self.sure_from
    }

    /// The state at `sure_from`, unless that is tick 0.
    pub fn sure_start(&self) -> Option<&StoredState> {
        self.starts.iter().find(|start| start.tick() == self.sure_from)
    }

    pub fn starts_before(&self, tick: u64) -> &[StoredState] {
        &self.starts[..self.starts.partition_point(|start| start.tick() < tick)]
    }

    pub fn has_work_for(&self, history: &History) -> bool {
        history.first().tick > 0 && !matches!(self.rebuild, Rebuild::Failed)
    }

    /// The tick that the rebuilding has come to.
    pub fn progress(&self) -> Option<u64> {
        if let Rebuild::UnderWay(run) = &self.rebuild { Some(run.game.state().tick) } else { None }
    }

    /// Goes on until the deadline, or until one more stretch has joined `history` or failed to.
    pub fn rebuild(&mut self, history: &mut History, compiled: &CompiledGame, seed: u64, deadline: &Deadline) {
        let goal = history.first();
        let run = match std::mem::replace(&mut self.rebuild, Rebuild::NotBegun) {
            Rebuild::UnderWay(run) => Some(run),
            Rebuild::NotBegun | Rebuild::Failed => self.game_before(goal, compiled, seed).map(|game| {
                Box::new(Run { history: History::new(game.state().clone(), history.inputs.clone()), game })
            }),
        };
        let Some(mut run) = run else { return self.fail_at(goal, compiled) };
        match run.history.play_up_to(&mut run.game, goal.tick, deadline).result {
            Ok(false) => self.rebuild = Rebuild::UnderWay(run),
            Ok(true) if run.game.hash() == hash(goal, run.game.rules()) => {
                self.sure_from = run.history.first().tick;
                self.starts.retain(|start| start.tick() <= self.sure_from);
                history.put_in_front(run.history);
            }
            Ok(true) | Err(_) => self.fail_at(goal, compiled),
        }
    }

    fn game_before(&self, goal: &State, compiled: &CompiledGame, seed: u64) -> Option<Game> {
        match self.starts_before(goal.tick).last() {
            Some(start) => start.snapshot().fit(compiled).ok().map(|fit| Game::resume(compiled, fit.state)),
            None => Game::start(compiled, seed).result.ok(),
        }
    }

    fn fail_at(&mut self, goal: &State, compiled: &CompiledGame) {
        *self = self.under_new_rules(StoredState::of(goal, &compiled.setup.rules));
        self.rebuild = Rebuild::Failed;
    }
}
