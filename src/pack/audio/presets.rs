//! The presets of `make`. Each picks a tone at random from those that suit one use, in the manner of sfxr.
//!
//! Games rely on the sound that a preset and a seed give, so a released preset must not change.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::notes::hertz_of;
use super::oscillator::Wave;
use super::tone::Tone;

pub type Preset = fn(&mut PresetRandom) -> Tone;

pub const PRESETS: [(&str, Preset); 14] = [
    ("coin", coin),
    ("power_up", power_up),
    ("jump", jump),
    ("laser", laser),
    ("hit", hit),
    ("explosion", explosion),
    ("blip", blip),
    ("step", step),
    ("push", push),
    ("bump", bump),
    ("splash", splash),
    ("error", error),
    ("win", win),
    ("lose", lose),
];

pub fn preset_names() -> impl Iterator<Item = &'static str> {
    PRESETS.iter().map(|&(name, _)| name)
}

/// The random choices of a preset.
pub struct PresetRandom(Pcg32);

impl PresetRandom {
    pub fn new(seed: u32) -> PresetRandom {
        PresetRandom(Pcg32::new(seed.into(), 0))
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.0.next_u32()) / f64::from(u32::MAX)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.next_u32() as usize % choices.len()]
    }

    /// The pitch of a note between two MIDI note numbers, so that the sound is in tune with the music.
    fn note(&mut self, low: i32, high: i32) -> f64 {
        hertz_of(low + (self.0.next_u32() % (high - low + 1) as u32) as i32)
    }

    fn arpeggio(&mut self, choices: &[&[f64]]) -> Vec<f64> {
        self.pick(choices).to_vec()
    }
}

const BRIGHT_WAVES: [Wave; 3] = [Wave::Square, Wave::Pulse, Wave::Triangle];
const BUZZING_WAVES: [Wave; 3] = [Wave::Square, Wave::Pulse, Wave::Saw];

fn coin(random: &mut PresetRandom) -> Tone {
    Tone {
        wave: random.pick(&BRIGHT_WAVES),
        hertz: random.note(76, 86),
        arpeggio: random.arpeggio(&[&[0.0, 5.0], &[0.0, 7.0], &[0.0, 4.0], &[0.0, 12.0], &[0.0, 4.0, 7.0]]),
        seconds: random.between(0.2, 0.36),
        volume: 0.7,
        ..Tone::default()
    }
}

fn power_up(random: &mut PresetRandom) -> Tone {
    Tone {
        wave: random.pick(&BRIGHT_WAVES),
        hertz: random.note(57, 69),
        arpeggio: random.arpeggio(&[
            &[0.0, 4.0, 7.0, 12.0, 16.0, 19.0, 24.0],
            &[0.0, 7.0, 2.0, 9.0, 4.0, 11.0, 16.0],
            &[0.0, 5.0, 7.0, 12.0, 17.0, 19.0],
            &[0.0, 12.0, 4.0, 16.0, 7.0, 19.0],
        ]),
        vibrato: random.between(0.0, 0.3),
        seconds: random.between(0.35, 0.6),
        volume: 0.65,
        ..Tone::default()
    }
}

fn jump(random: &mut PresetRandom) -> Tone {
    Tone {
        wave: random.pick(&BRIGHT_WAVES),
        hertz: random.between(180.0, 380.0),
        slide: random.between(12.0, 26.0),
        seconds: random.between(0.16, 0.3),
        cutoff_hertz: random.between(2500.0, 6000.0),
        ..Tone::default()
    }
}

fn laser(random: &mut PresetRandom) -> Tone {
    Tone {
        wave: random.pick(&[Wave::Saw, Wave::Pulse, Wave::Square, Wave::Sine]),
        hertz: random.between(800.0, 2000.0),
        slide: random.between(-44.0, -22.0),
        seconds: random.between(0.12, 0.28),
        volume: 0.8,
        ..Tone::default()
    }
}

fn hit(random: &mut PresetRandom) -> Tone {
    Tone {
        wave: random.pick(&[Wave::Noise, Wave::Noise, Wave::Saw, Wave::Square]),
        hertz: random.between(220.0, 600.0),
        slide: random.between(-36.0, -18.0),
        seconds: random.between(0.09, 0.18),
        volume: 1.1,
        ..Tone::default()
    }
}

