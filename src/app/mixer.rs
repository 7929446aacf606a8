//! Adds the sounds that are playing into one stream of samples.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::pack::Sound;

const MOST_VOICES: usize = 16;

/// Shared between the window and the sound device's thread.
#[derive(Clone, Default)]
pub struct Mixer(Arc<Mutex<Voices>>);

#[derive(Default)]
struct Voices {
    /// Each sound with how far it has got.
    playing: Vec<(Sound, usize)>,
    gain: f32,
}

impl Mixer {
    fn voices(&self) -> MutexGuard<'_, Voices> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `volume` runs from 0 to 100. Squaring it makes equal steps sound about equal.
    pub fn set_volume(&self, volume: i64, muted: bool) {
        self.voices().gain = if muted { 0.0 } else { (volume as f32 / 100.0).powi(2) };
    }

    pub fn play(&self, sound: &Sound) {
        let playing = &mut self.voices().playing;
        // Fast forward can start one sound many times in a frame, which would only be louder.
        if playing.iter().any(|(other, at)| *at == 0 && Arc::ptr_eq(other, sound)) {
            return;
        }
        if playing.len() == MOST_VOICES {
            playing.remove(0);
        }
        playing.push((sound.clone(), 0));
    }

    pub fn silence(&self) {
        self.voices().playing.clear();
    }

    /// Fills a buffer of mono samples.
    pub fn mix(&self, out: &mut [f32]) {
        let voices = &mut *self.voices();
        out.fill(0.0);
        for (sound, at) in &mut voices.playing {
            out.iter_mut().zip(&sound[*at..]).for_each(|(sum, sample)| *sum += sample);
            *at += out.len();
        }
        voices.playing.retain(|(sound, at)| *at < sound.len());
        out.iter_mut().for_each(|sum| *sum = (*sum * voices.gain).clamp(-1.0, 1.0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mixed(mixer: &Mixer, samples: usize) -> Vec<f32> {
        let mut out = vec![9.0; samples];
        mixer.mix(&mut out);
        out
    }

    #[test]
    fn sounds_add_up_across_buffers_and_clip() {
        let mixer = Mixer::default();
        mixer.set_volume(100, false);
        mixer.play(&Sound::from([0.25, 0.5, 0.75, 0.125]));
        assert_eq!(mixed(&mixer, 1), [0.25]);
        mixer.play(&Sound::from([-0.25, 0.75]));
        assert_eq!(mixed(&mixer, 4), [0.25, 1.0, 0.125, 0.0]);
        assert_eq!(mixed(&mixer, 2), [0.0, 0.0]);
    }

    #[test]
    fn volume_scales_and_mute_silences_without_stopping_time() {
        let mixer = Mixer::default();
        mixer.play(&Sound::from([1.0, 0.5, 0.25]));
        mixer.set_volume(50, false);
        assert_eq!(mixed(&mixer, 1), [0.25]);
        mixer.set_volume(50, true);
        assert_eq!(mixed(&mixer, 1), [0.0]);
        mixer.set_volume(100, false);
        assert_eq!(mixed(&mixer, 1), [0.25]);
    }
}
