//! What a HUD can show that is no part of the game: the best result, and the rounds so far.

use crate::game::Game;
use crate::pack::Clock;
use crate::world::{Outcome, TICKS_PER_SECOND, Value};

#[derive(Clone, Copy, Default)]
pub struct HudRecords<'a> {
    /// The value of the ruleset's `best` variable, or else the ticks that the win took.
    pub best: Option<i64>,
    /// How the games before this one ended.
    pub rounds: &'a [Outcome],
}

impl HudRecords<'_> {
    /// A highest value goes up with the game's own, once that has passed it.
    pub fn best_in_words(&self, game: &Game) -> Option<String> {
        let rules = game.rules();
        match rules.best.map(|best| (best.highest, &game.state().values[best.variable])) {
            Some((true, &Value::Int(now))) => Some(self.best.unwrap_or(now).max(now).to_string()),
            None if rules.clock == Clock::RealTime => self.best.map(|ticks| minutes_and_seconds(ticks as u64)),
            _ => self.best.map(|best| best.to_string()),
        }
    }

    /// This game counts once it has ended.
    pub fn rounds_that_were(&self, outcome: Outcome, game: &Game) -> usize {
        self.rounds.iter().copied().chain([game.state().outcome()]).filter(|&ended| ended == outcome).count()
    }
}

pub fn minutes_and_seconds(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