fn explosion(random: &mut PresetRandom) -> Tone {
    Tone {
        wave: Wave::Noise,
        hertz: random.between(120.0, 420.0),
        slide: random.between(-32.0, -12.0),
        seconds: random.between(0.45, 0.9),
        cutoff_hertz: random.between(1200.0, 3500.0),
        volume: 1.6,
        ..Tone::default()
    }
}

fn blip(random: &mut PresetRandom) -> Tone {
    Tone {
        wave: random.pick(&[Wave::Square, Wave::Pulse, Wave::Triangle, Wave::Sine]),
        hertz: random.note(69, 84),
        seconds: random.between(0.06, 0.12),
        volume: 0.8,
        ..Tone::default()
    }
}

fn step(random: &mut PresetRandom) -> Tone {
    Tone {
        wave: random.pick(&[Wave::Noise, Wave::Triangle]),
        hertz: random.between(170.0, 340.0),
        slide: random.between(-14.0, -5.0),
        seconds: random.between(0.04, 0.07),
        cutoff_hertz: random.between(1200.0, 2600.0),
        volume: 0.45,
        ..Tone::default()
    }
}

fn push(random: &mut PresetRandom) -> Tone {
    Tone {
        wave: Wave::Noise,
        hertz: random.between(90.0, 220.0),
        slide: random.between(-6.0, 4.0),
        seconds: random.between(0.14, 0.24),
        attack_seconds: random.between(0.015, 0.04),
        cutoff_hertz: random.between(700.0, 1500.0),
        volume: 0.9,
        ..Tone::default()
    }
}

fn bump(random: &mut PresetRandom) -> Tone {
    Tone {
        wave: random.pick(&[Wave::Triangle, Wave::Square]),
        hertz: random.between(130.0, 210.0),
        slide: random.between(-16.0, -8.0),
        seconds: random.between(0.09, 0.15),
        cutoff_hertz: random.between(700.0, 1400.0),
        volume: 0.9,
        ..Tone::default()
    }
}

fn splash(random: &mut PresetRandom) -> Tone {
    Tone {
        wave: Wave::Noise,
        hertz: random.between(500.0, 1100.0),
        slide: random.between(6.0, 20.0),
        seconds: random.between(0.3, 0.5),
        attack_seconds: random.between(0.02, 0.06),
        cutoff_hertz: random.between(2500.0, 5000.0),
        ..Tone::default()
    }
}

fn error(random: &mut PresetRandom) -> Tone {
    Tone {
        wave: random.pick(&BUZZING_WAVES),
        hertz: random.note(48, 56),
        arpeggio: random.arpeggio(&[&[0.0, -6.0], &[0.0, -3.0], &[0.0, -1.0]]),
        seconds: random.between(0.22, 0.34),
        cutoff_hertz: random.between(1500.0, 3000.0),
        volume: 0.75,
        ..Tone::default()
    }
}

fn win(random: &mut PresetRandom) -> Tone {
    Tone {
        wave: random.pick(&BRIGHT_WAVES),
        hertz: random.note(65, 74),
        arpeggio: random.arpeggio(&[
            &[0.0, 4.0, 7.0, 12.0],
            &[-5.0, 0.0, 4.0, 7.0, 12.0],
            &[0.0, 4.0, 7.0, 12.0, 7.0, 12.0],
            &[0.0, 7.0, 5.0, 9.0, 12.0],
        ]),
        vibrato: random.between(0.0, 0.15),
        seconds: random.between(0.7, 1.0),
        volume: 0.7,
        ..Tone::default()
    }
}

fn lose(random: &mut PresetRandom) -> Tone {
    Tone {
        wave: random.pick(&BRIGHT_WAVES),
        hertz: random.note(58, 67),
        arpeggio: random.arpeggio(&[&[0.0, -1.0, -2.0, -3.0], &[0.0, -4.0, -7.0, -12.0], &[0.0, -3.0, -6.0, -9.0]]),
        vibrato: random.between(0.1, 0.4),
        seconds: random.between(0.8, 1.2),
        cutoff_hertz: random.between(2000.0, 4000.0),
        volume: 0.7,
        ..Tone::default()
    }
}
