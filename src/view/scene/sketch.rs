//! Draws kinds as a map places them, in their usual looks. No script runs, and nothing is hidden.

use super::scene::Scene;
use crate::game::{CompiledGame, Game};
use crate::pack::Kind;
use crate::view::board::{BoardLayout, Distortion, RenderAssets};
use crate::view::draw::{DrawList, Rect};
use crate::world::{Cell, GridSize, KindId, Presence, World};

pub struct Sketch<'a> {
    pub compiled: &'a CompiledGame,
    pub render_assets: &'a RenderAssets,
}

impl Sketch<'_> {
    /// Fills `area` with cells of so many pixels. A look that fails is left out.
    pub fn draw<'k>(&self, list: &mut DrawList, area: Rect, cell: i32, kinds_at: impl Fn(Cell) -> &'k [KindId]) {
        let rules = &self.compiled.setup.rules;
        let Ok(grid_size) = GridSize::new((area.width / cell).into(), (area.height / cell).into(), (false, false))
        else {
            return;
        };
        let cells = || (0..grid_size.area()).map(|number| (number, grid_size.cell(number)));
        let mut world = World::new(rules.first_state(grid_size, 0));
        for (_, cell) in cells() {
            for &kind in kinds_at(cell) {
                _ = rules.kinds.add_to(&mut world, kind, cell);
            }
        }
        let game = Game::resume(self.compiled, world.state().clone());
        let scene =
            Scene { layout: BoardLayout::new(grid_size, cell.into(), area), ..Scene::still(&game, self.render_assets) };
        let window = &rules.presentation.window;
        list.fill(area, window.background);
        if let Some(backdrop) = &window.backdrop {
            for (number, cell) in cells() {
                _ = scene.draw_look(list, backdrop, scene.pose_of_cell(number, cell));
            }
        }
        let usual_look = |kind: KindId| Kind::all_looks(&rules.kinds[kind]).next();
        for layer in &rules.kinds.layers {
            let tiles = layer.plane.map_or(&[][..], |plane| game.state().plane(plane));
            for ((number, cell), &tile) in cells().zip(tiles) {
                _ = usual_look(tile).map(|look| scene.draw_look(list, look, scene.pose_of_cell(number, cell)));
            }
            for entity in game.world().entities_of(layer.kinds, Presence::OnBoard) {
                _ = usual_look(entity.key.kind).map(|look| scene.draw_entity(list, entity, look, Distortion::NONE));
            }
        }
    }
}
