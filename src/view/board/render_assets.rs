//! The images and measurements that drawing needs, which are worked out once for each setup.

use crate::limits;
use crate::pack::{Images, Look, Setup, WindowStyle};
use crate::source::{Report, Reported};
use crate::view::raster::Rect;
use crate::world::{Cell, GridSize, PIXELS_PER_CELL};

/// The limit on a cell's size in pixels, unless the ruleset asks for a `view`, a full window or larger tiles.
const MAX_DEFAULT_CELL_SIZE: i32 = 3 * PIXELS_PER_CELL;
const MAX_DENSITY: i32 = 4;
/// The limit on `overhang`, in cells. An image that sticks out further may vanish at the edge of the view.
const MAX_OVERHANG: i32 = 16;

#[derive(Clone)]
pub struct RenderAssets {
    pub images: Images,
    /// The picture has this many times the window's width and height, so that fine art and outline fonts lose nothing.
    pub density: i32,
    /// By how many cells the largest look sticks out of its own cell.
    pub overhang: i32,
    /// The size of the first map, if that map fills the window and is empty under the HUD. Every board of this size
    /// then uses the whole window, with the HUD over it.
    board_under_hud: Option<GridSize>,
}

impl RenderAssets {
    pub fn new(setup: &Setup, images: Images) -> RenderAssets {
        let window = &setup.rules.presentation.window;
        let looks = setup.rules.kinds.iter().flat_map(|(_, kind)| kind.all_looks());
        let looks: Vec<&Look> = looks.chain(setup.rules.presentation.looks()).collect();
        let sprites = looks.iter().flat_map(|look| look.all_frames().flatten()).map(|&id| images.get(id));
        let tile_size = sprites.map(|sprite| sprite.tile_size).max().unwrap_or(PIXELS_PER_CELL);
        let mut assets = RenderAssets {
            density: 1,
            overhang: looks.iter().map(|look| overhang(look, &images)).max().unwrap_or(0),
            board_under_hud: if map_leaves_room_for_hud(setup) { Some(setup.grid_size) } else { None },
            images,
        };
        let cell_size = assets.default_cell_size(window, setup.grid_size);
        assets.density = assets.density_for(tile_size, cell_size, window);
        assets
    }

    pub fn load(setup: &Setup, report: &mut Report) -> Result<RenderAssets, Reported> {
        Ok(RenderAssets::new(setup, Images::load(&setup.files, &setup.rules, report)?))
    }

    /// The lowest density that scales tiles by a whole factor, or else the lowest that does not shrink them.
    fn density_for(&self, tile_size: i32, cell_size: f64, window: &WindowStyle) -> i32 {
        let max = (limits::MAX_WINDOW_SIDE_PIXELS as i32 / window.width.max(window.height)).min(MAX_DENSITY);
        let min = if self.images.font.typefaces.is_empty() { 1 } else { max.min(2) };
        let cell_size = (cell_size as i32).max(PIXELS_PER_CELL);
        if cell_size * min >= tile_size {
            return min;
        }
        let even = (min..=max).find(|density| cell_size * density % tile_size == 0);
        even.or_else(|| (min..=max).find(|density| cell_size * density >= tile_size)).unwrap_or(max)
    }

    /// The part of the window that a board is fitted into.
    pub fn board_area(&self, window: &WindowStyle, grid_size: GridSize) -> Rect {
        if window.hud_over_board.is_none() && self.board_under_hud == Some(grid_size) {
            return Rect::new(0, 0, window.width, window.height);
        }
        default_board_area(window)
    }

    /// The size of a cell in pixels, until the player zooms.
    pub fn default_cell_size(&self, window: &WindowStyle, grid_size: GridSize) -> f64 {
        let camera = &window.camera;
        let cells_in_view = camera.view.unwrap_or((grid_size.width, grid_size.height));
        let max = max_cell_size(self.board_area(window, grid_size), cells_in_view);
        if camera.fills_window && max >= 4.0 {
            return max.floor();
        }
        let limit = f64::from(window.tile_size.max(MAX_DEFAULT_CELL_SIZE));
        let max = if camera.view.is_some() { max } else { max.min(limit) };
        // Whole multiples keep pixel art crisp.
        match [window.tile_size, PIXELS_PER_CELL].map(f64::from).into_iter().find(|&natural| max >= natural) {
            Some(natural) => (max / natural).floor() * natural,
            None => round_cell_size(max),
        }
    }
}

/// The part of the window for a board whose map leaves no room for the HUD.
pub fn default_board_area(window: &WindowStyle) -> Rect {
    if window.hud_over_board == Some(true) {
        return Rect::new(0, 0, window.width, window.height);
    }
    between_hud_strips(window)
}

/// The part of the window between the HUD's strips at the top and the bottom.
pub fn between_hud_strips(window: &WindowStyle) -> Rect {
    Rect::new(0, window.top, window.width, window.height - window.top - window.bottom)
}

/// The largest size of a cell, in pixels, at which this many columns and rows fit `area`.
pub fn max_cell_size(area: Rect, (columns, rows): (i32, i32)) -> f64 {
    (f64::from(area.width) / f64::from(columns)).min(f64::from(area.height) / f64::from(rows))
}

/// Rounds a cell's size down to whole pixels, unless it is so small that this would waste much room.
pub fn round_cell_size(max: f64) -> f64 {
    if max >= 4.0 { max.floor() } else { max }
}

fn overhang(look: &Look, images: &Images) -> i32 {
    let sprites = look.all_frames().flatten().map(|&id| images.get(id));
    let sides =
        sprites.map(|sprite| f64::from(sprite.image.width.max(sprite.image.height)) / f64::from(sprite.tile_size));
    let cells = sides.fold(1.0, f64::max) * look.scale;
    (((cells - 1.0) / 2.0).ceil() as i32).clamp(0, MAX_OVERHANG)
}

/// Whether the map was drawn for this window: it is exactly that size, and has nothing where the HUD's strips are.
/// Released packs, which cannot say `hud_over_board`, depend on this default for their pictures.
fn map_leaves_room_for_hud(setup: &Setup) -> bool {
    let window = &setup.rules.presentation.window;
    let Some(map) = &setup.map else { return false };
    let is_clear =
        |cell: Cell| between_hud_strips(window).contains((0, cell.y * PIXELS_PER_CELL + PIXELS_PER_CELL / 2));
    (map.grid_size.width * PIXELS_PER_CELL, map.grid_size.height * PIXELS_PER_CELL) == (window.width, window.height)
        && map.contents(&setup.rules.map).all(|(cell, kinds)| kinds.is_empty() || is_clear(cell))
}
