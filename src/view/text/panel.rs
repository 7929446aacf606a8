//! Boxes of text over a picture, such as end screens, help and errors.

use super::occupancy::OccupancyGrid;
use crate::pack::{Align, Colour, GLYPH_HEIGHT, GLYPH_WIDTH, LINE_HEIGHT};
use crate::source::Diagnostic;
use crate::view::raster::{DrawList, Rect, text_width, wrap};

/// The pixels between a panel's border and its text.
pub const PADDING: i32 = 10;
/// The minimum number of pixels between a panel's border and the edge of the window.
pub const MARGIN: i32 = 4;

#[derive(Clone, Debug)]
pub struct PanelLine {
    pub text: String,
    pub size: i32,
    pub colour: Colour,
    pub align: Align,
}

impl PanelLine {
    pub fn left(text: &str, colour: Colour) -> PanelLine {
        PanelLine { text: text.to_owned(), size: 1, colour, align: Align::Left }
    }

    pub fn centred(text: &str, colour: Colour) -> PanelLine {
        PanelLine { align: Align::Centre, ..PanelLine::left(text, colour) }
    }

    pub fn large(text: &str, colour: Colour) -> PanelLine {
        PanelLine { size: 2, ..PanelLine::left(text, colour) }
    }

    pub fn heading(text: &str, colour: Colour) -> PanelLine {
        PanelLine { size: 3, ..PanelLine::centred(text, colour) }
    }

    pub fn gap() -> PanelLine {
        PanelLine::left("", Colour::WHITE)
    }

    /// Lines for the first few items, indented, and a line that says how many more there are.
    pub fn listed(items: impl ExactSizeIterator<Item = String>) -> Vec<PanelLine> {
        const MAX_ITEMS: usize = 14;
        let left_out = items.len().saturating_sub(MAX_ITEMS);
        let mut texts: Vec<String> = items.take(MAX_ITEMS).collect();
        if left_out > 0 {
            texts.push(format!("and {left_out} more"));
        }
        texts.iter().map(|text| PanelLine::left(&format!(" {text}"), Colour::WHITE)).collect()
    }

    /// A diagnostic as the terminal shows it, for a window that is `width` pixels wide.
    pub fn of_error(error: &Diagnostic, width: i32) -> Vec<PanelLine> {
        let text = error.render(Panel::columns(width));
        let colours = std::iter::once(Colour::ERROR).chain(std::iter::repeat(Colour::WHITE));
        let lines = text.lines().filter(|line| line.trim() != "|");
        lines.zip(colours).map(|(line, colour)| PanelLine::left(line, colour)).collect()
    }

    /// Wraps lines to `width` pixels, and drops those that do not fit `height`.
    pub fn fit(lines: &[PanelLine], width: i32, mut height: i32) -> Vec<PanelLine> {
        let wrapped = |line: &PanelLine| {
            let text: String = line.text.chars().take(4_000).collect();
            wrap(&text, width, line.size).into_iter().map(|text| PanelLine { text, ..*line }).collect::<Vec<_>>()
        };
        let fits = |line: &PanelLine| {
            height -= line.height();
            height >= 0
        };
        lines.iter().flat_map(wrapped).take_while(fits).collect()
    }

    /// Draws as many of the lines as fit the area, with no box around them.
    pub fn draw_in(lines: &[PanelLine], list: &mut DrawList, area: Rect) {
        PanelLine::draw_all(&PanelLine::fit(lines, area.width, area.height), list, area);
    }

    fn draw_all(lines: &[PanelLine], list: &mut DrawList, area: Rect) {
        let mut y = area.y + 1;
        for line in lines {
            let x = if line.align == Align::Left { area.x } else { area.centre().0 };
            list.text((x, y), line.align, line.size, line.colour, &line.text);
            y += line.height();
        }
    }

    fn height(&self) -> i32 {
        if self.text.is_empty() { GLYPH_HEIGHT / 2 } else { LINE_HEIGHT * self.size }
    }
}

pub struct Panel {
    pub border: Colour,
    pub lines: Vec<PanelLine>,
}

impl Panel {
    pub fn new(border: Colour) -> Panel {
        Panel { border, lines: Vec::new() }
    }

    /// How many characters fit on a line of a panel in a window this wide.
    pub fn columns(width: i32) -> usize {
        ((width - 2 * (PADDING + MARGIN)) / GLYPH_WIDTH) as usize
    }

    pub fn draw_centred(&self, list: &mut DrawList) {
        self.draw(list, 0.5);
    }

    /// Draws the panel at the top or bottom of the window, or wherever else it covers least of the `subjects`.
    pub fn draw_away_from(&self, subjects: impl IntoIterator<Item = Rect>, list: &mut DrawList) {
        let subjects: Vec<Rect> = subjects.into_iter().map(|subject| subject.grown(2 * MARGIN)).collect();
        let is_low = subjects.first().is_some_and(|subject| subject.y > list.height / 2);
        let preferred = self.area_at(list, if is_low { 0.0 } else { 0.96 });
        let occupancy = OccupancyGrid::new(list.bounds(), subjects);
        let area = occupancy.find_least_occupied(preferred, list.bounds().grown(-MARGIN));
        self.draw_in(list, area.unwrap_or(preferred));
    }

    /// Draws the panel, cutting off what does not fit. `position` runs from 0 at the window's top to 1 at its bottom.
    pub fn draw(&self, list: &mut DrawList, position: f64) {
        self.draw_in(list, self.area_at(list, position));
    }

    fn area_at(&self, list: &DrawList, position: f64) -> Rect {
        let (width, height) = self.size(list);
        let top = MARGIN + (f64::from(list.height - 2 * MARGIN - height) * position) as i32;
        Rect::new((list.width - width) / 2, top, width, height)
    }

    fn fitted_lines(&self, list: &DrawList) -> Vec<PanelLine> {
        let bounds = list.bounds().grown(-PADDING - MARGIN);
        PanelLine::fit(&self.lines, bounds.width, bounds.height)
    }

    /// The panel's width and height, with its border.
    pub fn size(&self, list: &DrawList) -> (i32, i32) {
        let lines = self.fitted_lines(list);
        let width = lines.iter().map(|line| text_width(&line.text, line.size)).max().unwrap_or(0);
        (width + 2 * PADDING, lines.iter().map(PanelLine::height).sum::<i32>() + 2 * PADDING)
    }

    pub fn draw_in(&self, list: &mut DrawList, area: Rect) {
        let inside = area.grown(-PADDING);
        draw_panel_frame(inside, self.border, list);
        PanelLine::draw_all(&self.fitted_lines(list), list, inside);
    }
}

pub fn draw_panel_frame(inside: Rect, border: Colour, list: &mut DrawList) {
    list.fill(inside.grown(PADDING), Colour::hex(0x0b0d16).faded(0.95));
    list.outline(inside.grown(PADDING), border);
    list.outline(inside.grown(PADDING - 2), border.faded(0.35));
}
