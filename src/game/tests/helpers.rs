//! Helpers that the tests in this folder share.

use crate::play::Play;
use crate::source::Diagnostic;
use crate::testing::{Scratch, inputs, play_words, start_toy};

/// Starts a toy game, and plays these input words.
pub fn play_toy(scratch: &Scratch, words: &str) -> Play {
    let mut play = start_toy(scratch);
    play_words(&mut play, words);
    play
}

/// Plays a tick that must fail, checks that it was undone, and returns its error.
pub fn failing_tick(play: &mut Play, word: &str) -> Diagnostic {
    let before = play.game().snapshot();
    let error = play.advance(inputs(word, play.game().compiled()).input_after_tick(0)).result.unwrap_err();
    assert_eq!(play.game().snapshot(), before);
    error
}
