//! A game's inputs tick by tick.

use crate::pack::Rules;
use crate::world::{Button, Input};

/// Stores only the changes, so that a long wait costs nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InputLog {
    /// Each input with the number of ticks before it starts.
    runs: Vec<(u64, Input)>,
    ticks: u64,
}

impl InputLog {
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The input of the tick that follows `done` ticks. Past the end there are no keys.
    pub fn after(&self, done: u64) -> Input {
        let run = self.runs.partition_point(|&(start, _)| start <= done).checked_sub(1);
        run.filter(|_| done < self.ticks).map(|run| self.runs[run].1).unwrap_or_default()
    }

    pub fn push(&mut self, input: Input, ticks: u64) {
        if ticks > 0 && self.runs.last().is_none_or(|&(_, last)| last != input) {
            self.runs.push((self.ticks, input));
        }
        self.ticks += ticks;
    }

    pub fn append(&mut self, other: &InputLog) {
        for (input, ticks) in other.spans(0, other.ticks) {
            self.push(input, ticks);
        }
    }

    pub fn truncate(&mut self, ticks: u64) {
        self.runs.truncate(self.runs.partition_point(|&(start, _)| start < ticks));
        self.ticks = self.ticks.min(ticks);
    }

    /// How often the input changes.
    pub fn changes(&self) -> usize {
        self.runs.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.runs)
    }

    /// The same keys under rules whose actions may differ, matched by name.
    pub fn translated(&self, from: &Rules, to: &Rules) -> InputLog {
        let mut log = InputLog::default();
        for (old, ticks) in self.spans(0, self.ticks) {
            let mut new = Input::default();
            for button in old.held_buttons().filter(|button| usize::from(button.player.0) < to.players) {
                let Ok(action) = to.action(&from.actions[button.action].name) else { continue };
                if old.is_pressed(button) {
                    new.press(Button { action, ..button })
                } else {
                    new.hold(Button { action, ..button })
                }
            }
            new.pointer = old.pointer.filter(|_| to.pointing_action(&new).is_some());
            new.answer = old.answer;
            log.push(new, ticks);
        }
        log
    }

    /// Each input with how many of the ticks from `start` to `end` it lasts.
    pub fn spans(&self, start: u64, end: u64) -> impl Iterator<Item = (Input, u64)> {
        let ends = self.runs.iter().skip(1).map(|&(next, _)| next).chain([self.ticks]);
        let spans = self
            .runs
            .iter()
            .zip(ends)
            .map(move |(&(from, input), to)| (input, to.min(end).saturating_sub(from.max(start))));
        spans.filter(|&(_, ticks)| ticks > 0)
    }
}
