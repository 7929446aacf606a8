//! Lays a tree of widgets out as CSS flexbox does, with `taffy`.

use taffy::prelude::{
    AlignItems, AvailableSpace, Dimension, FlexDirection, FlexWrap, JustifyContent, NodeId, Size, Style, TaffyTree,
    auto, length, percent,
};

use super::widget::{OfferedWidth, Widget, WidgetContent};
use crate::pack::{Align, Direction, HudPlace, Justify, Side};
use crate::view::raster::{MIN_TOUCH_TARGET, Rect};
use crate::view::text::TextShaper;

/// The usual gaps between the items of a row, between the lines of a row that has wrapped, and down a side.
const ROW_GAP: i32 = 16;
const LINE_GAP: i32 = 6;
const SIDE_GAP: i32 = 12;
/// The usual gap between buttons, which have room of their own around their labels.
const BUTTON_GAP: i32 = 8;

/// Widgets that are laid out together: those on one side of the board, or one that is placed by pixel.
pub struct FlexGroup<'a> {
    tree: TaffyTree<&'a Widget>,
    root: NodeId,
    shaper: &'a TextShaper,
    /// The node of each widget, with every panel before its children.
    nodes: Vec<NodeId>,
}

impl<'a> FlexGroup<'a> {
    /// A group for `widgets`, or for the one widget on the canvas if `side` is `None`.
    pub fn new(widgets: &[&'a Widget], side: Option<Side>, shaper: &'a TextShaper) -> FlexGroup<'a> {
        let mut tree = TaffyTree::new();
        let is_strip = side.is_some_and(Side::is_above_or_below);
        let mut style = container_style(if is_strip { Direction::Row } else { Direction::Column }, widgets, None);
        style.justify_content = if is_strip { JustifyContent::SPACE_BETWEEN } else { JustifyContent::START };
        if !is_strip {
            style.gap.height = length(SIDE_GAP as f32);
        }
        let root = tree.new_leaf(style).expect("taffy never fails to add a node");
        let mut group = FlexGroup { tree, root, shaper, nodes: Vec::new() };
        widgets.iter().for_each(|widget| group.add(widget, root, side));
        group
    }

    /// Adds a widget and its children. `side` is set only for a widget that lies directly on that side.
    fn add(&mut self, widget: &'a Widget, parent: NodeId, side: Option<Side>) {
        let node = self.tree.new_leaf_with_context(widget_style(widget, side), widget);
        let node = node.expect("taffy never fails to add a node");
        _ = self.tree.add_child(parent, node);
        self.nodes.push(node);
        if let WidgetContent::Panel(_, children) = &widget.content {
            children.iter().for_each(|child| self.add(child, node, None));
        }
    }

    /// Lays the group out, and returns its size. Without a `width` it is as wide as it likes, and likewise for `height`.
    pub fn compute(&mut self, width: Option<i32>, height: Option<i32>) -> (i32, i32) {
        let mut style = self.tree.style(self.root).cloned().unwrap_or_default();
        style.size = Size { width: dimension(width), height: dimension(height) };
        _ = self.tree.set_style(self.root, style);
        let room = Size { width: AvailableSpace::MaxContent, height: AvailableSpace::MaxContent };
        _ = self.tree.compute_layout_with_measure(self.root, room, |input, _, widget, style| {
            taffy::compute_leaf_layout(
                input,
                style,
                |_, _| 0.0,
                |known, room| {
                    let offered = match room.width {
                        AvailableSpace::MinContent => OfferedWidth::Least,
                        AvailableSpace::Definite(width) => OfferedWidth::Pixels(width.round() as i32),
                        AvailableSpace::MaxContent => OfferedWidth::Unlimited,
                    };
                    let (width, height) = widget.map_or((0, 0), |widget| widget.measure(self.shaper, offered));
                    known.unwrap_or(Size { width: width as f32, height: height as f32 })
                },
            )
        });
        let Rect { width, height, .. } = self.relative_area(self.root);
        (width, height)
    }

    /// The area of each widget after `compute`, with every panel before its children, if the group is at `corner`.
    pub fn areas(&self, corner: (i32, i32)) -> impl Iterator<Item = Rect> {
        self.nodes.iter().map(move |&node| {
            let ancestors = std::iter::successors(self.tree.parent(node), |&parent| self.tree.parent(parent));
            let offsets = ancestors.map(|ancestor| self.relative_area(ancestor));
            offsets.fold(self.relative_area(node).moved(corner), |area, parent| area.moved((parent.x, parent.y)))
        })
    }

    fn relative_area(&self, node: NodeId) -> Rect {
        let Ok(layout) = self.tree.layout(node) else { return Rect::default() };
        let pixels = |length: f32| length.clamp(-1e6, 1e6) as i32;
        Rect::new(
            pixels(layout.location.x),
            pixels(layout.location.y),
            pixels(layout.size.width),
            pixels(layout.size.height),
        )
    }
}

