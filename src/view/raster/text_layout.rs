//! Measures, wraps and shortens text. Widths are counted in columns, as in a terminal, whatever the font.

use unicode_width::UnicodeWidthChar;

use crate::pack::GLYPH_WIDTH;
use crate::source::printable;

/// The width of one line in pixels. `size` is the factor by which the letters are enlarged.
pub fn text_width(text: &str, size: i32) -> i32 {
    text.chars().map(column_count).sum::<i32>() * GLYPH_WIDTH * size
}

/// How many columns a character takes: two for a Chinese character, and none for an accent that follows its letter.
pub fn column_count(character: char) -> i32 {
    character.width().unwrap_or(1) as i32
}

/// Breaks text at its line ends, and wherever it would be wider than `width` pixels.
pub fn wrap(text: &str, width: i32, size: i32) -> Vec<String> {
    let columns = (width / (GLYPH_WIDTH * size)).max(1);
    textwrap::wrap(text, columns as usize).into_iter().map(String::from).collect()
}

/// Shortens text to one line of at most `columns` columns, which ends in `...` if anything was cut off.
pub fn ellipsise(text: &str, columns: i32) -> String {
    let is_too_long = text_width(text, 1) > columns * GLYPH_WIDTH;
    let mut columns_left = if is_too_long { columns - 3 } else { columns };
    let fits = |character: &char| {
        columns_left -= column_count(*character);
        columns_left >= 0
    };
    printable(text, text.chars().take(1000).take_while(fits).count())
}
