//! Who supplies a game's inputs.

use crate::play::{Bot, Play};

pub enum Driver {
    Person,
    Bot(Bot),
    Recording,
}

impl Driver {
    /// A bot if the game was loaded with one.
    pub fn of(play: &Play, bot_seed: u64) -> Driver {
        Bot::of(play.game(), bot_seed).map_or(Driver::Person, Driver::Bot)
    }

    /// Takes over a game that has started anew or has new rules.
    pub fn follow(&mut self, play: &Play, bot_seed: u64) {
        if !self.is_recording() {
            *self = Driver::of(play, bot_seed);
        }
    }

    pub fn is_person(&self) -> bool {
        matches!(self, Driver::Person)
    }

    pub fn is_bot(&self) -> bool {
        matches!(self, Driver::Bot(_))
    }

    pub fn is_recording(&self) -> bool {
        matches!(self, Driver::Recording)
    }
}
