//! The licences that travel with a game.

use std::collections::BTreeSet;

use crate::pack::{Root, is_licence};
use crate::source::Diagnostic;

pub const GRIDLINGS_OWN: &str = include_str!("../../LICENSE-MIT");
/// Of the crates in a page's player, and in a program.
pub const OF_PLAYER: &str = include_str!("../../licences/player.txt");
pub const OF_PROGRAM: &str = include_str!("../../licences/program.txt");

/// Those among each root's paths, and then Gridling's.
pub fn licences_of_game(roots: &[Root], needed: &[BTreeSet<String>]) -> Result<String, Diagnostic> {
    let mut text = String::new();
    for (root, paths) in roots.iter().zip(needed) {
        let owner = root.manifest().map(|manifest| format!("{}/", manifest.name)).unwrap_or_default();
        for path in paths.iter().filter(|path| is_licence(path)) {
            text += &section(&format!("{owner}{path}"), &root.source.read_text(path)?.text);
        }
    }
    text += &section("Gridling, with its own games, art and sounds", GRIDLINGS_OWN);
    Ok(text)
}

pub fn section(heading: &str, text: &str) -> String {
    format!("==== {heading} ====\n\n{}\n\n", text.trim())
}
