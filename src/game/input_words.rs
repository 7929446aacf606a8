//! The words of input files and replays, such as `left`, `+up`, `30`, `dig@3,4` and `?2`.

use std::sync::Arc;

use super::inputs::InputLog;
use super::lurd::{is_lurd, lurd_steps};
use super::turn::off_the_board;
use crate::limits;
use crate::pack::{Clock, Rules};
use crate::source::{Diagnostic, Span, TextFile};
use crate::world::{Button, Cell, GridSize, Input, Player, Pointer};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputOrigin {
    /// Held to what a player could do, and to the board if that is known.
    Person(Option<GridSize>),
    /// It may have been made under other rules, and so may wait in a turn or lack a cell.
    Recording,
}

/// Reads an input file.
pub fn parse_inputs(source: &Arc<TextFile>, rules: &Rules, origin: InputOrigin) -> Result<InputLog, Diagnostic> {
    parse_words(source, rules, origin, |_, _| {})
}

/// Finds the word of an input file that gives the tick after `done` ticks. Returns `None` past the file's end.
///
/// It reads the file again, so that a run without errors need not keep a place for each of millions of words.
pub fn word_of_tick(source: &Arc<TextFile>, rules: &Rules, done: u64) -> Option<Span> {
    let mut found = None;
    let keep_first_past_done = |word: &str, ticks_so_far| {
        if found.is_none() && ticks_so_far > done {
            found = Some(source.span_of(word));
        }
    };
    parse_words(source, rules, InputOrigin::Recording, keep_first_past_done).ok()?;
    found
}

/// Calls `after_word` with each word, and the number of ticks up to the end of that word.
fn parse_words(
    source: &Arc<TextFile>,
    rules: &Rules,
    origin: InputOrigin,
    mut after_word: impl FnMut(&str, u64),
) -> Result<InputLog, Diagnostic> {
    let mut log = InputLog::default();
    let mut held = Input::default();
    let mut steps_left = limits::LETTER_STEPS;
    for word in source.text.lines().flat_map(|line| line.split('#').next()).flat_map(str::split_whitespace) {
        let fail = |cause: String| source.span_of(word).error(cause);
        let whole = word.strip_suffix(".0").unwrap_or(word);
        if !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit()) {
            if rules.clock == Clock::Turns && origin != InputOrigin::Recording {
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
            if let InputOrigin::Person(grid_size) = origin {
                check_pointer(word, &input, rules, grid_size).map_err(fail)?;
            }
            log.push(input, 1);
        }
        if log.changes() > limits::INPUT_CHANGES {
            return Err(fail(format!("past the limit of {} changes of input in a game", limits::INPUT_CHANGES)));
        }
        after_word(word, log.ticks());
    }
    Ok(log)
}

/// One tick's changes: its buttons, and after an `@` where the pointer goes.
fn parse_tick(word: &str, held: &mut Input, rules: &Rules) -> Result<Input, String> {
    let (buttons, place) = word.split_once('@').map_or((word, None), |(buttons, place)| (buttons, Some(place)));
    let mut input = if buttons.is_empty() { *held } else { parse_buttons(buttons, held, rules)? };
    if let Some(place) = place {
        input.pointer = Some(parse_pointer(place, held.pointer)?);
    }
    if rules.pointing_action(&input).is_none() {
        input.pointer = None;
    }
    held.pointer = resting_pointer(&input, held, rules);
    Ok(input)
}

/// Where the pointer stays after a tick, which it does only while a button holds it.
fn resting_pointer(input: &Input, held: &Input, rules: &Rules) -> Option<Pointer> {
    input.pointer.filter(|_| rules.pointing_action(held).is_some()).map(|pointer| Pointer::at(pointer.cell))
}

/// `3,4`, which drags a resting pointer there, or `2,4..3,4`.
fn parse_pointer(place: &str, resting: Option<Pointer>) -> Result<Pointer, String> {
    let parse_cell = |text: &str| {
        Cell::parse(text)
            .ok_or("expected a column and a row after the `@`, as in `@3,4`, or a drag such as `@3,4..5,4`")
    };
    if let Some((from, to)) = place.split_once("..") {
        return Ok(Pointer { from: parse_cell(from)?, cell: parse_cell(to)? });
    }
    let cell = parse_cell(place)?;
    Ok(Pointer { cell, from: resting.map_or(cell, |resting| resting.cell) })
}

fn check_pointer(word: &str, input: &Input, rules: &Rules, grid_size: Option<GridSize>) -> Result<(), String> {
    match (input.pointer, rules.pointing_action(input)) {
        (None, Some(action)) => Err(format!("`{0}` needs a cell, as in `{0}@3,4`", action.name)),
        (None, None) if word.contains('@') => {
            Err("no action that takes a cell is down here; an action needs a mouse button or `pointer` to take one"
                .to_owned())
        }
        (Some(pointer @ Pointer { cell, from }), _) => match grid_size {
            Some(grid_size) if !grid_size.contains(from) => Err(off_the_board(from, grid_size)),
            Some(grid_size) if !grid_size.contains(cell) => Err(off_the_board(cell, grid_size)),
            _ => {
                let mut pressed = input.held_buttons().filter(|&button| input.is_pressed(button));
                pressed.try_for_each(|button| rules.actions[button.action].check_press(pointer))
            }
        },
        (None, None) => Ok(()),
    }
}

/// What follows the buttons in a word. It is empty when the pointer is where the tick before left it.
fn spell_pointer(pointer: Option<Pointer>, resting: Option<Pointer>) -> String {
    match pointer {
        Some(Pointer { cell, from }) if pointer != resting => {
            if from == resting.map_or(cell, |resting| resting.cell) {
                format!("@{},{}", cell.x, cell.y)
            } else {
                format!("@{},{}..{},{}", from.x, from.y, cell.x, cell.y)
            }
        }
        _ => String::new(),
    }
}

/// Such as `left`, `+up` or `-up,2:fire`.
fn parse_buttons(word: &str, held: &mut Input, rules: &Rules) -> Result<Input, String> {
    let mut input = *held;
    for part in word.split(',').filter(|part| !part.is_empty() || word.bytes().all(|byte| byte == b',')) {
        if let Some(number) = part.strip_prefix('?') {
            input.answer = Some(parse_answer(number)?);
            continue;
        }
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

/// Options are numbered from 1, as on screen.
fn parse_answer(number: &str) -> Result<u8, String> {
    let number = number.parse::<u8>().ok().filter(|&number| (1..=limits::OPTIONS).contains(&usize::from(number)));
    Ok(number.ok_or("expected the number of an option after the `?`, as in `?1` for the first")? - 1)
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
                parts.extend(input.answer.map(|place| format!("?{}", usize::from(place) + 1)));
                held.pointer = resting_pointer(&input, &held, rules);
                let word = format!("{}{}", parts.join(","), spell_pointer(input.pointer, was.pointer));
                let spent = if word.is_empty() { ticks } else { 1 };
                words.push(if word.is_empty() { ticks.to_string() } else { word });
                ticks -= spent;
            }
        }
        words
    }
}
