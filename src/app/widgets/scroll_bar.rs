//! The bar that shows how far a `ScrollView` is scrolled.

use crate::pack::Colour;
use crate::view::{DrawList, Rect};

const BAR_WIDTH: i32 = 4;
/// How far from the bar a click still grabs it.
const GRAB_DISTANCE: i32 = 4;
const MIN_THUMB_LENGTH: i32 = 24;

pub struct ScrollBar {
    track: Rect,
    thumb_length: i32,
    /// How many pixels of the content do not fit the view.
    max_offset: i32,
}

impl ScrollBar {
    /// The bar to the right of `area`, or `None` if the content fits.
    pub fn beside(area: Rect, content_height: i32) -> Option<ScrollBar> {
        if content_height <= area.height || area.is_empty() {
            return None;
        }
        let length = (i64::from(area.height).pow(2) / i64::from(content_height)) as i32;
        Some(ScrollBar {
            track: Rect { x: area.right() + BAR_WIDTH, width: BAR_WIDTH, ..area },
            thumb_length: length.max(MIN_THUMB_LENGTH).min(area.height),
            max_offset: content_height - area.height,
        })
    }

    pub fn is_grabbed_at(&self, point: (i32, i32)) -> bool {
        self.track.grown(GRAB_DISTANCE).contains(point)
    }

    /// The scroll position that puts the middle of the thumb at `y`.
    pub fn offset_at(&self, y: i32) -> i32 {
        let travel = (self.track.height - self.thumb_length).max(1);
        let fraction = f64::from(y - self.track.y - self.thumb_length / 2) / f64::from(travel);
        (fraction.clamp(0.0, 1.0) * f64::from(self.max_offset)).round() as i32
    }

    pub fn draw(&self, list: &mut DrawList, offset: i32) {
        let fraction = f64::from(offset) / f64::from(self.max_offset);
        let y = self.track.y + (fraction * f64::from(self.track.height - self.thumb_length)) as i32;
        list.fill_rounded(self.track, BAR_WIDTH / 2, Colour::MUTED.faded(0.15));
        list.fill_rounded(Rect { y, height: self.thumb_length, ..self.track }, BAR_WIDTH / 2, Colour::MUTED);
    }
}
