//! Converts between the cells of a board and board pixels (see `BoardRoom`), for one frame.

use std::ops::Range;

use crate::view::raster::Rect;
use crate::world::{Cell, GridSize, Way};

/// A position on the board, in cells: the top left corner of something that is one cell large.
pub type BoardPoint = (f64, f64);

/// Where each cell lies, in board pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoardLayout {
    /// The area that shows the board.
    pub board: Rect,
    /// The side of a cell in pixels. It is a whole number unless cells are tiny.
    pub cell_size: f64,
    /// How many pixels wide a thin line is, such as one of the grid.
    pub line_width: i32,
    x_axis: LayoutAxis,
    y_axis: LayoutAxis,
}

/// The layout along the width or the height of the board.
#[derive(Clone, Copy, Debug, PartialEq)]
struct LayoutAxis {
    cells: i32,
    wraps: bool,
    cell_size: f64,
    /// How many pixels of the board are in view.
    length: i32,
    /// How many pixels of the board are scrolled out of view, to the left or above.
    scroll: i32,
}

impl LayoutAxis {
    fn new(cells: i32, wraps: bool, cell_size: f64, max_length: i32) -> LayoutAxis {
        let length = ((f64::from(cells) * cell_size) as i32).min(max_length);
        LayoutAxis { cells, wraps, cell_size, length, scroll: 0 }
    }

    fn hidden_pixels(self) -> i32 {
        (f64::from(self.cells) * self.cell_size) as i32 - self.length
    }

    /// Whether the view scrolls on past the edge of the board, into its opposite side.
    fn scrolls_round(self) -> bool {
        self.wraps && self.hidden_pixels() > 0
    }

    fn scrolled_to(self, pixels: i32) -> LayoutAxis {
        LayoutAxis { scroll: if self.scrolls_round() { pixels } else { pixels.clamp(0, self.hidden_pixels()) }, ..self }
    }

    fn centred_on(self, position: f64) -> LayoutAxis {
        let position = if self.wraps { position.rem_euclid(self.cells.into()) } else { position };
        self.scrolled_to(self.centre_on_board(position) - self.length / 2)
    }

    fn on_screen_of(self, cell: i32) -> LayoutAxis {
        let screen = ((f64::from(self.length) / self.cell_size) as i32).max(1);
        self.scrolled_to((f64::from(cell / screen * screen) * self.cell_size) as i32)
    }

    fn centre_on_board(self, position: f64) -> i32 {
        (position * self.cell_size).floor() as i32 + self.cell_size as i32 / 2
    }

    /// The position of something that is centred on this pixel of the view.
    fn board_point_at(self, pixel: i32) -> f64 {
        (f64::from(self.scroll + pixel - self.cell_size as i32 / 2) + 0.5) / self.cell_size
    }

    fn nearest_copy(self, position: f64) -> f64 {
        let size = f64::from(self.cells);
        if self.scrolls_round() {
            position - size * ((position - self.board_point_at(self.length / 2)) / size).round()
        } else {
            position
        }
    }

    /// Each position at which something shows. What is crossing an edge that wraps shows on both sides.
    fn copies(self, position: f64) -> impl Iterator<Item = f64> + Clone {
        let nearest = self.nearest_copy(position);
        let first = f64::from(self.scroll) / self.cell_size - 1.0;
        let last = f64::from(self.scroll + self.length) / self.cell_size;
        let neighbours = [nearest - f64::from(self.cells), nearest + f64::from(self.cells)];
        neighbours.into_iter().filter(move |&copy| self.wraps && first < copy && copy < last).chain([nearest])
    }

    fn cell_at(self, pixel: i32) -> i32 {
        ((f64::from(self.scroll + pixel) + 0.5) / self.cell_size).floor() as i32
    }

    fn shown(self, margin: i32) -> Range<i32> {
        let first = self.cell_at(0) - margin;
        let end = self.cell_at(self.length - 1) + 1 + margin;
        match self.hidden_pixels() {
            0 => 0..self.cells,
            _ if self.wraps => first..end,
            _ => first.max(0)..end.min(self.cells),
        }
    }
}

impl BoardLayout {
    /// Shows as much of the board's top left as fits, in the middle of `area`.
    pub fn new(grid_size: GridSize, cell_size: f64, area: Rect) -> BoardLayout {
        let x_axis = LayoutAxis::new(grid_size.width, grid_size.wrap_x, cell_size, area.width);
        let y_axis = LayoutAxis::new(grid_size.height, grid_size.wrap_y, cell_size, area.height);
        BoardLayout {
            board: Rect::around(area.centre(), x_axis.length, y_axis.length),
            cell_size,
            line_width: 1,
            x_axis,
            y_axis,
        }
    }

