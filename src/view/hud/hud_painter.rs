//! Draws the widgets of a HUD where its layout has put them.

use super::layout::{HudLayout, PlacedWidget};
use super::widgets::{
    BarView, ButtonView, CORNER_RADIUS, RichText, RichTextPainter, ScaledImage, TextSizes, Widget, WidgetContent,
};
use crate::pack::{Align, Colour};
use crate::view::raster::{DrawList, Projection, Rect, anchor};
use crate::view::text::TextStyle;

/// An image may be drawn this many pixels larger or smaller than its area, for the sake of being crisp.
const MAX_IMAGE_ERROR: i32 = 7;
const TOOLTIP_WIDTH: i32 = 280;
const TOOLTIP_PADDING: i32 = 8;
/// The space between a tooltip and the item that it describes.
const TOOLTIP_GAP: i32 = 6;

/// What the player is doing to the HUD. None of it is part of the game's state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HudPointer {
    /// Where the mouse is, or a finger that is held down, in interface pixels.
    pub position: Option<(i32, i32)>,
    /// The index among `HudLayout::buttons` of the button that keys or a pad have moved to.
    pub focused: Option<usize>,
    /// The index of the button that is held down.
    pub pressed: Option<usize>,
    /// How many lines the logs are scrolled back.
    pub log_scroll: usize,
}

pub struct HudPainter<'a> {
    pub layout: &'a HudLayout,
    pub text: RichTextPainter<'a>,
    pub pointer: HudPointer,
}

