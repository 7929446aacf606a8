//! The stack of roots in which a pack's files are looked up: the binary, the working directory and the mods.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::bundled::bundled_source;
use super::common_fields::ordinary_image_of;
use super::layer::{Layer, Layers, lineage};
use super::manifest::Manifest;
use super::root::{Root, RootKind};
use super::same_name::{hide_other_games, is_suggested_id};
use crate::limits;
use crate::source::{
    Diagnostic, FileSource, LayerId, Report, Reported, TextFile, UserFiles, did_you_mean, unknown_name,
};

/// Whether the name is that of an image, sound or font. A missing map then never gets a tune as its suggestion.
fn is_media(name: &str) -> bool {
    let extensions = [".png", ".jpg", ".gif", ".bmp", ".wav", ".ogg", ".mp3", ".flac", ".ttf", ".otf"];
    extensions.iter().any(|extension| name.to_lowercase().ends_with(extension))
}

/// All the places where a game's files can be. A file in a higher root overrides the same path in a lower one.
#[derive(Clone, Debug)]
pub struct PackFiles {
    /// Lowest first. The first is always the bundled files.
    pub roots: Vec<Root>,
    /// For a ruleset that was given by path, the index of the root with its scripts and resources.
    ruleset_root: Option<usize>,
    /// The text of a ruleset that was given by path. It is kept because a pipe can be read only once.
    pub ruleset_file: Option<Arc<TextFile>>,
    /// The ruleset that `for_game` last filtered the roots for.
    game: Option<String>,
    /// The `id` of `game`, if that separates it from a lower game of the same name and it does not come from a mod.
    separate_id: Option<String>,
    /// Whether these are the files inside a page or an exported program.
    pub is_exported: bool,
}

impl PackFiles {
    pub fn bundled() -> PackFiles {
        PackFiles::with_bundle(bundled_source())
    }

    fn with_bundle(bundle: Arc<dyn FileSource>) -> PackFiles {
        let roots = vec![Root::new(RootKind::Bundled, bundle)];
        PackFiles { roots, ruleset_root: None, ruleset_file: None, game: None, separate_id: None, is_exported: false }
    }

    /// Stacks the bundled files, the working directory if it has `rulesets/`, `ruleset_folder`, and then `mods` in
    /// order. `ruleset_folder` is the root of a ruleset that was given by path.
    pub fn open(
        user_files: &dyn UserFiles,
        ruleset_folder: Option<&Path>,
        mods: &[PathBuf],
        report: &mut Report,
    ) -> Result<PackFiles, Reported> {
        let mut files = match user_files.exported_packs() {
            Some(bundle) => PackFiles { is_exported: true, ..PackFiles::with_bundle(bundle) },
            None => PackFiles::bundled(),
        };
        let mut manifests: Vec<Manifest> = Vec::new();
        for folder in mods {
            if manifests.iter().all(|known| !user_files.is_same_file(&known.folder, folder))
                && let Some(new) = Manifest::read(user_files, folder, report)
                && manifests.iter().all(|known| !user_files.is_same_file(&known.root, &new.root))
            {
                manifests.push(new);
            }
        }
        let here = Path::new(".");
        let has_rulesets = user_files.is_folder(Path::new("rulesets")) && user_files.open_folder(here).has("rulesets");
        let working = if has_rulesets { Some(here) } else { None };
        for folder in working.into_iter().chain(ruleset_folder) {
            let known = files.roots.iter().filter_map(Root::folder).chain(manifests.iter().map(|m| &*m.root));
            if !known.into_iter().any(|known| user_files.is_same_file(known, folder)) {
                files.roots.push(Root::new(RootKind::Folder(folder.to_owned()), user_files.open_folder(folder)));
            }
        }
        for manifest in manifests {
            for need in &manifest.needs {
                if !files.mods().any(|below| below.name == need.name) && !files.rulesets().contains(&need.name) {
                    let message =
                        format!("the mod `{}` needs `{}`, which is not loaded before it", manifest.name, need.name);
                    let fix = "name it in an earlier --mod, or switch it on above this one";
                    report.add(need.span.error(message).note(fix));
                }
            }
            let source = manifest.source.clone();
            let has_namesake = files.mods().any(|below| below.label() == manifest.label());
            files.roots.push(Root { has_namesake, ..Root::new(RootKind::Mod(manifest), source) });
        }
        files.ruleset_root = ruleset_folder.and_then(|wanted| {
            files.roots.iter().position(|root| root.folder().is_some_and(|path| user_files.is_same_file(path, wanted)))
        });
        report.ok_if_no_errors().map(|()| files)
    }

