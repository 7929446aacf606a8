//! The list that a hook has offered, as a box over the board.

use super::panel::{MARGIN, PADDING, draw_box_around};
use crate::pack::{Align, Colour, GLYPH_WIDTH, LINE_HEIGHT, WindowStyle};
use crate::source::printable_lines;
use crate::view::draw::{DrawList, Rect, text_width, wrap};
use crate::world::Offer;

const MAX_TITLE_CHARACTERS: usize = 1200;
const MAX_OPTION_CHARACTERS: usize = 200;
const MAX_LINES_OF_AN_OPTION: usize = 4;
/// Before each option, for the arrow and its number.
const INDENT: i32 = 5 * GLYPH_WIDTH;
/// Between options, and under the title.
const GAP: i32 = 4;

pub struct OfferPanel {
    inside: Rect,
    accent: Colour,
    title: Vec<String>,
    /// Those that have scrolled into view.
    rows: Vec<Row>,
    selected: usize,
    options: usize,
}

struct Row {
    place: usize,
    lines: Vec<String>,
    rect: Rect,
}

impl OfferPanel {
    /// It lies at the end of the board's room that is further from `subject`.
    pub fn new(offer: &Offer, selected: usize, window: &WindowStyle, subject: Option<Rect>) -> OfferPanel {
        let room = Rect::new(0, window.top, window.width, window.height - window.top - window.bottom);
        let room = room.grown(-PADDING - MARGIN);
        let mut title = wrap(&printable_lines(&offer.title, MAX_TITLE_CHARACTERS), room.width, 1);
        title.truncate(if offer.title.is_empty() { 0 } else { (2 * room.height / 3 / LINE_HEIGHT) as usize });
        let title_height = height_of(&title);
        let lines_of = |option: &str| {
            let mut lines = wrap(&printable_lines(option, MAX_OPTION_CHARACTERS), room.width - INDENT, 1);
            lines.truncate(MAX_LINES_OF_AN_OPTION);
            lines
        };
        let options: Vec<Vec<String>> = offer.options.iter().map(|option| lines_of(option)).collect();
        let selected = selected.min(options.len() - 1);
        let shown = rows_in_view(&options, selected, room.height - title_height);

        let option_widths = options.iter().flatten().map(|line| INDENT + text_width(line, 1));
        let width = title.iter().map(|line| text_width(line, 1)).chain(option_widths).max().unwrap_or(0);
        let width = width.max(room.width / 3);
        let height = title_height + options[shown.clone()].iter().map(|lines| height_of(lines)).sum::<i32>();
        let is_low = subject.is_some_and(|subject| subject.y > room.centre().1);
        let top = if is_low { room.y } else { room.y + room.height - height };
        let inside = Rect::new(room.centre().0 - width / 2, top, width, height);

        let mut rows = Vec::new();
        let mut y = top + title_height;
        for place in shown {
            let lines = options[place].clone();
            let rect = Rect::new(inside.x - GAP, y, width + 2 * GAP, height_of(&lines));
            y += rect.height;
            rows.push(Row { place, lines, rect });
        }
        OfferPanel { inside, accent: window.accent, title, rows, selected, options: options.len() }
    }

    pub fn option_at(&self, point: (i32, i32)) -> Option<usize> {
        self.rows.iter().find(|row| row.rect.contains(point)).map(|row| row.place)
    }

    pub fn draw(&self, list: &mut DrawList) {
        draw_box_around(self.inside, self.accent, list);
        draw_lines(list, &self.title, (self.inside.x, self.inside.y), self.accent);
        for Row { place, lines, rect } in &self.rows {
            let y = rect.y + GAP / 2 + 1;
            if *place == self.selected {
                list.fill(*rect, self.accent.faded(0.22));
                list.text((self.inside.x, y), Align::Left, 1, self.accent, ">");
            }
            let number = (place + 1).to_string();
            list.text((self.inside.x + INDENT - GLYPH_WIDTH, y), Align::Right, 1, Colour::MUTED, &number);
            draw_lines(list, lines, (self.inside.x + INDENT, y), Colour::WHITE);
        }
        if self.rows.len() < self.options {
            let corner = (self.inside.x + self.inside.width, self.inside.y + self.inside.height - 2);
            list.text(corner, Align::Right, 1, Colour::MUTED, &format!("{} of {}", self.selected + 1, self.options));
        }
    }
}

/// The options are cut into pages, so that pointing at one does not move it. This is the page that has `selected`.
fn rows_in_view(options: &[Vec<String>], selected: usize, room: i32) -> std::ops::Range<usize> {
    let mut first = 0;
    let mut height = 0;
    for (place, lines) in options.iter().enumerate() {
        height += height_of(lines);
        if height > room && place > first {
            if place > selected {
                return first..place;
            }
            first = place;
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
        list.text((x, y + row * LINE_HEIGHT), Align::Left, 1, colour, line);
    }
}
