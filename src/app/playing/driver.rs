//! Who supplies a game's inputs.

use crate::game::Output;
use crate::play::{Bot, Play};
use crate::world::Input;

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

    /// Says whether there was a tick to play, which there is not at the end of a recording.
    pub fn play_tick(&mut self, play: &mut Play, persons_input: impl FnOnce() -> Input) -> Output<bool> {
        match self {
            Driver::Person => play.advance(persons_input()).map(|()| true),
            Driver::Bot(bot) => bot.input(play.game()).and_then(|input| play.advance(input)).map(|()| true),
            Driver::Recording => play.redo(),
        }
    }
}
