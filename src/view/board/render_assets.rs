//! The images and measurements that drawing needs, which are worked out once for each setup.

use super::board_room::{between_hud_strips, view_on_canvas};
use crate::limits;
use crate::pack::{Images, Look, Setup, WindowStyle};
use crate::source::{Report, Reported};
use crate::view::raster::Surface;
use crate::view::text::TextShaper;
use crate::world::{Cell, GridSize, PIXELS_PER_CELL};

const MAX_DENSITY: i32 = 4;
/// The limit on `overhang`, in cells. An image that sticks out further may vanish at the edge of the view.
const MAX_OVERHANG: i32 = 16;
/// How many cells a text with a `text_size` is taken to reach, since its length depends on its variables.
const MAX_TEXT_REACH: i32 = 8;

#[derive(Clone)]
pub struct RenderAssets {
    pub images: Images,
    pub shaper: TextShaper,
    /// How many pixels of the finest art span one cell.
    pub tile_size: i32,
    /// A still picture has this many times the window's width and height, so that fine art and outline fonts lose
    /// nothing.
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
        let sprites = looks
            .iter()
            .flat_map(|look| look.with_parts())
            .flat_map(|look| look.all_frames().flatten())
            .map(|&id| images.get(id));
        let mut assets = RenderAssets {
            density: 1,
            tile_size: sprites.map(|sprite| sprite.tile_size).max().unwrap_or(PIXELS_PER_CELL),
            overhang: looks.iter().map(|look| overhang(look, &images)).max().unwrap_or(0),
            board_under_hud: if map_leaves_room_for_hud(setup) { Some(setup.grid_size) } else { None },
            shaper: TextShaper::new(&images.font),
            images,
        };
        assets.density = assets.density_for(view_on_canvas(window, setup.grid_size, &assets).cell_size, window);
        assets
    }

    /// The assets for another setup with the same images and fonts. They keep the texts that have been shaped.
    pub fn for_setup(&self, setup: &Setup) -> RenderAssets {
        RenderAssets { shaper: self.shaper.clone(), ..RenderAssets::new(setup, self.images.clone()) }
    }

    pub fn load(setup: &Setup, report: &mut Report) -> Result<RenderAssets, Reported> {
        Ok(RenderAssets::new(setup, Images::load(&setup.files, &setup.rules, report)?))
    }

    /// The lowest density that scales tiles by a whole factor, or else the lowest that does not shrink them.
    fn density_for(&self, cell_size: f64, window: &WindowStyle) -> i32 {
        let max = (limits::MAX_WINDOW_SIDE_PIXELS as i32 / window.width.max(window.height)).min(MAX_DENSITY);
        let min = if self.images.font.typefaces.is_empty() { 1 } else { max.min(2) };
        let (cell_size, tile_size) = ((cell_size as i32).max(PIXELS_PER_CELL), self.tile_size);
        if cell_size * min >= tile_size {
            return min;
        }
        let even = (min..=max).find(|density| cell_size * density % tile_size == 0);
        even.or_else(|| (min..=max).find(|density| cell_size * density >= tile_size)).unwrap_or(max)
    }

    /// The surface of a picture for which no size was asked: the ruleset's window, at a density that loses no detail.
    pub fn picture_surface(&self, window: &WindowStyle) -> Surface {
        Surface::of_picture(window.width, window.height, self.density)
    }

    /// Whether a board of this size fills the ruleset's window, and is empty where the HUD's strips are.
    pub fn was_drawn_for_window(&self, grid_size: GridSize) -> bool {
        self.board_under_hud == Some(grid_size)
    }

    /// How many rows at the top and the bottom of a board were left empty for the HUD's strips.
    pub fn empty_rows(&self, window: &WindowStyle, grid_size: GridSize) -> (i32, i32) {
        if window.hud_over_board.is_none() && self.was_drawn_for_window(grid_size) {
            return (window.top / PIXELS_PER_CELL, window.bottom / PIXELS_PER_CELL);
        }
        (0, 0)
    }
}

fn overhang(look: &Look, images: &Images) -> i32 {
    ((reach(look, images) - 0.5).ceil() as i32).clamp(0, MAX_OVERHANG)
}

/// How far from the centre of its cell a look, or one of its parts, can be drawn, in cells.
fn reach(look: &Look, images: &Images) -> f64 {
    let in_cells = |(across, down): (f64, f64)| across.abs().max(down.abs()) / f64::from(PIXELS_PER_CELL);
    let sprites = look.all_frames().flatten().map(|&id| images.get(id));
    let sides =
        sprites.map(|sprite| f64::from(sprite.image.width.max(sprite.image.height)) / f64::from(sprite.tile_size));
    let side = sides.chain(look.size.map(in_cells)).fold(1.0, f64::max);
    let own = if look.rotation.is_some() { side * std::f64::consts::FRAC_1_SQRT_2 } else { side / 2.0 };
    let text = look.label.iter().filter(|label| label.layout.is_some()).map(|_| f64::from(MAX_TEXT_REACH));
    let parts = look.parts.iter().map(|part| reach(&part.look, images));
    in_cells(look.offset) + parts.chain(text).fold(own, f64::max) * look.scale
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
