//! What the menu shows of a game before it is played.

use std::sync::Arc;

use crate::app::screen::{AppContext, PREVIEW};
use crate::app::widgets::{ACCENT, RAISED};
use crate::game::Game;
use crate::pack::{Colour, Image, Images};
use crate::play::{Record, Results};
use crate::view::{DrawList, PanelLine, Rasteriser, Rect, RenderAssets, Scene};

/// The two go together, since a saved game may have another map, level or settings than a new one.
pub struct Preview {
    picture: Arc<Image>,
    pub record: Record,
    pub level: usize,
}

impl Preview {
    pub fn of(game: &Game, images: &Images, context: &mut AppContext) -> Preview {
        let (list, _) = Scene::still(game, &RenderAssets::new(game.setup(), images.clone())).draw();
        let record = Results::of(&context.store, &game.setup().rules).of_game(game.setup());
        Preview {
            picture: Arc::new(Rasteriser::default().paint(&list)),
            level: game.level(),
            record: context.warn_if_err(record).unwrap_or_default(),
        }
    }

    pub fn draw_picture(&self, list: &mut DrawList) {
        let width = f64::from(self.picture.width);
        let height = f64::from(self.picture.height);
        let scale = (f64::from(PREVIEW.width) / width).min(f64::from(PREVIEW.height) / height).min(1.0);
        let frame = Rect::around(PREVIEW.centre(), (width * scale) as i32, (height * scale) as i32);
        list.fill(frame.grown(3), RAISED);
        list.sprite(&self.picture, frame, Colour::WHITE);
    }

    pub fn best_line(&self) -> PanelLine {
        let best = self.record.best.as_ref().map_or("No best result yet".to_owned(), |best| format!("Best: {best}"));
        PanelLine::large(&best, ACCENT)
    }
}
