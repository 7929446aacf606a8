//! Chooses a font for each character, and has `cosmic-text` shape and wrap a paragraph with those fonts.

use std::sync::Arc;

use cosmic_text::fontdb::{Database, FaceInfo, ID, Language, Source};
use cosmic_text::{Attrs, AttrsList, Family, FontSystem, Hinting, LayoutGlyph, Metrics, ShapeLine, Shaping, Wrap};
use unicode_width::UnicodeWidthChar;

use super::shaped::{GlyphShape, PlacedGlyph, ShapedLine};
use super::shaper::ICON_CHARACTER;
use super::style::{Face, TextStyle};
use crate::pack::{BUILT_IN_TYPEFACES, Font, Image, Typeface};

// The indices of the built-in fonts in `FontSet::fonts`. The pack's own fonts follow them.
const SANS: usize = 0;
const BOLD: usize = 1;
const MONO: usize = 2;
const BLANK: usize = 3;

/// The width of a letter of the pixel font, and of every character of the blank font, as a fraction of the em.
const BLANK_ADVANCE: f32 = 0.6;
/// The height of a capital of the pixel font, as a fraction of the em.
const PIXEL_CAPITAL_HEIGHT: f32 = 0.7;
/// How much larger an outline font's em is than the pixel font's, so that small Chinese characters stay legible.
const OUTLINE_SIZE_ON_CANVAS: f32 = 1.1;
/// A line may be this much wider than its limit, so that a rounding error does not wrap text that fits exactly.
const WIDTH_TOLERANCE: f32 = 0.02;

pub struct FontSet {
    system: FontSystem,
    fonts: Vec<LoadedFont>,
    pixel_letters: Arc<Image>,
    has_own_pixel_letters: bool,
}

struct LoadedFont {
    typeface: Typeface,
    id: ID,
    /// The name by which `cosmic-text` knows the font. It is not the font's own, which two files could share.
    family: String,
    /// The factor that gives the font's capitals the usual height.
    scale: f32,
}

impl FontSet {
    pub fn new(font: &Font) -> FontSet {
        let built_in = &*BUILT_IN_TYPEFACES;
        let typefaces = [&built_in.sans, &built_in.bold, &built_in.mono, &built_in.blank];
        let mut database = Database::new();
        let mut fonts = Vec::new();
        for typeface in typefaces.into_iter().chain(&font.typefaces) {
            let family = fonts.len().to_string();
            let id = database.push_face_info(FaceInfo {
                id: ID::dummy(),
                source: Source::Binary(Arc::new(typeface.clone())),
                index: 0,
                families: vec![(family.clone(), Language::Unknown)],
                post_script_name: String::new(),
                style: Default::default(),
                weight: Default::default(),
                stretch: Default::default(),
                monospaced: false,
            });
            let capital_height = typeface.capital_height().unwrap_or(TextStyle::CAPITAL_HEIGHT);
            let scale = (TextStyle::CAPITAL_HEIGHT / capital_height.max(0.01)).clamp(0.5, 3.0);
            fonts.push(LoadedFont { typeface: typeface.clone(), id, family, scale });
        }
        FontSet {
            system: FontSystem::new_with_locale_and_db("en".to_owned(), database),
            fonts,
            pixel_letters: font.ascii.clone(),
            has_own_pixel_letters: font.has_own_pixel_letters(),
        }
    }

    /// Chooses the glyphs for a paragraph, which must have no control characters.
    pub fn shape(&mut self, text: &str, style: TextStyle) -> ShapeLine {
        let attributes = self.attributes(text, style);
        let mut shaped = ShapeLine::new(&mut self.system, text, &attributes, Shaping::Advanced, 1);
        order_right_to_left_words(&mut shaped);
        if style.face == Face::Code && !text.is_ascii() {
            self.fit_to_columns(&mut shaped, text, style);
        }
        shaped
    }

