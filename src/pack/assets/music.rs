//! Loads a pack's music, which stays encoded in memory and is decoded as it plays.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::decoder::Decoder;
use super::sounds::SAMPLE_RATE;
use crate::limits;
use crate::pack::display::EventRules;
use crate::pack::load::PackFiles;
use crate::pack::ruleset::Rules;
use crate::source::{Diagnostic, Named, Report, Reported};
use crate::world::State;

/// How much of a tune `check` decodes. There must be a limit, because a small file can hold days of silence.
const MAX_CHECKED_SECONDS: usize = 1800;
/// After this many damaged packets in a row, a tune starts again.
const MAX_DAMAGED_PACKETS: usize = 64;

/// One piece of music, as the bytes of its file.
#[derive(Clone)]
pub struct Tune {
    path: Named,
    /// The file's name in messages.
    name: String,
    bytes: Arc<[u8]>,
    /// A hash of `bytes`, by which an unchanged tune keeps playing through a reload.
    hash: u64,
}

/// All the tunes of a ruleset.
pub struct Music(Vec<Tune>);

impl Music {
    pub fn load(files: &PackFiles, rules: &Rules, report: &mut Report) -> Result<Music, Reported> {
        let mut tunes: Vec<Tune> = Vec::new();
        let mut result = Ok(());
        for path in rules.presentation.events.iter().filter_map(|event| event.tune()) {
            if tunes.iter().any(|tune| tune.path.name == path.name) {
                continue;
            }
            match report.add_if_err(Tune::load(files, path).map_err(|error| error.or_span(Some(&path.span)))) {
                Ok(tune) => tunes.push(tune),
                Err(reported) => result = Err(reported),
            }
            if tunes.iter().map(|tune| tune.bytes.len()).sum::<usize>() > limits::MAX_MUSIC_BYTES_TOTAL {
                let max_mib = limits::MAX_MUSIC_BYTES_TOTAL / limits::MIB;
                let message = format!("the tunes are past the limit of {max_mib} MiB in all");
                return Err(report.add(path.span.error(message)));
            }
        }
        result.map(|()| Music(tunes))
    }

    /// The tune that should be playing in this state.
    pub fn tune_at(&self, state: &State, rules: &Rules) -> Option<&Tune> {
        self.tune_of(rules.presentation.music_event(state))
    }

    /// The tune that an event switches to.
    pub fn tune_of(&self, event: &EventRules) -> Option<&Tune> {
        let path = event.tune()?;
        self.0.iter().find(|tune| tune.path.name == path.name)
    }

    /// Decodes every tune to its end, and reports damage. Loading decodes only the first second.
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
pub struct TuneStream {
    tune: Tune,
    decoder: Decoder,
    /// Decoded samples that have not been played yet, at the file's own rate.
    samples: Vec<f32>,
    /// The playing position as an index into `samples`, multiplied by `SAMPLE_RATE` to keep its fraction.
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

    /// Decodes the next packet, skipping damaged ones, or starts again at the end. This cannot loop without producing
    /// samples, because loading checked the tune's first second.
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
        let before = (self.position / unit) as usize;
        let fraction = (self.position % unit) as f32 / SAMPLE_RATE as f32;
        self.position += self.decoder.rate as u64;
        Some(self.samples[before] * (1.0 - fraction) + self.samples[before + 1] * fraction)
    }
}
