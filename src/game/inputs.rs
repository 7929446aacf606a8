//! A game's inputs tick by tick, and their spelling in input files and replays.

use std::sync::Arc;

use crate::limits;
use crate::pack::{Clock, Diagnostic, Rules, Source, runs};
use crate::world::{Button, Input, Player, Way};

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
        other.spans(0, other.ticks).for_each(|(input, ticks)| self.push(input, ticks));
    }

    pub fn truncate(&mut self, ticks: u64) {
        self.runs.truncate(self.runs.partition_point(|&(start, _)| start < ticks));
        self.ticks = self.ticks.min(ticks);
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
            log.push(new, ticks);
        }
        log
    }

    /// Each input with how many of the ticks from `start` to `end` it lasts.
    fn spans(&self, start: u64, end: u64) -> impl Iterator<Item = (Input, u64)> {
        let ends = self.runs.iter().skip(1).map(|&(next, _)| next).chain([self.ticks]);
        let spans = self
            .runs
            .iter()
            .zip(ends)
            .map(move |(&(from, input), to)| (input, to.min(end).saturating_sub(from.max(start))));
        spans.filter(|&(_, ticks)| ticks > 0)
    }

    /// The ticks from `start` to `end` as the words of an input file.
    pub fn words(&self, start: u64, end: u64, rules: &Rules) -> Vec<String> {
        let name = |button| rules.button_name(button);
        let (mut words, mut held) = (Vec::new(), Input::default());
        let mut spans = self.spans(start, end).peekable();
        while let Some((input, mut ticks)) = spans.next() {
            while ticks > 0 {
                let next = if ticks > 1 { input } else { spans.peek().map(|&(next, _)| next).unwrap_or_default() };
                let mut parts: Vec<String> =
                    held.held_buttons().filter(|&b| !input.is_held(b)).map(|b| format!("-{}", name(b))).collect();
                let was = std::mem::take(&mut held);
                for button in input.held_buttons() {
                    let stays = was.is_held(button)
                        || !input.is_pressed(button)
                        || next.is_held(button) && !next.is_pressed(button);
                    let sign = match (input.is_pressed(button), was.is_held(button)) {
                        (true, _) => Some(if stays { "+" } else { "" }),
                        (false, false) => Some("="),
                        (false, true) => None,
                    };
                    parts.extend(sign.map(|sign| format!("{sign}{}", name(button))));
                    if stays {
                        held.hold(button);
                    }
                }
                let spent = if parts.is_empty() { ticks } else { 1 };
                words.push(if parts.is_empty() { ticks.to_string() } else { parts.join(",") });
                ticks -= spent;
            }
        }
        words
    }
}

/// Reads an input file. `may_wait` allows numbers, which a person cannot give in a turn-based game.
pub fn parse_inputs(source: &Arc<Source>, rules: &Rules, may_wait: bool) -> Result<InputLog, Diagnostic> {
    let (mut log, mut held, mut steps_left) = (InputLog::default(), Input::default(), limits::LETTER_STEPS);
    for word in source.text.lines().flat_map(|line| line.split('#').next()).flat_map(str::split_whitespace) {
        let fail = |cause: String| source.span_of(word).error(cause);
        let whole = word.strip_suffix(".0").unwrap_or(word);
        if !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit()) {
            if rules.clock == Clock::Turns && !may_wait {
                return Err(fail(
                    "a number waits that many ticks, but this game is turn-based and has no waiting".into(),
                ));
            }
            let ticks =
                whole.parse::<u64>().ok().filter(|&ticks| ticks <= limits::TICKS - log.ticks.min(limits::TICKS));
            log.push(held, ticks.ok_or_else(|| fail(format!("past the limit of {} ticks in a game", limits::TICKS)))?);
        } else if is_lurd(word, rules) {
            let too_many = || fail(format!("past the limit of {} steps written as letters", limits::LETTER_STEPS));
            let letters = runs::unpack(word, steps_left, |_| true).ok_or_else(too_many)?;
            steps_left -= letters.len();
            for letter in letters {
                let action = lurd_action(letter, rules).ok_or_else(|| {
                    fail(format!(
                        "this `{letter}` is no part of a whole run such as 3r or 2(lr), which cannot span lines"
                    ))
                })?;
                let mut input = held;
                input.press(Button { player: Player(0), action });
                log.push(input, 1);
            }
        } else {
            let input = parse_tick(word, &mut held, rules).map_err(fail)?;
            log.push(input, 1);
        }
        if log.runs.len() > limits::INPUT_CHANGES {
            return Err(fail(format!("past the limit of {} changes of input in a game", limits::INPUT_CHANGES)));
        }
    }
    Ok(log)
}

/// Whether a word is directions by their initials, with any run lengths.
fn is_lurd(word: &str, rules: &Rules) -> bool {
    let is_part =
        |c: char| c.is_ascii_digit() || "()".contains(c) || lurd_action(c.encode_utf8(&mut [0; 4]), rules).is_some();
    word.chars().all(is_part) && rules.actions.iter().all(|action| action.name != word)
}

fn lurd_action(letter: &str, rules: &Rules) -> Option<usize> {
    let way = Way::ALL.into_iter().find(|way| way.name()[..1].eq_ignore_ascii_case(letter))?;
    rules.actions.iter().position(|action| action.way == Some(way))
}

/// One tick's changes, such as `left`, `+up` or `-up,2:fire`.
fn parse_tick(word: &str, held: &mut Input, rules: &Rules) -> Result<Input, String> {
    let mut input = *held;
    for part in word.split(',').filter(|part| !part.is_empty() || word.bytes().all(|byte| byte == b',')) {
        let rest = part.strip_prefix(['+', '-', '=']).unwrap_or(part);
        let (player, name) = rest.split_once(':').unwrap_or(("1", rest));
        let number = player.parse::<u8>().ok().filter(|number| (1..=rules.players).contains(&usize::from(*number)));
        let number = number.ok_or_else(|| format!("there is no player `{player}`: this game has {}", rules.players))?;
        let action = rules.action(name).or_else(|error| rules.action(&name.to_lowercase()).map_err(|_| error))?;
        let button = Button { player: Player(number - 1), action };
        match &part[..part.len() - rest.len()] {
            "-" => [&mut input, &mut *held].into_iter().for_each(|keys| keys.release(button)),
            "=" => [&mut input, &mut *held].into_iter().for_each(|keys| keys.hold(button)),
            sign => {
                input.press(button);
                if sign == "+" {
                    held.hold(button);
                }
            }
        }
    }
    Ok(input)
}
