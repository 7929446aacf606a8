//! A root: one place that can hold the folders `rulesets/`, `scripts/` and `resources/`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::manifest::{MAC_METADATA_FOLDER, Manifest};
use crate::source::{Diagnostic, FileSource, TextFile, child_path, differ_only_by_case, show_path};

#[derive(Clone, Debug)]
pub struct Root {
    pub kind: RootKind,
    /// The root's files, without those of other games that share a name with the game being loaded.
    pub source: Arc<dyn FileSource>,
    /// All the root's files, including those that `source` hides.
    pub unfiltered: Arc<dyn FileSource>,
    /// Whether this is a mod with the same name and version as a lower one, so that messages must give its folder.
    pub has_namesake: bool,
}

#[derive(Clone, Debug)]
pub enum RootKind {
    Bundled,
    /// The working directory, or the folder of a ruleset that was named by its path.
    Folder(PathBuf),
    Mod(Manifest),
}

impl Root {
    pub fn new(kind: RootKind, source: Arc<dyn FileSource>) -> Root {
        Root { kind, unfiltered: source.clone(), source, has_namesake: false }
    }

    pub fn folder(&self) -> Option<&Path> {
        match &self.kind {
            RootKind::Bundled => None,
            RootKind::Folder(path) => Some(path),
            RootKind::Mod(manifest) => Some(&manifest.root),
        }
    }

    pub fn manifest(&self) -> Option<&Manifest> {
        if let RootKind::Mod(manifest) = &self.kind { Some(manifest) } else { None }
    }

    pub fn is_mod(&self) -> bool {
        self.manifest().is_some()
    }

    pub fn has(&self, path: &str) -> bool {
        self.source.has(path)
    }

    pub fn read_text_if_exists(&self, path: &str) -> Option<Result<Arc<TextFile>, Diagnostic>> {
        if self.has(path) { Some(self.source.read_text(path)) } else { None }
    }

    /// The sorted names in `folder` that end in `suffix`, without hidden files, editors' backups and macOS metadata.
    pub fn list(&self, folder: &str, suffix: &str) -> Vec<String> {
        let mut names = self.source.list(folder);
        names.retain(|name| name.ends_with(suffix) && !name.starts_with(['.', '#']) && name != MAC_METADATA_FOLDER);
        names.sort();
        names
    }

    /// Like `list`, but gives each file's path instead of its name.
    pub fn paths(&self, folder: &str, suffix: &str) -> Vec<String> {
        self.list(folder, suffix).iter().map(|name| child_path(folder, name)).collect()
    }

    /// The real path of the file that matches `path` if case is ignored. The first folder must match exactly.
    pub fn path_ignoring_case(&self, path: &str) -> Option<String> {
        let (top, rest) = path.split_once('/')?;
        rest.split('/').try_fold(top.to_owned(), |folder, part| {
            let names = self.list(&folder, "");
            let exact = names.iter().find(|name| *name == part);
            Some(child_path(&folder, exact.or_else(|| names.iter().find(|name| differ_only_by_case(name, part)))?))
        })
    }

    /// Describes the root in messages, as in "the mod hard 1.0". The text also identifies the root, in `Layer::origin`.
    pub fn origin(&self) -> String {
        match &self.kind {
            RootKind::Bundled => "the bundled files".to_owned(),
            RootKind::Folder(folder) => format!("the folder {}", show_path(folder)),
            RootKind::Mod(manifest) if self.has_namesake => {
                format!("the mod {} in {}", manifest.label(), show_path(&manifest.folder))
            }
            RootKind::Mod(manifest) => format!("the mod {}", manifest.label()),
        }
    }
}
