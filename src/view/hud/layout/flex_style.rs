//! Turns the fields of a HUD item into flexbox properties, with defaults that suit where the item is.

use taffy::prelude::{
    AlignItems, Dimension, FlexDirection, FlexWrap, JustifyContent, Size, Style, auto, length, percent,
};

use crate::pack::{Align, Direction, Justify, Side};
use crate::view::hud::widgets::{TextSizes, Widget, WidgetContent};
use crate::view::raster::MIN_TOUCH_TARGET;

/// The usual gaps between the items of a row, between the lines of a row that has wrapped, and down a column's panel.
const ROW_GAP: i32 = 14;
const LINE_GAP: i32 = 6;
const GAP_DOWN_COLUMN: i32 = 10;
/// The usual gap between the items of a row whose texts are all larger than the smallest.
const WIDE_ROW_GAP: i32 = 22;
/// The usual gap between boxes and buttons, which have room of their own around their content.
const BOX_GAP: i32 = 8;
/// The usual padding of a box beside the board, across and down.
const COLUMN_PADDING: (i32, i32) = (14, 10);
/// A log or a plot that grows stays on the same line as the items before it, if it gets at least this width there.
const MIN_GROWING_WIDTH: i32 = 140;
/// The least height of a plot that grows, in a column on a large screen.
const ROOMY_PLOT_HEIGHT: i32 = 140;

/// Where a widget lies in its group.
#[derive(Clone, Copy)]
pub struct FlexContext {
    /// The side of the board, for a widget that is in no panel.
    pub side: Option<Side>,
    /// The direction of the panel or side that holds the widget.
    pub direction: Direction,
    /// Whether the widget was written for a strip, and has moved to a column. Everything in it then starts at the left.
    pub is_flush_left: bool,
}

impl FlexContext {
    pub fn of_root(widget: &Widget, side: Option<Side>) -> FlexContext {
        let direction = direction_along(side);
        let is_flush_left = direction == Direction::Column && side.is_some_and(|side| widget.changes_axis_on(side));
        FlexContext { side, direction, is_flush_left }
    }

    /// The context for the children of `panel`, which is in this context and has `direction` in the ruleset.
    pub fn inside(self, panel: &Widget, direction: Direction) -> FlexContext {
        // A panel that runs along its side still does on the side to which it has moved.
        FlexContext {
            side: None,
            direction: if self.has_changed_axis(panel) { self.direction } else { direction },
            ..self
        }
    }

    fn has_changed_axis(self, widget: &Widget) -> bool {
        self.side.is_some_and(|side| widget.changes_axis_on(side))
    }

    fn is_on_side(self, direction: Direction) -> bool {
        self.side.is_some() && self.direction == direction
    }
}

fn direction_along(side: Option<Side>) -> Direction {
    if side.is_some_and(Side::is_above_or_below) { Direction::Row } else { Direction::Column }
}

pub fn dimension(pixels: Option<i32>) -> Dimension {
    pixels.map_or(auto(), |pixels| length(pixels as f32))
}

/// The style of the box that holds all the widgets of a group.
pub fn group_style(widgets: &[&Widget], side: Option<Side>) -> Style {
    let mut style = container_style(direction_along(side), widgets, None);
    match direction_along(side) {
        Direction::Row => style.justify_content = JustifyContent::SPACE_BETWEEN,
        Direction::Column => style.gap.height = length(GAP_DOWN_COLUMN as f32),
    }
    style
}

/// The style of the box that holds a column of a screen's widgets.
pub fn centred_style(gap: i32) -> Style {
    Style { align_items: AlignItems::CENTER, ..container_style(Direction::Column, &[], Some(gap)) }
}

fn container_style(direction: Direction, children: &[&Widget], gap: Option<i32>) -> Style {
    let is_boxed = |child: &&Widget| child.is_button() || child.style.is_boxed();
    let (across, down) = match (gap, direction) {
        (Some(gap), _) => (gap, gap),
        (None, _) if children.iter().all(is_boxed) => (BOX_GAP, BOX_GAP),
        (None, Direction::Column) if !children.iter().any(is_boxed) => (0, 0),
        (None, _) if children.iter().all(|child| has_large_text(child)) => (WIDE_ROW_GAP, LINE_GAP),
        (None, _) => (ROW_GAP, LINE_GAP),
    };
    let style = Style { gap: Size { width: length(across as f32), height: length(down as f32) }, ..Style::default() };
    let is_panel = |child: &&Widget| matches!(child.content, WidgetContent::Panel(..));
    match direction {
        Direction::Column => Style { flex_direction: FlexDirection::Column, ..style },
        // Boxes in a row look best if they are equally high, and panels if their first lines are level.
        Direction::Row if children.iter().all(|child| is_boxed(child) || is_panel(child)) => {
            Style { flex_wrap: FlexWrap::Wrap, ..style }
        }
        Direction::Row => Style { flex_wrap: FlexWrap::Wrap, align_items: AlignItems::CENTER, ..style },
    }
}

