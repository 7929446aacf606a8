//! Helpers that start a game, draw it, and look at the result.

use crate::pack::{Colour, Image, MapChoice};
use crate::play::{LoadOptions, Play};
use crate::script::DebugMark;
use crate::source::{Diagnostic, Report, TextFile};
use crate::testing::load_from;
use crate::view::board::{BoardLayout, RenderAssets};
use crate::view::raster::{DrawItem, DrawList, Rasteriser};
use crate::view::scene::Scene;
use crate::world::Cell;

/// Starts a game on a map whose rows are separated by spaces.
pub fn start_on_map(mut options: LoadOptions, map: &str) -> Play {
    options.choices.map = Some(MapChoice::Text(TextFile::new("map", map.replace(' ', "\n"))));
    Play::start(&load_from(&options), 0).result.unwrap()
}

pub fn picture(play: &Play) -> Result<DrawList, Diagnostic> {
    Scene::still(play.game(), &load_assets(play)).picture().result
}

pub fn load_assets(play: &Play) -> RenderAssets {
    RenderAssets::load(play.game().setup(), &mut Report::default()).unwrap()
}

pub fn items(play: &Play, glide: f64, debug: bool) -> Vec<DrawItem> {
    let debug: Option<&[DebugMark]> = if debug { Some(&[]) } else { None };
    Scene { glide, debug, ..Scene::still(play.game(), &load_assets(play)) }.picture().result.unwrap().items
}

pub fn painted(play: &Play) -> Image {
    Rasteriser::default().paint(&picture(play).unwrap())
}

pub fn colour_at(play: &Play, (x, y): (i32, i32)) -> Colour {
    let image = painted(play);
    Colour(image.pixels[(y * image.width + x) as usize])
}

pub fn layout(play: &Play) -> BoardLayout {
    Scene::still(play.game(), &load_assets(play)).layout
}

/// The colour in the middle of a cell.
pub fn colour_of(play: &Play, x: i32, y: i32) -> Colour {
    colour_at(play, layout(play).rect(Cell::new(x, y)).centre())
}
