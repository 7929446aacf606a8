//! Measures, wraps and shortens text, and caches the results.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::font_set::FontSet;
use super::shaped::{ShapedLine, TextBlock};
use super::style::{Face, TextStyle};
use crate::guard;
use crate::pack::Font;

/// The character that leaves room in a text for an icon.
pub const ICON_CHARACTER: char = '\u{fffc}';
/// A longer text is cut off, so that it cannot stall a frame.
const MAX_CHARACTERS: usize = 4000;
const MAX_CACHED_BYTES: usize = 100_000;
const ELLIPSIS: &str = "…";

/// Lays text out in the built-in fonts and one pack's fonts. Clones share their cache, so keep one between frames.
#[derive(Clone)]
pub struct TextShaper(Arc<Mutex<ShaperState>>);

struct ShaperState {
    font: Font,
    /// The fonts are opened when the first text is shaped.
    fonts: Option<FontSet>,
    cache: FxHashMap<CacheKey, Arc<TextBlock>>,
    cached_bytes: usize,
}

#[derive(PartialEq, Eq, Hash)]
struct CacheKey {
    text: String,
    face: Face,
    size: i32,
    is_bold: bool,
    max_width: Option<i32>,
}

impl TextShaper {
    pub fn new(font: &Font) -> TextShaper {
        let state = ShaperState { font: font.clone(), fonts: None, cache: FxHashMap::default(), cached_bytes: 0 };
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

    /// Lays a text out on one line. If that is wider than `max_width`, its end is replaced with an ellipsis.
    pub fn single_line(&self, text: &str, style: TextStyle, max_width: i32) -> Arc<ShapedLine> {
        let first_line = |text: &str| self.wrap(text, style, None).lines[0].clone();
        let whole = first_line(&text.replace('\n', " "));
        if whole.width <= max_width {
            return whole;
        }
        let mut advances: Vec<(usize, f32)> = whole.glyphs.iter().map(|glyph| (glyph.index, glyph.advance)).collect();
        advances.sort_by_key(|&(index, _)| index);
        // One pixel is spare for kerning with the ellipsis.
        let mut room = (max_width - self.width(ELLIPSIS, style) - 1) as f32;
        let first_hidden = advances.into_iter().find(|&(_, advance)| {
            room -= advance;
            room < 0.0
        });
        let kept = whole.text.get(..first_hidden.map_or(0, |(index, _)| index)).unwrap_or_default();
        first_line(&format!("{}{ELLIPSIS}", kept.trim_end()))
    }
}

impl ShaperState {
    /// The result has at least one line.
    fn block(&mut self, text: &str, style: TextStyle, max_width: Option<i32>) -> Arc<TextBlock> {
        let text = &text[..text.char_indices().nth(MAX_CHARACTERS).map_or(text.len(), |(index, _)| index)];
        let TextStyle { face, size, is_bold, .. } = style;
        let key = CacheKey { text: text.to_owned(), face, size, is_bold, max_width };
        if let Some(block) = self.cache.get(&key) {
            return block.clone();
        }
        if self.cached_bytes > MAX_CACHED_BYTES {
            self.cache.clear();
            self.cached_bytes = 0;
        }
        let block = Arc::new(self.shape(text, style, max_width));
        self.cached_bytes += text.len() + 4;
        self.cache.insert(key, block.clone());
        block
    }

    fn shape(&mut self, text: &str, style: TextStyle, max_width: Option<i32>) -> TextBlock {
        let fonts = self.fonts.get_or_insert_with(|| FontSet::new(&self.font));
        let mut lines = Vec::new();
        let mut icons = 0;
        for paragraph in text.split('\n') {
            // `cosmic-text` panics on some orders of tabs and paragraph separators.
            let is_separator = |character: char| character.is_control() || matches!(character, '\u{2028}' | '\u{2029}');
            let paragraph: String = paragraph.replace(is_separator, " ").nfc().collect();
            // If a font has damage that loading did not find, the paragraph is left blank.
            let mut shaped = guard::catch(|| fonts.shape(&paragraph, style, max_width, icons)).unwrap_or_default();
            if shaped.is_empty() {
                shaped.push(ShapedLine { text: String::new(), width: 0, glyphs: Vec::new() });
            }
            lines.extend(shaped.into_iter().map(Arc::new));
            icons += paragraph.matches(ICON_CHARACTER).count();
        }
        let width = lines.iter().map(|line| line.width).max().unwrap_or(0);
        TextBlock { width, height: lines.len() as i32 * style.line_height(), lines }
    }
}
