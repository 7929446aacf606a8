//! Zooms and pans a session's board, and scrolls its log.

use super::session::Session;
use super::viewer::Viewer;
use crate::game::Game;
use crate::pack::Command;
use crate::view::{BoardLayout, Camera, LogView};

/// A key moves the view by this part of its size.
const PAN_STEPS: i32 = 8;

impl Session {
    /// The moment on screen, which may be earlier than the game's own.
    pub fn shown(&self) -> &Game {
        let stage = self.staging.as_ref().map(|staging| &staging.shown);
        self.pace.frozen().or(stage).or(self.effects.kept_moment()).unwrap_or(self.game())
    }

    pub fn layout(&self) -> BoardLayout {
        self.viewer.camera.layout(self.shown(), &self.assets.render_assets, self.glide(None))
    }

    /// For a command that `is_for_looking`.
    pub fn look(&mut self, command: Command) {
        let layout = self.layout();
        match command {
            Command::Pan(way) => {
                let (dx, dy) = way.delta();
                let by = (dx * layout.board.width / PAN_STEPS, dy * layout.board.height / PAN_STEPS);
                self.viewer.camera.pan(by, &layout);
            }
            Command::ZoomIn | Command::ZoomOut => {
                let cursor = self.cursor.shown_cell(self.grid_size()).filter(|_| self.game().rules().has_pointer());
                let pivot = cursor.map(|cell| layout.rect(cell).centre()).filter(|&point| layout.board.contains(point));
                self.zoom(command == Command::ZoomIn, pivot.unwrap_or(layout.board.centre()));
            }
            Command::ScrollLog => self.turn_page_of_log(),
            _ => self.viewer.camera = Camera::default(),
        }
    }

    fn zoom(&mut self, is_inwards: bool, pivot: (i32, i32)) {
        let mut camera = self.viewer.camera;
        camera.zoom(is_inwards, pivot, self.shown(), &self.assets.render_assets);
        self.viewer.camera = camera;
    }

    /// From the oldest page it goes back to the newest.
    fn turn_page_of_log(&mut self) {
        let now = self.viewer.log_scroll;
        let further = LogView::all(self.shown()).map(|log| log.limit_scroll(now + log.page())).max();
        self.viewer.log_scroll = further.filter(|&further| further > now).unwrap_or(0);
    }

    /// Over a log it scrolls that, and elsewhere it zooms.
    pub fn turn_wheel(&mut self, notches: i32) {
        let point = self.viewer.mouse.unwrap_or_else(|| self.layout().board.centre());
        let wanted = self.viewer.log_scroll.saturating_add_signed(notches as isize);
        let scroll =
            LogView::all(self.shown()).find(|log| log.area.contains(point)).map(|log| log.limit_scroll(wanted));
        match scroll {
            Some(scroll) => self.viewer.log_scroll = scroll,
            None => (0..notches.abs()).for_each(|_| self.zoom(notches > 0, point)),
        }
    }

    /// `None` when the mouse has left the window.
    pub fn move_mouse(&mut self, point: Option<(i32, i32)>) {
        let before = std::mem::replace(&mut self.viewer.mouse, point);
        if let Some(((x, y), (new_x, new_y))) = before.zip(point).filter(|_| self.viewer.dragging.is_some()) {
            let layout = self.layout();
            self.viewer.camera.pan((x - new_x, y - new_y), &layout);
        }
        self.point_at(point);
    }

    /// Once a frame. The cursor stays under a mouse that the board moves beneath, and the view stays with one on keys.
    pub fn follow_view(&mut self) {
        let mut camera = self.viewer.camera;
        camera.watch(self.shown());
        self.viewer.camera = camera;
        if !self.game().rules().has_pointer() {
            return;
        }
        let layout = self.layout();
        let cell = self.cursor.cell(self.grid_size());
        match self.viewer {
            Viewer { mouse: Some(point), .. } => self.point_at(Some(point)),
            Viewer { cursor: Some(before), .. } if before != cell => self.viewer.camera.bring_into_view(cell, &layout),
            _ => {}
        }
        self.viewer.cursor = Some(self.cursor.cell(self.grid_size()));
    }
}
