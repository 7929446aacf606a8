//! The stamp by which a recording knows a mod.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::manifest::label;
use super::pack_files::PackFiles;
use super::root::Root;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModFingerprint {
    pub name: String,
    pub version: String,
    hash: String,
}

impl ModFingerprint {
    /// Of the mods that have any file for these rulesets, or that another mod needs.
    pub fn all(files: &PackFiles, rulesets: &[&str]) -> Vec<ModFingerprint> {
        let stamp = |root: &Root| {
            let manifest = root.manifest()?;
            let mut hasher = Xxh3::new();
            let mut applies = files.is_needed(manifest);
            for name in rulesets {
                let scripts = root
                    .list(&format!("scripts/{name}"), ".rhai")
                    .into_iter()
                    .map(|file| format!("scripts/{name}/{file}"));
                let paths =
                    [format!("rulesets/{name}.ron"), format!("rulesets/{name}.patch.ron")].into_iter().chain(scripts);
                for source in paths.filter_map(|path| root.text_if_there(&path)?.ok()) {
                    hasher.update(source.text.as_bytes());
                    applies = true;
                }
                applies |= root.has(&format!("resources/{name}"));
            }
            let hash = format!("{:016x}", hasher.digest());
            if applies {
                Some(ModFingerprint { name: manifest.name.clone(), version: manifest.version.clone(), hash })
            } else {
                None
            }
        };
        files.roots.iter().filter_map(stamp).collect()
    }

    pub fn label(&self) -> String {
        label(&self.name, &self.version)
    }
}
