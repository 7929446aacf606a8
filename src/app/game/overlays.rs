//! What a modder can lay over a game: the debug overlay with its prints, a panel about the present tick, and a comparison.

use std::collections::VecDeque;

use super::divergence::Divergence;
use super::inspection::Inspection;
use crate::app::screen::AppContext;
use crate::pack::{Align, Colour, GLYPH_HEIGHT, GLYPH_WIDTH, WindowStyle};
use crate::play::{Play, Rerun};
use crate::source::printable;
use crate::view::{DrawList, Rect, text_width};
use crate::world::Cell;

const LOGGED_LINES: usize = 8;

#[derive(Default)]
pub struct Overlays {
    pub shows_debug: bool,
    pub panel: Option<TickPanel>,
    /// One that is under way. The game waits for it.
    pub comparison: Option<Box<Rerun>>,
    /// The latest lines that scripts printed.
    log: VecDeque<String>,
}

pub enum TickPanel {
    Inspection(Box<Inspection>),
    Cell(Cell),
    Divergence(Box<Divergence>),
}

impl Overlays {
    pub fn inspection(&self) -> Option<&Inspection> {
        if let Some(TickPanel::Inspection(inspection)) = &self.panel { Some(inspection) } else { None }
    }

    /// An inspection follows its entity or cell to another tick, but the others belong to one.
    pub fn leave_tick(&mut self, play: &Play) {
        self.comparison = None;
        match &mut self.panel {
            Some(TickPanel::Inspection(inspection)) => inspection.refresh(play),
            Some(TickPanel::Cell(_)) => {}
            _ => self.panel = None,
        }
    }

    pub fn print(&mut self, lines: Vec<String>, context: &AppContext) {
        for line in &lines {
            context.log_line(line);
        }
        self.log.extend(lines);
        self.log.drain(..self.log.len().saturating_sub(LOGGED_LINES));
    }

    pub fn draw_log(&self, list: &mut DrawList, window: &WindowStyle) {
        if !self.shows_debug {
            return;
        }
        let bottom = list.height - window.bottom.max(GLYPH_HEIGHT + 2);
        for (row, line) in (1..).zip(self.log.iter().rev()) {
            let y = bottom - row * GLYPH_HEIGHT;
            let line = printable(line, (list.width / GLYPH_WIDTH) as usize);
            list.fill(Rect::new(0, y, text_width(&line, 1) + 4, GLYPH_HEIGHT), Colour::BLACK.faded(0.8));
            list.text((2, y), Align::Left, 1, Colour::GOOD, &line);
        }
    }
}
