//! The list of what can be painted.

use super::layout::PALETTE;
use crate::app::widgets::{ACCENT, BACKGROUND, RAISED, ScrollBar};
use crate::edit::{EditorAssets, Ink, Palette, Swatch};
use crate::pack::{Align, Colour, GLYPH_HEIGHT, GLYPH_WIDTH, Image};
use crate::view::{DrawList, Rasteriser, Rect, fitted};

const ROW_HEIGHT: i32 = 36;
const PICTURE_SIZE: i32 = 32;

pub struct PaletteList {
    pub swatches: Vec<Swatch>,
    pub scroll: ScrollBar,
    /// Those that look like a simpler entry, such as a hidden thing on a floor. The board shows their characters.
    pub lookalikes: Vec<char>,
}

impl PaletteList {
    pub fn of(kit: &EditorAssets) -> PaletteList {
        let swatches = Palette::new(kit.rules()).swatches();
        PaletteList { lookalikes: lookalikes(&swatches, kit), swatches, scroll: ScrollBar::beside(PALETTE, ROW_HEIGHT) }
    }

    /// The first that would change a blank cell.
    pub fn first_ink(&self, kit: &EditorAssets) -> Ink {
        let blank = Palette::new(kit.rules()).blank();
        let visible = self.swatches.iter().find(|swatch| !swatch.characters.contains(&blank));
        visible.map_or(Ink::Glyph(blank), |swatch| swatch.ink)
    }

    pub fn place_of(&self, ink: Ink) -> Option<usize> {
        self.swatches.iter().position(|swatch| swatch.ink == ink)
    }

    pub fn swatch_at(&self, point: (i32, i32)) -> Option<usize> {
        self.rows().find(|(_, row)| row.contains(point)).map(|(at, _)| at)
    }

    fn rows(&self) -> impl Iterator<Item = (usize, Rect)> {
        let row = |number: i32| Rect { y: PALETTE.y + number * ROW_HEIGHT, height: ROW_HEIGHT, ..PALETTE };
        self.scroll.visible(self.swatches.len()).zip((0..).map(row))
    }

    pub fn draw(&self, list: &mut DrawList, ink: Ink, kit: &EditorAssets, mouse: Option<(i32, i32)>) {
        for (at, row) in self.rows() {
            let swatch = &self.swatches[at];
            let is_chosen = swatch.ink == ink;
            if is_chosen || mouse.is_some_and(|point| row.contains(point)) {
                list.fill(row, RAISED);
            }
            if is_chosen {
                list.outline(row, ACCENT);
            }
            draw_picture(list, swatch.characters[0], (row.x + 2, row.y + 2), kit);
            if self.lookalikes.contains(&swatch.characters[0]) {
                draw_character(list, swatch.characters[0], (row.x + ROW_HEIGHT / 2, row.y + ROW_HEIGHT / 2));
            }
            let left = row.x + PICTURE_SIZE + 8;
            let columns = (row.x + row.width - left - 2) / GLYPH_WIDTH;
            let colour = if is_chosen { ACCENT } else { Colour::WHITE };
            list.text((left, row.y + 6), Align::Left, 1, colour, &fitted(&swatch.name, columns));
            list.text((left, row.y + 20), Align::Left, 1, Colour::MUTED, &fitted(&spellings(swatch), columns - 6));
            if at < 9 {
                let key = format!("key {}", at + 1);
                list.text((row.x + row.width - 4, row.y + 20), Align::Right, 1, Colour::MUTED.faded(0.6), &key);
            }
        }
        self.scroll.draw(list, self.swatches.len());
    }
}

/// Over a picture that does not tell it.
pub fn draw_character(list: &mut DrawList, character: char, (x, y): (i32, i32)) {
    list.fill(Rect::around((x, y), GLYPH_WIDTH + 4, GLYPH_HEIGHT + 2), BACKGROUND.faded(0.8));
    list.text((x, y - GLYPH_HEIGHT / 2), Align::Centre, 1, Colour::WHITE, &character.to_string());
}

/// As the file has it.
fn spellings(swatch: &Swatch) -> String {
    let spelt = |&character: &char| if character == ' ' { "space".to_owned() } else { character.to_string() };
    swatch.characters.iter().map(spelt).collect::<Vec<_>>().join(" ")
}

fn draw_picture(list: &mut DrawList, character: char, (x, y): (i32, i32), kit: &EditorAssets) {
    let area = Rect::new(x, y, PICTURE_SIZE, PICTURE_SIZE);
    let kinds = Palette::new(kit.rules()).kinds_of(character);
    // A figure may be larger than its cell.
    let mut trial = DrawList::new(PICTURE_SIZE, PICTURE_SIZE, BACKGROUND, &list.font);
    kit.sketch().draw(&mut trial, area, PICTURE_SIZE, |_| kinds);
    let cell = PICTURE_SIZE * PICTURE_SIZE / trial.largest_sprite().clamp(PICTURE_SIZE, 2 * PICTURE_SIZE);
    list.fill(area, kit.rules().presentation.window.background);
    list.clipped(area, |list| kit.sketch().draw(list, Rect::around(area.centre(), cell, cell), cell, |_| kinds));
}

fn lookalikes(swatches: &[Swatch], kit: &EditorAssets) -> Vec<char> {
    let palette = Palette::new(kit.rules());
    let mut entries: Vec<&Swatch> = swatches.iter().filter(|swatch| matches!(swatch.ink, Ink::Glyph(_))).collect();
    entries.sort_by_key(|swatch| palette.kinds_of(swatch.characters[0]).len());
    let mut pictures: Vec<Image> = Vec::new();
    let mut characters = Vec::new();
    for swatch in entries {
        let mut list = DrawList::new(PICTURE_SIZE, PICTURE_SIZE, Colour::WHITE, &kit.render_assets.images.font);
        draw_picture(&mut list, swatch.characters[0], (0, 0), kit);
        let picture = Rasteriser::default().paint(&list);
        if pictures.contains(&picture) {
            characters.extend_from_slice(&swatch.characters);
        } else {
            pictures.push(picture);
        }
    }
    characters
}
