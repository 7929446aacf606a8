//! A key's name in a small box, so that it stands out from the words around it.

use crate::pack::Colour;
use crate::view::{DrawList, Rect, TextShaper, TextStyle};

const STYLE: TextStyle = TextStyle::SMALL.bold().centred();
const PADDING: i32 = 6;
const CORNER_RADIUS: i32 = 5;

pub struct KeyCap<'a>(pub &'a str);

impl KeyCap<'_> {
    pub const HEIGHT: i32 = 20;

    pub fn width(&self, shaper: &TextShaper) -> i32 {
        (shaper.width(self.0, STYLE) + 2 * PADDING).max(KeyCap::HEIGHT + 2)
    }

    /// Draws the cap at the left end of `row` and halfway down it, in colours that suit what is `behind` it.
    pub fn draw(&self, list: &mut DrawList, row: Rect, behind: Colour) {
        let width = self.width(&list.shaper).min(row.width);
        let area = Rect::new(row.x, row.y + (row.height - KeyCap::HEIGHT) / 2, width, KeyCap::HEIGHT);
        let ink = KeyCap::ink_on(behind);
        let fill = ink.faded(0.16).over(behind);
        list.fill_rounded(area, CORNER_RADIUS, fill);
        list.outline_rounded(area, CORNER_RADIUS, 1, ink.faded(0.18));
        list.label(area, STYLE.coloured(ink.readable_on(fill)), self.0);
    }

    /// White or black, whichever is easier to read on `behind`.
    pub fn ink_on(behind: Colour) -> Colour {
        if behind.is_dark() { Colour::WHITE } else { Colour::BLACK }
    }
}
