//! Keeps a slip on the command line from writing over a file that the command reads, or writing two things to one file.

use std::path::{Path, PathBuf};

use same_file::{Handle, is_same_file};

use crate::export::is_an_export;
use crate::game::CompiledGame;
use crate::pack::{Font, Manifest, MapLookup, MapPlace, PACK_FOLDERS, Setup};
use crate::play::Recipe;
use crate::source::{Diagnostic, Report};
use crate::storage::DataFolder;

/// `input` is whatever the command reads besides the game's own files.
pub fn check_outputs(
    outputs: &[&Option<PathBuf>],
    input: Option<&Path>,
    recipe: &Recipe,
    compiled: &CompiledGame,
) -> Result<(), Diagnostic> {
    // A device or a pipe, such as /dev/null, loses nothing.
    let outputs: Vec<&PathBuf> =
        outputs.iter().copied().flatten().filter(|output| output.is_file() || !output.exists()).collect();
    if outputs.is_empty() {
        return Ok(());
    }
    let mut inputs = files_of_game(recipe, compiled);
    inputs.extend(input.map(Path::to_owned));
    inputs.retain(|input| input.is_file());
    for (at, &output) in outputs.iter().enumerate() {
        let refuse = |cause: &str| Err(Diagnostic::cannot_write(output, format!("{cause}; choose another name")));
        let is_piped_in = input == Some(Path::new("-")) && is_standard_input(output);
        if is_piped_in || inputs.iter().any(|input| are_one_file(input, output)) {
            return refuse("this command reads it");
        }
        if DataFolder::find().holds_progress_in(output) {
            return refuse("it is one of your saves, results, settings, maps or drafts");
        }
        if outputs[..at].iter().any(|other| are_one_file(other, output)) {
            return refuse("two options name it");
        }
    }
    Ok(())
}

/// An export must not land among a pack's files either, or on Gridling itself. It hears of a missing folder now, and
/// not after the player's build.
pub fn check_export(
    outputs: &[&Option<PathBuf>],
    player: Option<&Path>,
    recipe: &Recipe,
    compiled: &CompiledGame,
) -> Result<(), Diagnostic> {
    check_outputs(outputs, player, recipe, compiled)?;
    let setup = &compiled.setup;
    let mut inputs = Vec::from_iter(std::env::current_exe());
    let mut pack_folders = Vec::new();
    for (root, paths) in setup.files.roots.iter().zip(setup.files.needed_by(&setup.rules, &[])) {
        let Some(folder) = root.folder() else { continue };
        inputs.extend(paths.iter().map(|path| folder.join(path)));
        pack_folders.extend(PACK_FOLDERS.iter().filter_map(|inner| folder.join(inner).canonicalize().ok()));
    }
    for output in outputs.iter().copied().flatten() {
        let refuse = |cause: &str| Err(Diagnostic::cannot_write(output, cause));
        let real = check_place(output)?;
        if inputs.iter().any(|input| are_one_file(input, output)) {
            return refuse("this command reads it; choose another name");
        }
        if pack_folders.iter().any(|folder| real.starts_with(folder)) {
            return refuse("it would lie among the game's own files; choose another folder");
        }
        let is_in = |manifest: &Manifest| manifest.root.canonicalize().is_ok_and(|folder| real.starts_with(folder));
        if output.is_file() && setup.files.mods().any(is_in) && !is_an_export(output) {
            return refuse("it is one of the mod's files; choose another name");
        }
    }
    Ok(())
}

/// For a file that is written only after long work. Gives its real path.
pub fn check_place(output: &Path) -> Result<PathBuf, Diagnostic> {
    if output.is_dir() {
        return Err(Diagnostic::cannot_write(output, "it is a folder; choose another name"));
    }
    let real = output.canonicalize().ok().or_else(|| place_of(output).map(|(folder, name)| folder.join(name)));
    real.ok_or_else(|| Diagnostic::cannot_write(output, "its folder does not exist"))
}

/// For a folder that gets a replay for each game or level, under a name that `is_replay_name` accepts.
pub fn check_record_folder(
    folder: &Path,
    is_replay_name: fn(&str) -> bool,
    recipe: &Recipe,
    compiled: &CompiledGame,
) -> Result<(), Diagnostic> {
    let mut inputs = files_of_game(recipe, compiled);
    // The setup lacks these when its first level is faulty.
    let (files, rules) = (&compiled.setup.files, &compiled.setup.rules);
    let lookup = MapLookup { files, user_files: &*recipe.platform.user_files, rules };
    let places = lookup.chosen_places(&recipe.choices, &mut Report::default()).unwrap_or_default();
    inputs.extend(
        places.into_iter().filter_map(|place| if let MapPlace::User(path) = place { Some(path) } else { None }),
    );
    inputs.extend(recipe.choices.config.clone());
    inputs.retain(|input| input.is_file());
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    for replay in entries.filter(|entry| entry.file_name().to_str().is_some_and(is_replay_name)) {
        if inputs.iter().any(|input| are_one_file(input, &replay.path())) {
            return Err(Diagnostic::cannot_write(&replay.path(), "this command reads it; record into another folder"));
        }
    }
    Ok(())
}

fn files_of_game(recipe: &Recipe, compiled: &CompiledGame) -> Vec<PathBuf> {
    let setup = &compiled.setup;
    let replaced = setup.rules.layers.iter().flat_map(|layer| &layer.replacements).map(|found| &found.original);
    let texts = setup.text_files().chain(replaced).chain(&compiled.options().bot);
    let mut files: Vec<PathBuf> = texts.map(|text| PathBuf::from(&text.name)).collect();
    files.extend(setup.user_paths.iter().cloned());
    files.extend(recipe.ruleset_path().map(Path::to_owned));
    files.extend(setup.files.zips());
    files.extend(media_files(setup));
    files
}

fn media_files(setup: &Setup) -> impl Iterator<Item = PathBuf> {
    let paths = setup.rules.resources().map(|path| path.name.as_str()).chain([Font::ASCII]);
    paths.filter_map(|path| Some(setup.files.find(path).ok()?.folder()?.join(path)))
}

fn is_standard_input(path: &Path) -> bool {
    matches!((Handle::stdin(), Handle::from_path(path)), (Ok(input), Ok(file)) if input == file)
}

/// Neither needs to exist yet.
fn are_one_file(a: &Path, b: &Path) -> bool {
    is_same_file(a, b).unwrap_or_else(|_| place_of(a).is_some_and(|place| Some(place) == place_of(b)))
}

/// Its real folder and its name, in lower case where disks usually ignore case.
fn place_of(path: &Path) -> Option<(PathBuf, String)> {
    let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
    let name = path.file_name()?.to_string_lossy().into_owned();
    Some((folder, if cfg!(any(windows, target_os = "macos")) { name.to_lowercase() } else { name }))
}
