//! A HUD item with its values for one frame, and how much room its content needs.

use std::sync::Arc;

use super::plot::PlotView;
use super::rich_text::RichText;
use super::table::TableView;
use crate::pack::{Colour, Direction, HudPlace, HudStyle, Image, Side};
use crate::source::Span;
use crate::view::text::{Face, TextShaper, TextStyle};
use crate::world::{ActionId, Value};

/// The space between a button's image and its label.
pub const IMAGE_GAP: i32 = 6;
pub const CORNER_RADIUS: i32 = 6;
const BUTTON_IMAGE_HEIGHT: i32 = 32;
const BAR_SIZE: (i32, i32) = (120, 14);
const LOG_WIDTH: i32 = 220;
/// A text may be wrapped to this width even if that breaks a word.
const MAX_UNBROKEN_WIDTH: i32 = 140;

/// The font and size in which a pack's text of each `size` is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextSizes {
    /// The pixel font, on a game's canvas.
    Canvas,
    /// On a small screen, where large text is a little smaller.
    Compact,
    Roomy,
    /// On a large screen, where all text is a little larger.
    Large,
    /// On one of a pack's screens, whose texts are as large as fits. `zoom` is in percent of the largest.
    Screen {
        zoom: i32,
        has_pixel_font: bool,
    },
}

impl TextSizes {
    pub fn style(self, size: i32) -> TextStyle {
        let (smallest, step) = match self {
            TextSizes::Canvas => return TextStyle::pixel(size),
            TextSizes::Compact => (TextStyle::SMALL, 5),
            TextSizes::Roomy => (TextStyle::SMALL, 8),
            TextSizes::Large => (TextStyle::BODY, 10),
            TextSizes::Screen { zoom, has_pixel_font: true } => {
                return TextStyle::pixel((if zoom < 45 { 1 } else { 2 }) + ((size - 1) * zoom + 50) / 100);
            }
            TextSizes::Screen { zoom, .. } => (TextStyle::SMALL.sized(13 + zoom / 9), 14 * zoom / 100),
        };
        let style = smallest.in_face(Face::Game);
        TextStyle { size: style.size + step * (size - 1), is_bold: size > 1, ..style }
    }
}

pub struct Widget {
    /// The index of the widget's item in its `HudTree`.
    pub item: usize,
    pub place: HudPlace,
    pub style: HudStyle,
    pub sizes: TextSizes,
    pub text_style: TextStyle,
    /// The opaque colour behind the widget's content.
    pub behind: Colour,
    pub tooltip: RichText,
    pub content: WidgetContent,
    /// Whether some of the content is left out, because the frame has too much text.
    pub is_shortened: bool,
    /// Where the ruleset declares the item.
    pub span: Span,
}

pub enum WidgetContent {
    Panel(Direction, Vec<Widget>),
    Text(RichText),
    Image(ScaledImage),
    /// An image that is drawn `count` times, and then a label such as `x500`.
    Icons {
        image: ScaledImage,
        count: i32,
        /// The space between two of the images.
        gap: i32,
        label: String,
    },
    Bar {
        fraction: f64,
        label: RichText,
    },
    Table(TableView),
    Log {
        texts: Value,
        lines: usize,
    },
    Plot(PlotView),
    Button(ButtonView),
}

/// An image with the size at which it is drawn.
pub struct ScaledImage {
    pub image: Arc<Image>,
    pub width: i32,
    pub height: i32,
}

impl ScaledImage {
    /// If only one of `width` and `height` is given, the image keeps its proportions.
    pub fn new(image: &Arc<Image>, width: Option<i32>, height: Option<i32>) -> ScaledImage {
        let (width, height) = match (width, height) {
            (Some(width), Some(height)) => (width, height),
            (Some(width), None) => (width, image.height * width / image.width),
            (None, Some(height)) => (image.width * height / image.height, height),
            (None, None) => (image.width, image.height),
        };
        ScaledImage { image: image.clone(), width: width.max(1), height: height.max(1) }
    }

    pub fn for_button(image: &Arc<Image>) -> ScaledImage {
        ScaledImage::new(image, None, Some(BUTTON_IMAGE_HEIGHT))
    }
}

pub struct ButtonView {
    pub action: ActionId,
    pub label: RichText,
    pub image: Option<ScaledImage>,
    pub is_enabled: bool,
    pub is_selected: bool,
}