    /// The files as the ruleset `name` sees them: other games that share its name, or a parent's name, are hidden. If
    /// `file` is given, it is used instead of `rulesets/NAME.ron`.
    pub fn for_game(&self, name: &str, file: Option<&Arc<TextFile>>) -> PackFiles {
        let mut files = PackFiles { ruleset_file: file.cloned(), ..self.clone() };
        if self.roots.len() > 1 && self.game.as_deref() != Some(name) {
            let by_path = self.ruleset_root.zip(file.cloned());
            files.separate_id = hide_other_games(&mut files.roots, name, by_path.as_ref());
            files.game = Some(name.to_owned());
        }
        files
    }

    /// The name under which the game `name` keeps its saves and results.
    pub fn stored_name(&self, name: &str) -> String {
        // A mod's game needs no suffix, because saves are also filed by their mods. An export has its own store.
        match &self.separate_id {
            Some(id) if !self.is_exported && !is_suggested_id(id, name) => format!("{name}--{id}"),
            _ => name.to_owned(),
        }
    }

    /// The root with the scripts and resources of a ruleset that was given by path.
    pub fn ruleset_root(&self) -> Option<&Root> {
        self.roots.get(self.ruleset_root?)
    }

    pub fn mods(&self) -> impl Iterator<Item = &Manifest> {
        self.roots.iter().filter_map(Root::manifest)
    }

    /// The paths of the mods that are zips.
    pub fn zips(&self) -> impl Iterator<Item = PathBuf> {
        self.mods().filter(|manifest| manifest.is_zip).map(|manifest| manifest.folder.clone())
    }

    /// Whether any loaded mod lists this mod in its `needs`.
    pub fn is_needed(&self, manifest: &Manifest) -> bool {
        self.mods().any(|other| other.needs(manifest))
    }

