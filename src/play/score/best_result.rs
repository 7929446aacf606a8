//! The result of a game or level: how results are ranked, and how they are put into words.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::Game;
use crate::pack::{Clock, Rules};
use crate::source::name_as_words;
use crate::view::minutes_and_seconds;
use crate::world::{Outcome, Value};

/// How well a game or a level went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestResult {
    outcome: Outcome,
    /// The ruleset's `best` variable, with its value.
    measure: Option<(String, i64)>,
    ticks: u64,
    real_time: bool,
    /// The ruleset's word for what `measure` counts. It is not stored, so that a ruleset can reword it.
    #[serde(skip)]
    unit: Option<String>,
}

impl BestResult {
    /// The result of an ended game, if it counts. A win does, and so does a loss with a score to rank it by.
    pub fn of(game: &Game) -> Option<BestResult> {
        let outcome = game.state().outcome();
        let counts = outcome == Outcome::Won || game.is_over() && ranks_losses(game.rules());
        let result = BestResult::with_outcome(game, outcome);
        if counts && !result.is_scoreless_loss() { Some(result) } else { None }
    }

    /// The result of the level that the latest tick has won. If the next board has started since, and has reset the
    /// `best` variable, the result has the value from before that.
    pub fn of_cleared_level(game: &Game) -> BestResult {
        let now = BestResult::with_outcome(game, Outcome::Won);
        match game.stages().iter().position(|stage| stage.is_won).filter(|_| !game.is_over()) {
            Some(stage) => {
                BestResult { ticks: now.ticks, ..BestResult::with_outcome(&game.at_stage(stage), Outcome::Won) }
            }
            None => now,
        }
    }

    pub fn with_outcome(game: &Game, outcome: Outcome) -> BestResult {
        let rules = game.rules();
        let state = game.state();
        let measure = rules.best.as_ref().and_then(|best| match state.values[best.variable] {
            Value::Int(value) => Some((rules.variables[best.variable].name.name.clone(), value)),
            _ => None,
        });
        let mut result =
            BestResult { outcome, measure, ticks: state.tick, real_time: rules.clock == Clock::RealTime, unit: None };
        result.take_unit_from(rules);
        result
    }

    /// Makes a result that has been read from a file use the ruleset's `best.unit`.
    pub fn take_unit_from(&mut self, rules: &Rules) {
        self.unit = rules.best.as_ref().filter(|_| self.is_ranked_as_in(rules)).and_then(|best| best.unit.clone());
    }

    /// How far a game has come, such as "Level 3, 12 moves" or "340 points, 1:05".
    pub fn describe_progress(game: &Game) -> String {
        let so_far = BestResult::with_outcome(game, game.state().outcome());
        // A time alone, such as "0:02", could be taken for the time of day.
        let is_only_a_time = so_far.measure.is_none() && so_far.real_time;
        let mut parts = vec![if is_only_a_time { format!("{} played", so_far.time()) } else { so_far.summary() }];
        if let Some(level) = game.named_level() {
            parts.insert(0, format!("Level {level}"));
        } else if so_far.measure.is_some() && ranks_by_highest(game.rules()) {
            parts.push(so_far.time());
        }
        parts.join(", ")
    }

    pub fn is_a_win(&self) -> bool {
        self.outcome == Outcome::Won
    }

    /// Whether the game was lost without a point scored.
    pub fn is_scoreless_loss(&self) -> bool {
        !self.is_a_win() && self.ranked_value() <= 0
    }

    /// The number by which the result is ranked: the `best` variable, or else the ticks.
    pub fn ranked_value(&self) -> i64 {
        self.measure.as_ref().map_or(self.ticks as i64, |&(_, value)| value)
    }

    /// A short description, such as "12 moves", "300 points" or "1:05".
    pub fn summary(&self) -> String {
        match (&self.measure, &self.unit) {
            (Some((_, value)), Some(unit)) if !is_plural(unit) => format!("{} {unit}", with_commas(*value)),
            (Some((_, value)), Some(unit)) => format_count(*value, unit),
            (Some((name, value)), None) => format_count(*value, &name_as_words(name).to_lowercase()),
            (None, _) => self.time(),
        }
    }

