//! The part of the screen that a board may use, and how large its cells are until the player zooms.

use super::render_assets::RenderAssets;
use crate::game::Game;
use crate::pack::{ScrollMode, WindowStyle};
use crate::view::raster::{Projection, Rect, Surface};
use crate::world::{GridSize, KindSet, PIXELS_PER_CELL};

/// The limit on a cell's size on a canvas, unless the ruleset asks for a `view`, a full window or larger tiles.
const MAX_CELL_SIZE_ON_CANVAS: i32 = 3 * PIXELS_PER_CELL;
/// The limit on a cell's size off a canvas, in interface pixels, unless the ruleset asks for a full window.
const MAX_CELL_SIZE: f64 = 112.0;
/// A screen whose shorter side has fewer logical pixels than this may be a phone's.
const PHONE_SIDE: f64 = 500.0;
/// Art is drawn at a whole multiple of its size if that is at least this fraction of the size that would fit.
const MIN_CRISP_FRACTION: f64 = 0.85;
/// On a screen with a density of 2 or more, where pixels of unequal widths can hardly be seen, art is drawn at a whole
/// multiple of its size only if that is at least this fraction of the size that would fit.
const MIN_CRISP_FRACTION_IF_DENSE: f64 = 0.95;
/// Art with few pixels to a cell, such as 8 by 8, gets a crisp size down to this fraction, since each pixel stands out.
const MIN_CRISP_FRACTION_IF_COARSE: f64 = 0.7;

/// The room for a board in one frame. Its lengths are in *board pixels*: those of the canvas if the game has one, and
/// otherwise device pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoardRoom {
    pub surface: Surface,
    /// How board pixels become device pixels.
    pub projection: Projection,
    /// Nothing of the board is drawn outside this.
    pub clip: Rect,
    pub is_on_canvas: bool,
}

/// How a board is shown until the player zooms.
#[derive(Clone, Copy)]
pub struct DefaultView {
    pub cell_size: f64,
    pub area: Rect,
    /// The size of a cell at which the player cannot zoom out any further.
    pub min_cell_size: f64,
}

impl BoardRoom {
    pub fn on_canvas(surface: Surface, projection: Projection, window: &WindowStyle) -> BoardRoom {
        BoardRoom { surface, projection, clip: Rect::new(0, 0, window.width, window.height), is_on_canvas: true }
    }

    /// A room that is `area` of the screen, in interface pixels.
    pub fn flexible(surface: Surface, area: Rect) -> BoardRoom {
        let clip = surface.interface().apply(area).overlap(surface.device_bounds());
        let clip = Rect { width: clip.width.max(1), height: clip.height.max(1), ..clip };
        BoardRoom { surface, projection: Projection::DEVICE, clip, is_on_canvas: false }
    }

    /// How many board pixels wide a thin line is.
    pub fn line_width(&self) -> i32 {
        if self.is_on_canvas { 1 } else { self.surface.interface().thickness(1) }
    }

    pub fn default_view(&self, game: &Game, assets: &RenderAssets) -> DefaultView {
        let (window, grid_size) = (&game.rules().presentation.window, game.state().grid_size);
        if self.is_on_canvas {
            view_on_canvas(window, grid_size, assets)
        } else {
            self.flexible_view(window, grid_size, assets)
        }
    }

    /// Rates the room, so that it can be compared with others. It is the size of a cell, before that is rounded, at
    /// which the ruleset's view or else the whole board fits.
    pub fn rating(&self, game: &Game, assets: &RenderAssets) -> f64 {
        let window = &game.rules().presentation.window;
        let (columns, rows) = window.camera.view.unwrap_or(used_cells(window, game.state().grid_size, assets));
        let max = max_cell_size(self.clip, (columns, rows));
        match self.legible_cell_size(window) {
            // In a view that follows the player, what counts is how far they can see in the worst direction.
            Some(legible) if max < legible => {
                max_cell_size(self.clip, (columns.min(rows), columns.min(rows))).min(legible)
            }
            _ if window.camera.fills_window => max,
            _ => max.min(MAX_CELL_SIZE * self.surface.scale()),
        }
    }

    /// The area in which a board with cells of this size is shown once the player has zoomed.
    pub fn zoomed_area(&self, game: &Game, assets: &RenderAssets, cell_size: f64) -> Rect {
        let window = &game.rules().presentation.window;
        if self.is_on_canvas {
            return default_canvas_area(window);
        }
        self.with_empty_rows(assets.empty_rows(window, game.state().grid_size), cell_size)
    }

    /// The room, extended by a map's empty rows above and below, which need not be seen.
    fn with_empty_rows(&self, (above, below): (i32, i32), cell_size: f64) -> Rect {
        let [above, below] = [above, below].map(|rows| (f64::from(rows) * cell_size) as i32);
        Rect { y: self.clip.y - above, height: self.clip.height + above + below, ..self.clip }
    }

    fn flexible_view(&self, window: &WindowStyle, grid_size: GridSize, assets: &RenderAssets) -> DefaultView {
        let camera = &window.camera;
        let empty_rows = assets.empty_rows(window, grid_size);
        let whole = used_cells(window, grid_size, assets);
        let size_to_show = |cells: (i32, i32)| match max_cell_size(self.clip, cells) {
            max if camera.fills_window => round_cell_size(max),
            max => crisp_size(max.min(MAX_CELL_SIZE * self.surface.scale()), assets.tile_size, self.surface.density),
        };
        let mut cell_size = size_to_show(camera.view.unwrap_or(whole));
        if let Some(legible) = self.legible_cell_size(window).filter(|&legible| cell_size < legible) {
            let max = max_cell_size(self.clip, camera.view.unwrap_or(whole));
            cell_size = if max >= legible { max.floor() } else { crisp_size_from(legible, assets.tile_size) };
        }
        let mut area = self.with_empty_rows(empty_rows, cell_size);
        if let (Some((columns, rows)), ScrollMode::Screens) = (camera.view, camera.scroll) {
            let pixels = |cells: i32| (f64::from(cells) * cell_size) as i32;
            area = Rect::around(area.centre(), pixels(columns), pixels(rows)).overlap(area);
        }
        DefaultView { cell_size, area, min_cell_size: size_to_show(whole).min(cell_size) }
    }