impl HudPainter<'_> {
    pub fn draw(&self, list: &mut DrawList) {
        let mut buttons = 0;
        for placed in &self.layout.placed {
            list.projected(placed.projection, |list| {
                list.confined(placed.clip, |list| match &placed.widget.content {
                    WidgetContent::Button(button) => {
                        self.draw_button(list, placed, button, buttons);
                        buttons += 1;
                    }
                    _ => self.draw_widget(list, placed),
                });
            });
        }
    }

    fn draw_widget(&self, list: &mut DrawList, placed: &PlacedWidget) {
        let (widget, inside) = (&placed.widget, placed.inside());
        let style = widget.text_style.coloured(legible(widget.text_style.colour, widget));
        let small = small_style(widget).coloured(style.colour);
        if !matches!(widget.content, WidgetContent::Bar { .. }) {
            draw_box(list, placed.area, widget, widget.style.background, widget.style.border);
        }
        match &widget.content {
            WidgetContent::Panel(..) | WidgetContent::Button(_) => {}
            WidgetContent::Text(text) => self.draw_centred_vertically(list, inside, style, text),
            WidgetContent::Image(image) => _ = draw_images(list, inside, widget, image, (1, 0), 0),
            WidgetContent::Icons { image, count, gap, label } => {
                let row = draw_images(list, inside, widget, image, (*count, *gap), list.shaper.width(label, style));
                let height = if widget.is_on_canvas() { style.size } else { style.line_height() };
                list.text((row.right() + 2, row.y + (row.height - height) / 2), style.aligned(Align::Left), label);
            }
            WidgetContent::Bar { fraction, label } => {
                BarView { widget, fraction: *fraction, label }.draw(list, placed.area, self.text);
            }
            WidgetContent::Table(table) => {
                let heading = legible(self.text.rules.presentation.window.accent, widget);
                table.draw(list, inside, style, heading, self.text);
            }
            WidgetContent::Log { .. } => {
                let shaper = list.shaper.clone();
                if let Some(log) = placed.log(self.text.rules, &shaper) {
                    log.draw(list, self.pointer.log_scroll, small, widget.behind);
                }
            }
            WidgetContent::Plot(plot) => plot.draw(list, inside, small, widget.behind, widget.is_on_canvas()),
        }
    }

    fn draw_centred_vertically(&self, list: &mut DrawList, area: Rect, style: TextStyle, text: &RichText) {
        let spare = area.height - text.size(&list.shaper, style, Some(area.width)).1;
        self.text.paragraph(list, area.moved((0, spare.max(0) / 2)), style, text);
    }

    fn draw_button(&self, list: &mut DrawList, placed: &PlacedWidget, button: &ButtonView, index: usize) {
        let (widget, area) = (&placed.widget, placed.area);
        let window = &self.text.rules.presentation.window;
        let (ink, behind) = (widget.text_style.colour, widget.behind);
        let usual = if widget.style.background.is_some() { behind } else { ink.faded(0.14).over(behind) };
        let is_hovered = self.pointer.position.is_some_and(|point| placed.target.contains(point));
        let (fill, border) = match button {
            ButtonView { is_enabled: false, is_selected, .. } => {
                (window.background.faded(0.7).over(usual), if *is_selected { window.accent } else { ink.faded(0.15) })
            }
            _ if self.pointer.pressed == Some(index) => (window.accent.faded(0.6).over(usual), window.accent),
            ButtonView { is_selected: true, .. } => (window.accent.over(usual), window.accent),
            _ if is_hovered => (ink.faded(0.14).over(usual), window.accent),
            _ => (usual, widget.style.border.unwrap_or(ink.faded(0.35))),
        };
        draw_box(list, area, widget, Some(fill), Some(border));
        if self.pointer.focused == Some(index) {
            list.outline_rounded(area.grown(3), widget.corner_radius() + 3, 2, window.highlight);
        }
        list.projected(list.surface.interface(), |list| list.mark_target(placed.target));

        let colour = match button {
            ButtonView { is_enabled: false, .. } => ink.faded(0.4),
            ButtonView { is_selected: true, .. } => window.background,
            _ => ink,
        };
        let style = widget.text_style.coloured(colour.readable_on(fill)).centred();
        let inside = placed.inside();
        let label_width =
            list.shaper.wrap(button.label.as_str(), style, Some(inside.width - button.image_width())).width;
        let mut content = Rect::around(inside.centre(), button.image_width() + label_width, inside.height);
        let beside_label = content.cut_left(button.image_width());
        if let Some(image) = &button.image {
            let y = beside_label.y + (beside_label.height - image.height) / 2;
            let tint = if button.is_enabled { Colour::WHITE } else { Colour::WHITE.faded(0.4) };
            draw_image(list, image, Rect::new(beside_label.x, y, image.width, image.height), widget, tint);
        }
        self.draw_centred_vertically(list, content, style, &button.label);
    }

    /// Draws the tooltip of the button that has the focus, or else of the innermost widget under the pointer.
    pub fn draw_tooltip(&self, list: &mut DrawList) {
        let placed = &self.layout.placed;
        let mut buttons = placed.iter().filter(|placed| placed.widget.is_button());
        let is_hovered = |placed: &&PlacedWidget| {
            !placed.widget.tooltip.is_empty()
                && self.pointer.position.is_some_and(|point| placed.target.contains(point))
        };
        let owner =
            self.pointer.focused.and_then(|index| buttons.nth(index)).or_else(|| placed.iter().rfind(is_hovered));
        let Some(owner) = owner.filter(|owner| !owner.widget.tooltip.is_empty()) else { return };

        let window = &self.text.rules.presentation.window;
        let background = window.text.faded(0.1).over(window.background);
        let style = TextSizes::Roomy.style(1).coloured(window.text.readable_on(background));
        let bounds = list.bounds().inset(4, 4);
        let max_width = TOOLTIP_WIDTH.min(bounds.width - 2 * TOOLTIP_PADDING);
        let (width, height) = owner.widget.tooltip.size(&list.shaper, style, Some(max_width));
        let area = Rect::around(owner.target.centre(), width, height).grown(TOOLTIP_PADDING);
        let area = self.place_tooltip(area, owner.target, bounds);
        list.fill_rounded(area, CORNER_RADIUS, background);
        list.outline_rounded(area, CORNER_RADIUS, 1, window.accent);
        self.text.paragraph(list, area.grown(-TOOLTIP_PADDING), style, &owner.widget.tooltip);
    }

    /// Moves a tooltip to the side of its `owner` where it covers least of the owner and the buttons. Among equal
    /// sides, it prefers above or below, towards the middle of the screen.
    fn place_tooltip(&self, tooltip: Rect, owner: Rect, bounds: Rect) -> Rect {
        let around = owner.grown(TOOLTIP_GAP);
        let (above, below) = (Rect { y: around.y - tooltip.height, ..tooltip }, Rect { y: around.bottom(), ..tooltip });
        let (left, right) = (Rect { x: around.x - tooltip.width, ..tooltip }, Rect { x: around.right(), ..tooltip });
        let (inward, outward) = if owner.centre().1 > bounds.centre().1 { (above, below) } else { (below, above) };
        let buttons = self.layout.placed.iter().filter(|placed| placed.widget.is_button()).map(|placed| placed.target);
        let covered_pixels = |area: &Rect| -> i32 {
            let parts = buttons.clone().chain([owner]).map(|target| target.overlap(*area));
            parts.map(|part| part.width * part.height).sum()
        };
        let sides = [inward, outward, left, right].map(|side| side.kept_within(bounds));
        sides.into_iter().min_by_key(covered_pixels).unwrap_or(inward)
    }
}

