//! Saved games.

use std::sync::Arc;
use std::time::Duration;

use super::platform::{Platform, Store};
use super::playthrough::Play;
use super::recipe::Recipe;
use super::replay::Replay;
use super::store_entry::StoreEntry;
use crate::game::{CompiledGame, Game, InputLog};
use crate::pack::{Rules, Setup};
use crate::script::Deadline;
use crate::source::{Diagnostic, Report};

/// How long resuming may spend on rebuilding the history to rewind through.
const REBUILD_TIME: Duration = Duration::from_secs(1);

/// There is one for each ruleset and list of mods, so that no game can lose another's.
#[derive(Clone)]
pub struct SaveFile(StoreEntry);

impl SaveFile {
    pub fn of(store: &Arc<dyn Store>, rules: &Rules) -> SaveFile {
        let mods: Vec<&str> = rules.mods.iter().map(|stamp| stamp.name.as_str()).collect();
        SaveFile(StoreEntry::new(store, "saves", &rules.name, &mods.join("/")))
    }

    pub fn is_there(&self) -> bool {
        self.0.is_there()
    }

    pub fn read(&self) -> Result<Replay, Diagnostic> {
        Replay::from_text(&self.0.read("saved game")?, "saved game")
    }

    /// A failure is only a warning, since the game goes on.
    pub fn write(&self, saved: &Replay) -> Result<(), Diagnostic> {
        self.0.write(saved).map_err(|error| error.note("the game is not saved").into_warning())
    }

    /// Removes the saved game if it has this seed. With another, it is a game from a second window.
    pub fn discard(&self, seed: u64) {
        if self.read().is_ok_and(|saved| saved.seed == seed) {
            self.0.remove();
        }
    }

    /// Opens the saved game under these rules, with the recipe that reloads it. One that cannot be used is set aside.
    pub fn resume(&self, recipe: &Recipe, setup: &Setup) -> Result<(Recipe, Play), Diagnostic> {
        let OpenSave { saved, recipe, game } = self.open(recipe, setup).map_err(|error| self.0.set_aside(error))?;
        let rebuilt = rebuild_history(&saved, game.compiled()).filter(|play| play.game().hash() == game.hash());
        Ok((recipe, rebuilt.unwrap_or_else(|| Play::from_game(game, saved.seed, InputLog::default()))))
    }

    /// The saved game as it stands, only to be looked at.
    pub fn peek(&self, platform: &Platform, setup: &Setup) -> Option<Game> {
        self.open(&Recipe::new(platform.clone(), &setup.rules.name), setup).ok().map(|opened| opened.game)
    }

    fn open(&self, recipe: &Recipe, setup: &Setup) -> Result<OpenSave, Diagnostic> {
        let saved = self.read()?;
        let recipe = Recipe { choices: saved.choices(), ..recipe.clone() };
        let mut report = Report::default();
        let compiled = recipe.load_with(&setup.files, &setup.rules, &mut report);
        let cause = report.errors().next().map(|error| error.message.clone()).unwrap_or_default();
        match compiled.map_err(|_| cause).and_then(|compiled| restore(&saved, &compiled)) {
            Ok(game) => Ok(OpenSave { saved, recipe, game }),
            Err(cause) => Err(Diagnostic::error(format!("the saved game no longer fits the rules: {cause}"))),
        }
    }
}

struct OpenSave {
    saved: Replay,
    recipe: Recipe,
    game: Game,
}

fn restore(saved: &Replay, compiled: &CompiledGame) -> Result<Game, String> {
    let fit = saved.state.as_ref().ok_or("it holds no state")?.fit(compiled)?;
    if !fit.dropped.is_empty() {
        return Err(format!("they no longer have {}", Vec::from_iter(fit.dropped).join(", ")));
    }
    Ok(Game::resume(compiled, fit.state))
}

fn rebuild_history(saved: &Replay, compiled: &CompiledGame) -> Option<Play> {
    let mut play = saved.play_back(compiled).result.ok()?.into_play();
    let deadline = Deadline::after(REBUILD_TIME, &*compiled.options().gauges);
    while !deadline.has_passed() && play.redo().result.ok()? {}
    Some(play)
}
