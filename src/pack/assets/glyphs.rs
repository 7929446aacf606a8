//! The built-in letters beyond ASCII: Latin, Greek, Cyrillic and common signs, at 6 by 10 pixels.
//!
//! Most are from the public-domain "fixed" font, as `embedded-graphics` has it. The rest are drawn here.

use std::sync::LazyLock;

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::mapping::Mapping;
use embedded_graphics::mono_font::{self, MonoFont};
use embedded_graphics::prelude::{OriginDimensions, Point};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;

pub const GLYPH_WIDTH: i32 = 6;
pub const GLYPH_HEIGHT: i32 = 10;

/// Extra rows above the usual ten, in the gap between lines, for an accent on a tall letter.
const HEADROOM: usize = 2;
const ROWS: usize = HEADROOM + GLYPH_HEIGHT as usize;

/// A character's bitmap: its rows from the top of the headroom, with the leftmost pixel in the highest of six bits.
#[derive(Clone, Copy, Default)]
pub struct Glyph([u8; ROWS]);

/// Characters that are drawn here, each with the index of its first row and its rows of five pixels.
const SIGNS: &[(char, usize, &str)] = &[
    ('–', 4, "####."),
    ('—', 4, "#####"),
    ('‐', 4, ".###."),
    ('−', 4, "#####"),
    ('…', 7, "#.#.#"),
    ('•', 3, ".###. .###. .###."),
    ('‚', 7, "..#.. .#..."),
    ('‹', 3, "...#. ..#.. .#... ..#.. ...#."),
    ('›', 3, ".#... ..#.. ...#. ..#.. .#..."),
    ('←', 2, "..#.. .#... ##### .#... ..#.."),
    ('→', 2, "..#.. ...#. ##### ...#. ..#.."),
    ('↑', 1, "..#.. .###. #.#.# ..#.. ..#.. ..#.. ..#.."),
    ('↓', 1, "..#.. ..#.. ..#.. ..#.. #.#.# .###. ..#.."),
    ('♥', 2, ".#.#. ##### ##### ##### .###. ..#.."),
    ('★', 2, "..#.. ..#.. ##### .###. .###. #...#"),
    ('☆', 2, "..#.. .#.#. #...# .#.#. .###. #...#"),
    ('\u{202f}', 0, ""),
    ('ẞ', 1, "####. #..#. #.#.. #..#. #...# #...# #.##."),
    ('Ə', 1, ".###. #...# ....# ##### #...# #...# .###."),
    ('ə', 3, ".###. ....# ##### #...# .###."),
    ('Ґ', 0, "....# ##### #.... #.... #.... #.... #.... #...."),
    ('ґ', 2, "....# ##### #.... #.... #.... #...."),
    // The font's own lambda looks like an A.
    ('λ', 1, "##... ..#.. ..#.. .#.#. .#.#. #...# #...#"),
];

/// Combining marks, for accented letters that the font lacks, as in Vietnamese. Each has the index of its first row, or
/// `None` to go just above the letter.
const MARKS: &[(char, Option<usize>, &str)] = &[
    ('\u{300}', None, ".#... ..#.."),
    ('\u{301}', None, "...#. ..#.."),
    ('\u{302}', None, "..#.. .#.#."),
    ('\u{303}', None, ".##.# #.##."),
    ('\u{304}', None, "#####"),
    ('\u{306}', None, "#...# .###."),
    ('\u{307}', None, "..#.."),
    ('\u{308}', None, ".#.#."),
    ('\u{309}', None, ".##.. ..#.."),
    ('\u{30c}', None, ".#.#. ..#.."),
    ('\u{313}', None, "..##. ...#."),
    ('\u{314}', None, ".##.. .#..."),
    ('\u{31b}', Some(2), ".....# .....#"),
    ('\u{323}', Some(9), "..#.."),
    ('\u{327}', Some(8), "..#.. .#..."),
    ('\u{328}', Some(8), "...#. ....#"),
    ('\u{331}', Some(9), ".###."),
    ('\u{342}', None, ".##.# #.##."),
    ('\u{345}', Some(8), "..#.. ..##."),
];

