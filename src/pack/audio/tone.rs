//! One synthesised tone: a whole sound effect, or one note of a tune.

use super::oscillator::{Oscillator, SAMPLE_RATE, SAMPLE_SECONDS, Wave, sine};

/// The amplitude at a `volume` of 1, which makes a sound about as loud as the bundled sound files.
pub const AMPLITUDE: f64 = 0.17;
const VIBRATO_HERTZ: f64 = 7.0;
/// The pitch changes only once in this many samples, because it is costly to work out.
const PITCH_INTERVAL_SAMPLES: usize = 32;
/// Every tone fades to silence over at most this many samples at its end, so that it does not click.
const RELEASE_SAMPLES: usize = SAMPLE_RATE / 40;

#[derive(Clone, Debug, PartialEq)]
pub struct Tone {
    pub wave: Wave,
    pub hertz: f64,
    /// By how many semitones the pitch has moved at the end.
    pub slide: f64,
    /// Offsets from the pitch in semitones, which are played in turn. The last one lasts three times as long.
    pub arpeggio: Vec<f64>,
    /// By how many semitones the pitch wavers each way.
    pub vibrato: f64,
    pub cutoff_hertz: f64,
    pub seconds: f64,
    pub attack_seconds: f64,
    pub decay: Decay,
    pub volume: f64,
    pub noise_seed: u32,
}

/// How the loudness falls after the attack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decay {
    /// It reaches silence at the end of the tone.
    ToSilence,
    /// It approaches `level`, and covers half of the way in `seconds`.
    Towards { level: f64, seconds: f64 },
}

impl Default for Tone {
    fn default() -> Tone {
        Tone {
            wave: Wave::Square,
            hertz: 440.0,
            slide: 0.0,
            arpeggio: Vec::new(),
            vibrato: 0.0,
            cutoff_hertz: 6000.0,
            seconds: 0.2,
            attack_seconds: 0.003,
            decay: Decay::ToSilence,
            volume: 1.0,
            noise_seed: 0,
        }
    }
}

impl Tone {
    pub fn sample_count(&self) -> usize {
        (self.seconds * SAMPLE_RATE as f64) as usize
    }

    /// The index into `arpeggio` at a time, in seconds.
    fn step_at(&self, time: f64) -> usize {
        ((time / self.step_seconds()) as usize).min(self.arpeggio.len().saturating_sub(1))
    }

    fn step_seconds(&self) -> f64 {
        self.seconds / (self.arpeggio.len() + 2) as f64
    }

    fn hertz_at(&self, time: f64) -> f64 {
        let step = self.arpeggio.get(self.step_at(time)).copied().unwrap_or(0.0);
        let waver = self.vibrato * sine((time * VIBRATO_HERTZ).fract());
        self.hertz * libm::exp2((step + waver + self.slide * time / self.seconds) / 12.0)
    }

    fn level_at(&self, time: f64) -> f64 {
        let attack = self.attack_seconds.min(self.seconds / 2.0);
        if time < attack {
            return time / attack;
        }
        match self.decay {
            Decay::ToSilence => {
                let last_step = self.arpeggio.len().saturating_sub(1) as f64 * self.step_seconds();
                let left = ((self.seconds - time) / (self.seconds - last_step.max(attack))).min(1.0);
                left * left
            }
            Decay::Towards { level, seconds } => {
                let left = 1.0 / (1.0 + 0.414 * (time - attack) / seconds);
                level + (1.0 - level) * left * left
            }
        }
    }
}

/// An iterator over a tone's mono samples at `SAMPLE_RATE`.
pub struct TonePlayer {
    tone: Tone,
    oscillator: Oscillator,
    hertz: f64,
    position: usize,
    length: usize,
}

impl TonePlayer {
    pub fn new(tone: Tone) -> TonePlayer {
        TonePlayer::cut_to(usize::MAX, tone)
    }

    /// Plays at most `max_samples` of the tone.
    pub fn cut_to(max_samples: usize, tone: Tone) -> TonePlayer {
        let oscillator = Oscillator::new(tone.wave, tone.cutoff_hertz, tone.noise_seed);
        TonePlayer { oscillator, hertz: tone.hertz, position: 0, length: tone.sample_count().min(max_samples), tone }
    }
}

impl Iterator for TonePlayer {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let left = self.length.checked_sub(self.position + 1)?;
        let time = self.position as f64 * SAMPLE_SECONDS;
        if self.position.is_multiple_of(PITCH_INTERVAL_SAMPLES) {
            self.hertz = self.tone.hertz_at(time);
        }
        self.position += 1;
        let release = (left as f64 / RELEASE_SAMPLES.min(self.length / 4 + 1) as f64).min(1.0);
        let gain = AMPLITUDE * self.tone.volume * self.tone.level_at(time) * release;
        Some((gain * self.oscillator.sample(self.hertz)) as f32)
    }
}