    pub fn with_line_width(self, line_width: i32) -> BoardLayout {
        BoardLayout { line_width, ..self }
    }

    pub fn centred_on(self, (x, y): BoardPoint) -> BoardLayout {
        BoardLayout { x_axis: self.x_axis.centred_on(x), y_axis: self.y_axis.centred_on(y), ..self }
    }

    /// Cuts the board into screens of the view's size, and scrolls to the screen that has `cell`.
    pub fn on_screen_of(self, cell: Cell) -> BoardLayout {
        BoardLayout { x_axis: self.x_axis.on_screen_of(cell.x), y_axis: self.y_axis.on_screen_of(cell.y), ..self }
    }

    /// Whether any of the board is out of view.
    pub fn scrolls(&self) -> bool {
        self.x_axis.hidden_pixels() > 0 || self.y_axis.hidden_pixels() > 0
    }

    /// Whether this side of the view is an edge of the board that wraps, and across which the view does not scroll.
    pub fn ends_at_joined_edge(&self, side: Way) -> bool {
        let axis = if matches!(side, Way::Left | Way::Right) { self.x_axis } else { self.y_axis };
        axis.wraps && !axis.scrolls_round()
    }

    pub fn shifted(self, (dx, dy): (i32, i32)) -> BoardLayout {
        BoardLayout { board: Rect { x: self.board.x + dx, y: self.board.y + dy, ..self.board }, ..self }
    }

    /// The columns and rows in view, and `margin` more on each side. On an axis that wraps they may lie off the board.
    pub fn shown_ranges(&self, margin: i32) -> (Range<i32>, Range<i32>) {
        (self.x_axis.shown(margin), self.y_axis.shown(margin))
    }

    pub fn shown_cells(&self, margin: i32) -> impl Iterator<Item = Cell> + use<> {
        let (columns, rows) = self.shown_ranges(margin);
        rows.flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }

    /// The pixel at the centre of something at this position. If the board wraps, the copy nearest the view is taken.
    pub fn centre(&self, (x, y): BoardPoint) -> (i32, i32) {
        self.unwrapped_centre((self.x_axis.nearest_copy(x), self.y_axis.nearest_copy(y)))
    }

    /// Like `centre`, but a position outside a board that wraps stays outside.
    pub fn unwrapped_centre(&self, (x, y): BoardPoint) -> (i32, i32) {
        let along = |axis: LayoutAxis, position: f64| axis.centre_on_board(position) - axis.scroll;
        (self.board.x + along(self.x_axis, x), self.board.y + along(self.y_axis, y))
    }

    /// The pixel at the centre of each copy of something at this position. It has several while it crosses an edge.
    pub fn centres(&self, (x, y): BoardPoint) -> impl Iterator<Item = (i32, i32)> + use<> {
        let layout = *self;
        let copies = self.x_axis.copies(x).flat_map(move |x| layout.y_axis.copies(y).map(move |y| (x, y)));
        copies.map(move |position| layout.unwrapped_centre(position))
    }

    pub fn rect(&self, cell: Cell) -> Rect {
        self.rect_around(self.centre((cell.x.into(), cell.y.into())))
    }

    pub fn unwrapped_rect(&self, cell: Cell) -> Rect {
        self.rect_around(self.unwrapped_centre((cell.x.into(), cell.y.into())))
    }

    pub fn rect_around(&self, centre: (i32, i32)) -> Rect {
        let side = self.cell_size.ceil() as i32;
        Rect::around(centre, side, side)
    }

    pub fn board_point_at(&self, (x, y): (i32, i32)) -> BoardPoint {
        (self.x_axis.board_point_at(x - self.board.x), self.y_axis.board_point_at(y - self.board.y))
    }

    /// The cell under a pixel, or `None` if the pixel is outside the view.
    pub fn cell_at(&self, point: (i32, i32)) -> Option<Cell> {
        if self.board.contains(point) { Some(self.cell_nearest(point)) } else { None }
    }

    /// The cell in view that is nearest to a pixel.
    pub fn cell_nearest(&self, (x, y): (i32, i32)) -> Cell {
        let along = |axis: LayoutAxis, pixel: i32| match pixel {
            ..0 => axis.shown(0).start.rem_euclid(axis.cells),
            _ if pixel >= axis.length => (axis.shown(0).end - 1).rem_euclid(axis.cells),
            _ => axis.cell_at(pixel).rem_euclid(axis.cells),
        };
        Cell::new(along(self.x_axis, x - self.board.x), along(self.y_axis, y - self.board.y))
    }
}
