//! Stops a mistake on the command line from overwriting a game's files, a player's progress, or another output.

use std::path::{Path, PathBuf};

use same_file::{Handle, is_same_file};

use crate::batch::needed_files_with_tests;
use crate::cli::arguments::ExportArgs;
use crate::export::is_an_export;
use crate::game::CompiledGame;
use crate::pack::{MapLocation, MapLookup, PACK_FOLDERS};
use crate::play::LoadOptions;
use crate::source::{Diagnostic, Report};
use crate::storage::{is_installed_mod_file, is_progress_path, real_path};

/// Checks the outputs of any command but `export`. `input` is whatever the command reads besides the game's own files.
pub fn check_outputs(
    outputs: &[&Option<PathBuf>],
    input: Option<&Path>,
    options: &LoadOptions,
    compiled: &CompiledGame,
) -> Result<(), Diagnostic> {
    let outputs: Vec<&Path> = outputs.iter().filter_map(|output| output.as_deref()).collect();
    check_clashes(&outputs, input, options, compiled)?;
    match outputs.iter().find(|output| is_installed_mod_file(output)) {
        Some(output) => Err(Diagnostic::cannot_write(output, "it belongs to an installed mod; choose another name")),
        None => Ok(()),
    }
}

/// Checks the outputs of `export`, so that an error shows now and not after the player's build.
pub fn check_export(args: &ExportArgs, options: &LoadOptions, compiled: &CompiledGame) -> Result<(), Diagnostic> {
    let outputs: Vec<&Path> = [&args.web, &args.program, &args.zip].into_iter().filter_map(Option::as_deref).collect();
    check_clashes(&outputs, args.player.as_deref(), options, compiled)?;
    let mut pack_folders = Vec::new();
    for folder in compiled.setup.files.roots.iter().filter_map(|root| root.folder()) {
        pack_folders.extend(PACK_FOLDERS.iter().filter_map(|inner| folder.join(inner).canonicalize().ok()));
    }
    for output in outputs {
        check_can_create(output)?;
        let real = real_path(output);
        if pack_folders.iter().any(|folder| real.starts_with(folder)) {
            let cause = "it would be written among the game's own files; choose another folder";
            return Err(Diagnostic::cannot_write(output, cause));
        }
        let has_contents = output.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
        if has_contents && !args.force && !is_an_export(output) {
            let error = Diagnostic::cannot_write(output, "it exists and is not an earlier export");
            return Err(error.note("choose another name, or add --force to replace it"));
        }
    }
    Ok(())
}

/// Checks early that a file can be created, for an output that is written only after long work.
pub fn check_can_create(output: &Path) -> Result<(), Diagnostic> {
    if output.is_dir() {
        return Err(Diagnostic::cannot_write(output, "it is a folder; choose another name"));
    }
    if !output.exists() && !real_path(output).parent().is_some_and(Path::is_dir) {
        return Err(Diagnostic::cannot_write(output, "its folder does not exist"));
    }
    Ok(())
}

/// Refuses an output that is one of the command's inputs, a player's progress, or another output.
fn check_clashes(
    outputs: &[&Path],
    input: Option<&Path>,
    options: &LoadOptions,
    compiled: &CompiledGame,
) -> Result<(), Diagnostic> {
    // Writing to a device or a pipe, such as /dev/null, overwrites nothing.
    let outputs: Vec<&Path> = outputs.iter().copied().filter(|output| output.is_file() || !output.exists()).collect();
    let mut inputs = Vec::new();
    if outputs.iter().any(|output| real_path(output).is_file()) {
        inputs = input_files(options, compiled);
        inputs.extend(input.filter(|input| input.is_file()).map(Path::to_owned));
    }
    for (index, &output) in outputs.iter().enumerate() {
        let refuse = |cause: &str| Err(Diagnostic::cannot_write(output, format!("{cause}; choose another name")));
        let is_piped_in = input == Some(Path::new("-")) && is_standard_input(output);
        if is_piped_in || inputs.iter().any(|input| are_one_file(input, output)) {
            return refuse("this command reads it");
        }
        if is_progress_path(output) {
            return refuse(
                "it is one of your saves, results, settings, maps or drafts, or would be written among them",
            );
        }
        if outputs[..index].iter().any(|other| are_one_file(other, output)) {
            return refuse("two options name it");
        }
    }
    Ok(())
}

fn is_standard_input(path: &Path) -> bool {
    matches!((Handle::stdin(), Handle::from_path(path)), (Ok(input), Ok(file)) if input == file)
}

/// Whether two paths name one file, which does not have to exist yet.
fn are_one_file(a: &Path, b: &Path) -> bool {
    let [a, b] = [a, b].map(real_path);
    is_same_file(&a, &b).unwrap_or_else(|_| {
        let disk_ignores_case = cfg!(any(windows, target_os = "macos"));
        a == b || disk_ignores_case && a.to_string_lossy().to_lowercase() == b.to_string_lossy().to_lowercase()
    })
}

/// Lists the game's files on disk, even maps, bots, tests and licences that this run does not load, and this program.
pub fn input_files(options: &LoadOptions, compiled: &CompiledGame) -> Vec<PathBuf> {
    let setup = &compiled.setup;
    let (files, rules) = (&setup.files, &setup.rules);
    let replaced = rules.layers.iter().flat_map(|layer| &layer.replacements).map(|found| &found.original);
    let texts = setup.text_files().chain(replaced).chain(&compiled.options().bot);
    let mut inputs: Vec<PathBuf> = texts.map(|text| PathBuf::from(&text.name)).collect();
    inputs.extend(setup.user_paths.iter().cloned());
    inputs.extend(options.ruleset_path().map(Path::to_owned));
    inputs.extend(files.zips());
    inputs.extend(std::env::current_exe());
    for (root, paths) in files.roots.iter().zip(needed_files_with_tests(options, setup)) {
        if let Some(folder) = root.folder() {
            inputs.extend(paths.iter().map(|path| folder.join(path)));
        }
    }
    // The setup lacks the user's map and config when `solve --all` meets an error in the first level.
    let lookup = MapLookup { files, user_files: &*options.platform.user_files, rules };
    for location in lookup.chosen_locations(&options.choices, &mut Report::default()).unwrap_or_default() {
        if let MapLocation::User(path) = location {
            inputs.push(path);
        }
    }
    inputs.extend(options.choices.config.clone());
    inputs.retain(|input| input.is_file());
    inputs
}
