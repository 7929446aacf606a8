//! The inputs of a game, with snapshots from which any of its ticks can be reached again.

use std::sync::Arc;

use crate::game::InputLog;
use crate::limits::{self, MIB};
use crate::pack::{Clock, Setup};
use crate::world::State;

/// With the inputs, this keeps a history under 64 MiB.
const SNAPSHOT_BYTES: usize = 40 * MIB;

pub struct History {
    /// From tick 0, even where the snapshots start later.
    pub inputs: InputLog,
    /// In order of tick. Never empty.
    snapshots: Vec<State>,
    spacing: u64,
    bytes: usize,
}

impl History {
    pub fn new(first: State, inputs: InputLog, clock: Clock) -> History {
        let spacing = if clock == Clock::RealTime { 60 } else { 8 };
        History { inputs, bytes: first.bytes(), snapshots: vec![first], spacing }
    }

    pub fn first(&self) -> &State {
        &self.snapshots[0]
    }

    /// Those at or before `tick`, and always the first.
    pub fn up_to(&self, tick: u64) -> &[State] {
        &self.snapshots[..self.snapshots.partition_point(|state| state.tick <= tick).max(1)]
    }

    /// Keeps a copy when one is due. Over budget, every other snapshot goes.
    pub fn offer(&mut self, state: &State) {
        if self.snapshots.last().is_some_and(|last| state.tick < last.tick + self.spacing) {
            return;
        }
        self.bytes += state.bytes();
        self.snapshots.push(state.clone());
        while self.bytes > SNAPSHOT_BYTES && self.snapshots.len() > 1 {
            self.snapshots = std::mem::take(&mut self.snapshots).into_iter().step_by(2).collect();
            self.spacing = self.spacing.saturating_mul(2).min(limits::TICKS);
            self.bytes = self.snapshots.iter().map(State::bytes).sum();
        }
    }

    /// Forgets everything after `tick`.
    pub fn truncate(&mut self, tick: u64) {
        self.inputs.truncate(tick);
        let kept = self.up_to(tick).len();
        self.bytes -= self.snapshots.drain(kept..).map(|state| state.bytes()).sum::<usize>();
    }

    pub fn bytes(&self) -> usize {
        self.bytes + self.inputs.bytes()
    }
}

/// A part of a game that was played under one set of rules.
#[derive(Clone)]
pub struct Stretch {
    pub setup: Arc<Setup>,
    pub first: State,
    pub inputs: InputLog,
    pub end: u64,
}
