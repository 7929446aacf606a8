//! A few large words across a game.

use crate::pack::{Align, Colour, GLYPH_HEIGHT, LINE_HEIGHT, WindowStyle};
use crate::view::{DrawList, Rect, text_width, wrap};

const SIZE: i32 = 2;

pub fn draw_banner(list: &mut DrawList, window: &WindowStyle, text: &str) {
    let lines = wrap(text, list.width - 8, SIZE);
    let width = lines.iter().map(|line| text_width(line, SIZE)).max().unwrap_or(0);
    let height = ((lines.len() as i32 - 1) * LINE_HEIGHT + GLYPH_HEIGHT) * SIZE;
    let backing = Rect::around((list.width / 2, window.banner_y), width + 8, height);
    list.fill(backing, Colour::BLACK.faded(0.85));
    for (row, line) in (0..).zip(&lines) {
        let top = backing.y + 1 + row * LINE_HEIGHT * SIZE;
        list.text((list.width / 2 + 1, top), Align::Centre, SIZE, window.accent, line);
    }
}
