//! Boxes of text over a picture: end screens, help, errors and the inspector.

use super::list::text_width;
use super::{DrawList, GLYPH_HEIGHT, GLYPH_WIDTH, Rect};
use crate::pack::{Align, Colour};

const PADDING: i32 = 10;
const MARGIN: i32 = 4;

#[derive(Clone, Debug)]
pub struct Line {
    pub text: String,
    pub size: i32,
    pub colour: Colour,
    pub align: Align,
}

impl Line {
    pub fn left(text: &str, colour: Colour) -> Line {
        Line { text: text.to_owned(), size: 1, colour, align: Align::Left }
    }

    pub fn centred(text: &str, colour: Colour) -> Line {
        Line { align: Align::Centre, ..Line::left(text, colour) }
    }

    pub fn heading(text: &str, colour: Colour) -> Line {
        Line { size: 3, ..Line::centred(text, colour) }
    }

    fn height(&self) -> i32 {
        if self.text.is_empty() { GLYPH_HEIGHT / 2 } else { (GLYPH_HEIGHT + 2) * self.size }
    }
}

pub struct Panel {
    pub border: Colour,
    pub lines: Vec<Line>,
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

    /// `place` runs from 0 at the top of the window to 1 at the bottom. What does not fit is cut off.
    pub fn draw(&self, list: &mut DrawList, place: f64) {
        let (columns, room) = (Panel::columns(list.width), list.height - 2 * (PADDING + MARGIN));
        let (mut lines, mut height) = (Vec::new(), 0);
        for line in &self.lines {
            let text: String = line.text.chars().take(columns * 100).collect();
            for part in textwrap::wrap(&text, columns / line.size as usize) {
                let part = Line { text: part.into_owned(), ..*line };
                if height + part.height() <= room {
                    height += part.height();
                    lines.push(part);
                }
            }
        }
        let width = lines.iter().map(|line| text_width(&line.text, line.size)).max().unwrap_or(0);
        let top = PADDING + MARGIN + (f64::from(room - height) * place) as i32;
        let inside = Rect::new((list.width - width) / 2, top, width, height);
        list.fill(inside.grown(PADDING), Colour::hex(0x0b0d16).faded(0.95));
        list.outline(inside.grown(PADDING), self.border);
        list.outline(inside.grown(PADDING - 2), self.border.faded(0.35));
        let mut y = inside.y + 1;
        for line in &lines {
            let x = if line.align == Align::Left { inside.x } else { inside.centre().0 };
            list.text((x, y), line.align, line.size, line.colour, &line.text);
            y += line.height();
        }
    }
}
