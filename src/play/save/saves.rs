//! The saved games of one ruleset and list of mods: the latest, and every earlier one that it replaced.
//!
//! A window says which save it means to replace. Any other save that is in the way becomes an earlier game, so neither
//! a new game nor a second window can lose one.

use std::sync::Arc;

use super::earlier_games::{EarlierGame, EarlierGames};
use super::level_update::{OpenedGame, open_saved_game};
use super::migration::{compacted, move_into};
use super::saved_game::SavedGame;
use super::shared_maps::EncodedFile;
use super::write_batch::WriteBatch;
use crate::pack::{Rules, Setup};
use crate::play::load::LoadOptions;
use crate::play::store::{Fingerprint, SAVES_FOLDER, Store, StoreEntry, Timestamp};
use crate::source::{Diagnostic, TextFile};

#[derive(Clone)]
pub struct Saves {
    store: Arc<dyn Store>,
    pub(super) latest: StoreEntry,
    pub(super) earlier: EarlierGames,
    may_make_room: bool,
}

/// A saved game that has been opened, and the save that it came from.
pub struct ResumedGame {
    pub game: OpenedGame,
    pub origin: SaveOrigin,
    /// When the save was written. Formats 1 and 2 do not say.
    pub written_at: Option<Timestamp>,
    /// Whether the save has nothing to continue. See `SavedGame::unplayed`.
    pub is_unplayed: bool,
}

/// Identifies the save that a game was resumed from, and the save of the game that was restarted to begin it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SaveOrigin {
    pub fingerprint: Fingerprint,
    pub restarted_from: Option<Fingerprint>,
}

/// Why a save cannot be opened.
enum Unusable {
    Damaged(Diagnostic),
    /// The save does not fit the present rules, for this cause. It may fit again when they are changed back.
    Incompatible(String, Fingerprint),
}

impl Saves {
    pub fn of(store: &Arc<dyn Store>, rules: &Rules) -> Saves {
        // An export has a store to itself, so it keeps its saves when a mod's folder is renamed.
        if rules.is_exported { Saves::with_key(store, rules, "") } else { Saves::keyed_by_mods(store, rules) }
    }

    pub(super) fn keyed_by_mods(store: &Arc<dyn Store>, rules: &Rules) -> Saves {
        let mods: Vec<&str> = rules.mods.iter().map(|fingerprint| fingerprint.name.as_str()).collect();
        Saves::with_key(store, rules, &mods.join("/"))
    }

    fn with_key(store: &Arc<dyn Store>, rules: &Rules, key: &str) -> Saves {
        let latest = StoreEntry::new(store, SAVES_FOLDER, &rules.stored_name, key);
        Saves { store: store.clone(), earlier: EarlierGames::beside(&latest), latest, may_make_room: true }
    }

    /// A copy that deletes no earlier game to make room.
    pub fn without_deleting_games(self) -> Saves {
        Saves { may_make_room: false, ..self }
    }

    pub fn has_latest(&self) -> bool {
        self.latest.is_present()
    }

    /// When the file of the latest save was last written, in seconds since 1970, if the store knows.
    pub fn latest_modified_at(&self) -> Option<i64> {
        self.store.modified_at(&self.latest.name())
    }

    /// The earlier games, newest first.
    pub fn earlier(&self) -> Vec<EarlierGame> {
        self.earlier.list()
    }

    /// Makes `saved` the latest save, and removes the save `replaced`, even if that is now an earlier game.
    pub fn write(&self, saved: &SavedGame, replaced: Option<Fingerprint>) -> Result<Fingerprint, Diagnostic> {
        let file = self.encode(saved)?;
        let _lock = self.store.lock();
        self.write_latest(&file, replaced)
    }

    /// Like `write`, but writes nothing and returns `None` if another window has played on from `replaced` and saved.
    pub fn write_unless_outdated(
        &self,
        saved: &SavedGame,
        replaced: Fingerprint,
    ) -> Result<Option<Fingerprint>, Diagnostic> {
        let file = self.encode(saved)?;
        let _lock = self.store.lock();
        if self.find(replaced).is_none() && self.has_latest() {
            return Ok(None);
        }
        self.write_latest(&file, Some(replaced)).map(Some)
    }

