//! The words of input files and replays, such as `left`, `+up` and `30`.

use std::sync::Arc;

use super::inputs::InputLog;
use super::lurd::{is_lurd, lurd_steps};
use crate::limits;
use crate::pack::{Clock, Rules};
use crate::source::{Diagnostic, TextFile};
use crate::world::{Button, Input, Player};

/// Reads an input file. `may_wait` allows numbers, which a person cannot give in a turn-based game.
pub fn parse_inputs(source: &Arc<TextFile>, rules: &Rules, may_wait: bool) -> Result<InputLog, Diagnostic> {
    let mut log = InputLog::default();
    let mut held = Input::default();
    let mut steps_left = limits::LETTER_STEPS;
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
                whole.parse::<u64>().ok().filter(|&ticks| ticks <= limits::TICKS - log.ticks().min(limits::TICKS));
            log.push(held, ticks.ok_or_else(|| fail(format!("past the limit of {} ticks in a game", limits::TICKS)))?);
        } else if is_lurd(word, rules) {
            let steps = lurd_steps(word, steps_left, rules).map_err(fail)?;
            steps_left -= steps.len();
            for action in steps {
                let mut input = held;
                input.press(Button { player: Player(0), action });
                log.push(input, 1);
            }
        } else {
            let input = parse_tick(word, &mut held, rules).map_err(fail)?;
            log.push(input, 1);
        }
        if log.changes() > limits::INPUT_CHANGES {
            return Err(fail(format!("past the limit of {} changes of input in a game", limits::INPUT_CHANGES)));
        }
    }
    Ok(log)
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
            "-" => {
                input.release(button);
                held.release(button);
            }
            "=" => {
                input.hold(button);
                held.hold(button);
            }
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

impl InputLog {
    /// The ticks from `start` to `end` as the words of an input file.
    pub fn words(&self, start: u64, end: u64, rules: &Rules) -> Vec<String> {
        let name = |button| rules.button_name(button);
        let mut words = Vec::new();
        let mut held = Input::default();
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
