//! Finds the mods in the player's `mods/` folder, adds to them, and switches them on and off.

use std::path::{Path, PathBuf};

use crate::app::screen::AppContext;
use crate::limits;
use crate::pack::{Manifest, PackFiles};
use crate::play::{LoadOptions, MODS_FOLDER};
use crate::source::{Diagnostic, Report, Reported, first_unused_name, show_path};

/// The folder in the data folder that removed mods are moved to.
pub const REMOVED_MODS_FOLDER: &str = "removed-mods";

/// The installed mods that can be opened, whether they are on or off.
pub fn installed_manifests(context: &AppContext) -> Vec<Manifest> {
    let read = |folder: &PathBuf| Manifest::read(&*context.platform.user_files, folder, &mut Report::default());
    context.store.mod_folders().iter().filter_map(read).collect()
}

/// The name by which the preferences know the installed mod at `path`.
pub fn folder_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn is_switched_on(folder: &Path, context: &AppContext) -> bool {
    context.preferences.mods.contains(&folder_name(folder))
}

/// Switches an installed mod off, or switches it on as the last in the load order.
pub fn switch_mod(folder: &Path, is_on: bool, context: &mut AppContext) {
    let name = folder_name(folder);
    context.preferences.mods.retain(|other| *other != name);
    context.preferences.mods.extend(is_on.then_some(name));
    context.change_preferences(|preferences, store| preferences.store_mods(store));
}

/// Copies a zipped mod into the mods folder and switches it on. Any other version of it is switched off, and kept.
/// Returns the mod's name.
pub fn install_zip(zip: &Path, context: &mut AppContext) -> Result<String, Diagnostic> {
    let user_files = context.platform.user_files.clone();
    let manifest = Report::first_error_of(|report| Manifest::read(&*user_files, zip, report).ok_or(Reported))?;
    if manifest.is_empty {
        return Err(Diagnostic::error(format!("{} is a zip, but it does not hold one mod", folder_name(zip))));
    }
    let read = |path: &Path| user_files.read(path, limits::MAX_ZIP_UNPACKED_BYTES);
    let bytes = read(zip).map_err(|error| Diagnostic::error(format!("cannot read {}: {error}", show_path(zip))))?;
    let mut versions = installed_manifests(context);
    versions.retain(|installed| installed.name == manifest.name);
    let installed = match versions.iter().find(|old| old.is_zip && read(&old.folder).is_ok_and(|old| old == bytes)) {
        Some(same) => same.folder.clone(),
        None => {
            let path = unused_mod_path(&zip.file_stem().unwrap_or_default().to_string_lossy(), ".zip", context);
            context.workshop()?.write_new_file(&path, &bytes)?;
            path
        }
    };
    for old in versions {
        switch_mod(&old.folder, false, context);
    }
    switch_mod(&installed, true, context);
    Ok(manifest.name)
}

/// Writes an example mod into the mods folder, and switches it on.
pub fn install_example(name: &str, context: &mut AppContext) -> Result<(), Diagnostic> {
    let folder = unused_mod_path(name, "", context);
    context.workshop()?.write_example_mod(name, &folder)?;
    switch_mod(&folder, true, context);
    Ok(())
}

fn unused_mod_path(stem: &str, extension: &str, context: &AppContext) -> PathBuf {
    let path_of = |stem: &str| context.store.path_of(MODS_FOLDER).join(format!("{stem}{extension}"));
    // The mods folder's hidden files are not listed, so a leading dot is dropped.
    let is_taken = |stem: &str| context.platform.user_files.find(&path_of(stem)).is_some();
    path_of(&first_unused_name(stem.trim_start_matches('.'), "-", is_taken))
}

/// Moves a mod out of the mods folder, into a folder from which the player can take it back.
pub fn remove_mod(folder: &Path, context: &AppContext) -> Result<(), Diagnostic> {
    let path_of = |name: &str| context.store.path_of(REMOVED_MODS_FOLDER).join(name);
    let name =
        first_unused_name(&folder_name(folder), "-", |name| context.platform.user_files.find(&path_of(name)).is_some());
    let workshop = context.workshop()?;
    workshop.create_folder(&context.store.path_of(REMOVED_MODS_FOLDER))?;
    workshop.rename(folder, &path_of(&name))
}

/// Shows a folder in the system's file manager, and creates it first if it is missing.
pub fn show_folder(folder: &Path, context: &mut AppContext) {
    let shown = context.workshop().and_then(|workshop| {
        workshop.create_folder(folder)?;
        workshop.show_folder(folder)
    });
    if context.warn_if_err(shown).is_some() {
        context.inform(&format!("Opening {}", show_path(folder)));
    }
}

/// The ruleset to start in order to try a mod: its own game, or else one that it has files for, preferably the one on
/// screen. A game that only extends such a game is never chosen, since it may hide the mod's map or clash with it.
pub fn game_of_mod(manifest: &Manifest, files: &PackFiles, on_screen: Option<&LoadOptions>) -> Option<String> {
    if let Some(game) = manifest.games().into_iter().next() {
        return Some(game);
    }
    let on_screen = on_screen.map(|options| options.ruleset.clone());
    on_screen.into_iter().chain(files.rulesets_in_order()).find(|name| manifest.has_files_for(name))
}
