//! Draws the level in device pixels, with its grid, the marks of its problems, the selection and the cursor.

use super::review_section::problem_colour;
use crate::app::editor::state::{BoardTransform, EditorView};
use crate::app::widgets::{ACCENT, BACKGROUND};
use crate::edit::{MISSING_CELL, Palette, cells_of};
use crate::pack::Colour;
use crate::view::{DrawList, Projection, Rect, TextStyle};
use crate::world::Cell;

const BOARD_BACKGROUND: Colour = Colour::hex(0x090b12);
const GRID_LINES: Colour = Colour::hex(0x808080);
/// The line around the level. The tests in a real window find the level by this colour.
const FRAME: Colour = Colour::hex(0x56618a);
/// The smallest cell, in interface pixels, that has room for grid lines and for a problem's sign.
const MIN_DETAILED_CELL_SIZE: i32 = 12;
/// The width and height, in interface pixels, of the patch behind a character. A smaller cell gets a dot instead.
const CHARACTER_PATCH: (i32, i32) = (12, 16);
/// On a cell that is larger than this, in interface pixels, a character grows with the cell.
const MAX_CELL_SIZE_FOR_SMALL_CHARACTER: f64 = 48.0;

/// A picture of 7 by 7 pixels, with one row in the bits of each number.
type Sign = [u8; 7];
const ERROR_SIGN: Sign = [0, 0b0100010, 0b0010100, 0b0001000, 0b0010100, 0b0100010, 0];
const WARNING_SIGN: Sign = [0, 0b0001000, 0b0001000, 0b0001000, 0, 0b0001000, 0];

pub fn draw_board(list: &mut DrawList, view: EditorView) {
    let transform = view.transform();
    let painter = LevelPainter { view, transform, line: transform.viewport.interface.thickness(1) };
    list.projected(Projection::DEVICE, |list| {
        list.fill(transform.viewport.area, BOARD_BACKGROUND);
        list.clipped(transform.viewport.area, |list| {
            painter.draw_cells(list);
            painter.tint_unknown_cells(list);
            painter.draw_grid_lines(list);
            painter.draw_marks(list);
            draw_border(list, transform.level_area().grown(painter.line), painter.line, FRAME);
            painter.draw_characters(list);
            painter.draw_selection_and_cursor(list);
        });
    });
}

/// Writes a character over a picture that does not identify it. `picture` is in device pixels.
pub fn draw_character(list: &mut DrawList, picture: Rect, character: char) {
    let (x, y) = picture.centre();
    let scale = list.surface.scale().max(f64::from(picture.width) / MAX_CELL_SIZE_FOR_SMALL_CHARACTER);
    list.projected(Projection { x, y, scale }, |list| {
        let style = TextStyle::CODE.centred();
        list.fill_rounded(Rect::around((0, 0), CHARACTER_PATCH.0, CHARACTER_PATCH.1), 3, BACKGROUND.faded(0.85));
        list.text((0, -style.line_height() / 2), style, &character.to_string());
    });
}

/// Draws the parts of the level. The list must be taking device pixels.
struct LevelPainter<'a> {
    view: EditorView<'a>,
    transform: BoardTransform,
    /// The width of a thin line.
    line: i32,
}

