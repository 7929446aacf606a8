//! Draws the widgets of a HUD where its layout has put them.

use super::hud_layout::{HudLayout, PlacedWidget};
use super::rich_text::{RichText, RichTextPainter};
use super::widget::{ButtonView, COLUMN_GAP, ScaledImage, TableView, TextSizes, Widget, WidgetContent};
use crate::pack::{Align, Colour};
use crate::view::raster::{DrawList, Rect, anchor};
use crate::view::text::{Face, TextStyle};

const CORNER_RADIUS: i32 = 6;
const TOOLTIP_WIDTH: i32 = 280;
const TOOLTIP_PADDING: i32 = 8;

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
                list.clipped(placed.clip, |list| match &placed.widget.content {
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
        let style = widget.text_style;
        let small = TextStyle { colour: style.colour, ..small_style(style) };
        if !matches!(widget.content, WidgetContent::Bar { .. }) {
            draw_box(list, placed.area, widget, widget.style.background, widget.style.border);
        }
        match &widget.content {
            WidgetContent::Panel(..) | WidgetContent::Button(_) => {}
            WidgetContent::Text(text) => self.draw_halfway_down(list, inside, style, text),
            WidgetContent::Image(image) => _ = draw_images(list, inside, style.align, image, 1, 0),
            WidgetContent::Icons { image, count, label } => {
                let row = draw_images(list, inside, style.align, image, *count, list.shaper.width(label, style));
                let height = if style.face == Face::Pixel { style.size } else { style.line_height() };
                list.text((row.right() + 2, row.y + (row.height - height) / 2), style.aligned(Align::Left), label);
            }
            WidgetContent::Bar { fraction, label } => self.draw_bar(list, placed, *fraction, label),
            WidgetContent::Table(table) => self.draw_table(list, inside, style, table),
            WidgetContent::Log { .. } => {
                let shaper = list.shaper.clone();
                if let Some(log) = placed.log(self.text.rules, &shaper) {
                    log.draw(list, self.pointer.log_scroll, small, widget.behind);
                }
            }
            WidgetContent::Plot(plot) => plot.draw(list, inside, small),
        }
    }

    fn draw_halfway_down(&self, list: &mut DrawList, area: Rect, style: TextStyle, text: &RichText) {
        let spare = area.height - list.shaper.wrap(text.as_str(), style, Some(area.width)).height;
        self.text.paragraph(list, area.moved((0, spare.max(0) / 2)), style, text);
    }

    /// The label gets a dark plate if it would be hard to read on either part of the bar.
    fn draw_bar(&self, list: &mut DrawList, placed: &PlacedWidget, fraction: f64, label: &RichText) {
        let (widget, area) = (&placed.widget, placed.area);
        let window = &self.text.rules.presentation.window;
        let track = widget.style.background.unwrap_or(window.text.faded(0.16));
        let fill = widget.style.colour.unwrap_or(window.accent);
        // A bar that is nearly empty or nearly full must not look empty or full.
        let exact = fraction * f64::from(area.width);
        let width = if fraction < 0.5 { exact.ceil() } else { exact.floor() } as i32;
        draw_box(list, area, widget, Some(track), None);
        list.clipped(Rect { width, ..area }, |list| draw_box(list, area, widget, Some(fill), None));
        draw_box(list, area, widget, None, widget.style.border);
        if !label.is_empty() {
            let style = widget.text_style.centred().coloured(Colour::WHITE);
            let width = list.shaper.width(label.as_str(), style) + 10;
            if Colour::WHITE
                .contrast_on(fill.over(widget.behind))
                .min(Colour::WHITE.contrast_on(track.over(widget.behind)))
                < 4.5
            {
                let plate = Rect::around(area.centre(), width, style.line_height() - 2).overlap(area);
                list.fill_rounded(plate, corner_radius(widget), Colour::BLACK.faded(0.58));
            }
            self.text.label(list, area, style, label);
        }
    }

    fn draw_table(&self, list: &mut DrawList, area: Rect, style: TextStyle, table: &TableView) {
        let mut widths = table.column_widths(&list.shaper, style);
        // The widest column takes up the spare width, or gives up what is missing.
        let spare = area.width + COLUMN_GAP - widths.iter().map(|width| width + COLUMN_GAP).sum::<i32>();
        if let Some(widest) = widths.iter_mut().max() {
            *widest = (*widest + spare).max(0);
        }
        let mut rest = area;
        for (index, row) in table.rows.iter().enumerate() {
            let is_heading = index == 0 && table.has_headings;
            let colour = if is_heading { self.text.rules.presentation.window.accent } else { style.colour };
            let mut line = rest.cut_top(style.line_height());
            for ((cell, &width), &is_numeric) in row.iter().zip(&widths).zip(&table.is_numeric) {
                let align = if is_numeric { Align::Right } else { Align::Left };
                self.text.label(list, line.cut_left(width), style.coloured(colour).aligned(align), cell);
                line.cut_left(COLUMN_GAP);
            }
        }
    }

    fn draw_button(&self, list: &mut DrawList, placed: &PlacedWidget, button: &ButtonView, index: usize) {
        let (widget, area) = (&placed.widget, placed.area);
        let window = &self.text.rules.presentation.window;
        let (ink, behind) = (widget.text_style.colour, widget.behind);
        let usual = if widget.style.background.is_some() { behind } else { ink.faded(0.14).over(behind) };
        let is_hovered = self.pointer.position.is_some_and(|point| placed.target.contains(point));
        let (fill, border) = match button {
            ButtonView { is_enabled: false, .. } => (window.background.faded(0.7).over(usual), ink.faded(0.15)),
            _ if self.pointer.pressed == Some(index) => (window.accent.faded(0.6).over(usual), window.accent),
            ButtonView { is_selected: true, .. } => (window.accent.over(usual), window.accent),
            _ if is_hovered => (ink.faded(0.14).over(usual), window.accent),
            _ => (usual, widget.style.border.unwrap_or(ink.faded(0.35))),
        };
        draw_box(list, area, widget, Some(fill), Some(border));
        if self.pointer.focused == Some(index) {
            list.outline_rounded(area.grown(3), corner_radius(widget) + 3, 2, window.highlight);
        }
        list.mark_target(area);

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
            list.sprite(&image.image, Rect::new(beside_label.x, y, image.width, image.height), tint);
        }
        self.draw_halfway_down(list, content, style, &button.label);
    }

    /// Draws the tooltip of the button that has the focus, or else of the innermost widget under the pointer.
    pub fn draw_tooltip(&self, list: &mut DrawList) {
        let placed = &self.layout.placed;
        let mut buttons = placed.iter().filter(|placed| matches!(placed.widget.content, WidgetContent::Button(_)));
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
        let block = list.shaper.wrap(owner.widget.tooltip.as_str(), style, Some(max_width));
        let area = Rect::around(owner.target.centre(), block.width, block.height).grown(TOOLTIP_PADDING);
        let is_low = owner.target.centre().1 > bounds.centre().1;
        let y = if is_low { owner.target.y - area.height - 6 } else { owner.target.bottom() + 6 };
        let area = Rect { y, ..area }.kept_within(bounds);
        list.fill_rounded(area, CORNER_RADIUS, background);
        list.outline_rounded(area, CORNER_RADIUS, 1, window.accent);
        self.text.paragraph(list, area.grown(-TOOLTIP_PADDING), style, &owner.widget.tooltip);
    }
}

