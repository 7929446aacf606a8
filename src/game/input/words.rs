//! Reads and writes the words of input files and replays, such as `left`, `+up`, `30`, `dig@3,4` and `?2`.

use std::sync::Arc;

use super::log::InputLog;
use crate::limits;
use crate::pack::{Clock, Rules, unpack_runs};
use crate::source::{Diagnostic, Span, TextFile};
use crate::world::{ActionId, Button, Cell, GridSize, Input, Player, Pointer, Way};

/// Who wrote an input file, which decides how strictly it is checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputOrigin {
    /// Only what a player could do is allowed. Cells are checked against the board's size, if that is given.
    Person(Option<GridSize>),
    /// A recording may have been made under other rules, so it may wait in a turn-based game, or lack a cell.
    Recording,
}

/// Reads an input file.
pub fn parse_inputs(source: &Arc<TextFile>, rules: &Rules, origin: InputOrigin) -> Result<InputLog, Diagnostic> {
    parse_words(source, rules, origin, |_, _| {})
}

/// Finds the word of an input file that gives the tick after `done` ticks. Returns `None` past the file's end.
///
/// The file is parsed again, so that a run without errors need not keep a span for each of millions of words.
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
    let mut steps_left = limits::MAX_LETTER_STEPS;
    for word in source.text.lines().flat_map(|line| line.split('#').next()).flat_map(str::split_whitespace) {
        let fail = |cause: String| source.span_of(word).error(cause);
        let whole = word.strip_suffix(".0").unwrap_or(word);
        if !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit()) {
            if rules.clock == Clock::Turns && origin != InputOrigin::Recording {
                let message = "a number waits that many ticks, but this game is turn-based and has no waiting";
                return Err(fail(message.into()));
            }
            let ticks_left = limits::MAX_TICKS.saturating_sub(log.ticks());
            let too_long = || fail(format!("past the limit of {} ticks in a game", limits::MAX_TICKS));
            log.push(held, whole.parse().ok().filter(|&ticks| ticks <= ticks_left).ok_or_else(too_long)?);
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
        if log.changes() > limits::MAX_INPUT_CHANGES {
            return Err(fail(format!("past the limit of {} changes of input in a game", limits::MAX_INPUT_CHANGES)));
        }
        after_word(word, log.ticks());
    }
    Ok(log)
}

/// Whether a word is steps in the LURD format, such as `rrUl` or `3r2(lU)`, and not the name of an action. Puzzle
/// solutions are published in that format: one initial for each step, with the SOK format's run lengths.
fn is_lurd(word: &str, rules: &Rules) -> bool {
    let is_step = |c: char| lurd_action(c.encode_utf8(&mut [0; 4]), rules).is_some();
    word.chars().all(|c| c.is_ascii_digit() || "()".contains(c) || is_step(c))
        && rules.actions.iter().all(|action| action.name != word)
}

fn lurd_steps(word: &str, max_steps: usize, rules: &Rules) -> Result<Vec<ActionId>, String> {
    let too_many = || format!("past the limit of {} steps written as letters", limits::MAX_LETTER_STEPS);
    let stray =
        |letter| format!("this `{letter}` is not part of a complete run such as 3r or 2(lr); a run cannot span lines");
    let letters = unpack_runs(word, max_steps, |_| true).ok_or_else(too_many)?;
    letters.into_iter().map(|letter| lurd_action(letter, rules).ok_or_else(|| stray(letter))).collect()
}

fn lurd_action(letter: &str, rules: &Rules) -> Option<ActionId> {
    let way = Way::STRAIGHT.into_iter().find(|way| way.name()[..1].eq_ignore_ascii_case(letter))?;
    rules.actions.position(|action| action.way == Some(way))
}

