//! Where each widget of the HUD lies in one frame. Drawing and clicks both use it, so they cannot disagree.

use std::slice::Iter;

use crate::pack::{Align, HudPlace, Rules};
use crate::view::hud::widgets::{LogView, Widget, WidgetContent};
use crate::view::raster::{MIN_TOUCH_TARGET, Projection, Rect};
use crate::view::text::TextShaper;
use crate::world::ActionId;

#[derive(Default)]
pub struct HudLayout {
    /// The widgets in the order of drawing. A panel comes before its children, and no longer holds them.
    pub placed: Vec<PlacedWidget>,
}

pub struct PlacedWidget {
    pub widget: Widget,
    /// How the pixels of `area` and `clip` become device pixels.
    pub projection: Projection,
    /// The factor by which the widget's side has shrunk to fit, or 1. It is part of `projection`.
    pub scale: f64,
    pub area: Rect,
    /// The part of the screen that the widget is kept within: its side of the board, or the canvas.
    pub clip: Rect,
    /// The visible part of `area`, in interface pixels. For a small button it is the larger area that presses it.
    pub target: Rect,
}

/// A button of the HUD, as a player can press it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HudButton {
    /// In interface pixels.
    pub area: Rect,
    pub action: ActionId,
    pub is_enabled: bool,
    pub is_selected: bool,
}

/// Where a widget that is in no panel goes.
pub struct Placement {
    /// The area of the widget and then of each descendant, with every panel before its children.
    pub areas: Vec<Rect>,
    pub clip: Rect,
    pub projection: Projection,
    /// The factor by which the widget's side has shrunk to fit, or 1.
    pub scale: f64,
    /// Whether everything in the widget is aligned to the left, whatever the ruleset says.
    pub is_flush_left: bool,
}

impl HudLayout {
    /// `placements` has the index in `widgets` of each widget to show. Those at the pointer are drawn over the others.
    pub fn new(widgets: Vec<Widget>, mut placements: Vec<(usize, Placement)>, interface: Projection) -> HudLayout {
        placements.sort_by_key(|&(index, _)| (matches!(widgets[index].place, HudPlace::Pointer), index));
        let mut widgets: Vec<Option<Widget>> = widgets.into_iter().map(Some).collect();
        let mut layout = HudLayout::default();
        for (index, placement) in placements {
            if let Some(widget) = widgets[index].take() {
                layout.add(widget, &placement, &mut placement.areas.iter(), interface);
            }
        }
        layout.enlarge_small_buttons();
        layout
    }

    /// Adds a widget and its descendants, which take their areas from `areas` in turn.
    fn add(&mut self, mut widget: Widget, placement: &Placement, areas: &mut Iter<Rect>, interface: Projection) {
        let children = if let WidgetContent::Panel(_, children) = &mut widget.content {
            std::mem::take(children)
        } else {
            Vec::new()
        };
        if placement.is_flush_left {
            widget.text_style.align = Align::Left;
        }
        let Placement { clip, projection, scale, .. } = *placement;
        let area = areas.next().copied().unwrap_or_default();
        let visible = area.overlap(clip);
        let target = if projection == interface { visible } else { interface.unproject(projection.apply(visible)) };
        self.placed.push(PlacedWidget { widget, projection, scale, area, clip, target });
        children.into_iter().for_each(|child| self.add(child, placement, areas, interface));
    }

    /// Lets a finger press a button that is drawn small, as on a shrunk canvas, from the space around it too.
    fn enlarge_small_buttons(&mut self) {
        let drawn: Vec<Rect> = self.buttons().map(|button| button.area).filter(|area| !area.is_empty()).collect();
        for placed in self.placed.iter_mut().filter(|placed| placed.widget.is_button() && !placed.target.is_empty()) {
            let own = placed.target;
            let [width, height] = [own.width, own.height].map(|side| side.max(MIN_TOUCH_TARGET));
            placed.target = Rect::around(own.centre(), width, height);
            for &other in &drawn {
                placed.target = nearer_part(placed.target, own, other);
            }
        }
    }

    /// The buttons that are shown, in the order of the ruleset.
    pub fn buttons(&self) -> impl Iterator<Item = HudButton> {
        self.placed.iter().filter_map(|placed| {
            let WidgetContent::Button(button) = &placed.widget.content else { return None };
            Some(HudButton {
                area: placed.target,
                action: button.action,
                is_enabled: button.is_enabled,
                is_selected: button.is_selected,
            })
        })
    }

    /// The areas of the widgets that do not follow the pointer, in interface pixels.
    pub fn fixed_areas(&self) -> impl Iterator<Item = Rect> {
        self.fixed_widgets().map(|placed| placed.target)
    }

    /// The areas of the widgets on the board's sides that have no background, in interface pixels.
    pub fn areas_without_background(&self) -> impl Iterator<Item = Rect> {
        let is_bare = |widget: &Widget| matches!(widget.place, HudPlace::Side(_)) && widget.style.background.is_none();
        self.placed.iter().filter(move |placed| is_bare(&placed.widget)).map(|placed| placed.target)
    }

    /// The widgets that do not follow the pointer. They come before those that do.
    fn fixed_widgets(&self) -> impl Iterator<Item = &PlacedWidget> {
        self.placed.iter().take_while(|placed| !matches!(placed.widget.place, HudPlace::Pointer))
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
        self.fixed_widgets().any(|placed| placed.target.contains(point) && is_solid(&placed.widget))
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
        Some(LogView {
            rules,
            shaper,
            texts,
            style: self.widget.text_style,
            area: self.inside(),
            is_on_canvas: self.widget.is_on_canvas(),
        })
    }
}

/// Cuts `target`, which surrounds `own`, off halfway to `other` if it reaches into that.
fn nearer_part(mut target: Rect, own: Rect, other: Rect) -> Rect {
    if target.overlap(other).is_empty() {
        return target;
    }
    if other.x >= own.right() {
        target.cut_right(target.right() - (own.right() + other.x) / 2);
    } else if other.right() <= own.x {
        target.cut_left((own.x + other.right()) / 2 - target.x);
    } else if other.y >= own.bottom() {
        target.cut_bottom(target.bottom() - (own.bottom() + other.y) / 2);
    } else if other.bottom() <= own.y {
        target.cut_top((own.y + other.bottom()) / 2 - target.y);
    }
    target
}