    /// Like `write`, but if another game is the latest, that stays so and `saved` becomes an earlier game.
    pub fn write_without_displacing(
        &self,
        saved: &SavedGame,
        replaced: Option<Fingerprint>,
    ) -> Result<Fingerprint, Diagnostic> {
        let file = self.encode(saved)?;
        let _lock = self.store.lock();
        if !self.has_latest() || replaced.is_some_and(|replaced| self.is_latest(replaced)) {
            return self.write_latest(&file, replaced);
        }
        let old = replaced.and_then(|replaced| self.find(replaced));
        let fingerprint = self.write_earlier(&file)?;
        if let Some(old) = old {
            old.remove();
        }
        Ok(fingerprint)
    }

    /// Makes `saved` the newest of the earlier games.
    pub fn add_earlier(&self, saved: &SavedGame) -> Result<(), Diagnostic> {
        let file = self.encode(saved)?;
        let _lock = self.store.lock();
        self.write_earlier(&file).map(|_| ())
    }

    pub fn remove(&self, fingerprint: Fingerprint) {
        let _lock = self.store.lock();
        if let Some(entry) = self.find(fingerprint) {
            entry.remove();
            self.earlier.maps().remove_unused();
        }
    }

    pub fn remove_earlier(&self, game: EarlierGame) {
        let _lock = self.store.lock();
        self.earlier.entry(game).remove_now();
        self.earlier.maps().remove_unused();
    }

    pub fn read(&self, fingerprint: Fingerprint) -> Option<SavedGame> {
        self.decode(&self.find(fingerprint)?.read(SavedGame::NOUN).ok()?).ok()
    }

    /// Opens an earlier game, or with `None` the latest, under the rules of `setup`. A damaged save is set aside, and
    /// one that no longer fits the rules becomes an earlier game.
    pub fn resume(
        &self,
        which: Option<EarlierGame>,
        options: &LoadOptions,
        setup: &Setup,
    ) -> Result<ResumedGame, Diagnostic> {
        self.open(which, options, setup).map_err(|unusable| match unusable {
            Unusable::Damaged(error) => self.entry_or_latest(which).set_aside(error.of_damaged(SavedGame::NOUN)),
            Unusable::Incompatible(cause, fingerprint) => {
                let _lock = self.store.lock();
                if self.is_latest(fingerprint)
                    && let Ok(file) = self.latest.read(SavedGame::NOUN)
                    && self.write_earlier(&EncodedFile { text: file.text.clone(), maps: Vec::new() }).is_ok()
                {
                    self.latest.remove();
                }
                let warning = incompatible_warning(&cause).note("it is kept under `Earlier games` in the menu");
                warning.with_plain_text("This saved game no longer fits the rules, and is kept under Earlier games.")
            }
        })
    }

    /// Like `resume`, but moves no file.
    pub fn peek(
        &self,
        which: Option<EarlierGame>,
        options: &LoadOptions,
        setup: &Setup,
    ) -> Result<ResumedGame, Diagnostic> {
        match self.open(which, options, setup) {
            Ok(resumed) => Ok(resumed),
            Err(Unusable::Damaged(error)) => Err(error.of_damaged(SavedGame::NOUN)),
            Err(Unusable::Incompatible(cause, _)) => Err(incompatible_warning(&cause)),
        }
    }

    /// Every save's entry, with its `EarlierGame` unless it is the latest.
    pub(super) fn entries_oldest_first(&self) -> Vec<(StoreEntry, Option<EarlierGame>)> {
        let earlier = self.earlier().into_iter().rev().map(|game| (self.earlier.entry(game), Some(game)));
        earlier.chain([(self.latest.clone(), None)]).filter(|(entry, _)| entry.is_present()).collect()
    }

    /// Moves a save here from another store, where it was that earlier game or else the latest. Returns whether it
    /// found room. Hold the locks of both stores while calling this.
    pub(super) fn move_in(&self, source: &StoreEntry, earlier: Option<EarlierGame>) -> bool {
        let Ok(original) = source.read(SavedGame::NOUN) else { return false };
        let fingerprint = earlier.map_or_else(|| Fingerprint::of(&original.text), |game| game.fingerprint);
        if self.find(fingerprint).is_some() {
            source.remove_now();
            return true;
        }
        let unchanged = EncodedFile { text: original.text.clone(), maps: Vec::new() };
        if earlier.is_none() && !self.has_latest() {
            return move_into(&unchanged, source, &self.latest);
        }
        let file = compacted(source, &self.earlier.maps()).unwrap_or(unchanged);
        move_into(&file, source, &self.earlier.new_entry(fingerprint))
    }

