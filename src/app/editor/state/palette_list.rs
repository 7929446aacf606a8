//! The swatches from which the user chooses what to paint, and their pictures.

use crate::edit::{EditorAssets, Ink, Palette, Swatch, list_swatches};
use crate::pack::{Colour, Image};
use crate::view::{DrawList, Rasteriser, Rect, Surface};

/// The width and height at which pictures are compared, to find those that look alike.
const COMPARED_SIZE: i32 = 32;

pub struct PaletteList {
    swatches: Vec<Swatch>,
    lookalikes: Vec<char>,
}

impl PaletteList {
    pub fn new(assets: &EditorAssets) -> PaletteList {
        let swatches = list_swatches(assets.rules());
        let lookalikes = find_lookalikes(&swatches, assets);
        PaletteList { swatches, lookalikes }
    }

    pub fn swatches(&self) -> &[Swatch] {
        &self.swatches
    }

    /// The ink to start with: the first brush, or else the legend's first entry that would change a blank cell.
    pub fn first_ink(&self, assets: &EditorAssets) -> Ink {
        let (rules, palette) = (assets.rules(), Palette::new(assets.rules()));
        if !rules.editor.brushes.is_empty() {
            return Ink::Brush(0);
        }
        let blank = palette.blank();
        Ink::Glyph(rules.map.characters().find(|&character| !palette.are_synonyms(character, blank)).unwrap_or(blank))
    }

    pub fn index_of(&self, ink: Ink) -> Option<usize> {
        self.swatches.iter().position(|swatch| swatch.ink == ink)
    }

    /// The index of the swatch that is `steps` after that of `ink`. The list wraps round at its ends.
    pub fn index_after(&self, ink: Ink, steps: isize) -> usize {
        (self.index_of(ink).unwrap_or(0) as isize + steps).rem_euclid(self.swatches.len() as isize) as usize
    }

    pub fn ink_at(&self, index: usize) -> Option<Ink> {
        self.swatches.get(index).map(|swatch| swatch.ink)
    }

    /// Whether a character has the same picture as a simpler one, as a floor with a hidden trap has that of a floor.
    pub fn is_lookalike(&self, character: char) -> bool {
        self.lookalikes.contains(&character)
    }
}

/// Fills a square with the picture of a character. `list` must be taking device pixels.
pub fn draw_swatch_picture(list: &mut DrawList, square: Rect, character: char, assets: &EditorAssets) {
    let (side, kinds) = (square.width, Palette::new(assets.rules()).kinds_of(character));
    // A sprite may be larger than its cell, so the picture is drawn once to measure it.
    let mut measured = blank_picture(side, assets);
    assets.sketch().draw(&mut measured, Rect::new(0, 0, side, side), side, |_| kinds);
    let cell_size = (side * side / measured.largest_sprite().clamp(side, 2 * side)).max(1);
    let cell = Rect::around(square.centre(), cell_size, cell_size);
    list.fill(square, assets.rules().presentation.window.background);
    list.clipped(square, |list| assets.sketch().draw(list, cell, cell_size, |_| kinds));
}

fn blank_picture(side: i32, assets: &EditorAssets) -> DrawList {
    DrawList::new(Surface::of_picture(side, side, 1), Colour::WHITE, &assets.render_assets.shaper)
}

fn find_lookalikes(swatches: &[Swatch], assets: &EditorAssets) -> Vec<char> {
    let palette = Palette::new(assets.rules());
    let mut entries: Vec<&Swatch> = swatches.iter().filter(|swatch| matches!(swatch.ink, Ink::Glyph(_))).collect();
    entries.sort_by_key(|swatch| palette.kinds_of(swatch.characters[0]).len());
    let mut pictures: Vec<Image> = Vec::new();
    let mut characters = Vec::new();
    for swatch in entries {
        let mut list = blank_picture(COMPARED_SIZE, assets);
        draw_swatch_picture(&mut list, Rect::new(0, 0, COMPARED_SIZE, COMPARED_SIZE), swatch.characters[0], assets);
        let picture = Rasteriser::default().paint(&list);
        if pictures.contains(&picture) {
            characters.extend_from_slice(&swatch.characters);
        } else {
            pictures.push(picture);
        }
    }
    characters
}
