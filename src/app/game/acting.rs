//! Takes a player's buttons and pointing to the game.

use super::controls::{ButtonPress, Controls};
use super::gestures::Gesturing;
use super::pace::Pause;
use super::session::Session;
use crate::app::input::DeviceKey;
use crate::pack::Gesture;
use crate::world::{Button, Cell, GridSize};

impl Session {
    pub fn grid_size(&self) -> GridSize {
        self.game().state().grid_size
    }

    /// `cell` is where the cursor showed when the key went down.
    pub fn press_button(&mut self, key: DeviceKey, button: Button, cell: Option<Cell>) {
        if !self.is_real_time() && self.pace.pause == Pause::Asked {
            return;
        }
        self.viewer.log_scroll = 0;
        self.walk = None;
        let Some(gesture) = self.game().rules().actions[button.action].gesture else {
            self.viewer.camera.follow_again(self.play.game());
            self.controls.hold(key, button, false);
            return self.queue(ButtonPress { button, pointer: None });
        };
        let Some(cell) = cell else {
            if !key.key.is_mouse() {
                self.cursor.show();
            }
            return;
        };
        if gesture != Gesture::Drag {
            self.controls.hold(key.clone(), button, true);
        }
        if let Some(press) = self.gesturing.press(key, button, gesture, cell) {
            self.queue(press);
        }
    }

    pub fn release_key(&mut self, key: &DeviceKey) {
        self.controls.release(key);
        self.cursor.release(key);
        self.viewer.dragging.take_if(|button| button == key);
        let last_press = self.gesturing.release(key, self.cursor.cell(self.grid_size()));
        if let Some(press) = last_press.filter(|_| self.takes_strokes()) {
            self.queue(press);
        }
    }

    /// Forgets every key that is down and every press that waits.
    pub fn let_go(&mut self) {
        self.controls = Controls::default();
        self.gesturing = Gesturing::Idle;
        self.cursor.release_all();
        self.walk = None;
        self.viewer.dragging = None;
    }

    /// `None` when the mouse has left the window.
    pub fn point_at(&mut self, point: Option<(i32, i32)>) {
        let layout = self.layout();
        let is_down = self.controls.holds_pointer() || self.gesturing.is_dragging();
        let is_on_board = point.is_some_and(|point| layout.board.contains(point));
        self.cursor.follow_mouse(point.map(|point| layout.cell_nearest(point)), is_on_board, is_down);
    }

    /// Once a frame, which is as often as a stroke gains a point.
    pub fn follow_cursor(&mut self) {
        let grid_size = self.grid_size();
        self.cursor.count_frame(grid_size);
        match self.gesturing.follow(self.cursor.cell(grid_size)).filter(|_| self.takes_strokes()) {
            Some(press) if self.is_real_time() => self.controls.paint_for_tick(press, self.is_running()),
            Some(press) => self.queue(press),
            None => {}
        }
    }

    fn takes_strokes(&self) -> bool {
        self.takes_actions() && self.pace.pause != Pause::Asked
    }

    fn is_running(&self) -> bool {
        !self.is_stopped() && !self.pace.is_holding()
    }

    fn queue(&mut self, press: ButtonPress) {
        if self.is_real_time() {
            self.controls.press_for_tick(press, self.is_running());
        } else {
            self.unpause();
            self.controls.press_for_turn(press);
        }
    }
}
