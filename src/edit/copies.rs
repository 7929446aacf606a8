//! The copies of maps that the editor saves in the player's store.

use std::path::PathBuf;

use crate::pack::Rules;
use crate::play::{MAPS_FOLDER, Store};

fn folder_of_copies(rules: &Rules) -> String {
    format!("{MAPS_FOLDER}/{}", rules.name)
}

/// The copies that the player has saved for a game, by name.
pub fn own_maps(store: &dyn Store, rules: &Rules) -> Vec<PathBuf> {
    let folder = folder_of_copies(rules);
    let mut names = store.list(&folder);
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    names.iter().map(|name| store.path_of(&format!("{folder}/{name}"))).collect()
}

/// A path beside them that is not taken, such as `my-map-2.txt`.
pub fn free_path_for_copy(original: &str, store: &dyn Store, rules: &Rules) -> PathBuf {
    let name = PathBuf::from(original);
    let stem = name.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.trim_start_matches("my-");
    let extension = name.extension().map_or("txt".into(), |extension| extension.to_string_lossy());
    let folder = folder_of_copies(rules);
    let mut copy = format!("{folder}/my-{stem}.{extension}");
    for number in 2.. {
        if !store.has(&copy) {
            break;
        }
        copy = format!("{folder}/my-{stem}-{number}.{extension}");
    }
    store.path_of(&copy)
}