/// The style of the smallest text in the same font as `style`.
fn small_style(style: TextStyle) -> TextStyle {
    if style.face == Face::Pixel { TextSizes::Canvas.style(1) } else { TextSizes::Roomy.style(1) }
}

/// Boxes on a canvas have square corners unless the ruleset says otherwise, to match its pixel art.
fn corner_radius(widget: &Widget) -> i32 {
    widget.style.corner_radius.unwrap_or(if widget.text_style.face == Face::Pixel { 0 } else { CORNER_RADIUS })
}

fn draw_box(list: &mut DrawList, area: Rect, widget: &Widget, background: Option<Colour>, border: Option<Colour>) {
    if let Some(colour) = background {
        list.fill_rounded(area, corner_radius(widget), colour);
    }
    if let Some(colour) = border {
        list.outline_rounded(area, corner_radius(widget), 1, colour);
    }
}

/// Draws an image `count` times in a row, aligned in `area` together with `extra_width` after it. Returns the row.
fn draw_images(
    list: &mut DrawList,
    area: Rect,
    align: Align,
    image: &ScaledImage,
    count: i32,
    extra_width: i32,
) -> Rect {
    let x = align.start(anchor(area, align), count * image.width + extra_width);
    let first = Rect::new(x, area.y + (area.height - image.height) / 2, image.width, image.height);
    for index in 0..count {
        list.sprite(&image.image, first.moved((index * image.width, 0)), Colour::WHITE);
    }
    Rect { width: count * image.width, ..first }
}
