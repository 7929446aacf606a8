//! Keeps the texts that have been laid out lately, since most of them are drawn again in the next frame.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::style::{Face, TextStyle};

/// A generation is full when its texts have this many bytes. Their glyphs take 50 to 100 times as much memory.
const MAX_GENERATION_BYTES: usize = 100_000;
/// What a text counts for besides its bytes, so that a generation cannot hold any number of very short texts.
const BYTES_PER_TEXT: usize = 4;

/// Everything besides the text that its layout depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct LayoutKey {
    face: Face,
    size: i32,
    is_bold: bool,
    max_width: Option<i32>,
}

type Generation<T> = FxHashMap<LayoutKey, FxHashMap<Box<str>, Arc<T>>>;

/// A cache with two generations. When the newer one is full, the older is dropped. A text moves to the newer one
/// whenever it is used, so what stays on screen is not shaped again as long as one frame's texts fit in a generation.
pub struct TextCache<T> {
    newer: Generation<T>,
    older: Generation<T>,
    newer_bytes: usize,
}

impl<T> Default for TextCache<T> {
    fn default() -> Self {
        TextCache { newer: Generation::default(), older: Generation::default(), newer_bytes: 0 }
    }
}

impl<T> TextCache<T> {
    pub fn get_or_shape(
        &mut self,
        text: &str,
        style: TextStyle,
        max_width: Option<i32>,
        shape: impl FnOnce() -> T,
    ) -> Arc<T> {
        let key = LayoutKey { face: style.face, size: style.size, is_bold: style.is_bold, max_width };
        if let Some(block) = self.newer.get(&key).and_then(|texts| texts.get(text)) {
            return block.clone();
        }
        let older = self.older.get_mut(&key).and_then(|texts| texts.remove_entry(text));
        let (text, block) = older.unwrap_or_else(|| (text.into(), Arc::new(shape())));
        if self.newer_bytes > MAX_GENERATION_BYTES {
            self.older = std::mem::take(&mut self.newer);
            self.newer_bytes = 0;
        }
        self.newer_bytes += text.len() + BYTES_PER_TEXT;
        self.newer.entry(key).or_default().insert(text, block.clone());
        block
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_that_stays_in_use_is_shaped_once_and_one_that_does_not_is_dropped() {
        let mut cache = TextCache::default();
        let mut get = |text: &str| cache.get_or_shape(text, TextStyle::BODY, None, || text.len());
        let (kept, dropped) = (get("kept"), get("dropped"));
        for frame in 0..300 {
            get(&format!("{frame:1000}"));
            assert!(Arc::ptr_eq(&get("kept"), &kept));
        }
        assert_eq!(Arc::strong_count(&dropped), 1);
    }
}