    /// Wraps a paragraph at `max_width`, after `shape` has turned its `text` into `shaped`. Its icons are numbered from
    /// `first_icon`.
    pub fn wrap(
        &self,
        shaped: &ShapeLine,
        text: &str,
        style: TextStyle,
        max_width: Option<i32>,
        first_icon: usize,
    ) -> Vec<ShapedLine> {
        let max_width = max_width.map(|width| width.max(1) as f32 + WIDTH_TOLERANCE);
        let left = Some(cosmic_text::Align::Left);
        let mut lines = shaped.layout(style.size as f32, max_width, Wrap::WordOrGlyph, left, None, Hinting::Disabled);
        // A line that ends before a broken word still has the space there, which would spoil its alignment.
        for line in lines.iter_mut().rev().skip(1) {
            let end = line.glyphs.iter().map(|glyph| glyph.end).max().unwrap_or(0);
            let end = text.get(..end).map_or(end, |before| before.trim_end_matches(' ').len());
            line.glyphs.retain(|glyph| glyph.start < end);
        }
        lines.iter().map(|line| self.place_glyphs(text, &line.glyphs, first_icon)).collect()
    }

    /// Gives each run of characters its font and size.
    fn attributes(&self, text: &str, style: TextStyle) -> AttrsList {
        let attributes_of = |font: usize, size: f32| {
            Attrs::new().family(Family::Name(&self.fonts[font].family)).metrics(Metrics::new(size, size))
        };
        // The start, font and size of each run.
        let mut runs: Vec<(usize, usize, f32)> = Vec::new();
        for (index, character) in text.char_indices() {
            // An accent or a joiner must be shaped together with the letter before it.
            if index > 0 && character.width() == Some(0) {
                continue;
            }
            let font = self.font_for(character, style);
            let size = self.size_of(character, font, style);
            if runs.last().is_none_or(|&(_, last_font, last_size)| (last_font, last_size) != (font, size)) {
                runs.push((index, font, size));
            }
        }
        let mut list = AttrsList::new(&attributes_of(BLANK, style.size as f32));
        let ends = runs.iter().skip(1).map(|&(start, ..)| start).chain([text.len()]);
        for (&(start, font, size), end) in runs.iter().zip(ends) {
            list.add_span(start..end, &attributes_of(font, size));
        }
        list
    }

    /// The first of the style's fonts that has the character. `BLANK` stands for the pixel font, and for its box. Every
    /// face tries every font in the end, so that `Font::lacks` is right for all of them.
    fn font_for(&self, character: char, style: TextStyle) -> usize {
        let sans = if style.is_bold { BOLD } else { SANS };
        let (before_pack, after_pack): (&[usize], &[usize]) = match style.face {
            _ if character == ICON_CHARACTER => return BLANK,
            Face::Interface => (&[sans], &[]),
            Face::Code => (&[MONO, SANS], &[]),
            Face::Game if !self.has_own_pixel_letters => (&[], &[sans]),
            Face::Game | Face::Pixel if Font::has_pixel_letter(character) => (&[], &[]),
            Face::Game | Face::Pixel => (&[], &[sans]),
        };
        let mut fonts =
            before_pack.iter().copied().chain(BLANK + 1..self.fonts.len()).chain(after_pack.iter().copied());
        fonts.find(|&font| self.fonts[font].typeface.has(character)).unwrap_or(BLANK)
    }

    /// Makes the letters that the monospaced font lacks as wide as its own, or twice as wide if they are Chinese, so
    /// that code keeps its columns. Other letters from a pack's fonts keep their widths, since they may be joined.
    fn fit_to_columns(&self, line: &mut ShapeLine, text: &str, style: TextStyle) {
        let mono = &self.fonts[MONO];
        let column = style.size as f32 * mono.scale * mono.typeface.advance('0');
        for glyph in line.spans.iter_mut().flat_map(|span| &mut span.words).flat_map(|word| &mut word.glyphs) {
            let Some(character) = text.get(glyph.start..).and_then(|rest| rest.chars().next()) else { continue };
            let columns = character.width().unwrap_or(1);
            let is_built_in = [SANS, BLANK].iter().any(|&font| self.fonts[font].id == glyph.font_id);
            let is_fitted = glyph.x_advance > 0.0 && columns > 0 && character != ICON_CHARACTER;
            if let Some(metrics) = &mut glyph.metrics_opt
                && is_fitted
                && (is_built_in || columns == 2)
            {
                let width = column * columns as f32;
                metrics.font_size = metrics.font_size.min(width / glyph.x_advance);
                glyph.x_offset += (width / metrics.font_size - glyph.x_advance) / 2.0;
                glyph.x_advance = width / metrics.font_size;
            }
        }
    }

