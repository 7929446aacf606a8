//! Divides the screen between a menu page's header, body and footer, and sizes the rows of its list.

use crate::app::input::InputDevice;
use crate::app::screen::AppContext;
use crate::app::widgets::{ListLayout, RowStyle, control_height};
use crate::view::Rect;

/// A screen that is narrower than this has room for only one column.
const MIN_WIDE_WIDTH: i32 = 640;
/// A screen that is lower than this gets a compact header and thin margins.
const MIN_TALL_HEIGHT: i32 = 480;
/// On a wider screen than this, a page is centred.
const MAX_PAGE_WIDTH: i32 = 1680;
const MAX_ROW_HEIGHT: i32 = 56;

#[derive(Clone, Copy)]
pub struct MenuLayout {
    pub header: Rect,
    /// The page's own area. The margin at its right has room for a scroll bar.
    pub body: Rect,
    /// The strip for key hints. It is empty on a touch screen.
    pub footer: Rect,
    pub is_wide: bool,
    pub is_low: bool,
    pub device: InputDevice,
    scale: f64,
}

impl MenuLayout {
    pub fn new(context: &AppContext) -> MenuLayout {
        let (surface, device) = (context.surface(), context.drawn_device);
        let mut area = surface.bounds();
        let (is_wide, is_low) = (area.width >= MIN_WIDE_WIDTH, area.height < MIN_TALL_HEIGHT);
        let header = area.cut_top(if is_low { control_height(device) + 8 } else { 60 });
        let footer = area.cut_bottom(if device == InputDevice::Touch { 0 } else { 30 });
        let margin = if is_wide && !is_low { 24 } else { 12 };
        let body = area.inset(margin.max((area.width - MAX_PAGE_WIDTH) / 2), if is_low { 8 } else { 12 });
        MenuLayout { header, body, footer, is_wide, is_low, device, scale: surface.scale() }
    }

    /// A column of the body's height in its middle, which is at most this wide.
    pub fn column(&self, width: i32) -> Rect {
        self.body.inset((self.body.width - width).max(0) / 2, 0)
    }

    /// The layout of a list that fills `area`. The rows' height is chosen so that `rows_to_fit` of them fit the body,
    /// but is at least that of a button. If `is_expanded` is set, each row grows to show its explanation too.
    pub fn list(&self, area: Rect, rows_to_fit: usize, is_expanded: bool) -> ListLayout {
        let is_touch = self.device == InputDevice::Touch;
        let row_gap = if is_touch || is_expanded { 6 } else { 3 };
        let min_height = control_height(self.device) + if is_touch || is_expanded { 8 } else { 0 };
        let height = ((self.body.height - 8) / rows_to_fit as i32 - row_gap).clamp(min_height, MAX_ROW_HEIGHT);
        let button_height = if is_touch { control_height(self.device) } else { (height - 8).min(36) };
        let text_size = if self.is_wide && height >= 44 && !self.is_low { 18 } else { 16 };
        let rows = RowStyle { height, button_height, text_size, is_expanded };
        ListLayout { area, rows, row_gap, space_above: 0, space_below: 0, scale: self.scale }
    }
}
