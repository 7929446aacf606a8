//! Reads a ruleset's `tunes`: music that is written as lines of notes.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3;

use super::notes::Notes;
use super::oscillator::{SAMPLE_RATE, Wave};
use crate::limits;
use crate::source::{Diagnostic, Fields, Named, Node, plain_name};

const MAX_STEPS_PER_BEAT: i64 = 8;
/// Times in a tune count in pulses. Every allowed number of steps in a beat divides this.
const PULSES_PER_BEAT: u64 = 840;

/// One entry of `tunes`.
#[derive(Debug)]
pub struct WrittenTune {
    pub name: Named,
    /// Beats per minute.
    tempo: u64,
    pub voices: Vec<Voice>,
}

/// One line of a tune, which plays one note at a time.
#[derive(Debug)]
pub struct Voice {
    /// `None` for drums.
    pub wave: Option<Wave>,
    pub envelope: Envelope,
    pub volume: f64,
    pub vibrato: f64,
    /// Semitones that are added to every note.
    pub transpose: i32,
    pub pulses_per_step: u64,
    pub line: Notes,
}

/// How the loudness of each note changes.
#[derive(Clone, Copy, Debug, Hash)]
pub enum Envelope {
    Steady,
    Pluck,
    Swell,
}

impl WrittenTune {
    pub fn read_all(ruleset: &mut Fields) -> Vec<Arc<WrittenTune>> {
        ruleset.table("tunes", limits::MAX_TUNES, |ruleset, name, node| {
            let name = plain_name("tune", name, node)?;
            Ok(Arc::new(ruleset.nested(node, |fields| WrittenTune::read(fields, name))))
        })
    }

    fn read(fields: &mut Fields, name: Named) -> WrittenTune {
        let tempo = fields.get("tempo", |node| node.integer(20..=600)).unwrap_or(120) as u64;
        let steps_per_beat = fields.get("steps_per_beat", read_steps_per_beat).unwrap_or(2);
        let voices = fields.table("voices", limits::MAX_TUNE_VOICES, |tune, _, node| {
            Ok(tune.nested(node, |fields| Voice::read(fields, steps_per_beat)))
        });
        if voices.is_empty() && fields.node.entries().is_ok() {
            fields.report(name.span.error("a tune needs `voices`, such as `{ \"lead\": (notes: \"C4 E4 G4 -\") }`"));
        }
        let tune = WrittenTune { name, tempo, voices: voices.into_iter().flatten().collect() };
        if tune.sample_count() > limits::MAX_TUNE_SECONDS * SAMPLE_RATE {
            let message = format!("this tune is past the limit of {} seconds", limits::MAX_TUNE_SECONDS);
            fields.report(tune.name.span.error(message));
        }
        tune
    }

    /// The length of the tune, which is that of its longest voice.
    pub fn sample_count(&self) -> usize {
        self.sample_at(self.voices.iter().map(Voice::pulses).max().unwrap_or(0))
    }

    pub fn sample_at(&self, pulse: u64) -> usize {
        (pulse * 60 * SAMPLE_RATE as u64 / (self.tempo * PULSES_PER_BEAT)) as usize
    }

    /// A hash of everything that can be heard.
    pub fn content_hash(&self) -> u64 {
        let mut hasher = Xxh3::new();
        self.tempo.hash(&mut hasher);
        for Voice { wave, envelope, volume, vibrato, transpose, pulses_per_step, line } in &self.voices {
            (wave, envelope, volume.to_bits(), vibrato.to_bits(), transpose, pulses_per_step).hash(&mut hasher);
            (&line.notes, line.steps).hash(&mut hasher);
        }
        hasher.finish()
    }

    pub fn uneven_bars(&self) -> impl Iterator<Item = &Diagnostic> {
        self.voices.iter().filter_map(|voice| voice.line.uneven_bar.as_ref())
    }
}

impl Voice {
    fn read(fields: &mut Fields, steps_per_beat: u64) -> Option<Voice> {
        let waves = Wave::NAMED.map(|(name, wave)| (name, Some(wave)));
        let chosen = fields.get("wave", |node| node.choice("wave", &[&waves[..], &[("drums", None)]].concat()));
        let has_bad_wave = chosen.is_none() && fields.node.get_present("wave").is_some();
        let wave = chosen.unwrap_or(Some(Wave::Square));
        let envelopes = [("steady", Envelope::Steady), ("pluck", Envelope::Pluck), ("swell", Envelope::Swell)];
        let usual_envelope = if wave == Some(Wave::Noise) { Envelope::Pluck } else { Envelope::Steady };
        // Without the wave it is unknown whether the notes are drums, so they are not read.
        let read_notes = |node| if has_bad_wave { Ok(None) } else { Notes::read(node, wave.is_none()).map(Some) };
        Some(Voice {
            wave,
            envelope: fields.get("envelope", |node| node.choice("envelope", &envelopes)).unwrap_or(usual_envelope),
            volume: fields.get("volume", |node| node.decimal(0.0..=2.0)).unwrap_or(1.0),
            vibrato: fields.or_default("vibrato", |node| node.decimal(0.0..=12.0)),
            transpose: fields.or_default("transpose", |node| node.integer(-48..=48)) as i32,
            pulses_per_step: PULSES_PER_BEAT
                / fields.get("steps_per_beat", read_steps_per_beat).unwrap_or(steps_per_beat),
            line: fields.required("notes", read_notes).flatten()?,
        })
    }

    /// The length of the voice, after which it repeats.
    pub fn pulses(&self) -> u64 {
        u64::from(self.line.steps) * self.pulses_per_step
    }
}

fn read_steps_per_beat(node: &Node) -> Result<u64, Diagnostic> {
    Ok(node.integer(1..=MAX_STEPS_PER_BEAT)? as u64)
}
