//! Measures, wraps and shortens text, in a terminal's columns.

use unicode_width::UnicodeWidthChar;

use crate::pack::GLYPH_WIDTH;
use crate::source::printable;

pub fn text_width(text: &str, size: i32) -> i32 {
    text.chars().map(columns_of).sum::<i32>() * GLYPH_WIDTH * size
}

/// As in a terminal: two for a Chinese character, and none for an accent that follows its letter.
pub fn columns_of(character: char) -> i32 {
    character.width().unwrap_or(1) as i32
}

/// Breaks text at its line ends, and wherever it would be wider than `width` pixels.
pub fn wrap(text: &str, width: i32, size: i32) -> Vec<String> {
    let columns = (width / (GLYPH_WIDTH * size)).max(1);
    textwrap::wrap(text, columns as usize).into_iter().map(String::from).collect()
}

/// One line of up to so many columns, and dots if there was more.
pub fn shortened(text: &str, mut columns: i32) -> String {
    let fits = |character: &char| {
        columns -= columns_of(*character);
        columns >= 0
    };
    printable(text, text.chars().take(1000).take_while(fits).count())
}

/// Like `shortened`, with the dots counted among the columns.
pub fn fitted(text: &str, columns: i32) -> String {
    let is_too_long = text_width(text, 1) > columns * GLYPH_WIDTH;
    shortened(text, if is_too_long { columns - 3 } else { columns })
}
