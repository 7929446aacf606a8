//! A file of music, which stays encoded in memory and is decoded as it plays.

use std::sync::Arc;

use super::decoder::Decoder;
use super::sounds::read_audio_file;
use crate::pack::audio::SAMPLE_RATE;
use crate::pack::load::PackFiles;
use crate::pack::ruleset::Rules;
use crate::source::{Diagnostic, Named};

/// How much of a tune `check` decodes. There must be a limit, because a small file can hold days of silence.
const MAX_CHECKED_SECONDS: usize = 1800;
/// After this many damaged packets in a row, a tune starts again.
const MAX_DAMAGED_PACKETS: usize = 64;

#[derive(Clone)]
pub struct MusicFile {
    path: Named,
    /// The file's name in messages.
    name: String,
    bytes: Arc<[u8]>,
}

impl MusicFile {
    pub fn load(files: &PackFiles, path: &Named, rules: &Rules) -> Result<MusicFile, Diagnostic> {
        let (name, bytes) = read_audio_file(files, path, rules)?;
        let file = MusicFile { path: path.clone(), name, bytes: bytes.into() };
        let (decoder, samples) = file.decode_seconds(1)?;
        if samples < decoder.rate {
            return Err(file.cannot_play("it lasts under a second, which is too short to loop; play it as a `sound`"));
        }
        Ok(file)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Decodes the whole file, and reports damage. Loading decodes only the first second.
    pub fn check_to_the_end(&self) -> Result<(), Diagnostic> {
        let (decoder, samples) = self.decode_seconds(MAX_CHECKED_SECONDS)?;
        let reached_end = samples < MAX_CHECKED_SECONDS * decoder.rate;
        match decoder.truncation(samples as u64) {
            Some(truncation) if reached_end => Err(self.path.span.warning(format!("{} {truncation}", self.name))),
            _ => Ok(()),
        }
    }

    /// Decodes the first `seconds` of the tune, or all of a shorter one. Returns the decoder and the number of samples.
    fn decode_seconds(&self, seconds: usize) -> Result<(Decoder, usize), Diagnostic> {
        let mut decoder = Decoder::open(&self.bytes).map_err(|cause| self.cannot_play(&cause))?;
        let mut samples = 0;
        let mut packet = Vec::new();
        while samples < seconds * decoder.rate {
            let seconds_read = samples / decoder.rate;
            let damaged = |cause| self.cannot_play(&format!("after {seconds_read} seconds {cause}"));
            if !decoder.read_packet(&mut packet).map_err(damaged)? {
                break;
            }
            samples += std::mem::take(&mut packet).len();
        }
        Ok((decoder, samples))
    }

    fn cannot_play(&self, cause: &str) -> Diagnostic {
        self.path.span.error(format!("cannot play {}: {cause}", self.name))
    }
}

/// An iterator over a tune's mono samples at `SAMPLE_RATE`, which loops for ever.
pub struct FileStream {
    file: MusicFile,
    decoder: Decoder,
    /// Decoded samples that have not been played yet, at the file's own rate.
    samples: Vec<f32>,
    /// The playing position as an index into `samples`, multiplied by `SAMPLE_RATE` to keep its fraction.
    position: u64,
}

impl FileStream {
    pub fn open(file: &MusicFile) -> Option<FileStream> {
        let decoder = Decoder::open(&file.bytes).ok()?;
        Some(FileStream { file: file.clone(), decoder, samples: Vec::new(), position: 0 })
    }

    /// Decodes the next packet, skipping damaged ones, or starts again at the end. This cannot loop without producing
    /// samples, because loading checked the tune's first second.
    fn decode_more(&mut self) -> Option<()> {
        let mut outcomes = (0..MAX_DAMAGED_PACKETS).map(|_| self.decoder.read_packet(&mut self.samples));
        if outcomes.find_map(Result::ok) != Some(true) {
            self.decoder = Decoder::open(&self.file.bytes).ok()?;
        }
        Some(())
    }
}

impl Iterator for FileStream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let unit = SAMPLE_RATE as u64;
        while self.position / unit + 1 >= self.samples.len() as u64 {
            let played = self.samples.len().saturating_sub(1);
            self.samples.drain(..played);
            self.position -= played as u64 * unit;
            self.decode_more()?;
        }
        let before = (self.position / unit) as usize;
        let fraction = (self.position % unit) as f32 / SAMPLE_RATE as f32;
        self.position += self.decoder.rate as u64;
        Some(self.samples[before] * (1.0 - fraction) + self.samples[before + 1] * fraction)
    }
}
