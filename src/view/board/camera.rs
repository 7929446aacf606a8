//! Which part of a board is shown: what the ruleset follows, or what the player has zoomed and panned to.

use super::board_layout::{BoardLayout, BoardPoint};
use super::board_room::BoardRoom;
use super::placed_board::PlacedBoard;
use super::render_assets::RenderAssets;
use crate::game::Game;
use crate::pack::{Clock, ScrollMode};
use crate::view::raster::Rect;
use crate::world::{Cell, Entity, Presence, UNITS_PER_CELL};

/// The sizes of a cell that zooming steps through, in multiples of `BoardRoom::line_width`.
const ZOOM_LEVELS: [f64; 15] = [1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0, 48.0, 64.0, 96.0, 128.0, 192.0];

/// Cells that are smaller than this many times `BoardRoom::line_width` are hard to make out in a small picture.
const MIN_PICTURE_CELL_SIZE: f64 = 12.0;
/// The rows from the middle of an entity in a close-up to the edge of the picture.
const CLOSE_UP_MARGIN_ROWS: f64 = 2.0;

/// The player's zoom and pan, which are no part of a game's state. The default shows what the ruleset asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    /// One of `ZOOM_LEVELS` once the player has zoomed, or 0 to show the whole board on a screen of any size.
    zoom: Option<f64>,
    /// The centre of the view, while the player's pan or zoom keeps it from following an entity.
    pinned_centre: Option<BoardPoint>,
    /// Where the followed entity last was. The view stays there when the entity is gone.
    last_seen: Option<Cell>,
}

impl Camera {
    /// The camera for a small picture of a game. If the board would be cropped or its cells tiny, the picture is a
    /// close-up of the followed entity that is about as wide as the room, with the nearest other entity if that fits.
    pub fn for_small_picture(game: &Game, assets: &RenderAssets, room: &BoardRoom) -> Camera {
        let (usual, unit) = (Camera::default().place(game, assets, room, 1.0).layout, f64::from(room.line_width()));
        let filling_size = (f64::from(room.clip.width) / f64::from(game.state().grid_size.width)).floor();
        let is_poor = usual.scrolls() || usual.cell_size < MIN_PICTURE_CELL_SIZE * unit;
        let Some(followed) = followed_entity(game).filter(|_| is_poor && filling_size > usual.cell_size) else {
            return Camera::default();
        };
        let Cell { x, y } = followed.cell;
        let others = game.state().entities.iter().filter(|other| other.is_on_board() && other.key != followed.key);
        let nearest = others.map(|other| other.cell).min_by_key(|cell| (cell.x - x).abs() + (cell.y - y).abs());
        let (rows_apart, height) = (nearest.map_or(0.0, |cell| f64::from(cell.y - y)), f64::from(room.clip.height));
        // The picture zooms out a little, if it then has room for both entities and a margin.
        let size_for_both = (height / (rows_apart.abs() + 2.0 * CLOSE_UP_MARGIN_ROWS)).floor().min(filling_size);
        if size_for_both < 0.75 * filling_size || size_for_both <= usual.cell_size {
            return Camera { zoom: Some(filling_size / unit), ..Camera::default() };
        }
        let centre = (x.into(), f64::from(y) + rows_apart / 2.0);
        Camera { zoom: Some(size_for_both / unit), pinned_centre: Some(centre), last_seen: None }
    }

    /// Puts the board in its room for one frame. `glide` is how far the latest moves have got, from 0 to 1.
    pub fn place(&self, game: &Game, assets: &RenderAssets, room: &BoardRoom, glide: f64) -> PlacedBoard {
        let default = room.default_view(game, assets);
        let (cell_size, area) = match self.zoom.map(|zoom| zoom * f64::from(room.line_width())) {
            Some(zoomed) => {
                let cell_size = zoomed.max(default.min_cell_size);
                (cell_size, room.zoomed_area(game, assets, cell_size))
            }
            None => (default.cell_size, default.area),
        };
        let layout = BoardLayout::new(game.state().grid_size, cell_size, area).with_line_width(room.line_width());
        PlacedBoard { layout: self.scroll(layout, game, glide), room: *room }
    }

