//! Totals over the games of a simulation, with 95% confidence intervals.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::{Value, json};

use super::simulation::{GameEnd, GameRecord};
use crate::source::printable;

/// The limit on reasons that are counted separately. A reason that contains a number could differ in every game.
const MAX_REASONS: usize = 100;

#[derive(Debug, Default)]
pub struct Summary {
    games: u64,
    ticks: u64,
    moves: u64,
    /// How many games had each length.
    lengths: BTreeMap<u64, u64>,
    /// How many games ended with each outcome and reason.
    endings: BTreeMap<(GameEnd, String), u64>,
    means: Vec<Mean>,
    pub seconds: f64,
}

impl Summary {
    pub fn add(&mut self, record: &GameRecord) {
        self.games += 1;
        self.ticks += record.ticks;
        self.moves += record.moves;
        *self.lengths.entry(record.ticks).or_default() += 1;
        self.means.resize(self.means.len().max(record.last_row.len()), Mean::default());
        for (mean, entry) in self.means.iter_mut().zip(&record.last_row) {
            if let Some(number) = entry.as_f64().or(entry.as_bool().map(f64::from)) {
                mean.add(number);
            }
        }
        let mut ending = (record.outcome, record.reason.clone());
        if self.endings.len() >= MAX_REASONS && !self.endings.contains_key(&ending) {
            ending.1 = "(other reasons)".to_owned();
        }
        *self.endings.entry(ending).or_default() += 1;
    }

    fn count(&self, outcome: GameEnd) -> u64 {
        self.endings.iter().filter(|((other, _), _)| *other == outcome).map(|(_, count)| count).sum()
    }

    fn per_game(&self, count: u64) -> f64 {
        count as f64 / self.games.max(1) as f64
    }

    pub(super) fn win_rate(&self) -> Estimate {
        Estimate::of_proportion(self.count(GameEnd::Won), self.games)
    }

    /// The mean length of the games, followed by the mean final value of each column.
    pub(super) fn means(&self) -> &[Mean] {
        &self.means
    }

    /// Returns the minimum, median, 90th percentile and maximum of the games' lengths.
    fn length_quantiles(&self) -> [u64; 4] {
        [0.0, 0.5, 0.9, 1.0].map(|fraction| {
            let wanted = (self.games as f64 * fraction).ceil() as u64;
            let mut seen = 0;
            let found = self.lengths.iter().find(|&(_, count)| {
                seen += count;
                seen >= wanted
            });
            found.map_or(0, |(&length, _)| length)
        })
    }

    pub fn to_json(&self) -> Value {
        let ending =
            |((outcome, reason), games)| json!({ "outcome": GameEnd::name(outcome), "reason": reason, "games": games });
        let [min, median, p90, max] = self.length_quantiles();
        json!({
            "games": self.games,
            "won": self.count(GameEnd::Won),
            "lost": self.count(GameEnd::Lost),
            "drawn": self.count(GameEnd::Drawn),
            "unfinished": self.count(GameEnd::Unfinished),
            "errors": self.count(GameEnd::Error),
            "win_rate": self.per_game(self.count(GameEnd::Won)),
            "win_rate_95": (self.win_rate().low, self.win_rate().high),
            "ticks": self.ticks,
            "length": { "min": min, "median": median, "mean": self.per_game(self.ticks), "p90": p90, "max": max },
            "endings": self.endings.clone().into_iter().map(ending).collect::<Vec<_>>(),
            "moves": self.moves,
            "seconds": self.seconds,
        })
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let won = self.count(GameEnd::Won);
        let Estimate { low, value: rate, high } = self.win_rate().in_percent();
        writeln!(f, "won      {won} of {} games: {rate:.1}% (95% interval {low:.1}% to {high:.1}%)", self.games)?;
        let [min, median, p90, max] = self.length_quantiles();
        let mean = self.per_game(self.ticks);
        writeln!(f, "length   {min} to {max} ticks, median {median}, mean {mean:.1}, 90% within {p90}")?;
        let mut endings: Vec<_> = self.endings.iter().collect();
        endings.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        for ((outcome, reason), &count) in endings {
            let reason = if reason.is_empty() { String::new() } else { format!(": {}", printable(reason, 200)) };
            writeln!(f, "  {:5.1}% {}{reason} ({count})", 100.0 * self.per_game(count), outcome.name())?;
        }
        write!(f, "time     {:.2} s", self.seconds)?;
        // A game that has only cells, and no entities, makes no moves.
        if self.moves > 0 {
            write!(f, ", {:.1} million moves a second", self.moves as f64 / self.seconds.max(1e-9) / 1e6)?;
        }
        Ok(())
    }
}

/// The z-score of a 95% confidence interval.
const Z: f64 = 1.959_964;

/// A value with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub low: f64,
    pub value: f64,
    pub high: f64,
}

impl Estimate {
    /// Estimates the proportion `count / games`, with Wilson's interval, which stays valid near 0 and 1.
    pub fn of_proportion(count: u64, games: u64) -> Estimate {
        let games = games.max(1) as f64;
        let rate = count as f64 / games;
        let middle = rate + Z * Z / (2.0 * games);
        let scale = 1.0 + Z * Z / games;
        let spread = Z * (rate * (1.0 - rate) / games + Z * Z / (4.0 * games * games)).sqrt();
        let low = ((middle - spread) / scale).clamp(0.0, rate);
        Estimate { low, value: rate, high: ((middle + spread) / scale).clamp(rate, 1.0) }
    }

    pub fn in_percent(self) -> Estimate {
        Estimate { low: 100.0 * self.low, value: 100.0 * self.value, high: 100.0 * self.high }
    }
}

/// A running mean, by Welford's method.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    count: f64,
    mean: f64,
    squared_deviations: f64,
}

impl Mean {
    pub fn add(&mut self, number: f64) {
        self.count += 1.0;
        let deviation = number - self.mean;
        self.mean += deviation / self.count;
        self.squared_deviations += deviation * (number - self.mean);
    }

    /// Returns the mean with the normal interval, which is too narrow for very few games, or `None` for no games.
    pub fn estimate(&self) -> Option<Estimate> {
        if self.count == 0.0 {
            return None;
        }
        let variance = self.squared_deviations / (self.count - 1.0).max(1.0);
        let spread = Z * (variance / self.count).sqrt();
        Some(Estimate { low: self.mean - spread, value: self.mean, high: self.mean + spread })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(Estimate { low, value, high }: Estimate) -> String {
        format!("{low:.3} {value:.3} {high:.3}")
    }

    #[test]
    fn intervals_are_the_textbook_ones() {
        let mut mean = Mean::default();
        assert_eq!(mean.estimate(), None);
        for number in [2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0] {
            mean.add(number);
        }
        assert_eq!(rounded(mean.estimate().unwrap()), "3.518 5.000 6.482");
        assert_eq!(rounded(Estimate::of_proportion(0, 10)), "0.000 0.000 0.278");
        assert_eq!(rounded(Estimate::of_proportion(50, 100)), "0.404 0.500 0.596");
    }
}
