//! Finds, reads and writes the score table of each game and level.

use std::sync::Arc;

use super::result_names::{OldResults, ResultKey, hash_of_version};
use super::saves::Saves;
use super::shared_maps::{EncodedFile, SharedMaps};
use super::write_batch::WriteBatch;
use crate::limits;
use crate::pack::{Map, Rules, Setup};
use crate::play::initials::Initials;
use crate::play::play::Play;
use crate::play::replay::Replay;
use crate::play::score::{BestResult, Score, ScoreTable, Twin, TwinFinder, ranks_by_highest, replay_entry};
use crate::play::store::{BEST_FOLDER, Fingerprint, Store, StoreEntry, Timestamp, safe_file_name};
use crate::source::Diagnostic;

/// Gives the file of the replay with this hash, for a score that is being added to a table.
pub(super) type NewReplays<'a> = &'a dyn Fn(Fingerprint) -> Option<EncodedFile>;

/// The player's results under one ruleset and list of mods.
pub struct Results {
    store: Arc<dyn Store>,
    rules: Arc<Rules>,
    saves: Saves,
    old: OldResults,
    twins: TwinFinder,
}

impl Results {
    pub fn of(store: &Arc<dyn Store>, rules: &Arc<Rules>) -> Results {
        let (saves, old) = (Saves::of(store, rules), OldResults::of(store, rules));
        Results { store: store.clone(), rules: rules.clone(), saves, old, twins: TwinFinder::default() }
    }

    /// The table of a whole game on this setup.
    pub fn of_game(&self, setup: &Setup) -> Result<ScoreTable, Diagnostic> {
        self.look_up(ResultKey::Game(setup, &self.twin_of_game(setup)))
    }

    /// The table of the setup's first level alone.
    pub fn of_level(&self, setup: &Setup) -> Result<ScoreTable, Diagnostic> {
        let cleared = match &setup.map {
            Some(map) if has_level_records(setup) => {
                self.look_up(ResultKey::Level(setup, &self.twin_of_level(setup, setup.start_level(), map), map))?
            }
            _ => ScoreTable::default(),
        };
        if !cleared.is_empty() || setup.joins_levels() { Ok(cleared) } else { self.of_game(setup) }
    }

    /// Every named table of the game that has a score, whatever its options and level, in the order of their names.
    /// A result in format 1 or 2 is among them only once `of_game` has found it.
    pub fn all(&self) -> Vec<ScoreTable> {
        let (prefix, game) = (format!("{}-", safe_file_name(&self.rules.stored_name)), hash_of_version(&self.rules));
        let read = |file_name: String| {
            let stem = file_name.strip_suffix(".json").filter(|stem| stem.starts_with(&prefix))?;
            let entry = StoreEntry::at(&self.store, format!("{BEST_FOLDER}/{stem}"));
            Some(self.prepare(entry.read_as(ScoreTable::NOUN).ok()?, &entry))
        };
        let mut tables: Vec<ScoreTable> = self.store.list(BEST_FOLDER).into_iter().filter_map(read).collect();
        tables.retain(|table| !table.scores.is_empty() && table.name.as_ref().is_some_and(|name| name.game == game));
        tables.sort_by(|a, b| a.name.cmp(&b.name));
        tables
    }

    /// A score's replay, with all its maps.
    pub fn replay(&self, score: &Score) -> Result<Replay, Diagnostic> {
        let entry = score.replay.as_ref().ok_or_else(|| Diagnostic::error("this score has no replay"))?;
        let read_map = |file_name: &str| self.maps().read(file_name);
        let replay = entry.read(Replay::NOUN).and_then(|file| Replay::from_text_and_maps(&file, &read_map));
        replay.map_err(|error| error.of_damaged(Replay::NOUN))
    }

    /// Records how an ended game went.
    pub fn record_ending(&self, play: &Play, now: Timestamp) -> Result<(), Diagnostic> {
        let Some(result) = BestResult::of(play.game()) else { return Ok(()) };
        let setup = play.game().setup();
        self.record(ResultKey::Game(setup, &self.twin_of_game(setup)), Score::of(result, play, now), play)
    }

    /// Records a level that has just been won, where the result of the whole game would not show that.
    pub fn record_cleared_level(&self, play: &Play, level: usize, now: Timestamp) -> Result<(), Diagnostic> {
        let setup = play.game().setup();
        if !has_level_records(setup) {
            return Ok(());
        }
        let score = Score::of(BestResult::of_cleared_level(play.game()), play, now);
        let map = setup.level_map(level)?;
        self.record(ResultKey::Level(setup, &self.twin_of_level(setup, level, &map), &map), score, play)
    }

