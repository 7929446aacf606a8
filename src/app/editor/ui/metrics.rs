//! Chooses the editor's arrangement, sizes and text styles for a window.

use crate::app::input::InputDevice;
use crate::app::widgets::control_height;
use crate::pack::Colour;
use crate::view::{Rect, TextStyle};

/// The space between neighbouring buttons.
pub const GAP: i32 = 4;
/// The space between a pane's sides and its items. A scroll bar lies in it.
pub const PADDING: i32 = 12;
/// The space above and below a pane's items, and between its sections.
pub const SECTION_GAP: i32 = 8;
pub const CAPTION: TextStyle = TextStyle::SMALL.coloured(Colour::MUTED);
/// A name or a message from a file is cut to this length, so that laying it out cannot stall a frame.
pub const MAX_TEXT_CHARACTERS: usize = 400;

/// The least width and height of a window that has columns on both sides of the board.
const MIN_SIZE_FOR_COLUMNS: (i32, i32) = (1000, 600);
/// The least width of a window with columns whose buttons have the larger text.
const MIN_ROOMY_WIDTH: i32 = 1280;
const MIN_WIDTH_FOR_SIDE_TABS: i32 = 480;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrangement {
    /// Everything shows at once: the tools and the palette to the left of the board, and the rest to its right.
    Columns,
    /// One panel with tabs, to the right of the board.
    TabsBeside,
    /// One panel with tabs, under the board.
    TabsBelow,
}

#[derive(Clone, Copy)]
pub struct Metrics {
    pub arrangement: Arrangement,
    pub device: InputDevice,
    pub is_roomy: bool,
    /// The height of a button, which is also its least width.
    pub control_height: i32,
    /// The style of buttons and of list rows.
    pub text: TextStyle,
}

impl Metrics {
    pub fn new(bounds: Rect, device: InputDevice) -> Metrics {
        let arrangement = if bounds.width >= MIN_SIZE_FOR_COLUMNS.0 && bounds.height >= MIN_SIZE_FOR_COLUMNS.1 {
            Arrangement::Columns
        } else if bounds.width >= MIN_WIDTH_FOR_SIDE_TABS && bounds.width > bounds.height {
            Arrangement::TabsBeside
        } else {
            Arrangement::TabsBelow
        };
        let is_roomy = arrangement == Arrangement::Columns && bounds.width >= MIN_ROOMY_WIDTH;
        let text = if is_roomy { TextStyle::BODY } else { TextStyle::SMALL };
        Metrics { arrangement, device, is_roomy, control_height: control_height(device), text }
    }

    /// The style of a section's heading.
    pub fn heading(self) -> TextStyle {
        self.text.bold().coloured(Colour::MUTED)
    }
}
