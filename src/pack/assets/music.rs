//! Loads a pack's music: its files, and the `tunes` that it writes as notes.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::music_file::{FileStream, MusicFile};
use super::sounds::{SampleStream, find_tune};
use crate::limits;
use crate::pack::audio::{AudioSource, Sequencer, WrittenTune};
use crate::pack::display::EventRules;
use crate::pack::load::PackFiles;
use crate::pack::ruleset::Rules;
use crate::source::{Diagnostic, Report, Reported};
use crate::world::State;

/// One piece of music.
#[derive(Clone)]
pub struct Tune {
    content: TuneContent,
    /// A hash of the content, by which an unchanged tune keeps playing through a reload.
    hash: u64,
}

#[derive(Clone)]
enum TuneContent {
    File(Arc<MusicFile>),
    Notes(Arc<WrittenTune>),
}

/// All the music that a ruleset plays, each piece with its path or name.
pub struct Music(Vec<(String, Tune)>);

impl Music {
    pub fn load(files: &PackFiles, rules: &Rules, report: &mut Report) -> Result<Music, Reported> {
        let mut music = Music(Vec::new());
        let mut result = Ok(());
        for source in rules.presentation.events.iter().filter_map(EventRules::tune) {
            if music.find(source).is_some() {
                continue;
            }
            match report.add_if_err(Tune::load(files, source, rules)) {
                Ok(tune) => music.0.push((source.name().name.clone(), tune)),
                Err(reported) => result = Err(reported),
            }
            if music.files().map(|file| file.bytes().len()).sum::<usize>() > limits::MAX_MUSIC_BYTES_TOTAL {
                let max_mib = limits::MAX_MUSIC_BYTES_TOTAL / limits::MIB;
                let message = format!("the tunes are past the limit of {max_mib} MiB in all");
                return Err(report.add(source.name().span.error(message)));
            }
        }
        result.map(|()| music)
    }

    /// The tune that should be playing in this state.
    pub fn tune_at(&self, state: &State, rules: &Rules) -> Option<&Tune> {
        self.tune_of(rules.presentation.music_event(state))
    }

    pub fn tune_of(&self, event: &EventRules) -> Option<&Tune> {
        self.find(event.tune()?)
    }

    /// Decodes every file to its end, and reports damage. Loading decodes only the first second.
    pub fn check(&self, report: &mut Report) {
        for file in self.files() {
            _ = report.add_if_err(file.check_to_the_end());
        }
    }

    fn find(&self, source: &AudioSource) -> Option<&Tune> {
        self.0.iter().find(|(name, _)| *name == source.name().name).map(|(_, tune)| tune)
    }

    fn files(&self) -> impl Iterator<Item = &MusicFile> {
        self.0.iter().filter_map(|(_, tune)| match &tune.content {
            TuneContent::File(file) => Some(&**file),
            TuneContent::Notes(_) => None,
        })
    }
}

impl Tune {
    fn load(files: &PackFiles, source: &AudioSource, rules: &Rules) -> Result<Tune, Diagnostic> {
        Ok(match source {
            AudioSource::File(path) => {
                let file = MusicFile::load(files, path, rules)?;
                Tune { hash: xxh3_64(file.bytes()), content: TuneContent::File(file.into()) }
            }
            AudioSource::Tune(name) => {
                let tune = find_tune(name, rules)?;
                Tune { hash: tune.content_hash(), content: TuneContent::Notes(tune) }
            }
        })
    }

    /// The length of one loop. It is unknown for a file, which would have to be decoded.
    pub fn sample_count(&self) -> Option<usize> {
        if let TuneContent::Notes(tune) = &self.content { Some(tune.sample_count()) } else { None }
    }
}

/// An iterator over a tune's mono samples at `SAMPLE_RATE`, which loops for ever.
pub struct TuneStream {
    hash: u64,
    samples: SampleStream,
}

impl TuneStream {
    pub fn open(tune: &Tune) -> Option<TuneStream> {
        let samples: SampleStream = match &tune.content {
            TuneContent::File(file) => Box::new(FileStream::open(file)?),
            TuneContent::Notes(tune) => Box::new(Sequencer::music(tune)),
        };
        Some(TuneStream { hash: tune.hash, samples })
    }

    pub fn plays(&self, tune: &Tune) -> bool {
        self.hash == tune.hash
    }
}

impl Iterator for TuneStream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.samples.next()
    }
}
