//! A small box with one message, such as a notice or a hint.

use super::panel::{MARGIN, Panel};
use crate::pack::Colour;
use crate::view::raster::{DrawList, Rect};
use crate::view::text::{TextShaper, TextStyle};

/// The space beside the text, and above and below it.
const PADDING: (i32, i32) = (14, 8);
const MAX_TEXT_WIDTH: i32 = 640;

pub struct MessageBox<'a> {
    pub text: &'a str,
    pub style: TextStyle,
    pub border: Colour,
}

impl MessageBox<'_> {
    pub fn new(text: &str, border: Colour) -> MessageBox<'_> {
        MessageBox { text, style: TextStyle::BODY.centred(), border }
    }

    /// The box's area if it is centred on a point, and has to fit `bounds` with a margin.
    pub fn area_around(&self, centre: (i32, i32), shaper: &TextShaper, bounds: Rect) -> Rect {
        let inside = bounds.inset(MARGIN + PADDING.0, MARGIN + PADDING.1);
        let block = shaper.wrap(self.text, self.style, Some(inside.width.min(MAX_TEXT_WIDTH)));
        Rect::around(centre, block.width + 2 * PADDING.0, block.height.min(inside.height) + 2 * PADDING.1)
    }

    pub fn draw(&self, list: &mut DrawList, area: Rect) {
        Panel::draw_frame(list, area, self.border);
        list.paragraph(area.inset(PADDING.0, PADDING.1), self.style, self.text);
    }
}
