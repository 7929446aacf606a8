//! The list of swatches beside the board, from which the user chooses what to paint.

use super::layout::PALETTE;
use crate::app::input::InputEvent;
use crate::app::widgets::{ACCENT, BACKGROUND, RAISED, ScrollBar};
use crate::edit::{EditorAssets, Ink, Palette, Swatch};
use crate::pack::{Align, Colour, GLYPH_HEIGHT, GLYPH_WIDTH, Image};
use crate::view::{DrawList, OldText, Rasteriser, Rect, ellipsise};

const ROW_HEIGHT: i32 = 36;
const PICTURE_SIZE: i32 = 32;

pub struct PaletteList {
    swatches: Vec<Swatch>,
    scroll: ScrollBar,
    lookalikes: Vec<char>,
}

impl PaletteList {
    pub fn new(assets: &EditorAssets) -> PaletteList {
        let swatches = Palette::new(assets.rules()).swatches();
        let lookalikes = find_lookalikes(&swatches, assets);
        PaletteList { swatches, scroll: ScrollBar::beside(PALETTE, ROW_HEIGHT), lookalikes }
    }

    /// Rebuilds the list from new rules, and keeps its scroll position.
    pub fn reload(&mut self, assets: &EditorAssets) {
        *self = PaletteList { scroll: self.scroll, ..PaletteList::new(assets) };
    }

    /// The ink of the first swatch that would change a blank cell.
    pub fn first_ink(&self, assets: &EditorAssets) -> Ink {
        let blank = Palette::new(assets.rules()).blank();
        let visible = self.swatches.iter().find(|swatch| !swatch.characters.contains(&blank));
        visible.map_or(Ink::Glyph(blank), |swatch| swatch.ink)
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

    pub fn scroll_to(&mut self, ink: Ink) {
        if let Some(index) = self.index_of(ink) {
            self.scroll.bring_into_view(index);
        }
    }

    /// Returns whether the event was for the list's scroll bar.
    pub fn handle_scrolling(&mut self, event: &InputEvent) -> bool {
        self.scroll.handle(event, self.swatches.len())
    }

    pub fn swatch_at(&self, point: (i32, i32)) -> Option<usize> {
        self.rows().find(|(_, row)| row.contains(point)).map(|(index, _)| index)
    }

    fn rows(&self) -> impl Iterator<Item = (usize, Rect)> {
        let row = |number: i32| Rect { y: PALETTE.y + number * ROW_HEIGHT, height: ROW_HEIGHT, ..PALETTE };
        self.scroll.visible(self.swatches.len()).zip((0..).map(row))
    }

    pub fn draw(&self, list: &mut DrawList, ink: Ink, assets: &EditorAssets, mouse: Option<(i32, i32)>) {
        for (index, row) in self.rows() {
            let swatch = &self.swatches[index];
            let is_chosen = swatch.ink == ink;
            if is_chosen || mouse.is_some_and(|point| row.contains(point)) {
                list.fill(row, RAISED);
            }
            if is_chosen {
                list.outline(row, ACCENT);
            }
            draw_picture(list, swatch.characters[0], (row.x + 2, row.y + 2), assets);
            if self.is_lookalike(swatch.characters[0]) {
                draw_character(list, swatch.characters[0], (row.x + ROW_HEIGHT / 2, row.y + ROW_HEIGHT / 2));
            }
            let left = row.x + PICTURE_SIZE + 8;
            let columns = (row.x + row.width - left - 2) / GLYPH_WIDTH;
            let colour = if is_chosen { ACCENT } else { Colour::WHITE };
            list.old_text((left, row.y + 6), Align::Left, 1, colour, &ellipsise(&swatch.name, columns));
            let characters = characters_label(swatch);
            list.old_text((left, row.y + 20), Align::Left, 1, Colour::MUTED, &ellipsise(&characters, columns - 6));
            if index < 9 {
                let key = format!("key {}", index + 1);
                list.old_text((row.x + row.width - 4, row.y + 20), Align::Right, 1, Colour::MUTED.faded(0.6), &key);
            }
        }
        self.scroll.draw(list, self.swatches.len());
    }
}

/// Writes a character, centred on a point, over a picture that does not identify it.
pub fn draw_character(list: &mut DrawList, character: char, (x, y): (i32, i32)) {
    list.fill(Rect::around((x, y), GLYPH_WIDTH + 4, GLYPH_HEIGHT + 2), BACKGROUND.faded(0.8));
    list.old_text((x, y - GLYPH_HEIGHT / 2), Align::Centre, 1, Colour::WHITE, &character.to_string());
}

/// Lists the characters that stand for a swatch in a map file.
fn characters_label(swatch: &Swatch) -> String {
    let label = |&character: &char| if character == ' ' { "space".to_owned() } else { character.to_string() };
    swatch.characters.iter().map(label).collect::<Vec<_>>().join(" ")
}

fn draw_picture(list: &mut DrawList, character: char, (x, y): (i32, i32), assets: &EditorAssets) {
    let area = Rect::new(x, y, PICTURE_SIZE, PICTURE_SIZE);
    let kinds = Palette::new(assets.rules()).kinds_of(character);
    // A sprite may be larger than its cell, so the picture is drawn once to measure it.
    let mut measured =
        DrawList::new(crate::view::Surface::of_picture(PICTURE_SIZE, PICTURE_SIZE, 1), BACKGROUND, &list.shaper);
    assets.sketch().draw(&mut measured, area, PICTURE_SIZE, |_| kinds);
    let cell = PICTURE_SIZE * PICTURE_SIZE / measured.largest_sprite().clamp(PICTURE_SIZE, 2 * PICTURE_SIZE);
    list.fill(area, assets.rules().presentation.window.background);
    list.clipped(area, |list| assets.sketch().draw(list, Rect::around(area.centre(), cell, cell), cell, |_| kinds));
}

fn find_lookalikes(swatches: &[Swatch], assets: &EditorAssets) -> Vec<char> {
    let palette = Palette::new(assets.rules());
    let mut entries: Vec<&Swatch> = swatches.iter().filter(|swatch| matches!(swatch.ink, Ink::Glyph(_))).collect();
    entries.sort_by_key(|swatch| palette.kinds_of(swatch.characters[0]).len());
    let mut pictures: Vec<Image> = Vec::new();
    let mut characters = Vec::new();
    for swatch in entries {
        let mut list = DrawList::new(
            crate::view::Surface::of_picture(PICTURE_SIZE, PICTURE_SIZE, 1),
            Colour::WHITE,
            &assets.render_assets.shaper,
        );
        draw_picture(&mut list, swatch.characters[0], (0, 0), assets);
        let picture = Rasteriser::default().paint(&list);
        if pictures.contains(&picture) {
            characters.extend_from_slice(&swatch.characters);
        } else {
            pictures.push(picture);
        }
    }
    characters
}
