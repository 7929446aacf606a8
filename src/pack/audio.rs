//! Decodes a pack's WAV and Ogg Vorbis files.

use std::io::{Cursor, ErrorKind};
use std::sync::Arc;

use index_vec::IndexVec;
use symphonia::core::audio::SampleBuffer;
use symphonia::core::errors::Error;
use symphonia::core::io::MediaSourceStream;

use super::files::Files;
use super::presentation::EventId;
use super::rules::Rules;
use crate::source::{Diagnostic, Named, Report, Reported};
use crate::{guard, limits};

pub const SAMPLE_RATE: usize = 44_100;

/// Mono samples at `SAMPLE_RATE`.
pub type Sound = Arc<[f32]>;

/// The sound of each event.
pub fn load_sounds(
    files: &Files,
    rules: &Rules,
    report: &mut Report,
) -> Result<IndexVec<EventId, Option<Sound>>, Reported> {
    let mut sounds = IndexVec::new();
    let mut samples = 0;
    let mut result = Ok(());
    for path in rules.presentation.events.iter().map(|event| event.sound.as_ref()) {
        let loaded = path.map(|path| load(files, path, report).map_err(|error| error.at(Some(&path.span))));
        let sound = report.add_if_err(loaded.transpose()).unwrap_or_else(|reported| {
            result = Err(reported);
            None
        });
        samples += sound.as_ref().map_or(0, |sound| sound.len());
        if samples > limits::SOUND_SECONDS_TOTAL * SAMPLE_RATE {
            let message = format!("the sounds are past the limit of {} seconds in all", limits::SOUND_SECONDS_TOTAL);
            return Err(report.add(Diagnostic::error(message).at(path.map(|path| &path.span))));
        }
        sounds.push(sound);
    }
    result.map(|()| sounds)
}

/// A file's samples, at its own rate.
struct Recording {
    mono: Vec<f32>,
    rate: usize,
    /// How many a WAV file's header says that it has.
    promised_samples: Option<u64>,
}

fn load(files: &Files, path: &Named, report: &mut Report) -> Result<Sound, Diagnostic> {
    let (name, bytes) = files.read_media(&path.name)?;
    // The decoder asserts on some damaged headers, such as a sample rate of 0.
    let decoded = guard::catch(|| decode_mono(bytes)).unwrap_or_else(|_| Err("its header is damaged".to_owned()));
    let recording = decoded.map_err(|cause| Diagnostic::error(format!("cannot play {name}: {cause}")))?;
    let samples = recording.mono.len() as u64;
    if let Some(promised) = recording.promised_samples.filter(|&promised| samples < promised) {
        let message = format!("{name} is cut short: it has {samples} of the {promised} samples that its header gives");
        report.add(path.span.warning(message).note("copy or export it again"));
    }
    Ok(resample(&recording))
}

fn resample(Recording { mono, rate, .. }: &Recording) -> Sound {
    let sample = |at: usize| mono.get(at).copied().filter(|sample| sample.is_finite()).unwrap_or(0.0).clamp(-1.0, 1.0);
    // A count of samples times a rate is past 32 bits within seconds.
    let old_rate = *rate as u64;
    let new_rate = SAMPLE_RATE as u64;
    let resampled = (0..mono.len() as u64 * new_rate / old_rate).map(|at| {
        let whole = (at * old_rate / new_rate) as usize;
        let part = (at * old_rate % new_rate) as f32 / SAMPLE_RATE as f32;
        sample(whole) * (1.0 - part) + sample(whole + 1) * part
    });
    resampled.collect()
}

fn decode_mono(bytes: Vec<u8>) -> Result<Recording, String> {
    let is_wav = bytes.starts_with(b"RIFF");
    let unreadable = |error: Error| format!("it is not a readable WAV or Ogg Vorbis file ({error})");
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let probed =
        symphonia::default::get_probe().format(&Default::default(), stream, &Default::default(), &Default::default());
    let mut format = probed.map_err(unreadable)?.format;
    let params = &format.default_track().ok_or("it holds no sound")?.codec_params;
    let rate = params.sample_rate.filter(|rate| (1_000..=192_000).contains(rate));
    let rate = rate.ok_or("its sample rate is not from 1,000 to 192,000")? as usize;
    // A program that writes to a pipe gives a length that no file here could have.
    let promised_samples = params.n_frames.filter(|&frames| is_wav && frames <= 8 * limits::MEDIA_FILE_BYTES as u64);
    let mut decoder = symphonia::default::get_codecs().make(params, &Default::default()).map_err(unreadable)?;
    let mut mono = Vec::new();
    loop {
        let packet = match format.next_packet() {
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                return Ok(Recording { mono, rate, promised_samples });
            }
            packet => packet.map_err(unreadable)?,
        };
        let decoded = decoder.decode(&packet).map_err(unreadable)?;
        let channels = decoded.spec().channels.count().max(1);
        let mut buffer = SampleBuffer::<f32>::new(decoded.capacity() as u64, *decoded.spec());
        buffer.copy_interleaved_ref(decoded);
        mono.extend(buffer.samples().chunks(channels).map(|frame| frame.iter().sum::<f32>() / channels as f32));
        if mono.len() > limits::SOUND_SECONDS * rate {
            return Err(format!("it is past the sound length limit of {} seconds", limits::SOUND_SECONDS));
        }
    }
}
