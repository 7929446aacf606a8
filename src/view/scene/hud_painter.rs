//! Draws the items of a ruleset's `hud`: texts, icons, plots and logs.
//!
//! To add a type of item, follow the steps in `pack/display/hud.rs`. To add a placeholder such as `{best}`, add a
//! `TextPiece` in `pack/display/placeholders.rs`, and an arm to `RichTextPainter::format`.

use std::sync::Arc;

use super::rich_text::{RichTextPainter, TextPlacement};
use crate::game::Game;
use crate::pack::{
    Align, Colour, GLYPH_HEIGHT, GLYPH_WIDTH, HudContent, HudItem, HudLog, Image, Images, LINE_HEIGHT, Plot,
};
use crate::source::printable_lines;
use crate::view::board::DrawingScripts;
use crate::view::raster::{DrawList, Rect, text_width, wrap};
use crate::world::{Samples, Value};

const MAX_LOG_TEXT_CHARACTERS: usize = 1000;
/// The limit on how far a log can be scrolled back.
const MAX_LOG_LINES: usize = 2000;
const OLDER_TEXT_OPACITY: f64 = 0.6;

pub struct HudPainter<'a> {
    game: &'a Game,
    images: &'a Images,
    text: RichTextPainter<'a>,
    /// How many lines the player has scrolled the logs back.
    log_scroll: usize,
}

