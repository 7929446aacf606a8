//! Helpers that start a game, draw it, and look at the result.

use crate::game::{CueMarks, Game};
use crate::pack::{Colour, Image, MapChoice};
use crate::play::{LoadOptions, Play};
use crate::script::DebugMark;
use crate::source::{Diagnostic, Report, TextFile};
use crate::testing::load_from;
use crate::view::board::{BoardLayout, Camera, PlacedBoard, RenderAssets};
use crate::view::raster::{DrawItem, DrawList, Rasteriser, Surface, encode_png};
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

pub fn colour_at(play: &Play, point: (i32, i32)) -> Colour {
    pixel_at(&painted(play), point)
}

pub fn layout(play: &Play) -> BoardLayout {
    board_on(play, usual_surface(play, &load_assets(play)), Camera::default()).layout
}

pub fn frame_for(play: &Play, request: &FrameRequest) -> FrameLayout {
    let (frame, output) = FrameLayout::new(play.game(), &load_assets(play), request);
    output.result.unwrap();
    frame
}

pub fn board_on(play: &Play, surface: Surface, camera: Camera) -> PlacedBoard {
    let frame = frame_for(play, &FrameRequest { camera, ..FrameRequest::new(surface) });
    camera.place(play.game(), &load_assets(play), &frame.room, 1.0)
}

pub fn picture_on(play: &Play, surface: Surface) -> DrawList {
    draw_still(play.game(), &load_assets(play), surface, |scene| scene.picture()).result.unwrap()
}

/// A screen of this size in logical pixels.
pub fn screen(width: i32, height: i32, density: f64) -> Surface {
    Surface::new((f64::from(width) * density) as i32, (f64::from(height) * density) as i32, density)
}

/// The colour in the middle of a cell.
pub fn colour_of(play: &Play, x: i32, y: i32) -> Colour {
    colour_at(play, layout(play).rect(Cell::new(x, y)).centre())
}

/// The column and row of each cell on which a cue is drawn.
pub fn marked_cells(game: &Game, marks: &CueMarks) -> Vec<(i32, i32)> {
    let cells: Vec<_> = match marks {
        CueMarks::Cells(area) => area.ones().map(|index| game.state().grid_size.cell_at(index)).collect(),
        CueMarks::Moves(moves) => moves.iter().map(|&(cell, _)| cell).collect(),
    };
    cells.into_iter().map(|cell| (cell.x, cell.y)).collect()
}

/// A PNG file of one colour.
pub fn plain_png(width: i32, height: i32, colour: Colour) -> Vec<u8> {
    encode_png(&Image::new(width, height, vec![colour.0; (width * height) as usize])).unwrap()
}

/// The colour of a picture at a point, in device pixels.
pub fn pixel_at(image: &Image, (x, y): (i32, i32)) -> Colour {
    Colour(image.pixels[(y * image.width + x) as usize])
}
