//! Draws the level, with its marks, the selection and the cursor.

use super::camera::BoardTransform;
use super::layout::BOARD;
use super::palette_list::draw_character;
use super::side_panel::problem_style;
use super::view::EditorView;
use crate::app::widgets::ACCENT;
use crate::edit::{MISSING_CELL, Palette, cells_of};
use crate::pack::{Align, Colour, GLYPH_HEIGHT};
use crate::view::{DrawList, Rect};

const SURROUND: Colour = Colour::hex(0x090b12);
const LINES: Colour = Colour::hex(0x808080);
/// The smallest cell, in pixels, that has room for grid lines and for a character.
const MIN_DETAILED_CELL_SIZE: i32 = 12;

pub fn draw_board(view: EditorView, list: &mut DrawList) {
    let transform = view.camera.transform(view.canvas.grid());
    let cells = transform.cells_in_view(view.canvas.preview());
    let palette = Palette::new(view.assets.rules());
    list.fill(BOARD, SURROUND);
    list.clipped(BOARD, |list| {
        view.assets.sketch().draw(list, transform.area_of(cells), transform.cell_size, |cell| {
            palette.kinds_of(view.canvas.preview().get(cell.offset((cells.x, cells.y))).unwrap_or(MISSING_CELL))
        });
        draw_characters(view, list, transform, &palette);
        draw_grid_lines(view, list, transform);
        draw_marks(view, list, transform);
    });
}

/// Writes the character over each cell whose picture does not identify it, and tints those that the legend lacks.
fn draw_characters(view: EditorView, list: &mut DrawList, transform: BoardTransform, palette: &Palette) {
    for cell in cells_of(transform.cells_in_view(view.canvas.preview())) {
        let character = view.canvas.preview().get(cell).unwrap_or(MISSING_CELL);
        let area = transform.rect_of(cell);
        if !palette.rules.map.knows(character) {
            list.fill(area, Colour::FAULT.faded(0.35));
        } else if !view.palette.is_lookalike(character) {
            continue;
        }
        if character != MISSING_CELL && transform.cell_size >= MIN_DETAILED_CELL_SIZE {
            draw_character(list, character, area.centre());
        }
    }
}

fn draw_grid_lines(view: EditorView, list: &mut DrawList, transform: BoardTransform) {
    let area = transform.area_of(transform.cells_in_view(view.canvas.preview()));
    if transform.cell_size >= MIN_DETAILED_CELL_SIZE {
        for x in (area.x..area.x + area.width).step_by(transform.cell_size as usize).skip(1) {
            list.fill(Rect { x, width: 1, ..area }, LINES.faded(0.25));
        }
        for y in (area.y..area.y + area.height).step_by(transform.cell_size as usize).skip(1) {
            list.fill(Rect { y, height: 1, ..area }, LINES.faded(0.25));
        }
    }
    let whole = transform.area_of(view.canvas.preview().bounds());
    list.outline(whole, LINES.faded(0.6));
    let (x, y) = whole.centre();
    if view.canvas.mirror().flips_x {
        list.fill(Rect { x, width: 1, ..area }, ACCENT);
    }
    if view.canvas.mirror().flips_y {
        list.fill(Rect { y, height: 1, ..area }, ACCENT);
    }
}

fn draw_marks(view: EditorView, list: &mut DrawList, transform: BoardTransform) {
    // Errors come first in the list, and are drawn last so that they lie on top.
    for problem in view.review.problems().iter().rev() {
        let Some(area) = problem.cell.map(|cell| transform.rect_of(cell)) else { continue };
        let (colour, sign) = problem_style(problem);
        list.fill(area, colour.faded(0.3));
        list.outline(area, colour);
        list.outline(area.grown(1), colour);
        if transform.cell_size >= MIN_DETAILED_CELL_SIZE {
            list.fill(Rect::new(area.x, area.y, 8, GLYPH_HEIGHT), colour);
            list.text((area.x + 1, area.y), Align::Left, 1, SURROUND, sign);
        }
    }
    if let Some(area) = view.canvas.selection().map(|cells| transform.area_of(cells)) {
        list.fill(area, ACCENT.faded(0.15));
        list.outline(area, ACCENT);
    }
    let cursor = transform.rect_of(view.canvas.cursor());
    list.outline(cursor.grown(1), SURROUND);
    list.outline(cursor, Colour::WHITE);
}
