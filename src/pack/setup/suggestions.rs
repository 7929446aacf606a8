//! Suggests which installed ruleset can play a map, and the command that plays it.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::choices::Choices;
use crate::pack::load::PackFiles;
use crate::pack::maps::Collection;
use crate::pack::ruleset::Rules;
use crate::source::{Diagnostic, Report, TextFile, show_path};

/// How many rulesets are tried, so that a large folder of mods cannot make a suggestion slow.
const MAX_TRIED: usize = 64;

/// The installed rulesets that load without errors, in menu order, except that a game comes after those that it
/// extends. A map or a setting that suits both was most likely made for the parent.
pub fn loadable_rulesets(files: &PackFiles) -> impl Iterator<Item = Rules> {
    let load = |name: &str| Rules::load(files, name, None, &mut Report::default()).ok();
    let mut tried = BTreeSet::new();
    files.rulesets_in_order().into_iter().take(MAX_TRIED).flat_map(move |name| {
        if !tried.insert(name.clone()) {
            return Vec::new();
        }
        let Some(rules) = load(&name) else { return Vec::new() };
        let parents = rules.lineage().filter(|&parent| tried.insert(parent.to_owned()));
        let mut games = Vec::from_iter(parents.filter_map(load));
        games.sort_by_key(|parent| parent.lineage().count());
        games.push(rules);
        games
    })
}

fn fits_legend(map: &Arc<TextFile>, rules: &Rules) -> Result<bool, Diagnostic> {
    Collection::read(map, &rules.map).map(|read| read.fits_legend())
}

/// The installed rulesets whose legend has all the characters in `map`.
pub fn rulesets_that_read(map: &Arc<TextFile>, files: &PackFiles) -> impl Iterator<Item = Rules> {
    loadable_rulesets(files).filter(|rules| fits_legend(map, rules) == Ok(true))
}

/// The shell command that plays `ruleset` with the loaded mods and these flags.
pub fn play_command(ruleset: &str, files: &PackFiles, flags: &[(&str, String)]) -> String {
    let quoted = |path: &str| {
        let is_plain = path.chars().all(|c| c.is_alphanumeric() || "/._-+=".contains(c));
        if is_plain { path.to_owned() } else { format!("'{}'", path.replace('\'', r"'\''")) }
    };
    let mods = files.mods().map(|manifest| ("mod", show_path(&manifest.folder)));
    let is_loaded =
        |(flag, path): &&(&str, String)| *flag == "mod" && files.mods().any(|loaded| loaded.folder == Path::new(path));
    let flags = mods
        .chain(flags.iter().filter(|flag| !is_loaded(flag)).cloned())
        .map(|(flag, value)| format!(" --{flag} {}", quoted(&value)));
    format!("gridling play {}{}", quoted(ruleset), flags.collect::<String>())
}

/// If `map` does not fit `rules` but fits another ruleset, adds the command for that one as a note to the last error.
pub fn suggest_ruleset(files: &PackFiles, rules: &Rules, choices: &Choices, map: &Arc<TextFile>, report: &mut Report) {
    let fits = fits_legend(map, rules);
    if fits == Ok(true) {
        return;
    }
    let is_unrelated = |other: &Rules| other.lineage().all(|name| name != rules.name);
    let Some(other) = rulesets_that_read(map, files).min_by_key(is_unrelated) else { return };
    let mut flags: Vec<_> = choices.config.iter().map(|path| ("config", show_path(path))).collect();
    if choices.config.is_none() || choices.map.is_some() {
        flags.push(("map", show_path(Path::new(&map.name))));
    }
    if let Some(error) = report.diagnostics.iter_mut().rfind(|diagnostic| diagnostic.is_error) {
        let ability = if fits.is_ok() { "knows all of the map's characters" } else { "can read this map" };
        error.notes.push(format!("`{}` {ability}: {}", other.name, play_command(&other.name, files, &flags)));
    }
}
