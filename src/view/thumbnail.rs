//! A small picture of a whole board.

use super::layout::BoardLayout;
use super::list::DrawList;
use super::raster::Rasteriser;
use super::rect::Rect;
use super::render_assets::{RenderAssets, largest_cell};
use super::scene::Scene;
use crate::game::Game;
use crate::pack::Image;
use crate::world::PIXELS_PER_CELL;

/// In pixels. Smaller cells are drawn a little too large and shrunk, since a whole size would waste much of the room.
const SMALLEST_WHOLE_CELL: f64 = 8.0;

/// It has the proportions of that width and height, and is at least as large. A fault in a script leaves out what that
/// would have drawn.
pub fn thumbnail(game: &Game, render_assets: &RenderAssets, width: i32, height: i32) -> Image {
    let grid_size = game.state().grid_size;
    let most = largest_cell(Rect::new(0, 0, width, height), (grid_size.width, grid_size.height));
    let cell = match most {
        ..1.0 => most,
        ..SMALLEST_WHOLE_CELL => most.ceil(),
        _ => most.floor().min(PIXELS_PER_CELL.into()),
    };
    let enlarged = |pixels: i32| (f64::from(pixels) * (cell / most).max(1.0)).ceil() as i32;
    let background = game.rules().presentation.window.background;
    let mut list = DrawList::new(enlarged(width), enlarged(height), background, &render_assets.images.font);
    let scene = Scene { layout: BoardLayout::new(grid_size, cell, list.bounds()), ..Scene::still(game, render_assets) };
    _ = scene.with_scripts(None, |scripts| scene.draw_board(&mut list, scripts));
    Rasteriser::default().paint(&list)
}
