//! A mod's optional `mod.ron`, and the stamp by which recordings know it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::{Diagnostic, Files, Named, Node, PACK_FOLDERS, Report, Root};

#[derive(Clone, Debug)]
pub struct Manifest {
    pub folder: PathBuf,
    pub name: String,
    pub version: String,
    pub description: String,
    /// Mods or rulesets that must be there before this one.
    pub needs: Vec<Named>,
}

impl Manifest {
    pub const FILE: &str = "mod.ron";

    /// A folder with no manifest is a mod named after the folder.
    pub fn read(folder: &Path, report: &mut Report) -> Option<Manifest> {
        let Some(real) = folder.canonicalize().ok().filter(|real| real.is_dir()) else {
            report.add(Diagnostic::error(format!("mod folder {} not found", folder.display())));
            return None;
        };
        let root = Root::Folder(folder.to_owned());
        if !PACK_FOLDERS.iter().any(|inner| root.has(inner)) {
            let message = format!("the mod {} has no rulesets, scripts or resources folder", folder.display());
            report.add(Diagnostic::warning(message));
        }
        let mut manifest = Manifest {
            folder: folder.to_owned(),
            name: real.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            version: String::new(),
            description: String::new(),
            needs: Vec::new(),
        };
        if root.has(Manifest::FILE) {
            let node = report.take(root.read_text(Manifest::FILE).and_then(|text| Node::from_ron(&text))).ok()?;
            report.read(&node, |fields| {
                fields.get("format", super::format_number);
                manifest.name = fields.get("name", Node::string).unwrap_or(std::mem::take(&mut manifest.name));
                manifest.version = fields.or_default("version", Node::string);
                manifest.description = fields.or_default("description", Node::string);
                manifest.needs = fields.or_default("needs", |node| node.list(Node::named));
            });
        }
        Some(manifest)
    }

    pub fn needs(&self, other: &Manifest) -> bool {
        self.needs.iter().any(|need| need.name == other.name)
    }

    /// Its name and version.
    pub fn label(&self) -> String {
        label(&self.name, &self.version)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModStamp {
    pub name: String,
    pub version: String,
    hash: String,
}

impl ModStamp {
    /// Of the mods that have any file for these rulesets, or that another mod needs.
    pub(super) fn all(files: &Files, rulesets: &[&str]) -> Vec<ModStamp> {
        let stamp = |root: &Root| {
            let (manifest, mut hasher) = (root.manifest()?, Xxh3::new());
            let mut applies = files.is_needed(manifest);
            for name in rulesets {
                let scripts = root
                    .list(&format!("scripts/{name}"), ".rhai")
                    .into_iter()
                    .map(|file| format!("scripts/{name}/{file}"));
                let paths =
                    [format!("rulesets/{name}.ron"), format!("rulesets/{name}.patch.ron")].into_iter().chain(scripts);
                for source in paths.filter(|path| root.has(path)).filter_map(|path| root.read_text(&path).ok()) {
                    hasher.update(source.text.as_bytes());
                    applies = true;
                }
                applies |= root.has(&format!("resources/{name}"));
            }
            let hash = format!("{:016x}", hasher.digest());
            applies.then(|| ModStamp { name: manifest.name.clone(), version: manifest.version.clone(), hash })
        };
        files.roots.iter().filter_map(stamp).collect()
    }

    pub fn label(&self) -> String {
        label(&self.name, &self.version)
    }
}

fn label(name: &str, version: &str) -> String {
    format!("{name} {version}").trim_end().to_owned()
}
