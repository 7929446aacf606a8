//! A mod's optional `mod.ron`.

use std::path::{Path, PathBuf};

use super::{Diagnostic, Named, Node, PACK_FOLDERS, Report, Root};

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
        format!("{} {}", self.name, self.version).trim_end().to_owned()
    }
}
