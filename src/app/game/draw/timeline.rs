//! A clickable bar that shows the current tick's position in a game's history.

use std::ops::RangeInclusive;

use crate::app::widgets::Hotspots;
use crate::pack::{Colour, Command};
use crate::view::{DrawList, MARGIN, MIN_TOUCH_TARGET, Panel, PanelPlacer, Rect, TextStyle};

const MAX_WIDTH: i32 = 640;
/// The height of a timeline without buttons. It is low, so that it hides little of a small window.
const SLIM_HEIGHT: i32 = 14;
const TRACK_HEIGHT: i32 = 4;
/// The space at each end of the track. A click there goes to the first or the last tick.
const TRACK_MARGIN: i32 = 10;

pub struct Timeline {
    area: Rect,
    /// Whether there is a button at each end that goes one step back or ahead.
    has_buttons: bool,
    first: u64,
    last: u64,
}

impl Timeline {
    /// A timeline under the middle of `stage`, or `None` if the history has only one tick. With buttons, it is as high
    /// as a finger needs.
    pub fn new(
        ticks: RangeInclusive<u64>,
        has_buttons: bool,
        stage: Rect,
        placer: &mut PanelPlacer,
    ) -> Option<Timeline> {
        let (first, last) = ticks.into_inner();
        if first >= last {
            return None;
        }
        let width = (stage.width - 4 * MARGIN).clamp(5 * MIN_TOUCH_TARGET, MAX_WIDTH);
        let height = if has_buttons { MIN_TOUCH_TARGET } else { SLIM_HEIGHT };
        let preferred = Rect::around((stage.centre().0, placer.bounds().bottom()), width, height);
        Some(Timeline { area: placer.place(preferred, &[], &[]), has_buttons, first, last })
    }

    /// The area in which a click chooses a tick.
    fn target(&self) -> Rect {
        if self.has_buttons { self.area.inset(MIN_TOUCH_TARGET, 0) } else { self.area.grown(4) }
    }

    fn track(&self) -> Rect {
        Rect::around(self.area.centre(), self.target().overlap(self.area).width - 2 * TRACK_MARGIN, TRACK_HEIGHT)
    }

    pub fn tick_at(&self, point: (i32, i32)) -> Option<u64> {
        if !self.target().contains(point) {
            return None;
        }
        let track = self.track();
        let fraction = (f64::from(point.0 - track.x) / f64::from(track.width)).clamp(0.0, 1.0);
        Some(self.first + ((self.last - self.first) as f64 * fraction).round() as u64)
    }

    /// Draws the timeline, and returns the areas of its buttons.
    pub fn draw(&self, list: &mut DrawList, tick: u64, accent: Colour) -> Hotspots {
        let (track, radius) = (self.track(), self.area.height / 2);
        list.fill_rounded(self.area, radius, Panel::BACKGROUND);
        list.outline_rounded(self.area, radius, 1, Colour::MUTED.faded(0.4));
        let fraction = (tick.clamp(self.first, self.last) - self.first) as f64 / (self.last - self.first) as f64;
        let played = Rect { width: (fraction * f64::from(track.width)) as i32, ..track };
        list.fill_rounded(track, TRACK_HEIGHT / 2, Colour::MUTED.faded(0.4));
        list.fill_rounded(played, TRACK_HEIGHT / 2, accent.readable_on(Panel::BACKGROUND));
        let knob = if self.has_buttons { 20 } else { 10 };
        list.fill_rounded(Rect::around((played.right(), track.centre().1), knob, knob), knob / 2, Colour::WHITE);
        list.mark_target(self.target());

        let mut hotspots = Hotspots::default();
        if self.has_buttons {
            let mut row = self.area;
            let ends = [row.cut_left(MIN_TOUCH_TARGET), row.cut_right(MIN_TOUCH_TARGET)];
            for (area, (sign, command)) in ends.into_iter().zip([("‹", Command::StepBack), ("›", Command::StepForward)])
            {
                list.label(area.moved((0, -2)), TextStyle::TITLE.centred(), sign);
                list.mark_target(area);
                hotspots.add(area, command);
            }
        }
        hotspots
    }
}
