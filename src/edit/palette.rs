//! What can be painted, and which character results where layers meet. All of it follows from the legend.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::grid::{GAP, Grid};
use crate::pack::{Brush, Rules};
use crate::source::in_words;
use crate::world::{KindId, KindSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Glyph(char),
    /// By its place among the ruleset's brushes.
    Brush(usize),
    Eraser,
}

/// One entry of the palette.
pub struct Swatch {
    pub name: String,
    /// All that it stands for. The first gives its picture.
    pub characters: Vec<char>,
    pub ink: Ink,
}

/// For rules whose legend is not empty.
pub struct Palette<'a> {
    pub rules: &'a Rules,
    /// How often the level has each character, which decides between those that mean the same.
    uses: FxHashMap<char, usize>,
}

impl<'a> Palette<'a> {
    pub fn new(rules: &'a Rules) -> Palette<'a> {
        Palette { rules, uses: FxHashMap::default() }
    }

    /// It keeps to that level's spellings.
    pub fn for_level(rules: &'a Rules, grid: &Grid) -> Palette<'a> {
        let mut palette = Palette::new(rules);
        for (_, character) in grid.cells() {
            *palette.uses.entry(character).or_default() += 1;
        }
        palette
    }

    /// The brushes, and then the legend's entries. Those that mean the same share a swatch.
    pub fn swatches(&self) -> Vec<Swatch> {
        let brush = |(at, brush): (usize, &Brush)| Swatch {
            name: format!("{} brush", in_words(&brush.name)),
            characters: brush.pieces.iter().map(|&(character, _)| character).collect(),
            ink: Ink::Brush(at),
        };
        let mut entries: Vec<Swatch> = Vec::new();
        for &(character, _) in &self.rules.map.legend {
            let is_alike = |swatch: &&mut Swatch| self.are_alike(swatch.characters[0], character);
            match entries.iter_mut().find(is_alike) {
                Some(swatch) => swatch.characters.push(character),
                None => entries.push(Swatch {
                    name: self.name_of(character),
                    characters: vec![character],
                    ink: Ink::Glyph(character),
                }),
            }
        }
        self.rules.editor.brushes.iter().enumerate().map(brush).chain(entries).collect()
    }

    /// Such as "Crate on plate".
    pub fn name_of(&self, character: char) -> String {
        let Some(kinds) = self.rules.map.kinds_of(character) else { return "Unknown".to_owned() };
        let mut kinds: Vec<_> = kinds.iter().map(|&kind| &self.rules.kinds[kind]).collect();
        kinds.sort_by_key(|kind| Reverse(kind.layer));
        let names: Vec<&str> = kinds.iter().map(|kind| kind.name.as_str()).collect();
        if names.is_empty() { "Nothing".to_owned() } else { in_words(&names.join(" on ")) }
    }

    /// None for a character that the legend lacks.
    pub fn kinds_of(&self, character: char) -> &'a [KindId] {
        self.rules.map.kinds_of(character).unwrap_or_default()
    }

    pub fn set_of(&self, character: char) -> KindSet {
        self.kinds_of(character).iter().copied().collect()
    }

    pub fn knows(&self, character: char) -> bool {
        self.rules.map.glyph(character).is_some()
    }

    pub fn are_alike(&self, one: char, other: char) -> bool {
        one == other || self.knows(one) && self.knows(other) && self.kinds_of(one) == self.kinds_of(other)
    }

    /// The first brush that has this character.
    pub fn brush_with(&self, character: char) -> Option<usize> {
        self.rules.editor.brushes.iter().position(|brush| self.sides_in(brush, character).is_some())
    }

    /// `None` unless it is one of the brush's pieces.
    pub fn sides_in(&self, brush: &Brush, character: char) -> Option<usize> {
        let format = &self.rules.map;
        let (in_legend, _) = format.legend[usize::from(format.glyph(character)?)];
        brush.pieces.iter().find(|&&(piece, _)| piece == in_legend).map(|&(_, sides)| sides)
    }

    /// What short rows are made up with.
    pub fn filler(&self) -> char {
        if self.knows(' ') { ' ' } else { GAP }
    }

    /// An empty cell. In a legend that has none, it is the entry that most others build on, such as a floor.
    pub fn blank(&self) -> char {
        let builders = |character: char| self.glyphs().filter(|&other| self.is_part_of(character, other)).count();
        let max_built_on = self.glyphs().min_by_key(|&character| Reverse(builders(character))).unwrap_or(GAP);
        self.as_the_level_spells(max_built_on)
    }

    /// `painted`, over as much of `old` as the legend has a character for.
    pub fn combined(&self, old: char, painted: char) -> char {
        let wanted = self.set_of(painted);
        if self.are_alike(old, painted) {
            return old;
        }
        if wanted == KindSet::EMPTY {
            return self.as_the_level_spells(painted);
        }
        let allowed = wanted | self.set_of(old);
        let keeps_more = |&other: &char| {
            let kinds = self.set_of(other);
            kinds != wanted && self.is_part_of(painted, other) && kinds | allowed == allowed
        };
        let best = self.fullest(self.glyphs().filter(keeps_more)).unwrap_or(painted);
        if self.are_alike(old, best) { old } else { self.as_the_level_spells(best) }
    }

    /// Without its top layer.
    pub fn erased(&self, old: char) -> char {
        let top = self.kinds_of(old).iter().max_by_key(|&&kind| self.rules.kinds[kind].layer);
        match top {
            Some(&top) => self.without(old, KindSet::from(top)),
            None if self.knows(old) => old,
            None => self.blank(),
        }
    }

    /// As much of the rest of it as the legend has a character for.
    pub fn without(&self, old: char, kinds: KindSet) -> char {
        let is_left = |&other: &char| self.is_part_of(other, old) && !self.set_of(other).meets(kinds);
        self.fullest(self.glyphs().filter(is_left)).map_or_else(|| self.blank(), |rest| self.as_the_level_spells(rest))
    }

    fn glyphs(&self) -> impl Iterator<Item = char> {
        self.rules.map.legend.iter().map(|&(character, _)| character)
    }

    fn is_part_of(&self, part: char, whole: char) -> bool {
        self.set_of(part) | self.set_of(whole) == self.set_of(whole)
    }

    /// The first of those with the most kinds.
    fn fullest(&self, characters: impl Iterator<Item = char>) -> Option<char> {
        characters.min_by_key(|&character| Reverse(self.set_of(character).iter().count()))
    }

    fn as_the_level_spells(&self, character: char) -> char {
        let alike = self.glyphs().filter(|&other| self.are_alike(character, other));
        alike.min_by_key(|other| Reverse(self.uses.get(other))).unwrap_or(character)
    }
}
