//! `InputLog`: a game's inputs, tick by tick.

use super::words::format_words;
use crate::pack::Rules;
use crate::world::{Button, Input};

/// The input of every tick. It stores only the changes, so a long wait takes no memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InputLog {
    /// Each input, with the number of ticks before it starts.
    runs: Vec<(u64, Input)>,
    ticks: u64,
}

impl InputLog {
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The input of the tick that follows `done` ticks. Past the end, no key is down.
    pub fn input_after_tick(&self, done: u64) -> Input {
        if done >= self.ticks {
            return Input::default();
        }
        let started = &self.runs[..self.runs.partition_point(|&(start, _)| start <= done)];
        started.last().map(|&(_, input)| input).unwrap_or_default()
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

    /// The number of times that the input changes.
    pub fn changes(&self) -> usize {
        self.runs.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.runs)
    }

    /// Converts the log to other rules, matching actions by name. It drops the actions and players that `to` lacks.
    pub fn translated(&self, from: &Rules, to: &Rules) -> InputLog {
        let mut log = InputLog::default();
        for (old, ticks) in self.spans(0, self.ticks) {
            let mut new = Input::default();
            for button in old.held_buttons().filter(|button| button.player.index() < to.players) {
                let Ok(action) = to.action(&from.actions[button.action].name) else { continue };
                let translated = Button { action, ..button };
                if old.is_pressed(button) { new.press(translated) } else { new.hold(translated) }
            }
            if to.pointing_action(&new).is_some() {
                new.pointer = old.pointer;
            }
            new.answer = old.answer;
            log.push(new, ticks);
        }
        log
    }

    /// The ticks from `start` to `end` as the words of an input file.
    pub fn words(&self, start: u64, end: u64, rules: &Rules) -> Vec<String> {
        format_words(self.spans(start, end), rules)
    }

    /// Each input between the ticks `start` and `end`, with the number of those ticks that it lasts.
    pub fn spans(&self, start: u64, end: u64) -> impl Iterator<Item = (Input, u64)> {
        let ends = self.runs.iter().skip(1).map(|&(next, _)| next).chain([self.ticks]);
        let runs = self.runs.iter().zip(ends);
        let spans = runs.map(move |(&(from, input), to)| (input, to.min(end).saturating_sub(from.max(start))));
        spans.filter(|&(_, ticks)| ticks > 0)
    }
}
