//! An area whose content scrolls by pixels, with a finger, the wheel or its scroll bar.

use std::ops::Range;

use super::scroll_bar::ScrollBar;
use crate::app::input::{DeviceKey, InputDevice, InputEvent};
use crate::view::{DrawList, Rect};

/// How many pixels one notch of the wheel or one press of an arrow key scrolls a text.
pub const TEXT_SCROLL_STEP: i32 = 48;

/// A window onto content that may be taller than it. Its bar lies just outside its right side.
#[derive(Clone, Copy, Default)]
pub struct ScrollView {
    area: Rect,
    content_height: i32,
    offset: i32,
    is_bar_dragged: bool,
}

impl ScrollView {
    /// Sets the view's area and the height of its content, and keeps the scroll position as far as possible.
    pub fn arrange(&mut self, area: Rect, content_height: i32) {
        self.area = area;
        self.content_height = content_height.max(0);
        self.scroll_by(0);
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    /// The area of the whole content on the screen. It reaches beyond `area` where the content is scrolled out of view.
    pub fn content(&self) -> Rect {
        Rect { y: self.area.y - self.offset(), height: self.content_height, ..self.area }
    }

    /// How many pixels of the content are hidden above the view.
    pub fn offset(&self) -> i32 {
        self.offset
    }

    pub fn can_scroll(&self) -> bool {
        self.content_height > self.area.height
    }

    pub fn scroll_by(&mut self, pixels: i64) {
        let max_offset = (self.content_height - self.area.height).max(0);
        self.offset = (i64::from(self.offset) + pixels).clamp(0, max_offset.into()) as i32;
    }

    pub fn scroll_to(&mut self, offset: i32) {
        self.scroll_by(i64::from(offset) - i64::from(self.offset()));
    }

    pub fn turn_pages(&mut self, pages: i64) {
        self.scroll_by(pages * i64::from((self.area.height - TEXT_SCROLL_STEP).max(TEXT_SCROLL_STEP)));
    }

    /// Scrolls as little as possible to show a span of the content. If the span is too tall, its top is shown.
    pub fn bring_into_view(&mut self, span: Range<i32>) {
        self.scroll_to(self.offset().max(span.end - self.area.height).min(span.start));
    }

    /// Scrolls for a finger, a drag on the bar, or the wheel, whose notches are `wheel_step` pixels each. Returns
    /// whether it used the event.
    pub fn handle(&mut self, event: &InputEvent, wheel_step: i32, device: InputDevice) -> bool {
        match event {
            InputEvent::Scroll(pixels) => self.scroll_by((*pixels).into()),
            InputEvent::Wheel(notches) => self.scroll_by(-i64::from(*notches) * i64::from(wheel_step)),
            // The bar is too thin for a finger, so a tap near it is meant for the content.
            _ if device == InputDevice::Touch => return false,
            _ => return self.drag_bar(event),
        }
        true
    }

    /// Scrolls for an arrow, a page key, Home or End, and returns whether the key is one of those.
    pub fn scroll_for_key(&mut self, key: &DeviceKey) -> bool {
        match key.key.name() {
            "Up" | "PadUp" => self.scroll_by((-TEXT_SCROLL_STEP).into()),
            "Down" | "PadDown" => self.scroll_by(TEXT_SCROLL_STEP.into()),
            "PageUp" => self.turn_pages(-1),
            "PageDown" => self.turn_pages(1),
            "Home" => self.scroll_to(0),
            "End" => self.scroll_to(i32::MAX),
            _ => return false,
        }
        true
    }

    /// Follows the mouse on the scroll bar. Returns whether it used the event.
    fn drag_bar(&mut self, event: &InputEvent) -> bool {
        match (event, self.bar()) {
            (InputEvent::MouseDown(key, point), Some(bar)) if key.is_left_button() && bar.is_grabbed_at(*point) => {
                self.is_bar_dragged = true;
                self.scroll_to(bar.offset_at(point.1));
            }
            (InputEvent::MouseMove(Some(point)), Some(bar)) if self.is_bar_dragged => {
                self.scroll_to(bar.offset_at(point.1))
            }
            (InputEvent::Release(_) | InputEvent::Focus(false), _) if self.is_bar_dragged => {
                self.is_bar_dragged = false
            }
            _ => return false,
        }
        true
    }

    fn bar(&self) -> Option<ScrollBar> {
        ScrollBar::beside(self.area, self.content_height)
    }

    /// Draws the bar, and has `draw_content` draw the content in the area that it is given, clipped to the view.
    pub fn draw(&self, list: &mut DrawList, draw_content: impl FnOnce(&mut DrawList, Rect)) {
        if let Some(bar) = self.bar() {
            bar.draw(list, self.offset);
        }
        // The clip is a little wider than the view, because a letter may overhang the end of its line.
        list.clipped(self.area.inset(-2, 0), |list| draw_content(list, self.content()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scrolling_stops_at_the_ends_and_survives_a_resize() {
        let mut view = ScrollView::default();
        view.arrange(Rect::new(0, 10, 100, 100), 300);
        let offsets = [7, i32::MAX, -1, i32::MIN, 150].map(|pixels| {
            view.handle(&InputEvent::Scroll(pixels), 1, InputDevice::Touch);
            view.offset()
        });
        assert_eq!(offsets, [7, 200, 199, 0, 150]);
        view.arrange(Rect::new(0, 10, 50, 120), 300);
        assert_eq!(view.content().y, -140);
        view.bring_into_view(20..280);
        assert_eq!(view.offset(), 20);
    }
}
