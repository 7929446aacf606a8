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

use crate::pack::{MapOrigin, PACK_FOLDERS, Root, Setup, is_suggested_id, needed_files};
use crate::play::{
    Bundle, BundleLabel, EXPORTS_FILE, Fingerprint, LevelHashes, LoadOptions, Store, StoreEntry, from_stored_text,
    version_of_export,
};
use crate::source::{Diagnostic, Report};

/// What error messages call the file of known exports.
const LIST_NAME: &str = "list of exports";
/// This many levels are enough to recognise a collection by.
const MAX_RECORDED_LEVELS: usize = 500;

/// Returns a random id, for a new pack or a new export.
pub fn random_id() -> String {
    format!("{:016x}", RandomState::new().hash_one(SystemTime::now()))
}

/// Returns the identity of a packed game. `label` must already have its export id, if it needs one.
pub(super) fn identity_of(label: &BundleLabel, setup: &Setup) -> String {
    let ids: Vec<&str> = ruleset_id(setup).into_iter().chain(label.export_id.as_deref()).collect();
    if ids.is_empty() { label.name_based_identity() } else { label.identity_with(&ids) }
}

/// If the new export replaces one that had no id, directly or through exports in between, returns that one's version.
pub(super) fn former_version_of(label: &BundleLabel, replaced: &[Bundle]) -> Option<Fingerprint> {
    replaced.iter().find_map(|old| {
        if old.label.identity == label.identity {
            old.label.former_version
        } else if old.label.identity == label.name_based_identity() {
            version_of_export(old)
        } else {
            None
        }
    })
}

fn ruleset_id(setup: &Setup) -> Option<&str> {
    setup.rules.id.as_deref().filter(|id| !is_suggested_id(id, &setup.rules.name))
}

/// The files, rules and levels of a game that needs an export id, by which a later export is recognised.
#[derive(Clone, Serialize, Deserialize)]
pub struct ExportedFiles {
    ruleset: String,
    /// The full paths of the author's files and folders. They never go into an export.
    paths: Vec<String>,
    rules_hash: String,
    levels: LevelHashes,
    has_own_levels: bool,
}

pub struct EarlierExport {
    pub id: String,
    pub evidence: MatchEvidence,
}

/// Why an earlier export is taken to be of the same game.
pub enum MatchEvidence {
    /// The earlier export is the file that this export replaces, and has much the same levels.
    Replaced,
    /// The earlier export was made from the same files and folders.
    SamePaths { has_new_levels_only: bool },
    /// The earlier export was made from these paths, which had the same rules and much the same levels.
    CopyOf(String),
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
    /// Returns `None` for an unchanged bundled game, and for a game whose `id` covers all of its files.
    pub fn of(options: &LoadOptions, setup: &Setup) -> Option<ExportedFiles> {
        let paths = paths_without_id(options, setup);
        if paths.is_empty() {
            return None;
        }
        let full_path = |path: &PathBuf| {
            let found = options.platform.user_files.find(path);
            found.map_or(path.clone(), |found| found.real_path).to_string_lossy().into_owned()
        };
        let list = options.level_list(setup)?;
        Some(ExportedFiles {
            ruleset: setup.rules.name.clone(),
            paths: paths.iter().map(full_path).collect(),
            rules_hash: format!("{:016x}", setup.rules.hash),
            levels: LevelHashes::of(&list.levels[..list.levels.len().min(MAX_RECORDED_LEVELS)]),
            has_own_levels: list.has_own_levels(),
        })
    }

    /// Looks for an earlier export of this game among the files being replaced, and then in the data folder's list.
    pub fn find_earlier(&self, store: &Arc<dyn Store>, replaced: &[Bundle]) -> Option<EarlierExport> {
        if let Some(id) = replaced.iter().find_map(|bundle| self.id_if_version_of(bundle)) {
            return Some(EarlierExport { id, evidence: MatchEvidence::Replaced });
        }
        let mut known = read_known(&list_entry(store)).unwrap_or_default().exports;
        known.retain(|export| export.files.ruleset == self.ruleset);
        if let Some(KnownExport { id, files }) = known.iter().rfind(|export| export.files.paths == self.paths) {
            let has_new_levels_only = self.levels != files.levels && self.levels.count_shared(&files.levels) == 0;
            return Some(EarlierExport { id: id.clone(), evidence: MatchEvidence::SamePaths { has_new_levels_only } });
        }
        let copied = known.into_iter().rfind(|export| self.is_copy_of(&export.files))?;
        Some(EarlierExport { id: copied.id, evidence: MatchEvidence::CopyOf(copied.files.paths.join(", ")) })
    }

