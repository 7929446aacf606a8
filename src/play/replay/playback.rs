//! Plays a replay tick by tick, and checks it against the state hashes that were taken as it was recorded.

use crate::game::{Game, InputLog, Output, state_hash};
use crate::pack::Rules;
use crate::play::store::hash_to_hex;
use crate::world::State;

pub struct Playback {
    pub game: Game,
    pub seed: u64,
    pub inputs: InputLog,
    /// The ticks that are still to be checked, with their hashes, last first.
    checks: Vec<(u64, String)>,
    /// The first checked tick whose state is not as recorded.
    pub first_difference: Option<u64>,
}

impl Playback {
    pub fn new(game: Game, seed: u64, inputs: InputLog, checks: &[(u64, String)]) -> Playback {
        let checks = checks.iter().rev().cloned().collect();
        let mut playback = Playback { game, seed, inputs, checks, first_difference: None };
        playback.compare_hash();
        playback
    }

    /// Plays the next tick, and returns whether there was one.
    pub fn step(&mut self) -> Output<bool> {
        let tick = self.game.state().tick;
        if self.game.is_over() || tick >= self.inputs.ticks() {
            // If a check is never reached, the game has ended sooner than the recorded one did.
            self.first_difference = self.first_difference.or(self.checks.last().map(|check| check.0));
            return Output::silent(Ok(false));
        }
        self.game.tick(self.inputs.input_after_tick(tick)).map(|()| {
            self.compare_hash();
            true
        })
    }

    fn compare_hash(&mut self) {
        if let Some((tick, hash)) = self.checks.pop_if(|check| check.0 <= self.game.state().tick)
            && self.first_difference.is_none()
            && hash != hash_to_hex(self.game.hash())
        {
            self.first_difference = Some(tick);
        }
    }
}

/// Pairs of a tick and its state hash. They are spread ever more thinly as a game grows.
#[derive(Default)]
pub struct HashChecks {
    pub hashes: Vec<(u64, u64)>,
    /// How often the gap between checks has doubled. Only ticks that are multiples of that gap are checked.
    doublings: u32,
}

impl HashChecks {
    pub const MAX_COUNT: usize = 64;

    pub fn of<'a>(states: impl Iterator<Item = &'a State>, rules: &Rules) -> HashChecks {
        let mut hashes: Vec<_> = states.map(|state| (state.tick, state_hash(state, rules))).collect();
        hashes.dedup();
        HashChecks { hashes, doublings: 0 }
    }

    /// Adds the game's hash if a check is due. Call this at every tick.
    pub fn on_tick(&mut self, game: &Game) {
        if game.state().tick.trailing_zeros() >= self.doublings {
            self.hashes.push((game.state().tick, game.hash()));
        }
        if self.hashes.len() > HashChecks::MAX_COUNT {
            self.doublings += 1;
            self.hashes.retain(|(tick, _)| tick.trailing_zeros() >= self.doublings);
        }
    }

    /// Adds the final state, which is always checked.
    pub fn ending_with(mut self, game: &Game) -> HashChecks {
        self.hashes.push((game.state().tick, game.hash()));
        self.hashes.dedup();
        self
    }
}
