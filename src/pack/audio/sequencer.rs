//! Plays a tune, by starting a tone for each note when its time comes.

use std::sync::Arc;

use super::notes::{NoteKind, hertz_of};
use super::oscillator::{MAX_AMPLITUDE, SAMPLE_SECONDS, Wave};
use super::tone::{AMPLITUDE, Decay, Tone, TonePlayer};
use super::written_tune::{Envelope, Voice, WrittenTune};

/// The volume of one voice, compared with a sound effect. Music stays in the background, and a jingle does not.
const MUSIC_VOLUME: f64 = 0.36;
const JINGLE_VOLUME: f64 = 0.5;
/// A tune whose voices together could pass this amplitude is made quieter, so that it never clips.
const MAX_PEAK: f64 = 0.95;
/// The volume of the loudest drum, compared with a note.
const KICK_VOLUME: f64 = 2.0;

/// An iterator over a tune's mono samples at `SAMPLE_RATE`. Every note has faded out by the tune's end, so a loop has
/// no click at its seam.
pub struct Sequencer {
    tune: Arc<WrittenTune>,
    cursors: Vec<Cursor>,
    volume: f64,
    position: usize,
    length: usize,
    loops: bool,
}

/// How far one voice has got.
#[derive(Default)]
struct Cursor {
    /// The number of notes that have been started, counting on through the voice's repeats.
    started: usize,
    /// The sample at which the next note starts.
    next_start: usize,
    playing: Option<TonePlayer>,
}

impl Sequencer {
    /// Plays the tune in an endless loop.
    pub fn music(tune: &Arc<WrittenTune>) -> Sequencer {
        Sequencer::new(tune, MUSIC_VOLUME, true)
    }

    /// Plays the tune once.
    pub fn jingle(tune: &Arc<WrittenTune>) -> Sequencer {
        Sequencer::new(tune, JINGLE_VOLUME, false)
    }

    fn new(tune: &Arc<WrittenTune>, volume: f64, loops: bool) -> Sequencer {
        let loudest = |voice: &Voice| voice.volume * if voice.wave.is_none() { KICK_VOLUME } else { 1.0 };
        let peak = AMPLITUDE * MAX_AMPLITUDE * tune.voices.iter().map(loudest).sum::<f64>();
        let (volume, length) = (volume.min(MAX_PEAK / peak), tune.sample_count());
        Sequencer { tune: tune.clone(), cursors: first_cursors(tune), volume, position: 0, length, loops }
    }
}

impl Iterator for Sequencer {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.position == self.length {
            if !self.loops || self.length == 0 {
                return None;
            }
            self.position = 0;
            self.cursors = first_cursors(&self.tune);
        }
        let mut sum = 0.0;
        for (voice, cursor) in self.tune.voices.iter().zip(&mut self.cursors) {
            if cursor.next_start == self.position {
                let note = voice.line.notes[cursor.started % voice.line.notes.len()];
                let end = self.tune.sample_at(start_pulse(voice, cursor.started, note.steps));
                let mut tone = tone_of(voice, note.kind, (end - self.position) as f64 * SAMPLE_SECONDS);
                tone.volume *= self.volume * voice.volume;
                cursor.started += 1;
                tone.noise_seed = cursor.started as u32;
                cursor.next_start = self.tune.sample_at(start_pulse(voice, cursor.started, 0));
                cursor.playing = Some(TonePlayer::cut_to(cursor.next_start.min(self.length) - self.position, tone));
            }
            sum += cursor.playing.as_mut().and_then(Iterator::next).unwrap_or(0.0);
        }
        self.position += 1;
        Some(sum)
    }
}

fn first_cursors(tune: &WrittenTune) -> Vec<Cursor> {
    let first_start = |voice: &Voice| match voice.line.notes[..] {
        [] => usize::MAX,
        _ => tune.sample_at(start_pulse(voice, 0, 0)),
    };
    tune.voices.iter().map(|voice| Cursor { next_start: first_start(voice), ..Cursor::default() }).collect()
}

/// The time that lies `steps_later` after the start of a voice's note. `number` counts on through the voice's repeats.
fn start_pulse(voice: &Voice, number: usize, steps_later: u32) -> u64 {
    let notes = &voice.line.notes;
    let step = notes[number % notes.len()].first_step + steps_later;
    (number / notes.len()) as u64 * voice.pulses() + u64::from(step) * voice.pulses_per_step
}

/// The tone of one note. A drum has a length of its own, and rings on through rests.
fn tone_of(voice: &Voice, kind: NoteKind, seconds: f64) -> Tone {
    let drum = |wave, hertz, slide, seconds, volume| {
        let cutoff_hertz = 9000.0;
        Tone { wave, hertz, slide, seconds, volume, cutoff_hertz, attack_seconds: 0.001, ..Tone::default() }
    };
    let pitch = match kind {
        NoteKind::Pitch(pitch) => pitch,
        NoteKind::Kick => return drum(Wave::Sine, 160.0, -30.0, 0.16, KICK_VOLUME),
        NoteKind::Snare => return drum(Wave::Noise, 900.0, -8.0, 0.14, 1.4),
        NoteKind::HiHat => return drum(Wave::Noise, 5000.0, 0.0, 0.04, 0.8),
    };
    let (attack_seconds, decay) = match voice.envelope {
        Envelope::Steady => (0.005, Decay::Towards { level: 0.55, seconds: 0.12 }),
        Envelope::Pluck => (0.003, Decay::Towards { level: 0.0, seconds: 0.1 }),
        Envelope::Swell => (0.25, Decay::Towards { level: 0.7, seconds: 0.4 }),
    };
    Tone {
        wave: voice.wave.unwrap_or(Wave::Square),
        hertz: hertz_of(pitch + voice.transpose),
        vibrato: voice.vibrato,
        cutoff_hertz: 4500.0,
        seconds,
        attack_seconds,
        decay,
        ..Tone::default()
    }
}