    fn size_of(&self, character: char, font: usize, style: TextStyle) -> f32 {
        let size = style.size as f32;
        match (font, style.face) {
            _ if character == ICON_CHARACTER => style.icon_width() as f32 / BLANK_ADVANCE,
            (BLANK, Face::Pixel) => size,
            (BLANK, _) => size * TextStyle::CAPITAL_HEIGHT / PIXEL_CAPITAL_HEIGHT,
            (_, Face::Pixel) => size * self.fonts[font].scale * OUTLINE_SIZE_ON_CANVAS,
            (_, _) => size * self.fonts[font].scale,
        }
    }

    fn place_glyphs(&self, paragraph: &str, glyphs: &[LayoutGlyph], first_icon: usize) -> ShapedLine {
        let start = glyphs.iter().map(|glyph| glyph.start).min().unwrap_or(0);
        let end = glyphs.iter().map(|glyph| glyph.end).max().unwrap_or(0);
        let left = glyphs.iter().map(|glyph| glyph.x).reduce(f32::min).unwrap_or(0.0);
        let width = glyphs.iter().map(|glyph| glyph.x + glyph.w - left).fold(0.0, f32::max);
        let place = |glyph: &LayoutGlyph| {
            Some(PlacedGlyph {
                shape: self.shape_of(paragraph, glyph, first_icon)?,
                index: glyph.start - start,
                x: glyph.x - left + glyph.x_offset * glyph.font_size,
                y: glyph.y - glyph.y_offset * glyph.font_size,
                advance: glyph.w,
                size: glyph.font_size,
            })
        };
        // A font's own rules can turn one letter into thousands.
        let glyphs = glyphs.iter().take(4 * (end - start)).filter_map(place).collect();
        let text = paragraph.get(start..end).unwrap_or_default().to_owned();
        ShapedLine { text, width: (width - WIDTH_TOLERANCE / 2.0).ceil() as i32, glyphs }
    }

    /// What to paint for a glyph. Returns `None` for an accent that the pixel font could not join to its letter.
    fn shape_of(&self, paragraph: &str, glyph: &LayoutGlyph, first_icon: usize) -> Option<GlyphShape> {
        if glyph.font_id != self.fonts[BLANK].id {
            let font = self.fonts.iter().find(|font| font.id == glyph.font_id)?;
            return Some(GlyphShape::Outline(font.typeface.clone(), glyph.glyph_id));
        }
        let (before, rest) = paragraph.split_at_checked(glyph.start)?;
        match rest.chars().next()? {
            _ if glyph.w == 0.0 => None,
            ICON_CHARACTER => Some(GlyphShape::Icon(first_icon + before.matches(ICON_CHARACTER).count())),
            // A space of any kind is blank, and never a box.
            character if character.is_whitespace() => Some(GlyphShape::Bitmap(self.pixel_letters.clone(), ' ')),
            character => {
                let mirrored =
                    if glyph.level.is_rtl() { unicode_bidi_mirroring::get_mirrored(character) } else { None };
                Some(GlyphShape::Bitmap(self.pixel_letters.clone(), mirrored.unwrap_or(character)))
            }
        }
    }
}

/// Fixes the order of the glyphs in right-to-left words. `cosmic-text` 0.19 has the parts of such a word the wrong way
/// round if they are in different fonts, as when brackets come from another font than the letters between them.
fn order_right_to_left_words(line: &mut ShapeLine) {
    for word in line.spans.iter_mut().filter(|span| span.level.is_rtl()).flat_map(|span| &mut span.words) {
        if line.rtl {
            word.glyphs.sort_by_key(|glyph| glyph.start);
        } else {
            word.glyphs.sort_by_key(|glyph| std::cmp::Reverse(glyph.start));
        }
    }
}
