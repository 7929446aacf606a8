//! Limits how much text the HUD has in one frame, since all of it must be shaped and wrapped.

use crate::limits;
use crate::pack::{GLYPH_HEIGHT, GLYPH_WIDTH, WindowStyle};
use crate::view::hud::widgets::RichText;

/// An item that is not on a canvas keeps this many characters, even if the items before it have left none.
const MIN_ITEM_CHARACTERS: usize = 32;

/// The characters that some items share. They take them in the order of the ruleset.
pub struct TextBudget {
    remaining: usize,
    /// What an item may have if less than this remains.
    min_allowance: usize,
}

impl TextBudget {
    pub fn for_tree() -> TextBudget {
        TextBudget { remaining: limits::MAX_FRAME_CHARACTERS, min_allowance: MIN_ITEM_CHARACTERS }
    }

    /// Enough to fill the canvas twice with the smallest letters. After that, each item still gets one whole row.
    pub fn for_canvas(window: &WindowStyle) -> TextBudget {
        let (columns, rows) = ((window.width / GLYPH_WIDTH) as usize, (window.height / GLYPH_HEIGHT) as usize);
        TextBudget {
            remaining: (2 * columns * rows).clamp(limits::MAX_FRAME_CHARACTERS, limits::MAX_CANVAS_CHARACTERS),
            // The ellipsis comes after the column that is partly visible.
            min_allowance: columns + 2,
        }
    }

    /// The most characters that the next item may have.
    pub fn allowance(&self) -> usize {
        self.remaining.max(self.min_allowance).min(limits::MAX_DRAWN_CHARACTERS)
    }

    pub fn is_spent(&self) -> bool {
        self.remaining == 0
    }

    pub fn spend(&mut self, characters: usize) {
        self.remaining = self.remaining.saturating_sub(characters);
    }

    /// Shortens a text to the allowance, and pays for it. Returns whether it was too long.
    pub fn fit(&mut self, text: &mut RichText) -> bool {
        let is_too_long = text.length() > self.allowance();
        text.shorten_to(self.allowance());
        self.spend(text.length());
        is_too_long
    }
}
