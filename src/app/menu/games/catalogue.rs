//! The list of games that the menu's pages share. Games load one per frame, so the window responds meanwhile.

use std::path::PathBuf;

use super::listing::GameListing;
use crate::app::screen::{AppContext, ClosedGame};
use crate::pack::MapChoice;

#[derive(Default)]
pub struct GameCatalogue {
    pub games: Vec<GameListing>,
    /// The index in `games` of the game that was selected last.
    pub current: usize,
    /// The mods that were active when `games` was filled.
    pub mods: Vec<PathBuf>,
}

impl GameCatalogue {
    pub fn find_games(&mut self, context: &AppContext) {
        self.mods = context.active_mods();
        self.games = match &context.exported {
            Some(bundle) => vec![GameListing::from_bundle(bundle, context)],
            None => {
                let names = context.installed_games(&self.mods);
                names.iter().map(|name| GameListing::new(name, self.mods.clone(), context)).collect()
            }
        };
        self.current = self.current.min(self.games.len().saturating_sub(1));
    }

    /// Selects the game that has just closed, and marks it to be reloaded so that its save and best result are fresh.
    pub fn select_closed_game(&mut self, closed: ClosedGame, context: &AppContext) {
        self.current = self.games.iter().position(|game| game.name == closed.name).unwrap_or(self.games.len());
        if self.current == self.games.len() {
            self.games.push(GameListing::new(&closed.name, context.active_mods(), context));
        }
        let game = &mut self.games[self.current];
        game.load_options.ruleset = closed.ruleset;
        if let Some(map) = closed.new_map {
            game.load_options = game.load_options.with_map(MapChoice::Path(map.to_string_lossy().into_owned()));
        }
        game.is_stale = true;
    }

    /// Loads one stale game, the current one first. Call it once per frame, so that input is handled between loads.
    /// When no game is stale, it goes on counting the solved levels of a large collection.
    pub fn load_next(&mut self, context: &mut AppContext) {
        let mut order = std::iter::once(self.current).chain(0..self.games.len());
        if let Some(index) = order.find(|&index| self.games.get(index).is_some_and(|game| game.is_stale)) {
            self.games[index].load(context);
        } else {
            self.games.iter_mut().flat_map(|game| &mut game.loaded).any(|loaded| loaded.read_level_records(context));
        }
    }

    /// The current game. It is loaded now if it is stale, since input may arrive before `load_next` reaches it.
    pub fn current_game(&mut self, context: &mut AppContext) -> &mut GameListing {
        let game = &mut self.games[self.current];
        if game.is_stale {
            game.load(context);
        }
        game
    }
}
