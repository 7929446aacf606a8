//! Writes a mod as a zip, for players who have Gridling.

use std::collections::BTreeSet;

use super::bundle::{GRIDLING_LICENCE_TEXT, licence_section};
use super::zip_file::{ZipFile, folder_name};
use crate::batch::needed_files_with_tests;
use crate::pack::{Manifest, PACK_FOLDERS, Root, Setup};
use crate::play::LoadOptions;
use crate::source::{Diagnostic, Report, child_path};

/// Every zip carries Gridling's licence, because a mod starts from Gridling's templates, and often its games and art.
pub const GRIDLING_LICENCE_FILE: &str = "LICENSE-GRIDLING.txt";
const MAX_LISTED_FILES: usize = 5;

/// Zips the last mod, inside a folder named after it. `setup` must have been loaded from `options`.
pub fn zip_of_mod(options: &LoadOptions, setup: &Setup, report: &mut Report) -> Result<Vec<u8>, Diagnostic> {
    let rules = &setup.rules;
    let roots = &setup.files.roots;
    let mut needed = needed_files_with_tests(options, setup);
    let paths = needed.pop().unwrap_or_default();
    let top = roots.last().filter(|top| top.folder().is_some()).ok_or_else(|| {
        Diagnostic::error(format!("a zip holds a mod, and `{}` has none; name one with --mod", rules.name))
    })?;
    let name = top.manifest().map_or(&rules.name, |manifest| &manifest.name);
    let folder = folder_name(name);
    let mut zip = ZipFile::default();
    if folder != *name {
        zip.add(child_path(&folder, Manifest::FILE), format!("(name: {name:?})\n"));
    }
    zip.copy(top, &paths, &folder)?;
    if let Some(path) = options.ruleset_path()
        && options.has_loose_ruleset()
    {
        let text = options.platform.user_files.read_text(path, "ruleset file")?;
        zip.add(format!("{folder}/rulesets/{}.ron", rules.name), text.text.clone());
    } else if !paths.iter().any(|path| is_in_pack_folder(path)) {
        return Err(Diagnostic::error(format!("{} has no file that `{}` uses", top.origin(), rules.name)));
    }
    let licence = licence_section("For whatever this mod has copied from Gridling", GRIDLING_LICENCE_TEXT);
    zip.add(child_path(&folder, GRIDLING_LICENCE_FILE), licence);

    for (lower, lower_paths) in roots.iter().zip(&needed).filter(|(root, _)| root.folder().is_some()) {
        if lower_paths.iter().any(|path| is_in_pack_folder(path) && !setup.files.matches_bundled(path)) {
            let message = format!("the game also uses {}, which is not in the zip", lower.origin());
            let advice = "a zip holds only the last mod; give both mods to your players";
            report.add(Diagnostic::warning(message).note(advice));
        }
    }
    if top.is_mod()
        && let Some(warning) = rules_left_out(top, &paths, &rules.name)
    {
        report.add(warning);
    }
    zip.to_bytes()
}

fn is_in_pack_folder(path: &str) -> bool {
    path.split_once('/').is_some_and(|(top, _)| PACK_FOLDERS.contains(&top))
}

/// Warns about the mod's other rulesets and scripts, which the zip lacks but the modder may have meant to include.
fn rules_left_out(root: &Root, taken: &BTreeSet<String>, game: &str) -> Option<Diagnostic> {
    let rulesets = root.list("rulesets", ".ron").into_iter().map(|name| child_path("rulesets", &name));
    let mut left: Vec<String> = rulesets.filter(|path| !taken.contains(path)).collect();
    let script_folders = root.list("scripts", "").into_iter().map(|name| format!("scripts/{name}/"));
    let has_scripts = |folder: &String| !root.list(folder.trim_end_matches('/'), ".rhai").is_empty();
    left.extend(script_folders.filter(has_scripts).filter(|folder| !taken.iter().any(|path| path.starts_with(folder))));
    if left.is_empty() {
        return None;
    }
    let more = if left.len() > MAX_LISTED_FILES { ", ..." } else { "" };
    left.truncate(MAX_LISTED_FILES);
    let warning =
        Diagnostic::warning(format!("`{game}` does not use these, so the zip lacks them: {}{more}", left.join(", ")));
    Some(warning.note("export the game that extends the others, or zip the folder yourself"))
}
