//! TEMPORARY: fixed-column text for screens that have not been redesigned yet. Nothing may use this in the end.

use crate::pack::{Align, Colour};
use crate::source::printable;
use crate::view::raster::DrawList;
use crate::view::text::{TextShaper, TextStyle};

pub fn text_width(text: &str, size: i32) -> i32 {
    TextShaper::bundled().width(text, TextStyle::pixel(size))
}

pub fn wrap(text: &str, width: i32, size: i32) -> Vec<String> {
    TextShaper::bundled()
        .wrap(text, TextStyle::pixel(size), Some(width))
        .lines
        .iter()
        .map(|line| line.text.clone())
        .collect()
}

pub fn ellipsise(text: &str, columns: i32) -> String {
    printable(text, if text.chars().count() as i32 > columns { columns - 3 } else { columns }.max(0) as usize)
}

pub trait OldText {
    fn old_text(&mut self, position: (i32, i32), align: Align, size: i32, colour: Colour, text: &str);
}

impl OldText for DrawList {
    fn old_text(&mut self, position: (i32, i32), align: Align, size: i32, colour: Colour, text: &str) {
        self.text(position, TextStyle::pixel(size).aligned(align).coloured(colour), text);
    }
}
