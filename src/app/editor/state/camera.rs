//! Pans and zooms the board, and converts between cells and pixels.
//!
//! The board is laid out in device pixels, so that all its cells have the same whole size. The
//! mouse's positions and movements are in interface pixels, as they are everywhere else.

use crate::edit::CharGrid;
use crate::view::{Projection, Rect};
use crate::world::Cell;

/// The zoom levels, in device pixels per cell. Art is drawn for powers of two, and stays crisp at these sizes.
const CELL_SIZES: [i32; 17] = [2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512];
// The limits on a cell's size, and the space around a fitted level, in interface pixels.
const MIN_CELL_SIZE: i32 = 2;
const MAX_FITTED_CELL_SIZE: i32 = 128;
const MAX_CELL_SIZE: i32 = 192;
const MARGIN: i32 = 6;
/// Cells are never so small that more than about this many are in view, because each is drawn in every frame.
const MAX_CELLS_IN_VIEW: f64 = 40_000.0;

/// The part of the window that shows the board.
#[derive(Clone, Copy)]
pub struct BoardViewport {
    /// The viewport's position and size in device pixels.
    pub area: Rect,
    /// How interface pixels become device pixels.
    pub interface: Projection,
}

impl Default for BoardViewport {
    fn default() -> BoardViewport {
        BoardViewport::new(Rect::default(), Projection::DEVICE)
    }
}

impl BoardViewport {
    /// Takes `area` in interface pixels.
    pub fn new(area: Rect, interface: Projection) -> BoardViewport {
        BoardViewport { area: interface.apply(area), interface }
    }

    /// Converts a length from interface pixels to device pixels.
    pub fn length(self, pixels: i32) -> i32 {
        (f64::from(pixels) * self.interface.scale).round() as i32
    }

    /// The device pixel under the middle of an interface pixel.
    fn device_point(self, point: (i32, i32)) -> (i32, i32) {
        self.interface.point_in(Projection::DEVICE, point)
    }

    fn within_margin(self) -> Rect {
        self.area.inset(self.length(MARGIN), self.length(MARGIN))
    }

    fn min_cell_size(self) -> i32 {
        let pixels = f64::from(self.area.width) * f64::from(self.area.height);
        ((pixels / MAX_CELLS_IN_VIEW).sqrt().ceil() as i32).max(self.interface.thickness(MIN_CELL_SIZE))
    }

    /// The size of cell that shows all of a level, or as much of it as can be shown.
    fn fitted_cell_size(self, grid: &CharGrid) -> i32 {
        let room = self.within_margin();
        let max = (room.width / grid.width()).min(room.height / grid.height()).min(self.length(MAX_FITTED_CELL_SIZE));
        max.max(self.min_cell_size())
    }
}

/// Shows the whole level, whatever the size of the window, until the user zooms.
#[derive(Default)]
pub struct EditorCamera {
    viewport: BoardViewport,
    /// The size of cell that the user has zoomed to, in interface pixels.
    zoom: Option<f64>,
    /// The point of the level, in cells, that the user has brought to the middle of the viewport.
    focus: Option<(f64, f64)>,
}

/// Says where the level's cells lie in the window. Drawing and clicks both use it, so they cannot disagree.
#[derive(Clone, Copy)]
pub struct BoardTransform {
    pub viewport: BoardViewport,
    /// The side of a cell in device pixels.
    pub cell_size: i32,
    /// The device pixel of the level's top left corner.
    origin: (i32, i32),
    /// All the cells of the level.
    cells: Rect,
}

impl EditorCamera {
    pub fn set_viewport(&mut self, viewport: BoardViewport) {
        self.viewport = viewport;
    }

    /// Goes back to showing the whole level.
    pub fn fit(&mut self) {
        *self = EditorCamera { viewport: self.viewport, ..EditorCamera::default() };
    }

    pub fn transform(&self, grid: &CharGrid) -> BoardTransform {
        let viewport = self.viewport;
        let cell_size = match self.zoom {
            Some(size) => ((size * viewport.interface.scale).round() as i32).max(viewport.min_cell_size()),
            None => viewport.fitted_cell_size(grid),
        };
        let focus = self.focus.unwrap_or((f64::from(grid.width()) / 2.0, f64::from(grid.height()) / 2.0));
        let (room, middle) = (viewport.within_margin(), viewport.area.centre());
        let start = |middle: i32, focus: f64| middle - (focus * f64::from(cell_size)).round() as i32;
        let x = kept_in_view(start(middle.0, focus.0), grid.width() * cell_size, room.x, room.width);
        let y = kept_in_view(start(middle.1, focus.1), grid.height() * cell_size, room.y, room.height);
        BoardTransform { viewport, cell_size, origin: (x, y), cells: grid.bounds() }
    }

