//! Pictures of a game outside its own screen: a thumbnail of its board, an export's icon, and the editor's sketch.

use super::frame_layout::FrameLayout;
use super::scene::Scene;
use crate::game::{CompiledGame, Game};
use crate::pack::{Colour, Image, Kind};
use crate::view::board::{
    BoardLayout, Camera, Distortion, LookPainter, PlacedBoard, Pose, RenderAssets, max_cell_size,
};
use crate::view::raster::{DrawList, Rasteriser, Rect, Surface};
use crate::world::{Cell, GridSize, KindId, Player, Presence, World};

/// Cells of fewer pixels are drawn a little too large and shrunk later, since rounding down would waste much room.
const MIN_ROUNDED_CELL_SIZE: f64 = 8.0;
const ICON_SIDE: i32 = 192;
/// The size of a cell in an icon. It leaves room for an entity that is larger than its cell.
const ICON_CELL_SIZE: f64 = 128.0;

/// Draws the whole board in an image with the proportions of `width` and `height`, and at least that size. If a script
/// fails, what it would have drawn is left out.
pub fn thumbnail(game: &Game, assets: &RenderAssets, width: i32, height: i32) -> Image {
    let grid_size = game.state().grid_size;
    let max_size = max_cell_size(Rect::new(0, 0, width, height), (grid_size.width, grid_size.height));
    let cell_size = match max_size {
        ..1.0 => max_size,
        ..MIN_ROUNDED_CELL_SIZE => max_size.ceil(),
        _ => max_size.floor(),
    };
    let enlarged = |pixels: i32| (f64::from(pixels) * (cell_size / max_size).max(1.0)).ceil() as i32;
    let background = game.rules().presentation.window.background;
    let frame = FrameLayout::bare(Surface::of_picture(enlarged(width), enlarged(height), 1));
    let mut list = DrawList::new(frame.surface(), background, &assets.shaper);
    let layout = BoardLayout::new(grid_size, cell_size, list.bounds());
    _ = scene_with_layout(game, assets, &frame, layout).draw_board(&mut list);
    Rasteriser::default().paint(&list)
}

fn scene_with_layout<'a>(
    game: &'a Game,
    assets: &'a RenderAssets,
    frame: &'a FrameLayout,
    layout: BoardLayout,
) -> Scene<'a> {
    Scene {
        board: PlacedBoard { layout, room: frame.room },
        ..Scene::new(game, assets, frame, &Camera::default(), 1.0)
    }
}

/// The icon of an exported game: the ruleset's `icon`, or else the player's entity, or else the board.
pub fn icon(game: &Game, assets: &RenderAssets) -> Image {
    let rules = game.rules();
    let window = &rules.presentation.window;
    let mut list = DrawList::new(Surface::of_picture(ICON_SIDE, ICON_SIDE, 1), window.background, &assets.shaper);
    if let Some(id) = window.icon {
        let image = &assets.images.get(id).image;
        let scaled = |side: i32| side * ICON_SIDE / image.width.max(image.height);
        let area = Rect::around(list.bounds().centre(), scaled(image.width), scaled(image.height));
        list.sprite(image, area, Colour::WHITE);
        return Rasteriser::default().paint(&list);
    }
    let player_kinds = rules.kinds.steered_by(|player| player == Player(0));
    let player_look = player_kinds.iter().find_map(|kind| rules.kinds[kind].all_looks().next());
    let Some(look) = player_look.filter(|look| !look.frames.is_empty()) else {
        return thumbnail(game, assets, ICON_SIDE, ICON_SIDE);
    };
    let pose = Pose::at(list.bounds().centre(), ICON_CELL_SIZE);
    match LookPainter::new(game, &assets.images, game.state().tick).draw(&mut list, look, pose) {
        Ok(()) => Rasteriser::default().paint(&list),
        Err(_) => thumbnail(game, assets, ICON_SIDE, ICON_SIDE),
    }
}

/// Draws a map for the editor, with every kind in its usual look. No script runs, and nothing is hidden.
pub struct Sketch<'a> {
    pub compiled: &'a CompiledGame,
    pub assets: &'a RenderAssets,
}

impl Sketch<'_> {
    /// Fills `area` with square cells of `cell_size` pixels. A look that fails is left out.
    pub fn draw<'k>(&self, list: &mut DrawList, area: Rect, cell_size: i32, kinds_at: impl Fn(Cell) -> &'k [KindId]) {
        let rules = &self.compiled.setup.rules;
        let (columns, rows) = (area.width / cell_size, area.height / cell_size);
        let Ok(grid_size) = GridSize::new(columns.into(), rows.into(), (false, false)) else { return };
        let cells = || (0..grid_size.cell_count()).map(|index| (index, grid_size.cell_at(index)));
        let mut world = World::new(rules.initial_state(grid_size, 0));
        for (_, cell) in cells() {
            for &kind in kinds_at(cell) {
                _ = rules.kinds.spawn(&mut world, kind, cell);
            }
        }
        let game = Game::resume(self.compiled, world.state().clone());
        let layout = BoardLayout::new(grid_size, cell_size.into(), area);
        let frame = FrameLayout::bare(list.surface);
        let scene = scene_with_layout(&game, self.assets, &frame, layout);
        let board = scene.board_painter();
        let window = &rules.presentation.window;
        list.fill(area, window.background);
        if let Some(backdrop) = &window.backdrop {
            for (index, cell) in cells() {
                _ = board.draw_cell(list, backdrop, index, cell);
            }
        }
        let usual_look = |kind: KindId| Kind::all_looks(&rules.kinds[kind]).next();
        for layer in &rules.kinds.layers {
            let tiles = layer.plane.map_or(&[][..], |plane| game.state().plane(plane));
            for ((index, cell), &tile) in cells().zip(tiles) {
                let Some(look) = usual_look(tile) else { continue };
                _ = board.draw_cell(list, look, index, cell);
            }
            for entity in game.world().entities_of(layer.kinds, Presence::OnBoard) {
                let Some(look) = usual_look(entity.key.kind) else { continue };
                _ = board.draw_entity(list, entity, look, Distortion::NONE);
            }
        }
    }
}