    /// Adds initials to a score of a whole game. Does nothing if the score has since lost its place in the table.
    pub fn sign(&self, setup: &Setup, score: &Score, initials: Initials) -> Result<(), Diagnostic> {
        let entry = ResultKey::Game(setup, &self.twin_of_game(setup)).entry(&self.store);
        let _lock = self.store.lock();
        let mut table = self.read(&entry)?;
        let Some(stored) = table.scores.iter_mut().find(|stored| stored.is_of_same_run(score)) else { return Ok(()) };
        stored.initials = initials;
        self.write(&entry, &table).map_err(|error| error.with_plain_text("Your initials could not be saved."))
    }

    fn twin_of_game(&self, setup: &Setup) -> Twin {
        let twin = setup.map.as_ref().map_or(Twin::NONE, |map| self.twins.find(setup, setup.start_level(), map));
        // A game through a list of files is named by all the levels that it has left, which tells it from its twins'.
        if setup.map_set.is_list() {
            return Twin { map: twin.map, ..Twin::NONE };
        }
        twin.matched_to_results(|twin| self.stored_data_hash(ResultKey::Game(setup, twin)))
    }

    fn twin_of_level(&self, setup: &Setup, level: usize, map: &Map) -> Twin {
        let twin = self.twins.find(setup, level, map);
        twin.matched_to_results(|twin| self.stored_data_hash(ResultKey::Level(setup, twin, map)))
    }

    fn stored_data_hash(&self, key: ResultKey) -> Option<Fingerprint> {
        self.read(&key.entry(&self.store)).ok()?.level_data
    }

    fn record(&self, key: ResultKey, mut score: Score, play: &Play) -> Result<(), Diagnostic> {
        let unranked = play.unranked_reason();
        let is_solved = score.result.is_a_win();
        if unranked.is_some() && !(is_solved && play.unranked_win_solves_level()) {
            return Ok(());
        }
        let entry = key.entry(&self.store);
        let migrated = self.migrate(key, &entry);
        // A score whose replay is past the limits on stored files is kept without it.
        let replay = if unranked.is_none() { self.maps().encode(&play.to_replay()).ok() } else { None };
        score.replay_hash = replay.as_ref().map(|file| Fingerprint::of(&file.text));
        let scores = if unranked.is_none() { vec![score] } else { Vec::new() };
        self.merge(&entry, ScoreTable { is_solved, scores, ..self.empty_table(key) }, &|_| replay.clone())?;
        migrated.map(|_| ())
    }

    fn look_up(&self, key: ResultKey) -> Result<ScoreTable, Diagnostic> {
        let entry = key.entry(&self.store);
        let unmigrated = self.migrate(key, &entry)?;
        let table = self.prepare(self.read(&entry)?, &entry);
        Ok(unmigrated.filter(|_| table.is_empty()).map_or(table, |old| self.prepare(old, &entry)))
    }

    /// Moves the results in formats 1 and 2 into `entry`, and returns one that could not be written there, if any. Each
    /// old file is removed only afterwards, so the result survives if the process is killed at any point.
    fn migrate(&self, key: ResultKey, entry: &StoreEntry) -> Result<Option<ScoreTable>, Diagnostic> {
        // A game that has gained an `id` gets a copy, since another game of its name may still use the original.
        if let Some(without_id) = key.entry_without_id(&self.store)
            && !entry.is_present()
            && without_id.is_present()
        {
            let replays = |hash| {
                let file = replay_entry(&without_id, hash).read(Replay::NOUN).ok()?;
                Some(EncodedFile { text: file.text.clone(), maps: Vec::new() })
            };
            self.merge(entry, ScoreTable { name: key.table_name(), ..self.read(&without_id)? }, &replays)?;
        }
        for old in self.old.entries_for(key) {
            let best: BestResult = old.read_as(ScoreTable::NOUN).map_err(|error| set_aside(&old, error))?;
            let mut table = ScoreTable { is_solved: best.is_a_win(), ..self.empty_table(key) };
            table.insert(Score::undated(best), &self.rules);
            if self.merge(entry, table.clone(), &|_| None).is_err() {
                return Ok(Some(table));
            }
            old.remove();
        }
        Ok(None)
    }

