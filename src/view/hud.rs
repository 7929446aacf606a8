//! Draws the HUD that a ruleset describes.

use super::list::{DrawList, GLYPH_HEIGHT, Rect, text_width};
use super::looks::Pose;
use super::plot::draw_plot;
use super::scene::{DrawingScripts, Scene};
use crate::game::value_of;
use crate::pack::{Align, Colour, HudContent, HudItem, Piece};
use crate::source::printable;
use crate::world::PIXELS_PER_CELL;

const ICON_WIDTH: i32 = 22;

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
                HudContent::Icons { image, count, most } => {
                    let image = self.images.get(*image);
                    let count = self.spell(count).parse::<i64>().unwrap_or(0);
                    let (icons, label) =
                        if count > *most { (1, format!("x{count}")) } else { (count.max(0) as i32, String::new()) };
                    let x = item.align.start(item.x, icons * image.width + text_width(&label, item.size));
                    for icon in 0..icons {
                        list.sprite(
                            image,
                            Rect::new(x + icon * image.width, item.y, image.width, image.height),
                            Colour::WHITE,
                        );
                    }
                    let y = item.y + (image.height - GLYPH_HEIGHT * item.size) / 2;
                    list.text((x + image.width + 2, y), Align::Left, item.size, colour, &label);
                }
            }
        }
    }

    fn draw_pieces(&self, list: &mut DrawList, item: &HudItem, colour: Colour, pieces: &[Piece]) {
        let words: Vec<String> = pieces.iter().map(|piece| self.spell(piece)).collect();
        let width = |(piece, word): (&Piece, &String)| {
            if let Piece::Icon(_) = piece { ICON_WIDTH } else { text_width(word, item.size) }
        };
        let mut x = item.align.start(item.x, pieces.iter().zip(&words).map(width).sum());
        for (piece, word) in pieces.iter().zip(&words) {
            if let Piece::Icon(kind) = piece {
                let pose =
                    Pose::at((x + ICON_WIDTH / 2, item.y + GLYPH_HEIGHT * item.size / 2), PIXELS_PER_CELL.into());
                if let Some(look) = &self.game.rules().kinds[*kind].look {
                    // An icon reads no variables, and so cannot fail.
                    _ = self.draw_look(list, look, pose);
                }
            } else if !word.is_empty() {
                list.text((x, item.y), Align::Left, item.size, colour, word);
            }
            x += width((piece, word));
        }
    }

    fn spell(&self, piece: &Piece) -> String {
        let value = value_of(piece, self.game.setup(), self.game.world());
        value.map_or("-".to_owned(), |value| printable(&self.game.rules().show(&value), 400))
    }
}
