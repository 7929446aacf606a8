//! Wraps, scrolls and draws a HUD item that shows the latest texts of a list.

use std::sync::Arc;

use crate::pack::{Align, Colour, Rules};
use crate::source::printable_lines;
use crate::view::raster::{DrawList, Rect, anchor};
use crate::view::text::{ShapedLine, TextShaper, TextStyle};
use crate::world::Value;

pub const MAX_LOG_TEXT_CHARACTERS: usize = 1000;
/// The limit on how far a log can be scrolled back.
const MAX_LINES: usize = 2000;
const OLDER_TEXT_OPACITY: f64 = 0.6;

/// A log at its place in one frame.
pub struct LogView<'a> {
    pub rules: &'a Rules,
    pub shaper: &'a TextShaper,
    /// The value of the log's variable.
    pub texts: &'a Value,
    pub style: TextStyle,
    pub area: Rect,
    pub is_on_canvas: bool,
}

impl LogView<'_> {
    /// How many lines the log shows at once.
    pub fn page_lines(&self) -> usize {
        (self.area.height / self.style.line_height()).max(1) as usize
    }

    /// Limits a scroll position, in lines back from the newest, to what the log has.
    pub fn clamp_scroll(&self, lines: usize) -> usize {
        self.lines_newest_first().take(lines + self.page_lines()).count().saturating_sub(self.page_lines())
    }

    /// Draws the log. While it is scrolled back, a corner says by how many lines, in `small` text on `behind`.
    pub fn draw(&self, list: &mut DrawList, scroll: usize, small: TextStyle, behind: Colour) {
        let (area, style) = (self.area, self.style);
        let scroll = self.clamp_scroll(scroll);
        let shown: Vec<_> = self.lines_newest_first().skip(scroll).take(self.page_lines()).collect();
        for (row, (is_newest, line)) in (0..).zip(shown.iter().rev()) {
            let colour = if *is_newest { style.colour } else { style.colour.faded(OLDER_TEXT_OPACITY) };
            let colour = if self.is_on_canvas { colour } else { colour.readable_on(behind) };
            let position = (anchor(area, style.align), area.y + row * style.line_height());
            list.shaped_line(position, style.coloured(colour), line);
        }
        if scroll > 0 {
            let counter = format!("↓{scroll}");
            let corner = { area }.cut_bottom(small.line_height()).cut_right(self.shaper.width(&counter, small) + 4);
            list.fill(corner, behind);
            let colour = self.rules.presentation.window.accent.readable_on(behind);
            list.label(corner, small.coloured(colour).aligned(Align::Right), &counter);
        }
    }

    /// The wrapped lines, each with whether it belongs to the newest text of the list.
    fn lines_newest_first(&self) -> impl Iterator<Item = (bool, Arc<ShapedLine>)> {
        let items = match self.texts {
            Value::List(list) => &list.items[..],
            Value::Nothing => &[],
            single => std::slice::from_ref(single),
        };
        let lines_of = |(age, item): (usize, &Value)| {
            let text = printable_lines(&self.rules.format_value(item), MAX_LOG_TEXT_CHARACTERS);
            let lines = self.shaper.wrap(&text, self.style, Some(self.area.width)).lines.clone();
            lines.into_iter().rev().map(move |line| (age == 0, line))
        };
        items.iter().rev().enumerate().flat_map(lines_of).take(MAX_LINES)
    }
}
