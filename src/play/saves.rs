//! The saved games of one ruleset and list of mods: the latest, and every earlier one that it replaced.
//!
//! A window says which save it means to replace. Any other save that is in the way becomes an earlier game, so neither
//! a new game nor a second window can lose one.

use std::cmp::Reverse;
use std::sync::Arc;

use super::platform::{SAVES_FOLDER, Store};
use super::playthrough::Play;
use super::recipe::Recipe;
use super::saved_game::SavedGame;
use super::store_entry::{Fingerprint, StoreEntry};
use crate::pack::{Rules, Setup};
use crate::source::{Diagnostic, Report};

#[derive(Clone)]
pub struct Saves {
    store: Arc<dyn Store>,
    latest: StoreEntry,
}

/// Its file is named after both, as in `12-00f3a9c04d1b77e2.json`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct EarlierGame {
    /// Later ones have higher numbers.
    pub number: u64,
    pub fingerprint: Fingerprint,
}

/// A saved game that has been taken up again.
pub struct Resumed {
    /// With the game's own settings and map.
    pub recipe: Recipe,
    pub play: Play,
    pub origin: SaveOrigin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SaveOrigin {
    pub fingerprint: Fingerprint,
    pub restarted_from: Option<Fingerprint>,
}

enum Unusable {
    Damaged(Diagnostic),
    /// With the cause. It may fit again when the rules are changed back.
    Misfit(String, Fingerprint),
}

impl Saves {
    pub fn of(store: &Arc<dyn Store>, rules: &Rules) -> Saves {
        let mods: Vec<&str> = rules.mods.iter().map(|stamp| stamp.name.as_str()).collect();
        Saves {
            store: store.clone(),
            latest: StoreEntry::new(store, SAVES_FOLDER, &rules.stored_name, &mods.join("/")),
        }
    }

    pub fn has_latest(&self) -> bool {
        self.latest.is_there()
    }

    /// Newest first.
    pub fn earlier(&self) -> Vec<EarlierGame> {
        let named = |file: String| {
            let (number, fingerprint) = file.strip_suffix(".json")?.split_once('-')?;
            Some(EarlierGame { number: number.parse().ok()?, fingerprint: fingerprint.to_owned().try_into().ok()? })
        };
        let mut games: Vec<_> = self.store.list(&self.earlier_folder()).into_iter().filter_map(named).collect();
        games.sort_by_key(|game| Reverse(game.number));
        games
    }

    /// Makes `saved` the latest, in place of `replaced` wherever that now is.
    pub fn write(&self, saved: &SavedGame, replaced: Option<Fingerprint>) -> Result<Fingerprint, Diagnostic> {
        let text = self.latest.encode(saved)?;
        let _lock = self.store.lock();
        self.replace(&text, replaced)
    }

    /// Like `write`, unless another window has played on from `replaced`. Then it gives `None`.
    pub fn write_unless_outdated(
        &self,
        saved: &SavedGame,
        replaced: Fingerprint,
    ) -> Result<Option<Fingerprint>, Diagnostic> {
        let text = self.latest.encode(saved)?;
        let _lock = self.store.lock();
        if self.find(replaced).is_none() {
            return Ok(None);
        }
        self.replace(&text, Some(replaced)).map(Some)
    }

    /// The order of the steps leaves every game in some file, wherever a kill comes between them.
    fn replace(&self, text: &str, replaced: Option<Fingerprint>) -> Result<Fingerprint, Diagnostic> {
        let old = replaced.and_then(|replaced| self.find(replaced));
        if old.as_ref() != Some(&self.latest) {
            self.copy_latest_to_earlier()?;
        }
        self.latest.write(text)?;
        if let Some(old) = old.filter(|old| *old != self.latest) {
            old.remove();
        }
        Ok(Fingerprint::of(text))
    }

    fn copy_latest_to_earlier(&self) -> Result<(), Diagnostic> {
        if !self.latest.is_there() {
            return Ok(());
        }
        let Ok(file) = self.latest.read(SavedGame::NOUN) else { return self.latest.make_room() };
        let fingerprint = Fingerprint::of(&file.text);
        let number = self.earlier().first().map_or(1, |newest| newest.number.saturating_add(1));
        self.entry_of(EarlierGame { number, fingerprint }).write(&file.text)
    }

