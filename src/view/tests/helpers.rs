//! Helpers that start a game, draw it, and look at the result.

use crate::pack::{Colour, Image, MapChoice};
use crate::play::{LoadOptions, Play};
use crate::script::DebugMark;
use crate::source::{Diagnostic, Report, TextFile};
use crate::testing::load_from;
use crate::view::board::{BoardLayout, Camera, RenderAssets};
use crate::view::raster::{DrawItem, DrawList, Rasteriser, Surface};
use crate::view::scene::{FrameLayout, FrameRequest, Scene, draw_still};
use crate::world::Cell;

/// Starts a game on a map whose rows are separated by spaces.
pub fn start_on_map(mut options: LoadOptions, map: &str) -> Play {
    options.choices.map = Some(MapChoice::Text(TextFile::new("map", map.replace(' ', "\n"))));
    Play::start(&load_from(&options), 0).result.unwrap()
}

/// The surface of the ruleset's own window.
pub fn usual_surface(play: &Play, assets: &RenderAssets) -> Surface {
    assets.picture_surface(&play.game().rules().presentation.window)
}

pub fn picture(play: &Play) -> Result<DrawList, Diagnostic> {
    let assets = load_assets(play);
    draw_still(play.game(), &assets, usual_surface(play, &assets), |scene| scene.picture()).result
}

pub fn load_assets(play: &Play) -> RenderAssets {
    RenderAssets::load(play.game().setup(), &mut Report::default()).unwrap()
}

pub fn items(play: &Play, glide: f64, debug: bool) -> Vec<DrawItem> {
    let debug: Option<&[DebugMark]> = if debug { Some(&[]) } else { None };
    let assets = load_assets(play);
    let draw = |scene: Scene| Scene { glide, debug, ..scene }.picture();
    draw_still(play.game(), &assets, usual_surface(play, &assets), draw).result.unwrap().items
}

pub fn painted(play: &Play) -> Image {
    Rasteriser::default().paint(&picture(play).unwrap())
}

pub fn colour_at(play: &Play, (x, y): (i32, i32)) -> Colour {
    let image = painted(play);
    Colour(image.pixels[(y * image.width + x) as usize])
}

pub fn layout(play: &Play) -> BoardLayout {
    let assets = load_assets(play);
    let (frame, _) = FrameLayout::new(play.game(), &assets, &FrameRequest::new(usual_surface(play, &assets)));
    Camera::default().place(play.game(), &assets, &frame.room, 1.0).layout
}

/// The colour in the middle of a cell.
pub fn colour_of(play: &Play, x: i32, y: i32) -> Colour {
    colour_at(play, layout(play).rect(Cell::new(x, y)).centre())
}
