//! Moves saves in formats 1 and 2 to where they belong today, and compacts them so that they share their maps.
//!
//! Each step writes the new entry before it removes the old one, and can be run again if the process is killed. The one
//! exception is `move_into` in a web page whose storage is full. `store/envelope.rs` converts a file's fields.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::earlier_games::EarlierGames;
use super::level_matching::LevelHashes;
use super::level_update::SaveOpener;
use super::result_names::OldResults;
use super::saved_game::SavedGame;
use super::saves::Saves;
use super::shared_maps::{EncodedFile, SharedMaps};
use crate::limits;
use crate::pack::{LevelList, Setup};
use crate::play::load::{Bundle, LoadOptions};
use crate::play::score::{BestResult, ScoreTable};
use crate::play::store::{Fingerprint, SETTINGS_FILE, Store, StoreEntry, hash_to_hex, is_current, read_fields};
use crate::script::Deadline;
use crate::source::Report;

/// The entry that marks the migration as finished. Until it exists, every start moves whatever is left.
const DONE_FILE: &str = "migrated.txt";
/// How long one save is played to see whether it goes as recorded.
const MAX_TRIAL_TIME: Duration = Duration::from_millis(200);
/// Shared levels with this many cells cannot be alike by chance. The map of a blank game has fewer.
const MIN_DISTINCTIVE_CELLS: usize = 200;

/// Moves this game's progress from `former`, the store that `BundleLabel::name_based_identity` names, to `store`.
/// Exports in formats 1 and 2 were known only by their names and options, so unrelated games could share a store. A
/// save is therefore taken only if its levels, and the way that it plays, show that it is of this game.
pub fn migrate_former_export(bundle: &Bundle, former: &Arc<dyn Store>, store: &Arc<dyn Store>) {
    let is_same_store = bundle.label.identity == bundle.label.name_based_identity();
    if is_same_store || former.list("").is_empty() || store.has(DONE_FILE) {
        return;
    }
    let _locks = (former.lock(), store.lock());
    let Ok(compiled) = bundle.load_options.load(&mut Report::default()) else { return };
    let (former_version, load_options, setup) = (bundle.label.former_version, &bundle.load_options, &compiled.setup);
    let mut migration = ExportMigration { former_version, load_options, setup, verdicts: BTreeMap::new() };
    if migration.run(former, store) {
        _ = store.write_if_room(DONE_FILE, &bundle.label.name_based_identity());
    }
}

/// A hash of an export's rules and levels. Every save that it has made on those levels gives the same hash.
pub fn version_of_export(bundle: &Bundle) -> Option<Fingerprint> {
    let setup = bundle.load_options.load(&mut Report::default()).ok()?.setup;
    Some(version_hash(&hash_to_hex(setup.rules.hash), &bundle.load_options.level_list(&setup)?))
}

fn version_hash(rules_hash: &str, list: &LevelList) -> Fingerprint {
    Fingerprint::of(&serde_json::json!([rules_hash, LevelHashes::of(&list.levels)]).to_string())
}

struct ExportMigration<'a> {
    former_version: Option<Fingerprint>,
    load_options: &'a LoadOptions,
    setup: &'a Setup,
    /// Caches whether saves are of this game, by their rules and levels. Hundreds of earlier games may have the same.
    verdicts: BTreeMap<(String, LevelHashes), bool>,
}

