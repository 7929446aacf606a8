//! A clickable bar that shows the current tick's position in a game's history.

use std::ops::RangeInclusive;

use crate::app::widgets::Hotspots;
use crate::pack::{Colour, Command};
use crate::view::{DrawList, MARGIN, MIN_TOUCH_TARGET, Panel, PanelPlacer, Rect, Scene, TextStyle};

const MAX_WIDTH: i32 = 640;
const MIN_WIDTH_WITH_BUTTONS: i32 = 5 * MIN_TOUCH_TARGET;
/// The height of a timeline without buttons, which fits the lowest line of key hints.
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
    /// The room that a timeline with buttons needs under the board.
    pub const HEIGHT_FOR_TOUCH: i32 = MIN_TOUCH_TARGET + 2 * MARGIN;

    /// A timeline in the left third of the line of key hints, where it hides nothing of the game.
    pub fn in_footer(ticks: RangeInclusive<u64>, footer: Rect) -> Option<Timeline> {
        let width = (footer.width / 3 - MARGIN).min(MAX_WIDTH);
        let area = Rect::new(footer.x + MARGIN, footer.centre().1 - SLIM_HEIGHT / 2, width, SLIM_HEIGHT);
        if width > 2 * TRACK_MARGIN { Timeline::new(ticks, false, || area) } else { None }
    }

    /// A timeline for a finger, at the bottom of the screen. If there is no room under the board, it goes beside it.
    pub fn with_buttons(ticks: RangeInclusive<u64>, scene: &Scene, placer: &mut PanelPlacer) -> Option<Timeline> {
        Timeline::new(ticks, true, || {
            let (stage, board, bottom) =
                (scene.frame.stage, scene.board.area(), scene.frame.surface().bounds().bottom());
            let at_bottom = |width| {
                Rect::around((stage.centre().0, bottom - MARGIN - MIN_TOUCH_TARGET / 2), width, MIN_TOUCH_TARGET)
            };
            let usual = at_bottom((stage.width - 4 * MARGIN).clamp(MIN_WIDTH_WITH_BUTTONS, MAX_WIDTH));
            let beside = || placer.find_free(at_bottom(MIN_WIDTH_WITH_BUTTONS), &[&[board], placer.hud()]);
            let area = if usual.overlap(board).is_empty() { usual } else { beside().unwrap_or(usual) };
            placer.reserve(area);
            area
        })
    }

    /// Returns `None` if the history has only one tick. Otherwise `place` finds the timeline's area.
    fn new(ticks: RangeInclusive<u64>, has_buttons: bool, place: impl FnOnce() -> Rect) -> Option<Timeline> {
        let (first, last) = ticks.into_inner();
        if first < last { Some(Timeline { area: place(), has_buttons, first, last }) } else { None }
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    /// The area in which a click chooses a tick.
    fn target(&self) -> Rect {
        if self.has_buttons { self.area.inset(MIN_TOUCH_TARGET, 0) } else { self.area.inset(-4, -1) }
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
