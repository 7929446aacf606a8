//! The fonts that text is drawn with: the built-in pixel font, and a pack's own fonts for other characters.

use std::sync::Arc;

use ab_glyph::{Font as _, FontVec};
use unicode_width::UnicodeWidthChar;

use super::glyphs::Glyph;
use super::images::Image;
use crate::pack::load::PackFiles;
use crate::source::{Diagnostic, Named};
use crate::{guard, limits};

#[derive(Clone, Debug, PartialEq)]
pub struct Font {
    /// The printable ASCII characters, and a box for missing characters, in 16 columns and 6 rows.
    pub ascii: Arc<Image>,
    pub typefaces: Vec<Typeface>,
}

/// A TrueType or OpenType font. Clones share it.
#[derive(Clone, Debug)]
pub struct Typeface(pub Arc<FontVec>);

impl PartialEq for Typeface {
    fn eq(&self, other: &Typeface) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Font {
    pub const ASCII: &str = "resources/common/font.png";

    /// The engine's own font, which no mod can replace or break.
    pub fn bundled() -> Font {
        Font { ascii: Image::bundled(Font::ASCII), typefaces: Vec::new() }
    }

    pub fn load(files: &PackFiles, paths: &[Named]) -> Result<Font, Diagnostic> {
        let ascii = Image::load(files, Font::ASCII)?;
        if (ascii.width, ascii.height) != (96, 60) {
            return Err(Diagnostic::error(format!("{} must be 96 by 60 pixels", Font::ASCII)));
        }
        let mut typefaces: Vec<Typeface> = Vec::new();
        for path in paths {
            typefaces.push(Typeface::load(files, &path.name).map_err(|error| error.or_span(Some(&path.span)))?);
            let bytes: usize = typefaces.iter().map(|Typeface(font)| font.as_slice().len()).sum();
            if bytes > limits::MAX_FONT_BYTES_TOTAL {
                let max_mib = limits::MAX_FONT_BYTES_TOTAL / limits::MIB;
                return Err(path.span.error(format!("the fonts are past the limit of {max_mib} MiB in all")));
            }
        }
        Ok(Font { ascii, typefaces })
    }

    /// The first of the pack's fonts that has the character, or `None` if the character is built in.
    pub fn typeface_for(&self, character: char) -> Option<&Typeface> {
        if character.is_ascii() || Glyph::of(character).is_some() {
            return None;
        }
        self.typefaces.iter().find(|typeface| typeface.has(character))
    }

    /// Whether no font has the character, so that it would be drawn as a box.
    pub fn lacks(&self, character: char) -> bool {
        let is_visible = character.width().is_some_and(|columns| columns > 0);
        is_visible && !character.is_ascii() && Glyph::of(character).is_none() && self.typeface_for(character).is_none()
    }
}

impl Typeface {
    fn load(files: &PackFiles, path: &str) -> Result<Typeface, Diagnostic> {
        let (name, bytes) = files.read_media(path)?;
        let unreadable = |cause: &str| Diagnostic::error(format!("cannot use the font {name}: {cause}"));
        let font = guard::catch(|| FontVec::try_from_vec(bytes).ok()).ok().flatten();
        let font = font.ok_or_else(|| unreadable("it is damaged, or is not a TTF or OTF file"))?;
        // A truncated font still opens, but lacks the tables that came after the cut.
        let is_usable = || {
            let mut glyphs = font.codepoint_ids().take(256).map(|(glyph, _)| glyph);
            font.units_per_em().is_some()
                && glyphs.any(|glyph| font.outline(glyph).is_some() && font.h_advance_unscaled(glyph) > 0.0)
        };
        if guard::catch(is_usable) != Ok(true) {
            return Err(unreadable("it has no outlines of letters; it is cut short, or holds only bitmaps"));
        }
        Ok(Typeface(Arc::new(font)))
    }

    fn has(&self, character: char) -> bool {
        guard::catch(|| self.0.glyph_id(character).0 != 0).unwrap_or(false)
    }
}