    /// Moves the level by a distance in interface pixels.
    pub fn pan(&mut self, (dx, dy): (i32, i32), grid: &CharGrid) {
        let BoardTransform { viewport, cell_size, origin: (x, y), .. } = self.transform(grid);
        self.put_corner_at((x + viewport.length(dx), y + viewport.length(dy)), cell_size);
    }

    /// Zooms in or out by `steps` zoom levels, and keeps what is at the interface pixel `around` in place. The size
    /// that fits the level counts as one of the zoom levels.
    pub fn zoom(&mut self, steps: isize, around: (i32, i32), grid: &CharGrid) {
        let (viewport, old) = (self.viewport, self.transform(grid));
        let fitted = viewport.fitted_cell_size(grid);
        let allowed = viewport.min_cell_size()..=viewport.length(MAX_CELL_SIZE);
        let mut sizes: Vec<i32> = CELL_SIZES.into_iter().filter(|size| allowed.contains(size)).collect();
        sizes.extend([fitted, old.cell_size]);
        sizes.sort_unstable();
        sizes.dedup();
        let index = sizes.partition_point(|&size| size < old.cell_size);
        let cell_size = sizes[index.saturating_add_signed(steps).min(sizes.len() - 1)];
        self.zoom = if cell_size == fitted { None } else { Some(f64::from(cell_size) / viewport.interface.scale) };
        let (x, y) = viewport.device_point(around);
        let scaled = |point: i32, origin: i32| point - (point - origin) * cell_size / old.cell_size;
        self.put_corner_at((scaled(x, old.origin.0), scaled(y, old.origin.1)), cell_size);
    }

    pub fn bring_into_view(&mut self, cell: Cell, grid: &CharGrid) {
        let transform = self.transform(grid);
        let area = transform.rect_of(cell);
        let wanted = area.kept_within(self.viewport.within_margin());
        if wanted != area {
            let (x, y) = transform.origin;
            self.put_corner_at((x + wanted.x - area.x, y + wanted.y - area.y), transform.cell_size);
        }
    }

    /// Pans so that the level's top left corner lies at a device pixel, if its cells are of this size.
    fn put_corner_at(&mut self, (x, y): (i32, i32), cell_size: i32) {
        let middle = self.viewport.area.centre();
        let in_cells = |pixels: i32| f64::from(pixels) / f64::from(cell_size);
        self.focus = Some((in_cells(middle.0 - x), in_cells(middle.1 - y)));
    }
}

/// Where a level starts along one axis. A level that fits is centred, and a longer one leaves no gap at either end.
fn kept_in_view(start: i32, length: i32, view_start: i32, view_length: i32) -> i32 {
    let spare = view_length - length;
    if spare >= 0 { view_start + spare / 2 } else { start.clamp(view_start + spare, view_start) }
}

impl BoardTransform {
    /// Whether a cell of the level is drawn at an interface pixel.
    pub fn is_over_level(self, point: (i32, i32)) -> bool {
        self.level_area().overlap(self.viewport.area).contains(self.viewport.device_point(point))
    }

    /// The cell of the viewport that is nearest to an interface pixel. It may be outside the level.
    pub fn cell_nearest(self, point: (i32, i32)) -> Cell {
        let (x, y) = self.viewport.device_point(point);
        let inside = Rect::new(x, y, 1, 1).kept_within(self.viewport.area);
        self.cell_at_device_pixel(inside.x, inside.y)
    }

    fn cell_at_device_pixel(self, x: i32, y: i32) -> Cell {
        Cell::new((x - self.origin.0).div_euclid(self.cell_size), (y - self.origin.1).div_euclid(self.cell_size))
    }

    /// The interface pixel in the middle of a cell.
    pub fn middle_of(self, cell: Cell) -> (i32, i32) {
        Projection::DEVICE.point_in(self.viewport.interface, self.rect_of(cell).centre())
    }

    /// The device pixels of a cell.
    pub fn rect_of(self, cell: Cell) -> Rect {
        self.area_of(Rect::new(cell.x, cell.y, 1, 1))
    }

    /// The device pixels of a rectangle of cells.
    pub fn area_of(self, cells: Rect) -> Rect {
        let (x, y) = (self.origin.0 + cells.x * self.cell_size, self.origin.1 + cells.y * self.cell_size);
        Rect::new(x, y, cells.width * self.cell_size, cells.height * self.cell_size)
    }

    /// The device pixels of the whole level, which may reach beyond the viewport.
    pub fn level_area(self) -> Rect {
        self.area_of(self.cells)
    }

    /// The cells that show in the viewport, and their neighbours, which walls join and large sprites stick out of.
    pub fn cells_to_draw(self) -> Rect {
        let area = self.viewport.area;
        let first = self.cell_at_device_pixel(area.x, area.y);
        let last = self.cell_at_device_pixel(area.right() - 1, area.bottom() - 1);
        Rect::new(first.x, first.y, last.x - first.x + 1, last.y - first.y + 1).grown(1).overlap(self.cells)
    }
}
