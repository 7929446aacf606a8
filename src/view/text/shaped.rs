//! Text that has been shaped and wrapped, and is ready to be painted at any scale.

use std::sync::Arc;

use crate::pack::{Image, Typeface};

/// The lines of one text.
#[derive(Debug, Default)]
pub struct TextBlock {
    pub lines: Vec<Arc<ShapedLine>>,
    /// The width of the longest line.
    pub width: i32,
    pub height: i32,
}

#[derive(Debug, PartialEq)]
pub struct ShapedLine {
    /// The characters of the line, in the order in which they are read.
    pub text: String,
    pub width: i32,
    pub glyphs: Vec<PlacedGlyph>,
}

#[derive(Debug, PartialEq)]
pub struct PlacedGlyph {
    pub shape: GlyphShape,
    /// The position of the glyph's character in the line's text, in bytes.
    pub index: usize,
    /// The distance from the left end of the line.
    pub x: f32,
    /// The distance below the baseline.
    pub y: f32,
    pub advance: f32,
    /// The size of the em.
    pub size: f32,
}

#[derive(Debug, PartialEq)]
pub enum GlyphShape {
    /// The glyph with this id in an outline font.
    Outline(Typeface, u16),
    /// A character of the pixel font, with the image that holds the font's ASCII characters.
    Bitmap(Arc<Image>, char),
    /// Room for the text's icon with this index, which the caller draws.
    Icon(usize),
}
