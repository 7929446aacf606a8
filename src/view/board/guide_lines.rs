//! Draws the lines that help a player to read a board: the grid, and the marks along edges that wrap.

use super::board_layout::BoardLayout;
use crate::pack::{Colour, GridLines};
use crate::view::raster::{DrawList, Rect};
use crate::world::{Cell, GridSize, Way};

/// On cells of fewer pixels than this, the grid and the cues would only hide the board.
const MIN_GUIDED_CELL_SIZE: f64 = 5.0;
// The dashes and arrows on an edge that wraps, in widths of a thin line.
const DASH_LENGTH: i32 = 4;
const ARROW_SPACING: i32 = 64;
const ARROW_LENGTH: i32 = 4;
/// The width of a heavy line of the grid, in widths of a thin line.
const HEAVY_LINE_WIDTH: i32 = 3;
/// The marks of a joined edge grow by their own size each time that a cell grows by this many thin lines.
const LINES_PER_SMALL_CELL: i32 = 36;

pub fn has_room_for_guides(layout: &BoardLayout) -> bool {
    layout.cell_size >= MIN_GUIDED_CELL_SIZE * f64::from(layout.line_width)
}

/// Draws a thin line before each column and row, and then the heavy lines over them.
pub fn draw_grid(list: &mut DrawList, layout: &BoardLayout, grid_size: GridSize, grid: GridLines) {
    if !has_room_for_guides(layout) {
        return;
    }
    let (columns, rows) = layout.shown_ranges(0);
    let before_column = |column: i32| Rect {
        x: layout.unwrapped_rect(Cell::new(column, 0)).x,
        width: layout.line_width,
        ..layout.board
    };
    let before_row =
        |row: i32| Rect { y: layout.unwrapped_rect(Cell::new(0, row)).y, height: layout.line_width, ..layout.board };
    for line in columns.clone().map(before_column).chain(rows.clone().map(before_row)) {
        list.fill(line, grid.colour);
    }
    let Some((column_spacing, row_spacing)) = grid.heavy_every else { return };
    // The line after the last column or row counts as the line before the first, so heavy lines frame the board.
    let is_heavy = |index: i32, count: i32, spacing: i32| index.rem_euclid(count) % spacing == 0;
    let columns = (columns.start..=columns.end).filter(|&column| is_heavy(column, grid_size.width, column_spacing));
    let rows = (rows.start..=rows.end).filter(|&row| is_heavy(row, grid_size.height, row_spacing));
    for line in columns.map(before_column).chain(rows.map(before_row)) {
        list.fill(line.grown(layout.line_width * (HEAVY_LINE_WIDTH - 1) / 2), grid.heavy_colour);
    }
}

/// Marks a side of the board that wraps round: a dashed line, with arrows that point out through it.
pub fn draw_joined_edge(list: &mut DrawList, layout: &BoardLayout, side: Way, colour: Colour) {
    let (Rect { x, y, width, height }, line) = (layout.board, layout.line_width);
    let length = if matches!(side, Way::Up | Way::Down) { width } else { height } / line;
    // Its three lengths are in widths of a thin line.
    let stroke = |along: i32, inwards: i32, span: i32| {
        let [along, inwards, pixels] = [along, inwards, span].map(|lines| lines * line);
        match side {
            Way::Up => Rect::new(x + along, y + inwards, pixels, line),
            Way::Down => Rect::new(x + along, y + height - line - inwards, pixels, line),
            Way::Left => Rect::new(x + inwards, y + along, line, pixels),
            _ => Rect::new(x + width - line - inwards, y + along, line, pixels),
        }
    };
    let cell = (layout.cell_size as i32 / line).max(1);
    let zoom = (cell / LINES_PER_SMALL_CELL).max(1);
    for along in (0..length).step_by((2 * DASH_LENGTH * zoom) as usize) {
        (0..zoom).for_each(|row| list.fill(stroke(along, row, (DASH_LENGTH * zoom).min(length - along)), colour));
    }
    let arrows = (length / ARROW_SPACING.max(cell)).max(1);
    for middle in (0..arrows).map(|arrow| length * (2 * arrow + 1) / (2 * arrows)) {
        for row in 0..ARROW_LENGTH * zoom {
            list.fill(stroke(middle - row, row + 2 * zoom, 2 * row + 1), colour);
        }
    }
}
