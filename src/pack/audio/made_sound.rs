//! Reads a sound effect that is made from a preset and a seed, or from parameters: `(make: "coin", seed: 12)`.

use super::notes::{hertz_of, parse_pitch};
use super::oscillator::Wave;
use super::presets::{PRESETS, PresetRandom};
use super::tone::Tone;
use crate::limits;
use crate::source::{Diagnostic, Fields, Node, NodeData};

const MAX_ARPEGGIO_STEPS: usize = 16;
/// The limit on a slide or a step of an arpeggio, which is eight octaves.
const MAX_SEMITONES: f64 = 96.0;

#[derive(Clone, Debug)]
pub struct MadeSound {
    pub tone: Tone,
    pub seed: u32,
    /// The table that the sound was read from, so that `gridling sound` can vary it.
    pub written: Node,
}

impl MadeSound {
    pub fn read(fields: &mut Fields) -> MadeSound {
        let preset = fields.get("make", |node| node.choice("preset", &PRESETS));
        let seed = fields.or_default("seed", |node| node.integer(0..=u32::MAX.into())) as u32;
        let base = preset.map_or_else(Tone::default, |preset| preset(&mut PresetRandom::new(seed)));
        let mut number = |key, min, max| fields.get(key, |node| node.decimal(min..=max));
        let tone = Tone {
            slide: number("slide", -MAX_SEMITONES, MAX_SEMITONES).unwrap_or(base.slide),
            vibrato: number("vibrato", 0.0, 12.0).unwrap_or(base.vibrato),
            cutoff_hertz: number("cutoff", 100.0, 20_000.0).unwrap_or(base.cutoff_hertz),
            seconds: number("length", 0.01, limits::MAX_MADE_SOUND_SECONDS).unwrap_or(base.seconds),
            attack_seconds: number("attack", 0.001, limits::MAX_MADE_SOUND_SECONDS).unwrap_or(base.attack_seconds),
            volume: number("volume", 0.0, 2.0).unwrap_or(1.0) * base.volume,
            wave: fields.get("wave", |node| node.choice("wave", &Wave::NAMED)).unwrap_or(base.wave),
            hertz: fields.get("pitch", read_pitch).unwrap_or(base.hertz),
            arpeggio: fields.get("arpeggio", read_arpeggio).unwrap_or(base.arpeggio),
            decay: base.decay,
            noise_seed: seed,
        };
        MadeSound { tone, seed, written: fields.node.clone() }
    }
}

/// Reads a frequency in hertz, or the name of a note.
fn read_pitch(node: &Node) -> Result<f64, Diagnostic> {
    match node.data {
        NodeData::Text(_) => node.parse_text(|text| parse_pitch(text, &mut 4)).map(hertz_of),
        _ => node.decimal(20.0..=10_000.0).map_err(|error| error.note("give it in hertz, or as a note such as \"C5\"")),
    }
}

fn read_arpeggio(node: &Node) -> Result<Vec<f64>, Diagnostic> {
    if let Some(extra) = node.items().get(MAX_ARPEGGIO_STEPS) {
        return Err(extra.span.error(format!("past the limit of {MAX_ARPEGGIO_STEPS} steps; write a tune instead")));
    }
    node.list(|step| step.decimal(-MAX_SEMITONES..=MAX_SEMITONES))
}