fn dimension(pixels: Option<i32>) -> Dimension {
    pixels.map_or(auto(), |pixels| length(pixels as f32))
}

fn container_style(direction: Direction, children: &[&Widget], gap: Option<i32>) -> Style {
    let is_button = |child: &&Widget| matches!(child.content, WidgetContent::Button(_));
    let is_boxed = |child: &&Widget| is_button(child) || child.style.is_boxed();
    let (across, down) = match (gap, direction) {
        (Some(gap), _) => (gap, gap),
        (None, _) if children.iter().all(is_boxed) => (BUTTON_GAP, BUTTON_GAP),
        (None, Direction::Column) if !children.iter().any(is_boxed) => (0, 0),
        (None, _) => (ROW_GAP, LINE_GAP),
    };
    let style = Style { gap: Size { width: length(across as f32), height: length(down as f32) }, ..Style::default() };
    match direction {
        Direction::Column => Style { flex_direction: FlexDirection::Column, ..style },
        // Boxes in a row look best if they are equally high.
        Direction::Row if children.iter().all(is_boxed) => Style { flex_wrap: FlexWrap::Wrap, ..style },
        Direction::Row => Style { flex_wrap: FlexWrap::Wrap, align_items: AlignItems::CENTER, ..style },
    }
}

fn widget_style(widget: &Widget, side: Option<Side>) -> Style {
    let mut style = match &widget.content {
        WidgetContent::Panel(direction, children) => panel_style(widget, *direction, children, side),
        _ => Style::default(),
    };
    let (across, down) = widget.padding();
    let (across, down) = (length(across as f32), length(down as f32));
    style.padding = taffy::Rect { left: across, right: across, top: down, bottom: down };
    // The `width` and `height` of an image are its own, and those of a panel that has moved were for its usual side.
    if !matches!(widget.content, WidgetContent::Image(_) | WidgetContent::Icons { .. }) && !has_moved(widget, side) {
        style.size = Size { width: dimension(widget.style.width), height: dimension(widget.style.height) };
    }
    style.max_size.width = percent(1.0_f32);
    let is_in_strip = side.is_some_and(Side::is_above_or_below);
    let is_log = matches!(widget.content, WidgetContent::Log { .. });
    let is_aligned_in_strip = is_in_strip && widget.style.align.is_some_and(|align| align != Align::Left);
    if widget.style.grows || is_in_strip && is_log || is_aligned_in_strip && widget.style.width.is_none() {
        style.flex_grow = 1.0;
    }
    if let WidgetContent::Button(_) = widget.content {
        style.min_size = Size { width: length(MIN_TOUCH_TARGET as f32), height: length(MIN_TOUCH_TARGET as f32) };
    }
    style
}

/// Whether the screen's shape has moved a widget from above or below the board to beside it, or the other way.
fn has_moved(widget: &Widget, side: Option<Side>) -> bool {
    matches!((&widget.place, side), (HudPlace::Side(usual), Some(side)) if *usual != side)
}

fn panel_style(widget: &Widget, direction: Direction, children: &[Widget], side: Option<Side>) -> Style {
    // A panel that runs along its side still does on the side to which it has moved.
    let direction = match side {
        Some(side) if has_moved(widget, Some(side)) && side.is_above_or_below() => Direction::Row,
        Some(side) if has_moved(widget, Some(side)) => Direction::Column,
        _ => direction,
    };
    let mut style = container_style(direction, &Vec::from_iter(children), widget.style.gap);
    let fills_strip = direction == Direction::Row && side.is_some_and(Side::is_above_or_below);
    if fills_strip && (widget.style.width.is_none() || has_moved(widget, side)) {
        style.flex_basis = percent(1.0_f32);
    } else if direction == Direction::Column && side.is_some_and(|side| !side.is_above_or_below()) {
        style.gap.height = length(widget.style.gap.unwrap_or(SIDE_GAP) as f32);
    }
    let justify = match (widget.style.justify, direction, widget.style.align) {
        (Some(justify), ..) => justify,
        (None, Direction::Row, Some(Align::Centre)) => Justify::Centre,
        (None, Direction::Row, Some(Align::Right)) => Justify::End,
        (None, Direction::Row, None) if fills_strip => Justify::Spread,
        (None, ..) => Justify::Start,
    };
    style.justify_content = match justify {
        Justify::Start => JustifyContent::START,
        Justify::Centre => JustifyContent::CENTER,
        Justify::End => JustifyContent::END,
        Justify::Spread => JustifyContent::SPACE_BETWEEN,
    };
    style
}
