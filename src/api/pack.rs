//! A loaded pack, from which games are started.

use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use super::error::Error;
use super::game::Game;
use crate::game;
use crate::game::{CompiledGame, Output};
use crate::pack::Setup;
use crate::script::RuntimeOptions;
use crate::source::Report;
use crate::view::RenderAssets;
use crate::world::State;

/// A game's rules, settings and map, with its scripts compiled. It stays on its thread, so each thread loads its own.
pub struct Pack {
    compiled: CompiledGame,
    assets: Rc<OnceCell<RenderAssets>>,
}

impl Pack {
    pub(crate) fn new(compiled: CompiledGame) -> Pack {
        Pack { compiled, assets: Rc::default() }
    }

    /// Compiles the scripts of a setup that another thread has already loaded and checked.
    pub(crate) fn for_this_thread(setup: &Arc<Setup>, options: &RuntimeOptions) -> Result<Pack, Error> {
        let mut report = Report::default();
        let compiled = CompiledGame::unchecked(setup.clone(), options.clone(), &mut report);
        compiled.map(Pack::new).map_err(|_| Error::from_report(report))
    }

    /// Continues a game from `state`, which must come from a game with this pack's setup.
    pub(crate) fn resume(&self, state: State) -> Game {
        let inner = game::Game::resume(&self.compiled, state);
        Game { inner, printed: Vec::new(), assets: self.assets.clone() }
    }

    /// Starts a game. The same seed and actions always give the same game.
    pub fn start(&self, seed: u64) -> Result<Game, Error> {
        let Output { result, printed, .. } = game::Game::start(&self.compiled, seed);
        match result {
            Ok(inner) => Ok(Game { inner, printed, assets: self.assets.clone() }),
            Err(error) => {
                let mut error = Error::from_diagnostic(error);
                error.printed = printed;
                Err(error)
            }
        }
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Pack").field("ruleset", &self.compiled.setup.rules.name).finish_non_exhaustive()
    }
}
