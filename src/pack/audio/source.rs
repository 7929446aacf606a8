//! Reads the value of a `sound` or `music` field.

use super::made_sound::MadeSound;
use crate::pack::load::resource_at;
use crate::source::{Diagnostic, Fields, Named, Node, NodeData};

/// Audio that is named by a text, and can be either a sound or music.
#[derive(Debug)]
pub enum AudioSource {
    File(Named),
    /// An entry of the ruleset's `tunes`.
    Tune(Named),
}

#[derive(Debug)]
pub enum SoundSource {
    Named(AudioSource),
    Made(Box<MadeSound>),
}

impl AudioSource {
    /// Reads the name of a tune or the path of a file. A higher layer's new tune cannot take the place of a file.
    pub fn read(node: &Node, ruleset: &Node) -> Result<AudioSource, Diagnostic> {
        let written = node.text()?;
        match ruleset.get("tunes").and_then(|tunes| tunes.get_present(written)) {
            Some(tune) if tune.layer <= node.layer => node.named().map(AudioSource::Tune),
            _ => resource_at(written, node).map(AudioSource::File),
        }
    }

    /// The file's path or the tune's name. The two cannot be equal, because only a path has a slash.
    pub fn name(&self) -> &Named {
        let (AudioSource::File(name) | AudioSource::Tune(name)) = self;
        name
    }

    pub fn file(&self) -> Option<&Named> {
        if let AudioSource::File(path) = self { Some(path) } else { None }
    }
}

impl SoundSource {
    /// Reads the field `sound`. `ruleset` is the merged RON of all layers.
    pub fn read(fields: &mut Fields, ruleset: &Node) -> Option<SoundSource> {
        let node = fields.get("sound", Ok)?;
        fields.report_if_err(match node.data {
            NodeData::Table(_) => Ok(SoundSource::Made(Box::new(fields.nested(node, MadeSound::read)))),
            NodeData::Text(_) => AudioSource::read(node, ruleset).map(SoundSource::Named),
            _ => Err(node.expected("a file, the name of a tune, or a sound such as `(make: \"coin\")`")),
        })
    }

    pub fn named(&self) -> Option<&AudioSource> {
        if let SoundSource::Named(source) = self { Some(source) } else { None }
    }
}
