//! The box that a dialog is drawn in, in the middle of a dimmed screen.

use crate::app::screen::AppContext;
use crate::app::widgets::BACKGROUND;
use crate::pack::Colour;
use crate::view::{DrawList, Rect, TextShaper};

/// The space between the parts of a dialog.
pub const DIALOG_GAP: i32 = 14;
const PADDING: i32 = 18;
/// The least space between the box and the edge of the screen.
const MARGIN: i32 = 8;
const CORNER_RADIUS: i32 = 14;

#[derive(Clone, Copy, Default)]
pub struct DialogBox {
    /// The area inside the padding. The padding at its right has room for a scroll bar.
    pub content: Rect,
    /// The mouse's position when the box was laid out, for drawing buttons.
    pub mouse: Option<(i32, i32)>,
}

impl DialogBox {
    /// The width that the content can have on this screen, up to `max`.
    pub fn content_width(max: i32, context: &AppContext) -> i32 {
        max.min(context.surface().bounds().width - 2 * (PADDING + MARGIN))
    }

    /// A box for content of this size. It is lower than that if the screen is.
    pub fn around(width: i32, height: i32, context: &AppContext) -> DialogBox {
        let room = context.surface().bounds().grown(-PADDING - MARGIN);
        DialogBox { content: Rect::around(room.centre(), width, height.min(room.height)), mouse: context.mouse }
    }

    pub fn contains(&self, point: (i32, i32)) -> bool {
        self.content.grown(PADDING).contains(point)
    }

    /// Dims the screen and draws the empty box. What follows is drawn in the built-in fonts, in which it was measured.
    pub fn draw(&self, list: &mut DrawList, border: Colour) {
        list.shaper = TextShaper::bundled();
        list.fill(list.bounds(), Colour::BLACK.faded(0.7));
        list.fill_rounded(self.content.grown(PADDING), CORNER_RADIUS, BACKGROUND);
        list.outline_rounded(self.content.grown(PADDING), CORNER_RADIUS, 2, border);
    }
}