    /// Whether these files are `other`, copied or moved: the same rules, similar levels, and the same file names unless
    /// an old path is gone.
    fn is_copy_of(&self, other: &ExportedFiles) -> bool {
        let name = |path: &String| Path::new(path).file_name().map(ToOwned::to_owned);
        let has_same_names = self.paths.iter().map(name).eq(other.paths.iter().map(name));
        let is_renamed = other.paths.iter().any(|path| !Path::new(path).exists());
        let has_similar_levels = self.levels.may_be_update_of(&other.levels);
        self.rules_hash == other.rules_hash && has_similar_levels && (has_same_names || is_renamed)
    }

    /// Records in the data folder that these files are exported under `id`.
    pub fn remember(&self, id: &str, store: &Arc<dyn Store>) -> Result<(), Diagnostic> {
        let entry = list_entry(store);
        let _lock = store.lock();
        let mut known =
            read_known(&entry).or_else(|_| entry.set_aside_unreadable().map(|()| KnownExports::default()))?;
        known.exports.retain(|export| (&export.files.ruleset, &export.files.paths) != (&self.ruleset, &self.paths));
        known.exports.push(KnownExport { id: id.to_owned(), files: self.clone() });
        entry.write(&entry.encode(&known)?)
    }

    /// Returns the export id of `bundle`, if that is an earlier version of this game.
    fn id_if_version_of(&self, bundle: &Bundle) -> Option<String> {
        let id = bundle.label.export_id.clone()?;
        let setup = bundle.load_options.load(&mut Report::default()).ok()?.setup;
        let earlier = ExportedFiles::of(&bundle.load_options, &setup)?;
        let is_recognisable = self.has_own_levels || self.rules_hash == earlier.rules_hash;
        let has_similar_levels = self.levels.may_be_update_of(&earlier.levels);
        if earlier.ruleset == self.ruleset && is_recognisable && has_similar_levels { Some(id) } else { None }
    }
}

fn list_entry(store: &Arc<dyn Store>) -> StoreEntry {
    StoreEntry::at(store, EXPORTS_FILE.trim_end_matches(".json").to_owned())
}

fn read_known(entry: &StoreEntry) -> Result<KnownExports, Diagnostic> {
    if entry.is_present() { from_stored_text(&entry.read(LIST_NAME)?, LIST_NAME) } else { Ok(KnownExports::default()) }
}

/// Lists the author's files and folders that the ruleset's `id` does not cover.
fn paths_without_id(options: &LoadOptions, setup: &Setup) -> Vec<PathBuf> {
    let has_id = ruleset_id(setup).is_some();
    let is_pack_file = |path: &String| PACK_FOLDERS.iter().any(|folder| Path::new(path).starts_with(folder));
    let contributes =
        |(root, paths): &(&Root, BTreeSet<String>)| root.folder().is_some() && paths.iter().any(is_pack_file);
    let mut roots = setup.files.roots.iter().zip(needed_files(&setup.files, &setup.rules, &[]));
    let top = roots.rfind(contributes).map(|(root, _)| root);
    let holds_ruleset = |root: &Root| root.has(&format!("rulesets/{}.ron", setup.rules.name)) || !root.is_mod();
    let mut paths = Vec::new();
    if let Some(root) = top.filter(|root| !has_id || !holds_ruleset(root)) {
        paths.extend(root.folder().map(Path::to_owned));
    }
    if !has_id {
        paths.extend(options.ruleset_path().map(Path::to_owned));
        paths.extend(options.choices.config.clone());
    }
    if let Some(MapOrigin::File(map)) = &setup.map_origin {
        paths.push(map.into());
    }
    paths
}