impl ButtonView {
    /// The width that the image takes up before the label.
    pub fn image_width(&self) -> i32 {
        let gap = if self.label.is_empty() { 0 } else { IMAGE_GAP };
        self.image.as_ref().map_or(0, |image| image.width + gap)
    }
}

/// The width that a layout offers to a widget's content.
#[derive(Clone, Copy)]
pub enum OfferedWidth {
    /// As little as the content can do with.
    Least,
    Pixels(i32),
    Unlimited,
}

impl Widget {
    pub fn is_on_canvas(&self) -> bool {
        self.sizes == TextSizes::Canvas
    }

    /// Whether the widget is a table, or a panel with one in it.
    pub fn has_table(&self) -> bool {
        match &self.content {
            WidgetContent::Panel(_, children) => children.iter().any(Widget::has_table),
            content => matches!(content, WidgetContent::Table(_)),
        }
    }

    pub fn is_button(&self) -> bool {
        matches!(self.content, WidgetContent::Button(_))
    }

    /// Whether the ruleset puts the widget above or below the board although `side` is beside it, or the other way.
    pub fn changes_axis_on(&self, side: Side) -> bool {
        matches!(self.place, HudPlace::Side(written) if written.is_above_or_below() != side.is_above_or_below())
    }

    /// Boxes on a canvas have square corners unless the ruleset says otherwise, to match its pixel art.
    pub fn corner_radius(&self) -> i32 {
        self.style.corner_radius.unwrap_or(if self.is_on_canvas() { 0 } else { CORNER_RADIUS })
    }

    /// The space between the widget's edge and its content, across and down.
    pub fn padding(&self) -> (i32, i32) {
        match (self.style.padding, &self.content) {
            (Some(padding), _) => (padding, padding),
            (None, WidgetContent::Button(button)) if button.label.is_empty() => (6, 6),
            (None, WidgetContent::Button(_)) => (12, 6),
            (None, WidgetContent::Bar { .. }) => (0, 0),
            (None, WidgetContent::Panel(_, children)) if children.is_empty() => (0, 0),
            (None, _) if self.style.is_boxed() => (10, 6),
            (None, _) => (0, 0),
        }
    }

    /// The width and height of the content, without padding. A panel's size comes from its children instead.
    pub fn measure(&self, shaper: &TextShaper, offered: OfferedWidth) -> (i32, i32) {
        let style = self.text_style;
        let wrapped = |text: &RichText, indent: i32| {
            let width = match offered {
                OfferedWidth::Least => Some(longest_word(text, shaper, style)),
                OfferedWidth::Pixels(width) => Some(width - indent),
                OfferedWidth::Unlimited => None,
            };
            let (width, height) = text.size(shaper, style, width);
            (width + indent, height)
        };
        let shrinkable = |(width, height): (i32, i32)| match offered {
            OfferedWidth::Least => (width.min(BAR_SIZE.0 / 2), height),
            OfferedWidth::Pixels(offered) => (width.min(offered), height),
            OfferedWidth::Unlimited => (width, height),
        };
        match &self.content {
            WidgetContent::Panel(..) => (0, 0),
            WidgetContent::Text(text) => wrapped(text, 0),
            WidgetContent::Image(image) => (image.width, image.height),
            WidgetContent::Icons { image, count, gap, label } => {
                (count * image.width + (count - 1).max(0) * gap + shaper.width(label, style), image.height)
            }
            WidgetContent::Bar { label, .. } if label.is_empty() => shrinkable(BAR_SIZE),
            WidgetContent::Bar { label, .. } => {
                let least = shaper.width(label.as_str(), style) + 2 * IMAGE_GAP;
                (shrinkable(BAR_SIZE).0.max(least), style.line_height() + 5)
            }
            WidgetContent::Table(table) => shrinkable(table.size(style)),
            WidgetContent::Log { lines, .. } => shrinkable((LOG_WIDTH, *lines as i32 * style.line_height())),
            WidgetContent::Plot(plot) => shrinkable(plot.size),
            WidgetContent::Button(button) => {
                let (width, height) = wrapped(&button.label, button.image_width());
                (width, height.max(button.image.as_ref().map_or(0, |image| image.height)))
            }
        }
    }
}

fn longest_word(text: &RichText, shaper: &TextShaper, style: TextStyle) -> i32 {
    let words = text.as_str().split_whitespace().take(64);
    words.map(|word| shaper.width(word, style)).max().unwrap_or(0).min(MAX_UNBROKEN_WIDTH)
}
