//! Finds, decodes and merges a pack's files into immutable data and script text, or into diagnostics.

mod advice;
mod audio;
mod diagnostic;
mod files;
mod hud;
mod images;
mod keys;
mod kinds;
mod levels;
mod looks;
mod manifest;
mod map;
mod names;
mod node;
mod presentation;
mod reader;
mod rules;
pub mod runs;
mod settings;
mod setup;
mod stack;
pub mod text;

pub use advice::{advise, words_used_elsewhere};
pub use audio::{SAMPLE_RATE, Sound, load_sounds};
pub use diagnostic::{Diagnostic, Report, Reported, Source, Span, printable};
pub use files::{Files, PACK_FOLDERS, Root, bundled_files, resource_path};
pub use hud::{Align, HudContent, HudItem, Piece};
pub use images::{Image, Images};
pub use keys::{Command, Key};
pub use kinds::{Kind, Kinds, Reaction};
pub use looks::{Colour, ImageId, Label, Look};
pub use manifest::{Manifest, ModStamp};
pub use map::Map;
pub use names::{nearest, place_among, suggestion, unknown};
pub use node::{Data, Node};
pub use presentation::{EventId, Presentation};
pub use reader::{Fields, Named, Read, identifier};
pub use rules::{Clock, Number, Resolve, Rules};
pub use settings::{Setting, SettingType, SettingValue};
pub use setup::{Choices, MapChoice, Setup};
pub use stack::Layer;

/// The newest format of rulesets, manifests and scenarios that this version reads.
pub const FORMAT: i64 = 1;

pub fn format_number(node: &Node) -> Read<i64> {
    match node.whole(1..=i64::MAX)? {
        format if format > FORMAT => {
            Err(node.span.error(format!("format {format} needs a newer Gridling; this one reads format {FORMAT}")))
        }
        format => Ok(format),
    }
}

#[cfg(test)]
mod tests;
