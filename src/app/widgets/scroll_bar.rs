//! A scroll position, and the bar that shows it. Each method's `rows` is the total number of rows.
//!
//! The position is a whole number of rows. `ScrollView` builds on it to scroll by pixels.

use std::ops::Range;

use crate::app::input::InputEvent;
use crate::pack::Colour;
use crate::view::{DrawList, Rect};

const BAR_WIDTH: i32 = 4;
/// How far from the bar a click still grabs it.
const GRAB_DISTANCE: i32 = 4;
const MIN_THUMB_LENGTH: i32 = 24;

#[derive(Clone, Copy)]
pub struct ScrollBar {
    bar: Rect,
    /// How many rows fit in view.
    pub page_rows: usize,
    first_row: usize,
    is_dragged: bool,
}

impl ScrollBar {
    /// A scroll bar to the right of `area`.
    pub fn beside(area: Rect, row_height: i32) -> ScrollBar {
        let bar = Rect { x: area.x + area.width + BAR_WIDTH, width: BAR_WIDTH, ..area };
        ScrollBar { bar, page_rows: (area.height / row_height).max(1) as usize, first_row: 0, is_dragged: false }
    }

    pub fn visible(&self, rows: usize) -> Range<usize> {
        let first_row = self.first_row.min(rows.saturating_sub(self.page_rows));
        first_row..rows.min(first_row + self.page_rows)
    }

    pub fn move_by(&mut self, by: i64, rows: usize) {
        self.first_row = self.visible(rows).start.saturating_add_signed(by as isize);
    }

    pub fn bring_into_view(&mut self, row: usize) {
        self.first_row = self.first_row.clamp((row + 1).saturating_sub(self.page_rows), row);
    }

    /// Scrolls for the mouse wheel or a drag on the bar. Returns whether it used the event.
    pub fn handle(&mut self, event: &InputEvent, rows: usize) -> bool {
        match event {
            InputEvent::Wheel(notches) => self.move_by((-notches).into(), rows),
            InputEvent::MouseDown(key, point) if key.is_left_button() && self.is_on_bar(*point, rows) => {
                self.is_dragged = true;
                self.drag_to(point.1, rows);
            }
            InputEvent::MouseMove(Some(point)) if self.is_dragged => self.drag_to(point.1, rows),
            InputEvent::Release(_) | InputEvent::Focus(false) if self.is_dragged => self.is_dragged = false,
            _ => return false,
        }
        true
    }

    fn is_on_bar(&self, point: (i32, i32), rows: usize) -> bool {
        rows > self.page_rows && self.bar.grown(GRAB_DISTANCE).contains(point)
    }

    fn thumb_length(&self, rows: usize) -> i32 {
        let length = self.bar.height as usize * self.page_rows / rows.max(self.page_rows + 1);
        (length as i32).max(MIN_THUMB_LENGTH).min(self.bar.height)
    }

    fn drag_to(&mut self, y: i32, rows: usize) {
        let thumb = self.thumb_length(rows);
        let fraction = f64::from(y - self.bar.y - thumb / 2) / f64::from(self.bar.height - thumb);
        self.first_row = (fraction.clamp(0.0, 1.0) * rows.saturating_sub(self.page_rows) as f64).round() as usize;
    }

    pub fn draw(&self, list: &mut DrawList, rows: usize) {
        if rows <= self.page_rows {
            return;
        }
        let height = self.thumb_length(rows);
        let fraction = self.visible(rows).start as f64 / (rows - self.page_rows) as f64;
        let y = self.bar.y + (fraction * f64::from(self.bar.height - height)) as i32;
        list.fill_rounded(self.bar, BAR_WIDTH / 2, Colour::MUTED.faded(0.15));
        list.fill_rounded(Rect { y, height, ..self.bar }, BAR_WIDTH / 2, Colour::MUTED);
    }
}
