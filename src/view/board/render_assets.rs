//! What drawing needs of a setup, which is worked out once.

use crate::limits;
use crate::pack::{Images, Look, Setup, WindowStyle};
use crate::source::{Report, Reported};
use crate::view::draw::Rect;
use crate::world::{Cell, GridSize, PIXELS_PER_CELL};

/// In pixels, unless the ruleset asks for a view, a full window or larger tiles.
const LARGEST_USUAL_CELL: i32 = 3 * PIXELS_PER_CELL;
const MAX_DENSITY: i32 = 4;
/// In cells. An image that reaches further may vanish at the edge of the view.
const MAX_OVERHANG: i32 = 16;

#[derive(Clone)]
pub struct RenderAssets {
    pub images: Images,
    /// Pixels of the picture to each of the window's own, so that fine art and outline fonts lose nothing.
    pub density: i32,
    /// By how many cells a look can reach past its own.
    pub overhang: i32,
    /// Set when the first map has left room for the HUD, which then lies over boards of its shape.
    shape_under_hud: Option<GridSize>,
}

impl RenderAssets {
    pub fn new(setup: &Setup, images: Images) -> RenderAssets {
        let window = &setup.rules.presentation.window;
        let looks = setup.rules.kinds.iter().flat_map(|(_, kind)| kind.all_looks());
        let looks: Vec<&Look> = looks.chain(setup.rules.presentation.looks()).collect();
        let sprites = looks.iter().flat_map(|look| look.all_frames().flatten()).map(|&id| images.get(id));
        let tile_size = sprites.map(|sprite| sprite.tile_size).max().unwrap_or(PIXELS_PER_CELL);
        let mut render_assets = RenderAssets {
            density: 1,
            overhang: looks.iter().map(|look| overhang(look, &images)).max().unwrap_or(0),
            shape_under_hud: if map_makes_room(setup) { Some(setup.grid_size) } else { None },
            images,
        };
        render_assets.density =
            render_assets.density_for(tile_size, render_assets.usual_cell(window, setup.grid_size), window);
        render_assets
    }

    pub fn load(setup: &Setup, report: &mut Report) -> Result<RenderAssets, Reported> {
        Ok(RenderAssets::new(setup, Images::load(&setup.files, &setup.rules, report)?))
    }

    /// The least at which tiles are not shrunk, or if possible one that enlarges them evenly.
    fn density_for(&self, tile_size: i32, cell: f64, window: &WindowStyle) -> i32 {
        let most = (limits::WINDOW_SIDE as i32 / window.width.max(window.height)).min(MAX_DENSITY);
        let least = if self.images.font.typefaces.is_empty() { 1 } else { most.min(2) };
        let cell = (cell as i32).max(PIXELS_PER_CELL);
        if cell * least >= tile_size {
            return least;
        }
        let even = (least..=most).find(|density| cell * density % tile_size == 0);
        even.or_else(|| (least..=most).find(|density| cell * density >= tile_size)).unwrap_or(most)
    }

    /// The part of the window that a board is fitted into.
    pub fn room(&self, window: &WindowStyle, grid_size: GridSize) -> Rect {
        if window.hud_over_board.is_none() && self.shape_under_hud == Some(grid_size) {
            return Rect::new(0, 0, window.width, window.height);
        }
        room_for_any_board(window)
    }

    /// Pixels to a cell, until the player zooms.
    pub fn usual_cell(&self, window: &WindowStyle, grid_size: GridSize) -> f64 {
        let viewing = &window.viewing;
        let most =
            largest_cell(self.room(window, grid_size), viewing.view.unwrap_or((grid_size.width, grid_size.height)));
        if viewing.fills_window && most >= 4.0 {
            return most.floor();
        }
        let most =
            if viewing.view.is_some() { most } else { most.min(window.tile_size.max(LARGEST_USUAL_CELL).into()) };
        // Whole multiples keep pixel art crisp.
        match [window.tile_size, PIXELS_PER_CELL].map(f64::from).into_iter().find(|&natural| most >= natural) {
            Some(natural) => (most / natural).floor() * natural,
            None => tidy_cell(most),
        }
    }
}

pub fn room_for_any_board(window: &WindowStyle) -> Rect {
    if window.hud_over_board == Some(true) {
        return Rect::new(0, 0, window.width, window.height);
    }
    between_strips(window)
}

pub fn between_strips(window: &WindowStyle) -> Rect {
    Rect::new(0, window.top, window.width, window.height - window.top - window.bottom)
}

/// At which so many columns and rows fit the room.
pub fn largest_cell(room: Rect, (columns, rows): (i32, i32)) -> f64 {
    (f64::from(room.width) / f64::from(columns)).min(f64::from(room.height) / f64::from(rows))
}

/// Whole, unless that would waste much of the room.
pub fn tidy_cell(most: f64) -> f64 {
    if most >= 4.0 { most.floor() } else { most }
}

fn overhang(look: &Look, images: &Images) -> i32 {
    let sprites = look.all_frames().flatten().map(|&id| images.get(id));
    let sides = sprites.map(|it| f64::from(it.image.width.max(it.image.height)) / f64::from(it.tile_size));
    let cells = sides.fold(1.0, f64::max) * look.scale;
    (((cells - 1.0) / 2.0).ceil() as i32).clamp(0, MAX_OVERHANG)
}

/// Whether the map was drawn for this window: it is exactly that size, and has nothing where the HUD's strips are.
/// Released packs, which cannot say `hud_over_board`, depend on this default for their pictures.
fn map_makes_room(setup: &Setup) -> bool {
    let window = &setup.rules.presentation.window;
    let Some(map) = &setup.map else { return false };
    let is_clear = |cell: Cell| between_strips(window).contains((0, cell.y * PIXELS_PER_CELL + PIXELS_PER_CELL / 2));
    (map.grid_size.width * PIXELS_PER_CELL, map.grid_size.height * PIXELS_PER_CELL) == (window.width, window.height)
        && map.contents(&setup.rules.map).all(|(cell, kinds)| kinds.is_empty() || is_clear(cell))
}
