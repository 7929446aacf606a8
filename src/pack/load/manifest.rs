//! Opens a mod: finds it inside its folder or zip, and reads its optional `mod.ron`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::bundled::PACK_FOLDERS;
use super::common_fields::read_format;
use crate::limits;
use crate::source::{
    Archive, Diagnostic, FileSource, Named, Node, Report, TextFile, UserFiles, differ_only_by_case,
    is_named_like_a_zip, show_path,
};

/// A folder that macOS adds to zips. It mirrors the zip's other folders, so it could be mistaken for a mod.
pub const MAC_METADATA_FOLDER: &str = "__MACOSX";
/// How deep a mod may be nested. A zip may wrap the mod in one folder, and be unpacked into another.
const MAX_MOD_DEPTH: usize = 2;

/// An opened mod: where its files are, and what its `mod.ron` says.
#[derive(Clone, Debug)]
pub struct Manifest {
    /// The folder or zip, as it was given or installed.
    pub folder: PathBuf,
    /// The folder that directly holds the mod's files. It is `folder`, or is nested inside it.
    pub root: PathBuf,
    pub source: Arc<dyn FileSource>,
    pub is_zip: bool,
    /// Whether the mod has none of the `PACK_FOLDERS`, and so changes nothing.
    pub is_empty: bool,
    pub name: String,
    pub version: String,
    pub description: String,
    /// The mods or rulesets that must be loaded before this mod.
    pub needs: Vec<Named>,
    pub file: Option<Arc<TextFile>>,
}

impl Manifest {
    pub const FILE: &str = "mod.ron";

    /// Opens the mod at `folder`, which may be a zip. A mod without a `mod.ron` is named after its folder.
    pub fn read(user_files: &dyn UserFiles, folder: &Path, report: &mut Report) -> Option<Manifest> {
        match user_files.find(folder) {
            Some(found) if found.is_folder => Manifest::read_folder(user_files, folder, false, report),
            Some(_) => {
                let explain = |error: Diagnostic| {
                    if is_named_like_a_zip(folder) { error } else { error.note("a mod is a folder or a zip") }
                };
                let archive = report.add_if_err(Archive::open(user_files, folder).map_err(explain)).ok()?;
                Manifest::read_folder(&archive, folder, true, report)
            }
            None => {
                let noun = if is_named_like_a_zip(folder) { "mod" } else { "mod folder" };
                report.add(Diagnostic::error(format!("{noun} {} not found", show_path(folder))));
                None
            }
        }
    }

    fn read_folder(user_files: &dyn UserFiles, folder: &Path, is_zip: bool, report: &mut Report) -> Option<Manifest> {
        let inner_mods = find_mods(user_files, folder);
        let root = if let [only] = &inner_mods[..] { only } else { folder };
        let source = user_files.open_folder(root);
        let is_empty = !PACK_FOLDERS.iter().any(|inner| source.has(inner));
        if is_empty {
            report.add(empty_mod_warning(root, &inner_mods, &source.list("")));
        }
        let real_root = user_files.find(root).map(|found| found.real_path).unwrap_or_default();
        let name = if is_zip && root == folder { real_root.file_stem() } else { real_root.file_name() };
        let mut manifest = Manifest {
            folder: folder.to_owned(),
            root: root.to_owned(),
            source: source.clone(),
            is_zip,
            is_empty,
            name: name.unwrap_or_default().to_string_lossy().into_owned(),
            version: String::new(),
            description: String::new(),
            needs: Vec::new(),
            file: None,
        };
        if source.has(Manifest::FILE) {
            let file = report.add_if_err(source.read_text(Manifest::FILE)).ok()?;
            let node = report.add_if_err(Node::from_ron(&file)).ok()?;
            manifest.file = Some(file);
            report.read_fields(&node, |fields| {
                fields.get("format", read_format);
                manifest.name = fields.get("name", Node::string).unwrap_or(std::mem::take(&mut manifest.name));
                manifest.version = fields.or_default("version", Node::string);
                manifest.description = fields.or_default("description", Node::string);
                manifest.needs = fields.or_default("needs", |node| node.list(Node::named));
            });
        }
        Some(manifest)
    }