impl<'a> HudPainter<'a> {
    pub fn new(game: &'a Game, images: &'a Images, text: RichTextPainter<'a>, log_scroll: usize) -> HudPainter<'a> {
        HudPainter { game, images, text, log_scroll }
    }

    pub fn draw(&self, list: &mut DrawList, scripts: &mut DrawingScripts) {
        let presentation = &self.game.rules().presentation;
        // The state has one entry for each line of each plot, in the order of the HUD.
        let mut all_samples = self.game.state().samples.as_slice();
        for item in &presentation.hud {
            let colour = item.colour.unwrap_or(presentation.window.text);
            let HudItem { x, y, align, size, width, .. } = *item;
            let placement = TextPlacement { x, y, align, size, wrap_width: width };
            match &item.content {
                HudContent::Text(pieces) => self.text.draw(list, placement, colour, pieces),
                HudContent::Script(function) => {
                    let pieces = scripts.run(|scripts| scripts.call_for_hud_line(function));
                    self.text.draw(list, placement, colour, &pieces.unwrap_or_default());
                }
                HudContent::Plot(plot) => {
                    let samples = all_samples.split_off(..plot.lines.len()).unwrap_or_default();
                    draw_plot(list, item, plot, samples, colour);
                }
                HudContent::Log(log) => LogView::new(self.game, item, *log).draw(list, colour, self.log_scroll),
                HudContent::Icons { image, count, max_icons } => {
                    let count = self.text.format(count).parse().unwrap_or(0);
                    draw_icons(list, item, &self.images.get(*image).image, count, *max_icons, colour);
                }
            }
        }
    }
}

/// Draws an image `count` times, or once with a label such as `x500` if `count` is above `max`.
fn draw_icons(list: &mut DrawList, item: &HudItem, image: &Arc<Image>, count: i64, max: i64, colour: Colour) {
    let (icons, label) = if count > max { (1, format!("x{count}")) } else { (count.max(0) as i32, String::new()) };
    let width = item.width.unwrap_or(image.width);
    let height = (image.height * width / image.width).max(1);
    let x = item.align.start(item.x, icons * width + text_width(&label, item.size));
    for icon in 0..icons {
        list.sprite(image, Rect::new(x + icon * width, item.y, width, height), Colour::WHITE);
    }
    let y = item.y + (height - GLYPH_HEIGHT * item.size) / 2;
    list.text((x + width + 2, y), Align::Left, item.size, colour, &label);
}

/// Draws a plot. `samples` has one entry for each of its lines.
fn draw_plot(list: &mut DrawList, item: &HudItem, plot: &Plot, samples: &[Samples], colour: Colour) {
    let area = Rect::new(item.align.start(item.x, plot.width), item.y, plot.width, plot.height);
    let numbers = || samples.iter().flat_map(Samples::iter);
    let bottom = numbers().min().unwrap_or(0).min(0);
    let top = plot.max.unwrap_or_else(|| round_up(numbers().max().unwrap_or(0)));
    let y_of = |number: i64| {
        let fraction = (number.min(top) as f64 - bottom as f64) / (top as f64 - bottom as f64);
        area.y + (f64::from(area.height - 1) * (1.0 - fraction)).round() as i32
    };
    list.fill(area, Colour::BLACK.faded(0.35));
    list.outline(area.grown(1), colour.faded(0.4));
    list.text((area.x + 2, area.y + 1), Align::Left, 1, colour.faded(0.7), &top.to_string());
    for (line, samples) in plot.lines.iter().zip(samples) {
        let mut previous = None;
        for point in (area.x..).zip(samples.iter().map(y_of)) {
            list.line(previous.unwrap_or(point), point, line.colour);
            previous = Some(point);
        }
    }
}

/// Rounds up to 1, 2, 3, 4, 5, 6 or 8 followed by zeros, such as 300, so that a plot's scale seldom changes.
fn round_up(number: i64) -> i64 {
    let mut round_numbers =
        (0..=i64::MAX.ilog10()).flat_map(|zeros| [1, 2, 3, 4, 5, 6, 8].map(|digit| digit * 10_i64.pow(zeros)));
    round_numbers.find(|&round| round >= number).unwrap_or(i64::MAX)
}

/// A `log` item of the HUD, which shows the latest texts of a list variable.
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
        let width_to_edge = match item.align {
            Align::Left => window_width - item.x,
            Align::Centre => 2 * item.x.min(window_width - item.x),
            Align::Right => item.x,
        };
        let width = item.width.unwrap_or(width_to_edge - GLYPH_WIDTH);
        let height = log.lines as i32 * LINE_HEIGHT * item.size;
        let area = Rect::new(item.align.start(item.x, width), item.y, width, height);
        LogView { game, item, log, area }
    }

    /// How many lines the log shows at once.
    pub fn page_lines(&self) -> usize {
        self.log.lines
    }

    /// Limits a scroll position, in lines back from the newest, to what the log has.
    pub fn clamp_scroll(&self, lines: usize) -> usize {
        self.lines_newest_first().take(lines + self.page_lines()).count().saturating_sub(self.page_lines())
    }

    pub fn draw(&self, list: &mut DrawList, colour: Colour, scroll: usize) {
        let scroll = self.clamp_scroll(scroll);
        let shown: Vec<_> = self.lines_newest_first().skip(scroll).take(self.page_lines()).collect();
        for (row, (is_newest, line)) in (0..).zip(shown.iter().rev()) {
            let colour = if *is_newest { colour } else { colour.faded(OLDER_TEXT_OPACITY) };
            let y = self.area.y + row * LINE_HEIGHT * self.item.size;
            list.text((self.item.x, y), self.item.align, self.item.size, colour, line);
        }
        if scroll > 0 {
            let corner = (self.area.x + self.area.width, self.area.y + self.area.height - LINE_HEIGHT);
            list.text(corner, Align::Right, 1, self.game.rules().presentation.window.accent, &format!("↓{scroll}"));
        }
    }

    /// The wrapped lines, each with whether it belongs to the newest text of the list.
    fn lines_newest_first(&self) -> impl Iterator<Item = (bool, String)> {
        let items = match &self.game.state().values[self.log.variable] {
            Value::List(list) => &list.items[..],
            Value::Nothing => &[],
            single => std::slice::from_ref(single),
        };
        let lines_of = |(age, item): (usize, &Value)| {
            let text = printable_lines(&self.game.rules().format_value(item), MAX_LOG_TEXT_CHARACTERS);
            wrap(&text, self.area.width, self.item.size).into_iter().rev().map(move |line| (age == 0, line))
        };
        items.iter().rev().enumerate().flat_map(lines_of).take(MAX_LOG_LINES)
    }
}
