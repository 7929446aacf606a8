//! Finds a pack's files in the mods, the working directory and the binary, and nowhere else.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::bundled::bundled_source;
use super::hiding::hide_replaced_packs;
use super::layer::{Layer, Layers, lineage};
use super::manifest::Manifest;
use super::root::{Root, RootKind};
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

/// The roots in force, lowest first.
#[derive(Clone, Debug)]
pub struct Files {
    pub roots: Vec<Root>,
    /// The lowest root's files, with the packs that others hide.
    bundled: Arc<dyn FileSource>,
}

impl Files {
    pub fn bundled() -> Files {
        Files::only(bundled_source())
    }

    fn only(bundled: Arc<dyn FileSource>) -> Files {
        Files { roots: vec![Root { kind: RootKind::Bundled, source: bundled.clone() }], bundled }
    }

    /// The binary's files, then the working directory if it has `rulesets/`, then `own`, then the mods in order.
    pub fn open(
        user_files: &dyn UserFiles,
        own: Option<&Path>,
        mods: &[PathBuf],
        report: &mut Report,
    ) -> Result<Files, Reported> {
        let mut files = Files::only(user_files.own_bundle().unwrap_or_else(bundled_source));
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
                files
                    .roots
                    .push(Root { kind: RootKind::Folder(folder.to_owned()), source: user_files.open_folder(folder) });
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
            files.roots.push(Root { source: manifest.source.clone(), kind: RootKind::Mod(manifest) });
        }
        hide_replaced_packs(&mut files.roots, &files.bundled, None);
        report.check().map(|()| files)
    }

    /// For a ruleset file that lies outside any `rulesets/`, and stands for the ruleset of this name.
    pub fn make_room_for(&mut self, name: &str) {
        hide_replaced_packs(&mut self.roots, &self.bundled, Some(name));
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
    pub(super) fn origins_needed_by(&self, root: &Root) -> Vec<String> {
        let Some(user) = root.manifest() else { return Vec::new() };
        let is_needed = |other: &&Root| other.manifest().is_some_and(|other| self.relies_on(&user.name, &other.name));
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
            if !self.bundled.has(path) {
                return missing;
            }
            missing.note("a mod's ruleset hides the whole bundled game of its name; to change that game, write a patch")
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
        let bundled = self.bundled.read_bytes(path, limits::MEDIA_FILE_BYTES);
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
