//! Which part of a board is shown: what the ruleset follows, or what the player has zoomed and panned to.

use super::board_layout::{BoardLayout, BoardPoint};
use super::render_assets::{RenderAssets, default_board_area, max_cell_size, round_cell_size};
use crate::game::Game;
use crate::pack::{Clock, ScrollMode};
use crate::view::raster::Rect;
use crate::world::{Cell, Entity, Presence, UNITS_PER_CELL};

/// The sizes of a cell, in pixels, that zooming steps through.
const ZOOM_LEVELS: [f64; 13] = [1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0, 48.0, 64.0, 96.0];

/// The player's zoom and pan, which are no part of a game's state. The default shows what the ruleset asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    /// The size of a cell in pixels, once the player has zoomed.
    zoom: Option<f64>,
    /// The centre of the view, while the player's pan or zoom keeps it from following an entity.
    pinned_centre: Option<BoardPoint>,
    /// Where the followed entity last was. The view stays there when the entity is gone.
    last_seen: Option<Cell>,
}

impl Camera {
    /// Lays the board out for one frame. `glide` is how far the latest moves have got, from 0 to 1.
    pub fn layout(&self, game: &Game, assets: &RenderAssets, glide: f64) -> BoardLayout {
        let window = &game.rules().presentation.window;
        let grid_size = game.state().grid_size;
        let cell_size = self.zoom.unwrap_or_else(|| assets.default_cell_size(window, grid_size));
        let area = match (self.zoom, window.camera.view) {
            (Some(_), _) => default_board_area(window),
            (None, None) => assets.board_area(window, grid_size),
            (None, Some((columns, rows))) => {
                let pixels = |cells: i32| (f64::from(cells) * cell_size) as i32;
                Rect::around(assets.board_area(window, grid_size).centre(), pixels(columns), pixels(rows))
            }
        };
        let layout = BoardLayout::new(grid_size, cell_size, area);
        if !layout.scrolls() {
            return layout;
        }
        if let Some(centre) = self.pinned_centre {
            return layout.centred_on(centre);
        }
        let followed = followed_entity(game);
        let cell = followed.map(|entity| entity.cell).or_else(|| self.last_followed_cell(game));
        match (window.camera.scroll, followed, cell) {
            (ScrollMode::Screens, _, Some(cell)) => layout.on_screen_of(cell),
            (ScrollMode::Smooth, Some(entity), _) => layout.centred_on(gliding_position(entity, game, glide)),
            (_, _, Some(cell)) => layout.centred_on((cell.x.into(), cell.y.into())),
            (_, _, None) => {
                layout.centred_on((f64::from(grid_size.width - 1) / 2.0, f64::from(grid_size.height - 1) / 2.0))
            }
        }
    }

    /// Where the followed entity last stood. If the camera never saw it, the state may still have it off the board.
    fn last_followed_cell(&self, game: &Game) -> Option<Cell> {
        let kinds = game.rules().presentation.window.camera.follow;
        let lingering = || kinds.iter().find_map(|kind| game.world().slots_of(kind).last());
        let remembered = self.last_seen.filter(|&cell| game.state().grid_size.contains(cell));
        remembered.or_else(|| lingering().map(|&slot| game.world().entity(slot).cell))
    }

    pub fn is_zoomed(&self) -> bool {
        self.zoom.is_some()
    }

    /// Notes where the followed entity is. Call this once in each frame.
    pub fn track(&mut self, game: &Game) {
        self.last_seen = followed_entity(game).map(|entity| entity.cell).or(self.last_seen);
    }

    /// Zooms one level in or out. Unless the view follows an entity, the point under `pivot` stays there.
    pub fn zoom(&mut self, zooms_in: bool, pivot: (i32, i32), game: &Game, assets: &RenderAssets) {
        let window = &game.rules().presentation.window;
        let grid_size = game.state().grid_size;
        let before = self.layout(game, assets, 1.0);
        let default_size = assets.default_cell_size(window, grid_size);
        let min_size = round_cell_size(max_cell_size(default_board_area(window), (grid_size.width, grid_size.height)));
        let min_size = if window.camera.view.is_some() { min_size.min(default_size) } else { default_size };
        let levels = ZOOM_LEVELS.into_iter().filter(|&level| level > min_size).chain([default_size, min_size]);
        let next = if zooms_in {
            levels.filter(|&level| level > before.cell_size).min_by(f64::total_cmp)
        } else {
            levels.filter(|&level| level < before.cell_size).max_by(f64::total_cmp)
        };
        let Some(next) = next else { return };
        self.zoom = if next == default_size { None } else { Some(next) };
        if self.pinned_centre.is_some() || followed_entity(game).is_none() {
            let (x, y) = before.board_point_at(pivot);
            let middle = self.layout(game, assets, 1.0).board.centre();
            self.pinned_centre =
                Some((x + f64::from(middle.0 - pivot.0) / next, y + f64::from(middle.1 - pivot.1) / next));
        }
    }

    /// Moves the view by `(dx, dy)` pixels from where `layout` has it.
    pub fn pan(&mut self, (dx, dy): (i32, i32), layout: &BoardLayout) {
        if layout.scrolls() {
            let (x, y) = layout.board.centre();
            self.pinned_centre = Some(layout.board_point_at((x + dx, y + dy)));
        }
    }

    pub fn bring_into_view(&mut self, cell: Cell, layout: &BoardLayout) {
        let Rect { x, y, width, height } = layout.rect(cell);
        let view = layout.board;
        let excess = |before: i32, after: i32| before.min(0) + after.max(0);
        let dx = excess(x - view.x, x + width - view.x - view.width);
        let dy = excess(y - view.y, y + height - view.y - view.height);
        if (dx, dy) != (0, 0) {
            self.pan((dx, dy), layout);
        }
    }

    /// Ends a pan, if there is an entity to follow.
    pub fn resume_following(&mut self, game: &Game) {
        if followed_entity(game).is_some() {
            self.pinned_centre = None;
        }
    }
}

pub fn followed_entity(game: &Game) -> Option<&Entity> {
    game.world().entities_of(game.rules().presentation.window.camera.follow, Presence::OnBoard).next()
}

/// Where an entity is drawn when the latest moves are `glide` of the way through, from 0 to 1.
pub fn gliding_position(entity: &Entity, game: &Game, glide: f64) -> BoardPoint {
    let has_hopped = game.rules().clock == Clock::Turns || entity.position.is_aligned();
    let (dx, dy) = if has_hopped { game.state().grid_size.delta(entity.came_from, entity.cell) } else { (0, 0) };
    let along = |units: i32, step: i32| f64::from(units) / f64::from(UNITS_PER_CELL) - f64::from(step) * (1.0 - glide);
    (along(entity.position.x, dx), along(entity.position.y, dy))
}