    /// How the game ended, as in "Won in 1:05" or "Lasted 40 turns".
    pub fn ending(&self) -> String {
        format!("{} {}", if self.is_a_win() { "Won in" } else { "Lasted" }, self.time())
    }

    fn time(&self) -> String {
        format_duration(self.ticks, if self.real_time { Clock::RealTime } else { Clock::Turns })
    }

    /// Ranks two results. `Greater` means that this result is the better one.
    pub fn compare(&self, other: &BestResult, rules: &Rules) -> Ordering {
        let highest = ranks_by_highest(rules);
        // A stored loss may be older than the rule that only wins count.
        let by_outcome = if ranks_losses(rules) { Ordering::Equal } else { self.is_a_win().cmp(&other.is_a_win()) };
        by_outcome.then(other.rank(highest).cmp(&self.rank(highest)))
    }

    /// Whether a game under these rules could have set this result.
    pub fn is_ranked_as_in(&self, rules: &Rules) -> bool {
        let variable = rules.best.as_ref().map(|best| &rules.variables[best.variable].name.name);
        self.real_time == (rules.clock == Clock::RealTime) && self.measure.as_ref().map(|(name, _)| name) == variable
    }

    /// The key by which results are sorted. Lower is better.
    fn rank(&self, highest: bool) -> (i128, bool, u64) {
        let value = self.measure.as_ref().map_or(0, |&(_, value)| i128::from(value));
        (if highest { -value } else { value }, self.outcome != Outcome::Won, self.ticks)
    }
}

/// Writes a description such as "300 points, won in 1:05".
impl fmt::Display for BestResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.measure {
            Some(_) if self.real_time && self.is_a_win() => write!(f, "{}, won in {}", self.summary(), self.time()),
            Some(_) => f.write_str(&self.summary()),
            None => write!(f, "won in {}", self.time()),
        }
    }
}

/// Writes "1,240 points" for a score, "3 moves" for a name that looks like a plural, and otherwise "bonus 3".
fn format_count(count: i64, name: &str) -> String {
    let name = if name == "score" { "points" } else { name };
    if !is_plural(name) {
        return format!("{name} {}", with_commas(count));
    }
    if count != 1 {
        return format!("{} {name}", with_commas(count));
    }
    let stem = name.trim_end_matches('s');
    // "pushes" and "boxes" lose two letters.
    let shorter = stem.strip_suffix('e').filter(|word| ["sh", "ch", "x", "ss"].iter().any(|end| word.ends_with(end)));
    format!("1 {}", shorter.unwrap_or(stem))
}

fn is_plural(name: &str) -> bool {
    name.strip_suffix('s').is_some_and(|stem| !stem.ends_with(['s', 'u']))
}

/// Writes a number with a comma between its thousands, as in "1,240".
fn with_commas(number: i64) -> String {
    if number / 1000 == 0 {
        number.to_string()
    } else {
        format!("{},{:03}", with_commas(number / 1000), (number % 1000).abs())
    }
}

/// A number of ticks in a player's words, such as "1:05" or "40 turns".
pub fn format_duration(ticks: u64, clock: Clock) -> String {
    match clock {
        Clock::RealTime => minutes_and_seconds(ticks),
        Clock::Turns => format_count(ticks as i64, "turns"),
    }
}

fn ranks_losses(rules: &Rules) -> bool {
    rules.best.as_ref().is_some_and(|best| best.highest && !best.wins_only)
}

pub fn ranks_by_highest(rules: &Rules) -> bool {
    rules.best.as_ref().is_some_and(|best| best.highest)
}

#[cfg(test)]
mod tests {
    use super::format_count;

    #[test]
    fn a_count_reads_as_english() {
        let counts = [(1, "moves"), (1, "pushes"), (1, "boxes"), (2, "pushes"), (1, "bonus"), (-1_002_003, "score")];
        let expected = ["1 move", "1 push", "1 box", "2 pushes", "bonus 1", "-1,002,003 points"];
        assert_eq!(counts.map(|(count, name)| format_count(count, name)), expected);
    }
}
