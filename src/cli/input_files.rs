//! The files on disk that a game is made from.

use std::path::{Path, PathBuf};

use crate::batch::scenario_files;
use crate::game::CompiledGame;
use crate::pack::{MapLocation, MapLookup};
use crate::play::LoadOptions;
use crate::source::Report;

/// Lists the game's files, including the maps, bots, tests and licences that this run does not load, and Gridling itself.
pub fn input_files(load_options: &LoadOptions, compiled: &CompiledGame) -> Vec<PathBuf> {
    let setup = &compiled.setup;
    let (files, rules) = (&setup.files, &setup.rules);
    let replaced = rules.layers.iter().flat_map(|layer| &layer.replacements).map(|found| &found.original);
    let texts = setup.text_files().chain(replaced).chain(&compiled.options().bot);
    let mut inputs: Vec<PathBuf> = texts.map(|text| PathBuf::from(&text.name)).collect();
    inputs.extend(setup.user_paths.iter().cloned());
    inputs.extend(load_options.ruleset_path().map(Path::to_owned));
    inputs.extend(files.zips());
    inputs.extend(std::env::current_exe());
    for (root, paths) in files.roots.iter().zip(files.needed_by(rules, &scenario_files(load_options, files, rules))) {
        if let Some(folder) = root.folder() {
            inputs.extend(paths.iter().map(|path| folder.join(path)));
        }
    }
    // The setup lacks the user's map and config when `solve --all` meets an error in the first level.
    let lookup = MapLookup { files, user_files: &*load_options.platform.user_files, rules };
    for place in lookup.chosen_places(&load_options.choices, &mut Report::default()).unwrap_or_default() {
        if let MapLocation::User(path) = place {
            inputs.push(path);
        }
    }
    inputs.extend(load_options.choices.config.clone());
    inputs.retain(|input| input.is_file());
    inputs
}