impl ExportMigration<'_> {
    /// Moves this game's saves, copies the results and settings, and returns whether everything found room.
    fn run(&mut self, former: &Arc<dyn Store>, store: &Arc<dyn Store>) -> bool {
        let rules = &self.setup.rules;
        let (old_saves, saves) = (Saves::keyed_by_mods(former, rules), Saves::of(store, rules));
        let all = old_saves.entries_oldest_first();
        let matching: Vec<_> = all.iter().filter(|(entry, _)| self.is_of_this_game(entry)).collect();
        let is_known_game = !matching.is_empty() || saves.has_latest() || !saves.earlier().is_empty();
        if !matching.into_iter().all(|(entry, earlier)| saves.move_in(entry, *earlier)) {
            return false;
        }
        // A result is stored by its level's rows, so another game's is never found unless the maps are common ones.
        let has_own_levels = self.load_options.level_list(self.setup).is_some_and(|list| list.has_own_levels());
        let is_another_game = !all.is_empty() && !is_known_game;
        let mut names = Vec::new();
        if has_own_levels || !is_another_game {
            let results = OldResults::of(former, rules);
            names.extend(results.entries().filter(|entry| self.is_ranked_alike(entry)).map(|entry| entry.name()));
        }
        if !is_another_game {
            names.push(SETTINGS_FILE.to_owned());
        }
        names.iter().all(|name| copy_if_new(name, &**former, &**store))
    }

    fn is_of_this_game(&mut self, entry: &StoreEntry) -> bool {
        let Ok(saved) = entry.read(SavedGame::NOUN).and_then(|text| SavedGame::from_text(&text, &|_| None)) else {
            return false;
        };
        if let Some(former_version) = self.former_version
            && let Some(list) = self.load_options.with_choices(saved.choices()).level_list(self.setup)
            && version_hash(&saved.replay.rules, &list) == former_version
        {
            return true;
        }
        let opener = SaveOpener { saved: &saved, load_options: self.load_options, setup: self.setup };
        let Some((old, new)) = opener.saved_and_latest_levels() else { return false };
        let key = (saved.replay.rules.clone(), LevelHashes::of(&old.levels));
        if let Some(&verdict) = self.verdicts.get(&key) {
            return verdict;
        }
        let verdict =
            share_distinctive_levels(&old, &new) || saved.replay.has_rules_of(self.setup) || self.plays_alike(&saved);
        self.verdicts.insert(key, verdict);
        verdict
    }

    fn plays_alike(&self, saved: &SavedGame) -> bool {
        let load_options = self.load_options.with_choices(saved.choices());
        let Ok(compiled) = load_options.load_with(&self.setup.files, &self.setup.rules, &mut Report::default()) else {
            return false;
        };
        let Ok(mut playback) = saved.replay.play_back(&compiled).result else { return false };
        let deadline = Deadline::after(MAX_TRIAL_TIME, &*load_options.platform.metrics);
        while playback.first_difference.is_none() && !deadline.has_passed() {
            match playback.step().result {
                Ok(true) => {}
                Ok(false) => break,
                Err(_) => return false,
            }
        }
        playback.first_difference.is_none()
    }

    fn is_ranked_alike(&self, entry: &StoreEntry) -> bool {
        entry.read_as::<BestResult>(ScoreTable::NOUN).is_ok_and(|result| result.is_ranked_as_in(&self.setup.rules))
    }
}

/// Whether the levels alone show that both lists belong to one game, however its rules have changed.
fn share_distinctive_levels(old: &LevelList, new: &LevelList) -> bool {
    let in_new = LevelHashes::of(&new.levels);
    let shared: Vec<_> = old.levels.iter().filter(|level| in_new.contains(level)).collect();
    let cells: usize = shared.iter().flat_map(|level| &level.rows).map(String::len).sum();
    new.has_own_levels() && (shared.len() > 1 || cells >= MIN_DISTINCTIVE_CELLS)
}

/// Copies an entry that `store` lacks. Returns false only if there was no room.
fn copy_if_new(name: &str, former: &dyn Store, store: &dyn Store) -> bool {
    let Ok(bytes) = former.read(name, limits::MAX_STORED_FILE_BYTES) else { return true };
    store.has(name) || store.write_if_room(name, &String::from_utf8_lossy(&bytes)) == Ok(true)
}

/// Compacts the old-format earlier games of every game in the store, and returns whether there were any.
pub fn compact_earlier_games(store: &Arc<dyn Store>) -> bool {
    let mut has_compacted = false;
    for games in EarlierGames::all_in(store) {
        let oldest_first = games.list().into_iter().rev().map(|game| games.entry(game));
        let is_old = |entry: &StoreEntry| !entry.read(SavedGame::NOUN).is_ok_and(|file| is_current(&file));
        for entry in oldest_first.take_while(is_old) {
            has_compacted |= compacted(&entry, &games.maps()).is_some_and(|file| move_into(&file, &entry, &entry));
        }
    }
    has_compacted
}

/// The save in today's format, or `None` if it has no map to share.
pub fn compacted(save: &StoreEntry, maps: &SharedMaps) -> Option<EncodedFile> {
    let fields = read_fields(&save.read(SavedGame::NOUN).ok()?, SavedGame::NOUN).ok()?;
    maps.encode(&fields).ok().filter(|encoded| !encoded.maps.is_empty())
}

/// Writes `file` as `target`, and removes `source` if that is another entry. Returns whether there was room.
///
/// If a web page has no room for both, `source` is removed first, and put back on failure. The steps run within one
/// browser task, so closing the page cannot come between them.
pub fn move_into(file: &EncodedFile, source: &StoreEntry, target: &StoreEntry) -> bool {
    let is_same_entry = Arc::ptr_eq(&source.store, &target.store) && source == target;
    if file.write_if_room(target) {
        if !is_same_entry {
            source.remove_now();
        }
        return true;
    }
    let Ok(original) = source.read(SavedGame::NOUN) else { return false };
    if !source.store.frees_space_at_once() {
        return false;
    }
    source.remove_now();
    let is_written = file.write_if_room(target);
    if !is_written {
        _ = source.store.write_if_room(&source.name(), &original.text);
    }
    is_written
}
