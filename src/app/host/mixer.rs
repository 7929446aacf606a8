//! Mixes the sounds and the music into one stream of samples.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::pack::{SampleStream, Sound, Tune, TuneStream};

const MAX_VOICES: usize = 16;

/// A handle to the sound state. The main thread and the sound device's thread each hold a clone.
#[derive(Clone, Default)]
pub struct Mixer {
    voices: Arc<Mutex<Voices>>,
    /// The music's decoder. Only the sound device's thread locks it, so decoding never delays a frame.
    stream: Arc<Mutex<Option<TuneStream>>>,
}

#[derive(Default)]
struct Voices {
    playing: Vec<PlayingSound>,
    gain: f32,
    music: MusicState,
}

struct PlayingSound {
    sound: Sound,
    samples: SampleStream,
    /// The index of the next sample.
    position: usize,
    length: usize,
}

#[derive(Clone, Default)]
struct MusicState {
    tune: Option<Tune>,
    is_paused: bool,
    gain: f32,
}

impl Mixer {
    fn voices(&self) -> MutexGuard<'_, Voices> {
        self.voices.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sets the master volume, from 0 to 100.
    pub fn set_volume(&self, volume: i64, muted: bool) {
        self.voices().gain = if muted { 0.0 } else { gain_of(volume) };
    }

    /// Sets the music's volume relative to the master volume, from 0 to 100.
    pub fn set_music_volume(&self, volume: i64) {
        self.voices().music.gain = gain_of(volume);
    }

    /// Sets the music. If `tune` is already playing, it continues without restarting.
    pub fn set_music(&self, tune: Option<&Tune>, is_paused: bool) {
        let music = &mut self.voices().music;
        music.tune = tune.cloned();
        music.is_paused = is_paused;
    }

    pub fn play(&self, sound: &Sound) {
        let playing = &mut self.voices().playing;
        // Fast forward can start one sound many times in a frame, which would only be louder.
        if playing.iter().any(|other| other.position == 0 && other.sound.is(sound)) {
            return;
        }
        if playing.len() == MAX_VOICES {
            playing.remove(0);
        }
        let (samples, length) = (sound.samples(), sound.sample_count());
        playing.push(PlayingSound { sound: sound.clone(), samples, position: 0, length });
    }

    pub fn silence(&self) {
        self.voices().playing.clear();
        self.set_music(None, false);
    }

    /// Fills a buffer of mono samples.
    pub fn mix(&self, out: &mut [f32]) {
        out.fill(0.0);
        self.add_music(out);
        let voices = &mut *self.voices();
        for PlayingSound { samples, position, .. } in &mut voices.playing {
            out.iter_mut().zip(samples).for_each(|(sum, sample)| *sum += sample);
            *position += out.len();
        }
        voices.playing.retain(|playing| playing.position < playing.length);
        out.iter_mut().for_each(|sum| *sum = (*sum * voices.gain).clamp(-1.0, 1.0));
    }

    fn add_music(&self, out: &mut [f32]) {
        let MusicState { tune, is_paused, gain } = self.voices().music.clone();
        let stream = &mut *self.stream.lock().unwrap_or_else(PoisonError::into_inner);
        if !stream.as_ref().zip(tune.as_ref()).is_some_and(|(stream, tune)| stream.plays(tune)) {
            *stream = tune.as_ref().and_then(TuneStream::open);
        }
        if let Some(stream) = stream
            && !is_paused
        {
            out.iter_mut().zip(stream).for_each(|(sum, sample)| *sum += sample * gain);
        }
    }
}

/// Converts a volume from 0 to 100 to a gain. Squaring makes equal steps in volume sound about equal.
fn gain_of(volume: i64) -> f32 {
    (volume as f32 / 100.0).powi(2)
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
        mixer.play(&Sound::Recorded([0.25, 0.5, 0.75, 0.125].into()));
        assert_eq!(mixed(&mixer, 1), [0.25]);
        mixer.play(&Sound::Recorded([-0.25, 0.75].into()));
        assert_eq!(mixed(&mixer, 4), [0.25, 1.0, 0.125, 0.0]);
        assert_eq!(mixed(&mixer, 2), [0.0, 0.0]);
    }

    #[test]
    fn volume_scales_and_mute_silences_without_stopping_time() {
        let mixer = Mixer::default();
        mixer.play(&Sound::Recorded([1.0, 0.5, 0.25].into()));
        mixer.set_volume(50, false);
        assert_eq!(mixed(&mixer, 1), [0.25]);
        mixer.set_volume(50, true);
        assert_eq!(mixed(&mixer, 1), [0.0]);
        mixer.set_volume(100, false);
        assert_eq!(mixed(&mixer, 1), [0.25]);
    }
}
