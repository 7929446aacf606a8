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
use crate::source::{Diagnostic, Report, Reported};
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
        let loaded = path.map(|path| load(files, &path.name).map_err(|error| error.at(Some(&path.span))));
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

fn load(files: &Files, path: &str) -> Result<Sound, Diagnostic> {
    let source = &files.find(path)?.source;
    let bytes = source.read_bytes(path, limits::MEDIA_FILE_BYTES)?;
    decode(bytes).map_err(|cause| Diagnostic::error(format!("cannot play {}: {cause}", source.name_of(path))))
}

fn decode(bytes: Vec<u8>) -> Result<Sound, String> {
    // The decoder asserts on some damaged headers, such as a sample rate of 0.
    let (mono, rate) = guard::catch(|| decode_mono(bytes)).map_err(|_| "its header is damaged".to_owned())??;
    let sample = |at: usize| mono.get(at).copied().filter(|sample| sample.is_finite()).unwrap_or(0.0).clamp(-1.0, 1.0);
    let resampled = (0..mono.len() * SAMPLE_RATE / rate).map(|at| {
        let whole = at * rate / SAMPLE_RATE;
        let part = (at * rate % SAMPLE_RATE) as f32 / SAMPLE_RATE as f32;
        sample(whole) * (1.0 - part) + sample(whole + 1) * part
    });
    Ok(resampled.collect())
}

fn decode_mono(bytes: Vec<u8>) -> Result<(Vec<f32>, usize), String> {
    let unreadable = |error: Error| format!("it is not a readable WAV or Ogg Vorbis file ({error})");
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let probed =
        symphonia::default::get_probe().format(&Default::default(), stream, &Default::default(), &Default::default());
    let mut format = probed.map_err(unreadable)?.format;
    let params = &format.default_track().ok_or("it holds no sound")?.codec_params;
    let rate = params.sample_rate.filter(|rate| (1_000..=192_000).contains(rate));
    let rate = rate.ok_or("its sample rate is not from 1,000 to 192,000")? as usize;
    let mut decoder = symphonia::default::get_codecs().make(params, &Default::default()).map_err(unreadable)?;
    let mut mono = Vec::new();
    loop {
        let packet = match format.next_packet() {
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => return Ok((mono, rate)),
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
