//! The errors that a game on screen has met, and the panel that shows them.

use super::status::{GameChange, Status};
use crate::app::screen::AppContext;
use crate::pack::Colour;
use crate::source::{Diagnostic, Report};
use crate::view::{DrawList, MARGIN, MIN_TOUCH_TARGET, Panel, PanelLine, Rect};

#[derive(Default)]
pub struct ErrorPanel {
    load: Option<(FailedLoad, Report)>,
    /// The error of a tick that failed. The game is stopped while there is one.
    tick: Option<Diagnostic>,
    /// The error of a script that failed while drawing. Drawing calls no scripts after that, until a reload.
    drawing: Option<Diagnostic>,
}

/// What could not be loaded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FailedLoad {
    /// The edited rules. The game keeps running under the last good ones.
    Rules,
    NextLevel,
}

impl ErrorPanel {
    pub fn on_change(&mut self, change: GameChange) {
        match change {
            GameChange::Ticked | GameChange::Jumped { .. } => self.tick = None,
            GameChange::Replaced => {
                self.tick = None;
                self.load.take_if(|(failed, _)| *failed == FailedLoad::NextLevel);
            }
            GameChange::Reloaded { .. } => *self = ErrorPanel::default(),
            GameChange::BoardResized => {}
        }
    }

    pub fn is_empty(&self) -> bool {
        self.load.is_none() && self.tick.is_none() && self.drawing.is_none()
    }

    pub fn stops_the_game(&self) -> bool {
        self.tick.is_some()
    }

    pub fn drawing_error(&self) -> Option<&Diagnostic> {
        self.drawing.as_ref()
    }

    pub fn set_load_error(&mut self, failed: FailedLoad, report: Report, context: &AppContext) {
        if self.load.as_ref().is_none_or(|(_, known)| *known != report) {
            context.log_report(&report);
        }
        self.load = Some((failed, report));
    }

    pub fn set_tick_error(&mut self, error: Diagnostic, context: &AppContext) {
        context.log_report(&error.clone().into());
        self.tick = Some(error);
    }

    pub fn set_drawing_error(&mut self, error: Diagnostic, context: &AppContext) {
        context.log_report(&error.clone().into());
        self.drawing = Some(error);
    }

    pub fn clear_tick_error(&mut self) {
        self.tick = None;
    }

    pub fn draw(&self, list: &mut DrawList, status: &Status) {
        if let Some((panel, area)) = self.lay_out(list, status) {
            panel.draw_in(list, area);
        }
    }

    /// The panel of errors and advice, and its area at the top of the screen. In an exported game the advice differs,
    /// because its player has no file to fix. On a touch screen, a failed tick's panel leaves room for buttons.
    pub fn lay_out(&self, list: &DrawList, status: &Status) -> Option<(Panel, Rect)> {
        let is_exported = status.is_exported;
        let (errors, advice): (Vec<&Diagnostic>, _) = match (&self.load, self.tick.as_ref().or(self.drawing.as_ref())) {
            (Some((FailedLoad::NextLevel, report)), _) => (report.errors().collect(), "That level will be skipped."),
            (Some((FailedLoad::Rules, report)), _) => {
                (report.errors().collect(), "The last good rules are still running. Fix the file and save.")
            }
            (None, Some(error)) if is_exported => (vec![error], "Nothing is lost. Rewind, and tell the game's maker."),
            (None, Some(error)) => (vec![error], "Nothing is lost. Fix the file and save, or rewind."),
            (None, None) => return None,
        };
        let (mut bounds, shaper) = (list.bounds(), list.shaper.clone());
        if status.is_touch && self.stops_the_game() {
            bounds.cut_bottom(MIN_TOUCH_TARGET + 3 * MARGIN);
        }
        let in_full = |error: &&Diagnostic| PanelLine::of_error(error, Panel::text_width(bounds));
        let panel_of = |shown: Vec<Vec<PanelLine>>| {
            let mut panel = Panel::new(Colour::ERROR);
            let left_out = errors.len() - shown.len();
            panel.lines.extend(shown.into_iter().flat_map(|lines| lines.into_iter().chain([PanelLine::gap()])));
            if left_out > 0 {
                panel.lines.push(PanelLine::left(&format!("and {left_out} more on the terminal"), Colour::WHITE));
            }
            panel.lines.push(PanelLine::left(advice, Colour::MUTED));
            panel
        };
        // A small screen shows fewer errors, and then only the first one's cause and location.
        let mut panels = [2, 1].into_iter().map(|count| panel_of(errors.iter().take(count).map(in_full).collect()));
        let panel = panels.find(|panel| panel.fits(&shaper, bounds)).unwrap_or_else(|| {
            let mut panel = panel_of(errors.iter().take(1).map(|error| PanelLine::of_error_in_brief(error)).collect());
            if !panel.fits(&shaper, bounds) && errors.first().is_some_and(|error| error.span.is_some()) {
                // The end of the panel is cut off, so the location goes above the cause.
                panel.lines.swap(0, 1);
            }
            panel
        });
        let (width, height) = panel.size(&shaper, bounds);
        Some((panel, Rect::new((bounds.width - width) / 2, MARGIN, width, height)))
    }
}
