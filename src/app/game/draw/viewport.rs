//! Which part of a game is on screen: zooming and panning the board, and scrolling the log.

use super::hit_areas::HitAreas;
use super::log_scroll::LogScroll;
use crate::app::game::state::GameChange;
use crate::game::{Game, Output};
use crate::source::Diagnostic;
use crate::view::{
    Camera, CellVisibility, FogOfWar, FrameLayout, FrameRequest, HudThickness, PlacedBoard, RenderAssets, Scene,
    Surface,
};
use crate::world::{ActionId, Cell, Way};

/// A pan key moves the view by its size divided by this.
const PAN_STEPS: i32 = 8;

/// The camera and images that a game is drawn with. Each `shown` parameter is the moment of the game that is on screen.
pub struct GameViewport {
    assets: RenderAssets,
    camera: Camera,
    /// The layout of the latest frame, which is what the player sees and clicks on.
    frame: FrameLayout,
    log_scroll: LogScroll,
    pub hit_areas: HitAreas,
}

impl GameViewport {
    pub fn new(assets: RenderAssets, surface: Surface) -> GameViewport {
        GameViewport {
            assets,
            camera: Camera::default(),
            frame: FrameLayout::bare(surface),
            log_scroll: LogScroll::default(),
            hit_areas: HitAreas::default(),
        }
    }

    /// Lays the next frame out for the HUD of `game`. The camera in `request` is replaced with the player's.
    /// Its hovered cell is dropped if the fog of war hides it, so that a tooltip cannot give it away.
    pub fn lay_out(&mut self, game: &Game, request: FrameRequest, reveals_all: bool) -> Output<()> {
        let hovered = request.hovered.filter(|&cell| is_known(cell, game, reveals_all));
        let is_same_surface = request.surface == self.frame.surface();
        let earlier_thickness = if is_same_surface { self.frame.hud_thickness } else { HudThickness::default() };
        let request = FrameRequest { camera: self.camera, earlier_thickness, hovered, ..request };
        let (frame, output) = FrameLayout::new(game, &self.assets, &request);
        self.frame = frame;
        output
    }

    /// The actions of the HUD's buttons that are enabled in `game`, which may be ahead of the latest frame.
    pub fn enabled_actions(&self, game: &Game, earlier_error: Option<&Diagnostic>) -> Vec<ActionId> {
        let hovered = self.frame.hovered.filter(|&cell| game.state().grid_size.contains(cell));
        let request = FrameRequest { hovered, earlier_error, ..FrameRequest::new(self.frame.surface()) };
        // A script that fails here fails again in the next frame, which reports it.
        let (frame, _) = FrameLayout::new(game, &self.assets, &request);
        frame.hud.buttons().filter(|button| button.is_enabled).map(|button| button.action).collect()
    }

    pub fn frame(&self) -> &FrameLayout {
        &self.frame
    }

    pub fn log_scroll(&self) -> usize {
        self.log_scroll.lines()
    }

    pub fn assets(&self) -> &RenderAssets {
        &self.assets
    }

    pub fn set_assets(&mut self, assets: RenderAssets) {
        self.assets = assets;
        self.frame.hud_thickness = HudThickness::default();
    }

    pub fn on_change(&mut self, change: GameChange, game: &Game) {
        match change {
            GameChange::Replaced => self.set_assets(self.assets.for_setup(game.setup())),
            GameChange::BoardResized => self.end_pan(game),
            GameChange::Ticked | GameChange::Jumped { .. } | GameChange::Reloaded { .. } => {}
        }
    }

    pub fn layout(&self, shown: &Game, glide: f64) -> PlacedBoard {
        self.camera.place(shown, &self.assets, &self.frame.room, glide)
    }

    pub fn scene<'a>(&'a self, shown: &'a Game, glide: f64) -> Scene<'a> {
        Scene::new(shown, &self.assets, &self.frame, &self.camera, glide)
    }

    /// Notes where the entity that the camera follows is. Call it once a frame.
    pub fn track(&mut self, shown: &Game) {
        self.camera.track(shown);
    }

    pub fn pan_by_key(&mut self, way: Way, layout: &PlacedBoard) {
        let (dx, dy) = way.delta();
        self.pan((dx * layout.area().width / PAN_STEPS, dy * layout.area().height / PAN_STEPS), layout);
    }

    pub fn pan(&mut self, pixels: (i32, i32), layout: &PlacedBoard) {
        self.camera.pan(pixels, layout);
    }

    pub fn bring_into_view(&mut self, cell: Cell, layout: &PlacedBoard) {
        self.camera.bring_into_view(cell, layout);
    }

    /// Makes the camera follow its entity again, after the player has panned away from it.
    pub fn end_pan(&mut self, game: &Game) {
        self.camera.resume_following(game);
    }

    pub fn zoom(&mut self, is_inwards: bool, pivot: (i32, i32), shown: &Game) {
        self.camera.zoom(is_inwards, pivot, &self.layout(shown, 1.0), shown, &self.assets);
    }

    pub fn show_whole_board(&mut self) {
        self.camera.show_whole_board();
    }

    pub fn is_zoomed(&self) -> bool {
        self.camera.is_zoomed()
    }

    pub fn reset_camera(&mut self) {
        self.camera = Camera::default();
    }

    /// Scrolls the log that is under `point`, or zooms if there is none.
    pub fn turn_wheel(&mut self, notches: i32, point: (i32, i32), shown: &Game) {
        let log = self.frame.hud.logs(shown.rules(), &self.assets.shaper).find(|(area, _)| area.contains(point));
        match log {
            Some((_, log)) => self.log_scroll.turn_wheel(notches, &log),
            None => (0..notches.abs()).for_each(|_| self.zoom(notches > 0, point, shown)),
        }
    }

    pub fn has_log_at(&self, point: (i32, i32), shown: &Game) -> bool {
        self.frame.hud.logs(shown.rules(), &self.assets.shaper).any(|(area, _)| area.contains(point))
    }

    pub fn drag_log(&mut self, pixels: i32, shown: &Game) {
        self.log_scroll.drag(pixels, &Vec::from_iter(self.frame.hud.logs(shown.rules(), &self.assets.shaper)));
    }

    pub fn page_log(&mut self, shown: &Game) {
        self.log_scroll.turn_page(&Vec::from_iter(self.frame.hud.logs(shown.rules(), &self.assets.shaper)));
    }

    pub fn scroll_log_to_end(&mut self) {
        self.log_scroll = LogScroll::default();
    }
}

/// Whether a cell is on the board, and the player sees it or remembers it.
fn is_known(cell: Cell, game: &Game, reveals_all: bool) -> bool {
    let grid_size = game.state().grid_size;
    let is_shown = |index| FogOfWar::of(game, reveals_all).visibility(index) != CellVisibility::Hidden;
    grid_size.contains(cell) && grid_size.index_of(cell).is_some_and(is_shown)
}
