//! Identifies the mods that a game was played with, for replays and saves.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::manifest::label;
use super::pack_files::PackFiles;

/// A mod's name and version, and a hash of its RON and scripts for one game. Replays store it, so what is hashed, and
/// in which order, must never change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModFingerprint {
    pub name: String,
    pub version: String,
    hash: String,
}

impl ModFingerprint {
    /// The fingerprints of the mods that have any file for these rulesets, or that another mod needs.
    pub fn all(files: &PackFiles, rulesets: &[&str]) -> Vec<ModFingerprint> {
        let mut fingerprints = Vec::new();
        for root in &files.roots {
            let Some(manifest) = root.manifest() else { continue };
            let mut hasher = Xxh3::new();
            let mut applies = files.is_needed(manifest);
            for name in rulesets {
                let mut paths = vec![format!("rulesets/{name}.ron"), format!("rulesets/{name}.patch.ron")];
                paths.extend(root.paths(&format!("scripts/{name}"), ".rhai"));
                for source in paths.iter().filter_map(|path| root.read_text_if_exists(path)?.ok()) {
                    hasher.update(source.text.as_bytes());
                    applies = true;
                }
                applies |= root.has(&format!("resources/{name}"));
            }
            if applies {
                let (name, version) = (manifest.name.clone(), manifest.version.clone());
                fingerprints.push(ModFingerprint { name, version, hash: format!("{:016x}", hasher.digest()) });
            }
        }
        fingerprints
    }

    pub fn label(&self) -> String {
        label(&self.name, &self.version)
    }
}
