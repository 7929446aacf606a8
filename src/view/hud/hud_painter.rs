//! Draws the HUD that a ruleset describes.

use super::log_view::LogView;
use super::plot::draw_plot;
use crate::game::value_of;
use crate::pack::{Align, Colour, GLYPH_HEIGHT, GLYPH_WIDTH, HudContent, LINE_HEIGHT, Look, TextPiece};
use crate::source::printable_lines;
use crate::view::board::Pose;
use crate::view::draw::{DrawList, Rect, text_width, wrap};
use crate::view::scene::{DrawingScripts, Scene};
use crate::world::PIXELS_PER_CELL;

const ICON_WIDTH: i32 = 22;
/// Keeps an icon's place in text.
const ICON: char = '\u{fffc}';
/// Of one placeholder's value.
const MAX_CHARACTERS: usize = 1024;

/// Where and how large a text is drawn.
#[derive(Clone, Copy)]
pub struct TextPlace {
    pub x: i32,
    pub y: i32,
    pub align: Align,
    pub size: i32,
    /// In pixels, where it wraps.
    pub width: Option<i32>,
}

impl Scene<'_> {
    pub fn draw_hud(&self, list: &mut DrawList, scripts: &mut DrawingScripts) {
        let rules = self.game.rules();
        let mut samples = self.game.state().samples.as_slice();
        for item in &rules.presentation.hud {
            let colour = item.colour.unwrap_or(rules.presentation.window.text);
            let place = TextPlace { x: item.x, y: item.y, align: item.align, size: item.size, width: item.width };
            match &item.content {
                HudContent::Text(pieces) => self.draw_pieces(list, place, colour, pieces),
                HudContent::Script(function) => {
                    let pieces = scripts.run(|read_only_scripts| read_only_scripts.ask_for_line(function));
                    self.draw_pieces(list, place, colour, &pieces.unwrap_or_default());
                }
                HudContent::Plot(plot) => {
                    let own = samples.split_off(..plot.lines.len()).unwrap_or_default();
                    let area = Rect::new(item.align.start(item.x, plot.width), item.y, plot.width, plot.height);
                    draw_plot(list, plot, own, area, colour);
                }
                HudContent::Log(log) => LogView::new(self.game, item, *log).draw(list, colour, self.log_scroll),
                HudContent::Icons { image, count, most } => {
                    let image = &self.render_assets.images.get(*image).image;
                    let count = self.spell(count).parse::<i64>().unwrap_or(0);
                    let (icons, label) =
                        if count > *most { (1, format!("x{count}")) } else { (count.max(0) as i32, String::new()) };
                    let width = item.width.unwrap_or(image.width);
                    let height = (image.height * width / image.width).max(1);
                    let x = item.align.start(item.x, icons * width + text_width(&label, item.size));
                    for icon in 0..icons {
                        list.sprite(image, Rect::new(x + icon * width, item.y, width, height), Colour::WHITE);
                    }
                    let y = item.y + (height - GLYPH_HEIGHT * item.size) / 2;
                    list.text((x + width + 2, y), Align::Left, item.size, colour, &label);
                }
            }
        }
    }

    /// The text, with `ICON` in the place of each of the looks.
    fn compose(&self, pieces: &[TextPiece]) -> (String, Vec<Option<&Look>>) {
        let mut icons = Vec::new();
        let mut text = String::new();
        for piece in pieces {
            match piece {
                TextPiece::Icon(kind) => {
                    icons.push(self.game.rules().kinds[*kind].look.as_ref());
                    text.push(ICON);
                }
                _ => text += &self.spell(piece).replace(ICON, " "),
            }
        }
        (text, icons)
    }

    /// Its width and height, unless it wraps.
    pub fn size_of_text(&self, pieces: &[TextPiece], size: i32) -> (i32, i32) {
        let (text, _) = self.compose(pieces);
        let width = text.split('\n').map(|line| width_with_icons(line, size)).max().unwrap_or(0);
        (width, text.split('\n').count() as i32 * LINE_HEIGHT * size)
    }

    pub fn draw_pieces(&self, list: &mut DrawList, place: TextPlace, colour: Colour, pieces: &[TextPiece]) {
        let size = place.size;
        let (text, icons) = self.compose(pieces);
        // Wrapping takes an icon for one character.
        let wider_icons = icons.len() as i32 * (ICON_WIDTH - GLYPH_WIDTH * size).max(0);
        let lines = match place.width {
            Some(width) => wrap(&text, (width - wider_icons).max(width / 2), size),
            None => text.split('\n').map(str::to_owned).collect(),
        };
        let mut icons = icons.into_iter();
        let tops = (place.y..list.height).step_by((LINE_HEIGHT * size) as usize);
        for (y, line) in tops.zip(&lines) {
            let mut x = place.align.start(place.x, width_with_icons(line, size));
            for (at, words) in line.split(ICON).enumerate() {
                if at > 0 {
                    self.draw_icon(list, icons.next().flatten(), (x, y + GLYPH_HEIGHT * size / 2));
                    x += ICON_WIDTH;
                }
                if !words.is_empty() {
                    list.text((x, y), Align::Left, size, colour, words);
                }
                x += text_width(words, size);
            }
        }
    }

    fn draw_icon(&self, list: &mut DrawList, look: Option<&Look>, (left, middle): (i32, i32)) {
        if let Some(look) = look {
            // An icon reads no variables, and so cannot fail.
            _ = self.draw_look(list, look, Pose::at((left + ICON_WIDTH / 2, middle), PIXELS_PER_CELL.into()));
        }
    }

    fn spell(&self, piece: &TextPiece) -> String {
        let text = match piece {
            TextPiece::Best => self.records.best_in_words(self.present),
            TextPiece::Rounds(outcome) => Some(self.records.rounds_that_were(*outcome, self.present).to_string()),
            _ => value_of(piece, self.game.setup(), self.game.world()).map(|value| self.game.rules().show(&value)),
        };
        text.map_or("-".to_owned(), |text| printable_lines(&text, MAX_CHARACTERS))
    }
}

fn width_with_icons(line: &str, size: i32) -> i32 {
    let words: i32 = line.split(ICON).map(|words| text_width(words, size)).sum();
    words + line.matches(ICON).count() as i32 * ICON_WIDTH
}
