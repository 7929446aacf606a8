//! The inputs of a game, with snapshots from which any of its ticks can be reached again.

use std::time::Duration;

use crate::game::{DecisionTrace, Game, InputLog, Output};
use crate::limits::MIB;
use crate::pack::Clock;
use crate::script::Deadline;
use crate::source::Diagnostic;
use crate::world::{EntityKey, Input, State};

/// The memory budget for snapshots. Together with the inputs, a history stays under 64 MiB.
const MAX_SNAPSHOT_BYTES: usize = 40 * MIB;
/// What thinning brings the snapshots down to. It frees a quarter, so that the next snapshot does not need it again.
const THINNED_BYTES: usize = MAX_SNAPSHOT_BYTES / 4 * 3;
/// How long the ticks between two snapshots may take to play, since one frame of rewinding plays them again.
const TIME_BETWEEN_SNAPSHOTS: Duration = Duration::from_millis(4);
/// How far back the inspector looks for a decision, in multiples of `History::max_spacing`.
const INSPECTED_GAPS: u64 = 32;

pub struct History {
    /// The inputs from tick 0, even if the snapshots start later.
    pub inputs: InputLog,
    /// The snapshots in order of tick. There is always at least one.
    snapshots: Vec<State>,
    bytes: usize,
}

impl History {
    /// If `inputs` ends before the tick of `first`, it is padded with empty inputs.
    pub fn new(first: State, mut inputs: InputLog) -> History {
        inputs.push(Input::default(), first.tick.saturating_sub(inputs.ticks()));
        History { inputs, bytes: first.bytes(), snapshots: vec![first] }
    }

    /// How many ticks lie between two snapshots when ticks are cheap.
    pub fn max_spacing(clock: Clock) -> u64 {
        if clock == Clock::RealTime { 60 } else { 8 }
    }

    pub fn first(&self) -> &State {
        &self.snapshots[0]
    }

    /// The snapshots at or before `tick`. The first snapshot is always included.
    pub fn up_to(&self, tick: u64) -> &[State] {
        &self.snapshots[..self.snapshots.partition_point(|state| state.tick <= tick).max(1)]
    }

    /// The latest snapshot at or before `tick`, or else the first.
    pub fn nearest(&self, tick: u64) -> &State {
        self.up_to(tick).last().unwrap_or(self.first())
    }

    /// Plays a new tick. Unless it fails, it replaces all of the history after the tick that `game` was at.
    pub fn play_new(&mut self, game: &mut Game, input: Input) -> Output<()> {
        let previous_tick = game.state().tick;
        timed_tick(game, input).map(|cost| {
            self.truncate(previous_tick);
            self.inputs.push(input, 1);
            self.snapshot_if_due(game, cost);
        })
    }

    /// Plays the next tick of `game` with its recorded input.
    pub fn play_recorded(&mut self, game: &mut Game) -> Output<()> {
        timed_tick(game, self.inputs.input_after_tick(game.state().tick)).map(|cost| self.snapshot_if_due(game, cost))
    }

    /// Plays recorded ticks until the deadline, but at least one, and returns whether `game` has reached `tick` or its
    /// end. Only a tick that fails gives events and prints.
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

    /// Takes a snapshot if one is due. Each tick since the last snapshot is assumed to have taken `cost`.
    fn snapshot_if_due(&mut self, game: &Game, cost: Duration) {
        // An ending is always reached by playing its tick, since the end screen shows what happened in it.
        if game.is_over() {
            return;
        }
        let state = game.state();
        let ticks = state.tick - self.nearest(state.tick).tick;
        if ticks >= History::max_spacing(game.rules().clock) || cost * ticks as u32 >= TIME_BETWEEN_SNAPSHOTS {
            self.add_snapshot(state);
        }
    }

    pub fn add_snapshot(&mut self, state: &State) {
        if let Err(index) = self.snapshots.binary_search_by_key(&state.tick, |kept| kept.tick) {
            self.bytes += state.bytes();
            self.snapshots.insert(index, state.clone());
            self.thin_around(state.tick);
        }
    }

    /// Takes over the snapshots of a history that leads up to this one's first.
    pub fn prepend(&mut self, mut earlier: History) {
        let first = self.first().tick;
        earlier.truncate(first - 1);
        self.bytes += earlier.bytes;
        self.snapshots.splice(..0, earlier.snapshots);
        self.thin_around(first);
    }

    /// Drops snapshots if they are over budget. Gaps grow with their distance from `tick`, so that the ticks near it
    /// stay quick to reach. The first snapshot stays, and so does the one at `tick`.
    fn thin_around(&mut self, tick: u64) {
        if self.bytes <= MAX_SNAPSHOT_BYTES {
            return;
        }
        let mut gap_per_distance = 1.0 / 65536.0;
        while self.bytes > THINNED_BYTES && self.snapshots.len() > 2 {
            let mut last_kept = None;
            self.snapshots.retain(|state| {
                let min_gap = state.tick.abs_diff(tick) as f64 * gap_per_distance;
                let stays = last_kept.is_none_or(|last| (state.tick - last) as f64 > min_gap);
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
    pub fn truncate(&mut self, tick: u64) {
        self.inputs.truncate(tick);
        let kept = self.up_to(tick).len();
        self.bytes -= self.snapshots.drain(kept..).map(|state| state.bytes()).sum::<usize>();
    }

    /// Finds an entity's latest real choice, or else its latest decision, by playing the ticks before `present` again
    /// with a probe on it. After the deadline it looks no further back.
    pub fn trace_decision(
        &self,
        present: &Game,
        entity: EntityKey,
        deadline: &Deadline,
    ) -> Result<Option<DecisionTrace>, Diagnostic> {
        let rules = present.rules();
        if rules.kinds[entity.kind].decide.is_none() {
            return Ok(None);
        }
        let mut end = present.state().tick;
        let earliest = end.saturating_sub(INSPECTED_GAPS * History::max_spacing(rules.clock));
        let mut latest = None;
        for snapshot in self.up_to(end.saturating_sub(1)).iter().rev() {
            let mut game = Game::resume(present.compiled(), snapshot.clone());
            game.probe.subject = Some(entity.id);
            for tick in snapshot.tick..end {
                game.tick(self.inputs.input_after_tick(tick)).result?;
            }
            end = snapshot.tick;
            if game.probe.latest_free_choice.is_some() {
                return Ok(game.probe.latest_free_choice);
            }
            latest = latest.or(game.probe.latest_decision);
            if end <= earliest || deadline.has_passed() {
                break;
            }
        }
        Ok(latest)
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
