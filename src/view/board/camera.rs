//! Which part of a board is shown: what the ruleset follows, or what the player has zoomed and panned to.

use super::board_layout::{BoardLayout, Corner};
use super::render_assets::{RenderAssets, largest_cell, room_for_any_board, tidy_cell};
use crate::game::Game;
use crate::pack::{Clock, ScrollMode};
use crate::view::draw::Rect;
use crate::world::{Cell, Entity, Presence, UNITS_PER_CELL};

/// In pixels, the sizes of a cell that zooming stops at.
const ZOOM_STOPS: [f64; 13] = [1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0, 48.0, 64.0, 96.0];

/// No part of a game's state. The default shows what the ruleset asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    /// Pixels to a cell, once the player has zoomed.
    zoom: Option<f64>,
    /// The middle of the view, while the player holds it there.
    held_at: Option<Corner>,
    /// Where the followed entity last was, for when it is gone.
    last_seen: Option<Cell>,
}

impl Camera {
    /// `glide` is how far the latest moves have got.
    pub fn layout(&self, game: &Game, render_assets: &RenderAssets, glide: f64) -> BoardLayout {
        let window = &game.rules().presentation.window;
        let grid_size = game.state().grid_size;
        let cell = self.zoom.unwrap_or_else(|| render_assets.usual_cell(window, grid_size));
        let room = match (self.zoom, window.viewing.view) {
            (Some(_), _) => room_for_any_board(window),
            (None, None) => render_assets.room(window, grid_size),
            (None, Some((columns, rows))) => {
                let pixels = |cells: i32| (f64::from(cells) * cell) as i32;
                Rect::around(render_assets.room(window, grid_size).centre(), pixels(columns), pixels(rows))
            }
        };
        let layout = BoardLayout::new(grid_size, cell, room);
        if !layout.scrolls() {
            return layout;
        }
        if let Some(corner) = self.held_at {
            return layout.centred_on(corner);
        }
        let followed = followed(game);
        let cell = followed.map(|entity| entity.cell).or_else(|| self.last_place(game));
        match (window.viewing.scroll, followed, cell) {
            (ScrollMode::Screens, _, Some(cell)) => layout.on_screen_of(cell),
            (ScrollMode::Smooth, Some(entity), _) => layout.centred_on(corner_of(entity, game, glide)),
            (_, _, Some(cell)) => layout.centred_on((cell.x.into(), cell.y.into())),
            (_, _, None) => {
                layout.centred_on((f64::from(grid_size.width - 1) / 2.0, f64::from(grid_size.height - 1) / 2.0))
            }
        }
    }

    /// Without a memory of it, an entity that has left the board may still linger in the state.
    fn last_place(&self, game: &Game) -> Option<Cell> {
        let kinds = game.rules().presentation.window.viewing.follow;
        let lingering = || kinds.iter().find_map(|kind| game.world().slots_of(kind).last());
        let remembered = self.last_seen.filter(|&cell| game.state().grid_size.contains(cell));
        remembered.or_else(|| lingering().map(|&slot| game.world().entity(slot).cell))
    }

    pub fn is_zoomed(&self) -> bool {
        self.zoom.is_some()
    }

    /// Once a frame.
    pub fn watch(&mut self, game: &Game) {
        self.last_seen = followed(game).map(|entity| entity.cell).or(self.last_seen);
    }

    /// One stop in or out. Unless the view follows something, what is under `pivot` stays there.
    pub fn zoom(&mut self, is_inwards: bool, pivot: (i32, i32), game: &Game, render_assets: &RenderAssets) {
        let window = &game.rules().presentation.window;
        let grid_size = game.state().grid_size;
        let before = self.layout(game, render_assets, 1.0);
        let usual = render_assets.usual_cell(window, grid_size);
        let farthest = tidy_cell(largest_cell(room_for_any_board(window), (grid_size.width, grid_size.height)));
        let farthest = if window.viewing.view.is_some() { farthest.min(usual) } else { usual };
        let stops = ZOOM_STOPS.into_iter().filter(|&stop| stop > farthest).chain([usual, farthest]);
        let next = if is_inwards {
            stops.filter(|&stop| stop > before.cell).min_by(f64::total_cmp)
        } else {
            stops.filter(|&stop| stop < before.cell).max_by(f64::total_cmp)
        };
        let Some(next) = next else { return };
        self.zoom = if next == usual { None } else { Some(next) };
        if self.held_at.is_some() || followed(game).is_none() {
            let (x, y) = before.corner_at(pivot);
            let middle = self.layout(game, render_assets, 1.0).board.centre();
            self.held_at = Some((x + f64::from(middle.0 - pivot.0) / next, y + f64::from(middle.1 - pivot.1) / next));
        }
    }

    /// Moves the view by so many pixels from where `layout` has it.
    pub fn pan(&mut self, (dx, dy): (i32, i32), layout: &BoardLayout) {
        if layout.scrolls() {
            let (x, y) = layout.board.centre();
            self.held_at = Some(layout.corner_at((x + dx, y + dy)));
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

    /// Ends a pan, if there is anything to go back to.
    pub fn follow_again(&mut self, game: &Game) {
        if followed(game).is_some() {
            self.held_at = None;
        }
    }
}

pub fn followed(game: &Game) -> Option<&Entity> {
    game.world().entities_of(game.rules().presentation.window.viewing.follow, Presence::OnBoard).next()
}

/// Part of the way through its glide.
pub fn corner_of(entity: &Entity, game: &Game, glide: f64) -> Corner {
    let has_hopped = game.rules().clock == Clock::Turns || entity.position.is_aligned();
    let (dx, dy) = if has_hopped { game.state().grid_size.delta(entity.came_from, entity.cell) } else { (0, 0) };
    let along = |units: i32, step: i32| f64::from(units) / f64::from(UNITS_PER_CELL) - f64::from(step) * (1.0 - glide);
    (along(entity.position.x, dx), along(entity.position.y, dy))
}
