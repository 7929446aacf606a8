//! The hashes by which the store tells one game or level from another.

use serde_json::json;

use super::fingerprint::Fingerprint;
use crate::pack::Rules;

/// The `id` that tells apart two games with the same name and mods. An export needs none, since it has its own store.
pub fn storage_id(rules: &Rules) -> Option<&str> {
    if rules.is_exported { None } else { rules.id.as_deref() }
}

/// A hash of all that tells one game from another. Versions are left out, so progress survives an update. An export has
/// a store to itself, so it also keeps its progress when a mod is renamed.
pub fn hash_of_game(rules: &Rules) -> Fingerprint {
    let mods: Vec<&String> = rules.mods.iter().map(|fingerprint| &fingerprint.name).collect();
    let key = if rules.is_exported { json!([rules.stored_name]) } else { json!([rules.stored_name, rules.id, mods]) };
    Fingerprint::of(&key.to_string())
}

/// A hash of a level's rows that leaves out their common indent and the spaces at their ends.
pub fn hash_of_level(rows: &[String]) -> Fingerprint {
    let rows = rows.iter().map(|row| row.trim_end_matches(' '));
    let indents = rows.clone().filter(|row| !row.is_empty()).map(|row| row.len() - row.trim_start_matches(' ').len());
    let indent = indents.min().unwrap_or(0);
    Fingerprint::of(&Vec::from_iter(rows.map(|row| row.get(indent..).unwrap_or_default())).join("\n"))
}
