//! Loads a pack's sound effects. Files are decoded completely, and other sounds are synthesised as they play.

use std::sync::Arc;

use index_vec::IndexVec;

use super::decoder::Decoder;
use crate::limits;
use crate::pack::audio::{
    AudioSource, SAMPLE_RATE, Sequencer, SoundSource, Tone, TonePlayer, WrittenTune, preset_names,
};
use crate::pack::display::EventId;
use crate::pack::load::PackFiles;
use crate::pack::ruleset::Rules;
use crate::source::{Diagnostic, Named, Report, Reported, unknown_name};

#[derive(Clone)]
pub enum Sound {
    /// Mono samples at `SAMPLE_RATE`.
    Recorded(Arc<[f32]>),
    Made(Arc<Tone>),
    /// A tune that plays once.
    Jingle(Arc<WrittenTune>),
}

/// The mono samples of a sound or a piece of music, at `SAMPLE_RATE`.
pub type SampleStream = Box<dyn Iterator<Item = f32> + Send>;

impl Sound {
    pub fn samples(&self) -> SampleStream {
        match self.clone() {
            Sound::Recorded(samples) => Box::new((0..samples.len()).map(move |index| samples[index])),
            Sound::Made(tone) => Box::new(TonePlayer::new(Tone::clone(&tone))),
            Sound::Jingle(tune) => Box::new(Sequencer::jingle(&tune)),
        }
    }

    pub fn sample_count(&self) -> usize {
        match self {
            Sound::Recorded(samples) => samples.len(),
            Sound::Made(tone) => tone.sample_count(),
            Sound::Jingle(tune) => tune.sample_count(),
        }
    }

    /// Whether the two are clones of one sound.
    pub fn is(&self, other: &Sound) -> bool {
        match (self, other) {
            (Sound::Recorded(one), Sound::Recorded(other)) => Arc::ptr_eq(one, other),
            (Sound::Made(one), Sound::Made(other)) => Arc::ptr_eq(one, other),
            (Sound::Jingle(one), Sound::Jingle(other)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }
}

/// Loads the sound of each event that has one.
pub fn load_sounds(
    files: &PackFiles,
    rules: &Rules,
    report: &mut Report,
) -> Result<IndexVec<EventId, Option<Sound>>, Reported> {
    let mut sounds = IndexVec::new();
    let mut samples = 0;
    let mut has_failed = false;
    for source in rules.presentation.events.iter().map(|event| event.sound.as_ref()) {
        let loaded = source.map(|source| match source {
            SoundSource::Made(made) => Ok(Sound::Made(made.tone.clone().into())),
            SoundSource::Named(AudioSource::Tune(name)) => jingle(name, rules),
            SoundSource::Named(AudioSource::File(path)) => load(files, path, rules, report),
        });
        let sound = report.add_if_err(loaded.transpose());
        has_failed |= sound.is_err();
        let sound = sound.unwrap_or_default();
        if let Some(Sound::Recorded(recorded)) = &sound {
            samples += recorded.len();
        }
        if samples > limits::MAX_SOUND_SECONDS_TOTAL * SAMPLE_RATE {
            let message =
                format!("the sounds are past the limit of {} seconds in all", limits::MAX_SOUND_SECONDS_TOTAL);
            let span = source.and_then(SoundSource::named).map(|source| &source.name().span);
            return Err(report.add(Diagnostic::error(message).or_span(span)));
        }
        sounds.push(sound);
    }
    if has_failed { Err(Reported) } else { Ok(sounds) }
}

fn jingle(name: &Named, rules: &Rules) -> Result<Sound, Diagnostic> {
    let tune = find_tune(name, rules)?;
    if tune.sample_count() > limits::MAX_SOUND_SECONDS * SAMPLE_RATE {
        let message = format!("this tune is past the sound length limit of {} seconds", limits::MAX_SOUND_SECONDS);
        return Err(name.span.error(message).note("a longer tune plays as the event's `music`"));
    }
    Ok(Sound::Jingle(tune))
}

pub fn find_tune(name: &Named, rules: &Rules) -> Result<Arc<WrittenTune>, Diagnostic> {
    let known = rules.presentation.tunes.iter().map(|tune| tune.name.name.as_str());
    let unknown = || name.span.error(unknown_name("tune", &name.name, known));
    rules.presentation.tune(&name.name).cloned().ok_or_else(unknown)
}

/// Reads an audio file, and returns its name for messages with its bytes. If it is missing and has no folder or
/// extension, a tune or a preset was probably meant.
pub fn read_audio_file(files: &PackFiles, path: &Named, rules: &Rules) -> Result<(String, Vec<u8>), Diagnostic> {
    files.read_media(&path.name).map_err(|error| {
        let written = path.name.strip_prefix("resources/").filter(|written| !written.contains(['.', '/']));
        let as_tune = written.map(|name| find_tune(&Named { name: name.to_owned(), span: path.span.clone() }, rules));
        match (as_tune, written.filter(|written| preset_names().any(|preset| preset == *written))) {
            (Some(Err(unknown)), Some(preset)) => unknown.note(format!("for the preset, write `(make: {preset:?})`")),
            (Some(Err(unknown)), None) => unknown.note("declare it in `tunes`, or name a file with its extension"),
            _ => error.or_span(Some(&path.span)),
        }
    })
}

fn load(files: &PackFiles, path: &Named, rules: &Rules, report: &mut Report) -> Result<Sound, Diagnostic> {
    let (name, bytes) = read_audio_file(files, path, rules)?;
    let cannot_play = |cause: String| path.span.error(format!("cannot play {name}: {cause}"));
    let mut decoder = Decoder::open(&bytes.into()).map_err(cannot_play)?;
    let mut mono = Vec::new();
    while decoder.read_packet(&mut mono).map_err(cannot_play)? {
        if mono.len() > limits::MAX_SOUND_SECONDS * decoder.rate {
            let too_long = format!("it is past the sound length limit of {} seconds", limits::MAX_SOUND_SECONDS);
            return Err(cannot_play(too_long).note("a tune of any length plays as the event's `music`"));
        }
    }
    if let Some(truncation) = decoder.truncation(mono.len() as u64) {
        report.add(path.span.warning(format!("{name} {truncation}")).note("copy or export it again"));
    }
    Ok(Sound::Recorded(resample(&mono, decoder.rate)))
}

fn resample(mono: &[f32], rate: usize) -> Arc<[f32]> {
    let sample = |index: usize| mono.get(index).copied().unwrap_or(0.0);
    // 64 bits are needed: a sample count times a rate overflows 32 bits within seconds.
    let old_rate = rate as u64;
    let new_rate = SAMPLE_RATE as u64;
    let resampled = (0..mono.len() as u64 * new_rate / old_rate).map(|index| {
        let before = (index * old_rate / new_rate) as usize;
        let fraction = (index * old_rate % new_rate) as f32 / SAMPLE_RATE as f32;
        sample(before) * (1.0 - fraction) + sample(before + 1) * fraction
    });
    resampled.collect()
}
