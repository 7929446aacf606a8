//! What the player has achieved in each game and level: whether it is solved, the best result, and that result's replay.

use std::cmp::Ordering;
use std::sync::Arc;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::best_result::{BestResult, ranks_by_highest};
use super::old_results::OldResults;
use super::result_key::ResultKey;
use super::saves::Saves;
use super::shared_maps::SharedMaps;
use super::write_batch::WriteBatch;
use crate::pack::{Rules, Setup};
use crate::play::history::Unranked;
use crate::play::play::Play;
use crate::play::replay::Replay;
use crate::play::store::{ReadMap, Store, StoreEntry, envelope};
use crate::source::{Diagnostic, TextFile};
use crate::world::Outcome;

/// The player's results under one ruleset and list of mods.
pub struct Results {
    store: Arc<dyn Store>,
    rules: Arc<Rules>,
    saves: Saves,
    old: OldResults,
}

/// What the player has achieved in one game or level.
#[derive(Clone, Default)]
pub struct Record {
    /// A win that sets no best result, as after a hint, still solves its level.
    pub is_solved: bool,
    pub best: Option<BestResult>,
    /// The file that has the replay of the best result. Results in formats 1 and 2 have no replay.
    replay: Option<StoreEntry>,
}

impl Record {
    pub fn has_replay(&self) -> bool {
        self.replay.is_some()
    }

    fn is_empty(&self) -> bool {
        !self.is_solved && self.best.is_none()
    }
}

/// A record's file. With its replay's fields, it is a replay too.
#[derive(Serialize)]
struct RecordFile {
    solved: bool,
    best: Option<BestResult>,
    /// The version of the topmost mod when the best result was set.
    version: String,
    #[serde(flatten)]
    replay: Option<Replay>,
}

/// The fields of a record's file that can be read without its maps.
#[derive(Deserialize)]
struct RecordFields {
    solved: bool,
    best: Option<BestResult>,
    version: String,
    inputs: Option<IgnoredAny>,
}

impl Results {
    pub fn of(store: &Arc<dyn Store>, rules: &Arc<Rules>) -> Results {
        let (saves, old) = (Saves::of(store, rules), OldResults::of(store, rules));
        Results { store: store.clone(), rules: rules.clone(), saves, old }
    }

    /// The record of a whole game on this setup.
    pub fn of_game(&self, setup: &Setup) -> Result<Record, Diagnostic> {
        self.look_up(ResultKey::Game(setup))
    }

    /// The record of the setup's first level alone.
    pub fn of_level(&self, setup: &Setup) -> Result<Record, Diagnostic> {
        let cleared = match &setup.map {
            Some(map) if has_records_of_levels(setup) => self.look_up(ResultKey::Level(setup, map))?,
            _ => Record::default(),
        };
        if !cleared.is_empty() || setup.joins_levels() { Ok(cleared) } else { self.of_game(setup) }
    }

    /// The replay of a record's best result, with all its maps.
    pub fn replay(&self, record: &Record) -> Result<Replay, Diagnostic> {
        let entry = record.replay.as_ref().ok_or_else(|| Diagnostic::error("this result has no replay"))?;
        Replay::from_text_and_maps(&entry.read(BestResult::NOUN)?, &|file_name| self.maps().read(file_name))
    }

    /// Records how an ended game went, and says whether it is the best result so far.
    pub fn offer_ending(&self, play: &Play) -> Result<bool, Diagnostic> {
        match BestResult::of(play.game()) {
            Some(result) => self.offer(ResultKey::Game(play.game().setup()), result, play),
            None => Ok(false),
        }
    }

    /// Records a level that has just been won, where the result of the whole game would not show that.
    pub fn offer_cleared_level(&self, play: &Play, level: usize) -> Result<(), Diagnostic> {
        let setup = play.game().setup();
        if has_records_of_levels(setup) {
            let result = BestResult::so_far(play.game(), Outcome::Won);
            self.offer(ResultKey::Level(setup, &*setup.level_map(level)?), result, play)?;
        }
        Ok(())
    }

    /// Merges the text of a record's file from another store into the entry of the same name.
    pub(super) fn merge_file(
        &self,
        entry: &StoreEntry,
        file: &Arc<TextFile>,
        read_map: ReadMap,
    ) -> Result<(), Diagnostic> {
        let RecordFields { solved, best, version, .. } = stored::from_stored_text(file, BestResult::NOUN)?;
        let best = if version == self.version() { best } else { None };
        self.merge(entry, solved, best, || Replay::from_text_and_maps(file, read_map).ok()).map(|_| ())
    }

    fn offer(&self, key: ResultKey, result: BestResult, play: &Play) -> Result<bool, Diagnostic> {
        let unranked = play.unranked();
        // In an export, the rules change only when its maker updates it, which is not the player's doing.
        let is_edited_by_player = unranked == Some(Unranked::RulesEdited) && !self.rules.is_exported;
        let marks_level = result.is_a_win() && self.rules.features().has_levels && !is_edited_by_player;
        if unranked.is_some() && !marks_level {
            return Ok(false);
        }
        let entry = key.entry(&self.store);
        let migrated = self.migrate(key, &entry);
        let is_solved = result.is_a_win();
        let best = if unranked.is_none() { Some(result) } else { None };
        let is_best = self.merge(&entry, is_solved, best, || Some(play.recording()))?;
        migrated.and(Ok(is_best))
    }

