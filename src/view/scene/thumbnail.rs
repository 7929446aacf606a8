//! A small picture of a whole board.

use super::scene::Scene;
use crate::game::Game;
use crate::pack::{Colour, Image};
use crate::view::board::{BoardLayout, Pose, RenderAssets, largest_cell};
use crate::view::draw::{DrawList, Rect};
use crate::view::raster::Rasteriser;
use crate::world::{PIXELS_PER_CELL, Player};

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

const SIDE: i32 = 192;
/// Leaves room for a figure that is larger than its cell.
const FIGURE_CELL: f64 = 128.0;

/// The ruleset's own, or else the player's figure, or else the board.
pub fn icon(game: &Game, render_assets: &RenderAssets) -> Image {
    let rules = game.rules();
    let window = &rules.presentation.window;
    let mut list = DrawList::new(SIDE, SIDE, window.background, &render_assets.images.font);
    if let Some(id) = window.icon {
        let image = &render_assets.images.get(id).image;
        let longest = image.width.max(image.height);
        let place = Rect::around(list.bounds().centre(), image.width * SIDE / longest, image.height * SIDE / longest);
        list.sprite(image, place, Colour::WHITE);
        return Rasteriser::default().paint(&list);
    }
    let steered = rules.kinds.steered_by(|player| player == Player(0));
    let figure = steered.iter().find_map(|kind| rules.kinds[kind].all_looks().next());
    let Some(look) = figure.filter(|look| !look.frames.is_empty()) else {
        return thumbnail(game, render_assets, SIDE, SIDE);
    };
    let pose = Pose::at(list.bounds().centre(), FIGURE_CELL);
    match Scene::still(game, render_assets).draw_look(&mut list, look, pose) {
        Ok(()) => Rasteriser::default().paint(&list),
        Err(_) => thumbnail(game, render_assets, SIDE, SIDE),
    }
}
