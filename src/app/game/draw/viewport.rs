//! Which part of a game is on screen: zooming and panning the board, and scrolling the log.

use crate::app::game::state::GameChange;
use crate::app::widgets::Hotspots;
use crate::game::Game;
use crate::pack::{Colour, Command, HudContent, HudItem};
use crate::view::{BoardLayout, Camera, DrawList, LogView, RenderAssets, Scene};
use crate::world::{Cell, Way};

/// A pan key moves the view by its size divided by this.
const PAN_STEPS: i32 = 8;
/// The width in pixels that the end screen needs.
const END_SCREEN_WIDTH: i32 = 480;

/// The camera and images that a game is drawn with. Each `shown` parameter is the moment of the game that is on screen.
pub struct GameViewport {
    assets: RenderAssets,
    camera: Camera,
    /// How many lines the log is scrolled back from its end.
    log_scroll: usize,
    /// The farthest that a text has reached from the middle of the picture. It only grows, to keep a phone's view
    /// steady.
    text_reach: i32,
    /// Where the latest frame drew the key hints, which can be clicked.
    hotspots: Hotspots,
}

impl GameViewport {
    pub fn new(assets: RenderAssets) -> GameViewport {
        GameViewport { assets, camera: Camera::default(), log_scroll: 0, text_reach: 0, hotspots: Hotspots::default() }
    }

    pub fn assets(&self) -> &RenderAssets {
        &self.assets
    }

    pub fn set_assets(&mut self, assets: RenderAssets) {
        self.assets = assets;
    }

    pub fn on_change(&mut self, change: GameChange, game: &Game) {
        match change {
            GameChange::Replaced => self.assets = RenderAssets::new(game.setup(), self.assets.images.clone()),
            GameChange::BoardResized => self.end_pan(game),
            GameChange::Ticked | GameChange::Jumped { .. } | GameChange::Reloaded { .. } => {}
        }
    }

    pub fn layout(&self, shown: &Game, glide: f64) -> BoardLayout {
        self.camera.layout(shown, &self.assets, glide)
    }

    pub fn scene<'a>(&'a self, shown: &'a Game, glide: f64) -> Scene<'a> {
        Scene { log_scroll: self.log_scroll, ..Scene::new(shown, &self.assets, &self.camera, glide) }
    }

    /// Notes where the entity that the camera follows is. Call it once a frame.
    pub fn track(&mut self, shown: &Game) {
        self.camera.track(shown);
    }

    pub fn pan_by_key(&mut self, way: Way, layout: &BoardLayout) {
        let (dx, dy) = way.delta();
        self.pan((dx * layout.board.width / PAN_STEPS, dy * layout.board.height / PAN_STEPS), layout);
    }

    pub fn pan(&mut self, pixels: (i32, i32), layout: &BoardLayout) {
        self.camera.pan(pixels, layout);
    }

    pub fn bring_into_view(&mut self, cell: Cell, layout: &BoardLayout) {
        self.camera.bring_into_view(cell, layout);
    }

    /// Makes the camera follow its entity again, after the player has panned away from it.
    pub fn end_pan(&mut self, game: &Game) {
        self.camera.resume_following(game);
    }

    pub fn zoom(&mut self, is_inwards: bool, pivot: (i32, i32), shown: &Game) {
        self.camera.zoom(is_inwards, pivot, shown, &self.assets);
    }

    pub fn is_zoomed(&self) -> bool {
        self.camera.is_zoomed()
    }

    pub fn reset_camera(&mut self) {
        self.camera = Camera::default();
    }

    /// Scrolls the log that is under `point`, or zooms if there is none.
    pub fn turn_wheel(&mut self, notches: i32, point: (i32, i32), shown: &Game) {
        match LogView::all(shown).find(|log| log.area.contains(point)) {
            Some(log) => self.log_scroll = log.clamp_scroll(self.log_scroll.saturating_add_signed(notches as isize)),
            None => (0..notches.abs()).for_each(|_| self.zoom(notches > 0, point, shown)),
        }
    }

    /// Scrolls the log back by a page, or from its oldest page to its newest.
    pub fn page_log(&mut self, shown: &Game) {
        let further = LogView::all(shown).map(|log| log.clamp_scroll(self.log_scroll + log.page_lines())).max();
        self.log_scroll = further.filter(|&further| further > self.log_scroll).unwrap_or(0);
    }

    pub fn scroll_log_to_end(&mut self) {
        self.log_scroll = 0;
    }

    /// Remembers where the latest frame drew its key hints, and how far its texts reached.
    pub fn note_frame(&mut self, hotspots: Hotspots, text_reach: i32) {
        self.hotspots = hotspots;
        self.text_reach = self.text_reach.max(text_reach);
    }

    /// The command whose key hint is drawn at `point`.
    pub fn command_at(&self, point: (i32, i32)) -> Option<Command> {
        self.hotspots.command_at(point)
    }

    /// The width that the board and the HUD's texts take up, centred in the picture. `None` if the HUD has other items.
    pub fn content_width(&self, shown: &Game, glide: f64) -> Option<i32> {
        let presentation = &shown.rules().presentation;
        let is_text = |item: &HudItem| matches!(item.content, HudContent::Text(_) | HudContent::Script(_));
        if !presentation.hud.iter().all(is_text) {
            return None;
        }
        let board = self.layout(shown, glide).board;
        let middle = presentation.window.width / 2;
        let reach = self.text_reach.max(middle - board.x).max(board.x + board.width - middle);
        Some((2 * reach).max(END_SCREEN_WIDTH))
    }
}

/// Tints and outlines a cell, as for the cursor or a hint.
pub fn highlight(list: &mut DrawList, cell: Cell, layout: BoardLayout, colour: Colour) {
    let rect = layout.rect(cell).overlap(layout.board.grown(2));
    if rect.width == 0 || rect.height == 0 {
        return;
    }
    list.fill(rect, colour.faded(0.18));
    list.outline(rect, colour.faded(0.9));
    list.outline(rect.grown(1), colour.faded(0.45));
}
