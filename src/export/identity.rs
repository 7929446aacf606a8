//! Chooses the identity under which an exported game keeps its players' progress.
//!
//! A ruleset's `id` identifies a game. What no `id` covers, such as a map for a bundled game, gets a random export id.
//! The data folder remembers that id, so that a later export of the same files has it too.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::pack::{MapOrigin, PACK_FOLDERS, Root, Setup, is_stock_id};
use crate::play::{EXPORTS_FILE, LevelHashes, Parcel, ParcelLabel, Recipe, Store, StoreEntry, from_stored_text};
use crate::source::{Diagnostic, Report};

const NOUN: &str = "list of exports";
/// This many levels are enough to recognise a collection by.
const MAX_REMEMBERED_LEVELS: usize = 500;

/// An id that no other game has.
pub fn random_id() -> String {
    format!("{:016x}", RandomState::new().hash_one(SystemTime::now()))
}

/// The identity of a packed game, whose label has its export id if it needs one.
pub(super) fn identity_of(label: &ParcelLabel, setup: &Setup) -> String {
    let ids: Vec<&str> = own_id(setup).into_iter().chain(label.export_id.as_deref()).collect();
    if ids.is_empty() { label.name_based_identity() } else { label.identity_with(&ids) }
}

fn own_id(setup: &Setup) -> Option<&str> {
    setup.rules.id.as_deref().filter(|id| !is_stock_id(id, &setup.rules.name))
}

/// What a game that needs an export id is made from.
#[derive(Clone, Serialize, Deserialize)]
pub struct ExportedFiles {
    ruleset: String,
    /// The full paths of the author's files and folders. They never go into an export.
    paths: Vec<String>,
    rules_hash: String,
    levels: LevelHashes,
    has_own_levels: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct KnownExports {
    exports: Vec<KnownExport>,
}

#[derive(Serialize, Deserialize)]
struct KnownExport {
    id: String,
    #[serde(flatten)]
    files: ExportedFiles,
}

impl ExportedFiles {
    /// Returns `None` for a bundled game as it comes, and for a game whose `id` covers all of it.
    pub fn of(recipe: &Recipe, setup: &Setup) -> Option<ExportedFiles> {
        let paths = paths_without_id(recipe, setup);
        if paths.is_empty() {
            return None;
        }
        let full_path = |path: &PathBuf| {
            let found = recipe.platform.user_files.find(path);
            found.map_or(path.clone(), |found| found.real_path).to_string_lossy().into_owned()
        };
        let list = recipe.level_list(setup)?;
        Some(ExportedFiles {
            ruleset: setup.rules.name.clone(),
            paths: paths.iter().map(full_path).collect(),
            rules_hash: format!("{:016x}", setup.rules.hash),
            levels: LevelHashes::of(&list.levels[..list.levels.len().min(MAX_REMEMBERED_LEVELS)]),
            has_own_levels: !list.is_bundled && !list.levels.is_empty(),
        })
    }

    /// The id of an earlier export of this game: one from the same paths, one that is being replaced and has much the
    /// same levels, or one of a copy of the same files.
    pub fn earlier_id(&self, store: &Arc<dyn Store>, replaced: &[Parcel]) -> Option<String> {
        let known = read_known(&list_entry(store)).unwrap_or_default().exports;
        let mut known = known.iter().rev().filter(|export| export.files.ruleset == self.ruleset);
        let from_same_paths = known.clone().find(|export| export.files.paths == self.paths);
        if let Some(export) = from_same_paths {
            return Some(export.id.clone());
        }
        let of_replaced = replaced.iter().find_map(|parcel| self.id_if_version_of(parcel));
        let is_a_copy = |files: &ExportedFiles| files.rules_hash == self.rules_hash && self.has_levels_like(files);
        of_replaced.or_else(|| known.find(|export| is_a_copy(&export.files)).map(|export| export.id.clone()))
    }

    /// Notes that these files are exported under `id`.
    pub fn remember(&self, id: &str, store: &Arc<dyn Store>) -> Result<(), Diagnostic> {
        let entry = list_entry(store);
        let _lock = store.lock();
        let mut known =
            read_known(&entry).or_else(|_| entry.set_aside_unreadable().map(|()| KnownExports::default()))?;
        known.exports.retain(|export| (&export.files.ruleset, &export.files.paths) != (&self.ruleset, &self.paths));
        known.exports.push(KnownExport { id: id.to_owned(), files: self.clone() });
        entry.write(&entry.encode(&known)?)
    }

    fn id_if_version_of(&self, parcel: &Parcel) -> Option<String> {
        let id = parcel.label.export_id.clone()?;
        let setup = parcel.recipe.load(&mut Report::default()).ok()?.setup;
        let earlier = ExportedFiles::of(&parcel.recipe, &setup)?;
        let is_recognisable = self.has_own_levels || self.rules_hash == earlier.rules_hash;
        if earlier.ruleset == self.ruleset && is_recognisable && self.has_levels_like(&earlier) {
            Some(id)
        } else {
            None
        }
    }

    fn has_levels_like(&self, other: &ExportedFiles) -> bool {
        self.levels.is_related_to(&other.levels)
    }
}

fn list_entry(store: &Arc<dyn Store>) -> StoreEntry {
    StoreEntry::at(store, EXPORTS_FILE.trim_end_matches(".json").to_owned())
}

fn read_known(entry: &StoreEntry) -> Result<KnownExports, Diagnostic> {
    if entry.is_there() { from_stored_text(&entry.read(NOUN)?, NOUN) } else { Ok(KnownExports::default()) }
}

/// The author's files and folders that the ruleset's `id` does not stand for.
fn paths_without_id(recipe: &Recipe, setup: &Setup) -> Vec<PathBuf> {
    let has_id = own_id(setup).is_some();
    let is_pack_file = |path: &String| PACK_FOLDERS.iter().any(|folder| Path::new(path).starts_with(folder));
    let contributes =
        |(root, paths): &(&Root, BTreeSet<String>)| root.folder().is_some() && paths.iter().any(is_pack_file);
    let mut roots = setup.files.roots.iter().zip(setup.files.needed_by(&setup.rules, &[]));
    let top = roots.rfind(contributes).map(|(root, _)| root);
    let holds_ruleset = |root: &Root| root.has(&format!("rulesets/{}.ron", setup.rules.name)) || !root.is_mod();
    let mut paths = Vec::new();
    if let Some(root) = top.filter(|root| !has_id || !holds_ruleset(root)) {
        paths.extend(root.folder().map(Path::to_owned));
    }
    if !has_id {
        paths.extend(recipe.ruleset_path().map(Path::to_owned));
        paths.extend(recipe.choices.config.clone());
    }
    if let Some(MapOrigin::File(map)) = &setup.map_origin {
        paths.push(map.into());
    }
    paths
}