    /// The size of a cell below which the view follows its entity instead of showing more. Only a phone has one.
    fn legible_cell_size(&self, window: &WindowStyle) -> Option<f64> {
        let can_follow = window.camera.follow != KindSet::EMPTY && is_phone(self.surface, window);
        if can_follow { Some(f64::from(window.camera.min_cell_size) * self.surface.density) } else { None }
    }
}

/// The columns and rows of a board, without the rows that its map leaves empty for the HUD.
fn used_cells(window: &WindowStyle, grid_size: GridSize, assets: &RenderAssets) -> (i32, i32) {
    let (above, below) = assets.empty_rows(window, grid_size);
    (grid_size.width, grid_size.height - above - below)
}

pub fn view_on_canvas(window: &WindowStyle, grid_size: GridSize, assets: &RenderAssets) -> DefaultView {
    let camera = &window.camera;
    let whole = (grid_size.width, grid_size.height);
    let is_under_hud = window.hud_over_board.is_none() && assets.was_drawn_for_window(grid_size);
    let mut area =
        if is_under_hud { Rect::new(0, 0, window.width, window.height) } else { default_canvas_area(window) };
    let max = max_cell_size(area, camera.view.unwrap_or(whole));
    let limited =
        if camera.view.is_some() { max } else { max.min(window.tile_size.max(MAX_CELL_SIZE_ON_CANVAS).into()) };
    // Whole multiples keep pixel art crisp.
    let is_coarse = window.tile_size == PIXELS_PER_CELL && PIXELS_PER_CELL % assets.tile_size > 0;
    let art_size = if is_coarse { assets.tile_size.min(PIXELS_PER_CELL) } else { window.tile_size };
    let cell_size = match [art_size, PIXELS_PER_CELL].map(f64::from).into_iter().find(|&art| limited >= art) {
        _ if camera.fills_window => round_cell_size(max),
        Some(art) => (limited / art).floor() * art,
        None => round_cell_size(limited),
    };
    let mut min_cell_size = cell_size;
    if let Some((columns, rows)) = camera.view {
        let pixels = |cells: i32| (f64::from(cells) * cell_size) as i32;
        area = Rect::around(area.centre(), pixels(columns), pixels(rows));
        min_cell_size = round_cell_size(max_cell_size(default_canvas_area(window), whole)).min(cell_size);
    }
    DefaultView { cell_size, area, min_cell_size }
}

/// The part of the canvas for a board whose map leaves no room for the HUD.
fn default_canvas_area(window: &WindowStyle) -> Rect {
    if window.hud_over_board == Some(true) {
        return Rect::new(0, 0, window.width, window.height);
    }
    between_hud_strips(window)
}

/// The part of the canvas between the HUD's strips at the top and the bottom.
pub fn between_hud_strips(window: &WindowStyle) -> Rect {
    Rect::new(0, window.top, window.width, window.height - window.top - window.bottom)
}

/// Whether a screen is laid out as a phone's: it is small, and too small for the window that the ruleset asks for.
pub fn is_phone(surface: Surface, window: &WindowStyle) -> bool {
    let [width, height] = [surface.width, surface.height].map(|side| f64::from(side) / surface.density);
    width.min(height) < PHONE_SIDE && (width < window.width.into() || height < window.height.into())
}

/// The largest size of a cell, in pixels, at which this many columns and rows fit `area`.
pub fn max_cell_size(area: Rect, (columns, rows): (i32, i32)) -> f64 {
    (f64::from(area.width) / f64::from(columns)).min(f64::from(area.height) / f64::from(rows))
}

/// Rounds a cell's size down to whole pixels, unless it is so small that this would waste much room.
fn round_cell_size(max: f64) -> f64 {
    if max >= 4.0 { max.floor() } else { max }
}

/// The size, up to `max`, at which to draw art of `art_size` pixels: a whole multiple, unless that wastes room. Uneven
/// pixels show less on a screen with a high `density`, so less room is given up there.
fn crisp_size(max: f64, art_size: i32, density: f64) -> f64 {
    let whole_multiple = (max / f64::from(art_size)).floor() * f64::from(art_size);
    if art_size < PIXELS_PER_CELL && whole_multiple >= MIN_CRISP_FRACTION_IF_COARSE * max {
        return whole_multiple;
    }
    let fraction = if density >= 2.0 { MIN_CRISP_FRACTION_IF_DENSE } else { MIN_CRISP_FRACTION };
    let multiples = [art_size, PIXELS_PER_CELL].map(|size| (max / f64::from(size)).floor() * f64::from(size));
    multiples.into_iter().find(|&multiple| multiple >= fraction * max).unwrap_or(round_cell_size(max))
}

/// The size, of at least `min`, at which to draw art of `art_size` pixels: a whole multiple, if one is near.
fn crisp_size_from(min: f64, art_size: i32) -> f64 {
    let multiples = [art_size, PIXELS_PER_CELL].map(|size| (min / f64::from(size)).ceil() * f64::from(size));
    multiples.into_iter().find(|&multiple| multiple <= 1.4 * min).unwrap_or(min.ceil())
}
