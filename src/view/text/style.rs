//! The font, size, colour and alignment of a piece of text.

use crate::pack::{Align, Colour, GLYPH_HEIGHT};
use crate::world::PIXELS_PER_CELL;

/// Which fonts a text is drawn with. A character comes from the first that has it. The built-in sans-serif
/// font and the pixel font fill in for any that all of those lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    /// The engine's own text: the built-in sans-serif font, and then the pack's fonts.
    Interface,
    /// Source code, whose columns must line up: the built-in monospaced and sans-serif fonts, then the pack's.
    Code,
    /// A pack's text: the pack's fonts, and then the built-in sans-serif font unless a mod has replaced the pixel font.
    Game,
    /// A pack's text on its canvas or its cells: the pack's fonts, and then the pixel font.
    Pixel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    pub face: Face,
    /// The size of the em in pixels.
    pub size: i32,
    pub is_bold: bool,
    pub colour: Colour,
    pub align: Align,
}

impl TextStyle {
    /// The smallest text that the interface may use. Its capitals are 10 pixels high.
    pub const SMALL: TextStyle =
        TextStyle { face: Face::Interface, size: 14, is_bold: false, colour: Colour::WHITE, align: Align::Left };
    pub const BODY: TextStyle = TextStyle::SMALL.sized(16);
    pub const HEADING: TextStyle = TextStyle::SMALL.sized(20).bold();
    pub const TITLE: TextStyle = TextStyle::SMALL.sized(28).bold();
    pub const CODE: TextStyle = TextStyle::SMALL.in_face(Face::Code);

    /// The height of a capital as a fraction of `size`. Every outline font is scaled to match it.
    pub const CAPITAL_HEIGHT: f32 = 0.727;

    /// The pixel font, with each of its pixels enlarged by `factor`.
    pub const fn pixel(factor: i32) -> TextStyle {
        TextStyle::SMALL.in_face(Face::Pixel).sized(GLYPH_HEIGHT * factor)
    }

    pub const fn in_face(self, face: Face) -> TextStyle {
        TextStyle { face, ..self }
    }

    pub const fn sized(self, size: i32) -> TextStyle {
        TextStyle { size, ..self }
    }

    pub const fn bold(self) -> TextStyle {
        TextStyle { is_bold: true, ..self }
    }

    pub const fn coloured(self, colour: Colour) -> TextStyle {
        TextStyle { colour, ..self }
    }

    pub const fn aligned(self, align: Align) -> TextStyle {
        TextStyle { align, ..self }
    }

    pub const fn centred(self) -> TextStyle {
        self.aligned(Align::Centre)
    }

    /// The distance from one line to the next.
    pub const fn line_height(self) -> i32 {
        match self.face {
            Face::Pixel => self.size * 6 / 5,
            _ if self.size < 20 => (self.size * 27 + 10) / 20,
            _ => self.size * 5 / 4,
        }
    }

    /// The distance from the top of a line to its baseline.
    pub fn baseline(self) -> f32 {
        match self.face {
            Face::Pixel => self.size as f32 * 0.8,
            _ => (self.line_height() as f32 + self.size as f32 * TextStyle::CAPITAL_HEIGHT) / 2.0,
        }
    }

    /// The size of the cell in which an icon within the text is drawn.
    pub fn icon_size(self) -> i32 {
        let natural = if self.face == Face::Pixel { self.size * 4 / 5 } else { self.size * 9 / 8 };
        natural.max(PIXELS_PER_CELL)
    }

    /// The width that an icon takes up in a line. It leaves room for a sprite that overhangs its cell.
    pub fn icon_width(self) -> i32 {
        self.icon_size() * 11 / 8
    }
}
