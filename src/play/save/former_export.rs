//! Moves a player's progress from the store of an export in format 1 or 2 to that of a new export of the same game.
//!
//! Those exports were known only by their names and options, so unrelated games could share a store. A save is
//! therefore taken only if its levels, and the way that it plays, show that it is of this game.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::best_result::BestResult;
use super::level_matching::LevelHashes;
use super::level_update::saved_and_latest_levels;
use super::old_results::OldResults;
use super::saved_game::SavedGame;
use super::saves::Saves;
use crate::limits;
use crate::pack::{LevelList, Setup};
use crate::play::load::{Bundle, LoadOptions};
use crate::play::store::{Fingerprint, SETTINGS_FILE, Store, StoreEntry, envelope};
use crate::script::Deadline;
use crate::source::Report;

/// This entry is written last. Until it is there, every start goes on with what is left to move.
const DONE_FILE: &str = "migrated.txt";
/// How long one save is played to see whether it goes as recorded.
const MAX_TRIAL_TIME: Duration = Duration::from_millis(200);
/// Two authors do not draw this much alike by chance. It is more than the map of a blank game has.
const MIN_DISTINCTIVE_CELLS: usize = 200;

/// `former` is the store that `BundleLabel::name_based_identity` names, and `store` is the export's own.
pub fn take_over_former_export(bundle: &Bundle, former: &Arc<dyn Store>, store: &Arc<dyn Store>) {
    let is_same_store = bundle.label.identity == bundle.label.name_based_identity();
    if is_same_store || former.list("").is_empty() || store.has(DONE_FILE) {
        return;
    }
    let _locks = (former.lock(), store.lock());
    let Ok(compiled) = bundle.load_options.load(&mut Report::default()) else { return };
    let mut migration = Migration {
        former_version: bundle.label.former_version,
        load_options: &bundle.load_options,
        setup: &compiled.setup,
        verdicts: BTreeMap::new(),
    };
    if migration.run(former, store) {
        _ = store.write_if_room(DONE_FILE, &bundle.label.name_based_identity());
    }
}

/// A hash of an export's rules and levels, which every save that it has made on those levels gives too.
pub fn version_of_export(bundle: &Bundle) -> Option<Fingerprint> {
    let setup = bundle.load_options.load(&mut Report::default()).ok()?.setup;
    Some(version_hash(&stored::hex(setup.rules.hash), &bundle.load_options.level_list(&setup)?))
}

fn version_hash(rules_hash: &str, list: &LevelList) -> Fingerprint {
    Fingerprint::of(&serde_json::json!([rules_hash, LevelHashes::of(&list.levels)]).to_string())
}

struct Migration<'a> {
    former_version: Option<Fingerprint>,
    load_options: &'a LoadOptions,
    setup: &'a Setup,
    /// Whether saves are of this game, by their rules and levels. Hundreds of earlier games may have the same.
    verdicts: BTreeMap<(String, LevelHashes), bool>,
}

impl Migration<'_> {
    /// Moves this game's saves, copies the results and settings, and says whether everything found room.
    fn run(&mut self, former: &Arc<dyn Store>, store: &Arc<dyn Store>) -> bool {
        let rules = &self.setup.rules;
        let (old_saves, saves) = (Saves::filed_by_mods(former, rules), Saves::of(store, rules));
        let all = old_saves.entries_oldest_first();
        let own: Vec<_> = all.iter().filter(|(entry, _)| self.is_of_this_game(entry)).collect();
        let is_known_as_own = !own.is_empty() || saves.has_latest() || !saves.earlier().is_empty();
        if !own.into_iter().all(|(entry, earlier)| saves.move_in(entry, *earlier)) {
            return false;
        }
        // A result is filed by its level's rows, so another game's is never found unless the maps are common ones.
        let has_own_levels = self.load_options.level_list(self.setup).is_some_and(|list| list.has_own_levels());
        let is_another_game = !all.is_empty() && !is_known_as_own;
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
            && let Some(list) =
                (LoadOptions { choices: saved.choices(), ..self.load_options.clone() }).level_list(self.setup)
            && version_hash(&saved.replay().rules, &list) == former_version
        {
            return true;
        }
        let Some((old, new)) = saved_and_latest_levels(&saved, self.load_options, self.setup) else { return false };
        let key = (saved.replay().rules.clone(), LevelHashes::of(&old.levels));
        if let Some(&verdict) = self.verdicts.get(&key) {
            return verdict;
        }
        let verdict =
            share_distinctive_levels(&old, &new) || saved.replay().has_rules_of(self.setup) || self.plays_alike(&saved);
        self.verdicts.insert(key, verdict);
        verdict
    }

    fn plays_alike(&self, saved: &SavedGame) -> bool {
        let load_options = LoadOptions { choices: saved.choices(), ..self.load_options.clone() };
        let Ok(compiled) = load_options.load_with(&self.setup.files, &self.setup.rules, &mut Report::default()) else {
            return false;
        };
        let Ok(mut playback) = saved.replay().play_back(&compiled).result else { return false };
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
        let result = entry
            .read(BestResult::NOUN)
            .and_then(|text| stored::from_stored_text::<BestResult>(&text, BestResult::NOUN));
        result.is_ok_and(|result| result.is_ranked_as_in(&self.setup.rules))
    }
}

/// Whether the levels alone show that both are one game, whatever has become of its rules.
fn share_distinctive_levels(old: &LevelList, new: &LevelList) -> bool {
    let in_new = LevelHashes::of(&new.levels);
    let shared: Vec<_> = old.levels.iter().filter(|level| in_new.contains(level)).collect();
    let cells: usize = shared.iter().flat_map(|level| &level.rows).map(String::len).sum();
    new.has_own_levels() && (shared.len() > 1 || cells >= MIN_DISTINCTIVE_CELLS)
}

/// Copies an entry that `store` lacks. Returns false only if there was no room.
fn copy_if_new(name: &str, former: &dyn Store, store: &dyn Store) -> bool {
    let Ok(bytes) = former.read(name, limits::STORED_FILE_BYTES) else { return true };
    store.has(name) || store.write_if_room(name, &String::from_utf8_lossy(&bytes)) == Ok(true)
}
