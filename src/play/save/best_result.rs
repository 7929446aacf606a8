//! How well a game or a level went, and which of two results is the better.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::Game;
use crate::pack::{Clock, Rules};
use crate::source::in_words;
use crate::view::minutes_and_seconds;
use crate::world::{Outcome, Value};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestResult {
    outcome: Outcome,
    /// The ruleset's `best` variable, with its value.
    measure: Option<(String, i64)>,
    ticks: u64,
    real_time: bool,
}

impl BestResult {
    /// What messages call its file.
    pub const NOUN: &str = "best result";

    /// Only wins count, unless the ruleset ranks by a highest value.
    pub fn of(game: &Game) -> Option<BestResult> {
        let outcome = game.state().outcome();
        let counts = outcome == Outcome::Won || game.is_over() && ranks_by_highest(game.rules());
        if counts { Some(BestResult::so_far(game, outcome)) } else { None }
    }

    pub(super) fn so_far(game: &Game, outcome: Outcome) -> BestResult {
        let rules = game.rules();
        let state = game.state();
        let measure = rules.best.and_then(|best| match state.values[best.variable] {
            Value::Int(value) => Some((rules.variables[best.variable].name.name.clone(), value)),
            _ => None,
        });
        BestResult { outcome, measure, ticks: state.tick, real_time: rules.clock == Clock::RealTime }
    }

    pub fn is_a_win(&self) -> bool {
        self.outcome == Outcome::Won
    }

    /// The value that it is ranked by.
    pub fn figure(&self) -> i64 {
        self.measure.as_ref().map_or(self.ticks as i64, |&(_, value)| value)
    }

    /// Such as "12 moves", "score 300" or "1:05".
    pub fn in_brief(&self) -> String {
        match &self.measure {
            Some((name, value)) => counted(*value, &in_words(name).to_lowercase()),
            None => self.time(),
        }
    }

    fn time(&self) -> String {
        if self.real_time { minutes_and_seconds(self.ticks) } else { counted(self.ticks as i64, "turns") }
    }

    /// `Greater` means that this result is the better one.
    pub(super) fn compare(&self, other: &BestResult, rules: &Rules) -> Ordering {
        let highest = ranks_by_highest(rules);
        other.rank(highest).cmp(&self.rank(highest))
    }

    /// Whether a game under these rules could have set it.
    pub(super) fn is_ranked_as_in(&self, rules: &Rules) -> bool {
        let variable = rules.best.map(|best| &rules.variables[best.variable].name.name);
        self.real_time == (rules.clock == Clock::RealTime) && self.measure.as_ref().map(|(name, _)| name) == variable
    }

    /// Lower is better.
    fn rank(&self, highest: bool) -> (i128, bool, u64) {
        let value = self.measure.as_ref().map_or(0, |&(_, value)| i128::from(value));
        (if highest { -value } else { value }, self.outcome != Outcome::Won, self.ticks)
    }
}

/// Such as "score 300, won in 1:05".
impl fmt::Display for BestResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.measure {
            Some(_) if self.real_time && self.is_a_win() => write!(f, "{}, won in {}", self.in_brief(), self.time()),
            Some(_) => f.write_str(&self.in_brief()),
            None => write!(f, "won in {}", self.time()),
        }
    }
}

/// "3 moves" for a name that looks like a plural, and else "score 3" or "bonus 3".
fn counted(count: i64, name: &str) -> String {
    let Some(stem) = name.strip_suffix('s').filter(|stem| !stem.ends_with(['s', 'u'])) else {
        return format!("{name} {count}");
    };
    if count != 1 {
        return format!("{count} {name}");
    }
    // "pushes" and "boxes" lose two letters.
    let shorter = stem.strip_suffix('e').filter(|word| ["sh", "ch", "x", "ss"].iter().any(|end| word.ends_with(end)));
    format!("1 {}", shorter.unwrap_or(stem))
}

pub(super) fn ranks_by_highest(rules: &Rules) -> bool {
    rules.best.is_some_and(|best| best.highest)
}

#[cfg(test)]
mod tests {
    use super::counted;

    #[test]
    fn a_count_reads_as_english() {
        let counts = [(1, "moves"), (1, "pushes"), (1, "boxes"), (2, "pushes"), (1, "bonus"), (3, "score")];
        let expected = ["1 move", "1 push", "1 box", "2 pushes", "bonus 1", "score 3"];
        assert_eq!(counts.map(|(count, name)| counted(count, name)), expected);
    }
}
