//! Reads the sounds and `tunes` that a ruleset writes as text, and synthesises them. Start with `source.rs`.
//!
//! Samples are made only while they play, and are the same on every platform. The synthesiser therefore uses only
//! arithmetic that IEEE 754 defines exactly, and `libm`, but never the standard library's `sin`, `exp` or `powf`.

mod made_sound;
mod notes;
mod oscillator;
mod presets;
mod sequencer;
mod source;
#[cfg(test)]
mod tests;
mod tone;
mod written_tune;

pub use made_sound::MadeSound;
pub use oscillator::SAMPLE_RATE;
pub use presets::preset_names;
pub use sequencer::Sequencer;
pub use source::{AudioSource, SoundSource};
pub use tone::{Tone, TonePlayer};
pub use written_tune::WrittenTune;