/// Parses one tick's word: its buttons, and the pointer's cell after an `@`. Updates what is `held` afterwards.
fn parse_tick(word: &str, held: &mut Input, rules: &Rules) -> Result<Input, String> {
    let (buttons, cells) = word.split_once('@').map_or((word, None), |(buttons, cells)| (buttons, Some(cells)));
    let mut input = if buttons.is_empty() { *held } else { parse_buttons(buttons, held, rules)? };
    if let Some(cells) = cells {
        input.pointer = Some(parse_pointer(cells, held.pointer)?);
    }
    if rules.pointing_action(&input).is_none() {
        input.pointer = None;
    }
    held.pointer = resting_pointer(&input, held, rules);
    Ok(input)
}

/// Where the pointer rests after a tick. It only stays while a button that points is held.
fn resting_pointer(input: &Input, held: &Input, rules: &Rules) -> Option<Pointer> {
    rules.pointing_action(held)?;
    Some(Pointer::at(input.pointer?.cell))
}

/// Parses `3,4`, which drags a resting pointer to that cell, or an explicit drag such as `2,4..3,4`.
fn parse_pointer(cells: &str, resting: Option<Pointer>) -> Result<Pointer, String> {
    let parse_cell = |text: &str| {
        Cell::parse(text)
            .ok_or("expected a column and a row after the `@`, as in `@3,4`, or a drag such as `@3,4..5,4`")
    };
    if let Some((from, to)) = cells.split_once("..") {
        return Ok(Pointer { from: parse_cell(from)?, cell: parse_cell(to)? });
    }
    let cell = parse_cell(cells)?;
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

pub fn off_the_board(cell: Cell, grid_size: GridSize) -> String {
    format!("the cell {cell} is off the board, which is {} by {} and counts from 0", grid_size.width, grid_size.height)
}

/// The part of a word from the `@` on. It is empty if the pointer is where the previous tick left it.
fn format_pointer(pointer: Option<Pointer>, resting: Option<Pointer>) -> String {
    let Some(Pointer { cell, from }) = pointer else { return String::new() };
    if pointer == resting {
        String::new()
    } else if from == resting.map_or(cell, |resting| resting.cell) {
        format!("@{},{}", cell.x, cell.y)
    } else {
        format!("@{},{}..{},{}", from.x, from.y, cell.x, cell.y)
    }
}

/// Parses buttons such as `left`, `+up` or `-up,2:fire`.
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
            "+" => {
                input.press(button);
                held.hold(button);
            }
            _ => input.press(button),
        }
    }
    Ok(input)
}

/// Parses the number of an option, which counts from 1 as on screen, and returns its index.
fn parse_answer(text: &str) -> Result<u8, String> {
    let number = text.parse().ok().filter(|&number: &u8| (1..=limits::MAX_OFFER_OPTIONS).contains(&(number as usize)));
    Ok(number.ok_or("expected the number of an option after the `?`, as in `?1` for the first")? - 1)
}

/// Formats inputs as words. `spans` gives each input with the number of ticks that it lasts.
pub fn format_words(spans: impl Iterator<Item = (Input, u64)>, rules: &Rules) -> Vec<String> {
    let name = |button| rules.button_name(button);
    let mut words = Vec::new();
    let mut held = Input::default();
    let mut spans = spans.peekable();
    while let Some((input, mut ticks)) = spans.next() {
        while ticks > 0 {
            let next = if ticks > 1 { input } else { spans.peek().map(|&(next, _)| next).unwrap_or_default() };
            let released = held.held_buttons().filter(|&button| !input.is_held(button));
            let mut parts: Vec<String> = released.map(|button| format!("-{}", name(button))).collect();
            let was = std::mem::take(&mut held);
            for button in input.held_buttons() {
                let is_held_next = next.is_held(button) && !next.is_pressed(button);
                let stays = was.is_held(button) || !input.is_pressed(button) || is_held_next;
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
            parts.extend(input.answer.map(|index| format!("?{}", usize::from(index) + 1)));
            held.pointer = resting_pointer(&input, &held, rules);
            let word = format!("{}{}", parts.join(","), format_pointer(input.pointer, was.pointer));
            if word.is_empty() {
                words.push(ticks.to_string());
                break;
            }
            words.push(word);
            ticks -= 1;
        }
    }
    words
}
