//! Draws the HUD that a ruleset describes.

use super::board::Pose;
use super::list::text_width;
use super::{DrawList, GLYPH_HEIGHT, Rect, Scene, note_fault};
use crate::pack::{Align, Colour, Diagnostic, HudContent, HudItem, Piece};
use crate::script::Call;
use crate::world::{PIXELS_PER_CELL, Presence};

const ICON_WIDTH: i32 = 22;

impl Scene<'_> {
    pub(super) fn draw_hud(&self, list: &mut DrawList, fault: &mut Option<Diagnostic>) {
        let rules = &self.runtime.setup.rules;
        for item in &rules.presentation.hud {
            let colour = item.colour.unwrap_or(rules.presentation.window.text);
            match &item.content {
                HudContent::Text(pieces) => self.draw_pieces(list, item, colour, pieces),
                HudContent::Script(function) => {
                    let ask = || {
                        self.runtime
                            .ask(self.world, Call::new(&function.name, None), |text| rules.vocabulary().parse(text))
                    };
                    self.draw_pieces(list, item, colour, &note_fault(fault, ask).flatten().unwrap_or_default());
                }
                HudContent::Icons { image, count, most } => {
                    let (image, count) = (self.images.get(*image), self.spell(count).parse::<i64>().unwrap_or(0));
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
                self.runtime.setup.rules.kinds[*kind].look.iter().for_each(|look| self.draw_look(list, look, pose));
            } else if !word.is_empty() {
                list.text((x, item.y), Align::Left, item.size, colour, word);
            }
            x += width((piece, word));
        }
    }

    fn spell(&self, piece: &Piece) -> String {
        let (setup, state) = (&self.runtime.setup, self.world.state());
        let text = match *piece {
            Piece::Text(ref text) => text.clone(),
            Piece::Variable(variable) => setup.rules.show(&state.values[variable]),
            Piece::EntityVariable(kinds, variable) => {
                let first = self
                    .world
                    .entities_of(kinds, Presence::OnBoard)
                    .next()
                    .and_then(|entity| self.world.slot_of(entity.key));
                first.map_or("-".to_owned(), |slot| setup.rules.show(&state.values_of(slot)[variable]))
            }
            Piece::Setting(setting) => setup.settings[setting].0.to_string(),
            Piece::Count(kinds) => self.world.count(kinds).to_string(),
            Piece::Icon(_) => String::new(),
            Piece::Tick => state.tick.to_string(),
            Piece::Levels => setup.levels().to_string(),
            Piece::LevelTitle => {
                setup.map.as_ref().map(|map| crate::pack::printable(&map.title, 24)).unwrap_or_default()
            }
        };
        crate::pack::printable(&text, 400)
    }
}