    /// The part of the screen that the HUD lies against, in interface pixels. It is the board without its empty rows,
    /// and does not shrink when the player zooms out.
    pub fn footprint(&self, game: &Game, assets: &RenderAssets, room: &BoardRoom) -> Rect {
        let [own, usual] = [*self, Camera::default()].map(|camera| camera.place(game, assets, room, 1.0));
        let board = if own.layout.cell_size > usual.layout.cell_size { own } else { usual };
        let (above, below) = assets.empty_rows(&game.rules().presentation.window, game.state().grid_size);
        let [above, below] = [above, below].map(|rows| (f64::from(rows) * board.layout.cell_size) as i32);
        let mut area = board.layout.board;
        area.cut_top(above);
        area.cut_bottom(below);
        board.to_interface(area.overlap(room.clip))
    }

    fn scroll(&self, layout: BoardLayout, game: &Game, glide: f64) -> BoardLayout {
        let (window, grid_size) = (&game.rules().presentation.window, game.state().grid_size);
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

    /// Zooms one level in or out from `board`. Unless the view follows an entity, the point under `pivot` stays there.
    pub fn zoom(&mut self, zooms_in: bool, pivot: (i32, i32), board: &PlacedBoard, game: &Game, assets: &RenderAssets) {
        let (before, unit) = (board.layout, f64::from(board.room.line_width()));
        let default = board.room.default_view(game, assets);
        let landmarks = [default.cell_size, default.min_cell_size];
        // A level that is nearly the default or the smallest size would seem to do nothing.
        let is_distinct = |size: &f64| landmarks.iter().all(|landmark| (size / landmark - 1.0).abs() > 0.1);
        let levels = ZOOM_LEVELS.into_iter().map(|level| level * unit).filter(|&size| size > default.min_cell_size);
        let sizes = levels.filter(is_distinct).chain(landmarks);
        let next = if zooms_in {
            sizes.filter(|&size| size > before.cell_size).min_by(f64::total_cmp)
        } else {
            sizes.filter(|&size| size < before.cell_size).max_by(f64::total_cmp)
        };
        // With no further level, this still ends a zoom that a resize has made the same as the default.
        let next = next.unwrap_or(before.cell_size);
        self.zoom = match next {
            _ if next == default.cell_size => None,
            _ if next == default.min_cell_size => Some(0.0),
            _ => Some(next / unit),
        };
        if next != before.cell_size && (self.pinned_centre.is_some() || followed_entity(game).is_none()) {
            let pivot = board.to_board(pivot);
            let (x, y) = before.board_point_at(pivot);
            let middle = self.place(game, assets, &board.room, 1.0).layout.board.centre();
            self.pinned_centre =
                Some((x + f64::from(middle.0 - pivot.0) / next, y + f64::from(middle.1 - pivot.1) / next));
        }
    }

    /// Zooms out as far as possible.
    pub fn show_whole_board(&mut self) {
        self.zoom = Some(0.0);
    }

    /// Moves the view by `(dx, dy)` interface pixels from where `board` has it.
    pub fn pan(&mut self, (dx, dy): (i32, i32), board: &PlacedBoard) {
        let scaled = |pixels: i32| (f64::from(pixels) * board.board_pixels_per_pixel()).round() as i32;
        self.shift((scaled(dx), scaled(dy)), &board.layout);
    }

    fn shift(&mut self, (dx, dy): (i32, i32), layout: &BoardLayout) {
        if layout.scrolls() {
            let (x, y) = layout.board.centre();
            self.pinned_centre = Some(layout.board_point_at((x + dx, y + dy)));
        }
    }

    pub fn bring_into_view(&mut self, cell: Cell, board: &PlacedBoard) {
        let (rect, view) = (board.layout.rect(cell), board.layout.board);
        let excess = |before: i32, after: i32| before.min(0) + after.max(0);
        let dx = excess(rect.x - view.x, rect.right() - view.right());
        let dy = excess(rect.y - view.y, rect.bottom() - view.bottom());
        if (dx, dy) != (0, 0) {
            self.shift((dx, dy), &board.layout);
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
