//! A clickable bar that shows the current tick's position in a game's history.

use std::ops::RangeInclusive;

use crate::pack::{Colour, WindowStyle};
use crate::view::{DrawList, Rect};

pub struct Timeline {
    bar: Rect,
    first: u64,
    last: u64,
}

impl Timeline {
    /// A timeline along the bottom of the window, or `None` if the history has only one tick.
    pub fn new(window: &WindowStyle, ticks: RangeInclusive<u64>) -> Option<Timeline> {
        let (first, last) = ticks.into_inner();
        let bar = Rect::new(0, window.height - 14, window.width, 2);
        if first < last { Some(Timeline { bar, first, last }) } else { None }
    }

    pub fn tick_at(&self, point: (i32, i32)) -> Option<u64> {
        if !self.bar.grown(4).contains(point) {
            return None;
        }
        let fraction = f64::from(point.0.clamp(0, self.bar.width - 1)) / f64::from(self.bar.width - 1);
        Some(self.first + ((self.last - self.first) as f64 * fraction).round() as u64)
    }

    pub fn draw(&self, list: &mut DrawList, tick: u64, colour: Colour) {
        let bar = self.bar;
        let played_width =
            ((tick - self.first) as f64 / (self.last - self.first) as f64 * f64::from(bar.width - 3)) as i32;
        list.fill(bar, Colour::MUTED.faded(0.4));
        list.fill(Rect { width: played_width, ..bar }, colour);
        list.fill(Rect::new(played_width, bar.y - 3, 3, bar.height + 4), Colour::WHITE);
    }
}
