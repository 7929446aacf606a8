//! The inputs of a game, with snapshots from which any of its ticks can be reached again.

use std::sync::Arc;
use std::time::Duration;

use crate::game::{Game, InputLog, Output};
use crate::limits::MIB;
use crate::pack::{Clock, Setup};
use crate::script::Deadline;
use crate::world::{Input, State};

/// With the inputs, this keeps a history under 64 MiB.
const SNAPSHOT_BYTES: usize = 40 * MIB;
/// Thinning frees a quarter, so that it need not be done again at the next snapshot.
const THINNED_BYTES: usize = SNAPSHOT_BYTES / 4 * 3;
/// What the ticks between two snapshots may cost. A frame of rewinding plays them again.
const TIME_BETWEEN_SNAPSHOTS: Duration = Duration::from_millis(4);

pub struct History {
    /// From tick 0, even where the snapshots start later.
    pub inputs: InputLog,
    /// In order of tick. Never empty.
    snapshots: Vec<State>,
    bytes: usize,
}

impl History {
    pub fn new(first: State, inputs: InputLog) -> History {
        History { inputs, bytes: first.bytes(), snapshots: vec![first] }
    }

    /// The ticks between snapshots where ticks are cheap.
    pub fn spacing(clock: Clock) -> u64 {
        if clock == Clock::RealTime { 60 } else { 8 }
    }

    pub fn first(&self) -> &State {
        &self.snapshots[0]
    }

    /// Those at or before `tick`, and always the first.
    pub fn up_to(&self, tick: u64) -> &[State] {
        &self.snapshots[..self.snapshots.partition_point(|state| state.tick <= tick).max(1)]
    }

    /// The snapshot from which `tick` is the shortest run.
    pub fn nearest(&self, tick: u64) -> &State {
        self.up_to(tick).last().unwrap_or(self.first())
    }

    /// Plays a new tick. Unless it fails, it replaces everything after the tick where `game` stood.
    pub fn play_new(&mut self, game: &mut Game, input: Input) -> Output<()> {
        let done = game.state().tick;
        timed_tick(game, input).map(|cost| {
            self.truncate(done);
            self.inputs.push(input, 1);
            self.offer(game, cost);
        })
    }

    /// Plays the recorded tick that follows the one where `game` stands.
    pub fn play_recorded(&mut self, game: &mut Game) -> Output<()> {
        timed_tick(game, self.inputs.after(game.state().tick)).map(|cost| self.offer(game, cost))
    }

    /// Plays recorded ticks in silence, at least one, and says whether `game` has reached `tick` or its end.
    pub fn play_up_to(&mut self, game: &mut Game, tick: u64, deadline: &Deadline) -> Output<bool> {
        let has_arrived = |game: &Game| game.state().tick >= tick || game.is_over();
        while !has_arrived(game) {
            let output = self.play_recorded(game);
            if output.result.is_err() {
                return output.map(|()| true);
            }
            if deadline.has_passed() {
                break;
            }
        }
        Output::silent(Ok(has_arrived(game)))
    }

    /// Keeps a copy when one is due, taking the ticks since the last to have cost as much as the latest.
    fn offer(&mut self, game: &Game, cost: Duration) {
        // An ending is always reached by playing its tick, since the end screen shows what happened in it.
        if game.is_over() {
            return;
        }
        let state = game.state();
        let ticks = state.tick - self.nearest(state.tick).tick;
        if ticks >= History::spacing(game.rules().clock) || cost * ticks as u32 >= TIME_BETWEEN_SNAPSHOTS {
            self.keep(state);
        }
    }

    pub fn keep(&mut self, state: &State) {
        if let Err(place) = self.snapshots.binary_search_by_key(&state.tick, |kept| kept.tick) {
            self.bytes += state.bytes();
            self.snapshots.insert(place, state.clone());
            self.thin_around(state.tick);
        }
    }

    /// Takes over the snapshots of a history that leads up to this one's first.
    pub fn put_in_front(&mut self, mut earlier: History) {
        let first = self.first().tick;
        earlier.truncate(first - 1);
        self.bytes += earlier.bytes;
        self.snapshots.splice(..0, earlier.snapshots);
        self.thin_around(first);
    }

    /// Over budget, gaps may grow with their distance from `tick`, so that the ticks near it stay quick to reach.
    /// The first snapshot stays, and so does the one at `tick`.
    fn thin_around(&mut self, tick: u64) {
        if self.bytes <= SNAPSHOT_BYTES {
            return;
        }
        let mut gap_per_distance = 1.0 / 65536.0;
        while self.bytes > THINNED_BYTES && self.snapshots.len() > 2 {
            let mut last_kept = None;
            self.snapshots.retain(|state| {
                let least_gap = state.tick.abs_diff(tick) as f64 * gap_per_distance;
                let stays = last_kept.is_none_or(|last| (state.tick - last) as f64 > least_gap);
                if stays {
                    last_kept = Some(state.tick);
                } else {
                    self.bytes -= state.bytes();
                }
                stays
            });
            gap_per_distance *= 1.5;
        }
    }

    /// Forgets everything after `tick`.
    fn truncate(&mut self, tick: u64) {
        self.inputs.truncate(tick);
        let kept = self.up_to(tick).len();
        self.bytes -= self.snapshots.drain(kept..).map(|state| state.bytes()).sum::<usize>();
    }

    pub fn bytes(&self) -> usize {
        self.bytes + self.inputs.bytes()
    }
}

fn timed_tick(game: &mut Game, input: Input) -> Output<Duration> {
    let now = |game: &Game| game.compiled().options().metrics.now();
    let began = now(game);
    game.tick(input).map(|()| now(game) - began)
}

/// A part of a game that was played under one set of rules.
#[derive(Clone)]
pub struct HistorySegment {
    pub setup: Arc<Setup>,
    pub first: State,
    pub inputs: InputLog,
    pub end: u64,
}
