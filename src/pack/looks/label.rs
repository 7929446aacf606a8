//! The text that is drawn on a look.

use super::align::Align;
use super::colour::{Colour, LookColour};
use super::template::{TemplatePart, split_placeholders};
use crate::source::{Fields, Node, Span};

/// Text that is drawn on a look, in which `{NAME}` shows a variable.
#[derive(Debug)]
pub struct Label {
    parts: Vec<TemplatePart>,
    pub colour: LookColour,
    /// The colour of a line round the letters, which keeps them readable over any picture.
    pub outline: Option<Colour>,
    /// With `None`, the text is one line, as large as fits the look's square.
    pub layout: Option<LabelLayout>,
    pub span: Span,
}

/// How a label with a `text_size` is set. Its lengths are in pixels, of which a cell has 16.
#[derive(Clone, Copy, Debug)]
pub struct LabelLayout {
    pub size: f64,
    pub align: Align,
    /// The width at which lines wrap.
    pub width: Option<f64>,
}

impl Label {
    pub const MAX_CHARACTERS: usize = 80;

    /// Reads a look's `text`, and the fields that start with `text_`.
    pub fn read(look: &mut Fields) -> Option<Label> {
        let colour = LookColour::read(look, "text_colour").unwrap_or(LookColour::Fixed(Colour::WHITE));
        let outline = look.get("text_outline", Colour::read);
        let layout = LabelLayout::read(look);
        look.get("text", |node| {
            if node.text()?.chars().count() > Label::MAX_CHARACTERS {
                return Err(node.expected(&format!("up to {} characters", Label::MAX_CHARACTERS)));
            }
            Ok(Label { parts: node.parse_text(split_placeholders)?, colour, outline, layout, span: node.span.clone() })
        })
    }

    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(TemplatePart::placeholder)
    }

    pub fn has_variables(&self) -> bool {
        self.variables().next().is_some()
    }

    /// The label's text, with each placeholder replaced by `value_of` its name.
    pub fn format(&self, value_of: impl Fn(&str) -> String) -> String {
        let format_part = |part: &TemplatePart| match part {
            TemplatePart::Text(text) => text.clone(),
            TemplatePart::Placeholder(name) => value_of(name),
        };
        self.parts.iter().map(format_part).collect()
    }
}

impl LabelLayout {
    fn read(look: &mut Fields) -> Option<LabelLayout> {
        let align = look.get("text_align", Align::read);
        let width = look.get("text_width", |node| node.decimal(1.0..=256.0));
        let read_size = |node: &Node| node.decimal(1.0..=64.0);
        let needs_size = align.is_some() || width.is_some();
        let size = if needs_size { look.required("text_size", read_size) } else { look.get("text_size", read_size) };
        Some(LabelLayout { size: size?, align: align.unwrap_or(Align::Centre), width })
    }
}