    pub fn remove(&self, fingerprint: Fingerprint) {
        let _lock = self.store.lock();
        if let Some(entry) = self.find(fingerprint) {
            entry.remove();
        }
    }

    pub fn remove_earlier(&self, game: EarlierGame) {
        self.entry_of(game).delete();
    }

    pub fn read(&self, fingerprint: Fingerprint) -> Option<SavedGame> {
        SavedGame::from_text(&self.find(fingerprint)?.read(SavedGame::NOUN).ok()?).ok()
    }

    /// Takes up an earlier game or else the latest, under the rules of `setup`.
    /// A damaged one is set aside, and one that no longer fits the rules becomes an earlier game.
    pub fn resume(&self, which: Option<EarlierGame>, recipe: &Recipe, setup: &Setup) -> Result<Resumed, Diagnostic> {
        self.open(which, recipe, setup).map_err(|unusable| match unusable {
            Unusable::Damaged(fault) => self.entry_or_latest(which).set_aside(fault),
            Unusable::Misfit(cause, fingerprint) => {
                let _lock = self.store.lock();
                if self.is_latest(fingerprint) && self.copy_latest_to_earlier().is_ok() {
                    self.latest.remove();
                }
                misfit(&cause).note("it is kept under `Earlier games` in the menu")
            }
        })
    }

    /// Like `resume`, but moves no file.
    pub fn peek(&self, which: Option<EarlierGame>, recipe: &Recipe, setup: &Setup) -> Result<Play, Diagnostic> {
        match self.open(which, recipe, setup) {
            Ok(resumed) => Ok(resumed.play),
            Err(Unusable::Damaged(fault)) => Err(fault),
            Err(Unusable::Misfit(cause, _)) => Err(misfit(&cause)),
        }
    }

    fn open(&self, which: Option<EarlierGame>, recipe: &Recipe, setup: &Setup) -> Result<Resumed, Unusable> {
        let file = self.entry_or_latest(which).read(SavedGame::NOUN).map_err(Unusable::Damaged)?;
        let saved = SavedGame::from_text(&file).map_err(Unusable::Damaged)?;
        let fingerprint = which.map_or_else(|| Fingerprint::of(&file.text), |game| game.fingerprint);
        let recipe = Recipe { choices: saved.choices(), ..recipe.clone() };
        let mut report = Report::default();
        let play = match recipe.load_with(&setup.files, &setup.rules, &mut report) {
            Ok(compiled) => saved.resume(&compiled),
            Err(_) => Err(report.errors().next().map(|error| error.message.clone()).unwrap_or_default()),
        };
        let play = play.map_err(|cause| Unusable::Misfit(cause, fingerprint))?;
        Ok(Resumed { recipe, play, origin: SaveOrigin { fingerprint, restarted_from: saved.restarted_from } })
    }

    fn find(&self, fingerprint: Fingerprint) -> Option<StoreEntry> {
        if self.is_latest(fingerprint) {
            return Some(self.latest.clone());
        }
        self.earlier().into_iter().find(|game| game.fingerprint == fingerprint).map(|game| self.entry_of(game))
    }

    fn is_latest(&self, fingerprint: Fingerprint) -> bool {
        self.latest.read(SavedGame::NOUN).is_ok_and(|file| Fingerprint::of(&file.text) == fingerprint)
    }

    fn earlier_folder(&self) -> String {
        format!("{}.earlier", self.latest.stem())
    }

    fn entry_of(&self, game: EarlierGame) -> StoreEntry {
        StoreEntry::at(&self.store, format!("{}/{}-{}", self.earlier_folder(), game.number, game.fingerprint))
    }

    fn entry_or_latest(&self, which: Option<EarlierGame>) -> StoreEntry {
        which.map_or_else(|| self.latest.clone(), |game| self.entry_of(game))
    }
}

fn misfit(cause: &str) -> Diagnostic {
    Diagnostic::warning(format!("the saved game no longer fits the rules: {cause}"))
}