    fn look_up(&self, key: ResultKey) -> Result<Record, Diagnostic> {
        let entry = key.entry(&self.store);
        let unmoved = self.migrate(key, &entry)?;
        let record = self.read(&entry)?;
        match unmoved {
            Some(best) if record.is_empty() => {
                Ok(Record { is_solved: best.is_a_win(), best: Some(best), replay: None })
            }
            _ => Ok(record),
        }
    }

    /// Moves the results in formats 1 and 2 into `entry`, and returns one that could not be written there, if any.
    /// Each old file is removed only afterwards, so a kill at any point leaves the result in one of the two.
    fn migrate(&self, key: ResultKey, entry: &StoreEntry) -> Result<Option<BestResult>, Diagnostic> {
        // A game that has gained an `id` starts from a copy, since a namesake without one may still use the original.
        if let Some(without_id) = key.entry_without_id(&self.store)
            && !entry.is_there()
            && let Ok(file) = without_id.read(BestResult::NOUN)
        {
            self.merge_file(entry, &file, &|file_name| self.maps().read(file_name))?;
        }
        for old in self.old.entries_for(key) {
            let read = old
                .read(BestResult::NOUN)
                .and_then(|text| stored::from_stored_text::<BestResult>(&text, BestResult::NOUN));
            let best = read.map_err(|error| old.set_aside(error))?;
            if self.merge(entry, best.is_a_win(), Some(best.clone()), || None).is_err() {
                return Ok(Some(best));
            }
            old.remove();
        }
        Ok(None)
    }

    /// Adds to what `entry` holds, and says whether `best` beats the best result there.
    fn merge(
        &self,
        entry: &StoreEntry,
        is_solved: bool,
        best: Option<BestResult>,
        replay_of_best: impl FnOnce() -> Option<Replay>,
    ) -> Result<bool, Diagnostic> {
        let _lock = self.store.lock();
        let read = self.read(entry);
        let known = read.clone().unwrap_or_default();
        let order = match (&best, &known.best) {
            (Some(best), Some(known)) => best.compare(known, &self.rules),
            (Some(_), None) => Ordering::Greater,
            (None, _) => Ordering::Less,
        };
        let (solved, version) = (is_solved || known.is_solved, self.version());
        let file = if order.is_gt() || order.is_eq() && !known.has_replay() {
            RecordFile { solved, best, version, replay: replay_of_best() }
        } else if solved != known.is_solved {
            RecordFile { solved, replay: self.replay(&known).ok(), best: known.best, version }
        } else {
            return Ok(false);
        };
        let cleared = if read.is_err() && entry.is_there() { entry.set_aside_unreadable() } else { Ok(()) };
        let written = cleared.and_then(|()| self.write(entry, file));
        written.map_err(|error| error.note("the result is not kept").into_warning())?;
        read.map(|_| order.is_gt())
    }

    /// Writes a record. If its replay is past the limits on stored files, it is written without that.
    fn write(&self, entry: &StoreEntry, file: RecordFile) -> Result<(), Diagnostic> {
        let (maps, has_replay) = (self.maps(), file.replay.is_some());
        let encoded = maps.encode(&file).or_else(|_| maps.encode(&RecordFile { replay: None, ..file }));
        // On a disk, a deletion may make no room. Only a save, which then stops trying, is worth that risk.
        let may_delete_games = has_replay && self.store.gets_room_back_at_once();
        WriteBatch { may_delete_games, ..self.saves.batch() }
            .write(&encoded.map_err(|cause| entry.cannot_write(&cause))?, entry)
    }

    /// Reads a record, and sets its file aside if that is damaged.
    fn read(&self, entry: &StoreEntry) -> Result<Record, Diagnostic> {
        if !entry.is_there() {
            return Ok(Record::default());
        }
        let read = entry.read(BestResult::NOUN).and_then(|text| stored::from_stored_text(&text, BestResult::NOUN));
        let RecordFields { solved, best, version, inputs } = read.map_err(|error| entry.set_aside(error))?;
        if version != self.version() {
            return Ok(Record { is_solved: solved, ..Record::default() });
        }
        Ok(Record { is_solved: solved, best, replay: inputs.map(|_| entry.clone()) })
    }

    /// The version of the topmost mod. A new version starts its best results afresh.
    fn version(&self) -> String {
        self.rules.mods.last().map(|topmost| topmost.version.clone()).unwrap_or_default()
    }

    fn maps(&self) -> SharedMaps {
        SharedMaps::of(&self.store, &self.rules.stored_name)
    }
}

/// Whether a level that is won gets a record apart from that of the whole game.
fn has_records_of_levels(setup: &Setup) -> bool {
    setup.levels() > 1 && (setup.joins_levels() || ranks_by_highest(&setup.rules))
}
