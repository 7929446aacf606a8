//! The installed rulesets: their order, and which of them a file is for.

use std::path::Path;
use std::sync::Arc;

use super::choices::Choices;
use crate::pack::load::PackFiles;
use crate::pack::maps::Collection;
use crate::pack::ruleset::Rules;
use crate::source::{Diagnostic, Report, TextFile, show_path};

const MENU_ORDER: &str = "resources/common/menu.txt";
/// So that a folder of mods cannot make a suggestion slow.
const MAX_TRIED: usize = 64;

impl PackFiles {
    /// First those that the menu's file lists, and then the others by name.
    pub fn rulesets_in_order(&self) -> Vec<String> {
        let listed = self.read_text(MENU_ORDER).map(|file| file.text.clone()).unwrap_or_default();
        let mut names = self.rulesets();
        names.sort_by_cached_key(|name| listed.lines().position(|line| line.trim() == name).unwrap_or(usize::MAX));
        names
    }

    /// Those that load, in that order.
    pub fn sound_rulesets(&self) -> impl Iterator<Item = Rules> {
        let names = self.rulesets_in_order().into_iter().take(MAX_TRIED);
        names.filter_map(|name| Rules::load(self, &name, None, &mut Report::default()).ok())
    }
}

fn fits_legend(map: &Arc<TextFile>, rules: &Rules) -> Result<bool, Diagnostic> {
    Collection::read(map, &rules.map).map(|read| read.fits_legend())
}

/// Those in whose characters a map is written.
pub fn rulesets_that_read(map: &Arc<TextFile>, files: &PackFiles) -> impl Iterator<Item = Rules> {
    files.sound_rulesets().filter(|rules| fits_legend(map, rules) == Ok(true))
}

/// As a shell takes it, with the mods in use and these flags.
pub fn play_command(ruleset: &str, files: &PackFiles, flags: &[(&str, String)]) -> String {
    let quoted = |path: &str| {
        let is_plain = path.chars().all(|c| c.is_alphanumeric() || "/._-+=".contains(c));
        if is_plain { path.to_owned() } else { format!("'{}'", path.replace('\'', r"'\''")) }
    };
    let mods = files.mods().map(|manifest| ("mod", show_path(&manifest.folder)));
    let flags = mods.chain(flags.iter().cloned()).map(|(flag, value)| format!(" --{flag} {}", quoted(&value)));
    format!("gridling play {}{}", quoted(ruleset), flags.collect::<String>())
}

/// When a map is in another installed ruleset's characters, gives the command that plays it.
pub fn suggest_ruleset(
    files: &PackFiles,
    rules: &Rules,
    choices: &Choices,
    source: &Arc<TextFile>,
    report: &mut Report,
) {
    let own_fit = fits_legend(source, rules);
    if own_fit == Ok(true) {
        return;
    }
    let is_a_stranger = |other: &Rules| other.lineage().all(|name| name != rules.name);
    let Some(other) = rulesets_that_read(source, files).min_by_key(is_a_stranger) else { return };
    let mut flags: Vec<_> = choices.config.iter().map(|path| ("config", show_path(path))).collect();
    if choices.config.is_none() || choices.map.is_some() {
        flags.push(("map", show_path(Path::new(&source.name))));
    }
    if let Some(error) = report.diagnostics.iter_mut().rfind(|diagnostic| diagnostic.is_error) {
        let ability = if own_fit.is_ok() { "knows all of them" } else { "can read it" };
        error.notes.push(format!("`{}` {ability}: {}", other.name, play_command(&other.name, files, &flags)));
    }
}
