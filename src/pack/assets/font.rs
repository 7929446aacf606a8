//! The fonts that text is drawn with: the built-in outline fonts, the pixel font, and a pack's own fonts.

use std::sync::{Arc, LazyLock};

use ab_glyph::{Font as _, FontVec};
use unicode_width::UnicodeWidthChar;

use super::glyphs::Glyph;
use super::images::Image;
use crate::pack::load::PackFiles;
use crate::source::{Diagnostic, Named};
use crate::{guard, limits};

/// The fonts that a pack can change.
#[derive(Clone, Debug)]
pub struct Font {
    /// The pixel font's printable ASCII characters, and a box for missing characters, in 16 columns and 6 rows.
    pub ascii: Arc<Image>,
    /// The files of `window.font`, in order of preference.
    pub typefaces: Vec<Typeface>,
}

/// A TrueType or OpenType font. Clones share it.
#[derive(Clone, Debug)]
pub struct Typeface(pub Arc<FontVec>);

/// The outline fonts that are built in. `fonts/README.md` says where they are from.
pub struct BuiltInTypefaces {
    pub sans: Typeface,
    pub bold: Typeface,
    pub mono: Typeface,
    /// A font in which every character is blank and 0.6 em wide. It makes room for pixel letters and icons.
    pub blank: Typeface,
}

pub static BUILT_IN_TYPEFACES: LazyLock<BuiltInTypefaces> = LazyLock::new(|| {
    let open = |bytes: &[u8]| {
        Typeface(Arc::new(FontVec::try_from_vec(bytes.to_vec()).expect("the built-in fonts are tested")))
    };
    BuiltInTypefaces {
        sans: open(include_bytes!("fonts/sans.otf")),
        bold: open(include_bytes!("fonts/sans-bold.otf")),
        mono: open(include_bytes!("fonts/mono.ttf")),
        blank: open(include_bytes!("fonts/blank.ttf")),
    }
});

impl Font {
    pub const ASCII: &str = "resources/common/font.png";

    /// The engine's own font, which no mod can replace or break.
    pub fn bundled() -> Font {
        static ASCII: LazyLock<Arc<Image>> = LazyLock::new(|| Image::bundled(Font::ASCII));
        Font { ascii: ASCII.clone(), typefaces: Vec::new() }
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

    /// Whether a mod has replaced the pixel font's letters.
    pub fn has_own_pixel_letters(&self) -> bool {
        self.ascii != Font::bundled().ascii
    }

    pub fn has_pixel_letter(character: char) -> bool {
        character.is_ascii() || Glyph::of(character).is_some()
    }

    /// Whether neither the built-in fonts nor the pack's have the character, so that it is drawn as a box.
    pub fn lacks(&self, character: char) -> bool {
        let is_visible = character.width().is_some_and(|columns| columns > 0) && !character.is_whitespace();
        let mut typefaces = self.typefaces.iter().chain([&BUILT_IN_TYPEFACES.sans]);
        is_visible && !Font::has_pixel_letter(character) && !typefaces.any(|typeface| typeface.has(character))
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

    /// The height of a capital H as a fraction of the em, if the font has one.
    pub fn capital_height(&self) -> Option<f32> {
        let Typeface(font) = self;
        let height = || Some(font.outline(font.glyph_id('H'))?.bounds.height().abs() / font.units_per_em()?);
        if self.has('H') { guard::catch(height).ok().flatten() } else { None }
    }

    /// The width of a character as a fraction of the em.
    pub fn advance(&self, character: char) -> f32 {
        let Typeface(font) = self;
        font.h_advance_unscaled(font.glyph_id(character)) / font.units_per_em().unwrap_or(1000.0)
    }

    pub fn has(&self, character: char) -> bool {
        guard::catch(|| self.0.glyph_id(character).0 != 0).unwrap_or(false)
    }
}

impl PartialEq for Typeface {
    fn eq(&self, other: &Typeface) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The bytes of the font's file.
impl AsRef<[u8]> for Typeface {
    fn as_ref(&self) -> &[u8] {
        self.0.as_slice()
    }
}
