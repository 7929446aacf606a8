//! Lists the entries of the palette, in the order in which they get the number keys.

use std::cmp::Reverse;

use super::palette::{Ink, Palette};
use crate::pack::{BoardLayerId, Brush, Rules};
use crate::source::name_as_words;
use crate::world::KindId;

/// One entry of the palette.
pub struct Swatch {
    pub name: String,
    /// A few words that say what the entry is. They may be empty.
    pub about: String,
    /// All the characters that the swatch stands for. The first gives its picture.
    pub characters: Vec<char>,
    pub ink: Ink,
    pub group: SwatchGroup,
}

/// The parts of the palette, from its top to its bottom.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SwatchGroup {
    Player,
    Entity,
    /// A tile or a brush. Those of higher layers come first, so pick-ups come before walls and floors.
    Tile(Reverse<BoardLayerId>),
    /// Several kinds, of which the top one also has a simpler entry, as a box on a goal has.
    Combination,
    Empty,
    /// One piece of a brush, which is placed as it is.
    Piece,
}

/// A swatch for each brush and for each of the legend's entries. Synonyms share a swatch.
pub fn list_swatches(rules: &Rules) -> Vec<Swatch> {
    let palette = Palette::new(rules);
    let mut entries: Vec<Swatch> = Vec::new();
    for character in rules.map.characters() {
        match entries.iter_mut().find(|swatch| palette.are_synonyms(swatch.characters[0], character)) {
            Some(swatch) => swatch.characters.push(character),
            None => entries.push(legend_swatch(character, &palette)),
        }
    }
    let brushes = rules.editor.brushes.iter().enumerate().map(|(index, brush)| brush_swatch(index, brush, &palette));
    let mut swatches: Vec<Swatch> = brushes.chain(entries).collect();
    swatches.sort_by_key(|swatch| swatch.group);
    swatches
}

fn brush_swatch(index: usize, brush: &Brush, palette: &Palette) -> Swatch {
    let characters: Vec<char> = brush.pieces.iter().map(|&(character, _)| character).collect();
    let kind = palette.top_kind_of(characters[0]);
    Swatch {
        name: format!("{} brush", name_as_words(&brush.name)),
        about: about(kind, palette.rules).unwrap_or("Joins up as you draw").to_owned(),
        group: group_of_kind(kind, palette.rules),
        ink: Ink::Brush(index),
        characters,
    }
}

fn legend_swatch(character: char, palette: &Palette) -> Swatch {
    let (rules, kind) = (palette.rules, palette.top_kind_of(character));
    let is_simpler = |other: char| {
        palette.top_kind_of(other) == kind && palette.kinds_of(other).len() < palette.kinds_of(character).len()
    };
    let group = if palette.brush_of(character).is_some() {
        SwatchGroup::Piece
    } else if rules.map.characters().any(is_simpler) {
        SwatchGroup::Combination
    } else {
        group_of_kind(kind, rules)
    };
    let about = match group {
        SwatchGroup::Player => about(kind, rules).unwrap_or("The player starts here"),
        SwatchGroup::Entity | SwatchGroup::Tile(_) => about(kind, rules).unwrap_or_default(),
        SwatchGroup::Combination => "",
        SwatchGroup::Empty => "Clears the cell",
        SwatchGroup::Piece => "One piece, placed as it is",
    };
    let (name, ink) = (palette.name_of(character), Ink::Glyph(character));
    Swatch { name, about: about.to_owned(), characters: vec![character], ink, group }
}

fn group_of_kind(kind: Option<KindId>, rules: &Rules) -> SwatchGroup {
    match kind.map(|kind| &rules.kinds[kind]) {
        None => SwatchGroup::Empty,
        Some(kind) if kind.player.is_some() => SwatchGroup::Player,
        Some(kind) if kind.is_tile() => SwatchGroup::Tile(Reverse(kind.layer)),
        Some(_) => SwatchGroup::Entity,
    }
}

fn about(kind: Option<KindId>, rules: &Rules) -> Option<&str> {
    rules.editor.about.iter().find(|&&(other, _)| Some(other) == kind).map(|(_, text)| text.as_str())
}
