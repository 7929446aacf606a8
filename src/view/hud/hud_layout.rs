//! Where each widget of the HUD lies in one frame. Drawing and clicks both use it, so they cannot disagree.

use super::log::LogView;
use super::widget::{Widget, WidgetContent};
use crate::pack::{HudPlace, Rules};
use crate::view::raster::{Projection, Rect};
use crate::view::text::TextShaper;
use crate::world::ActionId;

#[derive(Default)]
pub struct HudLayout {
    /// The widgets in the order of drawing. A panel comes before its children, and no longer holds them.
    pub(super) placed: Vec<PlacedWidget>,
}

pub(super) struct PlacedWidget {
    pub widget: Widget,
    /// How the pixels of `area` and `clip` become device pixels.
    pub projection: Projection,
    pub area: Rect,
    /// The part of the screen that the widget is kept within: its side of the board, or the canvas.
    pub clip: Rect,
    /// The visible part of `area`, in interface pixels.
    pub target: Rect,
}

/// A button of the HUD, as a player can press it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HudButton {
    /// In interface pixels.
    pub area: Rect,
    pub action: ActionId,
    pub is_enabled: bool,
}

impl HudLayout {
    /// Adds a widget and its descendants, which take their areas from `areas` in turn.
    pub fn add(
        &mut self,
        mut widget: Widget,
        areas: &mut impl Iterator<Item = Rect>,
        (clip, projection): (Rect, Projection),
        interface: Projection,
    ) {
        let children = if let WidgetContent::Panel(_, children) = &mut widget.content {
            std::mem::take(children)
        } else {
            Vec::new()
        };
        let area = areas.next().unwrap_or_default();
        let visible = area.overlap(clip);
        let target = if projection == interface { visible } else { interface.undo(projection.apply(visible)) };
        self.placed.push(PlacedWidget { widget, projection, area, clip, target });
        children.into_iter().for_each(|child| self.add(child, areas, (clip, projection), interface));
    }

    /// The buttons that are shown, in the order of the ruleset.
    pub fn buttons(&self) -> impl Iterator<Item = HudButton> {
        self.placed.iter().filter_map(|placed| {
            let WidgetContent::Button(button) = &placed.widget.content else { return None };
            Some(HudButton { area: placed.target, action: button.action, is_enabled: button.is_enabled })
        })
    }

    /// Whether an item lies at `point`, so that the mouse does not reach the board there.
    ///
    /// Three things let it through: a panel with no box or tooltip; a picture that is placed by pixel, which may be a
    /// frame around the board; and the items that follow the pointer, except their buttons.
    pub fn hides_board_at(&self, point: (i32, i32)) -> bool {
        let is_solid = |widget: &Widget| match widget.content {
            WidgetContent::Panel(..) => widget.style.is_boxed() || !widget.tooltip.is_empty(),
            WidgetContent::Image(_) | WidgetContent::Icons { .. } => !matches!(widget.place, HudPlace::Canvas { .. }),
            _ => true,
        };
        let mut fixed = self.placed.iter().take_while(|placed| !matches!(placed.widget.place, HudPlace::Pointer));
        fixed.any(|placed| placed.target.contains(point) && is_solid(&placed.widget))
            || self.buttons().any(|button| button.area.contains(point))
    }

    /// Each log, with its area in interface pixels.
    pub fn logs<'a>(&'a self, rules: &'a Rules, shaper: &'a TextShaper) -> impl Iterator<Item = (Rect, LogView<'a>)> {
        self.placed.iter().filter_map(move |placed| Some((placed.target, placed.log(rules, shaper)?)))
    }
}

impl PlacedWidget {
    /// The widget's area without its padding.
    pub fn inside(&self) -> Rect {
        let (across, down) = self.widget.padding();
        self.area.inset(across, down)
    }

    pub fn log<'a>(&'a self, rules: &'a Rules, shaper: &'a TextShaper) -> Option<LogView<'a>> {
        let WidgetContent::Log { texts, .. } = &self.widget.content else { return None };
        Some(LogView { rules, shaper, texts, style: self.widget.text_style, area: self.inside() })
    }
}
