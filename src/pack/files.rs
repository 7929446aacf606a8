//! Finds a pack's files in the mods, the working directory and the binary, and nowhere else.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, DirEntry, include_dir};

use super::{Diagnostic, Manifest, Report, Reported, Source, text, unknown};
use crate::limits;

pub const PACK_FOLDERS: [&str; 3] = ["rulesets", "scripts", "resources"];

static BUNDLED: [Dir; 3] = [
    include_dir!("$CARGO_MANIFEST_DIR/rulesets"),
    include_dir!("$CARGO_MANIFEST_DIR/scripts"),
    include_dir!("$CARGO_MANIFEST_DIR/resources"),
];

/// One place that holds the three pack folders.
#[derive(Clone, Debug)]
pub enum Root {
    Bundled,
    Folder(PathBuf),
    Mod(Manifest),
}

impl Root {
    pub fn folder(&self) -> Option<&Path> {
        match self {
            Root::Bundled => None,
            Root::Folder(path) => Some(path),
            Root::Mod(manifest) => Some(&manifest.folder),
        }
    }

    pub fn manifest(&self) -> Option<&Manifest> {
        if let Root::Mod(manifest) = self { Some(manifest) } else { None }
    }

    /// How messages name a file of this root.
    pub fn name_of(&self, path: &str) -> String {
        match self.folder() {
            None => format!("<bundled>/{path}"),
            Some(folder) if folder == Path::new(".") => path.to_owned(),
            Some(folder) => folder.join(path).display().to_string(),
        }
    }

    pub fn has(&self, path: &str) -> bool {
        match self.folder() {
            None => bundled(path).is_some(),
            Some(folder) => folder.join(path).symlink_metadata().is_ok(),
        }
    }

    /// `path` starts with one of the pack folders and holds no `..`.
    pub fn read(&self, path: &str, limit: usize) -> Result<Vec<u8>, Diagnostic> {
        let refuse = |cause: &str| Diagnostic::error(format!("cannot read {}: {cause}", self.name_of(path)));
        let Some(folder) = self.folder() else {
            let file = bundled(path).and_then(DirEntry::as_file).ok_or_else(|| refuse("it is not a file"))?;
            return Ok(file.contents().to_vec());
        };
        let real = |path: &Path| path.canonicalize().map_err(|error| refuse(&error.to_string()));
        let (folder, file) = (real(folder)?, real(&folder.join(path))?);
        if !PACK_FOLDERS.iter().chain(&[Manifest::FILE]).any(|inner| file.starts_with(folder.join(inner))) {
            return Err(refuse("a symbolic link leads outside the pack's folders"));
        }
        // Opening a pipe would wait for ever.
        if !file.is_file() {
            return Err(refuse("it is not a regular file"));
        }
        std::fs::File::open(file).and_then(|file| text::read_limited(file, limit)).map_err(|e| refuse(&e.to_string()))
    }

    pub fn read_text(&self, path: &str) -> Result<Arc<Source>, Diagnostic> {
        text::decode(&self.name_of(path), &self.read(path, limits::TEXT_FILE_BYTES)?)
    }

    /// The names in a folder that end in `suffix`, sorted. Editors' hidden files are left out.
    pub fn list(&self, folder: &str, suffix: &str) -> Vec<String> {
        let name = |path: &Path| Some(path.file_name()?.to_str()?.to_owned());
        let names: BTreeSet<String> = match self.folder() {
            None => bundled_entries(folder).iter().filter_map(|entry| name(entry.path())).collect(),
            Some(root) => {
                let entries = std::fs::read_dir(root.join(folder)).into_iter().flatten().flatten();
                entries.filter_map(|entry| name(&entry.path())).collect()
            }
        };
        names.into_iter().filter(|name| name.ends_with(suffix) && !name.starts_with(['.', '#'])).collect()
    }
}

fn bundled_folder(name: &str) -> Option<&'static Dir<'static>> {
    PACK_FOLDERS.iter().position(|folder| *folder == name).map(|at| &BUNDLED[at])
}

fn bundled(path: &str) -> Option<&'static DirEntry<'static>> {
    let (folder, rest) = path.split_once('/')?;
    bundled_folder(folder)?.get_entry(rest)
}

fn bundled_entries(folder: &str) -> &'static [DirEntry<'static>] {
    bundled_folder(folder).or_else(|| bundled(folder)?.as_dir()).map_or(&[], Dir::entries)
}