static GLYPHS: LazyLock<FxHashMap<char, Glyph>> = LazyLock::new(|| {
    let fonts = [
        (Mapping::Iso8859_1, mono_font::iso_8859_1::FONT_6X10),
        (Mapping::Iso8859_2, mono_font::iso_8859_2::FONT_6X10),
        (Mapping::Iso8859_3, mono_font::iso_8859_3::FONT_6X10),
        (Mapping::Iso8859_4, mono_font::iso_8859_4::FONT_6X10),
        (Mapping::Iso8859_5, mono_font::iso_8859_5::FONT_6X10),
        (Mapping::Iso8859_7, mono_font::iso_8859_7::FONT_6X10),
        (Mapping::Iso8859_10, mono_font::iso_8859_10::FONT_6X10),
        (Mapping::Iso8859_13, mono_font::iso_8859_13::FONT_6X10),
        (Mapping::Iso8859_14, mono_font::iso_8859_14::FONT_6X10),
        (Mapping::Iso8859_16, mono_font::iso_8859_16::FONT_6X10),
    ];
    let mut glyphs = FxHashMap::default();
    for (mapping, font) in fonts {
        let characters = mapping.glyph_mapping().chars().filter(|character| !character.is_control());
        glyphs.extend(characters.map(|character| (character, Glyph::from_font(&font, character))));
    }
    glyphs.extend(SIGNS.iter().map(|&(character, top, rows)| (character, Glyph::from_pattern(HEADROOM + top, rows))));
    glyphs
});

impl Glyph {
    pub fn of(character: char) -> Option<Glyph> {
        GLYPHS.get(&character).copied().or_else(|| Glyph::composed(character))
    }

    /// The column and row of each pixel that is set. Rows in the headroom are negative.
    pub fn pixels(self) -> impl Iterator<Item = (i32, i32)> {
        let all = (0..ROWS).flat_map(|row| (0..GLYPH_WIDTH).map(move |x| (x, row)));
        all.filter(move |&(x, row)| self.0[row] & Glyph::bit(x) != 0).map(|(x, row)| (x, row as i32 - HEADROOM as i32))
    }

    /// Builds an accented letter from the closest letter in the font, and adds the remaining accents from `MARKS`.
    fn composed(character: char) -> Option<Glyph> {
        let mut parts = character.nfd();
        let mut letter = parts.next()?;
        let mut marks = Vec::new();
        for mark in parts {
            match compose(letter, mark).filter(|composed| GLYPHS.contains_key(composed)) {
                Some(composed) => letter = composed,
                None => marks.push(MARKS.iter().find(|(known, ..)| *known == mark)?),
            }
        }
        Some(marks.into_iter().fold(*GLYPHS.get(&letter)?, |glyph, &(_, top, rows)| glyph.with_mark(top, rows)))
    }

    fn with_mark(self, top: Option<usize>, rows: &str) -> Glyph {
        let highest = self.0.iter().position(|&bits| bits != 0).unwrap_or(0);
        let above = highest.saturating_sub(rows.split(' ').count() + 1);
        let mark = Glyph::from_pattern(top.map_or(above, |top| HEADROOM + top), rows);
        Glyph(std::array::from_fn(|row| self.0[row] | mark.0[row]))
    }

    fn from_font(font: &MonoFont, character: char) -> Glyph {
        let index = font.glyph_mapping.index(character) as i32;
        let columns = font.image.size().width as i32 / GLYPH_WIDTH;
        let corner = Point::new(index % columns * GLYPH_WIDTH, index / columns * GLYPH_HEIGHT);
        let is_on = |x: i32, y: i32| font.image.pixel(corner + Point::new(x, y)).is_some_and(|colour| colour.is_on());
        let mut glyph = Glyph::default();
        for (y, bits) in (0..).zip(&mut glyph.0[HEADROOM..]) {
            *bits = (0..GLYPH_WIDTH).filter(|&x| is_on(x, y)).map(Glyph::bit).sum();
        }
        glyph
    }

    fn from_pattern(top: usize, rows: &str) -> Glyph {
        let mut glyph = Glyph::default();
        for (bits, row) in glyph.0[top..].iter_mut().zip(rows.split(' ')) {
            *bits = (0..).zip(row.chars()).filter(|&(_, pixel)| pixel == '#').map(|(x, _)| Glyph::bit(x)).sum();
        }
        glyph
    }

    fn bit(column: i32) -> u8 {
        1 << (GLYPH_WIDTH - 1 - column)
    }
}