pub fn widget_style(widget: &Widget, context: FlexContext) -> Style {
    let (mut style, (across, down)) = match &widget.content {
        WidgetContent::Panel(direction, children) => {
            let is_card = context.is_on_side(Direction::Column) && widget.style.padding.is_none();
            let padding = if is_card && widget.padding() != (0, 0) { COLUMN_PADDING } else { widget.padding() };
            (panel_style(widget, *direction, children, context), padding)
        }
        _ => (Style::default(), widget.padding()),
    };
    let (across, down) = (length(across as f32), length(down as f32));
    style.padding = taffy::Rect { left: across, right: across, top: down, bottom: down };
    style.max_size.width = percent(1.0_f32);
    set_size(&mut style, widget, context);
    let is_log = matches!(widget.content, WidgetContent::Log { .. });
    let is_aligned = widget.style.align.is_some_and(|align| align != Align::Left) && widget.style.width.is_none();
    if widget.style.grows || context.is_on_side(Direction::Row) && (is_log || is_aligned) {
        style.flex_grow = 1.0;
        let is_elastic = is_log && widget.style.width.is_none() || matches!(widget.content, WidgetContent::Plot(_));
        if is_elastic && context.direction == Direction::Row {
            style.flex_basis = length(MIN_GROWING_WIDTH as f32);
        }
    }
    let is_column = matches!(widget.content, WidgetContent::Panel(Direction::Column, _));
    if context.is_flush_left && context.direction == Direction::Row && is_column {
        // A row of figures wraps in a column of the screen, and looks tidy there only as a grid, two abreast.
        (style.min_size.width, style.flex_grow) = (percent(0.44_f32), 1.0);
    }
    style
}

/// Applies the widget's `width` and `height`.
fn set_size(style: &mut Style, widget: &Widget, context: FlexContext) {
    // The sizes of a widget that has changed axis were meant for its own side.
    let (width, height) =
        if context.has_changed_axis(widget) { (None, None) } else { (widget.style.width, widget.style.height) };
    let is_on_canvas = widget.is_on_canvas();
    style.size = Size { width: dimension(width), height: dimension(height) };
    match (&widget.content, width) {
        // An image has been scaled to them already.
        (WidgetContent::Image(_) | WidgetContent::Icons { .. }, _) => style.size = Size::auto(),
        // On a canvas a button may be small, since `HudLayout` enlarges the area that presses it.
        (WidgetContent::Button(_), _) => {
            let min = |given: Option<i32>| length(given.filter(|_| is_on_canvas).unwrap_or(MIN_TOUCH_TARGET) as f32);
            style.min_size = Size { width: min(width), height: min(height) };
        }
        _ if is_on_canvas => {}
        (WidgetContent::Plot(plot), _) if widget.style.grows => {
            let has_room = context.direction == Direction::Column && widget.sizes == TextSizes::Large;
            style.size = Size::auto();
            style.min_size.height = length(plot.size.1.max(if has_room { ROOMY_PLOT_HEIGHT } else { 0 }) as f32);
        }
        // Text is larger on some screens than on others, so in a row it widens its item before a word would break.
        (WidgetContent::Panel(..) | WidgetContent::Text(_), Some(width)) if context.direction == Direction::Row => {
            (style.size.width, style.flex_basis) = (auto(), length(width as f32));
        }
        _ if context.is_flush_left => style.size.width = auto(),
        _ => {}
    }
}

/// Whether the ruleset or the size of the screen has made the widget's text larger than the smallest.
fn has_large_text(widget: &Widget) -> bool {
    widget.style.size.is_some_and(|size| size > 1) || widget.sizes == TextSizes::Large
}

fn panel_style(widget: &Widget, direction: Direction, children: &[Widget], context: FlexContext) -> Style {
    let direction = context.inside(widget, direction).direction;
    let mut style = container_style(direction, &Vec::from_iter(children), widget.style.gap);
    let fills_strip = direction == Direction::Row && context.is_on_side(Direction::Row);
    if fills_strip && (widget.style.width.is_none() || context.has_changed_axis(widget)) {
        style.flex_basis = percent(1.0_f32);
    } else if direction == Direction::Column && context.is_on_side(Direction::Column) {
        style.gap.height = length(widget.style.gap.unwrap_or(GAP_DOWN_COLUMN) as f32);
    }
    let align = if context.is_flush_left { None } else { widget.style.align };
    let justify = match (widget.style.justify, direction, align) {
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
