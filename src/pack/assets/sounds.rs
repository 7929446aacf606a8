//! Loads a pack's sound effects, which are short enough to decode completely.

use std::sync::Arc;

use index_vec::IndexVec;

use super::decoder::Decoder;
use crate::limits;
use crate::pack::display::EventId;
use crate::pack::load::PackFiles;
use crate::pack::ruleset::Rules;
use crate::source::{Diagnostic, Named, Report, Reported};

pub const SAMPLE_RATE: usize = 44_100;

/// Mono samples at `SAMPLE_RATE`.
pub type Sound = Arc<[f32]>;

/// Loads the sound of each event that has one.
pub fn load_sounds(
    files: &PackFiles,
    rules: &Rules,
    report: &mut Report,
) -> Result<IndexVec<EventId, Option<Sound>>, Reported> {
    let mut sounds = IndexVec::new();
    let mut samples = 0;
    let mut has_failed = false;
    for path in rules.presentation.events.iter().map(|event| event.sound.as_ref()) {
        let loaded = path.map(|path| load(files, path, report).map_err(|error| error.or_span(Some(&path.span))));
        let sound = report.add_if_err(loaded.transpose());
        has_failed |= sound.is_err();
        let sound = sound.unwrap_or_default();
        samples += sound.as_ref().map_or(0, |sound| sound.len());
        if samples > limits::MAX_SOUND_SECONDS_TOTAL * SAMPLE_RATE {
            let message =
                format!("the sounds are past the limit of {} seconds in all", limits::MAX_SOUND_SECONDS_TOTAL);
            return Err(report.add(Diagnostic::error(message).or_span(path.map(|path| &path.span))));
        }
        sounds.push(sound);
    }
    if has_failed { Err(Reported) } else { Ok(sounds) }
}

fn load(files: &PackFiles, path: &Named, report: &mut Report) -> Result<Sound, Diagnostic> {
    let (name, bytes) = files.read_media(&path.name)?;
    let cannot_play = |cause: String| Diagnostic::error(format!("cannot play {name}: {cause}"));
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
    Ok(resample(&mono, decoder.rate))
}

fn resample(mono: &[f32], rate: usize) -> Sound {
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
