//! Draws the HUD that a ruleset describes.

use super::list::{DrawList, Rect, text_width, wrap};
use super::log::LogView;
use super::looks::Pose;
use super::plot::draw_plot;
use super::scene::{DrawingScripts, Scene};
use crate::game::value_of;
use crate::pack::{Align, Colour, GLYPH_HEIGHT, GLYPH_WIDTH, HudContent, HudItem, LINE_HEIGHT, Look, Piece};
use crate::source::printable_lines;
use crate::world::PIXELS_PER_CELL;

const ICON_WIDTH: i32 = 22;
/// Keeps an icon's place in text.
const ICON: char = '\u{fffc}';
/// Of one placeholder's value.
const MOST_CHARACTERS: usize = 1024;

impl Scene<'_> {
    pub(super) fn draw_hud(&self, list: &mut DrawList, scripts: &mut DrawingScripts) {
        let rules = self.game.rules();
        let mut samples = self.game.state().samples.as_slice();
        for item in &rules.presentation.hud {
            let colour = item.colour.unwrap_or(rules.presentation.window.text);
            match &item.content {
                HudContent::Text(pieces) => self.draw_pieces(list, item, colour, pieces),
                HudContent::Script(function) => {
                    let pieces = scripts
                        .run(|onlooker| onlooker.ask(&function.name, None, |text| rules.vocabulary().parse(text)));
                    self.draw_pieces(list, item, colour, &pieces.unwrap_or_default());
                }
                HudContent::Plot(plot) => {
                    let own = samples.split_off(..plot.lines.len()).unwrap_or_default();
                    let area = Rect::new(item.align.start(item.x, plot.width), item.y, plot.width, plot.height);
                    draw_plot(list, plot, own, area, colour);
                }
                HudContent::Log(log) => LogView::new(self.game, item, *log).draw(list, colour, self.log_scroll),
                HudContent::Icons { image, count, most } => {
                    let image = &self.scenery.images.get(*image).image;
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

    fn draw_pieces(&self, list: &mut DrawList, item: &HudItem, colour: Colour, pieces: &[Piece]) {
        let kinds = &self.game.rules().kinds;
        let mut icons = Vec::new();
        let mut text = String::new();
        for piece in pieces {
            match piece {
                Piece::Icon(kind) => {
                    icons.push(&kinds[*kind].look);
                    text.push(ICON);
                }
                _ => text += &self.spell(piece).replace(ICON, " "),
            }
        }
        // Wrapping takes an icon for one character.
        let wider_icons = icons.len() as i32 * (ICON_WIDTH - GLYPH_WIDTH * item.size).max(0);
        let lines = match item.width {
            Some(width) => wrap(&text, (width - wider_icons).max(width / 2), item.size),
            None => text.split('\n').map(str::to_owned).collect(),
        };
        let mut icons = icons.into_iter();
        let tops = (item.y..list.height).step_by((LINE_HEIGHT * item.size) as usize);
        for (y, line) in tops.zip(&lines) {
            let width_of_words: i32 = line.split(ICON).map(|words| text_width(words, item.size)).sum();
            let mut x = item.align.start(item.x, width_of_words + line.matches(ICON).count() as i32 * ICON_WIDTH);
            for (at, words) in line.split(ICON).enumerate() {
                if at > 0 {
                    self.draw_icon(list, icons.next().and_then(Option::as_ref), (x, y + GLYPH_HEIGHT * item.size / 2));
                    x += ICON_WIDTH;
                }
                if !words.is_empty() {
                    list.text((x, y), Align::Left, item.size, colour, words);
                }
                x += text_width(words, item.size);
            }
        }
    }

    fn draw_icon(&self, list: &mut DrawList, look: Option<&Look>, (left, middle): (i32, i32)) {
        if let Some(look) = look {
            // An icon reads no variables, and so cannot fail.
            _ = self.draw_look(list, look, Pose::at((left + ICON_WIDTH / 2, middle), PIXELS_PER_CELL.into()));
        }
    }

    fn spell(&self, piece: &Piece) -> String {
        let value = value_of(piece, self.game.setup(), self.game.world());
        value.map_or("-".to_owned(), |value| printable_lines(&self.game.rules().show(&value), MOST_CHARACTERS))
    }
}
