//! Shows an offer (a list of options that a hook asks the player to choose from) in a box over the board.

use super::panel::{MARGIN, PADDING, Panel};
use crate::pack::{Align, Colour, GLYPH_WIDTH, LINE_HEIGHT, WindowStyle};
use crate::source::printable_lines;
use crate::view::legacy::{OldText, text_width, wrap};
use crate::view::raster::{DrawList, Rect};
use crate::world::Offer;

const MAX_TITLE_CHARACTERS: usize = 1200;
const MAX_OPTION_CHARACTERS: usize = 200;
const MAX_OPTION_LINES: usize = 4;
/// The space before each option, for the arrow and the option's number.
const INDENT: i32 = 5 * GLYPH_WIDTH;
/// The space between options, and under the title.
const GAP: i32 = 4;

pub struct OfferPanel {
    inside: Rect,
    accent: Colour,
    title: Vec<String>,
    /// The options on the page that is shown.
    rows: Vec<OfferRow>,
    selected: usize,
    option_count: usize,
}

struct OfferRow {
    index: usize,
    lines: Vec<String>,
    rect: Rect,
}

impl OfferPanel {
    /// Lays the panel out at the top or the bottom of the board's area, whichever is further from `subject`.
    pub fn new(offer: &Offer, selected: usize, window: &WindowStyle, stage: Rect, subject: Option<Rect>) -> OfferPanel {
        let bounds = stage.grown(-PADDING - MARGIN);
        let mut title = wrap(&printable_lines(&offer.title, MAX_TITLE_CHARACTERS), bounds.width, 1);
        title.truncate(if offer.title.is_empty() { 0 } else { (2 * bounds.height / 3 / LINE_HEIGHT) as usize });
        let title_height = height_of(&title);
        let lines_of = |option: &str| {
            let mut lines = wrap(&printable_lines(option, MAX_OPTION_CHARACTERS), bounds.width - INDENT, 1);
            lines.truncate(MAX_OPTION_LINES);
            lines
        };
        let options: Vec<Vec<String>> = offer.options.iter().map(|option| lines_of(option)).collect();
        let selected = selected.min(options.len() - 1);
        let shown = page_of_options(&options, selected, bounds.height - title_height);

        let option_widths = options.iter().flatten().map(|line| INDENT + text_width(line, 1));
        let width = title.iter().map(|line| text_width(line, 1)).chain(option_widths).max().unwrap_or(0);
        let width = width.max(bounds.width / 3);
        let height = title_height + options[shown.clone()].iter().map(|lines| height_of(lines)).sum::<i32>();
        let is_low = subject.is_some_and(|subject| subject.y > bounds.centre().1);
        let top = if is_low { bounds.y } else { bounds.y + bounds.height - height };
        let inside = Rect::new(bounds.centre().0 - width / 2, top, width, height);

        let mut rows = Vec::new();
        let mut y = top + title_height;
        for index in shown {
            let lines = options[index].clone();
            let rect = Rect::new(inside.x - GAP, y, width + 2 * GAP, height_of(&lines));
            y += rect.height;
            rows.push(OfferRow { index, lines, rect });
        }
        OfferPanel { inside, accent: window.accent, title, rows, selected, option_count: options.len() }
    }

    pub fn option_at(&self, point: (i32, i32)) -> Option<usize> {
        self.rows.iter().find(|row| row.rect.contains(point)).map(|row| row.index)
    }

    pub fn draw(&self, list: &mut DrawList) {
        Panel::draw_frame(list, self.inside.grown(PADDING), self.accent);
        draw_lines(list, &self.title, (self.inside.x, self.inside.y), self.accent);
        for OfferRow { index, lines, rect } in &self.rows {
            let y = rect.y + GAP / 2 + 1;
            if *index == self.selected {
                list.fill(*rect, self.accent.faded(0.22));
                list.old_text((self.inside.x, y), Align::Left, 1, self.accent, ">");
            }
            let number = (index + 1).to_string();
            list.old_text((self.inside.x + INDENT - GLYPH_WIDTH, y), Align::Right, 1, Colour::MUTED, &number);
            draw_lines(list, lines, (self.inside.x + INDENT, y), Colour::WHITE);
        }
        if self.rows.len() < self.option_count {
            let corner = (self.inside.x + self.inside.width, self.inside.y + self.inside.height - 2);
            let counter = format!("{} of {}", self.selected + 1, self.option_count);
            list.old_text(corner, Align::Right, 1, Colour::MUTED, &counter);
        }
    }
}

/// The options on the page that has `selected`. Pages do not scroll, so that pointing at an option does not move it.
fn page_of_options(options: &[Vec<String>], selected: usize, max_height: i32) -> std::ops::Range<usize> {
    let mut first = 0;
    let mut height = 0;
    for (index, lines) in options.iter().enumerate() {
        height += height_of(lines);
        if height > max_height && index > first {
            if index > selected {
                return first..index;
            }
            first = index;
            height = height_of(lines);
        }
    }
    first..options.len()
}

fn height_of(lines: &[String]) -> i32 {
    if lines.is_empty() { 0 } else { lines.len() as i32 * LINE_HEIGHT + GAP }
}

fn draw_lines(list: &mut DrawList, lines: &[String], (x, y): (i32, i32), colour: Colour) {
    for (row, line) in (0..).zip(lines) {
        list.old_text((x, y + row * LINE_HEIGHT), Align::Left, 1, colour, line);
    }
}
