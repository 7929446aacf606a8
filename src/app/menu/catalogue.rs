//! The games that the menu's pages share.

use std::path::PathBuf;

use super::listing::GameListing;
use crate::app::screen::{AppContext, LeftGame};
use crate::pack::PackFiles;
use crate::play::LoadOptions;
use crate::source::Report;
use crate::view::DrawList;

const MAX_GAMES: usize = 256;

#[derive(Default)]
pub struct Library {
    pub games: Vec<GameListing>,
    /// The place in `games` of the one that was last selected.
    pub current: usize,
    /// Those that were in force when the games were found.
    pub mods: Vec<PathBuf>,
}

impl Library {
    pub fn find_games(&mut self, context: &AppContext) {
        self.mods = context.mods_in_force();
        self.games = match &context.exported {
            Some(bundle) => vec![GameListing::of_bundle(bundle, context)],
            None => installed_games(&self.mods, context),
        };
        self.current = self.current.min(self.games.len().saturating_sub(1));
    }

    /// Makes the game that was just left the current one, and has its save and best result looked at again.
    pub fn come_back_from(&mut self, left: LeftGame, context: &AppContext) {
        self.current = self.games.iter().position(|game| game.name == left.name).unwrap_or(self.games.len());
        if self.current == self.games.len() {
            self.games.push(GameListing::new(&left.name, context.mods_in_force(), context));
        }
        let game = &mut self.games[self.current];
        game.load_options.ruleset = left.ruleset;
        if let Some(map) = left.new_map {
            game.choose_own_map(&map);
        }
        game.is_stale = true;
    }

    /// Loads one game, the current one first. One in each frame keeps a slow pack from holding up the others.
    pub fn load_next(&mut self, context: &mut AppContext) {
        let mut order = std::iter::once(self.current).chain(0..self.games.len());
        if let Some(at) = order.find(|&at| self.games.get(at).is_some_and(|game| game.is_stale)) {
            self.games[at].load(context);
        }
    }

    /// Lets a page show the games' titles in their own scripts.
    pub fn lend_fonts(&self, page: &mut DrawList) {
        for loaded in self.games.iter().filter_map(|game| game.loaded.as_ref()) {
            page.add_typefaces(&loaded.images.font.typefaces);
        }
    }

    pub fn current_load_options(&self) -> Option<LoadOptions> {
        self.games.get(self.current).map(|game| game.load_options.clone())
    }

    /// Loaded, since a key may come before its turn in `load_next`.
    pub fn current_game(&mut self, context: &mut AppContext) -> &mut GameListing {
        let game = &mut self.games[self.current];
        if game.is_stale {
            game.load(context);
        }
        game
    }
}

fn installed_games(mods: &[PathBuf], context: &AppContext) -> Vec<GameListing> {
    // If the host's own mods do not fit together, every game is listed with that error.
    let open = |mods: &[PathBuf]| PackFiles::open(&*context.platform.user_files, None, mods, &mut Report::default());
    let files = open(mods).or_else(|_| open(&[])).unwrap_or_else(|_| PackFiles::bundled());
    let names = files.rulesets_in_order().into_iter().take(MAX_GAMES);
    names.map(|name| GameListing::new(&name, mods.to_vec(), context)).collect()
}
