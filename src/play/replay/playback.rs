//! Plays a recording again, and notices where it no longer goes as recorded.

use crate::game::{Game, InputLog, Output};
use crate::play::play::Play;
use crate::play::store::hex;

pub struct Playback {
    pub game: Game,
    seed: u64,
    pub inputs: InputLog,
    /// Those still to come, last first.
    checks: Vec<(u64, String)>,
    /// The first checked tick whose state is not as recorded.
    pub first_difference: Option<u64>,
}

impl Playback {
    pub fn new(game: Game, seed: u64, inputs: InputLog, checks: &[(u64, String)]) -> Playback {
        let checks = checks.iter().rev().cloned().collect();
        let mut playback = Playback { game, seed, inputs, checks, first_difference: None };
        playback.check();
        playback
    }

    /// The game where it stands, with the rest of the recording to be redone.
    pub fn into_play(self) -> Play {
        Play::from_game(self.game, self.seed, self.inputs)
    }

    /// Plays the next tick, and says whether there was one.
    pub fn step(&mut self) -> Output<bool> {
        let done = self.game.state().tick;
        if self.game.is_over() || done >= self.inputs.ticks() {
            // A check that is never reached means that the game ended sooner than it did.
            self.first_difference = self.first_difference.or(self.checks.last().map(|check| check.0));
            return Output::silent(Ok(false));
        }
        self.game.tick(self.inputs.after(done)).map(|()| {
            self.check();
            true
        })
    }

    fn check(&mut self) {
        if let Some((tick, hash)) = self.checks.pop_if(|check| check.0 <= self.game.state().tick)
            && self.first_difference.is_none()
            && hash != hex(self.game.hash())
        {
            self.first_difference = Some(tick);
        }
    }
}
