//! Scrolls content that is taller than its area, by the wheel, a finger or a bar.

use crate::app::input::InputEvent;
use crate::app::widgets::RAISED;
use crate::pack::Colour;
use crate::view::{DrawList, Rect};

const PIXELS_PER_NOTCH: i32 = 48;
const BAR_WIDTH: i32 = 4;
/// The width of the strip, along the area's right side, in which the mouse catches the bar.
const GRIP_WIDTH: i32 = 12;
const MIN_THUMB_LENGTH: i32 = 24;

/// An area of the screen, and the height of what it shows a part of.
#[derive(Clone, Copy)]
pub struct ScrollArea {
    pub area: Rect,
    pub content_height: i32,
}

impl ScrollArea {
    pub fn hidden_height(self) -> i32 {
        (self.content_height - self.area.height).max(0)
    }

    fn track(mut self) -> Rect {
        self.area.cut_right(GRIP_WIDTH).inset((GRIP_WIDTH - BAR_WIDTH) / 2, BAR_WIDTH)
    }

    fn thumb_length(self) -> i32 {
        let track = self.track().height;
        (track * self.area.height / self.content_height.max(1)).max(MIN_THUMB_LENGTH).min(track)
    }
}

/// A scroll position. It keeps no geometry, so it stays valid when the window is resized.
#[derive(Clone, Copy, Default)]
pub struct Scroller {
    offset: i32,
    /// How far below its top the mouse holds the bar's thumb, while it drags it.
    grip: Option<i32>,
}

impl Scroller {
    /// How many pixels of the content are hidden above the area.
    pub fn offset(self, frame: ScrollArea) -> i32 {
        self.offset.clamp(0, frame.hidden_height())
    }

    pub fn move_by(&mut self, pixels: i32, frame: ScrollArea) {
        self.offset = self.offset(frame).saturating_add(pixels).clamp(0, frame.hidden_height());
    }

    /// Scrolls as little as possible to show a part of the content, which is measured from the content's top.
    pub fn bring_into_view(&mut self, part: Rect, frame: ScrollArea) {
        self.offset = self.offset(frame).max(part.bottom() - frame.area.height).min(part.y);
    }

    /// Returns whether the event was for scrolling. The wheel and a finger scroll only if `is_pointed_at`.
    pub fn handle(&mut self, event: &InputEvent, frame: ScrollArea, is_pointed_at: bool) -> bool {
        match (event, self.grip) {
            (InputEvent::Wheel(notches), _) if is_pointed_at => self.move_by(-notches * PIXELS_PER_NOTCH, frame),
            (InputEvent::Scroll(pixels), _) if is_pointed_at => self.move_by(*pixels, frame),
            (InputEvent::MouseDown(key, point), _) if key.is_left_button() && is_on_bar(*point, frame) => {
                let thumb = self.thumb(frame);
                let grip = point.1 - thumb.y;
                self.drag(point.1, if (0..thumb.height).contains(&grip) { grip } else { thumb.height / 2 }, frame);
            }
            (InputEvent::MouseMove(Some((_, y))), Some(grip)) => self.drag(*y, grip, frame),
            _ => {
                self.let_go_on(event);
                return false;
            }
        }
        true
    }

    /// Stops dragging the bar if the event says that the mouse's button is no longer held.
    pub fn let_go_on(&mut self, event: &InputEvent) {
        match event {
            InputEvent::Release(key) if key.is_left_button() => self.grip = None,
            InputEvent::Focus(false) => self.grip = None,
            _ => {}
        }
    }

    fn drag(&mut self, y: i32, grip: i32, frame: ScrollArea) {
        let travel = (frame.track().height - frame.thumb_length()).max(1);
        let fraction = (f64::from(y - grip - frame.track().y) / f64::from(travel)).clamp(0.0, 1.0);
        *self = Scroller { offset: (fraction * f64::from(frame.hidden_height())).round() as i32, grip: Some(grip) };
    }

    fn thumb(self, frame: ScrollArea) -> Rect {
        let (track, height) = (frame.track(), frame.thumb_length());
        let fraction = f64::from(self.offset(frame)) / f64::from(frame.hidden_height().max(1));
        Rect { y: track.y + (fraction * f64::from(track.height - height)).round() as i32, height, ..track }
    }

    /// Draws the bar, unless all the content is in view.
    pub fn draw(self, list: &mut DrawList, frame: ScrollArea) {
        if frame.hidden_height() > 0 {
            list.fill_rounded(frame.track(), BAR_WIDTH / 2, RAISED);
            list.fill_rounded(self.thumb(frame), BAR_WIDTH / 2, Colour::MUTED);
        }
    }
}

fn is_on_bar(point: (i32, i32), mut frame: ScrollArea) -> bool {
    frame.hidden_height() > 0 && frame.area.cut_right(GRIP_WIDTH).contains(point)
}
