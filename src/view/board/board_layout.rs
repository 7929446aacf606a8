//! Where the cells of a board lie in the window, in one frame.

use std::ops::Range;

use crate::view::draw::Rect;
use crate::world::{Cell, GridSize, Way};

/// A place on the board, in cells, as the corner of something one cell large.
pub type Corner = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoardLayout {
    /// The part of the window that shows the board.
    pub board: Rect,
    /// Pixels to a cell. Whole unless cells are tiny.
    pub cell: f64,
    across: Axis,
    down: Axis,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Axis {
    cells: i32,
    wraps: bool,
    /// Pixels to a cell.
    cell: f64,
    /// In pixels: how much is shown, and how much of the board lies before that.
    length: i32,
    scroll: i32,
}

impl Axis {
    fn new(cells: i32, wraps: bool, cell: f64, room: i32) -> Axis {
        Axis { cells, wraps, cell, length: ((f64::from(cells) * cell) as i32).min(room), scroll: 0 }
    }

    fn hidden_pixels(self) -> i32 {
        (f64::from(self.cells) * self.cell) as i32 - self.length
    }

    /// Whether it goes on past the board's edge, into its other side.
    fn loops(self) -> bool {
        self.wraps && self.hidden_pixels() > 0
    }

    fn scrolled_to(self, pixels: i32) -> Axis {
        Axis { scroll: if self.loops() { pixels } else { pixels.clamp(0, self.hidden_pixels()) }, ..self }
    }

    fn centred_on(self, corner: f64) -> Axis {
        let corner = if self.wraps { corner.rem_euclid(self.cells.into()) } else { corner };
        self.scrolled_to(self.centre_on_board(corner) - self.length / 2)
    }

    fn on_screen_of(self, cell: i32) -> Axis {
        let screen = ((f64::from(self.length) / self.cell) as i32).max(1);
        self.scrolled_to((f64::from(cell / screen * screen) * self.cell) as i32)
    }

    fn centre_on_board(self, corner: f64) -> i32 {
        (corner * self.cell).floor() as i32 + self.cell as i32 / 2
    }

    /// The corner of what would be centred on this pixel of the view.
    fn corner_at(self, pixel: i32) -> f64 {
        (f64::from(self.scroll + pixel - self.cell as i32 / 2) + 0.5) / self.cell
    }

    fn nearest_copy(self, corner: f64) -> f64 {
        let size = f64::from(self.cells);
        if self.loops() { corner - size * ((corner - self.corner_at(self.length / 2)) / size).round() } else { corner }
    }

    /// What is crossing an edge that wraps shows on both sides.
    fn copies(self, corner: f64) -> impl Iterator<Item = f64> + Clone {
        let nearest = self.nearest_copy(corner);
        let first = f64::from(self.scroll) / self.cell - 1.0;
        let last = f64::from(self.scroll + self.length) / self.cell;
        let twins = [nearest - f64::from(self.cells), nearest + f64::from(self.cells)];
        twins.into_iter().filter(move |&twin| self.wraps && first < twin && twin < last).chain([nearest])
    }

    fn cell_at(self, pixel: i32) -> i32 {
        ((f64::from(self.scroll + pixel) + 0.5) / self.cell).floor() as i32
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
    /// As much of the board's top left as fits `room`, in the middle of that.
    pub fn new(grid_size: GridSize, cell: f64, room: Rect) -> BoardLayout {
        let across = Axis::new(grid_size.width, grid_size.wrap_x, cell, room.width);
        let down = Axis::new(grid_size.height, grid_size.wrap_y, cell, room.height);
        BoardLayout { board: Rect::around(room.centre(), across.length, down.length), cell, across, down }
    }

    pub fn centred_on(self, (x, y): Corner) -> BoardLayout {
        BoardLayout { across: self.across.centred_on(x), down: self.down.centred_on(y), ..self }
    }

    /// With the board cut into screens, the one that has this cell.
    pub fn on_screen_of(self, cell: Cell) -> BoardLayout {
        BoardLayout { across: self.across.on_screen_of(cell.x), down: self.down.on_screen_of(cell.y), ..self }
    }

    /// Whether any of the board is out of view.
    pub fn scrolls(&self) -> bool {
        self.across.hidden_pixels() > 0 || self.down.hidden_pixels() > 0
    }

    /// Whether this side of the view is an edge of the board that wraps.
    pub fn ends_at_joined_edge(&self, side: Way) -> bool {
        let axis = if matches!(side, Way::Left | Way::Right) { self.across } else { self.down };
        axis.wraps && !axis.loops()
    }

    pub fn shifted(self, (dx, dy): (i32, i32)) -> BoardLayout {
        BoardLayout { board: Rect { x: self.board.x + dx, y: self.board.y + dy, ..self.board }, ..self }
    }

    /// The columns and rows in view, and `margin` more on each side. On an axis that wraps they may lie off the board.
    pub fn shown(&self, margin: i32) -> (Range<i32>, Range<i32>) {
        (self.across.shown(margin), self.down.shown(margin))
    }

    pub fn shown_cells(&self, margin: i32) -> impl Iterator<Item = Cell> + use<> {
        let (columns, rows) = self.shown(margin);
        rows.flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }

    /// The middle of what has this corner, on whichever side of an edge that wraps is nearer the view.
    pub fn centre(&self, (x, y): Corner) -> (i32, i32) {
        self.unwrapped_centre((self.across.nearest_copy(x), self.down.nearest_copy(y)))
    }

    pub fn unwrapped_centre(&self, (x, y): Corner) -> (i32, i32) {
        let along = |axis: Axis, corner: f64| axis.centre_on_board(corner) - axis.scroll;
        (self.board.x + along(self.across, x), self.board.y + along(self.down, y))
    }

    /// The middle of each place where what has this corner shows.
    pub fn centres(&self, (x, y): Corner) -> impl Iterator<Item = (i32, i32)> + use<> {
        let layout = *self;
        let copies = self.across.copies(x).flat_map(move |x| layout.down.copies(y).map(move |y| (x, y)));
        copies.map(move |corner| layout.unwrapped_centre(corner))
    }

    pub fn rect(&self, cell: Cell) -> Rect {
        self.rect_around(self.centre((cell.x.into(), cell.y.into())))
    }

    pub fn rect_around(&self, centre: (i32, i32)) -> Rect {
        let side = self.cell.ceil() as i32;
        Rect::around(centre, side, side)
    }

    pub fn corner_at(&self, (x, y): (i32, i32)) -> Corner {
        (self.across.corner_at(x - self.board.x), self.down.corner_at(y - self.board.y))
    }

    /// `None` for a point outside the view.
    pub fn cell_at(&self, point: (i32, i32)) -> Option<Cell> {
        if self.board.contains(point) { Some(self.cell_nearest(point)) } else { None }
    }

    /// Of those in view.
    pub fn cell_nearest(&self, (x, y): (i32, i32)) -> Cell {
        let along = |axis: Axis, pixel: i32| match pixel {
            ..0 => axis.shown(0).start.rem_euclid(axis.cells),
            _ if pixel >= axis.length => (axis.shown(0).end - 1).rem_euclid(axis.cells),
            _ => axis.cell_at(pixel).rem_euclid(axis.cells),
        };
        Cell::new(along(self.across, x - self.board.x), along(self.down, y - self.board.y))
    }
}
