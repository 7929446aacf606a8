//! Boxes of text over a picture, such as end screens, help and errors.

use crate::pack::Colour;
use crate::source::{Diagnostic, printable};
use crate::view::raster::{DrawList, Rect};
use crate::view::text::{TextShaper, TextStyle};

/// The space between a panel's border and its text.
pub const PADDING: i32 = 14;
/// The least space between a panel's border and the edge of the screen.
pub const MARGIN: i32 = 6;
/// Longer lines are hard to read, so a panel's text wraps at this width on a wider screen.
const MAX_TEXT_WIDTH: i32 = 760;
const CORNER_RADIUS: i32 = 10;
const SHADOW: Colour = Colour([0, 0, 0, 70]);
/// The height of an empty line.
const GAP_HEIGHT: i32 = 8;

/// One paragraph of a panel.
#[derive(Clone, Debug)]
pub struct PanelLine {
    pub text: String,
    pub style: TextStyle,
}

impl PanelLine {
    pub fn new(text: &str, style: TextStyle) -> PanelLine {
        PanelLine { text: text.to_owned(), style }
    }

    pub fn left(text: &str, colour: Colour) -> PanelLine {
        PanelLine::new(text, TextStyle::SMALL.coloured(colour))
    }

    pub fn centred(text: &str, colour: Colour) -> PanelLine {
        PanelLine::new(text, TextStyle::BODY.coloured(colour).centred())
    }

    pub fn large(text: &str, colour: Colour) -> PanelLine {
        PanelLine::new(text, TextStyle::BODY.coloured(colour))
    }

    pub fn gap() -> PanelLine {
        PanelLine::left("", Colour::WHITE)
    }

    /// Lines for the first `max` items, each with a bullet, and a line that says how many more there are.
    pub fn listed(items: impl ExactSizeIterator<Item = String>, max: usize) -> Vec<PanelLine> {
        let left_out = items.len().saturating_sub(max);
        let mut texts: Vec<String> = items.take(max).map(|text| format!("• {}", printable(&text, 200))).collect();
        if left_out > 0 {
            texts.push(format!("and {left_out} more"));
        }
        texts.iter().map(|text| PanelLine::left(text, Colour::WHITE)).collect()
    }

    /// A diagnostic for an area that is `width` pixels wide: its cause, location, quoted source line and notes.
    pub fn of_error(error: &Diagnostic, width: i32) -> Vec<PanelLine> {
        const SAMPLE: &str = "0123456789";
        let columns = width * SAMPLE.len() as i32 / TextShaper::bundled().width(SAMPLE, TextStyle::CODE);
        let mut lines = PanelLine::of_error_in_brief(error);
        // The terminal's form has the cause in its first line, and then the location after an arrow.
        for line in error.render(columns.max(20) as usize).lines().skip(1) {
            match line.trim() {
                "|" => lines.push(PanelLine::gap()),
                location if location.starts_with("-->") => {}
                trimmed => lines.push(match trimmed.strip_prefix("= ") {
                    Some(note) => PanelLine::left(note, Colour::WHITE),
                    None => PanelLine::new(line, TextStyle::CODE),
                }),
            }
        }
        lines
    }

    /// Only the cause and the location of a diagnostic.
    pub fn of_error_in_brief(error: &Diagnostic) -> Vec<PanelLine> {
        let cause = format!("{}: {}", if error.is_error { "error" } else { "warning" }, printable(&error.message, 400));
        let mut lines = vec![PanelLine::new(&cause, TextStyle::SMALL.bold().coloured(Colour::ERROR))];
        lines.extend(error.span.iter().map(|span| PanelLine::left(&printable(&span.to_string(), 400), Colour::MUTED)));
        lines
    }

    /// The width and height of the lines, if they are wrapped to `width`.
    pub fn measure(lines: &[PanelLine], shaper: &TextShaper, width: i32) -> (i32, i32) {
        let size_of = |line: &PanelLine| {
            let block = shaper.wrap(&line.text, line.style, Some(width));
            (block.width, if line.text.is_empty() { GAP_HEIGHT } else { block.height })
        };
        lines.iter().map(size_of).fold((0, 0), |all, (width, height)| (all.0.max(width), all.1 + height))
    }

    /// Draws as many of the lines as fit the area, with no box around them.
    pub fn draw_in(lines: &[PanelLine], list: &mut DrawList, mut area: Rect) {
        for line in lines {
            let (_, height) = PanelLine::measure(std::slice::from_ref(line), &list.shaper, area.width);
            list.paragraph(area.cut_top(height), line.style, &line.text);
        }
    }
}

pub struct Panel {
    pub border: Colour,
    pub lines: Vec<PanelLine>,
}

impl Panel {
    pub const BACKGROUND: Colour = Colour::hex(0x10141f);

    pub fn new(border: Colour) -> Panel {
        Panel { border, lines: Vec::new() }
    }

    /// The width at which the text of a panel in `bounds` wraps.
    pub fn text_width(bounds: Rect) -> i32 {
        (bounds.width - 2 * (PADDING + MARGIN)).min(MAX_TEXT_WIDTH)
    }

    /// Draws an empty panel.
    pub fn draw_frame(list: &mut DrawList, area: Rect, border: Colour) {
        list.fill_rounded(area.grown(2).moved((0, 2)), CORNER_RADIUS + 2, SHADOW);
        list.fill_rounded(area, CORNER_RADIUS, Panel::BACKGROUND);
        list.outline_rounded(area, CORNER_RADIUS, 2, border);
    }

    /// The panel's width and height with its border, if it must fit `bounds` with a margin.
    pub fn size(&self, shaper: &TextShaper, bounds: Rect) -> (i32, i32) {
        let (width, height) = PanelLine::measure(&self.lines, shaper, Panel::text_width(bounds));
        (width + 2 * PADDING, (height + 2 * PADDING).min(bounds.height - 2 * MARGIN))
    }

    /// Whether all the lines fit a panel in `bounds`.
    pub fn fits(&self, shaper: &TextShaper, bounds: Rect) -> bool {
        let (_, height) = PanelLine::measure(&self.lines, shaper, Panel::text_width(bounds));
        height + 2 * (PADDING + MARGIN) <= bounds.height
    }

    pub fn draw_in(&self, list: &mut DrawList, area: Rect) {
        Panel::draw_frame(list, area, self.border);
        PanelLine::draw_in(&self.lines, list, area.grown(-PADDING));
    }
}
