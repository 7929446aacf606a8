//! Lays a tree of widgets out as CSS flexbox does, with `taffy`.

use taffy::prelude::{AvailableSpace, NodeId, Size, Style, TaffyTree};

use super::flex_style::{FlexContext, centred_style, dimension, group_style, widget_style};
use super::hud_layout::Placement;
use crate::pack::Side;
use crate::view::hud::widgets::{OfferedWidth, Widget, WidgetContent};
use crate::view::raster::{Projection, Rect};
use crate::view::text::TextShaper;

/// Widgets that are laid out together: those on one side of the board or at the pointer, or one on the canvas.
pub struct FlexGroup<'a> {
    tree: TaffyTree<&'a Widget>,
    root: NodeId,
    shaper: &'a TextShaper,
    /// The node of each widget that is in no panel.
    members: Vec<(NodeId, FlexContext)>,
}

impl<'a> FlexGroup<'a> {
    /// `side` is `None` for widgets that are on the canvas or at the pointer.
    pub fn new(widgets: &[&'a Widget], side: Option<Side>, shaper: &'a TextShaper) -> FlexGroup<'a> {
        FlexGroup::with_style(group_style(widgets, side), widgets, side, shaper)
    }

    /// A column in which each widget is centred, and only as wide as it needs to be.
    pub fn centred(widgets: &[&'a Widget], gap: i32, shaper: &'a TextShaper) -> FlexGroup<'a> {
        FlexGroup::with_style(centred_style(gap), widgets, None, shaper)
    }

    fn with_style(style: Style, widgets: &[&'a Widget], side: Option<Side>, shaper: &'a TextShaper) -> FlexGroup<'a> {
        let mut tree = TaffyTree::new();
        let root = tree.new_leaf(style).expect("taffy never fails to add a node");
        let mut group = FlexGroup { tree, root, shaper, members: Vec::new() };
        for widget in widgets {
            let context = FlexContext::of_root(widget, side);
            let node = group.add(widget, root, context);
            group.members.push((node, context));
        }
        group
    }

    /// Adds a widget and its descendants.
    fn add(&mut self, widget: &'a Widget, parent: NodeId, context: FlexContext) -> NodeId {
        let node = self.tree.new_leaf_with_context(widget_style(widget, context), widget);
        let node = node.expect("taffy never fails to add a node");
        _ = self.tree.add_child(parent, node);
        if let WidgetContent::Panel(direction, children) = &widget.content {
            for child in children {
                self.add(child, node, context.inside(widget, *direction));
            }
        }
        node
    }

    /// Lays the group out, and returns its size. Without a `width` it is as wide as it likes, and so for `height`.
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

    /// The placement of each of the group's widgets after `compute`, if the group's top left is at `corner`.
    pub fn placements(&self, corner: (i32, i32), clip: Rect, projection: Projection) -> Vec<Placement> {
        let place = |&(node, context): &(NodeId, FlexContext)| {
            let mut areas = Vec::new();
            self.collect_areas(node, corner, &mut areas);
            Placement { areas, clip, projection, scale: 1.0, is_flush_left: context.is_flush_left }
        };
        self.members.iter().map(place).collect()
    }

    fn collect_areas(&self, node: NodeId, parent_corner: (i32, i32), areas: &mut Vec<Rect>) {
        let area = self.relative_area(node).moved(parent_corner);
        areas.push(area);
        for child in self.tree.children(node).unwrap_or_default() {
            self.collect_areas(child, (area.x, area.y), areas);
        }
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
