//! Finds the bots that can play a game.

use std::sync::Arc;

use crate::pack::{PackFiles, Rules};
use crate::source::{Diagnostic, TextFile, unknown};

/// Each bot's name and path: the ruleset's own, then its parents', then those that play any game.
pub fn bots(files: &PackFiles, rules: &Rules) -> Vec<(String, String)> {
    let mut bots: Vec<(String, String)> = Vec::new();
    for folder in rules.lineage().rev().chain(["common"]).map(|name| format!("scripts/{name}/bots")) {
        for file in files.list(&folder, ".rhai") {
            let name = file.trim_end_matches(".rhai").to_owned();
            if bots.iter().all(|(known, _)| *known != name) {
                bots.push((name, format!("{folder}/{file}")));
            }
        }
    }
    bots
}

pub(super) fn find_bot(files: &PackFiles, rules: &Rules, name: &str) -> Result<Arc<TextFile>, Diagnostic> {
    let bots = bots(files, rules);
    let missing = || Diagnostic::error(unknown("bot", name, bots.iter().map(|(known, _)| known.as_str())));
    files.read_text(&bots.iter().find(|(known, _)| known == name).ok_or_else(missing)?.1)
}
