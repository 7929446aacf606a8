//! The waves that all synthesised sound is made of.

use std::f64::consts::TAU;

pub const SAMPLE_RATE: usize = 44_100;
/// The length of one sample, in seconds.
pub const SAMPLE_SECONDS: f64 = 1.0 / SAMPLE_RATE as f64;
/// No wave's sample is larger than this.
pub const MAX_AMPLITUDE: f64 = 1.6;
/// Noise takes this many random values in each period of its pitch.
const NOISE_VALUES_PER_PERIOD: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wave {
    Square,
    /// A square wave that is high for a quarter of the time, which sounds thinner.
    Pulse,
    Triangle,
    Saw,
    Sine,
    Noise,
}

impl Wave {
    pub const NAMED: [(&str, Wave); 6] = [
        ("square", Wave::Square),
        ("pulse", Wave::Pulse),
        ("triangle", Wave::Triangle),
        ("saw", Wave::Saw),
        ("sine", Wave::Sine),
        ("noise", Wave::Noise),
    ];
}

/// Makes a wave that has no offset from zero. All waves are about equally loud.
pub struct Oscillator {
    wave: Wave,
    /// The position in the present period, from 0 to 1.
    phase: f64,
    noise: Noise,
    /// The share of a new sample that passes each stage of the low-pass filter.
    openness: f64,
    filter_stages: [f64; 2],
}

impl Oscillator {
    /// Frequencies above `cutoff_hertz` are softened. `seed` chooses the noise.
    pub fn new(wave: Wave, cutoff_hertz: f64, seed: u32) -> Oscillator {
        let openness = 1.0 - libm::exp(-TAU * cutoff_hertz * SAMPLE_SECONDS);
        let noise = Noise { state: seed.wrapping_mul(0x9e37_79b9) | 1, value: 0.0, average: 0.0 };
        Oscillator { wave, phase: 0.0, noise, openness, filter_stages: [0.0; 2] }
    }

    pub fn sample(&mut self, hertz: f64) -> f64 {
        let is_noise = self.wave == Wave::Noise;
        let step = hertz * SAMPLE_SECONDS;
        let step = if is_noise { (step * NOISE_VALUES_PER_PERIOD).min(1.0) } else { step.min(0.25) };
        let phase = self.phase;
        let mut sample = match self.wave {
            Wave::Square => pulse(phase, step, 0.5),
            Wave::Pulse => pulse(phase, step, 0.25),
            Wave::Triangle => MAX_AMPLITUDE * triangle(phase),
            Wave::Saw => 1.4 * (2.0 * phase - 1.0 - edge_correction(phase, step)),
            Wave::Sine => 1.4 * sine(phase),
            Wave::Noise => self.noise.sample(phase < step),
        };
        self.phase = wrap(phase + step);
        for stage in &mut self.filter_stages {
            *stage += self.openness * (sample - *stage);
            sample = *stage;
        }
        sample
    }
}

struct Noise {
    /// The state of a xorshift generator, which is never 0.
    state: u32,
    value: f64,
    /// The recent average, which is taken away so that slow noise does not drift from zero.
    average: f64,
}

impl Noise {
    fn sample(&mut self, takes_new_value: bool) -> f64 {
        if takes_new_value {
            self.state ^= self.state << 13;
            self.state ^= self.state >> 17;
            self.state ^= self.state << 5;
            self.value = MAX_AMPLITUDE * (f64::from(self.state) / f64::from(1u32 << 31) - 1.0);
        }
        self.average += 0.006 * (self.value - self.average);
        (self.value - self.average).clamp(-MAX_AMPLITUDE, MAX_AMPLITUDE)
    }
}

/// Brings a phase from 0 to 2 back below 1.
fn wrap(phase: f64) -> f64 {
    if phase >= 1.0 { phase - 1.0 } else { phase }
}

fn pulse(phase: f64, step: f64, duty: f64) -> f64 {
    let level = if phase < duty { 1.0 } else { -1.0 };
    level + edge_correction(phase, step) - edge_correction(wrap(phase + 1.0 - duty), step) - (2.0 * duty - 1.0)
}

/// Rounds a jump in a wave over two samples (PolyBLEP). A sharp jump would add harsh tones to high notes.
fn edge_correction(phase: f64, step: f64) -> f64 {
    if phase < step {
        let after = 1.0 - phase / step;
        -after * after
    } else if phase > 1.0 - step {
        let before = 1.0 - (1.0 - phase) / step;
        before * before
    } else {
        0.0
    }
}

/// A triangle wave from -1 to 1, which starts at 0 and rises.
fn triangle(phase: f64) -> f64 {
    1.0 - 4.0 * (wrap(phase + 0.25) - 0.5).abs()
}

/// The sine of `phase` whole turns, for a phase from 0 to 1. It is a polynomial with an error below 0.0002.
pub fn sine(phase: f64) -> f64 {
    let x = triangle(phase);
    x * (1.570_32 - x * x * (0.642_11 - x * x * 0.071_79))
}
