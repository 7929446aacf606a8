//! An area whose content scrolls by pixels, with a finger, the wheel or its scroll bar.

use std::ops::Range;

use super::scroll_bar::ScrollBar;
use crate::app::input::{InputDevice, InputEvent};
use crate::view::{DrawList, Rect};

/// How many pixels one notch of the wheel or one press of an arrow key scrolls a text.
pub const TEXT_SCROLL_STEP: i32 = 48;

/// A window onto content that may be taller than it. Its bar lies just outside its right side.
#[derive(Clone, Copy)]
pub struct ScrollView {
    area: Rect,
    content_height: i32,
    /// The scroll position. Each of the bar's rows is one pixel.
    bar: ScrollBar,
}

impl Default for ScrollView {
    fn default() -> ScrollView {
        ScrollView { area: Rect::default(), content_height: 0, bar: ScrollBar::beside(Rect::default(), 1) }
    }
}

impl ScrollView {
    /// Sets the view's area and the height of its content, and keeps the scroll position as far as possible.
    pub fn arrange(&mut self, area: Rect, content_height: i32) {
        let offset = self.offset();
        if area != self.area {
            self.bar = ScrollBar::beside(area, 1);
        }
        (self.area, self.content_height) = (area, content_height.max(0));
        self.scroll_to(offset);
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
        self.bar.visible(self.content_height as usize).start as i32
    }

    pub fn can_scroll(&self) -> bool {
        self.content_height > self.area.height
    }

    pub fn scroll_by(&mut self, pixels: i64) {
        let limit = i64::from(self.content_height);
        self.bar.move_by(pixels.clamp(-limit, limit), self.content_height as usize);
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
            _ => return self.bar.handle(event, self.content_height as usize),
        }
        true
    }

    /// Draws the bar, and has `draw_content` draw the content in the area that it is given, clipped to the view.
    pub fn draw(&self, list: &mut DrawList, draw_content: impl FnOnce(&mut DrawList, Rect)) {
        self.bar.draw(list, self.content_height as usize);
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
