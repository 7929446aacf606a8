//! A small picture of a whole board.

use super::layout::Layout;
use super::list::{DrawList, Rect};
use super::raster::Rasteriser;
use super::scene::Scene;
use super::scenery::{Scenery, largest_cell};
use crate::game::Game;
use crate::pack::Image;
use crate::world::PIXELS_PER_CELL;

/// A fault in a script leaves out what that would have drawn.
pub fn thumbnail(game: &Game, scenery: &Scenery, width: i32, height: i32) -> Image {
    let shape = game.state().shape;
    let room = Rect::new(0, 0, width, height);
    let most = largest_cell(room, (shape.width, shape.height)).min(PIXELS_PER_CELL.into());
    let layout = Layout::new(shape, if most >= 2.0 { most.floor() } else { most }, room);
    let scene = Scene { layout, ..Scene::still(game, scenery) };
    let mut list = DrawList::new(width, height, game.rules().presentation.window.background, &scenery.images.font);
    _ = scene.with_scripts(None, |scripts| scene.draw_board(&mut list, scripts));
    Rasteriser::default().paint(&list)
}