/// The style of the smallest text in the widget's font.
fn small_style(widget: &Widget) -> TextStyle {
    if widget.is_on_canvas() { TextSizes::Canvas.style(1) } else { TextSizes::Roomy.style(1) }
}

/// The colour for a widget's text. A canvas keeps the ruleset's colours exactly.
fn legible(colour: Colour, widget: &Widget) -> Colour {
    if widget.is_on_canvas() { colour } else { colour.readable_on(widget.behind) }
}

fn draw_box(list: &mut DrawList, area: Rect, widget: &Widget, background: Option<Colour>, border: Option<Colour>) {
    if let Some(colour) = background {
        list.fill_rounded(area, widget.corner_radius(), colour);
    }
    if let Some(colour) = border {
        list.outline_rounded(area, widget.corner_radius(), 1, colour);
    }
}

/// Draws an image `count` times in a row, aligned in `area` together with `extra_width` after it. Returns the row.
fn draw_images(
    list: &mut DrawList,
    area: Rect,
    widget: &Widget,
    image: &ScaledImage,
    (count, gap): (i32, i32),
    extra_width: i32,
) -> Rect {
    // Where there is too little room, the images overlap like a hand of cards.
    let room = area.width - extra_width - image.width;
    let step = if count > 1 { (image.width + gap).min(room / (count - 1)).max(1) } else { image.width };
    let width = if count > 0 { (count - 1) * step + image.width } else { 0 };
    let align = widget.text_style.align;
    let x = align.start(anchor(area, align), width + extra_width);
    let first = Rect::new(x, area.y + (area.height - image.height) / 2, image.width, image.height);
    for index in 0..count {
        draw_image(list, image, first.moved((index * step, 0)), widget, Colour::WHITE);
    }
    Rect { width, ..first }
}

/// Off a canvas, an image that is shown at a whole multiple of its size gets a whole multiple in device pixels too, if
/// one is near. All its pixels are then equally large.
fn draw_image(list: &mut DrawList, scaled: &ScaledImage, area: Rect, widget: &Widget, tint: Colour) {
    let (image, projection) = (&scaled.image, list.projection());
    let multiple = area.width / image.width;
    // A screen's images are large, so they may shrink by more than the usual error, but must not outgrow their areas.
    let is_on_screen = matches!(widget.sizes, TextSizes::Screen { .. }) && multiple > 1;
    let factor = f64::from(multiple) * projection.scale;
    let factor = (if is_on_screen { factor.floor() } else { factor.round() }) as i32;
    let exact = projection.apply(area);
    let crisp = Rect::around(exact.centre(), factor * image.width, factor * image.height);
    let error = (crisp.width - exact.width).abs().max((crisp.height - exact.height).abs());
    let is_pixel_art = (area.width, area.height) == (multiple * image.width, multiple * image.height);
    let is_near = is_on_screen || error <= projection.thickness(MAX_IMAGE_ERROR);
    if !widget.is_on_canvas() && is_pixel_art && factor > 0 && is_near {
        list.projected(Projection::DEVICE, |list| list.sprite(image, crisp, tint));
    } else {
        list.sprite(image, area, tint);
    }
}
