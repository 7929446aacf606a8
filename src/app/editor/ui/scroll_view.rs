//! An area whose content scrolls by pixels, with a finger, the wheel or its scroll bar.

use std::ops::Range;

use crate::app::input::{InputDevice, InputEvent};
use crate::pack::Colour;
use crate::view::{DrawList, Rect};

/// How many pixels one notch of the wheel or one press of an arrow key scrolls a text.
pub const TEXT_SCROLL_STEP: i32 = 48;
const BAR_WIDTH: i32 = 4;
const MIN_THUMB_LENGTH: i32 = 24;

/// A window onto content that may be taller than it. Its bar lies just outside its right side.
#[derive(Clone, Copy, Default)]
pub struct ScrollView {
    area: Rect,
    content_height: i32,
    /// How many pixels of the content are hidden above the view.
    offset: i32,
    is_dragged: bool,
}

impl ScrollView {
    /// Sets the view's area and the height of its content, and keeps the scroll position as far as possible.
    pub fn arrange(&mut self, area: Rect, content_height: i32) {
        (self.area, self.content_height) = (area, content_height);
        self.scroll_to(self.offset);
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    /// The area of the whole content on the screen. It reaches beyond `area` where the content is out of view.
    pub fn content(&self) -> Rect {
        Rect { y: self.area.y - self.offset, height: self.content_height, ..self.area }
    }

    fn hidden_height(&self) -> i32 {
        (self.content_height - self.area.height).max(0)
    }

    pub fn scroll_by(&mut self, pixels: i64) {
        self.offset = (i64::from(self.offset) + pixels).clamp(0, self.hidden_height().into()) as i32;
    }

    pub fn scroll_to(&mut self, offset: i32) {
        self.offset = offset.clamp(0, self.hidden_height());
    }

    pub fn turn_pages(&mut self, pages: i64) {
        self.scroll_by(pages * i64::from((self.area.height - TEXT_SCROLL_STEP).max(TEXT_SCROLL_STEP)));
    }

    /// Scrolls as little as possible to show a span of the content. If the span is too tall, its top is shown.
    pub fn bring_into_view(&mut self, span: Range<i32>) {
        self.scroll_to(self.offset.max(span.end - self.area.height).min(span.start));
    }

    /// Scrolls for a finger, a drag on the bar, or the wheel, whose notches are `wheel_step` pixels each. Returns
    /// whether it used the event.
    pub fn handle(&mut self, event: &InputEvent, wheel_step: i32, device: InputDevice) -> bool {
        let is_on_bar = |point| self.hidden_height() > 0 && self.bar().grown(BAR_WIDTH).contains(point);
        match event {
            InputEvent::Scroll(pixels) => self.scroll_by((*pixels).into()),
            InputEvent::Wheel(notches) => self.scroll_by(-i64::from(*notches) * i64::from(wheel_step)),
            // The bar is too thin for a finger, so a tap near it is meant for the content.
            _ if device == InputDevice::Touch => return false,
            InputEvent::MouseDown(key, point) if key.is_left_button() && is_on_bar(*point) => self.drag_to(point.1),
            InputEvent::MouseMove(Some(point)) if self.is_dragged => self.drag_to(point.1),
            InputEvent::Release(_) | InputEvent::Focus(false) if self.is_dragged => self.is_dragged = false,
            _ => return false,
        }
        true
    }

    fn bar(&self) -> Rect {
        Rect { x: self.area.right() + BAR_WIDTH, width: BAR_WIDTH, ..self.area }
    }

    fn thumb_length(&self) -> i32 {
        let height = self.area.height;
        (height * height / self.content_height.max(1)).max(MIN_THUMB_LENGTH).min(height)
    }

    fn drag_to(&mut self, y: i32) {
        let thumb = self.thumb_length();
        let fraction = f64::from(y - self.area.y - thumb / 2) / f64::from((self.area.height - thumb).max(1));
        self.is_dragged = true;
        self.scroll_to((fraction * f64::from(self.hidden_height())).round() as i32);
    }

    /// Draws the bar, and has `draw_content` draw the content in the area that it is given, clipped to the view.
    pub fn draw(&self, list: &mut DrawList, draw_content: impl FnOnce(&mut DrawList, Rect)) {
        if self.hidden_height() > 0 {
            let (bar, height) = (self.bar(), self.thumb_length());
            let fraction = f64::from(self.offset) / f64::from(self.hidden_height());
            let y = bar.y + (fraction * f64::from(bar.height - height)) as i32;
            list.fill_rounded(bar, BAR_WIDTH / 2, Colour::MUTED.faded(0.15));
            list.fill_rounded(Rect { y, height, ..bar }, BAR_WIDTH / 2, Colour::MUTED);
        }
        // The clip is a little wider than the view, because a letter may overhang the end of its line.
        list.clipped(self.area.inset(-2, 0), |list| draw_content(list, self.content()));
    }
}
