//! Finds a pack's files in the mods, the working directory and the binary, and nowhere else.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::bundled::bundled_source;
use super::layer::{Layer, Layers, lineage};
use super::manifest::Manifest;
use super::root::{Root, RootKind};
use super::same_name::{NamedFile, hide_other_games};
use crate::limits;
use crate::source::{
    Diagnostic, FileSource, LayerId, Named, Node, Report, Reported, TextFile, UserFiles, suggestion, unknown,
};

/// So that a tune is not suggested for a map of the same name.
fn is_media(name: &str) -> bool {
    let endings = [".png", ".jpg", ".gif", ".bmp", ".wav", ".ogg", ".mp3", ".flac", ".ttf", ".otf"];
    endings.iter().any(|ending| name.to_lowercase().ends_with(ending))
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

/// The same for a path that stands in `node`.
pub fn resource(written: &str, node: &Node) -> Result<Named, Diagnostic> {
    let name = resource_path("", written).map_err(|error| error.at(Some(&node.span)))?;
    Ok(Named { name, span: node.span.clone() })
}

/// Whether `id` is the one that an error tells the author of the game `name` to add. Other authors are told the same,
/// and the game may already have saves under its plain name.
pub fn is_stock_id(id: &str, name: &str) -> bool {
    id.strip_prefix("my-") == Some(name)
}

/// The roots in force, lowest first.
#[derive(Clone, Debug)]
pub struct PackFiles {
    pub roots: Vec<Root>,
    /// The index of the root in which a ruleset that is named by its path has its scripts and resources.
    own_root: Option<usize>,
    /// The text of that ruleset, which is kept because a pipe can be read only once.
    pub ruleset_file: Option<Arc<TextFile>>,
    /// The ruleset for which the other games of its name, and of its parents' names, are hidden.
    game: Option<String>,
    /// That game's `id`, if it is a separate game and comes from no mod.
    separate_id: Option<String>,
    /// Whether these are the files inside a page or an exported program.
    pub is_exported: bool,
}

impl PackFiles {
    pub fn bundled() -> PackFiles {
        PackFiles::only(bundled_source())
    }

    fn only(bundled: Arc<dyn FileSource>) -> PackFiles {
        PackFiles {
            roots: vec![Root::new(RootKind::Bundled, bundled)],
            own_root: None,
            ruleset_file: None,
            game: None,
            separate_id: None,
            is_exported: false,
        }
    }

    /// The binary's files, then the working directory if it has `rulesets/`, then `own`, then the mods in order.
    pub fn open(
        user_files: &dyn UserFiles,
        own: Option<&Path>,
        mods: &[PathBuf],
        report: &mut Report,
    ) -> Result<PackFiles, Reported> {
        let mut files = match user_files.own_bundle() {
            Some(bundle) => PackFiles { is_exported: true, ..PackFiles::only(bundle) },
            None => PackFiles::bundled(),
        };
        let mut manifests: Vec<Manifest> = Vec::new();
        for folder in mods {
            if manifests.iter().all(|known| !user_files.are_the_same(&known.folder, folder))
                && let Some(new) = Manifest::read(user_files, folder, report)
                && manifests.iter().all(|known| !user_files.are_the_same(&known.root, &new.root))
            {
                manifests.push(new);
            }
        }
        let here = Path::new(".");
        let has_rulesets = user_files.is_folder(Path::new("rulesets")) && user_files.open_folder(here).has("rulesets");
        let working = if has_rulesets { Some(here) } else { None };
        for folder in working.into_iter().chain(own) {
            let known = files.roots.iter().filter_map(Root::folder).chain(manifests.iter().map(|m| &*m.root));
            if !known.into_iter().any(|known| user_files.are_the_same(known, folder)) {
                files.roots.push(Root::new(RootKind::Folder(folder.to_owned()), user_files.open_folder(folder)));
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
            let source = manifest.source.clone();
            let has_namesake = files.mods().any(|below| below.label() == manifest.label());
            files.roots.push(Root { has_namesake, ..Root::new(RootKind::Mod(manifest), source) });
        }
        let is_own =
            |root: &Root| root.folder().zip(own).is_some_and(|(folder, own)| user_files.are_the_same(folder, own));
        files.own_root = files.roots.iter().position(is_own);
        report.check().map(|()| files)
    }

    /// The files as the ruleset `name` sees them, without those of other games of its name or its parents' names.
    /// `file` stands in for `rulesets/NAME.ron` when it is given.
    pub fn for_game(&self, name: &str, file: Option<&Arc<TextFile>>) -> PackFiles {
        let mut files = PackFiles { ruleset_file: file.cloned(), ..self.clone() };
        if self.roots.len() > 1 && self.game.as_deref() != Some(name) {
            let named = self.own_root.zip(file.cloned()).map(|(root, text)| NamedFile { root, text });
            files.separate_id = hide_other_games(&mut files.roots, name, named.as_ref());
            files.game = Some(name.to_owned());
        }
        files
    }

    /// The name under which the game `name` keeps its saves and results.
    pub fn stored_name(&self, name: &str) -> String {
        // Saves are also filed by their mods, which already sets a mod's game apart, and an export has a store to itself.
        match &self.separate_id {
            Some(id) if !self.is_exported && !is_stock_id(id, name) => format!("{name}--{id}"),
            _ => name.to_owned(),
        }
    }

    /// The root that holds, or lies beside, a ruleset that is named by its path.
    pub fn own_root(&self) -> Option<&Root> {
        self.roots.get(self.own_root?)
    }

    pub fn mods(&self) -> impl Iterator<Item = &Manifest> {
        self.roots.iter().filter_map(Root::manifest)
    }

    /// The zips that its mods were read from.
    pub fn zips(&self) -> impl Iterator<Item = PathBuf> {
        self.mods().filter(|manifest| manifest.is_zip).map(|manifest| manifest.folder.clone())
    }

    pub fn is_needed(&self, manifest: &Manifest) -> bool {
        self.mods().any(|other| other.needs(manifest))
    }

    /// Whether the mod `user` cannot be loaded without the mod `other`, by its own `needs` or by theirs.
    pub fn relies_on(&self, user: &str, other: &str) -> bool {
        let mut needed = vec![user];
        // A mod is loaded after those that it needs, so one pass from the top finds them all.
        for root in self.roots.iter().rev() {
            let Some(manifest) = root.manifest() else { continue };
            let meets =
                |need: &&str| *need == manifest.name || *need != user && root.has(&format!("rulesets/{need}.ron"));
            if needed.iter().any(meets) {
                if manifest.name == other {
                    return true;
                }
                needed.extend(manifest.needs.iter().map(|need| need.name.as_str()));
            }
        }
        false
    }

    /// The origins of the mods that the mod in `root` relies on.
    pub fn origins_needed_by(&self, root: &Root) -> Vec<String> {
        let Some(user) = root.manifest() else { return Vec::new() };
        let is_needed = |other: &&Root| match other.manifest() {
            // By name alone, every mod would rely on its namesakes.
            Some(other) if other.name == user.name => user.needs(other),
            Some(other) => self.relies_on(&user.name, &other.name),
            None => false,
        };
        self.roots.iter().filter(is_needed).map(Root::origin).collect()
    }

    /// The layers that a bot's author knew of: the game itself, and the patches of the bot's own mod and of those it
    /// needs. A bot that plays any game knew of none.
    pub fn layers_known_to_bot(&self, bot: &TextFile, layers: &Layers) -> Vec<LayerId> {
        let file = bot.name.rsplit(['/', '\\']).next().unwrap_or_default();
        let holder = |ruleset: &str| {
            self.roots.iter().rfind(|root| root.source.name_of(&format!("scripts/{ruleset}/bots/{file}")) == bot.name)
        };
        if holder("common").is_some() {
            return Vec::new();
        }
        let home = lineage(layers).find_map(holder);
        let known_mods = home.map(|root| self.origins_needed_by(root)).unwrap_or_default();
        let is_known = |layer: &Layer| match layer.mod_name {
            Some(_) => known_mods.contains(&layer.origin),
            None => home.is_some_and(|root| root.folder().is_some()),
        };
        layers.iter_enumerated().filter(|(_, layer)| !layer.is_patch || is_known(layer)).map(|(id, _)| id).collect()
    }

    /// The topmost root that has the file.
    pub fn find(&self, path: &str) -> Result<&Root, Diagnostic> {
        self.roots.iter().rev().find(|root| root.has(path)).ok_or_else(|| {
            let (folder, name) = path.rsplit_once('/').unwrap_or_default();
            let present = self.list(folder, "");
            let alike = present.iter().filter(|other| is_media(other) == is_media(name) || !name.contains('.'));
            let hint = suggestion(name, alike.map(String::as_str));
            let missing = Diagnostic::error(format!("{path} not found{hint}"));
            if !self.roots.iter().any(|root| root.unhidden.has(path)) {
                return missing;
            }
            missing.note("that file belongs to another game of the same name; a ruleset with its own `id` shares no files with it")
        })
    }

    pub fn read_text(&self, path: &str) -> Result<Arc<TextFile>, Diagnostic> {
        let (root, path) = self.find_in_any_case(path)?;
        root.source.read_text(&path)
    }

    /// Gives the file's name in messages, and its bytes.
    pub fn read_media(&self, path: &str) -> Result<(String, Vec<u8>), Diagnostic> {
        let (root, path) = self.find_in_any_case(path)?;
        Ok((root.source.name_of(&path), root.source.read_bytes(&path, limits::MEDIA_FILE_BYTES)?))
    }

    /// Whether the file in use is the bundled one, or a copy of it.
    pub fn is_as_bundled(&self, path: &str) -> bool {
        let bundled = self.roots[0].unhidden.read_bytes(path, limits::MEDIA_FILE_BYTES);
        bundled.is_ok_and(|bundled| self.read_media(path).is_ok_and(|(_, bytes)| bytes == bundled))
    }

    /// A pack that was made on a disk that ignores case may name its `Wall.PNG` as `wall.png`.
    pub fn find_in_any_case(&self, path: &str) -> Result<(&Root, String), Diagnostic> {
        let in_other_case = || self.roots.iter().rev().find_map(|root| Some((root, root.spelling_of(path)?)));
        self.find(path).map(|root| (root, path.to_owned())).or_else(|missing| in_other_case().ok_or(missing))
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
