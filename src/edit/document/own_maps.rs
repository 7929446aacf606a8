//! Lists and names the player's own maps, which are in a folder of the store for each game.

use std::path::{Path, PathBuf};

use crate::pack::Rules;
use crate::play::{MAPS_FOLDER, Store};
use crate::source::{first_unused_name, is_windows_device};

const MAX_NAME_CHARACTERS: usize = 60;
/// The characters that some system does not allow in a file's name.
const FORBIDDEN_CHARACTERS: &str = r#"/\:*?"<>|"#;

pub fn folder_of_own_maps(rules: &Rules) -> String {
    format!("{MAPS_FOLDER}/{}", rules.name)
}

/// The maps that the player has saved for a game, sorted by name.
pub fn saved_map_copies(store: &dyn Store, rules: &Rules) -> Vec<PathBuf> {
    let folder = folder_of_own_maps(rules);
    let mut names = store.list(&folder);
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    names.iter().map(|name| store.path_of(&format!("{folder}/{name}"))).collect()
}

/// An unused path for a new copy of the map `original`, such as `my-map-2.txt`.
pub fn free_path_for_copy(original: &str, store: &dyn Store, rules: &Rules) -> PathBuf {
    let stem = Path::new(original).file_stem().unwrap_or_default().to_string_lossy();
    let (stem, extension) = (stem.trim_start_matches("my-"), extension_of(original));
    let folder = folder_of_own_maps(rules);
    let name_of = |stem: &str| format!("{folder}/{stem}.{extension}");
    store.path_of(&name_of(&first_unused_name(&format!("my-{stem}"), "-", |stem| store.has(&name_of(stem)))))
}

/// The path among the player's maps for a name that they have typed. It keeps the extension of `original`, because
/// the contents keep their format. Fails with a message for the user if no file can have the name.
pub fn path_for_typed_name(typed: &str, original: &str, store: &dyn Store, rules: &Rules) -> Result<PathBuf, String> {
    let ending = format!(".{}", extension_of(original));
    let stem = typed.strip_suffix(&ending).unwrap_or(typed).trim();
    if stem.is_empty() {
        return Err("Type a name for the map.".to_owned());
    }
    if stem.contains(|character: char| FORBIDDEN_CHARACTERS.contains(character) || character.is_control()) {
        return Err(format!("A name cannot have any of these: {FORBIDDEN_CHARACTERS}"));
    }
    if stem.starts_with('.') {
        return Err("A name cannot start with a dot.".to_owned());
    }
    if stem.chars().count() > MAX_NAME_CHARACTERS {
        return Err(format!("A name can have at most {MAX_NAME_CHARACTERS} characters."));
    }
    if is_windows_device(stem) {
        return Err("Windows keeps this name for itself. Type another one.".to_owned());
    }
    Ok(store.path_of(&format!("{}/{stem}{ending}", folder_of_own_maps(rules))))
}

/// Fails with a message for the user if one of the player's maps has the name in `path`. Case is ignored, as it is by
/// the file systems of Windows and macOS.
pub fn check_name_is_free(path: &Path, store: &dyn Store, rules: &Rules) -> Result<(), String> {
    let wanted = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    match store.list(&folder_of_own_maps(rules)).iter().find(|name| name.to_lowercase() == wanted) {
        Some(name) => Err(format!("You already have a map called {name}. Type another name.")),
        None => Ok(()),
    }
}

/// Deletes the player's map of this name.
pub fn remove_own_map(file_name: &str, store: &dyn Store, rules: &Rules) {
    store.remove(&format!("{}/{file_name}", folder_of_own_maps(rules)));
}

fn extension_of(file_name: &str) -> String {
    Path::new(file_name).extension().map_or("txt".to_owned(), |extension| extension.to_string_lossy().into_owned())
}
