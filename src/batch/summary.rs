//! Totals over the games of a simulation.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::{Value, json};

use super::simulate::{Finish, GameRecord};
use super::statistics::{Estimate, Mean};
use crate::source::printable;

/// Reasons that spell out a number could otherwise make a line for every game.
const MAX_REASONS: usize = 100;

#[derive(Debug, Default)]
pub struct Summary {
    games: u64,
    ticks: u64,
    moves: u64,
    /// How many games had each length.
    lengths: BTreeMap<u64, u64>,
    /// How many ended each way, by outcome and reason.
    endings: BTreeMap<(Finish, String), u64>,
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
        let mut ending = (record.finish(), record.cause().to_owned());
        if self.endings.len() >= MAX_REASONS && !self.endings.contains_key(&ending) {
            ending.1 = "(other reasons)".to_owned();
        }
        *self.endings.entry(ending).or_default() += 1;
    }

    fn count(&self, finish: Finish) -> u64 {
        self.endings.iter().filter(|((other, _), _)| *other == finish).map(|(_, count)| count).sum()
    }

    fn share(&self, count: u64) -> f64 {
        count as f64 / self.games.max(1) as f64
    }

    pub(super) fn win_rate(&self) -> Estimate {
        Estimate::of_share(self.count(Finish::Won), self.games)
    }

    /// Of the length, and then of each column in a game's last tick.
    pub(super) fn means(&self) -> &[Mean] {
        &self.means
    }

    fn interval(&self) -> (f64, f64) {
        (self.win_rate().low, self.win_rate().high)
    }

    /// The length that this share of the games does not exceed.
    fn length_at(&self, share: f64) -> u64 {
        let wanted = (self.games as f64 * share).ceil() as u64;
        let mut seen = 0;
        let found = self.lengths.iter().find(|&(_, count)| {
            seen += count;
            seen >= wanted
        });
        found.map_or(0, |(&length, _)| length)
    }

    pub fn to_json(&self) -> Value {
        let ending =
            |((finish, reason), games)| json!({ "outcome": Finish::name(finish), "reason": reason, "games": games });
        json!({
            "games": self.games,
            "won": self.count(Finish::Won),
            "lost": self.count(Finish::Lost),
            "drawn": self.count(Finish::Drawn),
            "unfinished": self.count(Finish::Unfinished),
            "errors": self.count(Finish::Error),
            "win_rate": self.share(self.count(Finish::Won)),
            "win_rate_95": self.interval(),
            "ticks": self.ticks,
            "length": {
                "min": self.length_at(0.0), "median": self.length_at(0.5), "mean": self.share(self.ticks),
                "p90": self.length_at(0.9), "max": self.length_at(1.0),
            },
            "endings": self.endings.clone().into_iter().map(ending).collect::<Vec<_>>(),
            "moves": self.moves,
            "seconds": self.seconds,
        })
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (low, high) = self.interval();
        let won = self.count(Finish::Won);
        let rate = 100.0 * self.share(won);
        let low = 100.0 * low;
        let high = 100.0 * high;
        writeln!(f, "won      {won} of {} games: {rate:.1}% (95% interval {low:.1}% to {high:.1}%)", self.games)?;
        let [least, median, max_games, most] = [0.0, 0.5, 0.9, 1.0].map(|share| self.length_at(share));
        writeln!(
            f,
            "length   {least} to {most} ticks, median {median}, mean {:.1}, 90% within {max_games}",
            self.share(self.ticks)
        )?;
        let mut endings: Vec<_> = self.endings.iter().collect();
        endings.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        for ((finish, reason), &count) in endings {
            let reason = if reason.is_empty() { String::new() } else { format!(": {}", printable(reason, 200)) };
            writeln!(f, "  {:5.1}% {}{reason} ({count})", 100.0 * self.share(count), finish.name())?;
        }
        write!(f, "time     {:.2} s", self.seconds)?;
        // A game of cells alone has nothing that moves.
        if self.moves > 0 {
            write!(f, ", {:.1} million moves a second", self.moves as f64 / self.seconds.max(1e-9) / 1e6)?;
        }
        Ok(())
    }
}