    /// Whether the mod `dependent` needs the mod `other`, directly or through other mods.
    pub fn relies_on(&self, dependent: &str, other: &str) -> bool {
        let mut needed = vec![dependent];
        // A mod is loaded after those that it needs, so one pass from the top finds them all.
        for root in self.roots.iter().rev() {
            let Some(manifest) = root.manifest() else { continue };
            let provides =
                |need: &&str| *need == manifest.name || *need != dependent && root.has(&format!("rulesets/{need}.ron"));
            if needed.iter().any(provides) {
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
        let Some(dependent) = root.manifest() else { return Vec::new() };
        let is_needed = |other: &&Root| match other.manifest() {
            // `relies_on` compares names, so it would make every mod rely on others of its own name.
            Some(other) if other.name == dependent.name => dependent.needs(other),
            Some(other) => self.relies_on(&dependent.name, &other.name),
            None => false,
        };
        self.roots.iter().filter(is_needed).map(Root::origin).collect()
    }

    /// The layers that a bot's author knew about: the game's own, and the patches from the bot's mod and the mods that
    /// it needs. The list is empty for a bot in `scripts/common/`, which plays any game.
    pub fn layers_known_to_bot(&self, bot: &TextFile, layers: &Layers) -> Vec<LayerId> {
        let file = bot.name.rsplit(['/', '\\']).next().unwrap_or_default();
        let root_with_bot = |ruleset: &str| {
            let path = format!("scripts/{ruleset}/bots/{file}");
            self.roots.iter().rfind(|root| root.source.display_name(&path) == bot.name)
        };
        if root_with_bot("common").is_some() {
            return Vec::new();
        }
        let bot_root = lineage(layers).find_map(root_with_bot);
        let known_mods = bot_root.map(|root| self.origins_needed_by(root)).unwrap_or_default();
        let is_known = |layer: &Layer| match layer.mod_name {
            Some(_) => known_mods.contains(&layer.origin),
            None => bot_root.is_some_and(|root| root.folder().is_some()),
        };
        layers.iter_enumerated().filter(|(_, layer)| !layer.is_patch || is_known(layer)).map(|(id, _)| id).collect()
    }

    /// The topmost root that has the file.
    pub fn find(&self, path: &str) -> Result<&Root, Diagnostic> {
        self.roots.iter().rev().find(|root| root.has(path)).ok_or_else(|| {
            let (folder, name) = path.rsplit_once('/').unwrap_or_default();
            let present = self.list(folder, "");
            if let Some(large) =
                present.iter().find(|other| ordinary_image_of(other).is_some_and(|small| small == name))
            {
                let note = format!("`{large}` is only a high-resolution version, and needs the small image beside it");
                return Diagnostic::error(format!("{path} not found")).note(note);
            }
            let candidates = present.iter().filter(|other| is_media(other) == is_media(name) || !name.contains('.'));
            let hint = did_you_mean(name, candidates.map(String::as_str));
            let missing = Diagnostic::error(format!("{path} not found{hint}"));
            if !self.roots.iter().any(|root| root.unfiltered.has(path)) {
                return missing;
            }
            missing.note(
                "that file belongs to another game of the same name; \
                a ruleset with its own `id` shares no files with it",
            )
        })
    }

    pub fn read_text(&self, path: &str) -> Result<Arc<TextFile>, Diagnostic> {
        let (root, path) = self.find_in_any_case(path)?;
        root.source.read_text(&path)
    }

    /// Reads an image, sound or font. Returns the file's name for messages, and its bytes.
    pub fn read_media(&self, path: &str) -> Result<(String, Vec<u8>), Diagnostic> {
        let (root, path) = self.find_in_any_case(path)?;
        Ok((root.source.display_name(&path), root.source.read_bytes(&path, limits::MAX_MEDIA_FILE_BYTES)?))
    }

    /// Whether the topmost file at `path` is the bundled one, or an exact copy of it.
    pub fn matches_bundled(&self, path: &str) -> bool {
        let bundled = self.roots[0].unfiltered.read_bytes(path, limits::MAX_MEDIA_FILE_BYTES);
        bundled.is_ok_and(|bundled| self.read_media(path).is_ok_and(|(_, bytes)| bytes == bundled))
    }

    /// Like `find`, but falls back to ignoring case, and also returns the real path. A pack that was made on Windows
    /// may refer to its `Wall.PNG` as `wall.png`.
    pub fn find_in_any_case(&self, path: &str) -> Result<(&Root, String), Diagnostic> {
        let in_other_case = || self.roots.iter().rev().find_map(|root| Some((root, root.path_ignoring_case(path)?)));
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

    /// The names of all rulesets in menu order: those in `resources/common/menu.txt` first, then the rest by name.
    pub fn rulesets_in_order(&self) -> Vec<String> {
        let listed = self.read_text("resources/common/menu.txt").map(|file| file.text.clone()).unwrap_or_default();
        let mut names = self.rulesets();
        names.sort_by_cached_key(|name| listed.lines().position(|line| line.trim() == name).unwrap_or(usize::MAX));
        names
    }

    pub fn unknown_ruleset(&self, name: &str) -> String {
        unknown_name("ruleset", name, self.rulesets().iter().map(String::as_str))
    }
}