/// Every file built into the binary, as a path and its bytes.
pub fn bundled_files() -> Vec<(String, &'static [u8])> {
    let mut files = Vec::new();
    let mut pending: Vec<(&str, &Dir)> = PACK_FOLDERS.into_iter().zip(&BUNDLED).collect();
    while let Some((folder, dir)) = pending.pop() {
        pending.extend(dir.dirs().map(|inner| (folder, inner)));
        files.extend(dir.files().map(|file| (format!("{folder}/{}", file.path().display()), file.contents())));
    }
    files.sort();
    files
}

/// Turns a path that a pack wrote into one below `resources/`, refusing any that would leave it.
pub fn resource_path(beside: &str, written: &str) -> Result<String, Diagnostic> {
    let leaves = || Diagnostic::error(format!("the path `{written}` leads outside the pack's folders"));
    if written.starts_with(['/', '\\']) || written.contains(':') {
        return Err(leaves());
    }
    let mut parts = Vec::new();
    for part in beside.split('/').chain(written.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop().ok_or_else(leaves)?,
            _ => parts.push(part),
        }
    }
    Ok(format!("resources/{}", parts.join("/")))
}

/// The roots in force, lowest first.
#[derive(Clone, Debug)]
pub struct Files {
    pub roots: Vec<Root>,
}

impl Files {
    pub fn bundled() -> Files {
        Files { roots: vec![Root::Bundled] }
    }

    /// The binary's files, then the working directory if it has `rulesets/`, then `own`, then the mods in order.
    pub fn open(own: Option<&Path>, mods: &[PathBuf], report: &mut Report) -> Result<Files, Reported> {
        let mut files = Files::bundled();
        let mut manifests: Vec<Manifest> = Vec::new();
        for folder in mods {
            if !manifests.iter().any(|known| same_folder(&known.folder, folder)) {
                manifests.extend(Manifest::read(folder, report));
            }
        }
        let working = Path::new("rulesets").is_dir().then_some(Path::new("."));
        for folder in working.into_iter().chain(own) {
            let known = files.roots.iter().filter_map(Root::folder).chain(manifests.iter().map(|m| &*m.folder));
            if !known.into_iter().any(|known| same_folder(known, folder)) {
                files.roots.push(Root::Folder(folder.to_owned()));
            }
        }
        for manifest in manifests {
            for need in &manifest.needs {
                if !files.mods().any(|below| below.name == need.name) && !files.rulesets().contains(&need.name) {
                    let message =
                        format!("the mod `{}` needs `{}`, which is not loaded before it", manifest.name, need.name);
                    report.add(
                        need.span.error(message).note("name it in an earlier --mod, or switch it on above this one"),
                    );
                }
            }
            files.roots.push(Root::Mod(manifest));
        }
        report.check().map(|()| files)
    }

    pub fn mods(&self) -> impl Iterator<Item = &Manifest> {
        self.roots.iter().filter_map(Root::manifest)
    }

    pub fn is_needed(&self, manifest: &Manifest) -> bool {
        self.mods().any(|other| other.needs(manifest))
    }

    /// The topmost root that has the file.
    pub fn find(&self, path: &str) -> Result<&Root, Diagnostic> {
        self.roots.iter().rev().find(|root| root.has(path)).ok_or_else(|| {
            let (folder, name) = path.rsplit_once('/').unwrap_or_default();
            let hint = super::suggestion(name, self.list(folder, "").iter().map(String::as_str));
            Diagnostic::error(format!("{path} not found{hint}"))
        })
    }

    pub fn read_text(&self, path: &str) -> Result<Arc<Source>, Diagnostic> {
        self.find(path)?.read_text(path)
    }

    pub fn list(&self, folder: &str, suffix: &str) -> BTreeSet<String> {
        self.roots.iter().flat_map(|root| root.list(folder, suffix)).collect()
    }

    pub fn rulesets(&self) -> Vec<String> {
        let files = self.list("rulesets", ".ron").into_iter().filter(|file| !file.ends_with(".patch.ron"));
        let mut names: Vec<String> = files.filter_map(|file| Some(file.strip_suffix(".ron")?.to_owned())).collect();
        names.sort();
        names
    }

    pub fn unknown_ruleset(&self, name: &str) -> String {
        unknown("ruleset", name, self.rulesets().iter().map(String::as_str))
    }
}

fn same_folder(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}
