//! The icon of an exported game.

use super::list::DrawList;
use super::looks::Pose;
use super::raster::Rasteriser;
use super::rect::Rect;
use super::render_assets::RenderAssets;
use super::scene::Scene;
use super::thumbnail::thumbnail;
use crate::game::Game;
use crate::pack::{Colour, Image};
use crate::world::Player;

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
