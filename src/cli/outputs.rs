//! Keeps a slip on the command line from writing over the files that the command reads.

use std::path::{Path, PathBuf};

use crate::pack::Setup;
use crate::play::Recipe;
use crate::source::Diagnostic;

/// `input` is whatever the command reads besides the game's own ruleset, config and map.
pub fn spare_inputs(
    outputs: &[&Option<PathBuf>],
    input: Option<&Path>,
    recipe: &Recipe,
    setup: &Setup,
) -> Result<(), Diagnostic> {
    let inputs = setup.user_paths.iter().map(PathBuf::as_path).chain(recipe.ruleset_path()).chain(input);
    let inputs: Vec<PathBuf> =
        inputs.filter_map(|path| path.canonicalize().ok()).filter(|path| path.is_file()).collect();
    let is_input = |output: &&PathBuf| output.canonicalize().is_ok_and(|real| inputs.contains(&real));
    match outputs.iter().copied().flatten().find(is_input) {
        Some(output) => Err(Diagnostic::cannot_write(output, "this command reads it; choose another name")),
        None => Ok(()),
    }
}
