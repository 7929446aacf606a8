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

/// Rows from the top, with the leftmost pixel in the highest of six bits.
#[derive(Clone, Copy, Default)]
pub struct Glyph([u8; GLYPH_HEIGHT as usize]);

/// Each with its first row, and its rows of five pixels.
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
    ('\u{202f}', 0, ""),
    ('ẞ', 1, "####. #..#. #.#.. #..#. #...# #...# #.##."),
    ('Ə', 1, ".###. #...# ....# ##### #...# #...# .###."),
    ('ə', 3, ".###. ....# ##### #...# .###."),
    ('Ґ', 0, "....# ##### #.... #.... #.... #.... #.... #...."),
    ('ґ', 2, "....# ##### #.... #.... #.... #...."),
];

/// For letters that the font has only without this mark, as in Vietnamese. They are laid over the letter.
const MARKS: &[(char, usize, &str)] = &[
    ('\u{300}', 0, "#.... .#..."),
    ('\u{301}', 0, "....# ...#."),
    ('\u{302}', 0, "..#.. .#.#."),
    ('\u{303}', 0, ".##.# #.##."),
    ('\u{304}', 0, "#####"),
    ('\u{306}', 0, "#...# .###."),
    ('\u{307}', 0, "..#.."),
    ('\u{308}', 0, ".#.#."),
    ('\u{309}', 0, "...## ....#"),
    ('\u{30c}', 0, ".#.#. ..#.."),
    ('\u{313}', 0, "..##. ...#."),
    ('\u{314}', 0, ".##.. .#..."),
    ('\u{31b}', 1, "....# ....#"),
    ('\u{323}', 9, "..#.."),
    ('\u{327}', 8, "..#.. .#..."),
    ('\u{328}', 8, "...#. ....#"),
    ('\u{331}', 9, ".###."),
    ('\u{342}', 0, ".##.# #.##."),
    ('\u{345}', 8, "..#.. ..##."),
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
        glyphs.extend(characters.map(|character| (character, Glyph::of_font(&font, character))));
    }
    glyphs.extend(SIGNS.iter().map(|&(character, top, rows)| (character, Glyph::drawn(top, rows))));
    glyphs
});

impl Glyph {
    pub fn of(character: char) -> Option<Glyph> {
        GLYPHS.get(&character).copied().or_else(|| Glyph::composed(character))
    }

    /// The columns and rows of its pixels.
    pub fn pixels(self) -> impl Iterator<Item = (i32, i32)> {
        let all = (0..GLYPH_HEIGHT).flat_map(|y| (0..GLYPH_WIDTH).map(move |x| (x, y)));
        all.filter(move |&(x, y)| self.0[y as usize] & Glyph::bit(x) != 0)
    }

    /// The letter with as many of its marks as the font has, and ours for the rest.
    fn composed(character: char) -> Option<Glyph> {
        let mut parts = character.nfd();
        let mut letter = parts.next()?;
        let mut marks = Glyph::default();
        for mark in parts {
            match compose(letter, mark).filter(|composed| GLYPHS.contains_key(composed)) {
                Some(composed) => letter = composed,
                None => {
                    let &(_, top, rows) = MARKS.iter().find(|(known, ..)| *known == mark)?;
                    marks = marks.with(Glyph::drawn(top, rows));
                }
            }
        }
        Some(GLYPHS.get(&letter)?.with(marks))
    }

    fn with(self, other: Glyph) -> Glyph {
        Glyph(std::array::from_fn(|row| self.0[row] | other.0[row]))
    }

    fn of_font(font: &MonoFont, character: char) -> Glyph {
        let index = font.glyph_mapping.index(character) as i32;
        let columns = font.image.size().width as i32 / GLYPH_WIDTH;
        let corner = Point::new(index % columns * GLYPH_WIDTH, index / columns * GLYPH_HEIGHT);
        let is_on = |x: i32, y: usize| font.image.pixel(corner + Point::new(x, y as i32)).is_some_and(|it| it.is_on());
        Glyph(std::array::from_fn(|y| (0..GLYPH_WIDTH).filter(|&x| is_on(x, y)).map(Glyph::bit).sum()))
    }

    fn drawn(top: usize, rows: &str) -> Glyph {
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
