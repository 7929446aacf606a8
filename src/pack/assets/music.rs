//! A pack's tunes, which are held as they are in their files and decoded as they play.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::decoder::Decoder;
use super::sounds::SAMPLE_RATE;
use crate::limits;
use crate::pack::load::PackFiles;
use crate::pack::ruleset::Rules;
use crate::source::{Diagnostic, Named, Report, Reported};
use crate::world::State;

/// A file of silence can pack days into a few bytes.
const MAX_CHECKED_SECONDS: usize = 1800;
/// So many damaged packets in a row end a tune.
const MAX_DAMAGED_PACKETS: usize = 64;

#[derive(Clone)]
pub struct Tune {
    path: Named,
    /// In messages.
    name: String,
    bytes: Arc<[u8]>,
    /// Of the bytes, so that a tune plays on through a reload.
    hash: u64,
}

pub struct Music(Vec<Tune>);

impl Music {
    pub fn load(files: &PackFiles, rules: &Rules, report: &mut Report) -> Result<Music, Reported> {
        let mut tunes: Vec<Tune> = Vec::new();
        let mut result = Ok(());
        for path in rules.presentation.events.iter().filter_map(|event| event.tune()) {
            if tunes.iter().any(|tune| tune.path.name == path.name) {
                continue;
            }
            match report.add_if_err(Tune::load(files, path).map_err(|error| error.at(Some(&path.span)))) {
                Ok(tune) => tunes.push(tune),
                Err(reported) => result = Err(reported),
            }
            if tunes.iter().map(|tune| tune.bytes.len()).sum::<usize>() > limits::MUSIC_BYTES_TOTAL {
                let most = limits::MUSIC_BYTES_TOTAL / limits::MIB;
                return Err(report.add(path.span.error(format!("the tunes are past the limit of {most} MiB in all"))));
            }
        }
        result.map(|()| Music(tunes))
    }

    /// The one that belongs to this moment of a game.
    pub fn tune_at(&self, state: &State, rules: &Rules) -> Option<&Tune> {
        let path = rules.presentation.music_event(state).tune()?;
        self.0.iter().find(|tune| tune.path.name == path.name)
    }

    /// Decodes every tune to its end, which loading does not.
    pub fn check(&self, report: &mut Report) {
        for tune in &self.0 {
            _ = report.add_if_err(tune.check_to_the_end());
        }
    }
}

impl Tune {
    fn load(files: &PackFiles, path: &Named) -> Result<Tune, Diagnostic> {
        let (name, bytes) = files.read_media(&path.name)?;
        let tune = Tune { path: path.clone(), name, hash: xxh3_64(&bytes), bytes: bytes.into() };
        let (decoder, samples) = tune.decode_seconds(1)?;
        if samples < decoder.rate {
            return Err(tune.cannot_play("it lasts under a second, which is too short to loop; play it as a `sound`"));
        }
        Ok(tune)
    }

    fn check_to_the_end(&self) -> Result<(), Diagnostic> {
        let (decoder, samples) = self.decode_seconds(MAX_CHECKED_SECONDS)?;
        match decoder.shortfall(samples as u64).filter(|_| samples < MAX_CHECKED_SECONDS * decoder.rate) {
            Some(shortfall) => Err(self.path.span.warning(format!("{} {shortfall}", self.name))),
            None => Ok(()),
        }
    }

    /// Also gives the number of samples, which is lower if it ends sooner.
    fn decode_seconds(&self, seconds: usize) -> Result<(Decoder, usize), Diagnostic> {
        let mut decoder = Decoder::open(&self.bytes).map_err(|cause| self.cannot_play(&cause))?;
        let mut samples = 0;
        let mut packet = Vec::new();
        while samples < seconds * decoder.rate {
            match decoder.read_packet(&mut packet) {
                Ok(true) => samples += std::mem::take(&mut packet).len(),
                Ok(false) => break,
                Err(cause) => {
                    return Err(self.cannot_play(&format!("after {} seconds {cause}", samples / decoder.rate)));
                }
            }
        }
        Ok((decoder, samples))
    }

    fn cannot_play(&self, cause: &str) -> Diagnostic {
        self.path.span.error(format!("cannot play {}: {cause}", self.name))
    }
}

/// A tune's mono samples at `SAMPLE_RATE`, round and round.
pub struct TuneStream {
    tune: Tune,
    decoder: Decoder,
    /// At the file's own rate, and not yet played.
    samples: Vec<f32>,
    /// The place in `samples`, times `SAMPLE_RATE`.
    position: u64,
}

impl TuneStream {
    pub fn open(tune: &Tune) -> Option<TuneStream> {
        let decoder = Decoder::open(&tune.bytes).ok()?;
        Some(TuneStream { tune: tune.clone(), decoder, samples: Vec::new(), position: 0 })
    }

    pub fn plays(&self, tune: &Tune) -> bool {
        self.tune.hash == tune.hash
    }

    /// Passes over damage. Loading has made sure that a tune begins with some sound.
    fn decode_more(&mut self) -> Option<()> {
        let mut outcomes = (0..MAX_DAMAGED_PACKETS).map(|_| self.decoder.read_packet(&mut self.samples));
        if outcomes.find_map(Result::ok) != Some(true) {
            self.decoder = Decoder::open(&self.tune.bytes).ok()?;
        }
        Some(())
    }
}

impl Iterator for TuneStream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let unit = SAMPLE_RATE as u64;
        while self.position / unit + 1 >= self.samples.len() as u64 {
            let played = self.samples.len().saturating_sub(1);
            self.samples.drain(..played);
            self.position -= played as u64 * unit;
            self.decode_more()?;
        }
        let whole = (self.position / unit) as usize;
        let part = (self.position % unit) as f32 / SAMPLE_RATE as f32;
        self.position += self.decoder.rate as u64;
        Some(self.samples[whole] * (1.0 - part) + self.samples[whole + 1] * part)
    }
}
