//! Ways to look at a game.

use crate::pack::{Colour, Image};
use crate::play::Play;
use crate::script::DebugMark;
use crate::source::Report;
use crate::view::board::{BoardLayout, RenderAssets};
use crate::view::draw::DrawItem;
use crate::view::raster::Rasteriser;
use crate::view::scene::Scene;
use crate::world::Cell;

pub fn render_assets(play: &Play) -> RenderAssets {
    RenderAssets::load(play.game().setup(), &mut Report::default()).unwrap()
}

pub fn items(play: &Play, glide: f64, debug: bool) -> Vec<DrawItem> {
    let debug: Option<&[DebugMark]> = if debug { Some(&[]) } else { None };
    Scene { glide, debug, ..Scene::still(play.game(), &render_assets(play)) }.picture().result.unwrap().items
}

pub fn painted(play: &Play) -> Image {
    Rasteriser::default().paint(&Scene::still(play.game(), &render_assets(play)).picture().result.unwrap())
}

pub fn colour_at(play: &Play, (x, y): (i32, i32)) -> Colour {
    let image = painted(play);
    Colour(image.pixels[(y * image.width + x) as usize])
}

pub fn layout(play: &Play) -> BoardLayout {
    Scene::still(play.game(), &render_assets(play)).layout
}

/// In the middle of the cell.
pub fn colour_of(play: &Play, x: i32, y: i32) -> Colour {
    colour_at(play, layout(play).rect(Cell::new(x, y)).centre())
}
