//! Draws the HUD that a ruleset describes.

use super::board::Pose;
use super::list::{DrawList, GLYPH_HEIGHT, Rect, text_width};
use super::scene::{DrawingScripts, Scene};
use crate::pack::{Align, Colour, HudContent, HudItem, Piece};
use crate::source::printable;
use crate::world::{PIXELS_PER_CELL, Presence};

const ICON_WIDTH: i32 = 22;

impl Scene<'_> {
    pub(super) fn draw_hud(&self, list: &mut DrawList, scripts: &mut DrawingScripts) {
        let rules = self.game.rules();
        for item in &rules.presentation.hud {
            let colour = item.colour.unwrap_or(rules.presentation.window.text);
            match &item.content {
                HudContent::Text(pieces) => self.draw_pieces(list, item, colour, pieces),
                HudContent::Script(function) => {
                    let pieces = scripts
                        .run(|onlooker| onlooker.ask(&function.name, None, |text| rules.vocabulary().parse(text)));
                    self.draw_pieces(list, item, colour, &pieces.unwrap_or_default());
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
                    self.draw_look(list, look, pose);
                }
            } else if !word.is_empty() {
                list.text((x, item.y), Align::Left, item.size, colour, word);
            }
            x += width((piece, word));
        }
    }

    fn spell(&self, piece: &Piece) -> String {
        let setup = self.game.setup();
        let state = self.game.state();
        let text = match *piece {
            Piece::Text(ref text) => text.clone(),
            Piece::Variable(variable) => setup.rules.show(&state.values[variable]),
            Piece::EntityVariable(kinds, variable) => {
                let first = self
                    .game
                    .world()
                    .entities_of(kinds, Presence::OnBoard)
                    .next()
                    .and_then(|entity| self.game.world().slot_of(entity.key));
                first.map_or("-".to_owned(), |slot| setup.rules.show(&state.values_of(slot)[variable]))
            }
            Piece::Setting(setting) => setup.settings[setting].value.to_string(),
            Piece::Count(kinds) => self.game.world().count(kinds).to_string(),
            Piece::Icon(_) => String::new(),
            Piece::Tick => state.tick.to_string(),
            Piece::Levels => setup.levels().to_string(),
            Piece::LevelTitle => setup.map.as_ref().map(|map| printable(&map.title, 24)).unwrap_or_default(),
        };
        printable(&text, 400)
    }
}
