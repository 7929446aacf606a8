//! The game's random numbers: PCG32 (XSH-RR 64/32), the same on every platform.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// Selects the PCG stream. Saves and replays depend on this value, and on how `below` uses the generator.
const STREAM: u64 = 0x6772_6964_6c69_6e67;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(Pcg32::new(seed, STREAM))
    }

    pub fn from_state(state: u64) -> Random {
        Random(Pcg32::from_state(state, STREAM))
    }

    pub fn state(&self) -> u64 {
        self.0.state()
    }

    /// A number in `0..bound`. The bias is at most `bound` in 2^64.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }
}
