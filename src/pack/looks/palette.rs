//! The ruleset's `palette`, which gives a colour to each character of its text sprites.

use super::colour::Colour;
use crate::limits;
use crate::pack::load::Layers;
use crate::source::{Diagnostic, Fields, LayerId, Node, printable};

/// The character of a transparent pixel.
pub const TRANSPARENT: char = '.';

/// The palettes of all layers. They are kept apart, so that two mods can each use one character for a new colour.
pub struct Palette<'a> {
    layers: &'a Layers,
}

impl<'a> Palette<'a> {
    pub fn read(ruleset: &mut Fields, layers: &'a Layers) -> Palette<'a> {
        ruleset.get("palette", Node::entries);
        for entries in layers.iter().filter_map(|layer| Some(layer.ron.as_ref()?.entries_in("palette"))) {
            if let Some((_, node)) = entries.get(limits::MAX_PALETTE_COLOURS) {
                ruleset.report(node.span.error(format!("past the limit of {} colours", limits::MAX_PALETTE_COLOURS)));
            }
            for (key, node) in entries.iter().take(limits::MAX_PALETTE_COLOURS).filter(|(_, node)| !node.is_none()) {
                ruleset.report_if_err(read_character(key, node).and_then(|_| Colour::read(node)));
            }
        }
        Palette { layers }
    }

    /// The colour that `character` has in a sprite that the layer `author` wrote, if it has one.
    ///
    /// The character means the nearest entry that the author knew about. Only a layer that also knew about that entry
    /// can change its colour.
    pub fn colour(&self, character: char, author: LayerId) -> Result<Option<Colour>, Diagnostic> {
        let key = character.to_string();
        let entry_in = |layer: LayerId| self.layers[layer].ron.as_ref()?.get("palette")?.get(&key);
        let knows =
            |upper: LayerId, lower: LayerId| upper >= lower && self.layers[upper].builds_on(&self.layers[lower]);
        let mut with_entry = self.layers.indices().filter(|&layer| entry_in(layer).is_some());
        let Some(meant) = with_entry.clone().rfind(|&layer| knows(author, layer)) else { return Ok(None) };
        let latest = with_entry.rfind(|&layer| knows(layer, meant)).and_then(entry_in);
        latest.filter(|node| !node.is_none()).map(Colour::read).transpose()
    }

    /// Reads an entry of a sprite's own palette: a colour, or a character of the ruleset's palette.
    pub fn read_entry(&self, node: &Node) -> Result<Colour, Diagnostic> {
        match node.text().ok().and_then(only_character) {
            Some(TRANSPARENT) => Ok(Colour([0; 4])),
            Some(character) => {
                let missing = || node.span.error(format!("the ruleset's `palette` has no colour `{character}`"));
                self.colour(character, node.layer)?.ok_or_else(missing)
            }
            None => Colour::read(node),
        }
    }
}

/// Reads `key`, the key of `node` in a palette.
pub fn read_character(key: &str, node: &Node) -> Result<char, Diagnostic> {
    let cause = match only_character(key) {
        Some(TRANSPARENT) => "`.` is always transparent, so it cannot have a colour".to_owned(),
        Some(character) if character.is_whitespace() => "a space separates frames, so it cannot have a colour".into(),
        Some(character) => return Ok(character),
        None => format!("a colour's name must be one character, not `{}`", printable(key, 40)),
    };
    Err(node.key_span(key).error(cause))
}

fn only_character(text: &str) -> Option<char> {
    text.parse().ok()
}
