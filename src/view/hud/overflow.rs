//! Finds the HUD items that a frame cuts off, for `check` to warn about.

use super::hud_layout::{HudLayout, PlacedWidget};
use super::widget::{OfferedWidth, WidgetContent};
use crate::source::Span;
use crate::view::raster::{Rect, anchor};
use crate::view::text::{Face, TextShaper};

/// An item that reaches out of the canvas, or out of the room on its side of the board.
pub struct HudOverflow {
    /// Where the ruleset declares the item.
    pub span: Span,
    pub is_on_canvas: bool,
    /// The edge that the item crosses furthest, such as "right".
    pub edge: &'static str,
    /// How many pixels of the item lie beyond that edge.
    pub pixels: i32,
}

/// Each item on the canvas that is cut off, and the first such item on each side of the board. Those after it on that
/// side are left out, since they are cut off for the same reason.
pub fn hud_overflows(layout: &HudLayout, shaper: &TextShaper) -> Vec<HudOverflow> {
    let (mut overflows, mut full_sides) = (Vec::new(), Vec::new());
    for placed in &layout.placed {
        let (Some(ink), clip) = (inked_area(placed, shaper), placed.clip) else { continue };
        let edges = [
            (clip.x - ink.x, "left"),
            (clip.y - ink.y, "top"),
            (ink.right() - clip.right(), "right"),
            (ink.bottom() - clip.bottom(), "bottom"),
        ];
        let (pixels, edge) = edges.into_iter().max().unwrap_or_default();
        let is_on_canvas = placed.widget.text_style.face == Face::Pixel;
        if pixels > 0 && (is_on_canvas || !full_sides.contains(&clip)) {
            overflows.push(HudOverflow { span: placed.widget.span.clone(), is_on_canvas, edge, pixels });
            full_sides.push(clip);
        }
    }
    overflows
}

/// The area that a widget's content covers, without the space around its letters. It is `None` if there is no content.
fn inked_area(placed: &PlacedWidget, shaper: &TextShaper) -> Option<Rect> {
    let (widget, inside) = (&placed.widget, placed.inside());
    let style = widget.text_style;
    let aligned = |(width, height): (i32, i32)| {
        let x = style.align.start(anchor(inside, style.align), width);
        Rect::new(x, inside.y + (inside.height - height).max(0) / 2, width, height)
    };
    let without_spacing = |area: Rect| {
        let (right, below) = (style.size / 10, style.line_height() - style.size);
        Rect::new(area.x, area.y, area.width - right, area.height - below)
    };
    let area = match &widget.content {
        WidgetContent::Panel(..) => return None,
        WidgetContent::Text(text) if text.as_str().trim().is_empty() => return None,
        WidgetContent::Text(_) => without_spacing(aligned(widget.measure(shaper, OfferedWidth::Pixels(inside.width)))),
        WidgetContent::Log { .. } => without_spacing(inside),
        WidgetContent::Image(_) | WidgetContent::Icons { .. } => {
            aligned(widget.measure(shaper, OfferedWidth::Unlimited))
        }
        _ => placed.area,
    };
    if area.is_empty() { None } else { Some(area) }
}
