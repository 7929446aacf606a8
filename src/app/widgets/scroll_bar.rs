//! Which of many rows are in view, and the bar that shows and moves that.

use std::ops::Range;

use super::style::{ACCENT, RAISED};
use crate::app::input::InputEvent;
use crate::view::{DrawList, Rect};

const BAR_WIDTH: i32 = 6;
const SHORTEST_THUMB: i32 = 16;

#[derive(Clone, Copy)]
pub struct ScrollBar {
    bar: Rect,
    /// How many rows there is room for.
    pub room: usize,
    first: usize,
    is_dragged: bool,
}

impl ScrollBar {
    /// Its bar lies to the right of `area`.
    pub fn beside(area: Rect, row_height: i32) -> ScrollBar {
        let bar = Rect { x: area.x + area.width + BAR_WIDTH, width: BAR_WIDTH, ..area };
        ScrollBar { bar, room: (area.height / row_height) as usize, first: 0, is_dragged: false }
    }

    pub fn visible(&self, rows: usize) -> Range<usize> {
        let first = self.first.min(rows.saturating_sub(self.room));
        first..rows.min(first + self.room)
    }

    pub fn move_by(&mut self, by: i64, rows: usize) {
        self.first = self.visible(rows).start.saturating_add_signed(by as isize);
    }

    pub fn bring_into_view(&mut self, row: usize) {
        self.first = self.first.clamp((row + 1).saturating_sub(self.room), row);
    }

    /// Follows the wheel and the bar, and says whether the event was for one of them.
    pub fn handle(&mut self, event: &InputEvent, rows: usize) -> bool {
        match event {
            InputEvent::Wheel(notches) => self.move_by((-notches).into(), rows),
            InputEvent::MouseDown(key, point) if key.is_left_button() && self.is_on_bar(*point, rows) => {
                self.is_dragged = true;
                self.go_to(point.1, rows);
            }
            InputEvent::MouseMove(Some(point)) if self.is_dragged => self.go_to(point.1, rows),
            InputEvent::Release(_) | InputEvent::Focus(false) if self.is_dragged => self.is_dragged = false,
            _ => return false,
        }
        true
    }

    fn is_on_bar(&self, point: (i32, i32), rows: usize) -> bool {
        rows > self.room && self.bar.grown(BAR_WIDTH - 1).contains(point)
    }

    fn thumb_length(&self, rows: usize) -> i32 {
        ((self.bar.height as usize * self.room / rows.max(self.room + 1)) as i32).max(SHORTEST_THUMB)
    }

    fn go_to(&mut self, y: i32, rows: usize) {
        let thumb = self.thumb_length(rows);
        let share = f64::from(y - self.bar.y - thumb / 2) / f64::from(self.bar.height - thumb);
        self.first = (share.clamp(0.0, 1.0) * rows.saturating_sub(self.room) as f64).round() as usize;
    }

    pub fn draw(&self, list: &mut DrawList, rows: usize) {
        if rows <= self.room {
            return;
        }
        let height = self.thumb_length(rows);
        let share = self.visible(rows).start as f64 / (rows - self.room) as f64;
        let y = self.bar.y + (share * f64::from(self.bar.height - height)) as i32;
        list.fill(self.bar, RAISED);
        list.fill(Rect { y, height, ..self.bar }, ACCENT);
    }
}
