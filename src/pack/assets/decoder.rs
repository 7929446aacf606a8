//! Decodes WAV, Ogg Vorbis, MP3 and FLAC a packet at a time, and says in plain words what is wrong with a file.

use std::io::{Cursor, ErrorKind};
use std::sync::Arc;

use symphonia::core::audio::SampleBuffer;
use symphonia::core::codecs;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatOptions, FormatReader};
use symphonia::core::io::MediaSourceStream;

use crate::{guard, limits};

const DAMAGED: &str = "it is damaged; copy or export it again";
const OTHER_FORMAT: &str = "its format is not supported; use WAV (PCM or ADPCM), Ogg Vorbis, MP3 or FLAC";

pub struct Decoder {
    format: Box<dyn FormatReader>,
    codec: Box<dyn codecs::Decoder>,
    track: u32,
    /// The sample rate, in samples per second.
    pub rate: usize,
    /// The number of samples according to the header of a WAV or FLAC file.
    pub declared_samples: Option<u64>,
}

impl Decoder {
    pub fn open(bytes: &Arc<[u8]>) -> Result<Decoder, String> {
        // Symphonia panics on some damaged headers, such as one with a sample rate of 0.
        guard::catch(|| Decoder::read_header(bytes)).unwrap_or_else(|_| Err("its header is damaged".to_owned()))
    }

    fn read_header(bytes: &Arc<[u8]>) -> Result<Decoder, String> {
        let declares_length = bytes.starts_with(b"RIFF") || bytes.starts_with(b"fLaC");
        let is_known = declares_length || bytes.starts_with(b"OggS") || bytes.starts_with(b"ID3");
        let unreadable = |error: Error| match error {
            _ if bytes.is_empty() => "the file is empty",
            Error::IoError(_) | Error::DecodeError(_) if is_known => DAMAGED,
            _ => OTHER_FORMAT,
        };
        let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes.clone())), Default::default());
        // Without this, the silence that pads an MP3 would be a gap in every loop.
        let options = FormatOptions { enable_gapless: true, ..FormatOptions::default() };
        let probed = symphonia::default::get_probe().format(&Default::default(), stream, &options, &Default::default());
        let format = probed.map_err(unreadable)?.format;
        let track = format.default_track().ok_or("it holds no sound")?;
        let params = &track.codec_params;
        let codec = symphonia::default::get_codecs().make(params, &Default::default()).map_err(unreadable)?;
        let rate = params.sample_rate.filter(|rate| (1_000..=192_000).contains(rate));
        let rate = rate.ok_or("its sample rate is not from 1,000 to 192,000")? as usize;
        // A program that writes to a pipe cannot know the length, and declares an impossibly large one.
        let declared_samples =
            params.n_frames.filter(|&frames| declares_length && frames <= 2 * limits::MAX_MEDIA_FILE_BYTES as u64);
        Ok(Decoder { track: track.id, format, codec, rate, declared_samples })
    }

    /// Appends the next packet to `mono`, as samples from -1 to 1. Returns false at the end of the file.
    pub fn read_packet(&mut self, mono: &mut Vec<f32>) -> Result<bool, String> {
        match guard::catch(|| self.decode(mono)) {
            Ok(Ok(())) => Ok(true),
            Ok(Err(Error::IoError(error))) if error.kind() == ErrorKind::UnexpectedEof => Ok(false),
            _ => Err(DAMAGED.to_owned()),
        }
    }

    fn decode(&mut self, mono: &mut Vec<f32>) -> Result<(), Error> {
        let packet = self.format.next_packet()?;
        if packet.track_id() != self.track {
            return Ok(());
        }
        let decoded = self.codec.decode(&packet)?;
        let channels = decoded.spec().channels.count().max(1);
        let mut buffer = SampleBuffer::<f32>::new(decoded.capacity() as u64, *decoded.spec());
        buffer.copy_interleaved_ref(decoded);
        let averages = buffer.samples().chunks(channels).map(|frame| frame.iter().sum::<f32>() / channels as f32);
        mono.extend(averages.map(|sample| if sample.is_finite() { sample.clamp(-1.0, 1.0) } else { 0.0 }));
        Ok(())
    }

    /// If a file that ended after `samples` is shorter than its header declares, returns the end of a warning for it.
    pub fn truncation(&self, samples: u64) -> Option<String> {
        let declared = self.declared_samples.filter(|&declared| samples < declared)?;
        Some(format!("is cut short: it has {samples} of the {declared} samples that its header gives"))
    }
}