    /// Makes a save from another store the latest.
    pub(super) fn import_latest(&self, file: &EncodedFile) -> Result<(), Diagnostic> {
        let _lock = self.store.lock();
        self.write_latest(file, Some(Fingerprint::of(&file.text))).map(|_| ())
    }

    /// Adds an earlier game from another store, unless it is here already. Returns whether it found room.
    pub(super) fn import_earlier(&self, file: &EncodedFile, game: EarlierGame) -> bool {
        let _lock = self.store.lock();
        self.find(game.fingerprint).is_some() || file.write_if_room(&self.earlier.new_entry(game.fingerprint))
    }

    pub(super) fn batch(&self) -> WriteBatch<'_> {
        WriteBatch { earlier: &self.earlier, may_make_room: self.may_make_room, displaced: None }
    }

    /// Encodes a save. This can take long, so call it before taking the lock.
    fn encode(&self, saved: &SavedGame) -> Result<EncodedFile, Diagnostic> {
        self.earlier.maps().encode(saved).map_err(|cause| self.latest.cannot_write(&cause))
    }

    fn decode(&self, file: &Arc<TextFile>) -> Result<SavedGame, Diagnostic> {
        SavedGame::from_text(file, &|file_name| self.earlier.maps().read(file_name))
    }

    fn write_latest(&self, file: &EncodedFile, replaced: Option<Fingerprint>) -> Result<Fingerprint, Diagnostic> {
        let old = replaced.and_then(|replaced| self.find(replaced));
        let mut in_the_way = None;
        if old.as_ref() != Some(&self.latest) && self.has_latest() {
            match self.latest.read(SavedGame::NOUN) {
                Ok(other) if self.decode(&other).is_ok_and(|saved| saved.unplayed) => {}
                Ok(other) => in_the_way = Some(other),
                Err(_) => self.latest.set_aside_unreadable()?,
            }
        }
        let displaced =
            in_the_way.as_ref().map(|other| (self.earlier.new_entry(Fingerprint::of(&other.text)), &*other.text));
        WriteBatch { displaced, ..self.batch() }.write(file, &self.latest)?;
        if let Some(old) = old.filter(|old| *old != self.latest) {
            old.remove();
        }
        Ok(Fingerprint::of(&file.text))
    }

    fn write_earlier(&self, file: &EncodedFile) -> Result<Fingerprint, Diagnostic> {
        let fingerprint = Fingerprint::of(&file.text);
        self.batch().write(file, &self.earlier.new_entry(fingerprint)).map(|()| fingerprint)
    }

    fn open(&self, which: Option<EarlierGame>, options: &LoadOptions, setup: &Setup) -> Result<ResumedGame, Unusable> {
        let file = self.entry_or_latest(which).read(SavedGame::NOUN).map_err(Unusable::Damaged)?;
        let saved = self.decode(&file).map_err(Unusable::Damaged)?;
        let fingerprint = which.map_or_else(|| Fingerprint::of(&file.text), |game| game.fingerprint);
        let game =
            open_saved_game(&saved, options, setup).map_err(|cause| Unusable::Incompatible(cause, fingerprint))?;
        let origin = SaveOrigin { fingerprint, restarted_from: saved.restarted_from };
        Ok(ResumedGame { game, origin, written_at: saved.written_at, is_unplayed: saved.unplayed })
    }

    fn find(&self, fingerprint: Fingerprint) -> Option<StoreEntry> {
        if self.is_latest(fingerprint) {
            return Some(self.latest.clone());
        }
        self.earlier().into_iter().find(|game| game.fingerprint == fingerprint).map(|game| self.earlier.entry(game))
    }

    fn is_latest(&self, fingerprint: Fingerprint) -> bool {
        self.latest.read(SavedGame::NOUN).is_ok_and(|file| Fingerprint::of(&file.text) == fingerprint)
    }

    fn entry_or_latest(&self, which: Option<EarlierGame>) -> StoreEntry {
        which.map_or_else(|| self.latest.clone(), |game| self.earlier.entry(game))
    }
}

fn incompatible_warning(cause: &str) -> Diagnostic {
    Diagnostic::warning(format!("the saved game no longer fits the rules: {cause}"))
        .with_plain_text("This saved game no longer fits the rules.")
}
