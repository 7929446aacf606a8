//! Draws the level, with its marks, the selection and the cursor.

use super::camera::Framing;
use super::editor::Editor;
use super::layout::BOARD;
use super::palette_list::draw_character;
use crate::app::widgets::{ACCENT, WARNING};
use crate::edit::{GAP, Palette, cells_of};
use crate::pack::{Align, Colour, GLYPH_HEIGHT};
use crate::view::{DrawList, Rect};

const SURROUND: Colour = Colour::hex(0x090b12);
const LINES: Colour = Colour::hex(0x808080);
/// In pixels. Smaller cells have no room for lines between them, or for a character.
const SMALLEST_DETAILED_CELL: i32 = 12;

impl Editor {
    pub fn draw_board(&self, list: &mut DrawList) {
        let framing = self.viewport.framing(&self.shown);
        let cells = framing.cells_in_view(&self.shown);
        let palette = Palette::new(self.kit.rules());
        list.fill(BOARD, SURROUND);
        list.clipped(BOARD, |list| {
            self.kit.sketch().draw(list, framing.area_of(cells), framing.cell, |cell| {
                palette.kinds_of(self.shown.get(cell.offset((cells.x, cells.y))).unwrap_or(GAP))
            });
            self.draw_characters(list, framing, &palette);
            self.draw_lines(list, framing);
            self.draw_marks(list, framing);
        });
    }

    /// Those that the pictures do not tell.
    fn draw_characters(&self, list: &mut DrawList, framing: Framing, palette: &Palette) {
        for cell in cells_of(framing.cells_in_view(&self.shown)) {
            let character = self.shown.get(cell).unwrap_or(GAP);
            let area = framing.rect_of(cell);
            if !palette.knows(character) {
                list.fill(area, Colour::FAULT.faded(0.35));
            } else if !self.palette.lookalikes.contains(&character) {
                continue;
            }
            if character != GAP && framing.cell >= SMALLEST_DETAILED_CELL {
                draw_character(list, character, area.centre());
            }
        }
    }

    fn draw_lines(&self, list: &mut DrawList, framing: Framing) {
        let area = framing.area_of(framing.cells_in_view(&self.shown));
        if framing.cell >= SMALLEST_DETAILED_CELL {
            for x in (area.x..area.x + area.width).step_by(framing.cell as usize).skip(1) {
                list.fill(Rect { x, width: 1, ..area }, LINES.faded(0.25));
            }
            for y in (area.y..area.y + area.height).step_by(framing.cell as usize).skip(1) {
                list.fill(Rect { y, height: 1, ..area }, LINES.faded(0.25));
            }
        }
        let whole = framing.area_of(self.shown.bounds());
        list.outline(whole, LINES.faded(0.6));
        let (x, y) = whole.centre();
        if self.easel.mirror.swaps_sides {
            list.fill(Rect { x, width: 1, ..area }, ACCENT);
        }
        if self.easel.mirror.is_upside_down {
            list.fill(Rect { y, height: 1, ..area }, ACCENT);
        }
    }

    fn draw_marks(&self, list: &mut DrawList, framing: Framing) {
        // Errors come first, and are to lie on top.
        for finding in self.review.findings().iter().rev() {
            let Some(area) = finding.cell.map(|cell| framing.rect_of(cell)) else { continue };
            let (colour, sign) = if finding.is_error { (Colour::FAULT, "x") } else { (WARNING, "!") };
            list.fill(area, colour.faded(0.3));
            list.outline(area, colour);
            list.outline(area.grown(1), colour);
            if framing.cell >= SMALLEST_DETAILED_CELL {
                list.fill(Rect::new(area.x, area.y, 8, GLYPH_HEIGHT), colour);
                list.text((area.x + 1, area.y), Align::Left, 1, SURROUND, sign);
            }
        }
        if let Some(area) = self.easel.marked_area(&self.grid).map(|cells| framing.area_of(cells)) {
            list.fill(area, ACCENT.faded(0.15));
            list.outline(area, ACCENT);
        }
        let cursor = framing.rect_of(self.easel.cursor());
        list.outline(cursor.grown(1), SURROUND);
        list.outline(cursor, Colour::WHITE);
    }
}