    /// Adds `new` to the table that `entry` holds.
    pub(super) fn merge(&self, entry: &StoreEntry, new: ScoreTable, replays: NewReplays) -> Result<(), Diagnostic> {
        let _lock = self.store.lock();
        let read = self.read(entry);
        let stored = read.clone().unwrap_or_default();
        let before = self.prepare(stored.clone(), entry);
        let ScoreTable { is_solved, name, level_data, scores, .. } = self.prepare(new, entry);
        let (name, level_data) = (name.or_else(|| before.name.clone()), level_data.or(before.level_data));
        let mut table = ScoreTable { is_solved: is_solved || before.is_solved, name, level_data, ..before.clone() };
        for score in scores {
            table.insert(score, &self.rules);
        }
        if (table.is_solved, &table.scores) == (before.is_solved, &before.scores) {
            return read.map(|_| ());
        }
        let cleared = if read.is_err() && entry.is_present() { entry.set_aside_unreadable() } else { Ok(()) };
        cleared.and_then(|()| self.write(entry, &table)).map_err(|error| {
            error.note("the result is not kept").with_plain_text("Your score could not be saved.").into_warning()
        })?;
        self.update_replays(entry, &stored, &table, replays);
        read.map(|_| ())
    }

    fn write(&self, entry: &StoreEntry, table: &ScoreTable) -> Result<(), Diagnostic> {
        let file = EncodedFile { text: entry.encode(table)?, maps: Vec::new() };
        // On a disk, deleting games may free no space. Only a save, which then stops trying, is worth that risk. Nor is
        // a game deleted to migrate a result, which can stay where it is.
        let may_make_room = table.latest_date().is_some() && self.store.frees_space_at_once();
        WriteBatch { may_make_room, ..self.saves.batch() }.write(&file, entry)
    }

    /// Deletes the replays of the scores that have left a table, and stores those of the new scores if there is room.
    fn update_replays(&self, entry: &StoreEntry, old: &ScoreTable, new: &ScoreTable, replays: NewReplays) {
        let hashes = |table: &ScoreTable| Vec::from_iter(table.scores.iter().filter_map(|score| score.replay_hash));
        let (old_hashes, new_hashes) = (hashes(old), hashes(new));
        let mut may_have_unused_maps = false;
        for &hash in old_hashes.iter().filter(|hash| !new_hashes.contains(hash)) {
            replay_entry(entry, hash).remove_now();
            may_have_unused_maps = true;
        }
        for (index, score) in new.scores.iter().enumerate().filter(|(_, score)| score.replay.is_none()) {
            if let Some(hash) = score.replay_hash
                && !old.scores.iter().any(|old| (old.run, old.replay_hash) == (score.run, score.replay_hash))
                && let Some(file) = replays(hash)
            {
                let target = replay_entry(entry, hash);
                let is_written = file.write_if_room(&target)
                    || index == 0 && self.saves.batch().write_over_runners_up(&file, &target);
                may_have_unused_maps |= !is_written;
            }
        }
        if may_have_unused_maps {
            self.maps().remove_unused();
        }
    }

    /// Reads a table as it is stored, and sets its file aside if that is damaged.
    fn read(&self, entry: &StoreEntry) -> Result<ScoreTable, Diagnostic> {
        if !entry.is_present() {
            return Ok(ScoreTable::default());
        }
        entry.read_as(ScoreTable::NOUN).map_err(|error| set_aside(entry, error))
    }

    /// Drops the scores of another version of the game, and finds the replays of the rest.
    fn prepare(&self, mut table: ScoreTable, entry: &StoreEntry) -> ScoreTable {
        table.scores.truncate(if table.version == self.version() { limits::MAX_SCORES } else { 0 });
        table.version = self.version();
        for score in &mut table.scores {
            score.result.take_unit_from(&self.rules);
            score.replay = score.replay_hash.map(|hash| replay_entry(entry, hash)).filter(StoreEntry::is_present);
        }
        table
    }

    fn empty_table(&self, key: ResultKey) -> ScoreTable {
        let (name, level_data) = (key.table_name(), key.twin().data_hash);
        ScoreTable { version: self.version(), name, level_data, ..ScoreTable::default() }
    }

    /// The version of the topmost mod. A new version starts its scores afresh.
    fn version(&self) -> String {
        self.rules.mods.last().map(|topmost| topmost.version.clone()).unwrap_or_default()
    }

    fn maps(&self) -> SharedMaps {
        SharedMaps::of(&self.store, &self.rules.stored_name)
    }
}

fn set_aside(entry: &StoreEntry, error: Diagnostic) -> Diagnostic {
    entry.set_aside(error.of_damaged(ScoreTable::NOUN))
}

/// Whether a level that is won gets a record apart from that of the whole game.
fn has_level_records(setup: &Setup) -> bool {
    // Losses with higher scores could push a win out of the game's table, and its stars with it.
    let needs_own_record = setup.level_count() > 1 || setup.rules.par.is_some();
    setup.level_count() > 1 && setup.joins_levels() || needs_own_record && ranks_by_highest(&setup.rules)
}