    /// The sorted names of the rulesets that the mod defines.
    pub fn games(&self) -> Vec<String> {
        let mut files = self.source.list("rulesets");
        files.retain(|file| !file.starts_with(['.', '#']) && !file.ends_with(".patch.ron"));
        files.sort();
        files.iter().filter_map(|file| Some(file.strip_suffix(".ron")?.to_owned())).collect()
    }

    /// Whether the mod has a ruleset, patch, scripts or resources under the name of this ruleset. The mod may also
    /// change the games that extend it, which its author need not have known of.
    pub fn has_files_for(&self, ruleset: &str) -> bool {
        let rules = [".ron", ".patch.ron"].map(|ending| format!("rulesets/{ruleset}{ending}"));
        let folders = ["scripts", "resources"].map(|folder| format!("{folder}/{ruleset}"));
        rules.iter().chain(&folders).any(|path| self.source.has(path))
    }

    pub fn needs(&self, other: &Manifest) -> bool {
        self.needs.iter().any(|need| need.name == other.name)
    }

    /// The mod's name and version, as in "hard 1.0".
    pub fn label(&self) -> String {
        label(&self.name, &self.version)
    }

    /// Like `label`, but adds a zip's file name, to tell the zip from a folder that it was unpacked to.
    pub fn label_with_zip(&self) -> String {
        match self.folder.file_name() {
            Some(zip) if self.is_zip => format!("{} ({})", self.label(), zip.display()),
            _ => self.label(),
        }
    }
}

/// The warning for a mod without pack folders. `inner_mods` are the mods inside `folder`, and `names` is its listing.
fn empty_mod_warning(folder: &Path, inner_mods: &[PathBuf], names: &[String]) -> Diagnostic {
    let warning =
        Diagnostic::warning(format!("the mod {} has no rulesets, scripts or resources folder", show_path(folder)));
    if inner_mods.len() > 1 {
        let mods: Vec<String> = inner_mods.iter().map(|inner| show_path(inner)).collect();
        return warning.note(format!("it holds several mods, so give or install each by itself: {}", mods.join(", ")));
    }
    match names.iter().find(|name| PACK_FOLDERS.iter().any(|known| differ_only_by_case(name, known))) {
        Some(name) => warning.note(format!("`{name}` differs only by case; rename it to `{}`", name.to_lowercase())),
        None => warning,
    }
}

pub fn label(name: &str, version: &str) -> String {
    format!("{name} {version}").trim_end().to_owned()
}

/// Returns `folder` itself if it is a mod, and otherwise the least deeply nested mods inside it.
fn find_mods(user_files: &dyn UserFiles, folder: &Path) -> Vec<PathBuf> {
    let is_mod = |folder: &&PathBuf| {
        let source = user_files.open_folder(folder);
        PACK_FOLDERS.iter().chain(&[Manifest::FILE]).any(|name| source.has(name))
    };
    let mut folders = vec![folder.to_owned()];
    for _ in 0..=MAX_MOD_DEPTH {
        let mods: Vec<PathBuf> = folders.iter().filter(is_mod).cloned().collect();
        if !mods.is_empty() {
            return mods;
        }
        let inner = folders.iter().flat_map(|folder| folders_in(user_files, folder));
        folders = inner.take(limits::MAX_FILES_PER_FOLDER).collect();
    }
    Vec::new()
}

fn folders_in(user_files: &dyn UserFiles, folder: &Path) -> Vec<PathBuf> {
    let outer = match user_files.find(folder) {
        Some(outer) if !folder.ends_with(MAC_METADATA_FOLDER) => outer,
        _ => return Vec::new(),
    };
    let mut names = user_files.open_folder(folder).list("");
    names.retain(|name| !name.starts_with('.') && name != MAC_METADATA_FOLDER);
    names.sort();
    // A symbolic link in a downloaded mod must not lead outside the folder.
    let is_inner_folder = |path: &PathBuf| {
        user_files.find(path).is_some_and(|inner| inner.is_folder && inner.real_path.parent() == Some(&outer.real_path))
    };
    names.into_iter().map(|name| folder.join(name)).filter(is_inner_folder).collect()
}
