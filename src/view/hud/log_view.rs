//! A HUD item that shows the latest texts of a list.

use crate::game::Game;
use crate::pack::{Align, Colour, GLYPH_WIDTH, HudItem, HudLog, LINE_HEIGHT};
use crate::source::printable_lines;
use crate::view::draw::{DrawList, Rect, wrap};
use crate::world::Value;

const MAX_CHARACTERS: usize = 1000;
/// How far back it can be scrolled.
const MAX_LINES: usize = 2000;
const OPACITY_OF_OLDER: f64 = 0.6;

pub struct LogView<'a> {
    game: &'a Game,
    item: &'a HudItem,
    log: HudLog,
    pub area: Rect,
}

impl<'a> LogView<'a> {
    pub fn all(game: &'a Game) -> impl Iterator<Item = LogView<'a>> {
        game.rules().presentation.hud.iter().filter_map(move |item| Some(LogView::new(game, item, item.log()?)))
    }

    pub fn new(game: &'a Game, item: &'a HudItem, log: HudLog) -> LogView<'a> {
        let window_width = game.rules().presentation.window.width;
        let to_the_edge = match item.align {
            Align::Left => window_width - item.x,
            Align::Centre => 2 * item.x.min(window_width - item.x),
            Align::Right => item.x,
        };
        let width = item.width.unwrap_or(to_the_edge - GLYPH_WIDTH);
        let area =
            Rect::new(item.align.start(item.x, width), item.y, width, log.lines as i32 * LINE_HEIGHT * item.size);
        LogView { game, item, log, area }
    }

    /// How many lines it shows at once.
    pub fn page(&self) -> usize {
        self.log.lines
    }

    /// `lines` back from its end, or as far as it goes.
    pub fn limit_scroll(&self, lines: usize) -> usize {
        self.lines_from_the_end().take(lines + self.page()).count().saturating_sub(self.page())
    }

    pub fn draw(&self, list: &mut DrawList, colour: Colour, scroll: usize) {
        let scroll = self.limit_scroll(scroll);
        let shown: Vec<_> = self.lines_from_the_end().skip(scroll).take(self.page()).collect();
        for (row, (is_newest, line)) in (0..).zip(shown.iter().rev()) {
            let colour = if *is_newest { colour } else { colour.faded(OPACITY_OF_OLDER) };
            let y = self.area.y + row * LINE_HEIGHT * self.item.size;
            list.text((self.item.x, y), self.item.align, self.item.size, colour, line);
        }
        if scroll > 0 {
            let corner = (self.area.x + self.area.width, self.area.y + self.area.height - LINE_HEIGHT);
            list.text(corner, Align::Right, 1, self.game.rules().presentation.window.accent, &format!("↓{scroll}"));
        }
    }

    /// Each with whether it belongs to the newest item.
    fn lines_from_the_end(&self) -> impl Iterator<Item = (bool, String)> {
        let items = match &self.game.state().values[self.log.variable] {
            Value::List(list) => &list.items[..],
            Value::Nothing => &[],
            single => std::slice::from_ref(single),
        };
        let lines_of = |(age, item): (usize, &Value)| {
            let text = printable_lines(&self.game.rules().show(item), MAX_CHARACTERS);
            wrap(&text, self.area.width, self.item.size).into_iter().rev().map(move |line| (age == 0, line))
        };
        items.iter().rev().enumerate().flat_map(lines_of).take(MAX_LINES)
    }
}
