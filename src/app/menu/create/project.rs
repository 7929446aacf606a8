//! A project: an installed mod that is a folder, and so can be edited.

use std::path::{Path, PathBuf};

use crate::app::menu::mods::{game_of_mod, installed_manifests};
use crate::app::screen::AppContext;
use crate::edit::free_path_for_copy;
use crate::pack::{Choices, Manifest, MapChoice, MapLocation, MapLookup, PackFiles, Rules, has_bundled_text};
use crate::play::LoadOptions;
use crate::source::{Diagnostic, Report, join_pack_path};

#[derive(Clone)]
pub struct Project {
    pub folder: PathBuf,
    pub title: String,
    pub description: String,
    /// The game that the project adds or changes.
    pub ruleset: String,
}

impl Project {
    /// The installed mods that are folders and that add or change a game.
    pub fn all(context: &AppContext) -> Vec<Project> {
        let options = LoadOptions { mods: context.active_mods(), ..LoadOptions::new(context.platform.clone(), "") };
        let files = options.files(&mut Report::default()).unwrap_or_else(|_| PackFiles::bundled());
        let read = |manifest: Manifest| {
            let ruleset = game_of_mod(&manifest, &files, None)?;
            Some(Project { ruleset, folder: manifest.folder, title: manifest.name, description: manifest.description })
        };
        installed_manifests(context).into_iter().filter(|manifest| !manifest.is_zip).filter_map(read).collect()
    }

    /// The mods to play, edit and export the project with. Unrelated mods are left out, because they could hide the
    /// project's map, and would end up in its exports.
    pub fn mods(&self, context: &AppContext) -> Vec<PathBuf> {
        mods_behind(&self.ruleset, Some(&self.folder), context)
    }

    /// Makes the map in `file` the one that the project's game starts with. The project's old map is first copied to
    /// the player's own maps, unless it is a bundled one. `options` are those of the project's game.
    pub fn use_map(&self, file: &Path, options: &LoadOptions, context: &AppContext) -> Result<(), Diagnostic> {
        let user_files = &*context.platform.user_files;
        let with_map = options.with_map(MapChoice::Path(file.to_string_lossy().into_owned()));
        let setup = Report::first_error_of(|report| with_map.load(report))?.setup;
        let manifest = setup.files.mods().find(|manifest| manifest.folder == self.folder);
        let (manifest, path) =
            manifest.zip(default_map_path(&setup.files, &setup.rules, context)).ok_or_else(|| {
                Diagnostic::error("this game starts with no single map file, so add the map to its ruleset yourself")
            })?;
        let (target, new_map) = (join_pack_path(&manifest.root, &path), user_files.read_text(file, "map file")?);
        if user_files.find(&target).is_some() {
            let old_map = manifest.source.read_text(&path)?;
            if old_map.text != new_map.text && !has_bundled_text(&old_map) {
                let backup = free_path_for_copy(&path, &*context.store, &setup.rules);
                context.host.write_map(&backup, old_map.text.as_bytes())?;
            }
        }
        context.host.write_map(&target, new_map.text.as_bytes())
    }
}

/// The mods that the game `ruleset` cannot do without: `project`, the active mods that define the game or its parents,
/// and the active mods that those need. `project` comes last.
pub fn mods_behind(ruleset: &str, project: Option<&Path>, context: &AppContext) -> Vec<PathBuf> {
    let mut mods = context.active_mods();
    mods.retain(|folder| Some(folder.as_path()) != project);
    mods.extend(project.map(Path::to_owned));
    let Ok(files) = PackFiles::open(&*context.platform.user_files, None, &mods, &mut Report::default()) else {
        return mods;
    };
    let rules = Rules::load_despite_errors(&files, ruleset, None, &mut Report::default());
    let lineage: Vec<&str> = rules.as_ref().map_or_else(|_| vec![ruleset], |rules| rules.lineage().collect());
    let is_essential = |manifest: &&Manifest| {
        Some(manifest.folder.as_path()) == project || manifest.games().iter().any(|game| lineage.contains(&&**game))
    };
    let essential: Vec<&Manifest> = files.mods().filter(is_essential).collect();
    let is_needed = |other: &&Manifest| essential.iter().any(|manifest| files.relies_on(&manifest.name, &other.name));
    files.mods().filter(is_needed).map(|manifest| manifest.folder.clone()).collect()
}

/// The path in the pack of the map that a game starts with, if that is a single file.
pub fn default_map_path(files: &PackFiles, rules: &Rules, context: &AppContext) -> Option<String> {
    let lookup = MapLookup { files, user_files: &*context.platform.user_files, rules };
    match &lookup.chosen_locations(&Choices::default(), &mut Report::default()).ok()?[..] {
        [MapLocation::Pack(path)] => Some(path.name.clone()),
        _ => None,
    }
}
