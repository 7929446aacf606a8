//! The LURD format, in which solutions of puzzles are published: one initial for each step, with the SOK format's run
//! lengths.

use crate::limits;
use crate::pack::{Rules, unpack_runs};
use crate::world::{ActionId, Way};

/// Whether a word of an input file is such steps, and not the name of an action.
pub fn is_lurd(word: &str, rules: &Rules) -> bool {
    let is_part =
        |c: char| c.is_ascii_digit() || "()".contains(c) || action_of(c.encode_utf8(&mut [0; 4]), rules).is_some();
    word.chars().all(is_part) && rules.actions.iter().all(|action| action.name != word)
}

/// The action of each step, of which there may be `room`.
pub fn lurd_steps(word: &str, room: usize, rules: &Rules) -> Result<Vec<ActionId>, String> {
    let too_many = || format!("past the limit of {} steps written as letters", limits::LETTER_STEPS);
    let stray =
        |letter| format!("this `{letter}` is no part of a whole run such as 3r or 2(lr), which cannot span lines");
    let letters = unpack_runs(word, room, |_| true).ok_or_else(too_many)?;
    letters.into_iter().map(|letter| action_of(letter, rules).ok_or_else(|| stray(letter))).collect()
}

fn action_of(letter: &str, rules: &Rules) -> Option<ActionId> {
    let way = Way::STRAIGHT.into_iter().find(|way| way.name()[..1].eq_ignore_ascii_case(letter))?;
    rules.actions.position(|action| action.way == Some(way))
}
