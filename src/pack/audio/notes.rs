//! Parses the `notes` of a tune's voice, such as `C4 E4 G4 - | . Bb3`.

use crate::limits;
use crate::source::{Diagnostic, Node, printable};

const HOLD: &str = "-";
const REST: &str = ".";
const BAR_LINE: &str = "|";

/// What a step of a voice starts to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NoteKind {
    /// A MIDI note number: 60 is C4, and each semitone adds 1.
    Pitch(i32),
    Kick,
    Snare,
    HiHat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Note {
    pub kind: NoteKind,
    pub first_step: u32,
    pub steps: u32,
}

#[derive(Debug, Default)]
pub struct Notes {
    pub notes: Vec<Note>,
    /// The length of the voice, including its rests.
    pub steps: u32,
    /// A warning for the first bar that has another length than the voice's first bar.
    pub uneven_bar: Option<Diagnostic>,
}

impl Notes {
    /// Reads a text or a list of texts. Drums have names of their own instead of pitches.
    pub fn read(node: &Node, are_drums: bool) -> Result<Notes, Diagnostic> {
        let mut read = Notes::default();
        let mut bars = BarCounter::default();
        let mut octave = 4;
        for line in node.items() {
            for word in words(line.text()?) {
                let span = || line.span_of_part(word);
                if word == BAR_LINE {
                    bars.end_bar(read.steps, |message| span().warning(message));
                    continue;
                }
                read.add_step(word, are_drums, &mut octave).map_err(|cause| span().error(cause))?;
            }
        }
        let Some(last) = node.items().last().filter(|_| read.steps > 0) else {
            return Err(node.span.error("a voice needs notes, such as \"C4 E4 G4 -\""));
        };
        bars.end_bar(read.steps, |message| last.span.warning(message));
        Ok(Notes { uneven_bar: bars.warning, ..read })
    }

    fn add_step(&mut self, word: &str, are_drums: bool, octave: &mut i32) -> Result<(), String> {
        if self.steps as usize == limits::MAX_VOICE_STEPS {
            return Err(format!("past the limit of {} steps in a voice", limits::MAX_VOICE_STEPS));
        }
        match (word, self.notes.last_mut()) {
            (HOLD, _) if self.steps == 0 => return Err("`-` holds the note before it; for a rest, write `.`".into()),
            (HOLD, Some(last)) if last.first_step + last.steps == self.steps => last.steps += 1,
            (HOLD | REST, _) => {}
            _ => {
                let kind = if are_drums { parse_drum(word)? } else { NoteKind::Pitch(parse_pitch(word, octave)?) };
                self.notes.push(Note { kind, first_step: self.steps, steps: 1 });
            }
        }
        self.steps += 1;
        Ok(())
    }
}

/// Finds a bar with a step too many or too few, which would put the rest of its voice out of time.
#[derive(Default)]
struct BarCounter {
    first_bar_steps: Option<u32>,
    bar_start: u32,
    warning: Option<Diagnostic>,
}

impl BarCounter {
    fn end_bar(&mut self, step: u32, warn: impl FnOnce(String) -> Diagnostic) {
        let steps = step - std::mem::replace(&mut self.bar_start, step);
        if steps == 0 {
            return;
        }
        let expected = *self.first_bar_steps.get_or_insert(steps);
        if steps != expected && self.warning.is_none() {
            self.warning =
                Some(warn(format!("the bar that ends here has {steps} steps, but the first has {expected}")));
        }
    }
}

/// Splits at spaces. A hold, rest or bar line is a word even without spaces around it.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split_whitespace().flat_map(|word| word.split_inclusive(['-', '.', '|']));
    let halves = pieces.map(|piece| piece.split_at(piece.trim_end_matches(['-', '.', '|']).len()));
    halves.flat_map(<[&str; 2]>::from).filter(|word| !word.is_empty())
}

fn parse_drum(word: &str) -> Result<NoteKind, String> {
    match word.to_lowercase().as_str() {
        "k" | "kick" => Ok(NoteKind::Kick),
        "s" | "snare" => Ok(NoteKind::Snare),
        "h" | "hat" => Ok(NoteKind::HiHat),
        _ => Err(format!("`{}` is not a drum; write `k` (kick), `s` (snare) or `h` (hi-hat)", printable(word, 20))),
    }
}

/// Parses a note such as `F#3` into its MIDI number. A note without an octave has `octave`, that of the note before.
pub fn parse_pitch(word: &str, octave: &mut i32) -> Result<i32, String> {
    let bad = || {
        let form = "a letter from A to G, then `#` or `b` if needed, then an octave from 0 to 8, as in `F#4`";
        format!("`{}` is not a note; write {form}", printable(word, 20))
    };
    let mut rest = word.chars();
    let letter = rest.next().and_then(|letter| "CDEFGAB".find(letter.to_ascii_uppercase())).ok_or_else(bad)?;
    let sharp = rest.as_str().strip_prefix(['#', '♯']).map(|rest| (1, rest));
    let flat = rest.as_str().strip_prefix(['b', '♭']).map(|rest| (-1, rest));
    let (accidental, digits) = sharp.or(flat).unwrap_or((0, rest.as_str()));
    match digits.as_bytes() {
        [] => {}
        [digit @ b'0'..=b'8'] => *octave = i32::from(digit - b'0'),
        _ => return Err(bad()),
    }
    Ok(12 * (*octave + 1) + [0, 2, 4, 5, 7, 9, 11][letter] + accidental)
}

/// The frequency of a MIDI note number, in equal temperament with A4 at 440 Hz.
pub fn hertz_of(pitch: i32) -> f64 {
    440.0 * libm::exp2(f64::from(pitch - 69) / 12.0)
}
