//! Who supplies a game's inputs.

use super::status::GameChange;
use crate::play::{Bot, Play};

pub enum Driver {
    Person,
    Bot(Bot),
    Replay,
}

impl Driver {
    /// A bot if the game was loaded with one, and otherwise a person.
    pub fn of(play: &Play, bot_seed: u64) -> Driver {
        Bot::of(play.game(), bot_seed).map_or(Driver::Person, Driver::Bot)
    }

    pub fn on_change(&mut self, change: GameChange, play: &Play) {
        match (&self, change) {
            (Driver::Bot(_), GameChange::Replaced) => *self = Driver::of(play, play.seed),
            (Driver::Bot(_), GameChange::Reloaded { .. }) => *self = Driver::of(play, play.seed ^ play.tick()),
            _ => {}
        }
    }
}
