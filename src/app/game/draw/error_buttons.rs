//! The buttons that lead away from a failed tick on a touch screen, where the pause button only tries it again.

use super::key_hints::leave_label;
use super::overlay::Overlay;
use crate::app::game::state::Status;
use crate::app::widgets::{ButtonRows, CommandButtons};
use crate::pack::Command;
use crate::view::{MARGIN, Panel, Rect};

/// Draws the buttons under the error panel, which lies at `error_area`.
pub fn draw_error_buttons(overlay: &mut Overlay, status: &Status, error_area: Rect) {
    let mut commands = vec![(Command::Restart, "restart")];
    if status.has_levels {
        commands.push((Command::Levels, "levels"));
    }
    commands.push((Command::Menu, leave_label(status)));
    let buttons = CommandButtons::new(commands, overlay.keys);
    let (_, height) = buttons.size(ButtonRows::One, &overlay.list.shaper);
    let preferred = Rect { y: error_area.bottom() + MARGIN, height: height + 2 * MARGIN, ..error_area };
    overlay.placer.reserve(error_area);
    let area = overlay.placer.find_free(preferred, &[]).unwrap_or(preferred);
    overlay.placer.reserve(area);
    let accent = overlay.accent();
    Panel::draw_frame(overlay.list, area, accent);
    overlay.hotspots.extend(buttons.draw(overlay.list, area.grown(-MARGIN), ButtonRows::One, accent, overlay.mouse));
}
