//! Places the widgets that take no room from the board: those on a game's canvas, and those that follow the pointer.

use super::flex::FlexGroup;
use super::hud_layout::Placement;
use crate::pack::{Align, GLYPH_WIDTH, HudPlace};
use crate::view::board::BoardRoom;
use crate::view::hud::widgets::{Widget, WidgetContent};
use crate::view::raster::{Projection, Rect};
use crate::view::text::TextShaper;

/// The distance of the widgets that follow the pointer from its cell, and from the edges of the screen.
const POINTER_GAP: i32 = 6;
const MAX_WIDTH_AT_POINTER: i32 = 260;

/// The placement of each widget that is placed by pixel on the canvas of `room`, with the widget's index.
pub fn place_on_canvas(widgets: &[Widget], shaper: &TextShaper, room: &BoardRoom) -> Vec<(usize, Placement)> {
    let place = |(index, widget): (usize, &Widget)| {
        let HudPlace::Canvas { x, y } = widget.place else { return None };
        let align = widget.text_style.align;
        let width_to_edge = match align {
            Align::Left => room.clip.width - x,
            Align::Centre => 2 * x.min(room.clip.width - x),
            Align::Right => x,
        };
        let fills_width = matches!(widget.content, WidgetContent::Log { .. }) && widget.style.width.is_none();
        let mut group = FlexGroup::new(&[widget], None, shaper);
        let (width, _) = group.compute(if fills_width { Some(width_to_edge - GLYPH_WIDTH) } else { None }, None);
        Some((index, group.placements((align.start(x, width), y), room.clip, room.projection).pop()?))
    };
    widgets.iter().enumerate().filter_map(place).collect()
}

/// Puts the widgets that follow the pointer above `cell`, or below it if `area` has no room above.
pub fn place_at_pointer(
    widgets: &[Widget],
    shaper: &TextShaper,
    cell: Rect,
    area: Rect,
    interface: Projection,
) -> Vec<(usize, Placement)> {
    let (indices, members): (Vec<usize>, Vec<&Widget>) =
        widgets.iter().enumerate().filter(|(_, widget)| matches!(widget.place, HudPlace::Pointer)).unzip();
    if members.is_empty() {
        return Vec::new();
    }
    let bounds = area.inset(POINTER_GAP, POINTER_GAP);
    let mut group = FlexGroup::new(&members, None, shaper);
    let width = group.compute(None, None).0.min(MAX_WIDTH_AT_POINTER).min(bounds.width);
    let (_, height) = group.compute(Some(width), None);
    let above = cell.y - POINTER_GAP - height;
    let y = if above >= bounds.y { above } else { cell.bottom() + POINTER_GAP };
    let Rect { x, y, .. } = Rect::new(cell.centre().0 - width / 2, y, width, height).kept_within(bounds);
    indices.into_iter().zip(group.placements((x, y), area, interface)).collect()
}
