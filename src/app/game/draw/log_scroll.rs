//! How far the player has scrolled the HUD's logs back.

use crate::view::{LogView, Rect};

/// The scroll position that all logs share. Each `logs` parameter has the logs on screen, with their areas.
#[derive(Default)]
pub struct LogScroll {
    lines: usize,
    /// The pixels by which a log has been dragged beyond a whole number of lines.
    spare_pixels: i32,
}

impl LogScroll {
    /// How many lines the logs are scrolled back from their ends.
    pub fn lines(&self) -> usize {
        self.lines
    }

    pub fn turn_wheel(&mut self, notches: i32, log: &LogView) {
        self.lines = log.clamp_scroll(self.lines.saturating_add_signed(notches as isize));
    }

    /// Scrolls as a finger would. A positive distance moves the lines up, towards the newest.
    pub fn drag(&mut self, pixels: i32, logs: &[(Rect, LogView)]) {
        let line_heights = logs.iter().map(|(area, log)| (area.height / log.page_lines() as i32).max(1));
        let Some(line_height) = line_heights.max() else { return };
        let distance = self.spare_pixels.saturating_add(pixels);
        let wanted = self.lines.saturating_add_signed(-((distance / line_height) as isize));
        self.lines = logs.iter().map(|(_, log)| log.clamp_scroll(wanted)).max().unwrap_or(0);
        self.spare_pixels = distance % line_height;
    }

    /// Scrolls back by a page, or from the oldest page to the newest.
    pub fn turn_page(&mut self, logs: &[(Rect, LogView)]) {
        let further = logs.iter().map(|(_, log)| log.clamp_scroll(self.lines + log.page_lines())).max();
        self.lines = further.filter(|&further| further > self.lines).unwrap_or(0);
    }
}
