//! Draws a HUD item that shows a number as the filled part of a bar.

use super::rich_text::{RichText, RichTextPainter};
use super::widget::Widget;
use crate::pack::Colour;
use crate::view::raster::{DrawList, Rect};

/// The height of the stripe that keeps a bar's own colour, if the rest is toned down for the sake of its label.
const STRIPE_HEIGHT: i32 = 3;

pub struct BarView<'a> {
    pub widget: &'a Widget,
    /// How full the bar is, from 0 to 1.
    pub fraction: f64,
    pub label: &'a RichText,
}

impl BarView<'_> {
    pub fn draw(&self, list: &mut DrawList, area: Rect, text: RichTextPainter) {
        let (widget, window) = (self.widget, &text.rules.presentation.window);
        let track = widget.style.background.unwrap_or(window.text.faded(0.16));
        let fill = widget.style.colour.unwrap_or(window.accent);
        let behind = if widget.style.background.is_some() { widget.behind } else { track.over(widget.behind) };
        let ink = window.text.readable_on(behind);
        // A bar that is nearly empty or nearly full must not look empty or full.
        let exact = self.fraction * f64::from(area.width);
        let mut filled = Rect { width: if self.fraction < 0.5 { exact.ceil() } else { exact.floor() } as i32, ..area };
        let radius = widget.corner_radius();
        list.fill_rounded(area, radius, track);
        if !self.label.is_empty() {
            let stripe = filled.cut_bottom(STRIPE_HEIGHT);
            list.clipped(filled, |list| list.fill_rounded(area, radius, toned_down(fill, behind, ink)));
            filled = stripe;
        }
        list.clipped(filled, |list| list.fill_rounded(area, radius, fill));
        if let Some(border) = widget.style.border {
            list.outline_rounded(area, radius, 1, border);
        }
        let above_stripe = Rect { height: area.height - STRIPE_HEIGHT / 2, ..area };
        text.label(list, above_stripe, widget.text_style.centred().coloured(ink), self.label);
    }
}

/// The strongest shade of `fill` over `behind` on which text in `ink` can be read.
fn toned_down(fill: Colour, behind: Colour, ink: Colour) -> Colour {
    let mut shades = (1..=20).rev().map(|twentieths| fill.faded(f64::from(twentieths) / 20.0).over(behind));
    shades.find(|&shade| ink.contrast_on(shade) >= Colour::MIN_CONTRAST).unwrap_or(behind)
}
