//! Measures, wraps and shortens text, and caches the results.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use cosmic_text::ShapeLine;
use unicode_normalization::UnicodeNormalization;

use super::font_set::FontSet;
use super::shaped::{ShapedLine, TextBlock};
use super::style::TextStyle;
use super::text_cache::TextCache;
use crate::guard;
use crate::limits::MAX_DRAWN_CHARACTERS;
use crate::pack::Font;

/// The character that leaves room in a text for an icon.
pub const ICON_CHARACTER: char = '\u{fffc}';
/// `cosmic-text` panics if changes of direction are nested 125 deep, so a paragraph keeps only this many.
const MAX_EMBEDDINGS: usize = 32;
const MAX_CUTS_TRIED: usize = 4;
pub const ELLIPSIS: &str = "…";

/// Lays text out in the built-in fonts and one pack's fonts. Clones share their cache, so keep one between frames.
#[derive(Clone)]
pub struct TextShaper(Arc<Mutex<ShaperState>>);

struct ShaperState {
    font: Font,
    /// The fonts are opened when the first text is shaped.
    fonts: Option<FontSet>,
    blocks: TextCache<TextBlock>,
    /// The paragraphs that have had to be wrapped. A layout tries many widths, and need not shape them again for each.
    paragraphs: TextCache<ShapeLine>,
}

impl TextShaper {
    pub fn new(font: &Font) -> TextShaper {
        let state = ShaperState {
            font: font.clone(),
            fonts: None,
            blocks: TextCache::default(),
            paragraphs: TextCache::default(),
        };
        TextShaper(Arc::new(Mutex::new(state)))
    }

    /// The shaper for the built-in fonts alone.
    pub fn bundled() -> TextShaper {
        static BUNDLED: LazyLock<TextShaper> = LazyLock::new(|| TextShaper::new(&Font::bundled()));
        BUNDLED.clone()
    }

    /// Breaks a text at its line ends, and wherever it would be wider than `max_width`.
    pub fn wrap(&self, text: &str, style: TextStyle, max_width: Option<i32>) -> Arc<TextBlock> {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let unwrapped = state.block(text, style, None);
        match max_width {
            Some(max_width) if unwrapped.width > max_width => state.block(text, style, Some(max_width)),
            _ => unwrapped,
        }
    }

    /// The width of a text's longest line, if it is not wrapped.
    pub fn width(&self, text: &str, style: TextStyle) -> i32 {
        self.wrap(text, style, None).width
    }

    /// Lays a text out on one line. If that is wider than `max_width`, its end is replaced with an ellipsis. The line
    /// is empty if there is no room even for that.
    pub fn single_line(&self, text: &str, style: TextStyle, max_width: i32) -> Arc<ShapedLine> {
        let first_line = |text: &str| self.wrap(text, style, None).lines[0].clone();
        let whole = if text.contains('\n') { first_line(&text.replace('\n', " ")) } else { first_line(text) };
        if whole.width <= max_width {
            return whole;
        }
        let mut advances: Vec<(usize, f32)> = whole.glyphs.iter().map(|glyph| (glyph.index, glyph.advance)).collect();
        advances.sort_by_key(|&(index, _)| index);
        // Each position at which the text could be cut, as far as the glyphs before it leave room for the ellipsis.
        let mut cuts = Vec::new();
        let mut room = max_width as f32 - self.width(ELLIPSIS, style) as f32;
        for (index, advance) in advances {
            if room < 0.0 {
                break;
            }
            cuts.push(index);
            room -= advance;
        }
        cuts.dedup();
        // Kerning, or the form that a letter takes at the end of a word, can make a shortened text wider than expected.
        let kept_parts =
            cuts.into_iter().rev().take(MAX_CUTS_TRIED).filter_map(|end| whole.text.get(..end)).chain([""]);
        let mut shortened = kept_parts.map(|kept| first_line(&format!("{}{ELLIPSIS}", kept.trim_end())));
        shortened.find(|line| line.width <= max_width).unwrap_or_else(|| first_line(""))
    }
}

impl ShaperState {
    /// The result has at least one line.
    fn block(&mut self, text: &str, style: TextStyle, max_width: Option<i32>) -> Arc<TextBlock> {
        let cut = if text.len() > MAX_DRAWN_CHARACTERS { text.char_indices().nth(MAX_DRAWN_CHARACTERS) } else { None };
        let text = cut.map_or(text, |(end, _)| &text[..end]);
        self.blocks.get_or_shape(text, style, max_width, || {
            let fonts = self.fonts.get_or_insert_with(|| FontSet::new(&self.font));
            lay_out(fonts, &mut self.paragraphs, text, style, max_width)
        })
    }
}

fn lay_out(
    fonts: &mut FontSet,
    paragraphs: &mut TextCache<ShapeLine>,
    text: &str,
    style: TextStyle,
    max_width: Option<i32>,
) -> TextBlock {
    let mut lines = Vec::new();
    let mut icons = 0;
    for paragraph in text.split('\n').map(sanitised) {
        let wrap = || {
            let mut shape = || fonts.shape(&paragraph, style);
            let shaped = if max_width.is_some() {
                paragraphs.get_or_shape(&paragraph, style, None, shape)
            } else {
                Arc::new(shape())
            };
            fonts.wrap(&shaped, &paragraph, style, max_width, icons)
        };
        // If a font has damage that loading did not find, the paragraph is left blank.
        let mut shaped = guard::catch(wrap).unwrap_or_default();
        if shaped.is_empty() {
            shaped.push(ShapedLine { text: String::new(), width: 0, glyphs: Vec::new() });
        }
        lines.extend(shaped.into_iter().map(Arc::new));
        icons += paragraph.matches(ICON_CHARACTER).count();
    }
    let width = lines.iter().map(|line| line.width).max().unwrap_or(0);
    TextBlock { width, height: lines.len() as i32 * style.line_height(), lines }
}

/// A paragraph with its accents composed, and without what makes `cosmic-text` panic, which a page cannot survive.
fn sanitised(paragraph: &str) -> String {
    let mut embeddings = 0;
    let replacement = |character: char| match character {
        '\u{202a}' | '\u{202b}' | '\u{202d}' | '\u{202e}' | '\u{2066}'..='\u{2068}' => {
            embeddings += 1;
            if embeddings > MAX_EMBEDDINGS { None } else { Some(character) }
        }
        // It panics on some orders of tabs and paragraph separators.
        _ if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') => Some(' '),
        _ => Some(character),
    };
    paragraph.trim_end_matches('\r').chars().filter_map(replacement).nfc().collect()
}
