//! The picture and the best result that the menu shows beside a game.

use std::rc::Rc;

use super::listing::GameListing;
use super::option_rows::OptionRow;
use crate::app::page::{BoardPicture, Overview, Picture};
use crate::app::screen::AppContext;
use crate::app::widgets::ACCENT;
use crate::game::Game;
use crate::pack::Images;
use crate::play::{Results, ScoreTable};
use crate::view::{PanelLine, RenderAssets};

/// A game's picture, with the best result for its options. A saved game and a new game each have one, because their
/// maps, levels or settings may differ.
pub struct Preview {
    picture: Rc<BoardPicture>,
    pub scores: ScoreTable,
    /// Whether the game can have scores at all.
    pub may_have_results: bool,
    pub level: usize,
}

impl Preview {
    pub fn new(game: &Game, images: &Images, context: &mut AppContext) -> Preview {
        let assets = RenderAssets::new(game.setup(), images.clone());
        let scores = Results::of(&context.store, &game.setup().rules).of_game(game.setup());
        Preview {
            picture: Rc::new(BoardPicture::new(game, assets)),
            level: game.level(),
            scores: context.warn_if_err(scores).unwrap_or_default(),
            may_have_results: game.compiled().may_have_results(),
        }
    }

    /// The picture, with the best result under it.
    pub fn overview(&self) -> Overview {
        let best = self.scores.best().map_or("No best result yet".to_owned(), |best| format!("Best: {best}"));
        let lines = if self.may_have_results { vec![PanelLine::large(&best, ACCENT)] } else { Vec::new() };
        Overview { picture: Picture::Board(self.picture.clone()), lines, shaper: None }
    }
}

/// The picture and best result of the game that `row` would start.
pub fn game_overview(game: &GameListing, row: OptionRow) -> Overview {
    let overview = match &game.loaded {
        Some(loaded) if row == OptionRow::Continue => loaded.current_preview().overview(),
        Some(loaded) => loaded.new_game_preview.overview(),
        None => Overview::default(),
    };
    // The result would be for the last options that loaded, and not for the chosen ones.
    let lines = if game.is_broken() { Vec::new() } else { overview.lines };
    Overview { picture: overview.picture, lines, shaper: game.shaper() }
}