impl LevelPainter<'_> {
    fn character_at(&self, cell: Cell) -> char {
        self.view.canvas.preview().get(cell).unwrap_or(MISSING_CELL)
    }

    /// Whether a cell has at least this size in interface pixels.
    fn has_cells_of(&self, size: i32) -> bool {
        self.transform.cell_size >= self.transform.viewport.length(size)
    }

    fn draw_cells(&self, list: &mut DrawList) {
        let (cells, palette) = (self.transform.cells_to_draw(), Palette::new(self.view.assets.rules()));
        let kinds_at = |cell: Cell| palette.kinds_of(self.character_at(cell.offset((cells.x, cells.y))));
        self.view.assets.sketch().draw(list, self.transform.area_of(cells), self.transform.cell_size, kinds_at);
    }

    fn draw_grid_lines(&self, list: &mut DrawList) {
        let (area, line) = (self.transform.area_of(self.transform.cells_to_draw()), self.line);
        if self.has_cells_of(MIN_DETAILED_CELL_SIZE) {
            let step = self.transform.cell_size as usize;
            for x in (area.x..area.right()).step_by(step).skip(1) {
                list.fill(Rect { x, width: line, ..area }, GRID_LINES.faded(0.25));
            }
            for y in (area.y..area.bottom()).step_by(step).skip(1) {
                list.fill(Rect { y, height: line, ..area }, GRID_LINES.faded(0.25));
            }
        }
        let (x, y) = self.transform.level_area().centre();
        if self.view.canvas.mirror().flips_x {
            list.fill(Rect { x, width: line, ..area }, ACCENT);
        }
        if self.view.canvas.mirror().flips_y {
            list.fill(Rect { y, height: line, ..area }, ACCENT);
        }
    }

    fn draw_marks(&self, list: &mut DrawList) {
        let in_view = self.transform.cells_to_draw();
        // Errors come first in the list, and are drawn last so that they lie on top.
        for problem in self.view.review.problems().iter().rev() {
            let colour = problem_colour(problem.is_error);
            let areas = problem.cells.iter().filter(|cell| in_view.contains((cell.x, cell.y)));
            for area in areas.map(|&cell| self.transform.rect_of(cell)) {
                list.fill(area, colour.faded(0.3));
                if self.has_cells_of(MIN_DETAILED_CELL_SIZE) {
                    draw_border(list, area, self.line, colour);
                }
            }
            let Some(area) = problem.cells.first().map(|&cell| self.transform.rect_of(cell)) else { continue };
            draw_border(list, area.grown(self.line), 2 * self.line, colour);
            if self.has_cells_of(MIN_DETAILED_CELL_SIZE) {
                let sign = if problem.is_error { ERROR_SIGN } else { WARNING_SIGN };
                draw_sign(list, (area.x, area.y), (area.width / 20).max(self.line), sign, colour);
            }
        }
    }

    /// Tints the cells whose characters the legend lacks.
    fn tint_unknown_cells(&self, list: &mut DrawList) {
        let map = &self.view.assets.rules().map;
        for cell in cells_of(self.transform.cells_to_draw()).filter(|&cell| !map.knows(self.character_at(cell))) {
            list.fill(self.transform.rect_of(cell), Colour::ERROR.faded(0.35));
        }
    }

    /// Writes the character over each cell whose picture does not identify it.
    fn draw_characters(&self, list: &mut DrawList) {
        let map = &self.view.assets.rules().map;
        for cell in cells_of(self.transform.cells_to_draw()) {
            let (character, area) = (self.character_at(cell), self.transform.rect_of(cell));
            if character == MISSING_CELL || map.knows(character) && !self.view.palette.is_lookalike(character) {
                continue;
            }
            if self.has_cells_of(CHARACTER_PATCH.1) && area.overlap(self.transform.viewport.area) == area {
                draw_character(list, area, character);
            } else {
                let dot = (area.width / 4).clamp(self.line, 4 * self.line);
                list.fill(Rect::around(area.centre(), dot, dot), Colour::WHITE);
            }
        }
    }

    fn draw_selection_and_cursor(&self, list: &mut DrawList) {
        if let Some(area) = self.view.canvas.selection().map(|cells| self.transform.area_of(cells)) {
            list.fill(area, ACCENT.faded(0.15));
            draw_border(list, area, self.line, ACCENT);
        }
        let cursor = self.transform.rect_of(self.view.canvas.cursor());
        let thickness = if self.has_cells_of(2 * MIN_DETAILED_CELL_SIZE) { 2 * self.line } else { self.line };
        draw_border(list, cursor.grown(self.line), self.line, BOARD_BACKGROUND);
        draw_border(list, cursor, thickness, Colour::WHITE);
    }
}

/// Draws a border just inside a rectangle. Unlike an outline, it costs nothing for the pixels that it surrounds.
fn draw_border(list: &mut DrawList, mut area: Rect, thickness: i32, colour: Colour) {
    for side in
        [area.cut_top(thickness), area.cut_bottom(thickness), area.cut_left(thickness), area.cut_right(thickness)]
    {
        list.fill(side, colour);
    }
}

/// Draws a sign with its top left corner at a point, and with each of its pixels enlarged by `factor`.
fn draw_sign(list: &mut DrawList, (x, y): (i32, i32), factor: i32, sign: Sign, colour: Colour) {
    let side = sign.len() as i32;
    list.projected(Projection { x, y, scale: factor.into() }, |list| {
        list.fill(Rect::new(0, 0, side, side), colour);
        for (bits, row) in sign.into_iter().zip(0..) {
            for column in (0..side).filter(|column| bits >> column & 1 == 1) {
                list.fill(Rect::new(column, row, 1, 1), BOARD_BACKGROUND);
            }
        }
    });
}
